"""Starting a game of one's own, as a copy of the starter or of any other."""

import ast
import json
import re
from dataclasses import replace
from pathlib import Path

from cardwright.errors import InputError
from cardwright.library import house_rules
from cardwright.library.boxes import fill_box
from cardwright.library.folders import BUILT_IN, ShelvedGame, load_folder
from cardwright.library.game_files import look_files, rules_files
from cardwright.library.manifest import LONGEST_TITLE, MANIFEST, is_one_line
from cardwright.library.modules import package_of
from cardwright.library.packs.installing import check_free
from cardwright.library.rulebooks import rules_from
from cardwright.library.shelf import taken_names
from cardwright.remedies import Remedy
from cardwright.rulebook.problems import RULEBOOK, Report
from cardwright.rulebook.reading.outline import outline
from cardwright.support.files import whole
from cardwright.support.names import LONGEST_SLUG, is_awkward, slug, title_for

STARTER = BUILT_IN / "starter" / "ferry"

_TEST = '''"""Tests of the rules. `cardwright check` runs them, and so do `python -m unittest` and pytest."""

from pathlib import Path
from unittest import TestCase

from cardwright import check, open_box


class Rules(TestCase):
    def test_a_whole_game_ends_and_keeps_its_secrets(self) -> None:
        check(open_box(Path(__file__).parent), games=1)
'''


def start_game(folder: Path, original: ShelvedGame | None = None, title: str = "") -> ShelvedGame:
    """Make the folder, whole or not at all."""
    name = folder.resolve().name
    if not slug(name) or len(name) > LONGEST_SLUG or is_awkward(name):
        raise InputError(f'"{name}" cannot name a folder. Use up to {LONGEST_SLUG} letters, as in my-game.')
    if name.lower().replace("_", "-") in taken_names():
        raise InputError(f'There is already a game called "{name}". Choose another name.')
    check_free(folder)
    original = original or load_folder(STARTER)
    title = " ".join(title.split()) or title_for(name)
    if len(title) > LONGEST_TITLE or not is_one_line(title):
        raise InputError(f"A title is plain text of up to {LONGEST_TITLE} letters.")
    contents = _contents(original, slug(name), title)
    with whole(folder.resolve()) as draft:
        for path, content in contents.items():
            (draft / path).parent.mkdir(parents=True, exist_ok=True)
            (draft / path).write_bytes(content)
    return load_folder(folder.resolve())


def _contents(original: ShelvedGame, name: str, title: str) -> dict[str, bytes]:
    box, sheet, manifest = fill_box(original), original.sheet(), original.manifest
    files = {path: file for path, file in rules_files(original.folder).items() if path != "__init__.py"}
    files |= {**look_files(box.cards, box.cards_folder), sheet.name: sheet}
    files |= {errata: original.home / errata for errata in manifest.errata}
    contents = {path: file.read_bytes() for path, file in files.items()}
    package = package_of(box)
    for path in contents:
        if path.endswith(".py"):
            contents[path] = _standing_alone(contents[path], package, depth=path.count("/"))
    if "rules.md" in contents:
        contents["rules.md"] = re.sub(r"(?m)^# .*", lambda _: f"# {title}", box.rules_page, count=1).encode()
    if box.rulebook:
        contents[RULEBOOK] = retitled_rulebook(box.rulebook, title).encode()
    else:
        contents["rules.py"] = _retitled(contents["rules.py"], original.rules.__name__, title)
        contents.setdefault("rules.md", f"# {title}\n\n{original.rules.summary}\n".encode())
        if not any(path.startswith("test_") for path in contents):
            contents["test_rules.py"] = _TEST.encode()
    if shipped := house_rules.shipped(original):
        contents[house_rules.FILE] = house_rules.to_text(shipped).encode()
    if manifest.errata or manifest.reading.given() or manifest.skin or manifest.house_rules:
        contents[MANIFEST] = (
            replace(manifest, name=name, title="", based_on="").to_text(bool(box.rulebook)).encode()
        )
    return contents


def _standing_alone(source: bytes, package: str, depth: int) -> bytes:
    """The copy must import its own modules, not the original's."""
    own = re.compile(rb"(?m)^(\s*from )" + re.escape(package.encode()) + rb"(\.|(?= import))")
    return own.sub(rb"\1" + b"." * (depth + 1), source)


def retitled_rulebook(text: str, title: str) -> str:
    """Its first line is the title, and then ", for" and the seats."""
    first = outline(text, Report())[0].line.text
    retitled = re.sub(r"(?i).*(?=[,，]\s*for\b)", lambda _: title, first, count=1)
    new = re.sub(rf"(?m)^([^\w#]*){re.escape(first)}", lambda found: found[1] + retitled, text, count=1)
    if rules_from(new).title != title:
        raise InputError(f'A rulebook cannot start with "{title}".', Remedy("To choose another", "title"))
    return new


def _retitled(source: bytes, rules: str, title: str) -> bytes:
    source = source.removeprefix(b"\xef\xbb\xbf")
    quoted, lines = json.dumps(title, ensure_ascii=False).encode(), source.splitlines(keepends=True)
    classes = [
        node for node in ast.parse(source).body if isinstance(node, ast.ClassDef) and node.name == rules
    ]
    for node in classes[-1].body if classes else ():
        if isinstance(node, ast.Assign | ast.AnnAssign) and (old := node.value):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name) and target.id == "title" and old.end_lineno:
                before, after = (
                    lines[old.lineno - 1][: old.col_offset],
                    lines[old.end_lineno - 1][old.end_col_offset :],
                )
                return b"".join([*lines[: old.lineno - 1], before, quoted, after, *lines[old.end_lineno :]])
    return source.rstrip() + b"\n\n\n" + rules.encode() + b".title = " + quoted + b"\n"
