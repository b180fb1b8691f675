"""A warning or a problem that knows which cells it is about, so that an editor can mark them."""

from collections.abc import Iterable

from cardwright.remedies import Notice


class Located(Notice):
    rows: tuple[int, ...]  # as the spreadsheet numbers them; none, if it is about a whole column
    place: int | None  # of the column; None, if it is about whole rows
    guessed: tuple[int, ...]  # the columns whose headers would settle it, by stating the roles that they have


def located(
    message: str, rows: Iterable[int] = (), place: int | None = None, guessed: Iterable[int] = ()
) -> str:
    notice = Located(message)
    vars(notice).update(rows=tuple(rows), place=place, guessed=tuple(guessed))
    return notice


class Notices(list[str]):
    def add(self, message: str, rows: Iterable[int] = (), place: int | None = None) -> None:
        self.append(located(message, rows, place))
