"""Commands for people to type, quoted so that they can be pasted into this system's shell."""

import os
import shlex
import subprocess

quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join


def typed(*words: object) -> str:
    """For this user. One who starts with ./run has no `cardwright`, so that script gives its own name."""
    return quoted([os.environ.get("CARDWRIGHT_COMMAND", "cardwright"), *map(str, words)])


def typed_anywhere(*words: object) -> str:
    """For passing on to other people, so with no path of this computer's in front."""
    return quoted(["cardwright", *map(str, words)])
