"""What a name stands for where it is used: "Coins", "Hand", "Cost"."""

from cardwright.rulebook.checker.book import Book
from cardwright.rulebook.checker.columns import SheetColumn
from cardwright.rulebook.checker.context import VALUES, Context, State, reads
from cardwright.rulebook.checker.names import BuiltIn, CellWord, Meaning, Named, Setting, Tracked
from cardwright.rulebook.checker.values import (
    ONE,
    ZERO,
    Kind,
    Spread,
    Value,
    card_in,
    constant,
    joined,
    player_in,
)
from cardwright.rulebook.interpreter import things
from cardwright.rulebook.interpreter.changing import Account
from cardwright.rulebook.interpreter.core import THIS, YOU, Number, Routine, Things
from cardwright.rulebook.interpreter.layout import PLAYER, TABLE, TEAM, Piece, PlacePiece
from cardwright.rulebook.interpreter.meanings import About, MeantNumber, MeantThings
from cardwright.rulebook.interpreter.numbers import (
    MODIFIES,
    PLUS,
    Column,
    Constant,
    Counted,
    Mark,
    Modified,
    OptionValue,
    Position,
    Store,
    Summed,
    Turn,
)
from cardwright.rulebook.interpreter.speech import spoken
from cardwright.rulebook.interpreter.tests import AT_MOST, Among, Compare, Described
from cardwright.rulebook.interpreter.things import (
    NO_THINGS,
    CardsIn,
    CurrentPlayer,
    EitherThings,
    Filter,
    Gathered,
    Marked,
    Players,
    Related,
    Slot,
    Zones,
)
from cardwright.rulebook.limits import DEEPEST, LARGEST_NUMBER
from cardwright.rulebook.problems import Mistake
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.words import spelling

_NOUNS = {
    "card": Kind.CARD,
    "player": Kind.PLAYER,
    "rival": Kind.PLAYER,
    "space": Kind.PLACE,
    "number": Kind.NUMBER,
}
_SHORT = 40  # phrases
_POSITIONS = ["position", "row", "column"]


def players(ctx: Context, phrase: Phrase, everyone: bool = False) -> Value:
    return Value(Kind.PLAYER, Players(CurrentPlayer(), everyone or ctx.counts_those_out), phrase, many=True)


def teams(ctx: Context, phrase: Phrase) -> Value:
    """Each by its first seat."""
    if not ctx.book.front.teams:
        raise phrase.mistake('There are no teams. Add a line such as "Players form 2 teams".')
    slot, seats = ctx.slot(), players(ctx, phrase, everyone=True)
    first = Compare(Position(Slot(slot), 0), AT_MOST, Constant(ctx.book.front.teams))
    return seats.but(node=Filter(seats.things, slot, first, []), is_team=True, noun=("team",))


def place_of(piece: PlacePiece, owner: Value | None, phrase: Phrase) -> Value:
    owners = None if owner is None or piece.owner == TABLE else owner.things
    many = piece.alike > 1 or (owner is not None and owners is not None and owner.many)
    return Value(
        Kind.PLACE, Zones(piece.number, owners), phrase, many, noun=phrase.key, pieces=(piece,), is_zone=True
    )


def hand_of(ctx: Context, player: Value) -> Value:
    hand = ctx.book.place("hand", PLAYER)
    if hand is None:
        raise player.phrase.mistake("Players have no Hand in this game, so say which place is meant.")
    return owned_place(ctx, hand, player, player.phrase)


def owned_place(ctx: Context, piece: PlacePiece, owner: Value, phrase: Phrase) -> Value:
    """ "Each rival's Hand" is several places, and "a rival's Hand" first settles which rival."""
    if owner.how_many is not None and not owner.how_many.is_every and ctx.state.lift is not None:
        owner = ctx.one(owner)
    return place_of(piece, owner, phrase).but(how_many=owner.how_many if owner.many else None)


