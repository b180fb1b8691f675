"""The one reader of card lists."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

from cardwright.cards.card import Card
from cardwright.cards.card_list import CardList, TabAccount
from cardwright.errors import InputError

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def read_cards(
    path: Path,
    *,
    columns: Mapping[str, str] | None = None,
    tabs: Sequence[str] = (),
    header: Sequence[str] = (),
) -> CardList:
    try:
        heads, *rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    roles = {"name", "count", "type", "text", "effect", "flavour", "art", "back"}
    cards = []
    for number, row in enumerate(rows, 2):
        cells = {head.strip().lower(): cell.strip() for head, cell in zip(heads, row, strict=False)}
        if cells.get("name"):
            cards.append(
                Card(
                    cells["name"],
                    int(cells.get("count") or 1),
                    type=cells.get("type", ""),
                    text=cells.get("text") or cells.get("effect", ""),
                    flavour=cells.get("flavour", ""),
                    art=cells.get("art", ""),
                    back=cells.get("back", ""),
                    figures={h: c for h, c in zip(heads, row, strict=False) if c and h.lower() not in roles},
                    cells=cells,
                    row=number,
                )
            )
    return CardList(path, cards, [], [TabAccount("", header_row=1)])
