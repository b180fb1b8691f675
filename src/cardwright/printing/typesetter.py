"""Runs Typst. Our templates, the icons and a job's pictures are laid out in a scratch folder as a package."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typst

from cardwright.errors import InputError
from cardwright.faces.marks import ICONS
from cardwright.printing.fonts import FontCase

_TEMPLATES = Path(__file__).parent / "typst"
_IMPORT = '#import "@local/cardwright:1.0.0" as press\n'
_DATA = "json(bytes(sys.inputs.data))"


class Typesetter:
    def __init__(self, bench: Path, fonts: FontCase) -> None:
        self.fonts = fonts
        self._bench = bench
        self.package = bench / "local" / "cardwright" / "1.0.0"
        shutil.copytree(_TEMPLATES, self.package, copy_function=shutil.copyfile)
        self.package.chmod(0o700)  # the copy of a read-only installation is read-only too
        shutil.copytree(ICONS, self.package / "icons", copy_function=shutil.copyfile)

    def document(self, name: str, data: dict[str, Any]) -> bytes:
        """The PDF that a function of press.typ makes of some data."""
        return _pdf(self._compiler(f"#press.{name}({_DATA})", data, self.package))

    def cards(self, data: dict[str, Any], template: Path | None) -> tuple[bytes, list[dict[str, Any]]]:
        """A PDF with a page for each side, and what the layout has to tell the preflight."""
        if template is None:
            return _with_reports(lambda: self._compiler(f"#press.cards({_DATA})", data, self.package))
        source = (
            '#import "/" + sys.inputs.template as own\n'
            "#let own = dictionary(own)\n"
            '#assert("face" in own or "back" in own, message: "it has no face(card) or back(card)")\n'
            f"#press.cards({_DATA}, own: own)"
        )
        template = template.resolve()
        try:
            return _with_reports(
                lambda: self._compiler(source, data, template.parent, template=template.name)
            )
        except typst.TypstError as error:
            where = error.diagnostic.split("\n\n")[0] if template.name in error.diagnostic else error.message
            raise InputError(f"The template {template.name} does not work: {where.strip()}") from None

    def _compiler(self, source: str, data: dict[str, Any], root: Path, **inputs: str) -> typst.Compiler:
        return typst.Compiler(
            (_IMPORT + source).encode(),
            root=root,
            font_paths=self.fonts.loaded,
            sys_inputs={"data": json.dumps({**data, "fonts": self.fonts.families}), **inputs},
            package_path=self._bench,
        )


def _pdf(compiler: typst.Compiler) -> bytes:
    pdf = compiler.compile(format="pdf", pdf_tags=False)
    assert isinstance(pdf, bytes)
    return pdf


def _with_reports(compiler: Callable[[], typst.Compiler]) -> tuple[bytes, list[dict[str, Any]]]:
    # A compiler forgets a source given as bytes after one use. The second finds the layout in Typst's cache.
    pdf = _pdf(compiler())
    return pdf, json.loads(compiler().query("<preflight>", field="value"))