@reads(VALUES, "NAME", "FLAG")
def bare_name(ctx: Context, name: Phrase) -> Value:
    """The nearest thing that has one: what is being tested, whoever is acting, the table, or this card."""
    if local := ctx.recall(
        name, lambda each: each.nickname is not None and each.nickname.key == name.key, True
    ):
        return local
    meanings, state = _meanings(ctx, name), ctx.state
    if exact := list(ctx.book.names.declared(name.text)):  # Trick, where there are Tricks too
        meanings = [each for each in meanings if each in exact or not isinstance(each, PlacePiece | Tracked)]
    match meanings[:1]:
        case [PlacePiece(alike=1) as piece] if piece.owner != TABLE and _is_everyones(ctx, name, piece):
            return place_of(piece, players(ctx, name), name)
    for item in reversed(state.items):
        for named in meanings:
            if _belongs_to(ctx, named, item.kind):
                return _value_of(ctx, named, ctx.using(item, name), name, name)
    for named in meanings:
        if not any(_belongs_to(ctx, named, kind) for kind in (Kind.PLAYER, Kind.CARD)):
            return _value_of(ctx, named, None, name, name)
        for holder in (state.doer, state.this):
            if holder is not None and _belongs_to(ctx, named, holder.kind):
                return _value_of(ctx, named, ctx.using(holder, name), name, name)
    if not meanings:
        raise ctx.missing(name, f'"{name.text}" has no meaning here: it is named in another rule or block.')
    whose = "each player's" if _belongs_to(ctx, meanings[0], Kind.PLAYER) else "that card's"
    raise ctx.missing(name, f'Say whose {name.text} is meant, as in "{whose} {name.text}".')


def _is_everyones(ctx: Context, name: Phrase, piece: PlacePiece) -> bool:
    """So are "the Hands", but not the Tricks of a Tricks pile, nor in "the player with the most Sets"."""
    last = name.words[-1].text.casefold()
    if not last.endswith("s") or last in spelling(piece.name).split():
        return False
    of_a_player = any(item.kind is Kind.PLAYER for item in ctx.state.items)
    return not of_a_player or name.text_with_article != name.text


def name_of(ctx: Context, name: Phrase, owner: Value, phrase: Phrase) -> Value:
    """A card stands in for its owner, and a place for its cards or its owner."""
    meanings = _meanings(ctx, name)
    if owner.kind is Kind.CARD and meanings and isinstance(meanings[0], PlacePiece) and meanings[0].alike > 1:
        return _lying_in(ctx, meanings[0], ctx.one(owner), phrase)
    for kind in dict.fromkeys(
        [owner.kind, Kind.CARD if owner.kind is Kind.PLACE else owner.kind, Kind.PLAYER]
    ):
        for named in meanings if owner.kind.on_table else []:
            if _belongs_to(ctx, named, kind) or (kind is Kind.PLAYER and _is_for_anyone(ctx, named, name)):
                if isinstance(named, PlacePiece) and owner.kind is Kind.PLAYER:
                    return owned_place(ctx, named, owner, phrase).but(noun=name.key)
                return _of_each(ctx, named, _standing_in(ctx, owner, kind), name, phrase)
    sort = next((each for each in meanings if isinstance(each, CellWord)), None)
    if sort is not None and owner.kind is Kind.PLAYER:
        return _in_front_of(ctx, owner, word(ctx, sort.number, name), phrase)
    if not owner.kind.on_table:
        raise owner.wrong(f"a card, player or place that has a {name.text}")
    if meanings and not any(_belongs_to(ctx, meanings[0], kind) for kind in (Kind.PLAYER, Kind.CARD)):
        raise phrase.mistake(f'{name.text} belongs to nobody. Write just "{name.text}".')
    raise phrase.mistake(f'"{owner.phrase.text}" is {owner.kind.value}, which has no {name.text}.')


def _lying_in(ctx: Context, piece: PlacePiece, card: Value, phrase: Phrase) -> Value:
    """ "Its Column" is the one that it lies in."""
    family, slot = place_of(piece, players(ctx, phrase, everyone=True), phrase), ctx.slot()
    node = Filter(Related(card.things, things.LOCATION), slot, Among(Slot(slot), family.things, True), [])
    return family.but(node=node, many=False)


