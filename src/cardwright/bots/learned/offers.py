"""The moves on offer as tokens."""

from typing import Final, final

from cardwright.bots.learned.position import MIDDLE, OWN, Position, ZoneReader
from cardwright.bots.learned.relations import Company, Pairing
from cardwright.bots.learned.tokens import END, Lexicon, Token, Verb
from cardwright.engine.card import Card
from cardwright.engine.moves import Move
from cardwright.engine.view import SeenPlace

_MOST_COMPARED: Final = 8  # zones that each move's card is compared with
_MOST_CARDS: Final = 12  # that are told of one move
_FEW_CARDS: Final = 3  # of those, each is compared with the table


@final
class Offer:
    """Moves that differ only in their target share one action."""

    def __init__(self) -> None:
        self.tokens: list[Token] = []  # a bag for each action
        self.actions = 0
        # Of each move, in a grid with a row for each action and a column for each part.
        self.cells: list[int] = []


@final
class Verbs:
    def __init__(self) -> None:
        self._known: dict[str, Verb] = {}
        self._last: Verb | None = None

    def get(self, name: str) -> Verb:
        verb = self._last
        if verb is not None and verb.name is name:
            return verb
        verb = self._known.get(name)
        if verb is None:
            verb = self._known[name] = Verb(len(self._known), name)
        self._last = verb
        return verb


@final
class Comparison:
    """Of a move's card with one zone."""

    def __init__(self, lexicon: Lexicon, reader: ZoneReader) -> None:
        self.reader = reader
        self._pairing = Pairing(lexicon, reader.name)
        self._company = Company(lexicon, reader.name)
        self._wanted = Company(lexicon, f"my hand of the top of {reader.name}")
        self._is_led = reader.zone.look == "trick"
        self._has_top = reader.zone.look in ("pile", "fan")

    def tell(self, card: Card, verb: Verb, tokens: list[Token]) -> None:
        cards, top = self.reader.cards, self.reader.top
        if self._has_top and top is not None:
            self._pairing.tell(card, top, verb, tokens)
        if cards:
            if self._is_led:
                self._pairing.tell(card, cards[0], verb, tokens)
            self._company.tell(card, cards, verb, tokens)

    def tell_top(self, hand: tuple[Card, ...], verb: Verb, tokens: list[Token]) -> None:
        """A move that names no card may be one that takes, or answers, the top of a pile."""
        if self.reader.is_heap and self.reader.top is not None:
            self._wanted.tell(self.reader.top, hand, verb, tokens)


