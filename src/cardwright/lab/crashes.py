"""A crash in a game that the lab plays: catching it in any worker, and saving a record that gets there."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardwright.bots.seated import Seated
from cardwright.engine.box import Box
from cardwright.engine.game import Result
from cardwright.engine.replay.record import Record
from cardwright.errors import InputError
from cardwright.library.faults import Fault, raised_within
from cardwright.library.folders import BUILT_IN
from cardwright.remedies import Remedy
from cardwright.support.files import NotWritten
from cardwright.support.names import numbered
from cardwright.support.outputs import write_output

SET_ASIDE = 2**30  # games are numbered from here to keep a trial's deals apart, and not to count them


def crash(error: BaseException, box: Box, game: str = "", steps: list[str] | None = None) -> Fault:
    """Its place is within the game's folder, since a cluster's worker has the folder somewhere else."""
    fault = Fault.of(error)
    message, place = f"crashed{f' in {game}' if game else ''}. {fault.message}", fault.place
    if game and steps is None:
        message += " Played again, it went differently: keep all state in zones and counters."
    if place and box.folder and Path(place.file).is_relative_to(box.folder):
        place = place._replace(file=Path(place.file).relative_to(box.folder).as_posix())
    kind = "bot" if raised_within(error, "choose", "weights") else "crash"
    return Fault(kind, message, place, None if steps is None else Record.of(box, steps))


def filed(fault: Fault, box: Box, folder: Path) -> InputError:
    """Save a crash's record in `folder`, and say what happened."""
    place = fault.place and fault.place._replace(file=str(Path(box.folder or "", fault.place.file)))
    who = "A bot for" if fault.kind == "bot" else "The rules of"
    said = Fault(fault.kind, f"{who} {box.title} {fault.message}", place).with_its_line()
    if fault.record is None:
        return InputError(said)
    paths = (folder / f"{stem}.json" for stem in numbered(f"crash-{box.name}"))
    path = next(path for path in paths if not path.exists())
    try:
        write_output(path, fault.record.to_text())
    except NotWritten as error:
        return InputError(f"{said}\nIts record could not be saved. {error}")
    rules = [] if box.rulebook or box.folder is None or box.folder.parent == BUILT_IN else [box.folder]
    purpose = "To see the game up to the bot's move" if fault.kind == "bot" else "To see it happen again"
    return InputError(said, "\n", Remedy(purpose, "replay", path, *rules))


def results(seated: Seated, seed: int, games: range) -> Iterator[Result]:
    """Play these games. After each, `seated.table` stands as it ended."""
    for number in games:
        try:
            result = seated.play(seed, number)
        except (Exception, SystemExit) as error:
            raise crashed(seated, seed, number, error) from None
        yield result


def crashed(seated: Seated, seed: int, number: int, error: BaseException) -> Fault:
    """What to raise for a game that failed. It is played again, this time written down."""
    box = seated.table.box
    game = f"game {number + 1:,} of seed {seed}" if number < SET_ASIDE else f"a trial game of seed {seed}"
    steps: list[str] = []
    try:
        seated.record(seed, number, steps)
    except (Exception, SystemExit) as again:
        return crash(again, box, game, steps)
    return crash(error, box, game)


@contextmanager
def blaming(box: Box) -> Iterator[None]:
    """Catches what goes wrong in the game's own files outside any one game, as when a bot is made."""
    try:
        yield
    except (Fault, InputError):
        raise
    except (Exception, SystemExit) as error:
        if (fault := crash(error, box)).place is None:
            raise
        raise fault from None
