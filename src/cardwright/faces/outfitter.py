"""Gives each side of a card its layout, as the look asks or as suits it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from cardwright.engine.card import Card
from cardwright.errors import InputError, unknown
from cardwright.faces.art import ArtFolder
from cardwright.faces.layouts.boxes import Layout
from cardwright.faces.layouts.choosing import FITTING, fitting
from cardwright.faces.layouts.fields import Fields, column_key
from cardwright.faces.layouts.lengths import Cut
from cardwright.faces.layouts.reading import CLASSIC, SHIPPED, shipped
from cardwright.faces.look import LOOK_FILE, Look
from cardwright.faces.markup import one_line
from cardwright.faces.sides import Drawing, Face, Side, plain


class Outfitter:
    def __init__(self, look: Look, art: ArtFolder, prompts: Collection[tuple[str, str]]) -> None:
        self._prompts = prompts
        self._look = look
        self._art = art
        asked_for = {column_key(name) for field in look.fields for name in field.split("|")}
        self._hidden = [column for column in look.hide if column_key(column) not in asked_for]

    def dress(
        self, face: Face, card: Card, wanted: Sequence[str], cut: Cut, *, may_run_on: bool = False
    ) -> str:
        """Adds the face's drawing, and any second face that its text needs. Gives the layout's name."""
        name = self._choose(face, card, wanted)
        if may_run_on:
            self._run_on(face, card, name, cut)
        self._draw_on(face, card, name, cut)
        return name

    def dress_reverse(self, face: Face, card: Card, wanted: Sequence[str], front: str, cut: Cut) -> None:
        asked = self.layout(front).reverse if front != CLASSIC or CLASSIC in self._look.layouts else ""
        name = asked or (self._choose(face, card, wanted) if wanted or front == CLASSIC else front)
        self._draw_on(face, card, name, cut)

    def dress_back(self, back: Side, wanted: str, shapes: Iterable[str], cut: Cut) -> None:
        """A deck of tokens or tiles gets a back of their shape."""
        if wanted not in (*self._look.layouts, *SHIPPED) or wanted == CLASSIC:
            kinds = set(shapes)
            wanted = "token" if kinds == {"round"} else "tile" if kinds == {"square"} else ""
        if wanted:
            back["drawing"] = self.drawing(back, Card(""), wanted, cut)

    def shape_of(self, wanted: Sequence[str]) -> str:
        known = wanted and wanted[0] in (*self._look.layouts, *SHIPPED)
        return self.layout(wanted[0]).shape if known else "upright"

    def _choose(self, face: Face, card: Card, wanted: Sequence[str]) -> str:
        is_prompt = (card.tab, card.type) in self._prompts and not (face["text"] or face["art"])
        suits_classic = face["name"] and not is_prompt
        if not wanted and suits_classic:
            return CLASSIC
        fields = self.fields(face, card)
        name = next(filter(None, (fields.filled(each).casefold() for each in wanted)), "")
        if name == FITTING or not (name or suits_classic):
            return fitting(face, fields, is_prompt=is_prompt)
        known = [*self._look.layouts, *SHIPPED]
        if name and name not in known:
            where = f"row {card.row}" if card.row else f'"{card.name}"'
            raise InputError(
                f"{LOOK_FILE}: layout, for {where}: {unknown('layout', name, dict.fromkeys(known))}"
            )
        return name or CLASSIC

    def _run_on(self, face: Face, card: Card, name: str, cut: Cut) -> None:
        from cardwright.faces.layouts import running_on

        opening = one_line(plain(face["text"][:1]))
        for piece in self.drawing(face, card, name, cut)["pieces"]:
            shown = [runs for block in piece.get("blocks", ()) for runs in block.get("paragraphs", ())]
            if (
                opening
                and opening in one_line(plain(shown))
                and (halves := running_on.split(face["text"], piece))
            ):
                stays, goes = halves
                back = face.copy()
                back.update({"text": goes, "figures": [], "headline": "", "art": ""})
                stays[-1] += [{"text": "\xa0"}, running_on.CONTINUED]
                face.update({"text": stays, "flavour": [], "reverse": back})
                front = self.layout(name)
                second = front.reverse or (name if front.shape == "round" else "plain")
                back["drawing"] = self.drawing(back, Card(""), second, cut, front.shape)
                return

    def _draw_on(self, face: Face, card: Card, name: str, cut: Cut) -> None:
        if name != CLASSIC or CLASSIC in self._look.layouts:
            face["drawing"] = self.drawing(face, card, name, cut)

    def drawing(self, side: Side, card: Card, name: str, cut: Cut, shape: str = "") -> Drawing:
        from cardwright.faces.layouts.drawing import draw  # a classic job does without

        layout = replace(self.layout(name), shape=shape) if shape else self.layout(name)
        return draw(name, layout, self.fields(side, card), side, cut, self._art)

    def fields(self, side: Side, card: Card) -> Fields:
        return Fields(
            side, {"tab": card.tab, **card.cells, **card.figures}, self._look.icon_for, self._hidden
        )

    def layout(self, name: str) -> Layout:
        return self._look.layouts.get(name) or shipped(name)
