"""Pictures that are inside a workbook. A card names one as `cards.xlsx#629f2baf.png`, by its checksum.

Whatever draws a picture wants a file, so each is copied to the user's cache when it is first asked for.
"""

import hashlib
import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path

from cardwright.errors import InputError
from cardwright.support.files import whole
from cardwright.support.zips import ZIP_DAMAGE

NAME = re.compile(r"(?P<workbook>.+)#(?P<checksum>[0-9a-f]{8})(?P<suffix>\.\w{3,4})")
MAX_BYTES = 50_000_000  # of one picture
MAX_KEPT = 500_000_000  # past this, those used longest ago go
_CONVERTED = {".gif": "GIF", ".bmp": "BMP", ".tif": "TIFF", ".tiff": "TIFF"}


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("cardwright", appauthor=False) / "pictures"


class Workbook:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._has_made_room = False

    def extracted(self, checksum: str, suffix: str) -> Path | None:
        """A file that holds the picture, or None if it is not there or cannot be copied."""
        with suppress(OSError, InputError, *ZIP_DAMAGE), zipfile.ZipFile(self._path) as archive:
            for entry in archive.infolist():
                if int(checksum, 16) == entry.CRC and entry.file_size <= MAX_BYTES:
                    return self._kept(archive.read(entry), suffix)
        return None

    def _kept(self, contents: bytes, suffix: str) -> Path:
        name = hashlib.sha256(contents).hexdigest()[:32] + (".png" if suffix in _CONVERTED else suffix)
        path = cache_folder() / name
        if path.is_file():
            path.touch()
            return path
        if not self._has_made_room:
            self._has_made_room = True
            _make_room()
        with whole(path) as draft:
            draft.write_bytes(_as_png(contents, _CONVERTED[suffix]) if suffix in _CONVERTED else contents)
        return path


def _as_png(contents: bytes, kind: str) -> bytes:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(contents), formats=[kind]) as picture:
            if picture.width * picture.height > MAX_BYTES // 2:
                raise InputError("The picture is too large.")
            picture.convert("RGBA").save(png := io.BytesIO(), "PNG")
    except Image.DecompressionBombError:
        raise InputError("The picture is too large.") from None
    return png.getvalue()


def _make_room() -> None:
    with suppress(OSError):  # another process may be at it too
        files = {file: file.stat() for file in cache_folder().glob("[!.]*")}
        size = 0
        for file in sorted(files, key=lambda file: -files[file].st_mtime):
            if (size := size + files[file].st_size) > MAX_KEPT:
                file.unlink()
