"""The rest of the box, each a PDF on ordinary paper: rules, tokens, an errata slip and a test page."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cardwright.engine.counters import Token
from cardwright.errors import InputError
from cardwright.faces.colours import NAMED, inks, parse_colour
from cardwright.faces.marks import SEALS, mark_for, mark_in
from cardwright.faces.markup import one_line
from cardwright.printing.order import Contents, Order
from cardwright.printing.preflight import Preflight
from cardwright.printing.typesetter import Typesetter

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


MAX_TOKENS = 2_000


def extras(
    contents: Contents, order: Order, typesetter: Typesetter, preflight: Preflight
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and contents."""

    def document(name: str, **data: Any) -> tuple[str, bytes]:
        checked = preflight.printable(f"{name}.pdf", {"title": contents.title, **data}, typesetter.fonts)
        pdf = typesetter.document(name, {**checked, "paper": order.sheet})
        if order.target == "printer":
            from cardwright.printing.prepress.inks import Press
            from cardwright.printing.prepress.pdfx import for_a_shop

            pdf = for_a_shop(pdf, f"{contents.title}: {name}", Press(order.profile))
        return f"{name}.pdf", pdf

    if contents.rules and contents.has_sheet("rules"):
        yield document("rules", page=_outline(contents.rules, preflight), colour=NAMED["navy"])
    if contents.tokens and contents.has_sheet("tokens"):
        if sum(token.copies for token in contents.tokens) > MAX_TOKENS:
            raise InputError(
                f"The game asks for more than {MAX_TOKENS:,} tokens, which is the most we print."
            )
        kinds = [
            _token(token, place, order) for place, token in enumerate(contents.tokens) if token.copies > 0
        ]
        yield document("tokens", tokens=kinds)
    if contents.slip:
        yield document("errata", **contents.slip, colour=NAMED["navy"])
    if order.test_page:
        # After a flip on the short edge, the second side is upside down.
        shift = [length if order.flip == "long" else -length for length in order.shift]
        yield document("test-page", shift=shift, offset=order.offset, edge=order.flip)


def _token(token: Token, place: int, order: Order) -> dict[str, Any]:
    colours = inks(parse_colour(token.colour) or NAMED["gold"])
    mark = mark_for(token.face)
    return {
        "name": one_line(token.name).capitalize(),
        "count": token.copies,
        "label": "" if mark else one_line(token.face),
        "mark": mark or mark_in(token.name) or "star",
        "seal": SEALS[place % len(SEALS)],
        "colours": {**colours, "main": colours["wash"], "ink": "#000000"} if order.low_ink else colours,
    }


def _outline(markdown: str, preflight: Preflight) -> dict[str, Any]:
    """A Markdown page as the nested data that rules.typ draws."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    def outline(node: SyntaxTreeNode) -> Any:
        if node.type in ("text", "softbreak"):
            return node.content or " " * (node.type == "softbreak")
        if node.type == "image":
            preflight.warn(
                "rules.pdf", f'the picture "{node.attrs["src"]}" is not printed, only its description.'
            )
        children = [outline(child) for child in node.children]
        if node.type in ("code_inline", "code_block", "fence"):
            children = [node.content]
        elif node.type == "link" and "://" in (address := str(node.attrs["href"])) and children != [address]:
            children.append(f" ({address})")
        drawn: dict[str, Any] = {"kind": node.type, "children": children}
        if node.type == "heading":
            drawn["level"] = int(node.tag[1])
        elif node.type == "ordered_list":
            drawn["start"] = node.attrs.get("start", 1)
        return drawn

    parser = MarkdownIt("commonmark", {"html": False, "typographer": True, "maxNesting": 20})
    page: dict[str, Any] = outline(SyntaxTreeNode(parser.enable(["table", "smartquotes"]).parse(markdown)))
    return page
