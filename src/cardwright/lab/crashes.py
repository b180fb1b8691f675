"""Turns an exception in someone's rules or bot into their line, and a record that gets there."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from traceback import FrameSummary, extract_tb

from cardwright.bots.seated import Seated
from cardwright.cli.shell import typed
from cardwright.engine.box import Box
from cardwright.engine.game import Result
from cardwright.engine.replay.record import Record
from cardwright.errors import InputError
from cardwright.library.faults import describe, is_theirs
from cardwright.library.folders import BUILT_IN


@dataclass(eq=False)
class Crash(Exception):
    """Plain data, so that it can come back from any worker. `filed` makes the message."""

    error: str
    file: str = ""  # within the game's folder
    line: int = 0
    code: str = ""
    game: str = ""  # which game it was, in words
    steps: list[str] | None = None
    by_bot: bool = False

    def __reduce__(self) -> tuple[type[Crash], tuple[object, ...]]:
        return Crash, (self.error, self.file, self.line, self.code, self.game, self.steps, self.by_bot)

    @classmethod
    def of(cls, error: BaseException, box: Box, game: str = "", steps: list[str] | None = None) -> Crash:
        crash = cls(describe(error), game=game, steps=steps)
        crash.by_bot = any(frame.name in ("choose", "weights") for frame in extract_tb(error.__traceback__))
        frame = _their_frame(error, box)
        if frame is not None and box.folder is not None:
            crash.file = Path(frame.filename).relative_to(box.folder).as_posix()
            crash.line, crash.code = frame.lineno or 0, frame.line or ""
        return crash

    def filed(self, box: Box, folder: Path) -> InputError:
        """Save the record in `folder`, and say what happened."""
        who = f"A bot for {box.title}" if self.by_bot else f"The rules of {box.title}"
        lines = [f"{who} crashed{f' in {self.game}' if self.game else ''}. {self.error}"]
        if self.file and box.folder is not None:
            lines += [f"  {box.folder / self.file}, line {self.line}:", f"    {self.code}"]
        if self.steps is not None:
            lines.append(self._saved(box, self.steps, folder))
        elif self.game:
            lines.append("Played again, it went differently: keep all state in zones and counters.")
        return InputError("\n".join(lines))

    def _saved(self, box: Box, steps: list[str], folder: Path) -> str:
        path, copy = folder / f"crash-{box.name}.json", 1
        while path.exists():
            copy += 1
            path = folder / f"crash-{box.name}-{copy}.json"
        try:
            Record.of(box, steps).save(path)
        except OSError as error:
            return f"Its record could not be saved as {path}: {error.strerror}."
        own = [] if box.folder is None or box.folder.parent == BUILT_IN else ["--game", str(box.folder)]
        purpose = "To see the game up to the bot's move" if self.by_bot else "To see it happen again"
        return f"{purpose}: {typed('replay', path, *own)}"


def results(seated: Seated, seed: int, games: range) -> Iterator[Result]:
    """Play these games. After each, `seated.table` stands as it ended."""
    for number in games:
        try:
            result = seated.play(seed, number)
        except (Exception, SystemExit) as error:
            raise crashed(seated, seed, number, error) from None
        yield result


def crashed(seated: Seated, seed: int, number: int, error: BaseException) -> Crash:
    """What to raise for a game that failed. It is played again, this time written down."""
    box, game = seated.table.box, f"game {number + 1:,} of seed {seed}"
    steps: list[str] = []
    try:
        seated.record(seed, number, steps)
    except (Exception, SystemExit) as again:
        return Crash.of(again, box, game, steps)
    return Crash.of(error, box, game)


@contextmanager
def blaming(box: Box) -> Iterator[None]:
    """Catches what goes wrong in the game's own files outside any one game, as when a bot is made."""
    try:
        yield
    except (Crash, InputError):
        raise
    except (Exception, SystemExit) as error:
        if _their_frame(error, box) is None:
            raise
        raise Crash.of(error, box) from None


def _their_frame(error: BaseException, box: Box) -> FrameSummary | None:
    for frame in reversed(extract_tb(error.__traceback__)):
        if box.folder and is_theirs(frame.filename) and Path(frame.filename).is_relative_to(box.folder):
            return frame
    return None
