"""A card's rules text, written from its effect so that the two cannot disagree."""

from cardwright import Card

from .effects import Amount, Effect, effect_cell


def worded(card: Card, effect: Effect) -> Card:
    """The card as it is shown and printed."""
    figures = {label: value for label, value in card.figures.items() if label.lower() not in ("", "tags")}
    if headline := _headline(effect):
        figures[""] = headline
    if effect.tags:
        figures["Group"] = ", ".join([tag.capitalize() for tag in effect.tags])
    return card.but(
        type=effect.type,
        text=" ".join([_sentence(part, effect) for part in dict.fromkeys(effect.parts)]),
        back="Desk" if effect.type == "matchup" else "Combat",
        figures=figures,
        cells={**card.cells, "effect": effect_cell(card)},
    )


def _sentence(part: str, effect: Effect) -> str:
    if part == "start" and effect.start is not None:
        return _amount(effect.start, "The match starts at {}.")
    if part == "points" and effect.points is not None:
        return _amount(effect.points, "{} to a rival's match." if effect.borrow else "{} to any match.")
    if part == "each turn":
        score = f"{_bold(effect.each_turn)} each turn."
        if effect.type == "matchup":
            return f"Then {score}" if effect.parts[0] == "start" else f"This match scores {score}"
        return f"Then it stays: {score}" if effect.parts[0] == "points" else f"Stays on any match: {score}"
    if part == "grudge":
        grudges = [f"*{tag.capitalize()}* matches get {_bold(shift)}" for tag, shift in effect.grudges]
        return f"Win, and your later {' and '.join(grudges)}."
    return {
        "lose turn": "No opponent is free. **Lose this turn.**",
        "unscored": "Play it out, but a win is **no victory**.",
        "fatigue": f"Stays on any player: {_bold(-effect.fatigue)} in every match.",
        "relieve": "**Discard one fatigue** card from any player.",
        "ignore fatigue": "Any player **ignores fatigue** for this match, or their next.",
        "borrow": "See the hand of a rival in a match. **Take a card** and play it.",
        "scout": "Play at the desk: **see two cards** and take one. Put back or discard the other.",
    }[part]


def _amount(amount: Amount, sentence: str) -> str:
    values = [_bold(value) for value in amount.values]
    if amount.kind == "coin":
        return "Flip a coin. " + sentence.format(f"{values[0]} (heads) or {values[1]} (tails)")
    if amount.kind == "die":
        return "Roll a die. " + sentence.format(f"{', '.join(values[:5])} or {values[5]} (for 1 to 6)")
    if amount.kind == "choose":
        return "You choose. " + sentence.format(" or ".join(values))
    return sentence.format(values[0])


def _headline(effect: Effect) -> str:
    amount = effect.start or effect.points
    if amount is None:
        number = effect.each_turn or -effect.fatigue
        return _signed(number) if number else ""
    if amount.kind == "fixed":
        return _signed(amount.values[0])
    return "?" if len(amount.values) > 2 else "/".join([_signed(value) for value in amount.values])


def _signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number).replace("-", "−")


def _bold(number: int) -> str:
    return f"**{_signed(number)}**"