def _in_front_of(ctx: Context, owner: Value, sort: Value, phrase: Phrase) -> Value:
    """ "Your Creatures" are those in play, and "a rival's Creature" is one of any rival's."""
    pieces = [each for each in ctx.book.in_play if each.owner != TABLE] or hand_of(ctx, owner).pieces
    places = joined([place_of(piece, owner, phrase) for piece in pieces])
    slot, ctx.secrets_read = ctx.slot(), ctx.secrets_read + 1
    node = Filter(CardsIn(places), slot, Described(Slot(slot), sort.scalar, ctx.book.sheet.descriptions), [])
    return Value(
        Kind.CARD, node, phrase, True, owner.how_many, sort.phrase.key, pieces=tuple(pieces), narrowed=True
    )


def _standing_in(ctx: Context, owner: Value, kind: Kind) -> Value:
    if owner.how_many is not None and (ctx.state.lift is not None and owner.how_many.word != "all"):
        owner = ctx.one(owner)
    if kind is owner.kind:
        return owner
    if kind is Kind.CARD:
        return owner.cards
    return Value(Kind.PLAYER, Related(owner.things, things.OWNER), owner.phrase, owner.many)


def _of_each(ctx: Context, named: Named, owner: Value, name: Phrase, phrase: Phrase) -> Value:
    """Of several, a number is their total, and a word is the first one's."""
    piece = named.piece if isinstance(named, Tracked) else named
    if owner.is_team and owner.slot < 0 and not (isinstance(piece, Piece) and piece.owner == TEAM):
        owner = owner.but(many=True)
    if not owner.many:
        return _value_of(ctx, named, owner, name, phrase)
    if isinstance(named, BuiltIn) and named.name in _POSITIONS:
        raise owner.wrong(f"just one, to have a {name.text}")
    slot = ctx.slot()
    each = _value_of(ctx, named, owner.kept_in(slot), name, phrase)
    if isinstance(each.node, Things):
        return each.but(node=Gathered(owner.things, slot, each.node), many=True)
    spread = Spread(owner.things, slot, each)
    if each.kind is Kind.NUMBER:
        return Value(Kind.NUMBER, Summed(owner.things, slot, each.node, PLUS), phrase, spread=spread)
    return _value_of(ctx, named, owner.but(many=False), name, phrase).but(spread=spread)


def _meanings(ctx: Context, name: Phrase) -> list[Named]:
    found = ctx.book.names.meant_by(name)
    for named in found:
        if isinstance(named, Meaning):
            work_out(ctx, named)
    ready = [named for named in found if not isinstance(named, Meaning) or named.finished]
    if found and not ready:
        raise name.mistake(f"{name.text} is given its meaning by way of itself, or of too many other names.")
    if any(isinstance(named, Meaning) and named.value is None for named in ready):
        raise Mistake
    return ready


def work_out(outer: Context, meaning: Meaning) -> None:
    """A meaning is about a card if it says "it", and about a player if it says "you" or "they"."""
    book = outer.book
    if meaning.started or book.depth > DEEPEST:
        return
    meaning.started, book.depth = True, book.depth + 1
    with book.noting(meaning.entry):
        formula = book.read(meaning.entry, "heading").parts[-1]
        you, this = player_in(YOU, formula), card_in(THIS, formula)
        ctx, read = _about(book, meaning.routine, formula, you, this), book.phrases_read
        meaning.value = ctx.value(formula)
        meaning.formula, meaning.is_short = formula, book.phrases_read - read <= _SHORT
        meaning.of_card, meaning.of_player = THIS in ctx.slots_read, YOU in ctx.slots_read
        meaning.reads_secrets = ctx.secrets_read > 0
    meaning.finished, book.depth = True, book.depth - 1


def _about(book: Book, routine: Routine, formula: Phrase, you: Value, this: Value) -> Context:
    ctx = Context(book, routine, State(you, you, this=this, items=(this, you)))
    ctx.counts_those_out = any(part.kind == "out" for part in formula.walk())
    return ctx


def _written_out(outer: Context, meaning: Meaning, formula: Phrase, owner: Value | None) -> Number | Things:
    """It then needs no scope of its own, and a filter can see what it reads."""
    you = owner if owner and not meaning.of_card else outer.state.doer or player_in(YOU, formula)
    this = owner if owner and meaning.of_card else card_in(THIS, formula)
    ctx = _about(outer.book, outer.routine, formula, you, this)
    ctx.state.invariants, ctx.slots_read = outer.state.invariants, outer.slots_read
    return ctx.value(formula).node


