"""Putting a command's files among a user's: all of them or none, and with nothing of the user's lost.

A file in the way is replaced only if Cardwright wrote it and nobody has changed it since. Any other is
moved aside, unless the command has read it: then nothing is written.
"""

import os
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from cardwright.errors import InputError
from cardwright.remedies import Remedy
from cardwright.support.files import NotWritten, reason, scratch_in, sweep, write_whole, writing
from cardwright.support.inputs import Inputs
from cardwright.support.names import numbered
from cardwright.support.receipts import Entry, Receipt, checksum, read_receipt, to_text
from cardwright.support.stopping import uninterrupted


class OwnInput(InputError):
    """The output would take the place of a file that it is made from."""


@dataclass
class Run:
    """What a front end lends to the writing of its files. Without one, they are still never lost."""

    tell: Callable[[str], None] = lambda line: None
    receipts: Callable[[], Path | None] = lambda: None  # where to keep those that no folder holds itself
    inputs: Inputs = field(default_factory=Inputs)
    written: dict[str, str] = field(default_factory=dict)  # checksums, by real path


_runs = [Run()]


@contextmanager
def during(run: Run) -> Iterator[None]:
    _runs.append(run)
    try:
        yield
    finally:
        _runs.pop()


@contextmanager
def outputs(folder: Path, job: str = "", receipt_name: str = "") -> Iterator[Path]:
    """Yields a folder to write in. If the block ends well, its files go into `folder`.

    With no `job`, they cannot be made again, so no later run replaces them. With a `receipt_name`, the
    folder holds its own receipt, and what the same `job` wrote last time and not this time is removed.
    """
    run = _runs[-1]
    receipt_file = folder / receipt_name if receipt_name else _receipt_for(folder, run) if job else None
    with run.inputs.unwatched():
        _receipt(receipt_file, folder)  # a newer one is refused before the work, not after
    with scratch_in(folder) as scratch:  # within the folder, so that each move is a rename
        (new := scratch / "new").mkdir()
        yield new
        with run.inputs.unwatched():
            delivery = _Delivery(run, scratch, job, _receipt(receipt_file, folder))
            if receipt_name:
                delivery.remove_stale()
                delivery.enclose(receipt_name)
            delivery.carry_out()
    if receipt_file and not receipt_name:
        with suppress(NotWritten):  # without it, the files are only moved aside next time
            write_whole(receipt_file, to_text(delivery.receipt))


@contextmanager
def output(path: Path, job: str = "") -> Iterator[Path]:
    """Yields where to make one file."""
    with writing(path):
        _check_is_no_folder(path)
        with outputs(path.parent, job) as folder:
            yield folder / path.name


def write_output(path: Path, text: str, job: str = "") -> None:
    with output(path, job) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")


def carry_on_in(file: Path, keep: bool) -> None:
    """The command has read this file in order to add to it. `keep` it if something of it would be lost."""
    _runs[-1].inputs.release(file)
    if not keep:
        _runs[-1].written[os.path.realpath(file)] = checksum(file)


def check_folder(folder: Path) -> None:
    """Find out that a folder cannot be written to before a long job, not after."""
    try:
        with scratch_in(folder):
            pass
    except OSError as error:
        raise NotWritten(f"Cannot use {folder} as a folder: {reason(error)}.") from None


