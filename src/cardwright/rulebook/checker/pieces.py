"""What the table, each player, each team and each card has."""

from typing import get_args

from cardwright.engine.places import MOST_CELLS
from cardwright.engine.zones import Look
from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.checker.context import Context
from cardwright.rulebook.checker.names import CellWord, Tracked
from cardwright.rulebook.checker.nouns import collection, word_first
from cardwright.rulebook.checker.sums import alike
from cardwright.rulebook.checker.values import Kind, Value, constant
from cardwright.rulebook.interpreter.layout import (
    PLAYER,
    TABLE,
    TEAM,
    Holding,
    NumberPiece,
    Piece,
    PlacePiece,
)
from cardwright.rulebook.interpreter.numbers import Constant
from cardwright.rulebook.interpreter.speech import spoken
from cardwright.rulebook.interpreter.things import AllCards
from cardwright.rulebook.limits import LARGEST_NUMBER, MOST_ALIKE, MOST_PIECES
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.words import key_of

CARD = -1
OWNERS = {"table_has": TABLE, "player_has": PLAYER, "team_has": TEAM, "card_has": CARD}
LOOKS: dict[str, Look] = {each: each for each in get_args(Look)}
_AUDIENCES = ("everyone", "nobody", "owner", "team", "others")
_OF_PLACES = ("holding", "refilled", *LOOKS)
_OF_NUMBERS = ("starting", "bounds", "flag", "one_of", "title_holder", "card_name", "one_of_column")
_OF_THE_REFEREE = ("Out", "Extra turns", "Turns to miss", "Order of play", "Out of the game", "Being passed")


def spellings(name: str) -> list[str]:
    """ "A Played row" is also just Played."""
    head, _, last = name.rpartition(" ")
    return [name, head] if head and last.casefold() in LOOKS else [name]


def declare(ctx: Context, phrase: Phrase, owner: int) -> PlacePiece | Tracked:
    """Enough for any rule to speak of it. What it starts with may depend on other pieces, so comes later."""
    book, name = ctx.book, phrase.part("NEW")
    assert name is not None
    if any(book.names.declared(name.text)):
        raise name.mistake(f"Something else is called {name.text}. Give this another name.")
    if name.text in _OF_THE_REFEREE or any(mark in name.text for mark in "[]{}#"):
        raise name.mistake("Give this another name: the referee uses that one, and the marks [ ] { } #.")
    if len(book.program.pieces) + len(book.program.marks) >= MOST_PIECES:
        raise name.mistake(f"A game can have {MOST_PIECES} places and numbers.")
    if owner == TEAM and not book.front.teams:
        raise name.mistake('There are no teams. Add a line such as "Players form 2 teams".')
    counted = phrase.first < name.first
    last = name.key[-1] if name.words[-1].text.casefold() in LOOKS or counted else ""
    look = next((LOOKS[part.kind] for part in phrase.parts if part.kind in LOOKS), LOOKS.get(last))
    look = None if look == "tally" and not (counted or phrase.part("tally")) else look
    look = "pile" if look is None and counted and last == "discard" else look
    if phrase.part(*_OF_NUMBERS) or (look is None and not counted and not phrase.part(*_OF_PLACES)):
        if trait := phrase.part(*_OF_PLACES):
            raise trait.mistake(f"{name.text} is not a place for cards, so it cannot be this.")
        named: PlacePiece | Tracked = _number(ctx, phrase, name, owner)
    elif look is None:
        raise name.mistake(
            f'Say how the cards of {name.text} lie: add "face down", "face up", "in a row" or "as a hand" '
            'after a comma. For a number, add "starting at 0".'
        )
    else:
        named = _place(ctx, phrase, name, owner, look)
    is_flag = isinstance(named, Tracked) and named.kind in (Kind.FLAG, Kind.PLAYER)
    is_number = isinstance(named, Tracked) and named.kind is Kind.NUMBER
    for text in spellings(name.text) if isinstance(named, PlacePiece) else [name.text]:
        book.names.add(text, named, *["FLAG"] * is_flag, *["AMOUNT"] * is_number, *["MARK"] * (owner == CARD))
    return named


