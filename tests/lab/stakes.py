"""Restricted play of Run! Fire!: bots that pick cards sensibly, and differ only in what they stake.

`python -m tests.lab.stakes` prints the table in docs/run-fire-findings.md.
"""

from functools import partial

from cardwright import Bot, open_box
from cardwright.bots.seated import Seated
from cardwright.lab.batches import Job, Workers
from cardwright.lab.stats import quick_share
from cardwright.library.roster import make_bot

BY_STAKE = {"payout": "by_stake"}
HOUSE_RULE = {"payout": "by_stake", "no_winner": "refund", "survive_above": 15}


def judged(view, card, coins):
    """Four coins when short of ten or so, and both cards known to be in the pile agree. Otherwise one."""
    return 4 if coins <= 11 and view.cards("Pile").count(card) == 2 else 1


STAKES = {
    "least": lambda *_: 1,
    "three": lambda *_: 3,
    "most": lambda view, card, coins: coins,
    "judged": judged,
}


class Staking(Bot):
    def __init__(self, box, habit):
        super().__init__(box)
        self.sensible, self.stake = make_bot(box, "sensible"), STAKES[habit]

    def choose(self, view, moves, luck):
        move = self.sensible.choose(view, [move for move in moves if (move.amount or 0) <= 1], luck)
        if not move.amount:
            return move
        coins = view.count("Coins")
        amount = min(coins, self.stake(view, move.card, coins))
        return next(each for each in moves if each.card is move.card and each.amount == amount)


def _lives(habit, field, box, seed, games):
    tables = [
        Seated(box, [Staking(box, habit if s == mine else field) for s in range(3)]) for mine in range(3)
    ]
    return sum(game % 3 in tables[game % 3].play(seed, game).winners for game in games)


def survival(options, habit, field, games, workers=None):
    """How often a player of this habit lives against two of the other, taking each seat in turn."""
    job = Job(partial(_lives, habit, field), open_box("run-fire", options=options), 1, range(games), 1000)
    return quick_share((workers or Workers()).run(job), games)


if __name__ == "__main__":
    with Workers(None) as workers:
        for options in ({}, BY_STAKE, {"survive_above": 15}, HOUSE_RULE):
            for field in ("least", "three", "most"):
                lives = {
                    each: survival(options, each, field, 12_000, workers)
                    for each in ("least", "most", "judged")
                }
                print(options, "against", field, {each: f"{rate.value:.1%}" for each, rate in lives.items()})
