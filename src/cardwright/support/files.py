"""Writing a file or folder so that it appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.errors import InputError


class NotWritten(InputError):
    """The disk refused, and whatever was there before still is."""


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yields where to make it. It replaces a file, or an empty folder, only if the block ends well."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=path.parent) as beside:
            draft = Path(beside, path.name)
            yield draft
            if draft.is_dir() and path.is_dir():
                path.rmdir()
            draft.replace(path)
    except OSError as error:
        raise NotWritten(f"Cannot write {path}: {error.strerror or error}.") from None


def write_whole(path: Path, text: str) -> None:
    with whole(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")