def _belongs_to(ctx: Context, named: Named, kind: Kind) -> bool:
    match named:
        case PlacePiece():
            return kind is Kind.PLAYER and named.owner != TABLE
        case Tracked(piece=None) | SheetColumn():
            return kind is Kind.CARD
        case Tracked(piece=piece) if piece is not None:
            return kind is Kind.PLAYER and piece.owner != TABLE and named.kind is not Kind.PLAYER
        case Meaning(of_card=True, is_short=True, value=Value(kind=meant)) if kind is Kind.PLACE:
            return meant is not Kind.NUMBER  # which is the total of its cards'
        case Meaning():
            return kind is Kind.CARD if named.of_card else kind is Kind.PLAYER and named.of_player
        case BuiltIn("partner" | "rival" | "team"):
            return kind is Kind.PLAYER
        case BuiltIn("owner" | "place"):
            return kind in (Kind.CARD, Kind.PLACE)
        case BuiltIn(name) if name in _POSITIONS:
            return kind.on_table
    return False


def _is_for_anyone(ctx: Context, named: Named, name: Phrase) -> bool:
    """ "Hand size means 5" is the same for all, until a card gives its owner more."""
    return isinstance(named, Meaning | Setting) and name.key in ctx.book.modified


def _value_of(ctx: Context, named: Named, owner: Value | None, name: Phrase, phrase: Phrase) -> Value:
    value = _unmodified(ctx, named, owner, name, phrase)
    if name.key not in ctx.book.modified or value.kind is not Kind.NUMBER or value.many:
        return value
    if owner is None and ctx.state.doer is not None:
        owner = ctx.item(name, Kind.PLAYER) or ctx.doer(name)
    ctx.secrets_read += 1
    event = ctx.book.modified[name.key] + MODIFIES
    return value.but(node=Modified(value.scalar, NO_THINGS if owner is None else owner.things, event))


def _unmodified(ctx: Context, named: Named, owner: Value | None, name: Phrase, phrase: Phrase) -> Value:
    holder = NO_THINGS if owner is None else (owner.cards if owner.kind is Kind.CARD else owner).things
    match named:
        case PlacePiece():
            return place_of(named, owner, phrase).but(noun=name.key)
        case Tracked():
            return _tracked(ctx, named, None if owner is None else holder, name, phrase)
        case SheetColumn():
            ctx.secrets_read += 1
            ctx.book.columns_used.add(named)
            kind = Kind.FLAG if named.is_flag else Kind.WORD if named.words else Kind.NUMBER
            return Value(kind, Column(holder, named.values), phrase, words=tuple(named.words), column=named)
        case Setting():
            return Value(named.kind, OptionValue(named.index), phrase, words=named.words)
        case CellWord():
            return word(ctx, named.number, phrase)
        case Meaning():
            return _meant(ctx, named, owner, phrase)
    if named.name in _POSITIONS and owner is not None and owner.kind is Kind.CARD:
        ctx.book.kinds_used.add("position")
    return _built_in(ctx, named.name, holder, phrase)


def word(ctx: Context, number: int, phrase: Phrase) -> Value:
    ctx.book.words_used.add(number)
    if ctx.stage != "laying out":
        ctx.book.words_in_play.add(number)
    return Value(Kind.WORD, Constant(number), phrase, words=(number,))


def _tracked(ctx: Context, named: Tracked, holder: Things | None, name: Phrase, phrase: Phrase) -> Value:
    ctx.secrets_read += named.secret
    store: Store
    if named.piece is None:
        store = Mark(holder or NO_THINGS, named.name, named.low, named.high)
    elif named.kind is Kind.PLAYER:
        marked = Marked(named.piece.number, named.secret)
        return Value(Kind.PLAYER, marked, phrase, title=named.piece.number, secret=named.secret)
    else:
        store = Counted(named.piece.number, holder, list(named.words), named.secret, named.low, named.high)
    account = Account(store, holder, spoken(named.name), named.event, named.shown and not named.secret)
    if named.piece is not None and named.piece.owner == PLAYER:
        account.owner_alone = named.shown and named.piece.seen_by in ("owner", "team")
    if named.piece is not None and named.piece.owner == TEAM:
        account.whose = "{seat}'s team"
    return Value(
        named.kind,
        store,
        phrase,
        words=named.words,
        column=named.column,
        unit=name,
        account=account,
        secret=named.secret,
    )


