"""Sentences that come naturally and are not the language's, with the language's way to say each."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias


class Advice(NamedTuple):
    message: str
    label: str
    text: str  # in place of the whole line


_Adviser: TypeAlias = Callable[[re.Match[str]], Advice]
_ADVISERS: list[tuple[str, re.Pattern[str], _Adviser]] = []
_OF_ONE_PLAYER = {"have": "has", "hold": "holds", "are": "is", "do": "does"}


def advice_on(text: str, start: str) -> Advice | None:
    """For a line that could not be read from the grammar's `start`."""
    for where, pattern, adviser in _ADVISERS:
        if start in where.split() and (found := pattern.fullmatch(text.rstrip(" ."))):
            return adviser(found)
    return None


def _advises(where: str, pattern: str) -> Callable[[_Adviser], _Adviser]:
    def enter(adviser: _Adviser) -> _Adviser:
        _ADVISERS.append((where, re.compile(pattern, re.IGNORECASE), adviser))
        return adviser

    return enter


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
    ending = f"The game ends {'after' if found[3].lower() == 'after' else 'when'} {test}"
    return Advice(
        f'Write "{ending}", with "{outcome}" indented under it.', "The game ends…", f"{ending}\n  {outcome}"
    )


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
