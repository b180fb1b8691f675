"""The rules for people, in Markdown, made from a rulebook's own lines."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardwright.engine.card import Card
from cardwright.engine.options import Option
from cardwright.rulebook.problems import Line, Report
from cardwright.rulebook.reading.front import front_of
from cardwright.rulebook.reading.outline import Entry, notes, outline
from cardwright.rulebook.retelling import Told, capital, card_text, in_a_line, retold, sentence
from cardwright.wording import counted, listed

MOST_CARDS = 200  # rows in the table of cards
_DEEPEST = 8  # lists within lists, past which Markdown's readers give up

_FRONT, _TABLE, _SETTING_UP, _PLAYING = "", "What is on the table", "Setting up", "Playing"
_ACTIONS, _ENDING, _TERMS = "Actions", "Ending and scoring", "What the words mean"
# By the stems that a heading starts with. Any other explains a term.
_SECTIONS = {
    r"(table|each (player|team|card)) have": _TABLE,
    r"when (game|a round) start": _SETTING_UP,
    r"(when )?(game|a round) end": _ENDING,
    r"on your turn|when ": _PLAYING,
    r"to (?!.*\bmean\b)": _ACTIONS,
}
_TERM = re.compile(r"(?i)^(\w.*?\w)(?= (?:means?|go|goes) )")
_CARD_MARKUP = re.compile(r"[*_~<\[{\\]|:\w+:")
_EMPHASIS = re.compile(r"\*\*|</?[bi]>")
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]|^[-+=]|(?<=\d)[.)](?=\s|$)")


@dataclass
class _Notes:
    """Each is told with the line that it is about, known by that line's number."""

    before: dict[int, list[str]] = field(default_factory=dict)
    after: dict[int, list[str]] = field(default_factory=dict)


def page_of(text: str, title: str, cards: list[Card]) -> str:
    front, entries = front_of(text), outline(text, Report())
    noted, rules = _placed(notes(text), entries), {entry.line for entry in front.rules}
    sections: dict[str, list[str]] = {
        name: [] for name in (_FRONT, _TABLE, _SETTING_UP, _PLAYING, _ACTIONS, _ENDING, _TERMS)
    }
    for entry in entries:
        name = _section_of(entry) if entry.line in rules else _FRONT
        sections[name] += noted.before.get(entry.line.number, [])
        sections[name] += _rule(entry, name == _TERMS, noted, front.options) if name != _FRONT else []
        sections[name] += noted.after.get(entry.line.number, [])
    sections |= {"Options": _options(front.options), "The cards": _cards(cards)}

    least = f"{front.least_players} to " * (front.least_players < front.most_players)
    teams = f", in {counted(front.teams, 'team')}" * (front.teams > 1) + ", as one team" * (front.teams == 1)
    seats = f"*For {least}{counted(front.most_players, 'player')}{teams}*"
    blocks = [f"# {_text(title)}", seats, _text(front.summary)]
    if front.who_starts:
        sections[_SETTING_UP].insert(0, f"**Who starts:** {_text(front.who_starts)}")
    for name, paragraphs in sections.items():
        blocks += [name and f"## {name}", *paragraphs] if paragraphs else []
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section_of(entry: Entry) -> str:
    stems = " ".join(word.stem for word in entry.words)
    return next((name for start, name in _SECTIONS.items() if re.match(start, stems)), _TERMS)


def _placed(every: list[Line], entries: list[Entry]) -> _Notes:
    """An indented note follows the line above. Any other leads a heading that it touches, or ends one."""
    noted = _Notes()
    headings = {entry.line.number: entry for entry in entries}
    owners = {each.line.number: number for number, top in headings.items() for each in top.and_all_under()}
    leads, numbers = {number: number for number in headings}, sorted(owners)
    for note in reversed(every):
        above = numbers[max(bisect(numbers, note.number) - 1, 0)] if numbers else 0
        if not note.indent and note.number + 1 in leads:
            leads[note.number] = leads[note.number + 1]
            noted.before.setdefault(leads[note.number], []).insert(0, _sentence(note.text))
        elif numbers:
            noted.after.setdefault(above if note.indent else owners[above], []).insert(
                0, _sentence(note.text)
            )
    return noted


