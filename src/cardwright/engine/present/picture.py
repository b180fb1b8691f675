"""The table as plain data, built up from what one seat may see. Pages and the terminal draw from it."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from cardwright.engine.card import Card
from cardwright.engine.choices import CardsChoice, NumberChoice
from cardwright.engine.counters import Counter
from cardwright.engine.events import SPOKEN, Event, seen_from
from cardwright.engine.moves import Move, Question
from cardwright.engine.present.sentences import label, sentence
from cardwright.engine.seats import Seat, eyes
from cardwright.engine.table import Table
from cardwright.engine.view import SeenPlace
from cardwright.engine.zones import Zone

Json: TypeAlias = dict[str, Any]

_IN_THE_PICTURE = ("ask", "answer", "first", "peek", "reorder", "depth", "mark")


def layout(table: Table) -> Json:
    """What never changes in a game, and is the same for everyone."""
    return {
        "players": len(table.seats),
        "teams": table.teams,
        "goal": table.box.rules.summary,
        "zones": [_zone_layout(zone) for zone in table.all_zones],
        "counters": [_counter_layout(counter) for counter in table.all_counters if counter.drawn],
    }


def picture(table: Table, seat: Seat, questions: Sequence[Question], names: Sequence[str]) -> Json:
    """How things stand. An empty zone and a pull of 0 are left out."""
    own = [question for question in questions if question.seat == seat]
    counters = [counter for counter in table.all_counters if counter.drawn and counter.viewers & eyes(seat)]
    pulls = {counter.id: _pull(counter) for counter in counters if counter.track is not None}
    return {
        "turn": table.turn,
        "active": table.active,
        "zones": {zone.id: _contents(zone, seat) for zone in table.all_zones if zone.cards},
        "counters": {counter.id: counter.value for counter in counters},
        "pulls": {name: pull for name, pull in pulls.items() if pull},
        "waiting": [question.seat for question in questions],
        "question": _question(table, own[0], names) if own else None,
        "result": _result(table),
    }


def reports(events: list[Event], seat: Seat, names: Sequence[str]) -> list[Json]:
    """Events as this seat saw them. Some kinds show in the picture instead."""
    seen = seen_from(seat, events)
    return [_report(event, seat, names) for event in seen if event.kind not in _IN_THE_PICTURE]


def seat_names(players: int) -> list[str]:
    return [f"Player {seat + 1}" for seat in range(players)]


def _zone_layout(zone: Zone) -> Json:
    return {
        "id": zone.id,
        "name": zone.name,
        "owner": zone.owner,
        "look": zone.look,
        "goal": zone.goal,
        "fleeting": zone.fleeting,
        "refill": None if zone.refill is None else zone.refill.id,
        "places": zone.has_places,
        "rows": zone.rows,
        "columns": zone.columns,
        "counters": zone.card_counters,
        "group": zone.group,
    }


def _counter_layout(counter: Counter) -> Json:
    track = counter.track
    return {
        "id": counter.id,
        "name": counter.name,
        "owner": counter.owner,
        "tokens": [
            {"name": token.name, "face": token.face, "colour": token.colour} for token in counter.tokens
        ],
        "track": None if track is None else {"reach": track.reach, "pull": track.pull_name},
        "words": counter.words,
        "fleeting": counter.fleeting,
    }


def _contents(zone: Zone, seat: Seat) -> Json:
    """The faces that the seat knows, and how many more cards show each back."""
    seen = zone.seen_from(seat)
    contents: Json = {"cards": [card.key for card in seen], "backs": _backs(zone.cards, seen)}
    if zone.has_places:
        contents["places"] = [_place(SeenPlace(place, seat)) for place in zone.places if len(place)]
    if len(zone.pins) and (order := zone.order_seen_from(seat)):
        contents["order"] = [{"depth": depth, "card": card.key} for depth, card in order.items()]
    return contents


def _backs(cards: list[Card], seen: tuple[Card, ...]) -> dict[str, int]:
    if len(seen) == len(cards):
        return {}
    usual = cards[0].back
    backs = {usual: len(cards)}
    for card in cards:
        if card.back != usual:  # which is seldom, and spares a deck most of the counting
            backs[usual] -= 1
            backs[card.back] = backs.get(card.back, 0) + 1
    for card in seen:
        backs[card.back] -= 1
    # Sorted, because the order of hidden cards follows their faces.
    return {back: backs[back] for back in sorted(backs) if backs[back]} if len(backs) > 1 else backs


def _place(seen: SeenPlace) -> Json:
    cards = [
        {"card": None if card is None else card.key, "back": seen.backs[at], "up": seen.ups[at]}
        for at, card in enumerate(seen.cards)
    ]
    counts = {name: count for name, count in seen.counts.items() if count}
    return {"id": seen.id, "cards": cards, "turned": seen.turned, "counts": counts, "seat": seen.seat}


def _pull(counter: Counter) -> int:
    track = counter.track
    return 0 if track is None or track.pull is None or counter.owner is None else track.pull(counter.owner)


def _question(table: Table, question: Question, names: Sequence[str]) -> Json:
    seat = question.seat
    signed = any(move.amount is not None and move.amount < 0 for move in question.moves)
    lying = _where_cards_lie(table, question)
    asked: Json = {
        "prompt": question.prompt or "Choose a move.",
        "moves": [_move(move, lying, label(move, names, seat, signed)) for move in question.moves],
    }
    choice = question.choice
    if isinstance(choice, CardsChoice):
        zones = {lying.get(card) for card in choice.cards}
        among = {
            "cards": [card.key for card in choice.cards],
            "zone": zones.pop() if len(zones) == 1 else None,
        }
        kind = "order" if choice.ordered else "cards"
        asked["pick"] = {
            "kind": kind,
            "verb": choice.verb,
            **among,
            "least": choice.least,
            "most": choice.most,
        }
    elif isinstance(choice, NumberChoice):
        asked["pick"] = {
            "kind": "number",
            "verb": choice.verb,
            "cards": [],
            "zone": None,
            "least": choice.least,
            "most": choice.most,
        }
    if question.passing is not None:
        asked["pass"] = question.passing.name
    if question.race:
        asked["race"] = True
    return asked


def _where_cards_lie(table: Table, question: Question) -> dict[Card, str]:
    """Where to point for each card: the zone that the rules named, a market, one's own, the rest."""
    seat = question.seat
    own = [zone for zone in table.all_zones if zone.owner == seat]
    zones = [] if question.at is None else [question.at]
    hands = [zone for zone in own if zone.look == "hand"]
    wanted = {move.card for move in question.moves if move.card is not None}
    if isinstance(question.choice, CardsChoice):
        wanted = set(question.choice.cards)
    if not wanted <= {card for hand in hands for card in hand.seen_from(seat)}:
        zones += _market_for(table, wanted)
    zones += hands + own + table.all_zones
    lying: dict[Card, str] = {}
    for zone in zones:
        if len(lying) == len(wanted):
            break
        for card in zone.seen_from(seat):
            if card in wanted:
                lying.setdefault(card, zone.id)
    return lying


