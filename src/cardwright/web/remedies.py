"""Messages written for the command line, put in the terms of the pages."""

from __future__ import annotations

import re

_UNDER_COLUMNS = "under Columns"
_REWRITES = [
    # Reading a card list
    (r"Add one, or name the columns in order, as in --header .*", "Say below what each column holds."),
    (r"name the columns with --header", 'untick "The first row names the columns"'),
    (r"pass --column count=none", f"change it {_UNDER_COLUMNS}"),
    (r"pass --column count=\S+?\.(?!\S)", f"set it to Copies {_UNDER_COLUMNS}."),
    (r"pass --column text=\S+?\.(?!\S)", f"set it to Rules text {_UNDER_COLUMNS}."),
    (r"pass --column name=HEADER", f"set it to Name {_UNDER_COLUMNS}"),
    (r"see --column", f"change it {_UNDER_COLUMNS}"),
    (r"name the tabs you want with --tab", "tick it under Tabs"),
    (r"pass --tab", "untick the other under Tabs"),
    (r"or pass --encoding", "or choose its encoding"),
    # Printing
    (r"(smaller|larger) --(size|paper)", r"\1 \2"),
    (r"and give --base-url", "and give their web address"),
    (r" (Close any of its files that are open, or choose|Give) another folder with --out\.", ""),
    # Quotes
    (r" \(--(deck-cost|card-cost|cards|pledges)\)", ""),
    (r"Choose one with --product", "Choose one"),
    (r"Choose one with --tab", "Save the tab that you want as a file of its own"),
    (r", or name its columns in order with --header", ""),
    (r"Pass --column copies=HEADER, .*", "Head the right column Copies, and choose the file again."),
    # Playtests
    (r", with fewer --jobs", ""),
    (r"(To see [^:\n]+): .* replay .*", r"\1, download its record."),
]
_IN_THE_SHEET = [
    (r"Say below what each column holds\.", "Add one, such as name, count, text."),
    (r'untick "The first row names the columns"', "add a header row above it"),
    (rf"set it to (Rules )?(\w+) {_UNDER_COLUMNS}", r'head it "\2"'),
    (rf"change it {_UNDER_COLUMNS}", "change its header"),
    (r"untick the other under Tabs|tick it under Tabs", "save it as a file of its own"),
    (r" or choose its encoding", ""),
]


def for_the_page(message: str) -> str:
    return _rewritten(message, _REWRITES)


def for_the_sheet(message: str) -> str:
    """For a list that can be put right only by editing it."""
    return _rewritten(for_the_page(message), _IN_THE_SHEET)


def as_labelled(change: str) -> str:
    """Turns "survive_above=13, not 10" into the form's words: "survive above 13, not 10"."""
    setting = re.fullmatch(r"(\w+)=(.*)", change)
    if not setting:
        return change
    values = {"true, not false": "on", "false, not true": "off"}.get(setting[2], setting[2])
    return f"{setting[1]} {values}".replace("_", " ")


def _rewritten(message: str, rewrites: list[tuple[str, str]]) -> str:
    for pattern, replacement in rewrites:
        message = re.sub(pattern, replacement, message)
    return message