def _add(ctx: Context, piece: Piece, phrase: Phrase) -> None:
    if audience := phrase.part(*_AUDIENCES):
        if piece.owner == TABLE and audience.kind not in ("everyone", "nobody"):
            raise audience.mistake("What is on the table has no owner. It is seen by everyone or by nobody.")
        if audience.kind == "team" and not ctx.book.front.teams:
            raise audience.mistake('There are no teams. Add a line such as "Players form 2 teams".')
        piece.seen_by = audience.kind
    if (unshown := phrase.part("unshown")) and not isinstance(piece, NumberPiece):
        raise unshown.mistake('A place is always drawn, unless it is "shown only when used".')
    piece.fleeting = piece.fleeting or phrase.part("fleeting") is not None
    ctx.book.program.pieces.append(piece)


def _place(ctx: Context, phrase: Phrase, name: Phrase, owner: int, look: Look) -> PlacePiece:
    if owner == CARD:
        raise name.mistake('A card has numbers, and things that are "yes or no". Put other cards "under" it.')
    shown = name.text if name.words[-1].text in ("pile", "deck", "hand") else spellings(name.text)[-1]
    piece = PlacePiece(len(ctx.book.program.pieces), spoken(shown), owner, ctx.line, look)
    if count := phrase.part("INT"):
        if not 1 <= count.number <= MOST_ALIKE:
            raise count.mistake(f"There can be from 1 to {MOST_ALIKE} places of one name.")
        piece.alike = count.number
    if look == "grid":
        grid = phrase.part("grid")
        if grid is None or min(each.number for each in grid.parts) < 1:
            raise name.mistake('Give its size, as in "in a 3 by 4 grid".')
        piece.size = (grid.parts[0].number, grid.parts[1].number)
        if piece.size[0] * piece.size[1] > MOST_CELLS:
            raise grid.mistake(f"A grid can have {MOST_CELLS} spaces.")
    _add(ctx, piece, phrase)
    piece.has_places = look in ("fan", "grid", "trick") or (look == "hand" and piece.seen_by == "others")
    ctx.book.places.append(piece)
    ctx.book.places_by_number[piece.number] = piece
    return piece


def _number(ctx: Context, phrase: Phrase, name: Phrase, owner: int) -> Tracked:
    book = ctx.book
    tracked = Tracked(name.text, None, 0)
    if bounds := phrase.part("bounds"):
        tracked.low, tracked.high = (each.number for each in bounds.parts)
        if not -LARGEST_NUMBER <= tracked.low <= tracked.high <= LARGEST_NUMBER:
            raise bounds.mistake(f"Put the lower number first. Neither can go past {LARGEST_NUMBER:,}.")
    if phrase.part("flag", "title_holder"):
        tracked.kind, tracked.low, tracked.high = Kind.FLAG if phrase.part("flag") else Kind.PLAYER, 0, 1
    elif sort := phrase.part("one_of", "card_name", "one_of_column"):
        _give_words(ctx, tracked, sort)
    if owner == CARD:
        if tracked.kind not in (Kind.NUMBER, Kind.FLAG) or phrase.part("starting", *_AUDIENCES):
            raise phrase.mistake(
                'What a card has is a number or "yes or no", starts at 0 and is seen by all.'
            )
        tracked.name, tracked.event = spoken(name.text), book.new_event()
        book.program.marks.append(tracked.name)
        return tracked
    if tracked.kind is Kind.PLAYER and owner != TABLE:
        raise phrase.mistake('List this under "The table has". For each player, use "yes or no".')
    tracked.event = len(book.program.pieces)
    piece = NumberPiece(
        tracked.event, spoken(name.text), PLAYER if tracked.kind is Kind.PLAYER else owner, ctx.line
    )
    is_flag = tracked.kind in (Kind.FLAG, Kind.PLAYER)
    piece.words = ["yes"] if is_flag else [book.words.texts[each] for each in tracked.words]
    piece.fleeting, tracked.piece = tracked.kind is not Kind.NUMBER, piece
    piece.start = constant(max(tracked.low, min(0, tracked.high)))
    _add(ctx, piece, phrase)
    tracked.shown = piece.drawn = not phrase.part("unshown")
    tracked.secret = piece.seen_by not in ("", "everyone")
    return tracked


