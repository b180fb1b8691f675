"""The icons that we ship, and the words that call for each."""

import re
from pathlib import Path

ICONS = Path(__file__).parent / "icons"
FONTS = Path(__file__).parent / "fonts"

# icon: (the colour that suits it, other words for it)
_MEANINGS = {
    "arrow": ("teal", "move movement speed pass"),
    "bag": ("brown", "item loot equipment gear supply resource goods"),
    "bolt": ("orange", "action energy lightning power instant electric shock"),
    "book": ("brown", "lore knowledge rule reference scroll story"),
    "card": ("blue", "draw deck hand"),
    "circle": ("", ""),
    "clock": ("grey", "time delay wait"),
    "club": ("black", "♣"),
    "coin": ("gold", "gold money cost cash credit"),
    "cross": ("red", "cancel counter discard miss"),
    "crown": ("gold", "king queen leader boss noble royal"),
    "cup": ("brown", "coffee tea drink food rest"),
    "diamond": ("red", "♦"),
    "die": ("purple", "dice fate luck chance roll random"),
    "drop": ("blue", "water sea ocean rain river mana"),
    "eye": ("teal", "scout spy secret look vision"),
    "fire": ("red", "flame burn heat fireball"),
    "flag": ("orange", "event quest mission goal objective"),
    "gear": ("grey", "machine tool tech upgrade artifact artefact robot"),
    "gem": ("teal", "treasure crystal jewel relic"),
    "hat": ("gold", ""),
    "heart": ("red", "life health hp love ♥"),
    "hexagon": ("", ""),
    "hourglass": ("brown", "duration ongoing lasting"),
    "key": ("gold", "lock door clue"),
    "leaf": ("green", "nature plant forest wood tree grass herb"),
    "moon": ("navy", "fatigue night sleep dark shadow dream"),
    "mountain": ("brown", "earth land stone rock terrain ore"),
    "paw": ("green", "creature monster beast animal"),
    "person": ("blue", "character hero ally unit player role worker"),
    "plus": ("green", "heal bonus boost"),
    "potion": ("pink", "elixir science alchemy"),
    "rocket": ("navy", "ship starship space"),
    "run": ("black", "flee escape"),
    "shield": ("blue", "defence defense armour armor block guard reaction"),
    "skull": ("black", "death curse poison enemy undead villain"),
    "snow": ("teal", "ice cold frost winter"),
    "spade": ("black", "♠"),
    "spark": ("purple", "spell magic sorcery enchantment wild special"),
    "square": ("", ""),
    "star": ("gold", "point vp score ★"),
    "sun": ("gold", "day light holy"),
    "sword": ("red", "attack weapon damage strength"),
    "swords": ("red", "matchup combat battle fight duel opponent"),
    "target": ("teal", "tactic aim range strategy plan"),
    "tower": ("grey", "building location place castle structure"),
    "triangle": ("", ""),
    "trophy": ("gold", "victory win prize award"),
    "turn": ("blue", "tap exhaust reverse repeat"),
    "warning": ("orange", "trap hazard danger"),
    "wind": ("teal", "air storm weather"),
}
MARKS = list(_MEANINGS)
SUITS = ("spade", "heart", "diamond", "club")
PLAIN_MARKS = ("star", "hexagon", "triangle", "circle", "square", "spark", "diamond", "gem", "sun", "flag")
SEALS = ("rosette", "hexagon", "burst", "shield", "octagon", "disc")
FIELDS = ("rays", "rings", "diamonds", "chevrons", "lattice", "waves", "swirl", "stars")

_BY_WORD = {word: mark for mark, (_, words) in _MEANINGS.items() for word in words.split()}
_BY_WORD |= {mark: mark for mark in MARKS}


def mark_for(word: str) -> str:
    """The icon that one word means, or ""."""
    word = word.casefold()
    return _BY_WORD.get(word) or _BY_WORD.get(word.removesuffix("s"), "")


def mark_in(phrase: str) -> str:
    """The icon for the first word of a phrase that has one, or ""."""
    return next(filter(None, map(mark_for, re.findall(r"\w+|[♠♥♦♣★]", phrase))), "")


def colour_for(mark: str) -> str:
    """The name of the colour that suits an icon, or ""."""
    return _MEANINGS[mark][0] if mark else ""