def _market_for(table: Table, wanted: set[Card]) -> list[Zone]:
    """The shared piles that are named after these cards, if each has one."""
    names = {card.name for card in wanted}
    piles = [zone for zone in table.all_zones if zone.owner is None and zone.look == "pile"]
    stalls = [zone for zone in piles if zone.name in names]
    return stalls if len(stalls) == len(names) else []


def _move(move: Move, lying: dict[Card, str], words: str) -> Json:
    described: Json = {"name": move.name, "label": words, "verb": move.verb}
    if move.card is not None:
        described["card"] = move.card.key
        described["zone"] = _zone_id(move) or lying.get(move.card)
    if move.cards:
        described["cards"] = [card.key for card in move.cards]
    if move.source:
        described["at"] = move.source
    if move.aim:
        described["to"] = move.aim
    if move.target is not None:
        described["target"] = move.target
    if move.other is not None:
        described["other"] = move.other.key
    if move.amount is not None:
        described["amount"] = move.amount
    if move.choice:
        described["choice"] = move.choice
    return described


def _zone_id(move: Move) -> str:
    at = None if move._more is None else move._more.at
    return "" if at is None else at.id if isinstance(at, Zone) else at.zone.id


def _result(table: Table) -> Json | None:
    result = table.result
    if result is None:
        return None
    if result.unfinished:
        story = f"Nobody had won after {table.turn:,} turns, so the game ends with no winner."
    else:
        story = table.game.story() + (" But in this game the losers win." if table.box.losers_win else "")
    return {
        "winners": result.winners,
        "scores": result.scores,
        "shown_scores": [-score for score in result.scores] if table.box.losers_win else result.scores,
        "story": story.strip(),
        "epilogues": [table.game.epilogue(seat) for seat in table.seats],
    }


def _report(event: Event, seat: Seat, names: Sequence[str]) -> Json:
    spoken = event.kind in SPOKEN
    fields: Json = {
        "kind": "say" if event.kind == "disclose" else event.kind,
        "seat": event.seat,
        "target": event.target,
        "source": None if spoken else event.source or None,
        "to": None if spoken else event.to or None,
        "back": event.back if event.kind in ("deal", "give") else None,
        "card": None if event.card is None else event.card.key,
        "cards": [card.key for card in event.cards] or None,
        "amount": None if spoken else event.amount,
        "total": None if spoken else event.total,
        "words": sentence(event, names, seat) if spoken else None,
    }
    return {name: value for name, value in fields.items() if value is not None}
