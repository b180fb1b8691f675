"""A game's own names, each with the kind of thing that it stands for."""

from functools import lru_cache

from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.checker.names import BUILT_IN, Meaning, Setting, Tracked
from cardwright.rulebook.interpreter.layout import PlacePiece

_DECLARED: dict[type, str] = {PlacePiece: "place", Tracked: "number", Setting: "option", Meaning: "term"}


@lru_cache(maxsize=4)
def names_in(book: Book) -> dict[str, str]:
    """A name that stands for several things has the kind that the checker tries first."""
    of_the_sheet = {
        **dict.fromkeys(book.words.texts, "word"),
        **{card.key: "card" for card in book.sheet.cards},
        **{column.name: "column" for column in book.sheet.columns},
    }
    found = {action.name: "action" for action in book.names.actions.values()}
    for text in book.names.vocabulary.spelled.get("NAME", {}).values():
        if declared := next(book.names.declared(text), None):
            found[text] = _DECLARED[type(declared)]
        elif text not in BUILT_IN:
            found.setdefault(text, of_the_sheet.get(text, "term"))
    return found


def columns_in(book: Book) -> dict[str, list[str]]:
    """Those that a rule could add up, and those that it could match by."""
    named, counted = headers_in(book).values()
    columns = [
        each for each in book.sheet.columns[1:] if not each.is_flag and each.name not in (named, counted)
    ]
    return {
        "number": [each.name for each in columns if not each.words and any(each.values)],
        "word": [each.name for each in columns if each.words] + [book.sheet.names.name],
    }


@lru_cache(maxsize=4)
def headers_in(book: Book) -> dict[str, str]:
    """What the card list calls the columns that recipes call Name and Count."""
    cards, columns = book.sheet.cards, book.sheet.columns

    def gives_copies(column: SheetColumn) -> bool:
        cells = zip(column.values, cards, strict=True)
        return not column.words and any(column.values) and all(n in (0, card.count) for n, card in cells)

    naming = [each.name for each in columns if each.words and each.values == book.sheet.names.values]
    counting = sorted((each.name for each in columns if gives_copies(each)), key=lambda name: name != "Count")
    is_named = len(naming) < 2 or any("name" in card.cells for card in cards)
    return {"Name": "Name" if is_named else naming[1], "Count": next(iter(counting), "Count")}
