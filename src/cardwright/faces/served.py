"""The designer's files that faces name, for whoever must serve or pack them."""

from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

from cardwright.faces.face import Faces


def with_urls(faces: Faces, folder: Path | None, url_for: Callable[[Path], str]) -> Faces:
    """A copy in which each path is the address that `url_for` gives its file."""
    served = deepcopy(faces)
    for side in (*served["faces"].values(), *served["backs"].values()):
        if side["art"] and folder:
            side["art"] = url_for(folder / side["art"])
    return served


def files_of(faces: Faces, folder: Path | None) -> list[Path]:
    """Each picture and font, once."""
    found: dict[Path, str] = {}
    with_urls(faces, folder, lambda path: found.setdefault(path, ""))
    return list(found)
