"""How a bot's move is chosen. Slow bots choose in a pool of workers, so that no table waits for them."""

import secrets
from typing import NamedTuple

from cardwright.bots.bot import Bot, whole_move
from cardwright.engine.moves import Question
from cardwright.engine.present.picture import picture
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.rng import Luck
from cardwright.engine.seats import Seat
from cardwright.errors import RulesError
from cardwright.library.policies import fingerprint, policy_for
from cardwright.library.roster import bot_at_once
from cardwright.support.time_limit import TimeLimit
from cardwright.web import limits
from cardwright.web.games.boxes import Packed
from cardwright.web.games.guard import RulesFailed, guarded
from cardwright.web.games.replaying import catching_up, last_of, rules_for


class Untrained(NamedTuple):
    fingerprint: str
    budget: int


class Decision(NamedTuple):
    name: str  # of the move
    label: str
    wants: Untrained | None  # if `search` had to stand in


def forced(question: Question) -> str | None:
    """The name of the only answer, if there is only one."""
    first, *others = question.moves
    return None if others or first.open else first.name


def decide(bot: Bot, live: LiveGame, seat: Seat) -> str:
    """The name of the move that a bot makes, from that seat's view alone."""
    question = live.question(seat)
    if question is None:
        raise RulesError(f"Played again, the game has no question for seat {seat}.")
    return forced(question) or whole_move(bot, live.view(seat), question, Luck(secrets.randbits(64))).name


def think(packed: Packed, steps: list[str], bot: str, seat: Seat, names: list[str]) -> Decision:
    """In the pool."""
    box = rules_for(packed).box
    live = last_of(catching_up(packed, box, steps))
    assert isinstance(live, LiveGame)  # no bot acts at a free table
    with guarded(limits.THINKING_SECONDS, excusing=RulesFailed):
        offered = picture(live.table, seat, live.questions, names)["question"]["moves"]
        player, budget = bot_at_once(box, bot)
        name = decide(player, live, seat)
        label = next((move["label"] for move in offered if move["name"] == name), name)
        return Decision(name, label, Untrained(fingerprint(box, 0, budget), budget) if budget else None)


def train(packed: Packed, budget: int) -> None:
    """In a worker of its own. The policy goes into the cache, where `think` looks for it."""
    box = rules_for(packed).box
    with guarded(limits.TRAINING_SECONDS), TimeLimit(limits.THINKING_SECONDS) as each_round:
        policy_for(box, budget=budget, progress=lambda done, in_all: each_round.renew())
