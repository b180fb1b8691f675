"""House rules: sets of options with a name. A game's folder may ship some, and a player can save more."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from cardwright.engine.box import options_of
from cardwright.engine.options import Value, settle
from cardwright.errors import InputError, unknown
from cardwright.library.data_folder import data_folder
from cardwright.library.folders import ShelvedGame
from cardwright.library.manifest import is_one_line, slug, toml_value
from cardwright.support.toml_files import MOST_BYTES, read_toml

FILE = "house-rules.toml"
FORMAT = 1
LONGEST_NAME, LONGEST_SUMMARY = 60, 300


@dataclass(frozen=True)
class HouseRules:
    name: str
    summary: str
    options: dict[str, Value]
    saved: bool = False  # by the player, who may therefore delete them

    def to_json(self) -> dict[str, object]:
        return {"name": self.name, "summary": self.summary, "options": self.options, "saved": self.saved}


def house_rules(game: ShelvedGame, data: Path | None = None) -> list[HouseRules]:
    """Those that came with the game, then the player's own, which replace any of the same name."""
    return _merged([*shipped(game), *_read(_saved_file(game, data), saved=True)])


def shipped(game: ShelvedGame) -> list[HouseRules]:
    return _merged([*(shipped(game.base) if game.base else []), *_read(game.home / FILE)])


def find_house_rules(game: ShelvedGame, name: str, data: Path | None = None) -> HouseRules:
    """By name, in any case, with their options checked against the game as it is now."""
    offered = house_rules(game, data)
    for rules in offered:
        if _key(rules.name) == _key(name):
            try:
                return HouseRules(rules.name, rules.summary, checked(game, rules.options), rules.saved)
            except InputError as mistake:
                raise InputError(
                    f'The house rules "{rules.name}" do not fit {game.title}. {mistake}'
                ) from None
    missing = unknown("set of house rules called", name, [rules.name for rules in offered])
    raise (
        missing if offered else InputError(f"{missing} {game.title} has none: see `cardwright house-rules`.")
    )


def save_house_rules(
    game: ShelvedGame, name: str, options: Mapping[str, object], summary: str = "", data: Path | None = None
) -> HouseRules:
    """Keep these for the player, in place of any that they saved under the same name."""
    if not options:
        raise InputError("House rules need at least one option.")
    rules = _sound(HouseRules(name, summary, checked(game, options), saved=True))
    path = _saved_file(game, data)
    _write(path, _merged([*_read(path), rules]))
    return rules


def delete_house_rules(game: ShelvedGame, name: str, data: Path | None = None) -> None:
    path = _saved_file(game, data)
    saved = _read(path)
    kept = [rules for rules in saved if _key(rules.name) != _key(name)]
    if len(kept) == len(saved):
        found = find_house_rules(game, name, data)
        raise InputError(
            f'"{found.name}" came with the game. Only house rules that you saved can be deleted.'
        )
    _write(path, kept)


def checked(game: ShelvedGame, options: Mapping[str, object]) -> dict[str, Value]:
    """These options and no others, under their true names and with values of the right kind."""
    settled = settle(options_of(game.rules), options)
    given = {*options, *(name.strip().lower().replace("-", "_") for name in options)}
    return {name: value for name, value in settled.items() if name in given}


def settings_for(options: Mapping[str, Value]) -> list[str]:
    """Options as they are typed after --set."""
    return [
        f"{name}={value if isinstance(value, str) else toml_value(value)}" for name, value in options.items()
    ]


def to_text(every: Iterable[HouseRules]) -> str:
    lines = [f"format = {FORMAT}"]
    for rules in _merged(every):
        lines += ["", "[[rules]]", f"name = {toml_value(rules.name)}"]
        lines += [f"summary = {toml_value(rules.summary)}"] if rules.summary else []
        for option, value in rules.options.items():
            key = option if option.isascii() and option.isidentifier() else toml_value(option)
            lines.append(f"options.{key} = {toml_value(value)}")
    return "\n".join(lines) + "\n"


def _saved_file(game: ShelvedGame, data: Path | None) -> Path:
    return data_folder(data) / "house-rules" / f"{slug(game.rules_name)}.toml"


def _read(path: Path, saved: bool = False) -> list[HouseRules]:
    if not path.is_file():
        return []
    data = read_toml(path, FORMAT)
    listed = data.pop("rules", [])
    if data or not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
        raise InputError(f"{path}: start each set of house rules with a line [[rules]].")
    found = []
    for each in listed:
        name, summary, options = each.pop("name", ""), each.pop("summary", ""), each.pop("options", {})
        if each or not (isinstance(name, str) and isinstance(summary, str) and isinstance(options, dict)):
            raise InputError(
                f'{path}: house rules have a "name", a "summary" and lines like options.coins = 5.'
            )
        if not all(isinstance(value, Value) for value in options.values()):
            raise InputError(f'{path}: each option of "{name}" must be true, false, a whole number or text.')
        try:
            found.append(_sound(HouseRules(name, summary, options, saved)))
        except InputError as mistake:
            raise InputError(f"{path}: {mistake}") from None
    return found


def _sound(rules: HouseRules) -> HouseRules:
    name, summary = " ".join(rules.name.split()), " ".join(rules.summary.split())
    if not (0 < len(name) <= LONGEST_NAME and is_one_line(name)):
        raise InputError(f"House rules need a name of 1 to {LONGEST_NAME} letters.")
    if len(summary) > LONGEST_SUMMARY or not is_one_line(summary):
        raise InputError(f"The summary of house rules is plain text of up to {LONGEST_SUMMARY} letters.")
    return HouseRules(name, summary, rules.options, rules.saved)


def _write(path: Path, every: list[HouseRules]) -> None:
    """All at once, so that a full disk loses nothing that was saved before."""
    content = to_text(every).encode()
    if len(content) > MOST_BYTES:
        raise InputError("There is no room for more house rules for this game. Delete some first.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}.") from None


def _merged(every: Iterable[HouseRules]) -> list[HouseRules]:
    return list({_key(rules.name): rules for rules in every}.values())


def _key(name: str) -> str:
    return " ".join(name.casefold().replace("-", " ").split())
