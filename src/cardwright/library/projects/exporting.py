"""A project as one file, to send or to keep."""

import zipfile
from pathlib import Path

from cardwright.library.boxes import fill_box
from cardwright.library.game_files import files_in
from cardwright.library.packs.reading import is_code
from cardwright.library.packs.writing import Sources, make_pack
from cardwright.library.shelf import game_in
from cardwright.support.files import whole


def as_pack(folder: Path, data: Path, out: Path) -> Path:
    """For friends to play. It must be a game that opens."""
    game = game_in(folder, data)
    return make_pack(game, fill_box(game, data=data), out, Sources()).file


def as_zip(folder: Path, data: Path, out: Path) -> Path:
    """Every file as it stands, mistakes and all, but none of the server's own."""
    file = out / f"{folder.name}.zip"
    with (
        whole(file) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        for path, each in files_in(folder).items():
            if each.parent != data or not is_code(path):  # the data folder may lie inside it
                archive.write(each, f"{folder.name}/{path}")
    return file
