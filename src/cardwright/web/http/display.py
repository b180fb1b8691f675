"""A box as a page shows it: faces, pictures and the rules."""

from pathlib import Path
from typing import Any

from cardwright.engine.box import Box, options_of
from cardwright.engine.present.picture import layout
from cardwright.engine.table import Table
from cardwright.faces.face import Faces, Side, faces
from cardwright.library.house_rules import house_rules
from cardwright.library.roster import bots_of
from cardwright.remedies import worded_within
from cardwright.web import keys
from cardwright.web.remedies import by_editing
from cardwright.web.storage.plan import StoredBox
from cardwright.web.tables.boxes import skins_of
from cardwright.web.tables.catalogue import Catalogue, Offer
from cardwright.web.tables.guard import guarded

SAMPLES = 5


class Gallery:
    """The only files that the art route serves: those that some card has shown."""

    def __init__(self) -> None:
        self.pictures: dict[str, Path] = {}

    def faces(self, box: Box) -> Faces:
        found = faces(box.cards, box.cards_folder, box.title)
        sides: list[Side] = [*found["faces"].values(), *found["backs"].values()]
        for side in sides:
            if side["art"] and box.cards_folder:
                path = box.cards_folder / side["art"]
                name = keys.digest(path.as_uri())[:24] + path.suffix.lower()
                self.pictures[name] = path
                side["art"] = f"art/{name}"
        return found


def rules_html(box: Box) -> str:
    from markdown_it import MarkdownIt

    html: str = MarkdownIt("js-default").disable("image").render(box.rules_page)  # this preset escapes HTML
    return html


def table_box(gallery: Gallery, kit: StoredBox, box: Box) -> dict[str, Any]:
    with guarded():
        laid_out = layout(Table(box))
    return {
        "game": kit.game,
        "title": box.title,
        "layout": laid_out,
        **gallery.faces(box),
        "rules": rules_html(box),
        "options": box.options,
        "legend": kit.legend,
    }


def shelf_entry(gallery: Gallery, catalogue: Catalogue, offer: Offer) -> dict[str, Any]:
    box = offer.box
    found = gallery.faces(box)
    one_of_each_type = {face["type"] or key: face for key, face in reversed(found["faces"].items())}
    return {
        "id": offer.id,
        "title": box.title,
        "summary": box.rules.summary,
        "min_players": box.rules.min_players,
        "max_players": box.rules.max_players,
        "players": box.players,
        "who_starts": box.rules.who_starts,
        "options": _options(box),
        "bots": [{"name": name, "summary": bot.summary} for name, bot in bots_of(box).items()],
        "bot": offer.bots[0],
        "house_rules": [rules.to_json() for rules in house_rules(offer.game, catalogue.data)],
        "skins": [{"id": skin, "title": title} for skin, title in skins_of(catalogue, offer).items()],
        "samples": list(one_of_each_type.values())[::-1][:SAMPLES],
        "back": next(iter(found["backs"].values()), None),
        "warnings": worded_within(box.warnings, by_editing),
    }


def _options(box: Box) -> list[dict[str, Any]]:
    return [
        {**option.to_json(), "default": box.options[option.name], "twist": option not in box.rules.options}
        for option in options_of(box.rules)
    ]