def _give_words(ctx: Context, tracked: Tracked, sort: Phrase) -> None:
    if sort.kind == "one_of":
        tracked.kind, tracked.words = Kind.WORD, listed_words(ctx, sort.parts[0])
        return
    found = [ctx.book.sheet.names] if sort.kind == "card_name" else ctx.book.names.meant_by(sort.parts[0])
    column = next((each for each in found if isinstance(each, SheetColumn)), None)
    if column is None:
        raise sort.mistake(f"The card list has no column {sort.parts[0].text}.")
    if column.words:
        tracked.kind, tracked.words, tracked.column = Kind.WORD, tuple(column.words), column


def listed_words(ctx: Context, items: Phrase) -> tuple[int, ...]:
    for item in items.parts:
        ctx.book.names.add(item.text, CellWord(ctx.book.words.number(item.text)))
    return tuple(dict.fromkeys(ctx.book.words.number(item.text) for item in items.parts))


def put_in_order(ctx: Context, phrase: Phrase) -> None:
    """ "Rank goes 2, 3, J, Q"."""
    name, items = phrase.parts
    column = next((each for each in ctx.book.names.meant_by(name) if isinstance(each, SheetColumn)), None)
    if column is None or not column.words:
        raise name.mistake(f"Only a column of words is put in order, and {name.text} is not one.")
    order = [ctx.book.words.number(item.text) for item in items.parts]
    for item, word in zip(items.parts, order, strict=True):
        if word not in column.words:
            raise item.mistake(f'No card has the {name.text} "{item.text}".')
    column.ranks.update({word: rank for rank, word in enumerate(order, 1)})


def furnish(ctx: Context, phrase: Phrase, named: PlacePiece | Tracked) -> None:
    if isinstance(named, Tracked):
        if named.piece is not None and (starting := phrase.part("starting")):
            _start(ctx, named, named.piece, starting.parts[0])
        return
    if tally := phrase.part("tally"):
        named.goal = ctx.value(tally.parts[0]).number
    if refilled := phrase.part("refilled"):
        found = [each for each in ctx.book.names.meant_by(refilled.parts[0]) if isinstance(each, PlacePiece)]
        if not found or found[0] is named or named.look != "deck" or (named.owner == TABLE != found[0].owner):
            raise refilled.mistake(
                "A face-down place is refilled from another place, its owner's or the table's."
            )
        named.refill = found[0].number
    for part in holding.parts[0].parts if (holding := phrase.part("holding")) else []:
        if part.kind == "other_card":
            named.holdings.append(Holding(None, AllCards(), True))
            continue
        ctx.book.picks_its_cards |= any(each.kind == "whose" for each in part.walk())
        cards = collection(ctx, part).of_kind(Kind.CARD)
        count = None if cards.how_many is None or cards.how_many.is_every else cards.how_many.least
        named.holdings.append(Holding(count, cards.things, count is None and not cards.narrowed))


def _start(ctx: Context, tracked: Tracked, piece: NumberPiece, phrase: Phrase) -> None:
    if tracked.kind is Kind.PLAYER:
        raise phrase.mistake('Set this under "When the game starts".')
    model = Value(tracked.kind, Constant(0), phrase)
    value = alike(ctx, word_first(ctx, phrase) if tracked.kind is Kind.WORD else ctx.value(phrase), model)
    if tracked.kind is not Kind.WORD:
        piece.start = value.scalar
    elif isinstance(value.node, Constant) and value.node.value in (0, *tracked.words):
        piece.start = constant((0, *tracked.words).index(value.node.value))
    else:
        raise phrase.mistake(f"{tracked.name} starts as one of its own words, or as none.")


def hold_the_rest(ctx: Context) -> None:
    """Unless a place says that it holds all the cards, a deck does."""
    places = ctx.book.places
    if not any(holding.turn == 2 for place in places for holding in place.holdings):
        decks = [place for place in places if place.look == "deck" and not place.holdings]
        holds_all = not any(place.holdings for place in places)
        for deck in sorted(decks, key=lambda place: place.owner)[:1]:
            if holds_all or key_of(deck.name)[-1:] == ("deck",):
                deck.holdings.append(Holding(None, AllCards(), True))
