"""Does what a page of the manual says, as a reader would."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).parents[2]

_FENCE = re.compile(r"^```(\w+)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
_FILE = re.compile(r"`([\w/-]+\.(?:csv|py|md|toml|txt))`")


class Block(NamedTuple):
    language: str
    text: str
    before: str  # the prose since the last block
    after: str  # and until the next

    @property
    def file(self):
        """The last file that the prose named."""
        return next(map(Path, reversed(_FILE.findall(self.before))), None)

    @property
    def commands(self):
        lines = [shlex.split(line) for line in self.text.splitlines()]
        assert {words[0] for words in lines} == {"cardwright"}
        return [words[1:] for words in lines]

    def edit_file(self):
        """A diff changes the file. Anything else goes at its end."""
        self.file.parent.mkdir(exist_ok=True)
        text = self.file.read_text(encoding="utf-8") if self.file.exists() else ""
        if self.language == "diff":
            lines = self.text.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            assert text.count(old) == 1, f"{self.file} does not have: {old}"
            text = text.replace(old, new)
        else:
            text += self.text
        self.file.write_text(text, encoding="utf-8")


def page(name):
    return (CHECKOUT / "docs" / name).read_text(encoding="utf-8")


def blocks(name):
    parts = _FENCE.split(page(name))
    return [Block(parts[at], parts[at + 1], parts[at - 1], parts[at + 2]) for at in range(1, len(parts), 3)]
