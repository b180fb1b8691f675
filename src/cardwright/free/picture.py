"""A free table as plain data, built up from what one seat may see."""

from collections import Counter

from cardwright.engine.present.picture import Json
from cardwright.engine.seats import REFEREE, Seat, eyes
from cardwright.free.game import FreeGame
from cardwright.free.state import Backs, Copy, Number, Pile

_PEEPING = 2  # cards of a stack that are drawn, so that one shows while the other is lifted
_REFEREES_DEPTH = 12  # or a long replay would list a whole deck at every move


def picture(game: FreeGame, seat: Seat) -> Json:
    """In the shape of any picture, with the table itself under "free"."""
    players, last = game.box.players, game.history[-1] if game.history else None
    is_asked = seat >= 0 and not game.result
    return {
        "turn": game.turn,
        "active": 0,
        "zones": {},
        "counters": {},
        "pulls": {},
        "waiting": [question.seat for question in game.questions],
        "question": {"prompt": "Anyone may act at any time.", "moves": []} if is_asked else None,
        "result": _result(game),
        "free": {
            "piles": [_pile(pile, seat, players, game.backs) for pile in game.state.piles.values()],
            "counters": [_number(each) for each in game.state.numbers.values() if each.viewers & eyes(seat)],
            "dice": game.dice and game.dice._asdict(),
            "undo": last and {"action": last.number, "seat": last.seat, "what": last.what},
        },
    }


def _pile(pile: Pile, seat: Seat, players: int, backs: Backs) -> Json:
    is_handled = bool(pile.handlers & eyes(seat))
    flags = {
        "spread": pile.spread,
        "up": pile.up,
        "hand": pile.is_hand,
        "fixed": pile.is_fixed,
        "group": pile.group,
        "columns": pile.columns,
        "closed": not is_handled,
    }
    return {
        "id": pile.id,
        "name": pile.name,
        "owner": pile.owner,
        **{name: value for name, value in flags.items() if value},
        "count": len(pile.cards),
        "cards": _told_apart(pile, seat, players, backs) if is_handled else _from_outside(pile, seat, backs),
    }


def _told_apart(pile: Pile, seat: Seat, players: int, backs: Backs) -> list[Json]:
    """All of a spread. Of a stack, the top and whatever else the seat knows."""
    shown, mask = [], eyes(seat)
    deepest = _REFEREES_DEPTH if seat == REFEREE and not pile.spread else len(pile.cards)
    for depth, copy in enumerate(pile.cards[::-1][:deepest]):
        is_drawn = pile.spread or depth < _PEEPING
        if is_drawn or copy.knowers & mask:
            card = _copy(copy, mask, backs) | ({} if pile.spread else {"depth": depth})
            if is_drawn and not copy.up and (seen := [s for s in range(players) if copy.knowers & eyes(s)]):
                card["seen_by"] = seen
            shown.append(card)
    return shown[::-1]


def _copy(copy: Copy, mask: int, backs: Backs) -> Json:
    card: Json = {"id": copy.id, "card": copy.card.key} if copy.knowers & mask else {"id": copy.id}
    extras = {"back": backs[copy.card], "up": copy.up, "turned": copy.turned, "marks": dict(copy.marks)}
    return card | {name: value for name, value in extras.items() if value}


def _from_outside(pile: Pile, seat: Seat, backs: Backs) -> list[Json]:
    """Backs, and then any faces that were glimpsed. Both are sorted, since the owner's order is a secret."""
    known = sorted(pile.glimpses.get(seat, Counter()).elements(), key=lambda card: card.key)
    rest = Counter(backs[copy.card] for copy in pile.cards) - Counter(backs[card] for card in known)
    hidden: list[Json] = [{"back": back} if back else {} for back in sorted(rest.elements())]
    return hidden + [{"card": card.key} | ({"back": backs[card]} if backs[card] else {}) for card in known]


def _number(number: Number) -> Json:
    described = {"id": number.id, "name": number.name, "owner": number.owner, "value": number.value}
    return described | ({"words": list(number.words)} if number.words else {})


def _result(game: FreeGame) -> Json | None:
    if game.result is None:
        return None
    seats, numbers = range(game.box.players), game.state.numbers.values()
    notes = [", ".join(_in_words(each) for each in numbers if each.owner == seat) for seat in seats]
    scores = game.result.scores
    return {
        "winners": game.result.winners,
        "scores": scores,
        "shown_scores": scores,
        "unscored": True,
        "story": "",
        "epilogues": notes,
    }


def _in_words(number: Number) -> str:
    is_word = 0 < number.value <= len(number.words)
    return f"{number.name} {number.words[number.value - 1] if is_word else number.value}"
