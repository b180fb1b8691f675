"""Reading a game's folder into all that the server needs in order to offer it. This runs the game's code."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cardwright.engine.box import Box, options_of
from cardwright.engine.options import Value
from cardwright.errors import InputError
from cardwright.library import house_rules
from cardwright.library.boxes import fill_box
from cardwright.library.folders import BUILT_IN, ShelvedGame, has_only_cards, may_have_rulebook, plug_ins
from cardwright.library.groups import grouping
from cardwright.library.house_rules import HouseRules
from cardwright.library.opening import find_game
from cardwright.library.roster import bots_of, first_opponent, seat_bots, usual_bot
from cardwright.library.shelf import game_from, home_of
from cardwright.library.unfinished import is_free
from cardwright.remedies import Notice, worded_within
from cardwright.rulebook.reading.grammar import grammar
from cardwright.web import limits
from cardwright.web.games.boxes import Packed, pack, warnings_of
from cardwright.web.games.display import Drawn, as_json, rules_html
from cardwright.web.games.guard import RulesFailed, guarded
from cardwright.web.games.stamps import Stamp
from cardwright.web.refusal import Refusal
from cardwright.web.remedies import by_editing

SAMPLES = 5

Source = str | Path  # a name on the shelf, or a folder


@dataclass(frozen=True)
class Defaults:
    """How a game's new tables start out. It is sent to workers, so `open` must pickle."""

    open: Callable[[ShelvedGame], Box] = fill_box
    bots: str | None = None
    reads: tuple[Path, ...] = ()  # the files outside the game's folder that `open` does


class Listing(NamedTuple):
    name: str
    title: str
    home: Path
    is_edition: bool


@dataclass
class Offer:
    game: Listing
    source: Source
    usual: Packed
    bots: list[str]
    house_rules: list[HouseRules]
    drawn: Drawn
    rules_html: str
    entry: dict[str, Any]  # for the home page
    sheet_warnings: list[str]  # those that no choice of seats or options changes

    @property
    def id(self) -> str:
        return self.usual.kit.game


@dataclass
class Reading:
    """An offer or a problem, either of which stands until one of the stamps changes."""

    stamps: list[Stamp] = field(default_factory=list)
    offer: Offer | None = None
    problem: str = ""
    misfit: str = ""  # why it is offered without the defaults


def locate(name: str, trust: bool) -> Source:
    """Where a game that was named on the command line is."""
    with guarded(limits.OPENING_SECONDS):
        game = find_game(name, trust=trust)
    return game.name if _is_installed(game) else game.home


def first_stamps(source: Source, data: Path, defaults: Defaults) -> list[Stamp]:
    """Those that can be taken without running the game's code."""
    return [Stamp.of(path) for path in (home_of(source, data), *defaults.reads) if path]


def read(source: Source, data: Path, defaults: Defaults, or_without: bool) -> Reading:
    """Each stamp is taken before its files are read, so that no save is missed."""
    reading = Reading(first_stamps(source, data, defaults))
    if (home := home_of(source, data)) and (may_have_rulebook(home) or has_only_cards(home)):
        grammar()  # which is slow the very first time, and is no fault of the game's
    try:
        with guarded(limits.OPENING_SECONDS):
            game = game_from(source, data)
        others = {game.folder, game.home, house_rules.saved_file(game, data)}
        reading.stamps += map(Stamp.of, others - {stamp.path for stamp in reading.stamps})
        try:
            box, bots = _filled(game, defaults)
        except InputError as misfit:
            if not or_without or defaults == Defaults() or isinstance(misfit, RulesFailed):
                raise
            reading.misfit = Notice(misfit)
            box, bots = _filled(game, Defaults())
        reading.offer = _offer(source, game, box, bots, data)
        reading.stamps += reading.offer.drawn.stamps
    except InputError as mistake:
        reading.problem = problem_of(mistake)
    return reading