@final
class End:
    """Where a move starts from, or what it aims at: a zone, or a place in one."""

    def __init__(self, lexicon: Lexicon, reader: ZoneReader, end: str, number: int) -> None:
        self.reader = reader
        self._number = number  # of the place, from 1, or 0 for the whole zone
        name = f"{end} {reader.name}"
        self._where = lexicon.slot(name)
        self._size = lexicon.slot(f"{end} size")
        self._card = lexicon.slot(f"{end} card")
        self._lying = lexicon.slot(f"{end} lying")
        self._under = lexicon.slot(f"{end} unknown before")
        self._beside = lexicon.slot(f"{end} beside")
        self._counts = [lexicon.slot(f"{end} counts {each}") for each in reader.zone.card_counters]
        self._place = lexicon.slot(f"{name} place")
        self._neighbour = Pairing(lexicon, f"{end} neighbour")

    def tell(self, position: Position, card: Card | None, verb: Verb, tokens: list[Token]) -> Card | None:
        """Returns the card that lies there, if it is known. `card` is the move's own."""
        tokens.append(self._where.of(verb).code(0))
        there, size = self.reader.top, self.reader.zone.size()
        if self._number:
            places = self.reader.places()
            place = places[self._number - 1]
            there, size = place.card, len(place.cards)
            self._tell_place(position, places, verb, tokens)
            for other in self._neighbours(places):
                if other.cards:
                    tokens.append(self._beside.of(verb).word(position.whose.role(other.seat)))
                if card is not None and other.card is not None:
                    self._neighbour.tell(card, other.card, verb, tokens)
        tokens.append(self._size.of(verb).number(size))
        if there is not None and there is not card:
            tokens.append(self._card.of(verb).card(there))
        return there

    def _tell_place(
        self, position: Position, places: list[SeenPlace], verb: Verb, tokens: list[Token]
    ) -> None:
        place = places[self._number - 1]
        tokens.append(self._place.of(verb).number(self._number))
        mine = place.seat == position.view.seat
        tokens.append(self._lying.of(verb).code(int(place.face_up) + 2 * int(place.turned) + 4 * int(mine)))
        unknown = len([each for each in places[: self._number - 1] if each.cards and each.card is None])
        if unknown:
            tokens.append(self._under.of(verb).number(unknown))
        for slot, count in zip(self._counts, place.counts.values(), strict=True):
            if count:
                tokens.append(slot.of(verb).number(count))

    def _neighbours(self, places: list[SeenPlace]) -> list[SeenPlace]:
        here, across = self._number - 1, self.reader.zone.columns
        if not across:
            return []
        near = [here - across, here + across]
        near += [at for at in (here - 1, here + 1) if at // across == here // across]
        return [places[at] for at in near if 0 <= at < len(places)]


@final
class Offers:
    """Reads moves against a position that has just been read."""

    def __init__(self, lexicon: Lexicon, verbs: Verbs, position: Position, supplies: set[str]) -> None:
        self._lexicon = lexicon
        self._verbs = verbs
        self._position = position
        compared = [
            reader
            for part in (OWN, MIDDLE)
            for reader in position.zones
            if reader.part == part and not (reader.is_deck or reader.is_count or reader.zone.id in supplies)
        ]
        self._comparisons = [Comparison(lexicon, reader) for reader in compared[:_MOST_COMPARED]]
        self._filled: list[Comparison] = []
        self._hands = [reader for reader in compared if reader.part == OWN and reader.zone.look == "hand"][:1]
        self._sources: dict[str, End] = {}
        self._aims: dict[str, End] = {}
        self._verb = lexicon.slot("move")
        self._card = lexicon.slot("card")
        self._other = lexicon.slot("other card")
        self._one_of = lexicon.slot("one of its cards")
        self._how_many = lexicon.slot("number of cards")
        self._first = lexicon.slot("first card")
        self._amount = lexicon.slot("amount")
        self._choice = lexicon.slot("choice")
        self._link = lexicon.slot("card links")
        self._fitting = lexicon.slot("cards that fit the choice")
        self._fit = lexicon.slot("card that fits the choice")
        self._fit_link = lexicon.slot("card that fits the choice links")
        self._together = Company(lexicon, "the move")
        self._against = Pairing(lexicon, "what it meets", across=True)

    def read(self, moves: list[Move]) -> Offer:
        offer, parts = Offer(), self._position.parts
        self._filled = [
            each for each in self._comparisons if each.reader.top is not None or len(each.reader.cards)
        ]
        last: Move | None = None
        for move in moves:
            target = move.target
            part = MIDDLE if target is None else parts[target]
            if target is None and move.aim:
                part = self._end(self._aims, "to", move.aim).reader.part
            if last is None or target is None or not _differ_only_in_target(move, last):
                self._tell(move, part, offer.tokens)
                offer.actions += 1
            offer.cells.append((offer.actions - 1) * (len(parts) + 1) + part)
            last = move
        return offer

    def _tell(self, move: Move, part: int, tokens: list[Token]) -> None:
        verb, card, met = self._verbs.get(move.verb), move.card, move.other
        tokens.append(self._verb.of(verb).code(0) if card is None else self._card.of(verb).card(card))
        if met is not None:
            tokens.append(self._other.of(verb).card(met))
        if move.amount is not None:
            tokens.append(self._amount.of(verb).number(move.amount))
        if move.choice and not move.open:
            self._tell_choice(move.choice, max(part, OWN), verb, tokens)
        if move.cards:
            self._tell_cards(move.cards, verb, tokens)
        if move.source:
            there = self._end(self._sources, "at", move.source).tell(self._position, card, verb, tokens)
            card = there if card is None else card
        if move.aim:
            there = self._end(self._aims, "to", move.aim).tell(self._position, card, verb, tokens)
            met = there if met is None else met
        if card is not None:
            self._compare(card, verb, tokens)
            if met is not None:
                self._against.tell(card, met, verb, tokens)
        elif not (move.cards or move.choice) and move.amount is None:
            for hand in self._hands:
                for comparison in self._filled:
                    comparison.tell_top(hand.cards, verb, tokens)
        tokens.append(END)

    def _compare(self, card: Card, verb: Verb, tokens: list[Token]) -> None:
        for comparison in self._filled:
            comparison.tell(card, verb, tokens)
        if self._position.is_linked and (link := self._position.link(card)):
            tokens.append(self._link.of(verb).code(link))

    def _tell_cards(self, cards: tuple[Card, ...], verb: Verb, tokens: list[Token]) -> None:
        tokens.append(self._how_many.of(verb).number(len(cards)))
        tokens.append(self._first.of(verb).card(cards[0]))
        for card in cards[-_MOST_CARDS:]:
            tokens.append(self._one_of.of(verb).card(card))
            if len(cards) <= _FEW_CARDS:
                self._compare(card, verb, tokens)
        if len(cards) > 1:
            self._together.tell(cards[0], cards[1:], verb, tokens)

    def _tell_choice(self, choice: str, part: int, verb: Verb, tokens: list[Token]) -> None:
        """A word may be one that cards in the hand have: the target's hand, or else the viewer's."""
        tokens.append(self._choice.of(verb).word(choice))
        word, words, position = choice.lower(), self._lexicon.sheet.words, self._position
        fitting = [
            card
            for reader in position.zones
            if reader.part == part and reader.zone.look == "hand"
            for card in reader.cards
            if word in words[card.id]
        ]
        if fitting:
            tokens.append(self._fitting.of(verb).number(len(fitting)))
        for card in fitting[:_MOST_CARDS]:
            tokens.append(self._fit.of(verb).card(card))
            if position.is_linked:
                tokens.append(self._fit_link.of(verb).code(position.link(card)))

    def _end(self, known: dict[str, End], end: str, id: str) -> End:
        if id not in known:
            readers = {reader.zone.id: reader for reader in self._position.zones}
            zone, _, number = (id, "", "0") if id in readers else id.rpartition("#")
            known[id] = End(self._lexicon, readers[zone], end, int(number))
        return known[id]


def _differ_only_in_target(move: Move, other: Move) -> bool:
    """A choice is read against its target's cards, so moves with one are never alike."""
    if move.card is not other.card or move.other is not other.other or move.verb != other.verb:
        return False
    if move._more is not None or other._more is not None or move.choice or other.choice:
        return False
    return move.amount is other.amount or move.amount == other.amount
