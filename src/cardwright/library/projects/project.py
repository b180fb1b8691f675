"""One project: saving its files so that nothing is lost, and going back to how they were."""

import os
import shutil
import threading
from collections import defaultdict
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from cardwright.errors import InputError
from cardwright.faces import art
from cardwright.faces.look import FONT_SUFFIXES
from cardwright.library import house_rules
from cardwright.library.folders import SHEET_SUFFIXES, sheet_in
from cardwright.library.game_files import Files, files_in
from cardwright.library.manifest import MANIFEST
from cardwright.library.packs.reading import is_code
from cardwright.library.projects.documents import (
    CARDS,
    LARGEST,
    Content,
    Document,
    parse,
    revision_of,
    serialise,
)
from cardwright.library.projects.history import Cause, History, Save, Version
from cardwright.library.projects.merging import Part, joined, merge
from cardwright.support.files import NotWritten, reason, whole, writing
from cardwright.support.names import leads_elsewhere, numbered, safe_name
from cardwright.support.zips import MB

ADDABLE = (*art.SUFFIXES, *FONT_SUFFIXES)
LARGEST_FILE = 50 * MB
LARGEST_VERSION = 1000 * MB  # past this, its largest files are left out
_DEFINING = {*LARGEST, MANIFEST, house_rules.FILE}  # these change the game just by being there
_SHEETS = {f"cards{suffix}" for suffix in SHEET_SUFFIXES}

_locks: defaultdict[Path, threading.RLock] = defaultdict(threading.RLock)


class Saved(NamedTuple):
    revision: str  # of the file
    sent: str  # of what was sent, which differs if another edit was merged in
    merged: Content | None = None  # in that case


class Conflict(NamedTuple):
    """Nothing was written."""

    revision: str
    parts: list[Part]


