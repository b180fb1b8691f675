"""A line as a phrase, or else what was understood of it and what could come next."""

from collections import Counter
from functools import cache, reduce

from cardwright.errors import nearest
from cardwright.rulebook.problems import Mistake, Problem, Rewording
from cardwright.rulebook.reading.free_text import ENDS
from cardwright.rulebook.reading.grammar import grammar
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import END, NAMES, Phrase, Stuck, parse
from cardwright.rulebook.reading.rewording import advice_on, verbs_for
from cardwright.rulebook.reading.words import JOINING_WORDS, Vocabulary, Word, in_number_of, key_of
from cardwright.wording import listed

_MOST_OFFERED = 8
_OPEN_WORDS = {
    **dict.fromkeys(ENDS, "a name of your own"),
    "INT": "a whole number",
    "QUOTED": "words in quotes",
    "NAME": "a name from the rulebook or the card list",
    "MARK": "a name from the rulebook or the card list",
    "FLAG": 'something that is "yes or no"',
    "ACTION": "an action of your own",
    END: "the end of the line",
}
_EXAMPLES = {
    "title": 'The first line gives the name and the players, as in "Manor, for 2 to 4 players".',
    "heading": 'A line with no indent starts a part of the rules, such as "The table has", '
    '"Each player has", "When the game starts", "On your turn", "The game ends when", "To" and an action, '
    'or a name and "means".',
    "piece": 'Name a place or a number, as in "a Deck, face down" or "Coins, starting at 3".',
}


def understand(entry: Entry, start: str, names: Vocabulary) -> Phrase:
    try:
        return parse(entry, start, names)
    except Stuck as stuck:
        raise Mistake(_problem(stuck, start, names)) from None


def starts_a_step(word: Word) -> bool:
    verbs = _openings("line") - _openings("formula")
    return any(set(each) & verbs for each in grammar().keywords.starting(word.stem).values())


@cache
def _openings(start: str) -> frozenset[str]:
    return frozenset(each for each in grammar().rows[grammar().starts[start]] if each.upper() == each)


def _problem(stuck: Stuck, start: str, names: Vocabulary) -> Problem:
    words, line, at = stuck.entry.words, stuck.entry.line, stuck.at
    if advice := advice_on(line.text, start):
        marked = words[min(at, len(words) - 1)]
        offers = (Rewording(advice.label, advice.text), *advice.others)
        return Problem(advice.message, line, marked.start, marked.end, offers)
    if at == len(words):
        message = f"This stops short. {_what_could_come(stuck.could_come, start, at)}"
        return Problem(message, line, words[-1].start, words[-1].end)
    word = words[at]
    understood = _understood(stuck.entry, at)
    if word.kind == "mark" and word.text in '"“”„«»':
        return Problem("These quotes are never closed.", line, word.start, word.end)
    guess = _guess(stuck, names)
    if "GAIN" in stuck.could_come and (verbs := verbs_for(words[at:], names, is_misspelled=bool(guess))):
        quoted = " or ".join(f'"{verb}"' for verb in verbs)
        problem = Problem(f'"{word.text}" is not a step. Write {quoted}.', line, word.start, word.end)
        return reduce(Problem.offering, verbs, problem)
    if renamed := _renamed(stuck, names, is_misspelled=guess.partition('"')[2][:1].isupper()):
        return renamed
    is_name = word.kind == "word" and at and word.text[0].isupper() and "NAME" in stuck.could_come
    if is_name and not names.starting(word.stem):
        columns = list(names.spelled.get("COLUMN", {}).values())
        if not guess and words[at - 1].stem in ("its", "'s", "whose"):
            guess = f"The card list has the columns {listed(columns, 12)}."
        remedy = guess or 'List it under "The table has" or "Each player has", or say what it "means".'
        message = f'"{understood}" is understood, but nothing is called "{word.text}". {remedy}'
        return Problem(message, line, word.start, word.end)
    like = "" if guess or start == "title" else _like(words, at)
    opening = (
        f'"{understood}" is understood, but not "{word.text}" after it.'
        if at
        else f'"{word.text}" cannot start this line.'
    )
    message = " ".join(filter(None, [opening, guess, _what_could_come(stuck.could_come, start, at), like]))
    return Problem(message, line, word.start, word.end)


def _understood(entry: Entry, at: int) -> str:
    text = entry.line.text[entry.words[0].start : entry.words[at - 1].end] if at else ""
    return text if len(text) <= 70 else f"…{text[-70:].partition(' ')[2]}"


