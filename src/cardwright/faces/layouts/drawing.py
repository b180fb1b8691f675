"""Fills a layout in for one card. Every choice is made here, so paper and screen have only to draw.

Each piece has its `box`, `x`, `y`, `width` and `height`, a `turn` about its middle, and one of these kinds:

    panel    fill, opacity, border, line, radius
    pattern  name, colour, radius
    icon     icon, colour
    picture  picture, fit, radius, and the edges past which paper must `mirror` it
    text     blocks, font, size, colour, bold, italic, capitals, align, valign
"""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardwright.faces.art import ArtFolder, UnusableArt, open_picture
from cardwright.faces.colours import BLACK, READABLE, WHITE, contrast, inks, mix
from cardwright.faces.layouts import repeats
from cardwright.faces.layouts.boxes import FIELD, Box, Layout, colour_in
from cardwright.faces.layouts.fields import Fields, column_key, number_in
from cardwright.faces.layouts.lengths import Cut
from cardwright.faces.layouts.placing import Area, Surface, styled
from cardwright.faces.marks import FIELDS, SEALS
from cardwright.faces.markup import clean
from cardwright.faces.sides import Drawing, Figure, Piece

SMALLEST_TEXT = 6  # points
USUAL_TEXT = "5.4"
_USUAL_BLEED = 9
_PAST = 1  # paint runs this far beyond the bleed, so that no other colour shows at the page's edge
_SET_APART = {"{flavour}": "flavour", "{flavor}": "flavour", "{label}": "label"}  # from the lines around them
_ALIGN = {"centre": "center"}


def draw(
    name: str, layout: Layout, fields: Fields, side: Mapping[str, Any], cut: Cut, art: ArtFolder
) -> Drawing:
    sheet = _Sheet(layout.shape, fields, side["colours"], cut, art)
    for key, box in layout.boxes.items():
        sheet.add(key, box)
    pieces = sheet.finish()
    return {
        "layout": name,
        "shape": layout.shape,
        "width": sheet.width,
        "height": sheet.height,
        "pieces": pieces,
        "left_off": fields.left_off(),
        "missing": sheet.missing,
    }