def problem_of(mistake: InputError) -> str:
    """Problems are for the host alone, who may have the details."""
    return mistake.details if isinstance(mistake, RulesFailed) else Notice(mistake)


def save_house_rules(
    source: Source, data: Path, name: str, summary: str, options: Mapping[str, Value], replace: bool
) -> HouseRules:
    game = _found(source, data)
    if not replace and (taken := house_rules.called(name, house_rules.house_rules(game, data))):
        raise Refusal(409, f'There are already house rules called "{taken.name}".')
    return house_rules.save_house_rules(game, name, options, summary, data)


def delete_house_rules(source: Source, data: Path, name: str) -> None:
    house_rules.delete_house_rules(_found(source, data), name, data)


def add_pack(file: Path, data: Path) -> tuple[str, str]:
    """Its name and title. A pack with code in it is always refused: only the command line can consent."""
    from cardwright.library.packs.installing import shelve_pack

    with guarded(limits.READING_SECONDS):
        try:
            game = shelve_pack(file, data)
        except OSError as error:
            raise Refusal(507, f"The pack could not be saved: {error.strerror}.") from None
    return game.name, str(game.title)


def _found(source: Source, data: Path) -> ShelvedGame:
    with guarded(limits.OPENING_SECONDS):
        return game_from(source, data)


def _filled(game: ShelvedGame, defaults: Defaults) -> tuple[Box, list[str]]:
    """The bots are those that the host named, if any."""
    with guarded(limits.READING_SECONDS):
        box = defaults.open(game)
    with guarded(limits.OPENING_SECONDS):
        return box, seat_bots(box, defaults.bots) if defaults.bots else []


def _is_installed(game: ShelvedGame) -> bool:
    """Such rules are found again by name, since the installation may move."""
    installed = game.folder.parent == BUILT_IN or game.name in plug_ins()
    return installed and game.base is None and find_game(game.name) == game


def _offer(source: Source, game: ShelvedGame, box: Box, bots: list[str], data: Path) -> Offer:
    rules = game.base or game
    usual = pack(box, game.name, rules.name if _is_installed(rules) else str(rules.folder))
    drawn = Drawn(usual.cards, box.cards_folder, usual.kit.title)
    sets = house_rules.house_rules(game, data)
    with guarded(limits.OPENING_SECONDS):
        page = rules_html(box.rules_page)
        first, bots = bots[0] if bots else first_opponent(box), bots or [usual_bot(box)]
        entry = json.loads(as_json(_entry(box, drawn, first, sets)))  # with no class of the designer's left
    entry |= grouping(game)._asdict()
    listing = Listing(game.name, entry["title"], game.home, game.base is not None)
    of_the_rules = warnings_of(box)
    of_the_sheet = [warning for warning in entry["warnings"] if warning not in of_the_rules]
    return Offer(listing, source, usual, [str(bot) for bot in bots], sets, drawn, page, entry, of_the_sheet)


def _entry(box: Box, drawn: Drawn, bot: str, sets: list[HouseRules]) -> dict[str, Any]:
    found = drawn.faces()
    one_of_each_type = {face["type"] or key: face for key, face in reversed(found["faces"].items())}
    return {
        "title": box.title,
        "summary": box.rules.summary,
        "free": is_free(box),
        "min_players": box.rules.min_players,
        "max_players": box.rules.max_players,
        "players": box.players,
        "who_starts": box.rules.who_starts,
        "options": [
            {
                **option.to_json(),
                "default": box.options[option.name],
                "twist": option not in box.rules.options,
            }
            for option in options_of(box.rules)
        ],
        "bots": [{"name": name, "summary": each.summary} for name, each in bots_of(box).items()],
        "bot": bot,
        "house_rules": [rules.to_json() for rules in sets],
        "samples": list(one_of_each_type.values())[::-1][:SAMPLES],
        "back": next(iter(found["backs"].values()), None),
        "warnings": worded_within(box.warnings, by_editing),
    }
