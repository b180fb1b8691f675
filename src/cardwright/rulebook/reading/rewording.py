"""Sentences that come naturally and are not the language's, with the language's way to say each."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from cardwright.rulebook.problems import Rewording
from cardwright.rulebook.reading.grammar import grammar
from cardwright.rulebook.reading.words import Vocabulary, Word


class Advice(NamedTuple):
    message: str
    label: str
    text: str  # in place of the whole line
    others: tuple[Rewording, ...] = ()  # less likely


_Adviser: TypeAlias = Callable[[re.Match[str]], Advice]
_ADVISERS: list[tuple[str, re.Pattern[str], _Adviser]] = []
_OF_ONE_PLAYER = {"have": "has", "hold": "holds", "are": "is", "do": "does"}
_EVERYDAY_VERBS = {
    **dict.fromkeys(["make", "get", "earn", "receive", "collect", "produce", "obtain", "recover"], "gain"),
    **dict.fromkeys(["spend", "use", "consume"], "pay"),
    **dict.fromkeys(["forfeit", "drop"], "lose"),
}
_FOR_CARDS = {"gain": "draw", "pay": "discard", "lose": "discard"}


def advice_on(text: str, start: str) -> Advice | None:
    """For a line that could not be read from the grammar's `start`."""
    for where, pattern, adviser in _ADVISERS:
        if start in where.split() and (found := pattern.fullmatch(text.rstrip(" ."))):
            return adviser(found)
    return None


def verbs_for(words: list[Word], names: Vocabulary, is_misspelled: bool) -> list[str]:
    """What to put for the first of these words, if it is a verb with an amount, as in "make 2 Coins"."""
    verb, *rest = words
    is_counted = bool(rest) and (rest[0].kind == "number" or rest[0].stem == "a")
    stems = tuple(word.stem for word in rest[is_counted:])
    is_number = any(stems[: len(key)] == key for key in names.spelled.get("AMOUNT", {}))
    if verb.stem in _EVERYDAY_VERBS and stems and (is_counted or is_number):
        meant = _EVERYDAY_VERBS[verb.stem]
        verbs = [_FOR_CARDS[meant] if "card" in stems[:2] and not is_number else meant]
    elif is_counted and is_number and verb.kind == "word" and not is_misspelled:
        verbs = [] if grammar().keywords.starting(verb.stem) else ["gain", "pay", "lose"]
    else:
        return []
    verbs = [each + "s" * (verb.text.lower() == f"{verb.stem}s") for each in verbs]
    return [each.capitalize() if verb.text[0].isupper() else each for each in verbs]


def _advises(where: str, pattern: str) -> Callable[[_Adviser], _Adviser]:
    def enter(adviser: _Adviser) -> _Adviser:
        _ADVISERS.append((where, re.compile(pattern, re.IGNORECASE), adviser))
        return adviser

    return enter


@_advises(
    "line option heading",
    r"(.*?)\b(?:(?:turn|flip|lay|set)(s?) (?:up|over|face up|out)|flip(s?)) "
    r"(?!(?:it|that|your|their|the (?:top|bottom) \w+ in)\b)([^,;:\"]+?)(?: face up)? (in|into|on|onto|to) "
    r"(?!(?:\w+ )*(?:deck|hand)\b)([^\"]+)",
)
def _laying_out(found: re.Match[str]) -> Advice:
    opening, s, cards, joint, place = found[1], found[2] or found[3] or "", *found.group(4, 5, 6)
    showing = Rewording(f"reveal{s}", f"{opening}reveal{s} {cards} in {place}")
    may_lie_there = joint.lower() == "in" and " from " not in cards
    return Advice(
        f'To lay cards out, write "deal{s} {cards} to" and the place.'
        + f' To show cards that are there already, write "reveal{s}".' * may_lie_there,
        f"deal{s} {cards} to",
        f"{opening}deal{s} {cards} to {place}",
        (showing,) * may_lie_there,
    )


