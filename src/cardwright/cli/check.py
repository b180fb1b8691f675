"""`cardwright check`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardwright.cli.flags import BoxFlags, Json, Out, Seed, with_box_flags
from cardwright.cli.output import console, plain, print_json, progress, warn
from cardwright.cli.shell import typed
from cardwright.engine.box import Box
from cardwright.library.faults import Fault
from cardwright.library.unfinished import HOW_TO_START, is_free
from cardwright.rulebook.problems import Line
from cardwright.support.blame import Place
from cardwright.support.files import NotWritten
from cardwright.support.outputs import write_output
from cardwright.wording import counted, spelled

if TYPE_CHECKING:
    from cardwright.checking.checkup import Checkup, Variation

_MOST_UNREACHED = 12
_HEADLINES = {
    "crash": "its rules crash",
    "endless": "it never ends",
    "cards": "cards appear or vanish",
    "moves": "a move is offered twice",
    "words": "a sentence has a blank that nothing fills",
    "replay": "it cannot be replayed",
    "state": "it cannot be paused and resumed",
    "leak": "it gives away hidden cards",
    "bot": "a bot goes wrong",
    "test": "one of its tests fails",
}


@with_box_flags
def command(
    flags: BoxFlags,
    games: Annotated[int, typer.Option("--games", metavar="N", min=1, help="How many games to watch.")] = 10,
    seed: Seed = 0,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Check that a game's rules end, keep their cards, replay and keep secrets, and run its tests."""
    from cardwright.checking.checkup import check_set_up, check_up

    game, box = flags.find(), flags.open()
    if is_free(box):
        _report_free(box, check_set_up(game, box, seed or 0), as_json)
        return
    with progress("Checking") as update:
        found = check_up(game, box, games, seed or 0, update)
    failure = found.failure
    record = _save(failure, (out or Path()) / f"check-{box.name}.json") if failure else None
    if as_json:
        print_json(_as_json(found, record))
    else:
        lines = _failed(box, found, failure, record, flags.game) if failure else _passed(box, found)
        console().print(plain(lines[0]), style="bold red" if failure else "bold green", soft_wrap=True)
        console().print(plain("\n".join(lines[1:])), soft_wrap=True)
    if failure:
        raise typer.Exit(1)


def _report_free(box: Box, found: Checkup, as_json: bool) -> None:
    failure = found.failure
    if as_json:
        print_json({**_as_json(found, None), "free": True})
    elif failure:
        lines = _failed(box, found, failure, None, "")
        console().print(plain("\n".join(lines)), soft_wrap=True)
    else:
        lines = [
            f"{box.title} has no rules yet for a turn, so no games were checked.",
            f"  Its cards and set-up are ready for the free table, under "
            f"{counted(len(found.variations), 'choice')} of seats and options.",
            *(f"  Not checked, as the rules refuse it: {refusal}" for refusal in _refused(found)),
            HOW_TO_START,
        ]
        console().print(plain("\n".join(lines)), soft_wrap=True)
    if failure:
        raise typer.Exit(1)


def _save(failure: Fault, path: Path) -> Path | None:
    if failure.record is None:
        return None
    try:
        write_output(path, failure.record.to_text(), "check")
    except NotWritten as error:
        warn(f"The record was not saved. {error}")
        return None
    return path


def _passed(box: Box, found: Checkup) -> list[str]:
    lines = [
        f"{box.title} passed.",
        f"  {counted(found.games, 'random game')} kept their cards, paused and replayed, "
        f"under {counted(len(found.variations), 'choice')} of seats and options.",
        f"  Nothing leaked in {counted(found.redraws, 'look')} at the table with the hidden cards changed.",
    ]
    if found.disclosures:
        lines.append("  The rules disclose these on purpose:")
        lines += dict.fromkeys(_disclosure(told, place) for told, place in found.disclosures.items())
    if unreached := _unreached(found):
        lines.append("  All or part of these never came up. If one should have, look at what leads to it:")
        lines += [f"    {line}: {line.text}" for line in unreached[:_MOST_UNREACHED]]
        lines += [f"    And {len(unreached) - _MOST_UNREACHED} more."] * (len(unreached) > _MOST_UNREACHED)
    lines += [f'  The "{bot}" bot played by the rules.' for bot in found.bots]
    lines += [f"  {counted(found.tests, 'test')} passed."] if found.tests else []
    return lines + [f"  Not checked, as the rules refuse it: {refusal}" for refusal in _refused(found)]


def _unreached(found: Checkup) -> list[Line]:
    return sorted(set((found.unreached or {}).values()), key=lambda line: (bool(line.card), line.number))


def _disclosure(told: str, place: Place | None) -> str:
    """A rulebook's designer wrote the line, and not the sentence that it tells."""
    if place and place.text:
        return f"    {place}: {place.text}"
    return f'    "{told}"' + (f" ({place})" if place else "")


def _failed(box: Box, found: Checkup, failure: Fault, record: Path | None, game: str) -> list[str]:
    variation = f" with {flags}" if (flags := _flags(found.failed_with)) else ""
    lines = [f"{box.title} failed{variation}: {_HEADLINES[failure.kind]}.", failure.with_its_line()]
    if record and failure.kind == "endless":
        lines.append(f"The moves so far are in {record}.")
    elif record:
        rules = [] if box.rulebook else ["--game", game]
        lines.append(f"To step through that game: {typed('replay', record, *rules)}")
    return lines


def _as_json(found: Checkup, record: Path | None) -> dict[str, Any]:
    failure = found.failure
    described = failure and {
        "kind": failure.kind,
        "message": failure.message,
        "flags": _flags(found.failed_with),
        "file": failure.place and failure.place.file,
        "line": failure.place and failure.place.line,
        "record": record and str(record),
    }
    counts = {name: getattr(found, name) for name in ("games", "questions", "redraws", "bots", "tests")}
    tried = {"variations": [_flags(each) for each in found.variations], "refused": _refused(found)}
    disclosures = [
        {"text": told, "file": place and place.file, "line": place and place.line}
        for told, place in found.disclosures.items()
    ]
    return {
        "passed": not failure,
        **counts,
        **tried,
        "disclosures": disclosures,
        "unreached": [str(line) for line in _unreached(found)],
        "failure": described,
    }


def _refused(found: Checkup) -> list[str]:
    return [f"{_flags(variation)}: {why}" for variation, why in found.refused]


def _flags(variation: Variation | None) -> str:
    players, options = variation or (None, {})
    settings = [f"--set {name}={spelled(value)}" for name, value in options.items()]
    return " ".join([f"--players {players}", *settings] if players else settings)
