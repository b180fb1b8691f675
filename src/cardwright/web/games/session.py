"""One table's game as the server sees it, whichever process holds it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from cardwright.errors import InputError
from cardwright.web.games import dealer
from cardwright.web.games.boxes import Packed
from cardwright.web.games.dealer import NotOpen, Opened
from cardwright.web.games.guard import RulesFailed
from cardwright.web.games.replaying import Unopenable
from cardwright.web.games.runners import Runners, dealer_for, here, is_light
from cardwright.web.games.stamps import CODE, EVERYTHING, Stamp

Result = TypeVar("Result")

_tokens = count()


class Session:
    """`steps` are those on disk, or None in a lobby. From them the game is made again whenever it is lost.

    Make one call at a time.
    """

    def __init__(self, runners: Runners, packed: Packed, steps: list[str] | None) -> None:
        self.packed = packed
        self.steps = steps
        self.stamps: list[Stamp] = []  # of the rules' folder, just before it was last opened
        self._runners = runners
        self._source = packed.kit.source
        self._light = is_light(self._source, packed.cards, len(steps or ()))
        self._dealer = dealer_for(self._source, packed.cards)
        self._token = next(_tokens)
        self._code = ""
        self._held = False
        self._failure: RulesFailed | None = None

    async def open(self) -> Opened:
        """With the rules as they were last saved. A failure stands until this is called again."""
        self.forget()
        self._failure, self._held = None, True
        self._runners.tables_at[self._dealer] += not self._light
        if Path(self._source).is_absolute():
            watched = CODE if self.packed.rulebook else EVERYTHING  # beside a rulebook, only bots can change
            self.stamps = [await asyncio.to_thread(Stamp.of, Path(self._source), watched)]
        try:
            with suppress(NotOpen):  # another table's endless loop may end the process meanwhile
                return await self._replay()
            return await self._replay()
        except InputError as error:
            self.forget()
            self._failure = error if isinstance(error, RulesFailed) else Unopenable(str(error), str(error))
            raise self._failure from None

    async def call(self, work: Callable[..., Result], *given: object) -> Result:
        """`work` is one of `dealer`'s functions."""
        if self._failure:
            raise self._failure.with_traceback(None)
        if self._held:
            with suppress(NotOpen):
                return await self._run(work, *given)
        code = self._code
        if (await self.open()).code != code:  # then it may stand otherwise than everyone was told
            raise Unopenable("Its game's rules have just been changed.", "A table's rules have been changed.")
        return await self._run(work, *given)

    def forget(self) -> None:
        """Let go of the game, and with it of any move that was not saved."""
        if self._held and self._light:
            dealer.forget(self._token)
        elif self._held:
            self._runners.tell_dealer(self._dealer, dealer.forget, self._token, True)
            self._runners.tables_at[self._dealer] -= 1
        self._held = False

    async def _replay(self) -> Opened:
        opened = await self._run(dealer.begin, self.packed, self.steps)
        while opened is None:
            await asyncio.sleep(0)
            opened = await self._run(dealer.catch_up)
        self._code = opened.code
        return opened

    async def _run(self, work: Callable[..., Result], *given: object) -> Result:
        if self._light:
            return here(work, self._token, *given)
        return await self._runners.at_dealer(self._dealer, work, self._token, *given)