class _Sheet:
    def __init__(
        self, shape: str, fields: Fields, colours: Mapping[str, str], cut: Cut, art: ArtFolder
    ) -> None:
        self.missing: list[str] = []
        self._fields, self._inks, self._cut, self._art = fields, colours, cut, art
        self._surface = surface = Surface(shape, cut)
        self.width, self.height, self._ruler = surface.width, surface.height, surface.ruler
        self._pieces: list[Piece] = []
        self._grounds: list[tuple[Area, str]] = []
        self._name = ""
        self.add("", Box(fill="paper"))

    def add(self, name: str, box: Box) -> None:
        box = styled(box, self._fields)
        area = self._surface.area(box)
        if box.hidden or not self._fields.meets(box.when, box.unless) or area.short <= 0:
            return
        self._name = name
        picture, blocks = self._picture(box), self._blocks(box.text)
        icon, count = self._icon(box), self._fields.filled(box.repeat, shown=True)
        if box.repeat and (not count or number_in(count) == 0):
            icon = ""
        if (box.picture or box.icon or box.text) and not (picture or icon or blocks):
            return  # a box with nothing to show is left out, ground and all
        self._ground(box, area, picture)
        inner = area.inset(self._ruler.points(box.padding, area.short))
        if box.turn % 180:
            inner = inner.resized(inner.height, inner.width)
        if icon and inner.short > 0:
            self._icons(box, inner, icon, count)
        if blocks:
            # Words keep clear of a pill's round ends. In a disc they are few, and in the middle.
            ends = 0.5 * self._within_half(box.radius, area) * (area.width > 1.5 * area.height) - (
                inner.x - area.x
            )
            narrowed = 0 if box.turn % 180 else 2 * max(0, ends)
            self._text(box, inner.resized(inner.width - narrowed, inner.height), blocks)

    def finish(self) -> list[Piece]:
        """Only now is it known which figures have no box of their own."""
        others = self._fields.other_figures()
        empty = set()
        for piece in self._pieces:
            if any(block["kind"] == "figures" for block in piece.get("blocks", ())):
                self._fields.shown.add("figures")
                piece["blocks"] = _with_figures(piece["blocks"], others)
                empty |= set() if piece["blocks"] else {piece["box"]}
        return [piece for piece in self._pieces if piece["box"] not in empty]

    def _edges(self, area: Area) -> list[bool]:
        """Which of the card's edges it reaches: left, top, right and bottom."""
        gaps = area.x, area.y, self.width - area.x - area.width, self.height - area.y - area.height
        return [gap < 0.01 for gap in gaps]

    def _bled(self, area: Area, radius: float) -> Area:
        """Whatever reaches an edge of the card runs on through the bleed, and its corners with it."""
        if radius >= area.short / 2:  # a disc would lose its shape
            return area
        past = self._cut.bleed + _PAST + radius
        left, top, right, bottom = self._edges(area)
        x, y = -past if left else area.x, -past if top else area.y
        width = (self.width + past if right else area.x + area.width) - x
        return Area(x, y, width, (self.height + past if bottom else area.y + area.height) - y)

    def _ground(self, box: Box, area: Area, picture: str) -> None:
        fill, border = self._fill(box, area), self._colour(box.border)
        line = self._within_half(box.border_width, area) if border else 0
        radius = self._within_half(box.radius, area)
        shape, pattern = (self._fields.filled(each).lower() for each in (box.shape, box.pattern))
        if fill:
            self._grounds.append((area, mix(self._beneath(area), fill, box.opacity)))
        if shape in SEALS:
            for colour, inset in ((border, 0), (fill or self._beneath(area), line)):
                if colour:
                    self._put("icon", area.inset(inset), icon=f"seals/{shape}", colour=colour)
            fill = border = pattern = ""
        bled = self._bled(area, radius)
        if fill:
            self._put("panel", bled, fill=fill, opacity=box.opacity, radius=radius)
        if pattern in FIELDS and not self._cut.low_ink:
            ground = self._beneath(area)
            weave = (
                inks(ground)["weave"]
                if contrast(ground, WHITE) > 1.4
                else mix(ground, self._inks["main"], 0.1)
            )
            self._put("pattern", bled, name=pattern, colour=weave, radius=radius)
        if picture:
            self._place(box, area, picture, radius)
        if border:
            self._put("panel", area, border=border, line=line, radius=radius)

    def _within_half(self, length: str, area: Area) -> float:
        return min(max(0, self._ruler.points(length, area.short)), area.short / 2)

    def _fill(self, box: Box, area: Area) -> str:
        fill = self._colour(box.fill)
        if not (fill and self._cut.low_ink):
            return fill
        large = area.width * area.height > 0.2 * self.width * self.height
        return WHITE if large or contrast(fill, WHITE) < 1.2 else mix(fill, WHITE, 0.8)

    def _colour(self, setting: str) -> str:
        return colour_in(self._fields.filled(setting), self._inks)

    def _beneath(self, area: Area) -> str:
        return next((colour for ground, colour in reversed(self._grounds) if ground.covers(area)), WHITE)

    def _ink(self, box: Box, area: Area) -> str:
        """The colour asked for, else black or white, whichever can be read on what lies beneath."""
        ground, asked = self._beneath(area), self._colour(box.colour)
        if asked and not (self._cut.low_ink and contrast(asked, ground) < 3):
            return asked
        return WHITE if contrast(ground, WHITE) >= READABLE else BLACK

    def _picture(self, box: Box) -> str:
        named = self._fields.filled(box.picture, shown=True)
        found = self._art.find(named)
        self.missing += [named] if named and not found else []
        return found

    def _place(self, box: Box, area: Area, picture: str, radius: float) -> None:
        is_art, edges = picture == self._fields.filled("{art}"), self._edges(area)
        fit = box.fit or ("auto" if is_art else "stretch" if all(edges) else "whole")
        if fit == "auto" and self._fields.filled("{cutout}"):
            fit = "whole"
        bleed = max(0, self._ruler.points(box.bleed, area.short)) if box.bleed else 0
        if not box.bleed and all(edges) and fit != "whole" and self._art.folder:
            bleed = _USUAL_BLEED * _has_bleed(self._art.folder / picture, area)
        if box.turn % 180:
            area = area.resized(area.height, area.width)
        mirror = [edge and not radius and not box.turn and bleed < self._cut.bleed for edge in edges]
        self._put(
            "picture", area.inset(-bleed), box.turn, picture=picture, fit=fit, radius=radius, mirror=mirror
        )

    def _icon(self, box: Box) -> str:
        """Of "{Suit|mark}", the first that names an icon."""
        field = FIELD.fullmatch(box.icon)
        choices = [f"{{{name}}}" for name in field[1].split("|")] if field and field[1] else [box.icon]
        named = {choice: word for choice in choices if (word := self._fields.filled(choice).strip("{}: "))}
        for choice, word in named.items():
            if found := self._fields.icon_for(word) or self._art.find(word):
                self._fields.filled(choice, shown=True)
                return found
        self.missing += named.values()
        return ""

    def _icons(self, box: Box, area: Area, icon: str, count: str) -> None:
        number = number_in(count) if count else 1
        if number is None or number % 1 or not 0 < number <= repeats.MOST_REPEATS:
            runs = [{"text": f"{count} ", "bold": True}, {"text": Path(icon).stem, "icon": icon}]
            size = min(0.8 * area.short, self._ruler.points(box.size, area.short) if box.size else math.inf)
            return self._text(Box(**{**vars(box), "size": f"{size:.2f}pt"}), area, [_prose("text", [runs])])
        largest = self._ruler.points(box.size, area.short) if box.size and not box.text else math.inf
        room = int(number), area.width, area.height, largest
        if box.arrange == "pips":
            spots = repeats.pips(*room)
        else:
            spots = (repeats.columns if box.arrange == "column" else repeats.lines)(
                *room, box.align, box.valign
            )
        colour, spin = self._ink(box, area), 1j ** (box.turn // 90 % 4)
        for spot in spots:
            half = complex(spot.size, spot.size) / 2
            offset = (complex(spot.x, spot.y) + half - complex(area.width, area.height) / 2) * spin
            square = area.resized(spot.size, spot.size)
            square = square._replace(x=square.x + offset.real, y=square.y + offset.imag)
            self._put("icon", square, icon=icon, colour=colour, turn=box.turn + 180 * spot.upside_down)
        return None

    def _blocks(self, template: str) -> list[Piece]:
        blocks: list[Piece] = []
        for line in clean(template).split("\n"):
            alone = column_key(line)
            if alone == "{figures}":
                blocks.append({"kind": "figures"})
            elif paragraphs := self._fields.paragraphs(line):
                kind = _SET_APART.get(alone, "text") if line != clean(template) else "text"
                if blocks and blocks[-1]["kind"] == kind:
                    blocks[-1]["paragraphs"] += paragraphs
                else:
                    blocks.append(_prose(kind, paragraphs))
        return blocks

    def _text(self, box: Box, area: Area, blocks: list[Piece]) -> None:
        self._put(
            "text",
            area,
            blocks=blocks,
            font=box.font,
            size=round(max(SMALLEST_TEXT, self._ruler.points(box.size or USUAL_TEXT, area.short)), 2),
            colour=self._ink(box, area),
            bold=box.bold or box.font == "title",
            italic=box.italic,
            capitals=box.capitals,
            align=_ALIGN.get(box.align, box.align),
            valign=box.valign,
            turn=box.turn,
        )

    def _put(self, kind: str, area: Area, turn: int = 0, **settings: Any) -> None:
        place = {key: round(points, 2) for key, points in area._asdict().items()}
        if area.short > 0 or kind == "text":  # words with no room are kept, to be warned of
            self._pieces.append({"kind": kind, "box": self._name, **place, "turn": turn % 360, **settings})


def _prose(kind: str, paragraphs: list[Any]) -> Piece:
    return {"kind": kind, "paragraphs": paragraphs}


def _with_figures(blocks: list[Piece], figures: list[Figure]) -> list[Piece]:
    """Figures go where the box asks for them, and those that are prose go last but for the flavour."""
    chips = [figure for figure in figures if "prose" not in figure]
    prose = [
        [{"text": f"{each['label']}: ", "bold": True}, *each["value"]] for each in figures if "prose" in each
    ]
    filled = [{**block, "figures": chips} if block["kind"] == "figures" else block for block in blocks]
    if prose:
        filled.insert(len(filled) - (filled[-1]["kind"] == "flavour"), _prose("text", prose))
    return [block for block in filled if chips or block["kind"] != "figures"]


def _has_bleed(file: Path, card: Area) -> bool:
    """Whether a picture has the shape of the card with a shop's bleed, and not that of the card itself."""
    try:
        with open_picture(file) as picture:
            shape = picture.width / picture.height
    except UnusableArt:
        return False
    bled, cut = (abs(shape / (area.width / area.height) - 1) for area in (card.inset(-_USUAL_BLEED), card))
    return bled < 0.005 < cut