class Project:
    def __init__(self, id: str, folder: Path) -> None:
        self.id, self.folder = id, folder
        self.history = History(folder)
        self.lock = _locks[folder]

    @property
    def sheet(self) -> str:
        """The file that its cards come from, if it has one of its own."""
        return found.name if (found := sheet_in(self.folder, "cards")) else ""

    def files(self) -> Files:
        """Its data. Code is no part of its history, so that going back never writes any."""
        return {path: file for path, file in files_in(self.folder).items() if not is_code(path)}

    def stamp(self) -> str:
        """It changes when any file does."""
        stamp = sha256()
        for path, file in files_in(self.folder).items():
            with suppress(OSError):
                about = file.stat()
                stamp.update(os.fsencode(f"{path} {about.st_size} {about.st_mtime_ns} {about.st_ctime_ns}"))
        return stamp.hexdigest()

    def revisions(self) -> dict[str, str]:
        return {name: revision_of(self._bytes(name)) for name in LARGEST}

    def read(self, name: str) -> Document:
        return parse(name, self._bytes(name))

    def lend(self, name: str) -> Document:
        """`read`, for a page that will edit it, and so may later need it as the base of a merge."""
        data = self._bytes(name)
        with suppress(NotWritten):  # a full disk must not keep a project shut
            self.history.hold(data)
        return parse(name, data)

    def save(
        self,
        name: str,
        content: Content,
        base: str,
        edit: tuple[str, int] = ("", 0),
        aside: Content | None = None,
    ) -> Saved | Conflict:
        """`base` is the revision that was edited, and `edit` names the page and counts its edits.

        When a conflict is settled, `aside` is the page's side of it. Both sides then stay as versions.
        """
        with self.lock:
            found = self._bytes(name)
            sent = serialise(name, content, like=found)
            save = Save(*edit, base, revision_of(sent))
            if save.writer and (last := self.history.last_save(save.writer)):
                if last.number >= save.number:  # it was sent twice, or overtaken
                    return Saved(revision_of(found), last.sent, parse(name, found).content)
                base = last.sent if last.base == base else base
            data = sent
            if base != revision_of(found) and sent != found:
                parts = self._merge(name, self.history.blob(base) if base else b"", sent, found)
                if any(part.clashes for part in parts):
                    return Conflict(revision_of(found), parts)
                data = serialise(name, joined(parts, content), like=found)
            before = self.record("outside")
            if aside is not None or len(data) < len(found) / 2:  # so much is seldom deleted on purpose
                self.history.seal(before.number)
            unused = [] if aside is None else [serialise(name, aside, like=found)]
            self.history.hold(found, sent, data, *unused)
            for each in filter(None, unused):
                self.history.record({**before.files, name: revision_of(each)}, before.sheet, "set aside")
            self._write(name, data)
            with suppress(NotWritten):  # the file is safe, and the next save will record it
                self.record("edit")
                self.history.note_save(save)
            return Saved(revision_of(data), save.sent, None if data == sent else parse(name, data).content)

    def add_file(self, path: str, data: bytes) -> str:
        """A picture or a font. If another has that path, it is given one like it."""
        *folders, name = path.replace("\\", "/").split("/")
        wanted = PurePosixPath(*(safe_name(part, "art") for part in folders), safe_name(name, "picture"))
        if wanted.suffix.lower() not in ADDABLE:
            raise InputError(f"{name} is not a picture or a font. These can be added: {', '.join(ADDABLE)}.")
        if len(folders) > art.MAX_DEPTH or any(not part or leads_elsewhere(part) for part in folders):
            raise InputError(f"{path} is not a place inside the project, up to {art.MAX_DEPTH} folders deep.")
        if not 0 < len(data) <= LARGEST_FILE:
            raise InputError(
                f"{name} is {f'over the limit of {LARGEST_FILE // MB} MB' if data else 'empty'}."
            )
        with self.lock, writing(path):
            for stem in numbered(wanted.stem):
                free = str(wanted.with_stem(stem))
                if not os.path.lexists(file := _inside(self.folder, free)):
                    self.record("outside")
                    self._write(free, data)
                    self.record("edit")
                    break
                if file.is_file() and file.read_bytes() == data:
                    break
        return free

    def record(self, cause: Cause, restored: int = 0) -> Version:
        """The version that the folder now is."""
        with self.lock:
            files = self.history.digests(self._versioned(), doubted=_DEFINING)
            return self.history.record(files, self.sheet, cause, restored)

    def keep(self, name: str = "") -> Version:
        """The same, and it will stay as it is: later edits make another."""
        with self.lock:
            return self.history.seal(self.record("outside").number, name or None)

    def check_out(self, number: int, into: Path) -> Path:
        """That version, as a game's folder of the same name inside `into`. Any code is today's."""
        version, folder = self.history.version(number), into / self.folder.name
        with writing(folder):
            folder.mkdir(parents=True)
            versioned = self._versioned()
            unversioned = {
                path: file for path, file in files_in(self.folder).items() if path not in versioned
            }
            for path in {*unversioned, *version.files} - (_SHEETS - {version.sheet}):
                (file := _inside(folder, path)).parent.mkdir(parents=True, exist_ok=True)
                if path in version.files and not is_code(path):
                    file.write_bytes(self.file_of(version, path))
                elif path in unversioned and unversioned[path].stat().st_size <= LARGEST_FILE:
                    shutil.copyfile(unversioned[path], file)
        return folder

    def restore(self, number: int) -> str:
        """Today's files become a version first. Returns the name of a workbook that is left to import."""
        with self.lock, writing(self.folder):
            old, now, left = self.history.version(number), self.keep(), ""
            is_workbook = old.sheet not in ("", CARDS)
            if is_workbook and old.files[old.sheet] != now.files.get(old.sheet):
                left = f"cards-version-{number}{Path(old.sheet).suffix}"
                self._write(left, self.file_of(old, old.sheet))
            for path, digest in old.files.items():
                is_theirs = path != CARDS and path.lower().endswith(SHEET_SUFFIXES) and path in now.files
                is_stale = digest != now.files.get(path) or path == old.sheet != now.sheet
                if is_stale and not (is_theirs or is_code(path) or path in _SHEETS - {CARDS}):
                    self._write(path, self.file_of(old, path))
            overruling = {CARDS} if is_workbook and not left else set()
            for path in (
                (_DEFINING & now.files.keys())
                - (old.files.keys() - overruling)
                - ({CARDS} if left else set())
            ):
                self._write(path, b"")
            self.record("restore", number)
        return left

    def file_of(self, version: Version, path: str) -> bytes:
        found = self.history.blob(version.files[path]) if path in version.files else b""
        if found is None:
            raise InputError(f"The history is damaged: version {version.number} has lost {path}.")
        return found

    def _merge(self, name: str, base: bytes | None, mine: bytes, theirs: bytes) -> list[Part]:
        """With no base to go by, or a side that cannot be read, any difference is a clash."""
        was, own, other = (parse(name, each or b"") for each in (base, mine, theirs))
        if other.problem:
            raise InputError(f"{other.problem} Mend it, or move it out of the way.")
        if base is None or was.problem or not theirs:
            lines = (
                each.split("\n") if isinstance(each, str) else each for each in (own.content, other.content)
            )
            return [Part(*lines)]
        return merge(was.content, own.content, other.content)

    def _versioned(self) -> Files:
        sizes = {}
        for path, file in (files := self.files()).items():
            with suppress(OSError):
                sizes[path] = file.stat().st_size
        kept, total = {}, 0
        for path in sorted(sizes, key=lambda path: (path not in _DEFINING | _SHEETS, sizes[path])):
            if sizes[path] <= LARGEST_FILE and (total := total + sizes[path]) <= LARGEST_VERSION:
                kept[path] = files[path]
        return kept

    def _bytes(self, name: str) -> bytes:
        try:
            with (self.folder / name).open("rb") as file:
                return file.read(LARGEST[name] + 1)
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise InputError(f"Cannot read {name}: {reason(error)}.") from None

    def _write(self, path: str, data: bytes) -> None:
        """With nothing to write, the file goes."""
        file = _inside(self.folder, path)
        if not data:
            with writing(file):
                file.unlink(missing_ok=True)
            return
        with whole(file) as draft, draft.open("wb") as opened:
            opened.write(data)
            opened.flush()
            os.fsync(opened.fileno())
            if file.exists():
                shutil.copymode(file, draft)


def _inside(folder: Path, path: str) -> Path:
    """A linked folder may lead out of the project, and a history may have come from anybody."""
    file = folder / path
    if not file.parent.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{path} lies outside the project's folder.")
    return file
