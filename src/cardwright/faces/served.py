"""The designer's files that faces name, for whoever must serve, pack or print them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cardwright.faces.sides import Faces

_MAY_BE_FILES = ("art", "picture", "icon", "mark", "emblem", "file")


def with_urls(faces: Faces, folder: Path | None, url_for: Callable[[Path], str]) -> Faces:
    """A copy in which each path is the address that `url_for` gives its file."""

    def address(key: str, path: str) -> str:
        return url_for(folder / path) if folder else path

    return {
        "faces": {key: with_files(face, address) for key, face in faces["faces"].items()},
        "backs": {key: with_files(back, address) for key, back in faces["backs"].items()},
    }


def files_of(faces: Faces, folder: Path | None) -> list[Path]:
    """Each picture and font, once."""
    found: dict[Path, str] = {}
    with_urls(faces, folder, lambda path: found.setdefault(path, ""))
    return list(found)


def with_files(part: Any, replace: Callable[[str, str], Any]) -> Any:
    """A copy of part of a side, with what `replace` makes of each key and path. Our own icons have no dot."""
    if isinstance(part, list):
        return [with_files(each, replace) for each in part]
    if not isinstance(part, dict):
        return part
    return {
        key: replace(key, value)
        if key in _MAY_BE_FILES and isinstance(value, str) and "." in value
        else with_files(value, replace)
        for key, value in part.items()
    }
