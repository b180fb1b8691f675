"""A sheet of pledges: who has promised to buy how many copies, and of what."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardwright.errors import InputError, nearest, unknown
from cardwright.quote.standing import Standing, footer
from cardwright.remedies import Remedy
from cardwright.sheets.columns import places_named
from cardwright.sheets.files import read_tabs
from cardwright.sheets.grid import Row, Tab, brief, check_readable, name_rows, refusal
from cardwright.sheets.headers import fold, meaning, phrases
from cardwright.sheets.tables import SEARCHED, Table
from cardwright.sheets.tabs import named_tabs, why_set_aside
from cardwright.sheets.values import count_in, is_count, is_number, mostly, spoilage, value
from cardwright.wording import listed

MAX_COPIES = 1_000_000

# Better words come first. Beyond these, a card list's words for a count or a name will do.
_HEADERS = {
    "copies": "copies, decks, number of decks, copies pledged, copies wanted, units, sets",
    "product": """
        product, game, item, which product, which game, which, product name, game name, item name, title,
        deck, reward, produit, jeu, produkt, spiel, artikel, producto, juego, produto, prodotto, gra""",
    "name": """
        name, backer, backer name, customer, customer name, full name, your name, buyer, pledger, supporter,
        person, who, first name, user, username, client, kunde, cliente, email, e-mail, email address""",
}
_BUNDLES = {"both", "all", "each", "everything", "bundle", "combo", "beide", "deux", "ambos", "entrambi"}
# Over numbers, these words mean that the column is not a product.
_NOT_PRODUCTS = """
    amount, total, sum, price, cost, paid, owed, owes, due, balance, pledge, pledged, shipping, postage,
    tax, vat, fee, tip, discount, usd, eur, gbp, zip, postcode, postal, phone, number, no, #, id, age,
    year, order, tier"""


class Pledge(NamedTuple):
    row: int
    name: str
    copies: int
    product: str


class Pledges(NamedTuple):
    pledges: list[Pledge]  # for the product, in the sheet's order
    product: str
    products: list[str]  # all that the sheet lists
    columns: dict[str, str]  # the header read for each role
    warnings: list[str]
    others: dict[str, int]  # the copies of each product that was not counted


class SeveralProducts(InputError):
    """The sheet lists several products and none was chosen."""

    def __init__(self, *parts: object, products: Sequence[str] = ()) -> None:
        super().__init__(*parts)
        self.products = list(products)


def read_pledges(
    path: Path,
    product: str = "",
    *,
    columns: Mapping[str, str] | None = None,
    tabs: Sequence[str] = (),
    header: Sequence[str] = (),
    encoding: str = "",
) -> Pledges:
    chosen = {"copies" if role == "count" else role: wanted for role, wanted in (columns or {}).items()}
    for role in chosen.keys() - _HEADERS.keys():
        raise unknown("role", role, _HEADERS)
    tab, table = _choose_tab(path, read_tabs(path, encoding), product, tabs, header, chosen)
    places = _places(table, chosen)
    warnings = list(tab.warnings)
    own_column = [at for at, cell in enumerate(table.header.cells) if product and _is_for(cell, product)]
    if not (own_column or "product" in places or "copies" in chosen) and (apart := _by_column(table, places)):
        raise unknown("product", product, apart) if product else _several(path, apart)
    if own_column and "copies" not in chosen:  # a column for each product
        places["copies"] = own_column[0]
        warnings += [
            f'The column "{table.label(at)}" may include "{product}", but was not counted.'
            for at, cell in enumerate(table.header.cells)
            if at != own_column[0] and _may_include(cell, product) and mostly(is_count, table.values(at))
        ]
    elif "copies" not in places and "copies" not in chosen:
        warnings.append(_without_copies(path, table))
    pledges = _pledges(path, table, places, warnings, blank_is_none=bool(own_column))
    spellings: dict[str, str] = {}
    for pledge in pledges:
        spellings.setdefault(_plain(pledge.product), pledge.product)
    products = list(filter(None, spellings.values()))
    others: Counter[str] = Counter()
    if products:
        for pledge in pledges:
            others[spellings[_plain(pledge.product)]] += pledge.copies
        product, pledges = _for_product(path, pledges, product, products, warnings)
        del others[product], others[""]
    elif product and not own_column and fold(product) != fold(tab.name):
        warnings.append(f'{path.name} names no products, so every pledge was counted for "{product}".')
    times = Counter(fold(pledge.name) for pledge in pledges if pledge.name)
    if twice := [pledge.row for pledge in pledges if times[fold(pledge.name)] > 1]:
        warnings.append(f"Names appear more than once, in {name_rows(twice)}. Every row was counted.")
    labels = {role: table.label(at) for role, at in places.items()}
    return Pledges(pledges, product, products, labels, warnings, dict(others))


def _choose_tab(
    path: Path,
    every: list[Tab],
    product: str,
    names: Sequence[str],
    header: Sequence[str],
    chosen: Mapping[str, str],
) -> tuple[Tab, Table]:
    tabs = named_tabs(every, names) or [tab for tab in every if not why_set_aside(tab)] or every
    tabs = [tab for tab in tabs if product and fold(tab.name) == fold(product)] or tabs
    for tab in tabs:
        check_readable(tab, path.name)
    found = [(tab, table) for tab in tabs if (table := _table(tab, header, chosen))]
    if not found:
        raise InputError(
            f"{path.name} has no header row such as name,copies,product. Add one.",
            Remedy("Or, to name its columns in order", "header", "name,copies,product"),
        )
    if len(found) > 1:
        choices = listed([f'"{tab.name}"' for tab, _ in found])
        raise InputError(f"{path.name} has pledges on the tabs {choices}.", Remedy("To choose one", "tab"))
    return found[0]


def _table(tab: Tab, header: Sequence[str], chosen: Mapping[str, str]) -> Table | None:
    """The rows under the row that has the most headers we know."""
    if header:
        return Table(Row(0, list(header)), tab.rows) if tab.rows else None
    named = {fold(wanted) for wanted in chosen.values() if len(wanted) > 2}

    def known(row: Row) -> int:
        roles = len(_places(Table(row, []), {})) + len(named & set(map(fold, row.filled)))
        return 0 if sum(map(is_number, row.filled)) >= roles else roles

    best = max(tab.rows[:SEARCHED], key=lambda row: min(known(row), 2), default=None)
    return (
        Table(best, [row for row in tab.rows if row.number > best.number]) if best and known(best) else None
    )


def _places(table: Table, chosen: Mapping[str, str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for role, wanted in chosen.items():
        if found := places_named(table, wanted):
            places[role] = found[0]
        elif wanted.lower() != "none":
            raise unknown("column", wanted, table.header.filled)
    for role in _HEADERS:
        ranks = {
            place: rank
            for place, cell in enumerate(table.header.cells)
            if place not in places.values() and (rank := _rank(cell, role)) is not None
        }
        if ranks and role not in chosen:
            places[role] = min(ranks, key=ranks.__getitem__)
    return places


def _rank(header: str, role: str) -> int | None:
    """How well a header names a role; lower is better. "Amount" could be money, so it names none."""
    said, means = fold(header), meaning(header)
    if (rank := phrases(_HEADERS[role]).get(said.removeprefix("# ").removeprefix("of "))) is not None:
        return rank
    if role == "copies" and said.startswith("how many"):
        return 100
    if role == "product" and said.startswith("which "):
        return 100
    kind = "count" if role == "copies" else role
    return 100 + means.rank if means.kind == kind and means.exact else None


def _product_of(header: str) -> str:
    """ "Gold Hat", of a form's "How many copies? [Gold Hat]" or of "Gold Hat qty"."""
    if found := re.fullmatch(r".*\[(.+)\]", header):
        return found[1]
    return re.sub(r"(?i)^(copies|qty|quantity|#)( of|:)? +| +\(?(copies|qty|quantity)\)?$", "", header)


