"""`cardwright print`"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardwright.cli.flags import BoxFlags, Json, with_box_flags
from cardwright.cli.output import console, plain, print_json, progress, warn
from cardwright.errors import InputError
from cardwright.rulebook.problems import RULEBOOK
from cardwright.wording import counted

if TYPE_CHECKING:
    from cardwright.printing.job import Printed
    from cardwright.printing.order import Contents, Order

_FILES_LISTED = 8


def _home(flag: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, rich_help_panel="Printing at home")


@with_box_flags
def command(
    flags: BoxFlags,
    game: Annotated[str, typer.Argument(metavar="GAME|FILE", help="A game, or any card spreadsheet.")],
    target: Annotated[
        str, typer.Option("--for", metavar="TARGET", help="home, printer, gamecrafter, mpc, tts or png.")
    ] = "home",
    size: Annotated[
        str,
        typer.Option("--size", metavar="SIZE", help="poker, bridge, tarot, mini, or as in 2x2.5in, 63x88mm."),
    ] = "poker",
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to write to.")] = Path(
        "printed"
    ),
    proof: Annotated[
        bool, typer.Option("--proof", help="Add proof.pdf, showing the cut and safe area.")
    ] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Write nothing if a card earns a warning.")
    ] = False,
    only: Annotated[
        list[str] | None, typer.Option("--only", metavar="NAME", help="Print just this card. Repeats.")
    ] = None,
    changed_only: Annotated[
        bool, typer.Option("--changed-only", help="Print just what --errata changes.")
    ] = False,
    template: Annotated[
        Path | None, typer.Option("--template", metavar="FILE", help="Your own layout, in Typst.")
    ] = None,
    base_url: Annotated[
        str, typer.Option("--base-url", metavar="URL", help="For tts: where you will upload the pictures.")
    ] = "",
    profile: Annotated[
        str,
        typer.Option(
            "--profile", metavar="NAME|FILE", help="For printer: swop, fogra39, or your shop's .icc file."
        ),
    ] = "swop",
    paper: Annotated[
        str, _home("--paper", "letter, legal, tabloid, a5, a4, a3, or as in 13x19in.", "PAPER")
    ] = "letter",
    backs: Annotated[
        str, _home("--backs", "duplex (both sides), fold (fold-over), none, or only (no faces).", "HOW")
    ] = "duplex",
    flip: Annotated[str, _home("--flip", "Turn the paper over on its long or short edge.", "EDGE")] = "long",
    back_marks: Annotated[bool, _home("--back-marks", "Put cut marks on the backs too.")] = False,
    offset: Annotated[str, _home("--offset", "Move the backs this many mm right and down.", "X,Y")] = "0,0",
    test_page: Annotated[bool, _home("--test-page", "Add test-page.pdf, which measures the offset.")] = False,
    gap: Annotated[float, _home("--gap", "Leave this much between cards.", "MM")] = 0,
    low_ink: Annotated[bool, _home("--low-ink", "White grounds and no patterns.")] = False,
    as_json: Json = False,
) -> None:
    """Print a game's box, or any card list, at any size."""
    from cardwright.printing.job import print_cards
    from cardwright.printing.order import Order

    order = Order(
        target=target,
        size=size,
        paper=paper,
        backs=backs,
        offset=offset,
        gap=gap,
        low_ink=low_ink,
        test_page=test_page,
        proof=proof,
        base_url=base_url,
        template=template,
        strict=strict,
        flip=flip,
        back_marks=back_marks,
        profile=_profile(profile),
    )
    contents = _contents(flags, changed_only)
    with progress("Printing") as update:
        printed = print_cards(contents.just(only) if only else contents, order, out, update)
    for warning in printed.warnings:
        warn(warning)
    if as_json:
        asked = {"target": order.target, "size": str(order.trim)}
        print_json({**printed.to_json(), **asked, "left_off": contents.left_off})
    else:
        console().print(plain("\n".join(_summary(printed, order, contents.left_off))), soft_wrap=True)


def _profile(typed: str) -> str | Path:
    """A file, or else the name of one of ours."""
    path = Path(typed)
    return path if path.suffix or len(path.parts) > 1 or path.is_file() else typed.strip().lower()


def _contents(flags: BoxFlags, changed_only: bool) -> Contents:
    from cardwright.library.boxes import read_list
    from cardwright.printing.order import Contents
    from cardwright.sheets.reader import SUFFIXES

    if changed_only and not flags.errata:
        raise InputError("--changed-only prints what an errata sheet changes. Give one with --errata FILE.")
    path = Path(flags.game)
    if path.suffix.lower() in SUFFIXES and not path.is_dir() and path.name != RULEBOOK:
        if flags.players or flags.settings or flags.house_rules or flags.cards or flags.errata or flags.skin:
            raise InputError(f"{path} is a card list, and the flags that change a game need a game.")
        return Contents.of_list(read_list(path, flags.reading))
    contents = Contents.of_box(flags.open(quietly=True))
    if changed_only:
        from cardwright.sheets.errata import changed_cards

        changed = changed_cards(replace(flags, errata=None).open(quietly=True).cards, contents.cards)
        if not changed:
            raise InputError(f"{flags.errata} adds and changes no cards, so there is nothing to print.")
        return replace(contents, only=changed)
    return contents


def _summary(printed: Printed, order: Order, left_off: str) -> list[str]:
    decks = ", ".join(f"{name or 'unnamed'} {cards}" for name, cards in printed.decks)
    lines = [
        f"{counted(printed.cards, 'card')} at {order.trim}"
        + (f" ({decks})" if len(printed.decks) > 1 else "")
        + f", {len(printed.warnings) or 'no'} warning{'s' * (len(printed.warnings) != 1)}."
    ]
    pictures = [file for file in printed.files if file.suffix == ".png"]
    if len(pictures) > _FILES_LISTED:
        lines.append(f"  {len(pictures):,} pictures in {pictures[0].parent}")
    lines += [
        f"  {file}" for file in printed.files if file.suffix != ".png" or len(pictures) <= _FILES_LISTED
    ]
    return [*lines, *filter(None, [left_off]), plain(order.advice)]
