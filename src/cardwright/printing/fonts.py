"""Which fonts a job uses, and which characters none of them has. Typst would drop those without a word."""

import shutil
import unicodedata
from functools import cache
from pathlib import Path

import typst

from cardwright.errors import nearest
from cardwright.faces.look import LOOK_FILE
from cardwright.faces.marks import FONTS
from cardwright.faces.typefaces import font_file, fonts_beside

STAND_IN = "□"
_TITLE, _TEXT, _SYMBOLS = "Vollkorn", "Clear Sans", "DejaVu Sans"


class FontCase:
    """Our fonts and the designer's. The computer's are slow to list, so they join only when needed."""

    def __init__(self, wanted: dict[str, str], folder: Path | None, bench: Path, *, everything: bool) -> None:
        self.warnings: list[str] = []
        self._own = bench / "fonts"
        self._own.mkdir()
        self._everything = everything
        files = {role: self._take(name, folder) for role, name in wanted.items()}
        self.loaded = self._load()
        self.families = {"title": [_TITLE, _TEXT, _SYMBOLS], "text": [_TEXT, _TITLE, _SYMBOLS]}
        for role, name in wanted.items():
            self.families.setdefault(role, [_TEXT, _TITLE, _SYMBOLS])  # one that a box names
            if family := self._family(role, name, files[role]):
                self.families[role].insert(0, family)

    def lacking(self, text: str) -> set[str]:
        wanted = {char for char in set(text) if not char.isascii() and _is_drawn(char)}
        if not wanted or not self._uncovered(wanted):
            return set()
        self._widen()
        return self._uncovered(wanted)

    def _uncovered(self, chars: set[str]) -> set[str]:
        likeliest_first = sorted(self.loaded.fonts(), key=lambda font: font.family != _TEXT)
        for font in likeliest_first:
            if chars and font.path:
                chars = chars - _characters(font.path, font.index)
        return chars

    def _family(self, role: str, name: str, file: Path | None) -> str:
        if file:
            found = [font.family for font in self.loaded.fonts() if font.path and Path(font.path) == file]
        else:
            if name.casefold() not in map(str.casefold, self.loaded.families()):
                self._widen()
            found = [family for family in self.loaded.families() if family.casefold() == name.casefold()]
        if not found:
            guess = nearest(name, self.loaded.families(), cutoff=0.7)
            key = "a box" if role == name else f"fonts.{role}"
            self.warnings.append(
                f'{LOOK_FILE}: the font "{name}" is neither installed nor a font file in the list\'s folder, '
                f"so the usual one is used for {key}." + (f' Did you mean "{guess}"?' if guess else "")
            )
        return found[0] if found else ""

    def _take(self, name: str, folder: Path | None) -> Path | None:
        """Copies in a font file from the list's folder, with those beside it: its bold and italic."""
        if not (path := font_file(name, folder)):
            return None
        for file in fonts_beside(path):
            shutil.copyfile(file, self._own / file.name)
        return self._own / path.name

    def _widen(self) -> None:
        if not self._everything:
            self._everything = True
            self.loaded = self._load()

    def _load(self) -> typst.Fonts:
        return typst.Fonts(self._everything, self._everything, [FONTS, self._own])


def _is_drawn(char: str) -> bool:
    """Spaces, joiners and the selectors that follow emoji need no glyph."""
    selector = "\ufe00" <= char <= "\ufe0f"
    return not selector and unicodedata.category(char) not in ("Cf", "Zs")


@cache
def _characters(path: str, index: int) -> frozenset[str]:
    from fontTools.ttLib import TTFont

    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            # Numbers stand in for the glyphs' names, which take longer to read than all the rest.
            font.setGlyphOrder([str(glyph) for glyph in range(font["maxp"].numGlyphs)])
            if "LastResort" in Path(path).name:  # macOS: a placeholder for every character
                return frozenset()
            return frozenset(map(chr, font.getBestCmap() or ()))
    except Exception:  # a damaged font on the computer may fail in any way, and simply covers nothing
        return frozenset()
