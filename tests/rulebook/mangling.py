"""Seeded ways to get a rulebook wrong, or to say something that nobody has tried."""

from random import Random

from tests.rulebook.specimen import with_line
from tools import reference

EXAMPLES = [(section.setting, line) for section in reference.sections() for line, _ in section.examples]
WORDS = sorted({word for _, line in EXAMPLES for word in line.split()})
ODD = [*'"“({}),:;#\t\n', "'s", "0", "-1", "9" * 12, "\u202e", "火", "{seat}", "\n    "]


def _of(*settings):
    return [line for setting, line in EXAMPLES if setting in settings]


def mangled(seed):
    """An example with a few of its words dropped, changed or added."""
    luck = Random(seed)
    setting, line = luck.choice(EXAMPLES)
    words = line.split()
    for _ in range(luck.choice([1, 1, 1, 2, 3])):
        at, new = luck.randrange(len(words) + 1), luck.choice(ODD if luck.random() < 0.1 else WORDS)
        words[at : at + luck.randrange(2)] = [new] * (luck.random() < 0.7)
    return with_line(setting, " ".join(words))


def spliced(seed):
    """Steps of the reference, with its other phrases in place of their own. Most still make sense."""
    luck = Random(seed)
    swaps = {
        "a card": _of("cards"),
        "your Hand": [
            "a rival's Hand",
            "the Deck",
            "a Column",
            "the Market",
            "the Board",
            "each Hand",
            "the Trick",
        ],
        "your Field": ["their Hand", "the Deck", "the Columns", "the Board", "a rival's Field"],
        "the Deck": ["your Hand", "the Discard pile", "a Column", "the Market"],
        "a rival": _of("players"),
        "each player": _of("players"),
        " 2 ": [f" ({each}) " for each in _of("number")] + [" up to 2 ", " all ", " any number of "],
    }
    steps = []
    for step in luck.choices(_of("step"), k=luck.choice([1, 2, 3])):
        for old in luck.sample(sorted(swaps), 3):
            step = step.replace(old, luck.choice(swaps[old]), 1)
        steps.append(f"if {luck.choice(_of('test'))}, {step}" if luck.random() < 0.2 else step)
    line = "; ".join(steps)
    setting = luck.choice(["step", "does", "option"])
    return with_line(setting, f"Try: {line}" if setting == "option" else line)