def _with_values(told: Told, options: dict[str, Option]) -> Told:
    """A number that is an option is given where it is used: "starting at Tank (usually 15)"."""
    values = {
        name.casefold(): option.default
        for name, option in options.items()
        if not (option.choices or isinstance(option.default, bool))
    }
    if not values:
        return told
    names = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))

    def with_value(found: re.Match[str]) -> str:
        is_named = found[1] and not found[1].islower() and found[1].casefold() in values
        return f"{found[0]} (usually {values[found[1].casefold()]})" if is_named else found[0]

    words = re.sub(rf"""(?i)"[^"]*"|\b({names})\b(?!['’])""", with_value, told.words)
    return Told(words, told.number, [_with_values(each, options) for each in told.under])


def _rule(entry: Entry, is_a_term: bool, noted: _Notes, options: dict[str, Option]) -> list[str]:
    told = [_with_values(each, options) for each in retold([entry])]
    if told and told[0].under:
        return [f"### {_sentence(told[0].words)}", "\n".join(_items(told[0].under, noted, 0))]
    if not told or entry.under:
        return []
    words = _text(sentence(told[0].words))
    return [_TERM.sub(r"**\1**", words, count=1) if is_a_term else words]


def _items(lines: list[Told], noted: _Notes, depth: int) -> Iterator[str]:
    for words, number, under in lines:
        asides = [f"*{note}*" for note in noted.after.get(number, [])]
        item = " — ".join([_sentence(words) + ":" * bool(under), *asides])
        yield "  " * min(depth, _DEEPEST - 1) + f"- {item}"
        yield from _items(under, noted, depth + 1)


def _options(options: dict[str, Option]) -> list[str]:
    def choices(option: Option) -> str:
        if isinstance(option.default, bool):
            return "yes or no"
        return ", ".join(option.choices) or f"{option.low:,} to {option.high:,}"

    def usual(option: Option) -> str:
        return ("no", "yes")[option.default] if isinstance(option.default, bool) else str(option.default)

    rows = [[name, usual(option), choices(option), option.help] for name, option in options.items()]
    return _table(["Option", "Usually", "Can be", "What it changes"], rows)


def _cards(cards: list[Card]) -> list[str]:
    """Those that do something. Cards that do the same share a row."""
    by_effect: dict[str, list[Card]] = {}
    for card in cards:
        if card.count and (effect := _effect_of(card)):
            by_effect.setdefault(effect, []).append(card)
    rows = [
        [listed([card.name for card in alike], most=8), str(sum(card.count for card in alike)), effect]
        for effect, alike in list(by_effect.items())[:MOST_CARDS]
    ]
    unlisted, rest = [card for card in cards if card.count and not _effect_of(card)], []
    if len(by_effect) > MOST_CARDS or (rows and any(card.text for card in unlisted)):
        rest = ["The other cards say what they do."]
    elif rows and unlisted:
        rest = ["The other cards have no rules of their own."]
    return _table(["Card", "Copies", "What it does"], rows) + rest


def _effect_of(card: Card) -> str:
    """In the card's own words, if it has any that need no icons or styles."""
    does = card.cells.get("does", "").strip()
    own = card.text if does else _EMPHASIS.sub("", card.text)
    if own not in ("", card_text(does)) and not _CARD_MARKUP.search(own):
        return own
    said = in_a_line(retold(outline(does, Report())))
    return said and sentence(said)


def _table(headers: list[str], rows: list[list[str]]) -> list[str]:
    """Less any column with nothing in it."""
    used = [at for at in range(len(headers)) if any(row[at] for row in rows)]
    lines = [[_text(row[at]) for at in used] for row in [headers, *rows]]
    lines.insert(1, ["---"] * len(used))
    return ["\n".join(f"| {' | '.join(line)} |" for line in lines)] if rows else []


def _sentence(words: str) -> str:
    return _text(capital(words))


def _text(words: str) -> str:
    """The designer's words, which Markdown is to show and not to obey."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
