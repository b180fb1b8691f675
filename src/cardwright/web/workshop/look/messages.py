"""What the Look view sends. It always sends the look's text, so the server keeps no draft."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from cardwright.support.toml_files import MOST_BYTES
from cardwright.web.tables.incoming import Message

MOST_AT_ONCE = 60  # cards drawn for one request

Name: TypeAlias = Annotated[str, Field(max_length=500)]
Index: TypeAlias = Annotated[int, Field(ge=0, le=10**6)]
Points: TypeAlias = Annotated[float, Field(ge=-2000, le=2000)]
Extent: TypeAlias = Annotated[float, Field(gt=0, le=4000)]
Condition: TypeAlias = dict[Name, list[Name]]
Settings: TypeAlias = dict[Name, bool | int | float | str | Condition | None]


class SetLook(Message):
    """A setting outside any box, such as a type's colour. None removes it."""

    do: Literal["set_look"]
    place: Annotated[list[Name], Field(min_length=1, max_length=3)]
    value: bool | str | list[Name] | None


class Choose(Message):
    do: Literal["choose"]
    layout: Name  # as the gallery lists it
    everywhere: bool = True  # else for the type, or the deck, of the card in hand


class Detach(Message):
    """Gives the card's type a layout of its own, which starts as the one that it has."""

    do: Literal["detach"]


class AddBox(Message):
    do: Literal["add"]
    name: Name
    settings: Annotated[Settings, Field(min_length=1)]


class AboutBox(Message):
    do: Literal["duplicate", "delete"]
    box: Name


class SetBox(Message):
    do: Literal["set"]
    box: Name
    settings: Settings
    style: Index | None = None


class MoveBox(Message):
    do: Literal["move"]
    box: Name
    to: tuple[Points, Points, Extent, Extent]
    style: Index | None = None


class Restack(Message):
    do: Literal["restack"]
    box: Name
    place: Index


class AddStyle(Message):
    do: Literal["add_style"]
    box: Name
    when: Condition


class RemoveStyle(Message):
    do: Literal["remove_style"]
    box: Name
    style: Index


BoxEdit: TypeAlias = AddBox | AboutBox | SetBox | MoveBox | Restack | AddStyle | RemoveStyle
Edit: TypeAlias = SetLook | Choose | Detach | BoxEdit


class Draft(Message):
    text: Annotated[str, Field(max_length=MOST_BYTES)]
    size: Name = "poker"


class Viewing(Draft):
    card: Index = 0  # its place in the list
    back: bool = False


class Editing(Viewing):
    edit: Annotated[Edit, Field(discriminator="do")] | None = None


class Checking(Draft):
    cards: Annotated[list[Index], Field(max_length=MOST_AT_ONCE)]
    backs: bool = False  # also the decks' backs, and the look as a whole
