"""What a rulebook lacks, or has to no purpose, once each of its lines is sound."""

from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.columns import DOES
from cardwright.rulebook.interpreter.program import GAME_STARTS, ROUND_STARTS
from cardwright.rulebook.problems import Problem
from cardwright.wording import listed

_ENDINGS = {"game_ending", "end_game", "win", "lose_game", "goes_out", "goes_out_for_good"}
_OUTCOMES = {"win", "lose_game", "score", "goes_out", "goes_out_for_good"}
NEVER_ENDS = 'The game never ends. Add a line such as "The game ends when the Deck is empty".'


def can_end(book: Book) -> bool:
    return bool(book.kinds_used & _ENDINGS)


def note_doubts(book: Book) -> None:
    used, problems, warnings = book.kinds_used, book.report.problems, book.report.warnings
    if not book.front.has_turns:
        _note_what_waits(book)
        return
    if not book.places:
        problems.append(
            Problem('The cards have nowhere to lie. Add "The table has", with "a Deck" indented under it.')
        )
    if not can_end(book):
        warnings.append(Problem(f"{NEVER_ENDS} Until then it stops after {book.front.turn_limit:,} turns."))
    elif not used & _OUTCOMES:
        warnings.append(
            Problem('Nobody can win. Under "The game ends", add a line such as "the most Points wins".')
        )
    cards = book.sheet.cards
    idle = [card.name for card, effect in zip(cards, book.effects, strict=True) if effect.first is not None]
    if idle and "do_what" not in used:
        warnings.append(
            Problem(f'No rule says "do what that card does", so nothing comes of {listed(idle, 4)}.')
        )
    warnings += dict.fromkeys(book.tallies.warnings(book.program.pieces))
    unread = _unread(book)
    if unread:
        warnings.append(
            Problem(
                f"No rule reads the text of {listed(unread, 4)}. Put what it does in a Does column, "
                "or move the text to a Flavour column. "
                'If the rules do it already, write "# in the rules" in the Does cell.'
            )
        )


def _note_what_waits(book: Book) -> None:
    """The free table lays out the places and runs the set-up. Any other rule waits for a turn."""
    program = book.program
    listens = program.listeners.keys() - {GAME_STARTS, ROUND_STARTS}
    if listens or program.game_endings or "round_ending" in book.kinds_used:
        book.report.warnings.append(
            Problem(
                "Nobody has a turn, so the rules stop once the cards are dealt. "
                'Add "On your turn", with what a player does indented under it.'
            )
        )


def _unread(book: Book) -> list[str]:
    """Cards with text, unless a rule singles out those that share it, as "its Rank is 8" does."""
    described = list(zip(book.sheet.cards, book.sheet.descriptions, strict=True))
    texts: dict[int, set[str]] = {}
    for card, words in described:
        for word in book.words_used.intersection(words):
            texts.setdefault(word, set()).add(card.text)
    by_columns = _told_by_columns(book)
    return [
        card.name
        for at, (card, words) in enumerate(described)
        if card.text and not card.cells.get(DOES) and at not in by_columns
        if not any(len(texts.get(word, ())) == 1 for word in words)
    ]


def _told_by_columns(book: Book) -> set[int]:
    """Cards of a sort that a rule names, where all have text, and the columns that rules read say which."""
    cards, found = book.sheet.cards, set[int]()
    sorts: dict[int, list[int]] = {}
    for at, words in enumerate(book.sheet.descriptions):
        for word in book.words_in_play.intersection(words):
            sorts.setdefault(word, []).append(at)
    for members in sorts.values():
        cells = {at: tuple(column.values[at] for column in book.columns_used) for at in members}
        has_one_text_each = len({(cells[at], cards[at].text) for at in members}) == len(set(cells.values()))
        if has_one_text_each and all(cards[at].text and not cards[at].cells.get(DOES) for at in members):
            found.update(members)
    return found
