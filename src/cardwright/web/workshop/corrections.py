"""A designer's word on how a card list is to be read."""

from dataclasses import dataclass, field

from cardwright.support.validation import Exact


@dataclass(frozen=True)
class Corrections(Exact):
    """How to read a card list, where the reader's guesses are wrong."""

    sheet: str = ""  # which spreadsheet, in a zip of several
    tabs: list[str] = field(default_factory=list)
    roles: dict[str, dict[str, str]] = field(default_factory=dict)  # by tab, then by column letter
    headers: dict[str, dict[str, str]] = field(default_factory=dict)  # that those columns then had
    headed: bool | None = None  # whether the first row names the columns
    encoding: str = ""
