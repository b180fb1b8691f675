"""A box as a page shows it: faces, pictures and the rules."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from cardwright.engine.card import Card
from cardwright.faces.face import Faces, faces
from cardwright.faces.served import with_urls
from cardwright.support.workers import deadline
from cardwright.web import keys, limits
from cardwright.web.games.stamps import LOOKS, Stamp


class Drawn:
    """The faces and backs of a card list. Making them opens every picture, so they are kept."""

    def __init__(self, cards: str, folder: Path | None, title: str) -> None:
        self.key = keys.digest(cards), folder, title
        self.stamps = [Stamp.of(folder, LOOKS)] if folder else []
        self.files: dict[str, Path] = {}  # by their names under art/
        with deadline(limits.READING_SECONDS):
            found = faces([Card(**fields) for fields in json.loads(cards)], folder, title)
        self.json = as_json(with_urls(found, folder, self._url_for))

    def faces(self) -> Faces:
        found: Faces = json.loads(self.json)
        return found

    def _url_for(self, path: Path) -> str:
        name = keys.digest(path.as_uri())[:24] + path.suffix.lower()
        self.files[name] = path
        return f"art/{name}"


@lru_cache(maxsize=8)
def rules_html(page: str) -> str:
    from markdown_it import MarkdownIt

    html: str = MarkdownIt("js-default").disable("image").render(page)  # this preset escapes HTML
    return html


def as_json(content: Any) -> str:
    return to_json(content).decode()


def merged(*objects: dict[str, Any] | str) -> str:
    """One JSON object with the fields of all. Those that a worker has already written are not read again."""
    texts = (each if isinstance(each, str) else as_json(each) for each in objects)
    return "{" + ",".join(text[1:-1] for text in texts if text != "{}") + "}"
