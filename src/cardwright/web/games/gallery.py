"""The faces that are in use, and the files that they show."""

import asyncio
from pathlib import Path
from weakref import WeakValueDictionary

from cardwright.web import keys
from cardwright.web.games.boxes import Packed
from cardwright.web.games.display import Drawn
from cardwright.web.games.runners import Runners
from cardwright.web.games.stamps import all_hold

_Key = tuple[str, Path | None, str]


class Gallery:
    """Faces last as long as some game on offer or some table in memory holds them."""

    def __init__(self, runners: Runners) -> None:
        self.files: dict[str, Path] = {}  # all that the art route serves
        self._runners = runners
        self._drawn: WeakValueDictionary[_Key, Drawn] = WeakValueDictionary()
        self._drawing: WeakValueDictionary[_Key, asyncio.Lock] = WeakValueDictionary()

    def hang(self, drawn: Drawn) -> Drawn:
        self.files |= drawn.files
        self._drawn[drawn.key] = drawn
        return drawn

    async def faces(self, packed: Packed, folder: Path | None) -> Drawn:
        kit = packed.kit
        key = keys.digest(packed.cards) if packed.rulebook else kit.deck, folder, kit.title
        async with self._drawing.setdefault(key, asyncio.Lock()):
            if (drawn := self._drawn.get(key)) is not None:
                unchanged = await asyncio.to_thread(all_hold, drawn.stamps)
                if unchanged:
                    return drawn
            return self.hang(await self._runners.chore(folder, Drawn, packed.cards, folder, kit.title))
