"""A step under "for each player" that names nobody is done by "you", which is seldom what was meant."""

from cardwright.rulebook.checker.context import Context
from cardwright.rulebook.checker.values import Value
from cardwright.rulebook.reading.outline import Entry
from cardwright.rulebook.reading.parser import Phrase

# It matters who does these. It matters who does the second lot only if they pick the cards.
_PERSONAL = ("do_what", "draw", "gain", "lose", "pay", "choose", "perform")
_IF_PICKING = ("discard", "move", "reveal", "turn_card")
_PICKING = ("one", "any", "so_many", "up_to", "between", "any_number")
_APART_FROM_YOU = ("you", "your", "rival", "other_players", "each_other", "other_than")


def takes_in_you(players: Phrase) -> bool:
    """Under "for each rival", to gain by what is theirs is just what it seems."""
    return not any(part.kind in _APART_FROM_YOU or part.key == ("rival",) for part in players.walk())


def note_unspoken_you(ctx: Context, action: Phrase, under: list[Entry]) -> None:
    if ctx.state.going_round is None:
        return
    you, each = ctx.state.going_round
    if ctx.state.doer is not you or not _is_personal(action):
        return
    options = [word.stem for entry in under for word in entry.words] if action.kind == "choose" else []
    said = [word.stem for word in action.words] + options
    is_theirs = "their" in said or any(_owns(each, part) for part in action.walk())
    if is_theirs and not {"you", "your", "them"}.intersection(said):
        problem = action.problem(
            'Under "for each player", a step that names nobody is still done by you, not by each of them. '
            f'Write "they {action.text}". If you are meant to do it, start with "you".'
        )
        verb = action.words[0]
        for who in ("they", "you"):
            problem = problem.offering(f"{who} {verb.text.lower()}", verb.start, verb.end)
        ctx.book.report.warnings.append(problem)


def _is_personal(action: Phrase) -> bool:
    if action.kind not in _IF_PICKING:
        return action.kind in _PERSONAL
    kinds = {part.kind for part in action.parts[0].walk()}
    return "random" not in kinds and "deck" not in action.parts[0].key and not kinds.isdisjoint(_PICKING)


def _owns(player: Value, part: Phrase) -> bool:
    """As in "that player's Hand", or "the Captain's" of a player called Captain."""
    names = [("that", "player"), *([player.nickname.key] if player.nickname else [])]
    return part.kind == "owned" and part.parts[0].key in names
