"""A seat's view as tokens: a bag for the middle of the table, then one for each seat from the viewer on."""

from typing import Final, final

from cardwright.bots.learned.tokens import END, Lexicon, Slot, Token
from cardwright.bots.learned.traits import BLANK
from cardwright.engine.card import Card
from cardwright.engine.events import NO_CARDS
from cardwright.engine.seats import Seat
from cardwright.engine.view import SeenCounter, SeenPlace, SeenZone, View

MIDDLE: Final = 0
OWN: Final = 1
_MOST_CARDS: Final = 20  # that are told of one zone
_DEEPEST: Final = 3  # of a deck's known cards


@final
class Whose:
    """Names things by how their owner stands to the viewer, so that one policy serves every seat."""

    def __init__(self, lexicon: Lexicon, view: View) -> None:
        self._lexicon = lexicon
        self._team = view.team()
        self.seats = [view.seat]
        while view.left(self.seats[-1]) != view.seat:
            self.seats.append(view.left(self.seats[-1]))

    def part(self, owner: Seat | None) -> int:
        return MIDDLE if owner is None else OWN + self.seats.index(owner)

    def role(self, owner: Seat | None) -> str:
        if owner is None:
            return "the"
        return "my" if owner == self.seats[0] else "partner's" if owner in self._team else "rival's"

    def slot(self, owner: Seat | None, name: str) -> Slot:
        particular = f"{self.role(owner)} {name}"
        return (
            self._lexicon.slot(particular)
            if owner is None
            else self._lexicon.slot(particular, f"a seat's {name}")
        )


@final
class ZoneReader:
    """Keeps what it last read, for the moves to be compared with."""

    def __init__(self, zone: SeenZone, whose: Whose) -> None:
        self.zone = zone
        self.part = whose.part(zone.owner)
        self.name = f"{whose.role(zone.owner)} {zone.name}"
        self.is_deck = zone.look == "deck"
        self.is_heap = zone.look == "pile" and zone.owner is None  # only its top card is likely to matter
        self.is_count = zone.goal > 0
        self.cards: tuple[Card, ...] = ()
        self.top: Card | None = None
        self._places: list[SeenPlace] | None = None
        self._whose = whose
        self._by_place = bool(zone.card_counters) or zone.look in ("grid", "trick")
        self.links = self._slot("links")
        self.named = self._slot("holds named")
        self._has_top = zone.look != "hand"
        self._size = self._slot("size")
        self._holds = self._slot("holds")
        self._shows = self._slot("shows")
        self._hides = self._slot("hides")
        self._turned = self._slot("has turned")
        self._counts = [self._slot(f"counts {name}") for name in zone.card_counters]
        self._depths = [self._slot(f"depth {depth}") for depth in range(_DEEPEST if self.is_deck else 0)]

    def places(self) -> list[SeenPlace]:
        if self._places is None:
            self._places = self.zone.places()
        return self._places

    def read(self, tokens: list[Token]) -> None:
        zone = self.zone
        size = zone.size()
        self._places = None
        if not size:
            self.cards, self.top = NO_CARDS, None
            return
        tokens.append(self._size.number(size))
        self.top = top = zone.top() if self._has_top else None
        if self.is_count:
            return
        if self.is_heap:
            if top is not None:
                tokens.append(self._shows.card(top))
            return
        self.cards = cards = zone.cards()
        if self.is_deck:
            if cards:
                self._read_order(tokens)
            return
        for place in range(max(0, len(cards) - _MOST_CARDS), len(cards)):
            tokens.append(self._holds.card(cards[place]))
        if zone.has_places and len(cards) < size:
            tokens.append(self._hides.number(size - len(cards)))
        if self._by_place:
            self._read_places(tokens)

    def _read_order(self, tokens: list[Token]) -> None:
        for depth, card in self.zone.order().items():
            if depth < _DEEPEST:
                tokens.append(self._depths[depth].card(card))

    def _read_places(self, tokens: list[Token]) -> None:
        places = self.places()
        for name, slot in zip(self.zone.card_counters, self._counts, strict=True):
            total = sum([place.counts[name] for place in places])
            if total:
                tokens.append(slot.number(total))
        for number, place in enumerate(places):
            if place.turned:
                tokens.append(self._turned.code(0))
            if place.card is not None and place.seat is not None and self.zone.owner is None:
                role = self._whose.role(place.seat)
                tokens.append(self._slot(f"holds {role}").card(place.card))
                tokens.append(self._slot(f"place of {role}").code(number))

    def _slot(self, what: str) -> Slot:
        return self._whose.slot(self.zone.owner, f"{self.zone.name} {what}")


