"""The designer's own font files: which of those in a folder are one family."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cardwright.faces.sides import FontFile

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
MAX_NEIGHBOURS = 200


class _Typeface(NamedTuple):
    family: str
    weight: int
    italic: bool


def font_file(name: str, folder: Path | None) -> Path | None:
    """The font that a look names, if that is a file inside its folder."""
    if folder is None or not name.lower().endswith(FONT_SUFFIXES):
        return None
    path = (folder / name.replace("\\", "/")).resolve()
    return path if path.is_relative_to(folder.resolve()) and path.is_file() else None


def fonts_beside(path: Path) -> list[Path]:
    files = (file for file in sorted(path.parent.iterdir()) if file.suffix.lower() in FONT_SUFFIXES)
    return [file for file in files if file.is_file() and not file.is_symlink()]


def is_font(path: Path) -> bool:
    return _typeface(path, path.stat().st_mtime_ns) is not None


def family_files(name: str, folder: Path | None) -> list[FontFile]:
    """The files that paper would take for regular, bold and italic: the nearest weight of the same family."""
    if not (folder and (path := font_file(name, folder)) and is_font(path)):
        return []
    near = [path, *fonts_beside(path)[:MAX_NEIGHBOURS]]
    read = {file: face for file in near if (face := _typeface(file, file.stat().st_mtime_ns))}
    family = {file: face for file, face in read.items() if face.family == read[path].family}

    def nearest(bold: bool, italic: bool) -> FontFile:
        weight = 700 if bold else 400
        file = min(
            family, key=lambda each: (family[each].italic != italic, abs(family[each].weight - weight))
        )
        return {"file": file.relative_to(folder.resolve()).as_posix(), "bold": bold, "italic": italic}

    return [nearest(bold, italic) for bold in (False, True) for italic in (False, True)]


@lru_cache(maxsize=512)
def _typeface(path: Path, changed: int) -> _Typeface | None:
    from fontTools.ttLib import TTFont

    try:
        with path.open("rb") as file, TTFont(file, fontNumber=0, lazy=True) as font:
            weight = font["OS/2"].usWeightClass if "OS/2" in font else 400
            return _Typeface(font["name"].getBestFamilyName(), weight, bool(font["head"].macStyle & 2))
    except Exception:  # a damaged font may fail in any way
        return None
