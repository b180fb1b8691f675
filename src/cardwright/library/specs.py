"""Opening a `BoxSpec` again, here, in a worker or on another machine."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.engine.box import Box
from cardwright.engine.spec import BoxSpec, Files
from cardwright.errors import InputError, RecordError
from cardwright.library.boxes import boxed
from cardwright.library.faults import blaming_designers
from cardwright.library.folders import BUILT_IN, ShelvedGame, built_in, load_plug_in, plug_ins, shipped
from cardwright.library.game_files import files_in
from cardwright.library.modules import modules_in
from cardwright.library.opening import find_game
from cardwright.library.rulebooks import rules_from
from cardwright.library.shelf import by_name, taken_names
from cardwright.remedies import Remedy
from cardwright.support.names import safe_name

MOST_BYTES = 5_000_000
_READ_BY_RULES = (".py", ".csv", ".tsv", ".txt", ".json", ".toml")


def portable(box: Box, *, with_files: bool = False) -> BoxSpec:
    """A spec that says where its rules are or, for another machine, holds them."""
    if box.rulebook and not (box.folder and modules_in(box.folder)):
        return BoxSpec.of(box)
    if box.folder is None:
        return BoxSpec.of(box, box.rules)
    if box.folder.parent == BUILT_IN:
        return BoxSpec.of(box)
    return BoxSpec.of(box, _contents(box.folder) if with_files else box.folder)


def reopen(spec: BoxSpec, game: str | Path | ShelvedGame | None = None) -> Box:
    """The box, with its own rulebook, else the rules of `game`, its source, or its name on the shelf."""
    source = game or spec.source
    if isinstance(source, type):
        return Box(spec.game, source, spec.card_list(), spec.players, dict(spec.options))
    if isinstance(source, tuple):
        source = Path(_unpacked(spec.game, source).name, spec.game)
    if spec.rulebook:
        return _with_own_rulebook(spec, _folder_of(source, spec) if source else None)
    # A record with no rulebook is never of a shipped one, but of a user's game of that name.
    if not source and spec.game not in built_in() and spec.game not in taken_names():
        raise RecordError(
            f'This is a record of "{spec.game}", which is not built in.',
            Remedy("To say where its rules are", "game", "FOLDER"),
        )
    shelved = find_game(source) if source else by_name(spec.game, None)
    if shelved.rules.version != spec.rules_version:
        raise RecordError(
            f"This game was played by version {spec.rules_version} of the rules of {spec.game}, "
            f"and these are version {shelved.rules.version}."
        )
    return boxed(shelved, spec.card_list(), spec.players, dict(spec.options))


def _folder_of(source: str | Path | ShelvedGame, spec: BoxSpec) -> Path | None:
    """Where a rulebook's bots, art and rules page are, if they still are. Its rules.txt is not read."""
    if isinstance(source, ShelvedGame):
        is_its_own = source.rulebook == spec.rulebook or source.rules_name == spec.game
        return source.folder if source.rulebook and is_its_own else None
    if source in plug_ins():
        return _folder_of(load_plug_in(str(source)), spec)
    folder = Path(source) if Path(source).is_absolute() else shipped().get(str(source))
    return folder if folder and folder.is_dir() and not (folder / "rules.py").exists() else None


def _with_own_rulebook(spec: BoxSpec, folder: Path | None) -> Box:
    name = safe_name(spec.game, "game")  # files are named after it, and it may be a stranger's
    with blaming_designers():
        return Box(
            name, rules_from(spec.rulebook), spec.card_list(), spec.players, dict(spec.options), folder
        )


@cache
def _unpacked(name: str, files: Files) -> TemporaryDirectory[str]:
    """A folder that lasts as long as the worker. Changed rules get a new one, and so a new import."""
    scratch = TemporaryDirectory(prefix="cardwright-")
    for path, content in files:
        file = Path(scratch.name, name, path)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return scratch


def _contents(folder: Path) -> Files:
    found = {name: file for name, file in files_in(folder).items() if name.endswith(_READ_BY_RULES)}
    if sum(file.stat().st_size for file in found.values()) > MOST_BYTES:
        raise InputError(
            f"{folder} holds over {MOST_BYTES // 10**6} MB of code and data, too much to send to a cluster. "
            "Move out what the rules do not read."
        )
    return tuple((name, found[name].read_bytes()) for name in sorted(found))
