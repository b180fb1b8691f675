"""The errors that are somebody's to fix, as opposed to ours."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches

from cardwright.remedies import Notice, Remedy

# Only printing needs these, so Cardwright is set up without them where they have no build.
PRINTING_LIBRARIES = ("isal", "pikepdf", "pypdfium2", "typst")
_LONGEST_WORD = 80  # letters of a mistyped word that are compared, and shown


class InputError(ValueError):
    """A user's mistake, shown with no traceback. Its arguments make a `Notice` of the cause and the fix."""

    @property
    def notice_parts(self) -> tuple[str | Remedy, ...]:
        own_words = type(self).__str__ is not InputError.__str__  # a designer's subclass may have some
        return (str(self),) if own_words else Notice(*self.args).notice_parts

    def __str__(self) -> str:
        return str(Notice(*self.args))


class MalformedMove(InputError):
    """Text that is not a move in any position."""


class IllegalMove(InputError):
    """A move that this seat may not make now."""


class RecordError(InputError):
    """A record that cannot be read, or that the game's rules cannot follow."""


class RulesError(Exception):
    """A game's rules asked the table for something impossible."""


def nearest(word: str, valid: Iterable[str], cutoff: float = 0.0) -> str:
    """The valid word most like a mistyped one, or "" if none is alike enough."""
    by_case = {each.casefold(): each for each in valid}
    found = get_close_matches(word[:_LONGEST_WORD].casefold(), list(by_case), n=1, cutoff=cutoff)
    return by_case[found[0]] if found else ""


def unknown(what: str, word: str, valid: Iterable[str]) -> InputError:
    """The error for a name that is not among the valid ones."""
    names = list(valid)
    guess = nearest(word, names, cutoff=0.6)
    hint = f' Did you mean "{guess}"?' if guess else ""
    choices = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 20 else ""
    shown = word if len(word) <= 3 * _LONGEST_WORD else word[:_LONGEST_WORD] + "…"  # it may be a path
    return InputError(f'There is no {what} "{shown}".{hint}{choices}')


def needs_extra(what: str, extra: str) -> str:
    """Names this very Python, since a bare `pip` seldom belongs to the one that ./run made."""
    return f'{what}. In the Cardwright folder, run: {sys.executable} -m pip install ".[{extra}]"'


def lacking_library(error: BaseException) -> InputError | None:
    """Why there can be no printing, if that is what this error means."""
    name = (error.name or "").partition(".")[0] if isinstance(error, ModuleNotFoundError) else ""
    if name not in PRINTING_LIBRARIES:
        return None
    import platform

    system = {"Darwin": f"macOS {platform.mac_ver()[0]}"}.get(platform.system(), platform.system())
    way_out = "A newer system, or an older Python, may have one."
    if (system, platform.machine()) == ("Windows", "ARM64"):
        way_out = "Install the x64 Python from python.org, which runs here too, and set Cardwright up again."
    return InputError(
        f'Printing needs the library "{name}", which is not installed. It is left out where it has no '
        f"build, and this is Python {platform.python_version()} on {system} ({platform.machine()}). "
        f"{way_out} Everything but printing works without it."
    )


def too_new(what: str, version: object, newest: int) -> str:
    return f"{what} is in format {version}, and this Cardwright reads up to {newest}. Update Cardwright."
