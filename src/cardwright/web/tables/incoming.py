"""What a page may send, over a socket or to make a table."""

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from cardwright.engine.replay.record import Record
from cardwright.errors import InputError, RecordError
from cardwright.support.validation import from_json
from cardwright.web import limits
from cardwright.web.keys import KEY_PATTERN
from cardwright.web.storage.plan import Pace

Word: TypeAlias = Annotated[str, Field(max_length=200)]
Seconds: TypeAlias = Annotated[int, Field(ge=5, le=3600)] | Literal[0]
Turns: TypeAlias = Annotated[int, Field(ge=0, le=10_000)]
Kind = TypeVar("Kind")


class Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Hello(Message):
    type: Literal["hello"]
    key: Annotated[str, Field(pattern=KEY_PATTERN)]
    invite: Word = ""
    claim: Word = ""
    base: Annotated[str, Field(max_length=500, pattern=r"^(https?://[\w.:-]+/\S*)?$")] = ""


class Move(Message):
    type: Literal["move"]
    number: Annotated[int, Field(ge=1, le=10**9)]
    move: str
    asked: int | None = None


class Plain(Message):
    type: Literal["ping", "stand", "invite", "hint", "move_seat", "rematch"]


class Sit(Message):
    type: Literal["sit"]
    name: Word = ""
    seat: int | None = None


class SetPace(Message):
    type: Literal["pace"]
    pace: Pace


class SetClock(Message):
    type: Literal["clock"]
    seconds: Seconds


class Choices(Message):
    """What goes in the box. Whatever is left out stays as it was."""

    players: int | None = None
    options: dict[Word, bool | int | Word] = {}
    house_rules: Word | None = None
    skin: Word | None = None
    bots: list[Word] | None = None


class SetUp(Choices):
    type: Literal["set_up"]


class Start(Message):
    type: Literal["start"]
    first: int | None = None


class AboutSeat(Message):
    type: Literal["hand_to_bot", "take_back", "reissue", "hand_on"]
    seat: int
    bot: Word | None = None
    keep: bool = False  # whoever holds a seat that is reissued plays on until the link is used


class NewTable(Choices):
    game: Word | None = None
    table: Word | None = None
    record: dict[str, Any] | None = None
    turn: Turns | None = None
    name: Word = ""
    seat: int = 0
    watch: bool = False
    lobby: bool = False
    first: int | None = None
    skip: Turns = 0
    pace: Pace = "normal"
    clock: Seconds = 0


class HouseRules(Message):
    name: Word
    summary: Word = ""
    options: dict[Word, bool | int | Word]
    replace: bool = True


Request: TypeAlias = Move | Plain | Sit | SetPace | SetClock | SetUp | Start | AboutSeat

REQUEST: Any = Annotated[Request, Field(discriminator="type")]


def read(kind: type[Kind], text: str | bytes) -> Kind:
    try:
        return from_json(kind, text)
    except InputError as fault:
        raise InputError(f"That cannot be read. {fault}") from None


def read_wish(text: bytes) -> tuple[NewTable, Record | None]:
    """A request for a table, with any record taken out of it."""
    wish = read(NewTable, text)
    if [wish.game, wish.table, wish.record].count(None) != 2:
        raise InputError('Give one of "game", "table" and "record".')
    if wish.record is None:
        return wish, None
    record = Record.from_json(wish.record)
    if len(record.steps) > limits.MOST_STEPS or len(wish.record["cards"]) > limits.MOST_DISTINCT_CARDS:
        raise RecordError(
            f"This record is too long for a table, which takes {limits.MOST_STEPS:,} steps "
            f"and {limits.MOST_DISTINCT_CARDS:,} different cards."
        )
    return wish.model_copy(update={"record": None}), record
