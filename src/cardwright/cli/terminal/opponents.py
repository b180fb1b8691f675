"""The bots in a terminal. One that has yet to learn the game trains in a worker while `search` plays."""

from cardwright.bots.bot import Bot
from cardwright.cli.output import console, progress
from cardwright.engine.box import Box
from cardwright.engine.spec import BoxSpec
from cardwright.lab.batches import Workers
from cardwright.lab.players import policies_for
from cardwright.library.policies import cached_policy, policy_for
from cardwright.library.roster import bot_at_once, make_bot, training_budget
from cardwright.library.specs import portable, reopen
from cardwright.support.workers import WorkerPool


class Opponents:
    def __init__(self, box: Box, players: list[str]) -> None:
        self._box = box
        self._players = players
        self._ready = {
            seat: make_bot(box, name) for seat, name in enumerate(players) if not training_budget(box, name)
        }
        self._trainer = WorkerPool(1, niceness=5)
        self._asked_for: set[int] = set()

    def train_first(self) -> None:
        """For a game with a seed, which must not depend on when a training ends."""
        for seat, name in enumerate(self._players):
            if budget := training_budget(self._box, name):
                policy = cached_policy(self._box, budget=budget)
                if policy is None:
                    with Workers(None) as workers, progress("Learning the game") as report:
                        policy = policies_for(self._box, [name], workers, report)[name]
                self._ready[seat] = make_bot(self._box, name, policy)

    def at(self, seat: int) -> Bot:
        return self._ready.get(seat) or self.named(self._players[seat])

    def named(self, name: str) -> Bot:
        bot, budget = bot_at_once(self._box, name)
        if budget and budget not in self._asked_for:
            self._asked_for.add(budget)
            self._trainer.submit(_train, portable(self._box), budget)
            console().print("The bots are learning this game, and will soon play better.", style="dim")
        return bot

    def close(self) -> None:
        self._trainer.close()


def _train(spec: BoxSpec, budget: int) -> None:
    policy_for(reopen(spec), budget=budget)
