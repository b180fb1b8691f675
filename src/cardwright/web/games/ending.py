"""How a game ended, in a form that can be shown without its rules."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from cardwright.engine.seats import REFEREE, Seat
from cardwright.library.playing import InPlay, layout_of, picture_of, turn_of
from cardwright.web.storage.plan import Progress


class Ending(BaseModel):
    turn: int
    winners: list[Seat]
    scores: list[float]
    art: Path | None
    layout: dict[str, Any]
    pictures: dict[Seat, dict[str, Any]]  # for each seat, a spectator and the referee

    def agrees_with(self, other: "Ending") -> bool:
        return (self.turn, self.winners, self.scores) == (other.turn, other.winners, other.scores)


def ending_of(live: InPlay) -> str:
    """As JSON, or "" while the game goes on."""
    result = live.result
    if result is None:
        return ""
    nameless = [""] * live.box.players  # names go only into questions
    return Ending(
        turn=turn_of(live),
        winners=result.winners,
        scores=list(result.scores),
        art=live.box.cards_folder,
        layout=layout_of(live.box),
        pictures={seat: picture_of(live, seat, nameless) for seat in range(REFEREE, live.box.players)},
    ).model_dump_json()


def progress_of(live: InPlay) -> Progress:
    return Progress(turn_of(live), [int(question.seat) for question in live.questions])
