"""How a bot's move is chosen. Slow bots choose in a pool of workers, so that no table waits for them."""

import secrets

from cardwright.bots.bot import Bot
from cardwright.engine.present.picture import picture
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.rng import Luck
from cardwright.engine.seats import Seat
from cardwright.errors import RulesError
from cardwright.library.roster import make_bot
from cardwright.web import limits
from cardwright.web.games.boxes import Packed
from cardwright.web.games.guard import RulesFailed, guarded
from cardwright.web.games.replaying import catching_up, last_of, rules_for


def decide(bot: Bot, live: LiveGame, seat: Seat) -> str:
    """The name of the move that a bot makes, from that seat's view alone."""
    question = live.question(seat)
    if question is None:
        raise RulesError(f"Played again, the game has no question for seat {seat}.")
    if len(question.moves) == 1:
        return question.moves[0].name
    return bot.choose(live.view(seat), question.moves, Luck(secrets.randbits(64))).name


def think(packed: Packed, steps: list[str], bot: str, seat: Seat, names: list[str]) -> tuple[str, str]:
    """In the pool: a move's name, and its label."""
    box = rules_for(packed).box
    live = last_of(catching_up(packed, box, steps))
    with guarded(limits.THINKING_SECONDS, excusing=RulesFailed):
        offered = picture(live.table, seat, live.questions, names)["question"]["moves"]
        name = decide(make_bot(box, bot), live, seat)
        return name, next((move["label"] for move in offered if move["name"] == name), name)
