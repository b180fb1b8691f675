"""Carries out one of the page's edits on a look's text."""

from cardwright.engine.card import Card
from cardwright.faces.layout_editing import LayoutEditor
from cardwright.faces.layouts.boxes import Box
from cardwright.faces.layouts.fields import Fields
from cardwright.faces.layouts.moving import shifts
from cardwright.faces.layouts.placing import Area, styled, styles_met
from cardwright.faces.look_editing import LookText, Place
from cardwright.faces.markup import one_line
from cardwright.web.workshop.look import choosing
from cardwright.web.workshop.look import messages as asked
from cardwright.web.workshop.look.easel import Easel

_BESIDE = 4  # a duplicate lies this far from its original, so that both can be seen


def edited(easel: Easel, card: Card, back: bool, edit: asked.Edit) -> tuple[Easel, str]:
    """The look afterwards, and the name of any box that was made."""
    text = LookText(easel.text.text)
    match edit:
        case asked.SetLook():
            text.change({tuple(edit.place): edit.value})
            if edit.place[0] == "types" and edit.place[1:]:
                _hold_other_types(easel, text, one_line(edit.place[1]).casefold())
        case asked.Choose():
            choosing.choose(easel, text, card, back, edit.layout, edit.everywhere)
        case asked.Detach():
            choosing.detach(easel, text, card)
        case _:
            return _with_box_edited(with_boxes(easel, card, back), card, back, edit)
    return easel.with_text(text.text), ""


def _hold_other_types(before: Easel, text: LookText, chosen: str) -> None:
    """Types with no style of their own share out what is left, so a choice for one would move the rest."""
    was = before.designer.liveries
    for _ in was:  # holding one may move another
        now = before.with_text(text.text).designer.liveries
        moved: dict[Place, str] = {
            ("types", kind, part): value
            for kind in was
            for part, value in was[kind]._asdict().items()
            if kind not in ("", chosen) and value and value != getattr(now[kind], part)
        }
        if not moved:
            return
        text.change(moved)


def with_boxes(easel: Easel, card: Card, back: bool) -> Easel:
    """The look in which this side has boxes that can be changed."""
    if not back or choosing.has_boxes_to_itself(subject := easel.subject(card, back)):
        return easel
    text = LookText(easel.text.text)
    choosing.give_back_boxes(easel, text, card, subject)
    return easel.with_text(text.text)


def deciding_styles(box: Box, fields: Fields) -> dict[str, int]:
    """The style that has the last word on each setting, for this card."""
    met = styles_met(box, fields)
    return {key: place for place in met for key in box.styles[place] if key not in ("when", "unless")}


def _with_box_edited(easel: Easel, card: Card, back: bool, edit: asked.BoxEdit) -> tuple[Easel, str]:
    subject, text, made = easel.subject(card, back), LookText(easel.text.text), ""
    fields, surface = easel.fields(subject), easel.surface(subject)
    editor = LayoutEditor(text, subject.layout, easel.layout(subject.layout).boxes)
    match edit:
        case asked.AddBox():
            made = editor.add(edit.name, edit.settings)
        case asked.AboutBox(do="duplicate"):
            box = styled(editor.box(edit.box), fields)
            made, area = editor.duplicate(edit.box), surface.area(box)
            if area.width < surface.width and area.height < surface.height:
                step = _BESIDE * surface.ruler.unit
                to = area._replace(x=area.x + step, y=area.y + step)
                LayoutEditor.of(text, subject.layout, easel.folder).move(made, shifts(surface, box, to))
        case asked.AboutBox():
            editor.delete(edit.box)
        case asked.SetBox(style=None):
            # What is seen must change, so a setting that a style decides for this card is changed there.
            deciding = deciding_styles(editor.box(edit.box), fields)
            editor.set(edit.box, edit.settings, {key: deciding[key] for key in deciding if key != "hidden"})
        case asked.SetBox(style=int(style)):
            editor.set(edit.box, edit.settings, dict.fromkeys(edit.settings, style))
        case asked.MoveBox():
            now = styled(editor.box(edit.box), fields)
            moves = shifts(surface, now, Area(*edit.to))
            if edit.style is None:
                editor.move(edit.box, moves)
            else:
                editor.move_style(edit.box, edit.style, moves, now)
        case asked.Restack():
            editor.restack(edit.box, edit.place)
        case asked.AddStyle():
            editor.add_style(edit.box, edit.when)
        case asked.RemoveStyle():
            editor.remove_style(edit.box, edit.style)
    return easel.with_text(text.text), made
