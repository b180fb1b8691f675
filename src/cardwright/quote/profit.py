"""Does a small print run pay? Decks are bought in whole batches, so the answer moves in steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import Any

from cardwright.errors import InputError
from cardwright.quote.money import exact, parse_money, with_currency
from cardwright.quote.pledges import MAX_COPIES, Pledges, read_pledges
from cardwright.remedies import Remedy
from cardwright.sheets.grid import brief
from cardwright.sheets.values import count_in
from cardwright.wording import counted, listed


@dataclass(frozen=True)
class PrintRun:
    price: Fraction
    cost: Fraction  # of one deck
    batch: int
    setup: Fraction

    @property
    def margin(self) -> Fraction:
        return self.price - self.cost

    def batches(self, copies: int) -> int:
        return -(-copies // self.batch)

    def outlay(self, batches: int) -> Fraction:
        return self.setup + batches * self.batch * self.cost

    def profit(self, copies: int) -> Fraction:
        return copies * self.price - self.outlay(self.batches(copies))

    def break_even(self) -> int | None:
        """The fewest copies that make no loss."""
        batches = self._batches_to_earn(self.setup)
        return None if batches is None else self._copies_to_cover(max(1, batches))

    def safe_from(self) -> int | None:
        """The copies from which no further order, with its new batch, can bring back a loss."""
        # The worst case is a batch opened for one buyer.
        batches = self._batches_to_earn(self.outlay(1) - self.price)
        if batches is None:
            return None
        return min(self._copies_to_cover(batches), batches * self.batch + 1) if batches else 1

    def _batches_to_earn(self, amount: Fraction) -> int | None:
        if self.margin <= 0:
            return 0 if self.margin == 0 and amount <= 0 else None
        return max(0, ceil(amount / (self.batch * self.margin)))

    def _copies_to_cover(self, batches: int) -> int:
        return max((batches - 1) * self.batch + 1, ceil(self.outlay(batches) / self.price))


def quote(
    *,
    price: str,
    deck_cost: str | None = None,
    card_cost: str | None = None,
    cards: int | str | None = None,
    batch: int | str = 1,
    setup: str = "0",
    copies: int | str | None = None,
    pledges: Path | None = None,
    product: str | None = None,
    columns: Mapping[str, str] | None = None,
    tabs: Sequence[str] = (),
    header: Sequence[str] = (),
    encoding: str = "",
) -> dict[str, Any]:
    """The figures of docs/quote.md, ready for JSON. Amounts go in as typed and come out as exact text."""
    if not deck_cost and not card_cost:
        raise InputError(
            "Give what the printer charges: a cost a deck or a card.",
            Remedy("For a deck", "deck_cost"),
            Remedy("For a card", "card_cost"),
        )
    deck_size, sold = _whole(cards, "number of cards", 1), _whole(copies, "number of copies", 0)
    if card_cost and deck_size is None:
        raise InputError(
            "A cost a card needs the number of cards in the deck.", Remedy("To give it", "cards")
        )
    if pledges and sold is not None:
        raise InputError("Give a number of copies or a sheet of pledges, not both.")
    if product and not pledges:
        raise InputError(
            "A product is chosen from a sheet of pledges. Give the sheet too.", Remedy("To do so", "pledges")
        )
    typed = {"price": price, "cost a deck": deck_cost, "cost a card": card_cost, "one-off cost": setup}
    amounts = [parse_money(text or "0", what) for what, text in typed.items()]
    currencies = sorted({amount.currency for amount in amounts} - {""})
    if len(currencies) > 1:
        raise InputError(f"The amounts are in {' and '.join(currencies)}. Give them all in one currency.")
    retail, a_deck, a_card, one_off = (amount.value for amount in amounts)
    if not retail:
        raise InputError("The price must be more than 0.")
    run = PrintRun(retail, a_deck + a_card * (deck_size or 0), _whole(batch, "batch size", 1) or 1, one_off)
    result: dict[str, Any] = {
        "currency": "".join(currencies),
        "price": exact(run.price),
        "deck_cost": exact(run.cost),
        "cards": deck_size,
        "batch": run.batch,
        "batch_cost": exact(run.cost * run.batch),
        "setup": exact(run.setup),
        "margin": exact(run.margin),
        "margin_percent": float(round(100 * run.margin / run.price, 1)),
        "break_even": run.break_even(),
        "safe_from": run.safe_from(),
        "order": None,
        "pledges": None,
        "warnings": [],
    }
    if pledges:
        read = read_pledges(
            pledges, product or "", columns=columns, tabs=tabs, header=header, encoding=encoding
        )
        result |= _with_pledges(run, read)
    elif sold is not None:
        result["order"] = _order(run, sold)
    return {**result, "summary": _summary(result)}


def _whole(typed: int | str | None, what: str, least: int) -> int | None:
    if typed is None or typed == "":
        return None
    number = count_in(str(typed).strip())
    if number is None or not least <= number <= MAX_COPIES:
        raise InputError(f'The {what} must be a whole number from {least} to {MAX_COPIES}, not "{typed}".')
    return number


def _order(run: PrintRun, copies: int) -> dict[str, Any]:
    batches = run.batches(copies)
    return {
        "copies": copies,
        "batches": batches,
        "printed": batches * run.batch,
        "spare": batches * run.batch - copies,
        "income": exact(copies * run.price),
        "outlay": exact(run.outlay(batches)),
        "profit": exact(run.profit(copies)),
    }


def _with_pledges(run: PrintRun, read: Pledges) -> dict[str, Any]:
    rows, total = [], 0
    for pledge in read.pledges:
        total += pledge.copies
        standing = {"total": total, "batches": run.batches(total), "profit": exact(run.profit(total))}
        rows.append({"row": pledge.row, "name": pledge.name, "copies": pledge.copies, **standing})
    return {
        "order": _order(run, total),
        "pledges": {
            "product": read.product,
            "products": read.products,
            "others": read.others,
            "columns": read.columns,
            "rows": rows,
        },
        "warnings": read.warnings,
    }


def _summary(result: dict[str, Any]) -> list[str]:
    """The answer in sentences, the same in the terminal and on the Print page."""

    def money(amount: str) -> str:
        return with_currency(amount.lstrip("-"), result["currency"])

    even, safe, order = result["break_even"], result["safe_from"], result["order"]
    if even is None:
        cost, price = money(result["deck_cost"]), money(result["price"])
        said = [f"It never pays: a deck costs {cost} and sells for {price}."]
    else:
        said = [f"It breaks even at {counted(even, 'copy', 'copies')}."]
        if safe and safe > even:
            said.append(f"A new batch can bring back a loss, until you have sold {safe:,}.")
    if order:
        outcome = "a loss" if order["profit"].startswith("-") else "a profit"
        said.append(
            f"For {counted(order['copies'], 'copy', 'copies')}, "
            f"order {counted(order['batches'], 'batch', 'batches')} "
            f"of {result['batch']:,}: {outcome} of {money(order['profit'])}."
        )
    if others := (result["pledges"] or {}).get("others"):
        pledged = [
            f'{counted(copies, "copy", "copies")} of "{brief(name)}"' for name, copies in others.items()
        ]
        said.append(f"Other products were not counted: {listed(pledged)}.")
    return said