@_advises(
    "line option heading",
    r"(.*?)\b(?:(?:turn|flip)(s?) (?:up|over|face up)|flip(s?)(?= the top))"
    r"( (?:the|an?|\d+|it|that|your)\b.*)",
)
def _turning_up(found: re.Match[str]) -> Advice:
    verb = f"reveal{found[2] or found[3] or ''}"
    return Advice(
        f'To show a card where it lies, write "{verb}". To lay it out, write "deal 1 card to" and a place.',
        verb,
        found[1] + verb + found[4],
    )


@_advises(
    "heading",
    r"(the team|(?:the|all(?: the)?) players|everyone|everybody|we|you"
    r"|an? (?:player|team)|the (?:first )?player)"
    r" (win|lose)s?(?: the game)?,? (when|if|once|as soon as|after) (.+)",
)
def _winning_when(found: re.Match[str]) -> Advice:
    who, verb, test = found[1].lower(), found[2].lower(), found[4]
    outcome = f"you {verb}" if who == "you" else f"everyone {verb}s"
    if who.startswith("a ") or who.endswith("player"):
        one = "a team" if who.endswith("team") else "a player"
        named = re.sub(r"(?i)^their\b", f"{one}'s", test)
        named = re.sub(r"(?i)^they (\w+)", lambda it: f"{one} {_OF_ONE_PLAYER.get(it[1], it[1])}", named)
        test, outcome = named, f"{'they' if named != test else 'you'} {verb}"
    return _ending(f"The game ends {'after' if found[3].lower() == 'after' else 'when'} {test}", outcome)


def _ending(ending: str, outcome: str) -> Advice:
    return Advice(
        f'Write "{ending}", with "{outcome}" indented under it.', "The game ends…", f"{ending}\n  {outcome}"
    )


_FIRST_TO = (
    r"(?:(?:the )?first(?: (player|team|person|one))? (?:to|with|who)|whoever)"
    r"(?: (?:have|has|(?:hold|reach|get|collect|earn|gain|score|make)(?:e?s)?)(?: to)?)? "
    r"(?:empt(?:y|ies) their (.+?)|((?:\d+|an?|no|at least|more than|exactly"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen) .+?))"
    r"(?: first)? (?:wins(?: the game)?|is the winner)"
)


def _goal(found: re.Match[str]) -> str:
    one = "a team" if (found[1] or "").lower() == "team" else "a player"
    return f"{one}'s {found[2]} is empty" if found[2] else f"{one} has {found[3]}"


@_advises("heading", _FIRST_TO)
def _first_to_as_an_ending(found: re.Match[str]) -> Advice:
    return _ending(f"The game ends when {_goal(found)}", "they win")


@_advises("line", _FIRST_TO)
def _first_to_as_a_step(found: re.Match[str]) -> Advice:
    step = f"if {_goal(found)}, they win"
    return Advice(f'Write "{step}".', step, step)


@_advises(
    "line option heading",
    r"(.*?)\b(?!takes? (?:another|an extra) turn)"
    r"(?:(?:play|go)(e?s)? again|(?:take|get|gain|play|have|ha(?=s))(s?) "
    r"(?:another|a second|(?:one|1) more|an additional|an extra|a bonus) (?:turn|go))\b([^:\"]*)",
)
def _going_again(found: re.Match[str]) -> Advice:
    step = f"take{'s' if found[2] or found[3] else ''} an extra turn"
    return Advice(f'Write "{step}".', step, found[1] + step + found[4])


@_advises(
    "line option",
    r"([^:;]+: |if [^,]+, |otherwise, )?"
    r"([^;\"]+?),? unless you ((?:discard|pay|reveal|give|lose|move|return) [^;\"]+)",
)
def _unless_you_act(found: re.Match[str]) -> Advice:
    opening, penalty, escape = found[1] or "", found[2], found[3]
    is_from_hand = escape.lower().startswith(("discard", "reveal")) and not re.search(
        r"(?i)\b(from|in|it|this|that|your)\b", escape
    )
    options = {escape: escape + " from your Hand" * is_from_hand, penalty: penalty}
    lines = [f'  "{label[0].upper()}{label[1:]}": {steps}' for label, steps in options.items()]
    return Advice(
        f'"Unless" tests what is so, and "{escape}" is a choice. '
        'Write "choose", with an option for each way indented under it.',
        "choose…",
        "\n".join([f"{opening}choose", *lines]),
    )