def _meant(ctx: Context, meaning: Meaning, owner: Value | None, phrase: Phrase) -> Value:
    assert meaning.value is not None
    ctx.secrets_read += meaning.reads_secrets
    you: Things = NO_THINGS if owner is None else owner.things
    this: Things = NO_THINGS
    if owner is not None and meaning.of_card:
        acting = ctx.doer(phrase).things if meaning.of_player and ctx.state.doer else CurrentPlayer()
        holder = EitherThings(None, Related(you, things.OWNER), acting)
        this, you = owner.cards.things, holder if meaning.of_player else NO_THINGS
    about, value = About(meaning.routine, you, this), meaning.value
    node: Number | Things = value.node
    subjects = meaning.of_card + meaning.of_player
    is_simple = not subjects or (subjects == 1 and owner is not None and isinstance(owner.node, Slot))
    if (
        meaning.formula
        and meaning.is_short
        and (is_simple or (owner is not None and owner.kind is Kind.PLACE))
    ):
        node = _written_out(ctx, meaning, meaning.formula, owner)
    else:
        node = MeantNumber(about, node) if isinstance(node, Number) else MeantThings(about, node)
    return Value(
        value.kind,
        node,
        phrase,
        value.many,
        noun=phrase.key,
        pieces=value.pieces,
        is_zone=value.is_zone,
        narrowed=True,
        ties=value.ties,
        is_team=value.is_team,
        words=value.words,
        column=value.column,
    )


def _built_in(ctx: Context, name: str, of: Things, phrase: Phrase) -> Value:
    if name in _POSITIONS:
        return Value(Kind.NUMBER, Position(of, _POSITIONS.index(name)), phrase)
    if name == "round":
        return Value(Kind.NUMBER, Counted(ctx.book.round(), None, [], False, 0, LARGEST_NUMBER), phrase)
    if name == "turn":
        return Value(Kind.NUMBER, Turn(), phrase)
    if name in ("roll", "choice"):
        return that_one(ctx, phrase, phrase)
    if name == "place":
        return Value(Kind.PLACE, Related(of, things.LOCATION), phrase, pieces=tuple(ctx.book.places))
    if name == "rival":
        return Value(Kind.PLAYER, Related(of, things.RIVALS), phrase, many=True, narrowed=True)
    if name != "owner":
        teams(ctx, phrase)
    how = {"owner": things.OWNER, "partner": things.PARTNERS, "team": things.TEAM}[name]
    return Value(Kind.PLAYER, Related(of, how), phrase, ties=name == "partner", is_team=name == "team")


@reads(VALUES, "QUOTED")
def _quoted(ctx: Context, phrase: Phrase) -> Value:
    return word(ctx, ctx.book.words.number(phrase.text), phrase)


@reads(VALUES, "INT")
def _whole_number(ctx: Context, phrase: Phrase) -> Value:
    if abs(phrase.number) > LARGEST_NUMBER:
        raise phrase.mistake(f"Numbers go up to {LARGEST_NUMBER:,}.")
    return Value(Kind.NUMBER, constant(phrase.number), phrase)


@reads(VALUES, "yes", "no", "none", "nobody")
def _fixed(ctx: Context, phrase: Phrase) -> Value:
    if phrase.kind == "nobody":
        return Value(Kind.PLAYER, NO_THINGS, phrase)
    return Value(
        Kind.NOTHING if phrase.kind == "none" else Kind.FLAG, ONE if phrase.kind == "yes" else ZERO, phrase
    )


def that_one(ctx: Context, noun: Phrase, phrase: Phrase) -> Value:
    def fits(value: Value) -> bool:
        return value.noun == noun.key or value.kind is _NOUNS.get(noun.kind) or noun.key == ("choice",)

    found = ctx.recall(phrase, fits)
    if found is None and any(isinstance(each, CellWord) for each in ctx.book.names.meant_by(noun)):
        # "That Heart", of a card that was picked as just "a card".
        found = ctx.recall(phrase, lambda each: each.kind is Kind.CARD)
    if found is None:
        raise ctx.missing(phrase, f'Nothing has been named for "{phrase.text}" to mean.')
    return found
