"""New projects, and new titles. These open games, so a server calls them in a worker. None writes code."""

from dataclasses import replace
from pathlib import Path

from cardwright.errors import InputError, unknown
from cardwright.library import house_rules
from cardwright.library.boxes import fill_box
from cardwright.library.folders import shipped
from cardwright.library.game_files import look_files, rules_files
from cardwright.library.manifest import LONGEST_TITLE, MANIFEST, Manifest, is_one_line
from cardwright.library.new_game import retitled_rulebook
from cardwright.library.opening import find_game
from cardwright.library.packs.reading import is_code
from cardwright.library.projects.documents import CARDS, parse
from cardwright.library.projects.finding import HEADING, all_projects, manifest_of, rules_of
from cardwright.library.projects.history import HIDDEN
from cardwright.library.projects.project import Project
from cardwright.library.shelf import shelf_folder, shelf_name, taken_names
from cardwright.rulebook.problems import RULEBOOK
from cardwright.sheets.writing import csv_bytes
from cardwright.support.files import whole, write_whole
from cardwright.support.names import numbered, slug

FIRST_CARDS = [
    ["Name", "Count", "Type", "Cost", "Text"],
    ["Lantern", "6", "Tool", "1", "Look at the top card of the deck."],
    ["Rope", "6", "Tool", "2", "Take a card from the discard pile."],
    ["Guide", "4", "Friend", "3", "Draw **two** cards."],
]

Contents = dict[str, bytes]


def start_afresh(data: Path, here: Path, title: str, with_cards: bool) -> Path:
    """With a few cards to type over, or with none because a sheet is about to be imported."""
    return _create(data, here, title, {CARDS: csv_bytes(FIRST_CARDS)} if with_cards else {}, Manifest())


def start_from_game(data: Path, here: Path, title: str, source: str | Path) -> Path:
    """A rulebook is copied. Python is borrowed, as a pack borrows it."""
    game = find_game(source, data=data)
    box, sheet = fill_box(game, data=data), game.sheet()
    borrows = not game.rulebook and (game.folder / "rules.py").is_file()
    files = {} if borrows else rules_files(game.folder)
    files |= {**look_files(box.cards, box.cards_folder), sheet.name: sheet}
    files |= {errata: game.home / errata for errata in game.manifest.errata}
    contents = {path: file.read_bytes() for path, file in files.items() if not is_code(path)}
    if offered := house_rules.shipped(game):
        contents[house_rules.FILE] = house_rules.to_text(offered).encode()
    based_on = _lender(game.rules_name, data) if borrows else ""
    return _create(data, here, title, contents, replace(game.manifest, based_on=based_on))


def copy(data: Path, here: Path, title: str, id: str) -> Path:
    """As it stands, mistakes and all. The history stays with the original."""
    if id not in (projects := all_projects(data, here)):
        raise unknown("project", id, projects)
    original = projects[id]
    manifest = manifest_of(original)
    if (original.folder / "rules.py").is_file():
        manifest = replace(manifest, based_on=_lender(id, data))
    unused = {path for path in original.files() if Path(path).stem == "cards" and "/" not in path}
    unused -= {original.sheet}
    contents = {path: file.read_bytes() for path, file in original.files().items() if path not in unused}
    return _create(data, here, title, contents, manifest)


def rename(folder: Path, title: str) -> None:
    """The folder keeps its name, by which saved games, house rules and commands know it."""
    project, title = Project(folder.name, folder), _checked(title)
    manifest = Manifest.read(folder) or Manifest(name=slug(folder.name) or "game")
    if manifest.title or rules_of(project) == "python":
        project.record("outside")
        write_whole(
            folder / MANIFEST, replace(manifest, title=title).to_text(rules_of(project) == "rulebook")
        )
        project.record("edit")
    if rules_of(project) != "python":
        text, revision, problem, _ = project.read(RULEBOOK)
        if problem:
            raise InputError(problem)
        project.save(RULEBOOK, _headed(str(text), title), revision)


def _create(data: Path, here: Path, title: str, contents: Contents, manifest: Manifest) -> Path:
    title = _checked(title)
    taken, wanted = {*taken_names(data), *shipped(), *all_projects(data, here)}, slug(title)[:50] or "game"
    names = numbered(wanted)
    name = next(each for each in names if each not in taken and not (shelf_folder(data) / each).exists())
    manifest = replace(manifest, name=name, title=title if manifest.based_on else "")
    contents.pop(MANIFEST, None)
    if manifest != Manifest(name=name):
        contents[MANIFEST] = manifest.to_text(with_rulebook=not manifest.based_on).encode()
    if not manifest.based_on:
        rulebook = parse(RULEBOOK, contents.get(RULEBOOK, b""))
        if not rulebook.problem:
            contents[RULEBOOK] = _headed(str(rulebook.content), title).encode()
    with whole(folder := shelf_folder(data) / name) as draft:
        (draft / HIDDEN).mkdir(parents=True)
        for path, content in contents.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content)
    return folder


def _headed(rulebook: str, title: str) -> str:
    """One that is half written may have no heading yet."""
    headed = rulebook if HEADING.match(rulebook) else f"Game, for 1 to 6 players\n{rulebook}"
    return retitled_rulebook(headed, title)


def _checked(title: str) -> str:
    title = " ".join(title.split())
    if not 0 < len(title) <= LONGEST_TITLE or not is_one_line(title):
        raise InputError(f"Give the game a title, of up to {LONGEST_TITLE} letters.")
    return title


def _lender(name: str, data: Path) -> str:
    if shelf_name(name) not in taken_names(data):
        raise InputError(
            "This game's rules are in Python, which the browser never writes. Copy its folder yourself."
        )
    return shelf_name(name)