@final
class CounterReader:
    def __init__(self, counter: SeenCounter, whose: Whose) -> None:
        self.counter = counter
        self.part = whose.part(counter.owner)
        self.slot = whose.slot(counter.owner, counter.name)
        self.words = [word.lower() for word in counter.words]

    def word(self) -> str:
        value = self.counter.value()
        return self.words[value - 1] if 0 < value <= len(self.words) else ""

    def read(self, tokens: list[Token]) -> None:
        value = self.counter.value()
        if value:
            tokens.append(self.slot.word(self.word()) if self.words else self.slot.number(value))


@final
class Part:
    """The middle of the table, or what belongs to one seat."""

    def __init__(
        self, opener: Token, part: int, zones: list[ZoneReader], counters: list[CounterReader]
    ) -> None:
        self.opener = opener  # says whose it is, and so stands in for a bias
        self.zones = [zone for zone in zones if zone.part == part]
        self.counters = [counter for counter in counters if counter.part == part]


@final
class Position:
    """Reads one seat's view of one table, again and again."""

    def __init__(self, lexicon: Lexicon, view: View) -> None:
        self.view = view
        self.whose = whose = Whose(lexicon, view)
        self.parts = [whose.part(seat) for seat in range(len(whose.seats))]
        self.zones = [ZoneReader(zone, whose) for zone in view.zones()]
        self._sheet = lexicon.sheet
        self._counters = [CounterReader(counter, whose) for counter in view.counters()]
        self._round = lexicon.slot("round")
        self._active = lexicon.slot("whose turn")
        openers = [lexicon.slot(f"{whose.role(seat)} seat").code(0) for seat in whose.seats]
        self._parts = [
            Part(opener, part, self.zones, self._counters)
            for part, opener in enumerate([lexicon.slot("seat", "table").code(view.seat), *openers])
        ]
        # A counter may show a word that some cards have, such as a suit. A zone may be named for one.
        self._naming = [reader for reader in self._counters if reader.words and reader.part <= OWN]
        self._homes = [self._home(words) for words in lexicon.sheet.words]
        self.is_linked = bool(self._naming) or any(home is not None for home in self._homes)

    def read(self) -> list[Token]:
        view = self.view
        tokens = [self._round.number(view.turn // len(self.parts))]
        if view.active != view.seat:
            tokens.append(self._active.code(self.parts[view.active]))
        for part in self._parts:
            tokens.append(part.opener)
            for zone in part.zones:
                zone.read(tokens)
                if self.is_linked and zone.zone.look in ("hand", "trick"):
                    self._read_links(zone, tokens)
            for counter in part.counters:
                counter.read(tokens)
            tokens.append(END)
        return tokens

    def _read_links(self, zone: ZoneReader, tokens: list[Token]) -> None:
        for card in zone.cards[:_MOST_CARDS]:
            link = self.link(card)
            if link:
                tokens.append(zone.links.code(link))
            if link & 1:
                tokens.append(zone.named.card(card))

    def link(self, card: Card) -> int:
        """Odd if a counter names the card. The rest compares its number with the size of its own zone."""
        code = 0
        for counter in self._naming:
            code |= int(counter.word() in self._sheet.words[card.id])
        home = self._homes[card.id]
        if home is not None and self._sheet.numbers:
            number = self._sheet.numbers[0].values[card.id]
            if number != BLANK:
                code += 2 + 2 * max(0, min(3, number - home.size()))
        return code

    def _home(self, words: set[str]) -> SeenZone | None:
        for reader in self.zones:
            if reader.part <= OWN and not reader.is_deck and reader.zone.name.lower() in words:
                return reader.zone
        return None
