"""Opening a zip that somebody else made."""

import shutil
import stat
import unicodedata
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardwright.errors import InputError
from cardwright.support.files import reason, scratch_in
from cardwright.support.names import leads_elsewhere

MB = 1_000_000
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)

_ENCRYPTED, _NAME_IS_UTF8 = 0x1, 0x800
_LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}


class Limits(NamedTuple):
    files: int = 2000
    size: int = 500 * MB  # unpacked
    ratio: int = 200  # unpacked size to packed size, once past 10 MB
    depth: int = 8  # folders within folders


def unpack(archive: Path, into: Path, limits: Limits = Limits()) -> list[Path]:  # noqa: B008
    """Write a zip's files under `into` and list them. If it is refused, `into` stays as it was."""
    try:
        with zipfile.ZipFile(archive) as opened:
            check_contents(opened, archive.name, archive.stat().st_size, limits)
            members = _safe_members(opened, archive.name, limits)
            _check_room(members, archive.name, into)
            with scratch_in() as scratch:
                for place, member in members.items():
                    with opened.open(member) as packed, _made_ready(scratch / place).open("xb") as file:
                        shutil.copyfileobj(packed, file)
                for place in members:
                    shutil.move(scratch / place, _made_ready(into / place))
    except ZIP_DAMAGE:
        raise InputError(f"{archive.name} is damaged, or is not a zip file. Zip the files again.") from None
    except OSError as error:
        raise InputError(f"Cannot unpack {archive.name}: {reason(error)}.") from None
    return [into / place for place in members]


def check_contents(opened: zipfile.ZipFile, name: str, packed: int, limits: Limits) -> None:
    """Refuse a zip by its table of contents. `zipfile` never yields more than the table promises."""
    members = opened.infolist()
    size = sum(member.file_size for member in members)
    if len(members) > limits.files:
        raise InputError(f"{name} holds {len(members):,} files; the limit is {limits.files:,}.")
    if size > limits.size:
        raise InputError(f"{name} unpacks to {size / MB:,.0f} MB; the limit is {limits.size / MB:,.0f} MB.")
    if size > max(10 * MB, packed * limits.ratio):
        raise InputError(f"{name} unpacks to {size // packed:,} times its size; the limit is {limits.ratio}.")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise InputError(f"{name} has a password. Save it again without one.")
    # Other methods are unpacked in one piece, however much that turns out to be.
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise InputError(f"{name} uses an unusual kind of compression. Save it again as an ordinary zip.")


def _safe_members(opened: zipfile.ZipFile, name: str, limits: Limits) -> dict[Path, zipfile.ZipInfo]:
    members: dict[Path, zipfile.ZipInfo] = {}
    taken: set[str] = set()
    for member in opened.infolist():
        written = _file_name(member)
        parts = [part for part in written.split("/") if part not in ("", ".")]
        if written.startswith("/") or any(map(leads_elsewhere, parts)):
            raise InputError(f"{name} holds {written!r}, which could land outside its folder. Rename it.")
        if stat.S_ISLNK(member.external_attr >> 16):
            raise InputError(f"{name} holds a link, {written!r}. Zip the file itself instead.")
        if not parts or written.endswith("/") or _LITTER.intersection(parts):
            continue
        if len(parts) - 1 > limits.depth:
            raise InputError(f"{name} has folders {len(parts) - 1} deep; the limit is {limits.depth}.")
        place = Path(*parts)
        if str(place).casefold() in taken:
            raise InputError(f"{name} holds two files called {written!r}. Rename one.")
        taken.add(str(place).casefold())
        members[place] = member
    return members


def _file_name(member: zipfile.ZipInfo) -> str:
    """The name as it was typed: macOS writes UTF-8 without saying so, and with its accents apart."""
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _check_room(members: dict[Path, zipfile.ZipInfo], name: str, into: Path) -> None:
    for place in members:
        folders = [into / folder for folder in place.parents[:-1]]
        in_the_way = [each for each in folders if each.is_symlink() or each.is_file()]
        if in_the_way or (into / place).exists() or (into / place).is_symlink():
            raise InputError(f"{name} would overwrite {into / place}. Unpack it into an empty folder.")


def _made_ready(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file