def _is_for(header: str, product: str) -> bool:
    return _plain(product) in (_plain(header), _plain(_product_of(header)))


def _by_column(table: Table, places: Mapping[str, int]) -> list[str]:
    """The products, if each has a column of small numbers that speaks of neither money nor addresses."""
    products = {
        at: _product_of(header)
        for at, header in enumerate(table.header.cells)
        if header
        and at != places.get("name")
        and not phrases(_NOT_PRODUCTS).keys() & fold(_product_of(header)).split()
        and mostly(lambda cell: is_count(cell) and len(cell) < 4, table.values(at))
    }
    if "copies" in places:  # then the others must say so too
        products = {at: name for at, name in products.items() if name != table.header.at(at)}
    return list(products.values()) if len(products) > 1 else []


def _several(path: Path, products: list[str]) -> SeveralProducts:
    choices = listed([f'"{each}"' for each in products], most=21)
    return SeveralProducts(
        f"{path.name} lists several products: {choices}.",
        Remedy("To choose one", "product"),
        products=products,
    )


def _without_copies(path: Path, table: Table) -> str:
    numeric = [at for at in range(table.width) if mostly(is_count, table.values(at))]
    if numeric := [at for at in numeric if meaning(table.header.at(at)).kind != "id"]:
        labels = listed([f'"{table.label(at)}"' for at in numeric])
        raise InputError(
            f"No column of {path.name} is headed Copies, though there are numbers under {labels}.",
            Remedy("If one of those is the copies", "column", "copies", "HEADER"),
            Remedy("For one copy each", "column", "copies", "none"),
        )
    return f"{path.name} has no column of copies, so each row was counted as one."


