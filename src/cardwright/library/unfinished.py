"""Games whose rules are not all there yet, and what to tell someone who asks for more than they can do."""

from cardwright.engine.box import Box
from cardwright.errors import InputError
from cardwright.library.folders import ShelvedGame
from cardwright.remedies import Remedy
from cardwright.rulebook.problems import RULEBOOK

HOW_TO_START = (
    f'To give it rules, list its places in {RULEBOOK} under "The table has", and add "On your turn", '
    "with what a player does indented under it."
)


class NeedsRules(InputError):
    """Only a game with turns, or with an ending, can do that."""


def is_free(game: ShelvedGame | Box) -> bool:
    """Whether it has no rules yet, or none past its set-up, and so is played at the free table."""
    return bool(getattr(game.rules, "is_free", False) and game.rulebook)


def need_turns(game: ShelvedGame | Box, purpose: str) -> None:
    """`purpose` is the subject of a sentence: "A playtest"."""
    if is_free(game):
        raise NeedsRules(
            f"{purpose} needs rules, and {game.title} has no rules yet for a turn. {HOW_TO_START} "
            "Meanwhile it can be printed, and played at the free table in a browser.",
            Remedy("To open that", "serve", *filter(None, [game.folder])),
        )


def need_rules(box: Box, purpose: str) -> None:
    """For whatever plays games to their end."""
    need_turns(box, purpose)
    if box.rulebook:
        from cardwright.rulebook.checker.doubts import NEVER_ENDS
        from cardwright.rulebook.game import has_ending

        if not has_ending(box):
            raise NeedsRules(f"{purpose} needs rules that end. {NEVER_ENDS}")
