"""What a seat can do at a free table. A move is one of these as JSON, and names no card but by its id.

Each says where things are to end up, or which pile's top it means, so two made at once both make sense.
"""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from cardwright.errors import InputError, MalformedMove
from cardwright.support.validation import from_json

LONGEST_MOVE = 12_000  # letters
LONGEST_NAME = 30
LARGEST_NUMBER = 10**9
MOST_DICE, MOST_SIDES = 20, 1000

Name: TypeAlias = Annotated[str, Field(max_length=LONGEST_NAME)]
Amount: TypeAlias = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Several: TypeAlias = Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]


class Action(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class OnCards(Action):
    """On these `cards` of the pile, or else on its `top` few, or else on all of them."""

    pile: int
    cards: Annotated[list[int], Field(min_length=1)] | None = None
    top: Several | None = None

    @property
    def is_on_all(self) -> bool:
        return self.cards is None and self.top is None


class Move(OnCards):
    do: Literal["move"]
    to: int | None = None  # or to a new pile in the middle
    up: bool | None = None
    under: bool = False
    before: int | None = None  # a card of that pile or, for a new pile, another pile


class Flip(OnCards):
    do: Literal["flip"]
    up: bool


class Turn(OnCards):
    do: Literal["turn"]
    quarters: Annotated[int, Field(ge=0, le=3)]


class Look(OnCards):
    do: Literal["look"]


class Show(OnCards):
    do: Literal["show"]
    seat: int | None = None  # or everyone


class Mark(OnCards):
    do: Literal["mark"]
    name: Name
    add: Amount


class Deal(Action):
    do: Literal["deal"]
    pile: int
    each: Several = 1
    seats: Annotated[list[int], Field(min_length=1)] | None = None


class Shuffle(Action):
    do: Literal["shuffle"]
    pile: int
    into: int | None = None


class Split(Action):
    do: Literal["split"]
    pile: int


class Sort(Action):
    do: Literal["sort"]
    pile: int


class AddPile(Action):
    do: Literal["add_pile"]
    name: Name
    owner: int | None = None
    spread: bool = False
    up: bool = True


class Arrange(Action):
    do: Literal["arrange"]
    pile: int
    name: Name | None = None
    spread: bool | None = None
    before: int | None = None  # another pile, or 0 for the end


class RemovePile(Action):
    do: Literal["remove_pile"]
    pile: int


class AddCounter(Action):
    do: Literal["add_counter"]
    name: Name
    start: Amount = 0
    whose: Literal["table", "each", "mine"] = "table"


class Count(Action):
    do: Literal["count"]
    counter: int
    add: Amount = 0
    set: Amount | None = None


class RemoveCounter(Action):
    do: Literal["remove_counter"]
    counter: int


class Roll(Action):
    do: Literal["roll"]
    sides: Annotated[int, Field(ge=2, le=MOST_SIDES)] = 6
    dice: Annotated[int, Field(ge=1, le=MOST_DICE)] = 1


class Undo(Action):
    do: Literal["undo"]
    action: int  # as the picture numbers it, so that two who undo together take back one thing


class DealAgain(Action):
    do: Literal["deal_again"]


class End(Action):
    do: Literal["end"]
    winners: list[int] = []


_ON_CARDS: TypeAlias = Move | Flip | Turn | Look | Show | Mark
_ON_PILES: TypeAlias = Deal | Shuffle | Split | Sort | AddPile | Arrange | RemovePile
_ON_THE_REST: TypeAlias = AddCounter | Count | RemoveCounter | Roll | Undo | DealAgain | End
_ANY: Any = Annotated[_ON_CARDS | _ON_PILES | _ON_THE_REST, Field(discriminator="do")]


def read_action(move: str) -> Action:
    if len(move) > LONGEST_MOVE:
        raise MalformedMove(f"A move can have {LONGEST_MOVE:,} letters. Move fewer cards at once.")
    try:
        action: Action = from_json(_ANY, move)
    except InputError as fault:
        raise MalformedMove(f'That is not a move. One looks like {{"do": "roll"}}. {fault}') from None
    return action
