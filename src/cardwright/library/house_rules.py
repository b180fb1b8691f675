"""House rules: sets of options with a name. A game's folder may ship some, and a player can save more."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.engine.box import options_of
from cardwright.engine.options import Value, option_name, settle
from cardwright.errors import InputError, unknown
from cardwright.library.data_folder import data_folder
from cardwright.library.folders import ShelvedGame
from cardwright.library.manifest import is_one_line
from cardwright.support.files import write_whole
from cardwright.support.names import slug
from cardwright.support.toml_files import MOST_BYTES, read_toml, to_toml
from cardwright.support.validation import Exact, from_data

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


@dataclass
class _Entry(Exact):
    name: str = ""
    summary: str = ""
    options: dict[str, Value] = field(default_factory=dict)


@dataclass
class _File(Exact):
    rules: list[_Entry] = field(default_factory=list)


def house_rules(game: ShelvedGame, data: Path | None = None) -> list[HouseRules]:
    """Those that came with the game, then the player's own, which replace any of the same name."""
    return _merged([*shipped(game), *_read(saved_file(game, data), saved=True)])


def shipped(game: ShelvedGame) -> list[HouseRules]:
    return _merged([*(shipped(game.base) if game.base else []), *_read(game.home / FILE)])


def find_house_rules(game: ShelvedGame, name: str, data: Path | None = None) -> HouseRules:
    """By name, in any case, with their options checked against the game as it is now."""
    offered = house_rules(game, data)
    if rules := called(name, offered):
        return fitted(game, rules)
    missing = unknown("set of house rules called", name, [rules.name for rules in offered])
    raise (
        missing if offered else InputError(f"{missing} {game.title} has none: see `cardwright house-rules`.")
    )


def called(name: str, offered: Iterable[HouseRules]) -> HouseRules | None:
    """Names are alike whatever their case, and with hyphens for spaces."""
    return next((rules for rules in offered if _key(rules.name) == _key(name)), None)


def fitted(game: ShelvedGame, rules: HouseRules) -> HouseRules:
    try:
        return replace(rules, options=checked(game, rules.options))
    except InputError as mistake:
        raise InputError(f'The house rules "{rules.name}" do not fit {game.title}. {mistake}') from None


def save_house_rules(
    game: ShelvedGame, name: str, options: Mapping[str, object], summary: str = "", data: Path | None = None
) -> HouseRules:
    """Keep these for the player, in place of any that they saved under the same name."""
    if not options:
        raise InputError("House rules need at least one option.")
    rules = _sound(HouseRules(name, summary, checked(game, options), saved=True))
    path = saved_file(game, data)
    _write(path, _merged([*_read(path), rules]))
    return rules


def delete_house_rules(game: ShelvedGame, name: str, data: Path | None = None) -> None:
    path = saved_file(game, data)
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
    given = {*options, *map(option_name, options)}
    return {name: value for name, value in settled.items() if name in given}


def to_text(every: Iterable[HouseRules]) -> str:
    import tomlkit

    tables = tomlkit.aot()
    for rules in _merged(every):
        table = tomlkit.table().add("name", rules.name)
        if rules.summary:
            table.add("summary", rules.summary)
        for option, value in rules.options.items():
            table.add(tomlkit.key(["options", option]), value)  # a line each, as people add them
        tables.append(table)
    return to_toml({"rules": tables}, FORMAT)


def saved_file(game: ShelvedGame, data: Path | None) -> Path:
    apart = "shipped" if game.is_ours and game.rulebook else ""  # from those for a user's game of that name
    return data_folder(data) / "house-rules" / apart / f"{slug(game.rules_name)}.toml"


def _read(path: Path, saved: bool = False) -> list[HouseRules]:
    if not path.is_file():
        return []
    settings = read_toml(path, FORMAT)
    try:
        entries = from_data(_File, settings).rules
    except InputError as fault:
        form = 'Start each set with a line [[rules]], then a "name", and lines like options.coins = 5.'
        raise InputError(f"{path}: {fault} {form}") from None
    try:
        return [_sound(HouseRules(each.name, each.summary, each.options, saved)) for each in entries]
    except InputError as mistake:
        raise InputError(f"{path}: {mistake}") from None


def _sound(rules: HouseRules) -> HouseRules:
    name, summary = " ".join(rules.name.split()), " ".join(rules.summary.split())
    if not (0 < len(name) <= LONGEST_NAME and is_one_line(name)):
        raise InputError(f"House rules need a name of 1 to {LONGEST_NAME} letters.")
    if len(summary) > LONGEST_SUMMARY or not is_one_line(summary):
        raise InputError(f"The summary of house rules is plain text of up to {LONGEST_SUMMARY} letters.")
    return HouseRules(name, summary, rules.options, rules.saved)


def _write(path: Path, every: list[HouseRules]) -> None:
    text = to_text(every)
    if len(text.encode()) > MOST_BYTES:
        raise InputError("There is no room for more house rules for this game. Delete some first.")
    write_whole(path, text)


def _merged(every: Iterable[HouseRules]) -> list[HouseRules]:
    return list({_key(rules.name): rules for rules in every}.values())


def _key(name: str) -> str:
    return " ".join(name.casefold().replace("-", " ").split())