def _pledges(
    path: Path, table: Table, places: dict[str, int], warnings: list[str], blank_is_none: bool
) -> list[Pledge]:
    pledges: list[Pledge] = []
    problems: list[str] = []
    skipped: dict[str, list[int]] = defaultdict(list)
    standing = Standing(table, places)
    closing = footer(table, places)
    for row in table.rows:
        name, product = (" ".join(value(row.at(places.get(role))).split()) for role in ("name", "product"))
        cell = value(row.at(places["copies"])) if "copies" in places else "1"
        copies = count_in(cell)
        if row.cells == table.header.cells or (blank_is_none and not cell):
            continue
        if why := closing.get(row.number) or standing.why_not(row):
            skipped[why].append(row.number)
        elif not cell:
            skipped["no copies are given"].append(row.number)
        elif table.header.width and len(row.cells) > table.header.width:
            problems.append(
                f"row {row.number} has more cells than headers. Put quotation marks round its name."
            )
        elif copies is None or copies > MAX_COPIES:
            fault = spoilage(cell) or f"not a whole number from 0 to {MAX_COPIES:,}"
            problems.append(
                f'row {row.number}, column "{table.label(places["copies"])}": "{brief(cell)}" is {fault}.'
            )
        else:
            pledges.append(Pledge(row.number, name, copies, product))
    if problems:
        raise refusal(path.name, problems)
    warnings += [f"Did not count {name_rows(rows)}: {why}." for why, rows in skipped.items()]
    warnings += standing.doubts({pledge.row for pledge in pledges})
    if "name" in places and (nameless := [pledge.row for pledge in pledges if not pledge.name]):
        warnings.append(f"There is no name in {name_rows(nameless)}. Those copies were counted.")
    return pledges


def _for_product(
    path: Path, pledges: list[Pledge], product: str, products: list[str], warnings: list[str]
) -> tuple[str, list[Pledge]]:
    if not product and len(products) > 1:
        raise _several(path, products)
    spelt = next((each for each in products if _plain(each) == _plain(product or each)), None)
    if spelt is None:
        raise unknown("product", product, products)
    others = [each for each in products if _plain(each) != _plain(spelt)]
    related = [each for each in others if _may_include(each, spelt)]
    if related:
        plain = set(map(_plain, related))
        rows = [pledge.row for pledge in pledges if _plain(pledge.product) in plain]
        names = listed([f'"{brief(each)}"' for each in related])
        warnings.append(
            f'Did not count {name_rows(rows)}: {names} may include "{spelt}". '
            "To count such a pledge, give each product a row of its own."
        )
    if alike := nearest(spelt, [each for each in others if each not in related], cutoff=0.8):
        warnings.append(
            f'Pledges for "{alike}" were not counted. If that is "{spelt}" misspelt, correct the sheet.'
        )
    if blank := [pledge.row for pledge in pledges if not pledge.product]:
        outcome = "were not counted" if others else f'were counted for "{spelt}"'
        warnings.append(f"There is no product in {name_rows(blank)}. Those copies {outcome}.")
    return spelt, [pledge for pledge in pledges if not others or _plain(pledge.product) == _plain(spelt)]


def _may_include(other: str, product: str) -> bool:
    """As "Both", "Gold Hat (deluxe)" and "Gold Hat + Run! Fire!" may include "Gold Hat"."""
    said = fold(other).split()[:40]
    runs = {"".join(said[start:end]) for end in range(len(said) + 1) for start in range(end)}
    return _plain(product) in runs or bool(_BUNDLES.intersection(said))


def _plain(product: str) -> str:
    """Makes "Run! Fire!" and "run-fire" one product."""
    return fold(product).replace(" ", "")