class _Delivery:
    """Settles every rename before it makes the first, so that a refusal changes nothing."""

    def __init__(self, run: Run, scratch: Path, job: str, before: Receipt) -> None:
        self._run, self._job, self._before = run, job, before
        self._folder, self._new, self._old = scratch.parent, scratch / "new", scratch / "old"
        self._made = {file.name: Entry(job, checksum(file)) for file in sorted(self._new.iterdir())}
        self._arriving = list(self._made)
        self.receipt = before | self._made
        self._replaced: list[Path] = []
        self._aside: dict[Path, Path] = {}
        in_the_way = [file for name in self._made if os.path.lexists(file := self._folder / name)]
        for file in run.inputs.among([file for file in in_the_way if not self._written_in_this_run(file)]):
            raise OwnInput(
                f"Nothing was written: the output would replace {file}, which it is made from.",
                Remedy("To write to another folder", "out"),
            )
        for file in in_the_way:
            _check_is_no_folder(file)
            if self._can_be_spared(file):
                self._replaced.append(file)
            else:
                self._aside[file] = self._free_name(file)

    def remove_stale(self) -> None:
        earlier = [self._folder / name for name, entry in self._before.items() if entry.job == self._job]
        stale = [file for file in earlier if file.name not in self._made and self._can_be_spared(file)]
        # Where case does not count, a stale name can be that of a file just replaced.
        stale = [file for file in stale if not any(map(file.samefile, self._alike(file)))]
        needed = self._run.inputs.among(stale)
        for file in stale:
            if file not in needed:
                self._replaced.append(file)
                del self.receipt[file.name]

    def enclose(self, receipt_name: str) -> None:
        (self._new / receipt_name).write_text(to_text(self.receipt), encoding="utf-8")
        self._arriving.append(receipt_name)

    def carry_out(self) -> None:
        moves = list(self._aside.items())
        if len(self._arriving) > 1:  # a lone file replaces its older self in one step, with nothing to undo
            self._old.mkdir()
            moves += [(file, self._old / file.name) for file in self._replaced]
        moves += [(self._new / name, self._folder / name) for name in self._arriving]
        with uninterrupted():
            _rename_all(moves)
            for name, entry in self._made.items():
                self._run.written[os.path.realpath(self._folder / name)] = entry.checksum
            for file, kept in self._aside.items():
                self._run.tell(f"{file} was in the way, and has been kept as {kept}.")
        sweep(self._folder)

    def _written_in_this_run(self, file: Path) -> bool:
        return _is_one_of(file, {self._run.written.get(os.path.realpath(file))})

    def _can_be_spared(self, file: Path) -> bool:
        """Whether it is as Cardwright wrote it, or the same as what takes its place."""
        entries = self._before.get(file.name), self._made.get(file.name)
        return _is_one_of(file, {each.checksum for each in entries if each}) or self._written_in_this_run(
            file
        )

    def _alike(self, file: Path) -> list[Path]:
        twins = (self._folder / name for name in self._made if name.casefold() == file.name.casefold())
        return [twin for twin in twins if twin.exists()]

    def _free_name(self, file: Path) -> Path:
        names = (stem + file.suffix for stem in numbered(f"{file.stem}.kept"))
        return next(
            path
            for name in names
            if name not in self._made and not os.path.lexists(path := file.parent / name)
        )


def _receipt_for(folder: Path, run: Run) -> Path | None:
    receipts = run.receipts()
    return receipts and receipts / f"{sha256(os.fsencode(os.path.realpath(folder))).hexdigest()[:24]}.json"


def _receipt(file: Path | None, folder: Path) -> Receipt:
    """Only the entries for what is really in the folder: a receipt may have come from anywhere."""
    receipt = read_receipt(file, folder) if file else {}
    return {name: entry for name, entry in receipt.items() if _is_in(folder, name)}


def _is_in(folder: Path, name: str) -> bool:
    return Path(name).name == name and os.path.isfile(folder / name)  # noqa: PTH113 (it never raises)


def _is_one_of(file: Path, checksums: Set[str | None]) -> bool:
    with suppress(OSError):
        return any(checksums) and file.is_file() and not file.is_symlink() and checksum(file) in checksums
    return False


def _check_is_no_folder(path: Path) -> None:
    """Nor a device or a pipe. These are never moved aside: too much may depend on where they are."""
    if path.name in ("", "..") or (path.exists() and not path.is_file()):
        raise OSError(f"{path} is {'a folder' if path.is_dir() else 'not an ordinary file'}")


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    done = 0
    try:
        for source, destination in moves:
            source.replace(destination)
            done += 1
    except BaseException:
        for source, destination in reversed(moves[:done]):
            destination.replace(source)
        raise
