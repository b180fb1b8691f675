"""Which of our layouts suits a card."""

from collections.abc import Iterable

from cardwright.engine.card import Card
from cardwright.faces.layouts.fields import Fields
from cardwright.faces.layouts.reading import CLASSIC
from cardwright.faces.marks import SUITS
from cardwright.faces.sides import Face

FITTING = "fitting"
_CHOICES = ("option 1|choice 1|option a|choice a", "option 2|choice 2|option b|choice b")
_STATS = ("attack|atk|power|strength|damage", "health|hp|life|toughness|defence|defense|def")
_SENTENCE_ENDS = ("?", "？", "؟", ".", "。", "…")
_SHORT_SENTENCE, _LONG_NAME = 12, 50  # characters


def prompt_groups(cards: Iterable[tuple[Card, Card | None]]) -> set[tuple[str, str]]:
    """The tabs and types in which most cards' names are really prompts, and all that their fronts have."""
    margins: dict[tuple[str, str], int] = {}
    for card, second in cards:
        is_prompt = not (card.text or card.art) and (_is_sentence(card.name) or (second and not second.name))
        margins[card.tab, card.type] = margins.get((card.tab, card.type), 0) + (1 if is_prompt else -1)
    return {group for group, margin in margins.items() if margin > 0}


def _is_sentence(name: str) -> bool:
    ends = name.rstrip("\"”»' ").endswith(_SENTENCE_ENDS) or "__" in name
    return len(name) > (_SHORT_SENTENCE if ends else _LONG_NAME)


def fitting(face: Face, fields: Fields, *, is_prompt: bool) -> str:
    """The layout made for cards like this one."""
    has_figures = bool(face["figures"] or face["headline"])
    has_words = bool(face["text"] or face["flavour"])
    ranked = 0 < len(fields.filled("{index}")) <= 3
    if ranked and (face["mark"] in SUITS or fields.icon_for(fields.filled("{suit}")) in SUITS):
        return "playing"
    if all(map(fields.value, _CHOICES)) and not face["art"]:
        return "choices"
    if face["name"] and all(map(fields.value, _STATS)):
        return "creature"
    if face["art"]:
        return "full-art" if face["name"] or has_words or has_figures else "art-only"
    if is_prompt and face["name"]:
        return "prompt"
    if face["name"] or not (has_words or face["figures"]):
        return CLASSIC
    return "plain" if has_figures else "prompt"