def _renamed(stuck: Stuck, names: Vocabulary, is_misspelled: bool) -> Problem | None:
    """A name that shares a word with one of the game's, as Storm Crow does with Storm Raven."""
    words, line = stuck.entry.words, stuck.entry.line

    def is_capital(at: int) -> bool:
        return 0 < at < len(words) and words[at].kind == "word" and words[at].text[0].isupper()

    def touch(at: int) -> bool:
        return is_capital(at) and is_capital(at + 1) and words[at].end + 1 == words[at + 1].start

    first = last = stuck.at
    while touch(first - 1):
        first -= 1
    while touch(last):
        last += 1
    if not is_capital(first) or (is_misspelled and first == last):
        return None
    typed, known = line.text[words[first].start : words[last].end], names.spelled.get("NAME", {})
    stems = set(key_of(typed))
    akin = {key: text for key, text in known.items() if stems.intersection(key) and not stems > set(key)}
    if key_of(typed) in known or not (meant := nearest(typed, akin.values(), cutoff=0.3)):
        return None
    wording = meant if key_of(meant) in names.spelled.get("COLUMN", {}) else in_number_of(typed, meant)
    understood = _understood(stuck.entry, first)
    message = f'"{understood}" is understood, but nothing is called "{typed}". Did you mean "{meant}"?'
    return Problem(message, line, words[first].start, words[last].end).offering(wording)


def _like(words: list[Word], at: int) -> str:
    """The reference's example that shares the rarest words with those around the trouble."""
    weights: Counter[str] = Counter()
    for index, word in {each.stem: (index, each) for index, each in enumerate(words)}.values():
        using = _examples_by_word().get(word.stem, [])
        for example in using if grammar().keywords.starting(word.stem) else []:
            weights[example] += 1000 // len(using) // (1 + abs(index - at))
    fitting = _examples_by_word().get(words[at].stem, [])
    weights = Counter({example: weights[example] for example in fitting})
    return "".join(
        f"The reference has: {example}" for example, weight in weights.most_common(1) if weight >= 60
    )


@cache
def _examples_by_word() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for example in grammar().examples:
        for stem in set(key_of(example)):
            found.setdefault(stem, []).append(example)
    return found


def _guess(stuck: Stuck, names: Vocabulary) -> str:
    """The misspelling may lie within a phrase of several words, and so after where the reading stopped."""
    valid = [
        phrase for each in stuck.could_come for phrase in grammar().phrases.get(each, []) if len(phrase) > 2
    ]
    valid += [
        text for each in NAMES if each in stuck.could_come for text in names.spelled.get(each, {}).values()
    ]
    typed = [word.text for word in stuck.entry.words[stuck.at :]]
    fewest = 2 if typed[0].lower() in JOINING_WORDS else 1  # "and" is no slip for "Hand"
    for size in range(min(len(typed), 4), fewest - 1, -1):
        text = " ".join(typed[:size])
        alike = [each for each in valid if each.count(" ") == size - 1 and abs(len(each) - len(text)) < 4]
        if (
            found := nearest(text, alike, cutoff=0.7 if size == 1 else 0.85)
        ) and found.casefold() != text.casefold():
            return f'Did you mean "{found}"?'
    return ""


def _what_could_come(terminals: set[str], start: str, at: int) -> str:
    if start in _EXAMPLES and (at == 0 or start == "title"):
        return _EXAMPLES[start]
    left, offered = set(terminals), []
    verbs = _openings("line") - _openings("formula")
    if len(left & verbs) > 20:
        left -= verbs | {"ACTION"}
        offered.append('a step such as "draw", "move", "gain", "choose" or "set"')
    if len(left & _openings("formula")) > 20:
        left -= _openings("formula") - {"_IS", "_HOLDS"} | {END} - terminals
        offered.append('a card, player, place or number, such as "your Hand", "a rival" or "2 cards"')
    phrases = grammar().phrases
    ranked = sorted(
        left, key=lambda each: (each in _AFTER_ANY_VALUE, each not in _OPEN_WORDS, phrases.get(each, [""])[0])
    )
    offered += [
        _OPEN_WORDS.get(each) or f'"{phrases[each][0]}"'
        for each in ranked
        if each in _OPEN_WORDS or each in phrases
    ]
    offered = list(dict.fromkeys(offered))
    shown = offered[:_MOST_OFFERED] + ["others"] * (len(offered) > _MOST_OFFERED)
    return f"Next could come {', '.join(shown[:-1])}{' or ' * (len(shown) > 1)}{shown[-1]}." if shown else ""


# They could follow nearly anything, so they are the least help.
_AFTER_ANY_VALUE = {
    *(
        "PLUS",
        "_MINUS",
        "_MULTIPLIED",
        "_SHARED_BY",
        "_OR_ELSE",
        "_WITH_MOST",
        "_WITH_LEAST",
        "_WITH_MOST_OF",
    ),
    *(
        "_WITH_LEAST_OF",
        "_UNDER",
        "AFTER",
        "BEFORE",
        "CALLED",
        "_PER",
        "_OTHER_THAN",
        "OF",
        "CARD",
        "_THROUGH",
    ),
}
