"""Which rows of a sheet of pledges are sales: not those that fell through, nor the sums beneath."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping

from cardwright.sheets.grid import Row, brief, name_rows
from cardwright.sheets.headers import fold, phrases
from cardwright.sheets.layout import is_total_label
from cardwright.sheets.tables import Table
from cardwright.sheets.values import count_in, value

MAX_FOOTER = 5  # rows; more than this beneath a total are another batch of pledges

_STATUS = re.compile(r"\b(status|state|payment|paid|statut|estado|stato|zahlung|bezahlt)\b")
_FELL_THROUGH = {
    "withdrawn": re.compile(
        r"\b(cancell?ed|refunded|withdrawn|withdrew|dropped|void(ed)?|charge ?back|charged back|backed out"
        r"|storniert|erstattet|annulee?|remboursee?|cancelad[oa]|reembolsad[oa]|annullato|geannuleerd)\b"
        r"|^(cancel|refund|full refund)$"
    ),
    "the payment failed": re.compile(
        r"\b(declined|errored|failed|rejected|bounced|expired|abgelehnt|fehlgeschlagen|refusee?|rechazad[oa])\b|^error$"
    ),
}
_TAKEN_BACK = re.compile(
    r"\b(not|never|partial|partially|partly|part|shipping|reinstated|retried|then|now|but)\b"
)
_SETTLED = re.compile(
    r"(?!.*\b(not|no)\b).*\b(paid|collected|complete|completed|confirmed|ok|yes|y|x|true|active|pledged|shipped|sent"
    r"|delivered|fulfilled|received|succeeded|success|done|cash|card|paypal|transfer|bezahlt|payee?|pagado|\d+)\b"
)
_YES = {"yes", "y", "x", "true", "1", "✓", "✔", "ja", "oui", "sí"}
_RECKONING = """
    decks, deck, copies, games, units, boxes, to, order, ordered, print, run, printed, spare, spares,
    extra, extras, needed, left, over, remaining, goal, target, batch, batches, size, stock, sold,
    minimum, break, even, of, in, per, pledged, pledges, backers, number, total, average, still"""


class Standing:
    """What a Status column, a Cancelled column or a note says of each pledge."""

    def __init__(self, table: Table, places: Mapping[str, int]) -> None:
        self._table = table
        self._places = [at for at in range(table.width) if at not in places.values()]
        self._name = places.get("name")
        self._statuses = [at for at in self._places if _STATUS.search(fold(table.header.at(at)))]

    def why_not(self, row: Row) -> str:
        remark = re.search(r"[(\[](.*)[)\]]$", row.at(self._name)[-200:])
        said = [fold(remark[1])] if remark else []
        for at in self._places:
            cell = row.at(at)
            said.append(fold(self._table.header.at(at) if cell.lower() in _YES else cell))
        anywhere = {fold(row.at(at)) for at in self._statuses}
        for why, words in _FELL_THROUGH.items():
            # In a note the word must come first: "Her trip was cancelled, so post it" is still a sale.
            for each in said:
                if (words.search if each in anywhere else words.match)(each) and not _TAKEN_BACK.search(each):
                    return why
        return ""

    def doubts(self, counted: Collection[int]) -> list[str]:
        """Warnings of pledges that were counted, though their status does not say that all is well."""
        rows = defaultdict(list)
        for row in self._table.rows:
            for at in self._places if row.number in counted else ():
                said = fold(cell := value(row.at(at)))
                is_unsettled = at in self._statuses and said and not _SETTLED.match(said)
                is_asked = fold(self._table.header.at(at)).endswith(("method", "type"))
                if (is_unsettled and not is_asked) or any(
                    words.search(said) for words in _FELL_THROUGH.values()
                ):
                    rows[self._table.label(at), brief(cell, 40)].append(row.number)
        return [
            f'"{label}" says "{cell}" in {name_rows(numbers)}. Those copies were counted.'
            for (label, cell), numbers in list(rows.items())[:10]
        ]


def footer(table: Table, places: Mapping[str, int]) -> dict[int, str]:
    """The rows that are sums about the pledges, each with the reason for thinking so."""
    standing = Standing(table, places)
    found: dict[int, str] = {}
    pledges: list[Row] = []
    every = kept = last_total = 0
    for row in table.rows:
        name, copies = value(row.at(places.get("name"))), count_in(row.at(places.get("copies")))
        is_unlabelled = not (name or row.at(places.get("product"))) and (
            "name" in places or len(row.filled) == 1
        )
        if is_total_label(name or row.filled[0]) or (
            is_unlabelled and pledges[1:] and copies in (every, kept)
        ):
            found[row.number] = "a total"
            last_total = row.number if pledges and "sub" not in name.lower() else 0
        elif fold(name) and set(fold(name).split()) <= phrases(_RECKONING).keys():
            found[row.number] = "a sum, not a pledge"
        else:
            pledges.append(row)
            every += copies or 0
            kept += 0 if standing.why_not(row) else copies or 0
    beneath = [row for row in pledges if row.number > last_total > 0]
    if len(beneath) <= MAX_FOOTER and 2 * len(beneath) < len(pledges):
        found |= {row.number: "it is beneath the total" for row in beneath if len(row.filled) <= 2}
    return found
