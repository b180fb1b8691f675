"""A card's rules text, written from its effect so that the two cannot disagree."""

from typing import Final

from cardwright import Card

from .effects import Amount, Effect, effect_cell

_LOSE_TURN: Final = "No opponent is free. **Lose this turn.**"
_SCOUT: Final = "Play at the desk: **see two cards** and take one. Put the other back on top, or discard it."


def worded(card: Card, effect: Effect) -> Card:
    """The card as it is shown and printed."""
    ours = ("", "Group") if effect.tags else ("",)  # made afresh, so that they keep their order in a record
    figures = {k: v for k, v in card.figures.items() if k not in ours and k.lower() != "tags"}
    if headline := _headline(effect):
        figures[""] = headline
    if effect.tags:
        figures["Group"] = ", ".join([tag.capitalize() for tag in effect.tags])
    return card.but(
        type=effect.type,
        text=" ".join(_sentences(effect)),
        back="Desk" if effect.type == "matchup" else "Combat",
        figures=figures,
        cells={**card.cells, "effect": effect_cell(card)},
    )


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number).replace("-", "−")


def _sentences(effect: Effect) -> list[str]:
    """In the order that things happen, whatever the order of the parts."""
    if effect.lose_turn:
        return [_LOSE_TURN]
    if effect.scout:
        return [_SCOUT]
    if effect.type == "matchup":
        return _as_opponent(effect)
    return _on_a_match(effect) if effect.on_matches else _on_a_player(effect)


def _as_opponent(effect: Effect) -> list[str]:
    said = [_start(effect.start or Amount("fixed", [0]))]
    if effect.lasts:
        said.append(f"Then {_bold(effect.each_turn)} each turn.")
    if effect.unscored:
        said.append("Play it out, but a win is **no victory**.")
    if effect.grudges:
        shifts = [f"*{tag.capitalize()}* matches start {_shift(points)}" for tag, points in effect.grudges]
        said.append(f"Win, and your later {' and '.join(shifts)}.")
    return said


def _on_a_match(effect: Effect) -> list[str]:
    match = "a rival's match" if effect.borrow else "any match"
    said = [] if effect.points is None else [_points(effect.points, match)]
    if effect.lasts:
        stays = "Then it stays" if said else f"Stays on {match}"
        said.append(f"{stays}: {_bold(effect.each_turn)} each turn.")
    if effect.borrow:
        said.append("See their hand." if said else "See the hand of a rival in a match.")
        said.append("**Take a card** and play it.")
    return said


def _on_a_player(effect: Effect) -> list[str]:
    said = ["**Discard one fatigue** card from any player."] if effect.relieve else []
    if effect.fatigue:
        stays = "This stays with them" if said else "Stays with any player"
        said.append(f"{stays}: {_bold(-effect.fatigue)} in each of their matches.")
    if effect.ignores_fatigue:
        who = "They" if said else "Pick any player. They"
        said.append(f"{who} **ignore fatigue** in their match (the next, if they have none).")
    return said


def _start(amount: Amount) -> str:
    values = [_bold(value) for value in amount.values]
    if amount.kind == "coin":
        return f"Flip a coin. The match starts at {values[0]} on heads, {values[1]} on tails."
    if amount.kind == "die":
        return f"Roll a die. For 1 to 6, the match starts at {_either(values)}."
    if amount.kind == "choose":
        return f"The match starts at {_either(values)}, as you choose."
    return f"The match starts at {values[0]}."


def _points(amount: Amount, match: str) -> str:
    values = [_bold(value) for value in amount.values]
    if amount.kind == "coin":
        return f"Pick {match} and flip a coin: {values[0]} on heads, {values[1]} on tails."
    if amount.kind == "die":
        return f"Pick {match} and roll a die. For 1 to 6, it gets {_either(values)}."
    if amount.kind == "choose":
        return f"{_either(values)} to {match}, as you choose."
    return f"{values[0]} to {match}."


def _headline(effect: Effect) -> str:
    amount = effect.start or effect.points
    if amount is None:
        if effect.type == "matchup":
            return "" if effect.lose_turn else "0"
        number = effect.each_turn or -effect.fatigue
        return signed(number) if number else ""
    return "?" if len(amount.values) > 2 else "/".join([signed(value) for value in amount.values])


def _either(values: list[str]) -> str:
    return f"{', '.join(values[:-1])} or {values[-1]}"


def _shift(points: int) -> str:
    return f"**{abs(points)} {'lower' if points < 0 else 'higher'}**"


def _bold(number: int) -> str:
    return f"**{signed(number)}**"
