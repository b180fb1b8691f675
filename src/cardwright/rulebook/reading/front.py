"""What a rulebook says of itself, which can be known with no cards: its title, seats and options."""

from dataclasses import dataclass, field
from functools import lru_cache

from cardwright.engine.game import Game
from cardwright.engine.options import TWISTS, Option, Value
from cardwright.engine.seats import MOST_PLAYERS
from cardwright.errors import too_new
from cardwright.rulebook.limits import LARGEST_FILE, LARGEST_NUMBER, MOST_TURNS
from cardwright.rulebook.problems import Mistake, Problem, Report
from cardwright.rulebook.reading.outline import Entry, outline
from cardwright.rulebook.reading.parser import Phrase
from cardwright.rulebook.reading.understanding import understand
from cardwright.rulebook.reading.words import Vocabulary, key_of

VERSION = 1
_OPENINGS = {
    key_of(text): kind
    for text, kind in {
        "about:": "about",
        "who starts:": "who_starts",
        "option:": "setting",
        "players form": "teams",
        "turn limit:": "turn_limit",
    }.items()
}
_TURN = key_of("on your turn")
_WHOLE_LINES = {
    key_of(f"{each} has"): f"{each.split()[-1]}_has"
    for each in ("table", "each player", "each team", "each card")
}


@dataclass
class Front:
    title: str = ""
    summary: str = ""
    who_starts: str = ""
    least_players: int = 1
    most_players: int = MOST_PLAYERS
    usual_players: int = 4
    teams: int = 0
    turn_limit: int = Game.max_turns
    options: dict[str, Option] = field(default_factory=dict)  # by the designer's names
    rules: list[Entry] = field(default_factory=list)  # all else
    report: Report = field(default_factory=Report)
    is_readable: bool = True

    @property
    def has_turns(self) -> bool:
        """Without any, a game is played at the free table."""
        return any(tuple(word.stem for word in entry.words[:3]) == _TURN for entry in self.rules)


def heading_kind(entry: Entry) -> str:
    """Of the headings that must be found before any name is known."""
    stems = tuple(word.stem for word in entry.words)
    if len(stems) == 2 and stems[0] == "rulebook":
        return "version"
    if (
        "mean" not in stems
        and ":" not in stems
        and stems[0] not in ("when", "on", "to", "a", "game")
        and "go" in stems[1:3]
    ):
        return "order"
    return _WHOLE_LINES.get(stems) or _OPENINGS.get(stems[:2]) or _OPENINGS.get(stems[:3], "")


@lru_cache(maxsize=32)
def front_of(text: str) -> Front:
    front = Front()
    problems = front.report.problems
    if len(text) > LARGEST_FILE:
        problems.append(Problem(f"It has {len(text):,} letters, and the limit is {LARGEST_FILE:,}."))
    entries = [] if problems else outline(text, front.report)
    front.is_readable = bool(entries)
    if not entries and not problems:
        problems.append(Problem('It is empty. Start with a line such as "Manor, for 2 to 4 players".'))
    for entry in entries:
        kind = heading_kind(entry)
        try:
            if entry is entries[0] and not entry.under:
                _title(front, understand(entry, "title", Vocabulary()))
            elif kind in ("version", *_OPENINGS.values()):
                _heading(front, entry)
            else:
                front.rules.append(entry)
                if entry is entries[0]:
                    _title(front, understand(entry, "title", Vocabulary()))
                    raise Mistake(
                        Problem(
                            "Take the indent off the lines after the title.", front.rules.pop().under[0].line
                        )
                    )
        except Mistake as mistake:
            problems += filter(None, [mistake.problem])
    if front.rules and not any(heading_kind(entry) == "version" for entry in entries):
        (problems if front.has_turns else front.report.warnings).append(
            Problem(f'Under the title, add the line "Rulebook {VERSION}": the version of the language.')
        )
    if front.teams > front.least_players:
        problems.append(Problem(f"{front.teams} teams need at least {front.teams} players.", entries[0].line))
    return front


def _title(front: Front, phrase: Phrase) -> None:
    title, seats = phrase.parts[:2]
    low, high = seats.parts[0].number, seats.parts[-1].number
    front.title = title.entry.line.text[: title.words[-1].end]
    if not 1 <= low <= high <= MOST_PLAYERS:
        raise seats.mistake(f"A game is for 1 to {MOST_PLAYERS} players, with the lower number first.")
    front.least_players, front.most_players = low, high
    if usual := phrase.part("INT"):
        if not low <= usual.number <= high:
            raise usual.mistake(f"That is not from {low} to {high}.")
        front.usual_players = usual.number


def _heading(front: Front, entry: Entry) -> None:
    phrase = understand(entry, "heading", Vocabulary())
    if phrase.kind in ("about", "who_starts"):
        text = " ".join(
            [
                entry.line.text[entry.words[phrase.parts[0].first - 1].end :],
                *(each.line.text for each in entry.under),
            ]
        )
        setattr(front, "summary" if phrase.kind == "about" else "who_starts", text.strip())
    elif phrase.kind == "version" and phrase.parts[0].number != VERSION:
        front.is_readable = phrase.parts[0].number < VERSION
        raise phrase.mistake(too_new("This rulebook", phrase.parts[0].number, VERSION))
    elif phrase.kind == "teams":
        if not 1 <= phrase.parts[0].number <= MOST_PLAYERS:
            raise phrase.mistake(f"There can be from 1 to {MOST_PLAYERS} teams.")
        front.teams = phrase.parts[0].number
    elif phrase.kind == "turn_limit":
        if not 1 <= phrase.parts[0].number <= MOST_TURNS:
            raise phrase.mistake(f"The limit can be from 1 to {MOST_TURNS:,} turns.")
        front.turn_limit = phrase.parts[0].number
    elif phrase.kind == "setting":
        option = _option(phrase)
        if option.name in [each.name for each in (*front.options.values(), *TWISTS)]:
            raise phrase.parts[0].mistake("Another option has that name.")
        front.options[phrase.parts[0].text] = option
    if entry.under and phrase.kind not in ("about", "who_starts"):
        raise Mistake(Problem("Take the indent off this line.", entry.under[0].line))


def _option(phrase: Phrase) -> Option:
    name = "_".join(phrase.parts[0].text.casefold().replace("-", " ").replace("=", " ").split())
    usually, bounds, words, described = (
        phrase.part(kind) for kind in ("usually", "bounds", "one_of", "help")
    )
    help = described.parts[0].text if described else ""
    if words:
        choices = [item.text for item in words.parts[0].parts]
        return Option(name, choices[0], help, choices=choices)
    if usually is None:
        raise phrase.mistake(
            'Add "usually 3", "usually no", or "one of" and its words with the usual one first.'
        )
    if usually.parts[0].kind != "INT":
        return Option(name, usually.parts[0].kind == "yes", help)
    default: Value = usually.parts[0].number
    low, high = (
        (each.number for each in bounds.parts)
        if bounds
        else (min(0, int(default)), max(100, 2 * int(default)))
    )
    if not -LARGEST_NUMBER <= low <= int(default) <= high <= LARGEST_NUMBER:
        raise usually.mistake(f"That is not from {low} to {min(high, LARGEST_NUMBER)}.")
    return Option(name, default, help, low=low, high=high)
