"""The games that this server offers."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path

from cardwright.errors import InputError, unknown
from cardwright.library.boxes import fill_box
from cardwright.library.folders import no_cards_in, shipped
from cardwright.library.opening import PLAYING_CARDS
from cardwright.library.shelf import home_of, name_taken, shelf_name, sources
from cardwright.remedies import Notice
from cardwright.web.games import offers
from cardwright.web.games.gallery import Gallery
from cardwright.web.games.guard import RulesFailed
from cardwright.web.games.offers import Defaults, Offer, Reading, Source
from cardwright.web.games.runners import SHIPPED, Runners, is_trusted, outcome
from cardwright.web.games.stamps import Stamp, all_hold

FRESH_SECONDS = 1.0  # for which the disk is not looked at again
STARTING_SECONDS = 10.0  # that the server waits for its games before it starts without some
LISTING_SECONDS = 3.0  # that a list of games waits for those being read


@dataclass
class _Slot:
    """What is known of one game, and any reading of it that is under way."""

    favoured: bool = False  # with the defaults
    on_trial: bool = False  # it has yet to show that it can take them
    is_shipped: bool = False  # and so is sure to be read in a moment
    reading: Reading | None = None
    pending: Future[Reading] | None = None
    stamps: Sequence[Stamp] = ()  # for if the worker never says
    began: float = 0.0
    retry_at: float = float("inf")


class Catalogue:
    """It keeps looking at the shelf, so a new table has the cards and rules as they were last saved.

    A game is read in a worker, and only when its files have changed. `defaults` are for the `named` games
    or, if none is named, for every game that can take them. Unless it is `eager`, the shipped rulebooks
    are left until somebody wants one, or the list.
    """

    def __init__(
        self,
        data: Path,
        here: Path,
        named: Sequence[str],
        defaults: Defaults,
        trust: bool = False,
        eager: bool = True,
    ) -> None:
        self.data = data
        self.runners = Runners()
        self.gallery = Gallery(self.runners)
        self.offers: dict[str, Offer] = {}
        self.problems: list[str] = []
        self.here = here
        self._defaults = defaults
        self._eager = eager or defaults != Defaults()
        self._named: list[Source] = []
        self._slots: dict[Source, _Slot] = {}
        self._looking = asyncio.Lock()
        self._looked_at = 0.0
        try:
            self._start(named, trust)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.runners.close()

    def __getitem__(self, game: str) -> Offer:
        """As it was when last looked at. `find` looks again."""
        if game not in self.offers:
            raise unknown("game", game, self.offers)
        return self.offers[game]

    @property
    def opening(self) -> list[str]:
        """The names of the games that are being read, and cannot be offered meanwhile."""
        slots = self._slots.items()
        return [Path(source).name for source, slot in slots if slot.pending and not slot.reading]

    async def find(self, game: str) -> Offer:
        await self._look(self._wake() if game not in self.offers else False)
        known = self.offers.get(game)
        wanted = [known.source] if known else [s for s in self._slots if _name(s) == shelf_name(game)]
        await self._wait_for(wanted, None)
        for source in wanted:
            reading = self._slots.get(source, _Slot()).reading
            if game not in self.offers and reading and reading.problem:
                raise InputError(f'"{game}" cannot be played just now. The host\'s home page says why.')
        return self[game]

    async def find_folder(self, folder: Path) -> Offer:
        """The game there, as it is on the disk this moment. Unlike `find`, it says what is wrong with one."""
        for _ in range(2):  # a reading that was under way may have missed the last change
            await self._look(now=True)
            wanted = await asyncio.to_thread(self._sources_at, folder, list(self._slots))
            await self._wait_for(wanted, None)
        for offer in self.offers.values():
            if offer.game.home == folder:
                return offer
        for source in wanted:
            if reading := self._slots.get(source, _Slot()).reading:
                raise InputError(reading.problem or name_taken(_name(source), folder))
        raise no_cards_in(folder)

    def _sources_at(self, folder: Path, among: list[Source]) -> list[Source]:
        homes = {source: home_of(source, self.data) for source in among}
        return [source for source, home in homes.items() if home and home.resolve() == folder]

    async def refresh(self, *, now: bool = False) -> None:
        await self._look(self._wake() or now)
        await self._wait_for(
            [each for each, slot in self._slots.items() if slot.is_shipped], STARTING_SECONDS
        )
        fresh = time.monotonic() - LISTING_SECONDS
        await self._wait_for(
            [each for each, slot in self._slots.items() if slot.began > fresh], LISTING_SECONDS
        )

    def skins_for(self, offer: Offer) -> dict[str, str]:
        others = {id: other.game.title for id, other in self.offers.items() if id != offer.id}
        return {PLAYING_CARDS: "Ordinary playing cards", **others}

    def _wake(self) -> bool:
        """Whether there is now more to read."""
        was_eager, self._eager = self._eager, True
        return not was_eager

    def _start(self, named: Sequence[str], trust: bool) -> None:
        found = sources(self.data, self.here)
        by_home = {home_of(source, self.data): source for source in reversed(found)}
        for name in named:
            place = self._locate(name, trust)
            self._named.append(by_home.get(place, place) if isinstance(place, Path) else place)
        for source in sources(self.data, self.here, self._named):
            self._slots[source] = _Slot(favoured=source in self._named or not named, on_trial=not named)
        self._read_what_changed(self._survey())
        pending = {source: slot.pending for source, slot in self._slots.items() if slot.pending}
        wait([pending[source] for source in self._named if source in pending])
        ours = {source for source in pending if self._slots[source].is_shipped}
        wait([pending[source] for source in pending.keys() - ours], STARTING_SECONDS)
        if self._defaults != Defaults():  # one of them may be the only game that can take these
            wait([pending[source] for source in ours])
        self._collect()
        readings = {source: slot.reading for source, slot in self._slots.items() if slot.reading}
        for source in self._named:
            if readings[source].problem:
                raise InputError(readings[source].problem)
        offered = {source for source, reading in readings.items() if reading.offer}
        if not any(slot.favoured and (slot.pending or s in offered) for s, slot in self._slots.items()):
            misfits = [(each.offer.game.title, each.misfit) for each in readings.values() if each.offer]
            raise InputError("No game can be played that way.", *(Notice(f"\n{t}: ", m) for t, m in misfits))

    def _locate(self, name: str, trust: bool) -> Source:
        if is_trusted(shelf_name(name)):
            return shelf_name(name)
        try:
            return outcome(self.runners.begin(name, offers.locate, name, trust))
        except RulesFailed as failure:
            raise InputError(failure.details) from None

    async def _look(self, now: bool = False) -> None:
        async with self._looking:
            self._collect()
            if now or time.monotonic() > self._looked_at + FRESH_SECONDS:
                self._read_what_changed(await asyncio.to_thread(self._survey))

    async def _wait_for(self, wanted: list[Source], seconds: float | None) -> None:
        slots = [self._slots[source] for source in wanted if source in self._slots]
        if pending := [asyncio.wrap_future(slot.pending) for slot in slots if slot.pending]:
            for future in pending:
                future.add_done_callback(lambda done: done.cancelled() or done.exception())  # read below
            await asyncio.wait(pending, timeout=seconds)
        self._collect()

    def _survey(self) -> dict[Source, list[Stamp] | None]:
        """Every game that there is now, with new stamps for those that have changed. It reads the disk."""
        found: dict[Source, list[Stamp] | None] = {}
        for source in sources(self.data, self.here, self._named):
            slot = self._slots.get(source, _Slot())
            was_shipped = slot.is_shipped  # until a user's game took its name
            slot.is_shipped = source in shipped() and home_of(source, self.data) == shipped()[str(source)]
            if slot.reading and was_shipped and not slot.is_shipped:
                slot.reading = None
            stands = slot.pending or (slot.reading and all_hold(slot.reading.stamps))
            found[source] = (
                None if stands else offers.first_stamps(source, self.data, self._defaults_for(slot))
            )
        return found

    def _read_what_changed(self, found: dict[Source, list[Stamp] | None]) -> None:
        self._slots = {source: self._slots.get(source) or _Slot() for source in found}
        for source, slot in self._slots.items():
            stamps = found[source]
            retrying = slot.reading and slot.reading.problem and time.monotonic() > slot.retry_at
            can_wait = slot.is_shipped and not self._eager and source not in self._named
            if slot.pending or can_wait or (stamps is None and not retrying):
                continue
            if stamps is not None:
                slot.stamps = stamps
            defaults, slot.began = self._defaults_for(slot), time.monotonic()
            given = source, self.data, defaults, slot.on_trial
            if slot.reading is None and is_trusted(source) and defaults.open is fill_box:
                slot.pending = Future()  # at the start, when nobody is kept waiting
                slot.pending.set_result(offers.read(*given))
            else:
                slot.pending = self.runners.begin(SHIPPED if slot.is_shipped else source, offers.read, *given)
            slot.pending.add_done_callback(lambda _, slot=slot: _back_off(slot))  # type: ignore[misc]
        self._looked_at = time.monotonic()
        self._collect(anyway=True)

    def _defaults_for(self, slot: _Slot) -> Defaults:
        return self._defaults if slot.favoured else Defaults()

    def _collect(self, anyway: bool = False) -> None:
        done = [slot for slot in self._slots.values() if slot.pending and slot.pending.done()]
        for slot in done:
            assert slot.pending
            try:
                slot.reading = outcome(slot.pending)
            except InputError as failure:
                slot.reading = Reading(list(slot.stamps), problem=offers.problem_of(failure))
            slot.pending = None
            if slot.reading.offer:
                self.gallery.hang(slot.reading.offer.drawn)
                slot.favoured &= not slot.reading.misfit
                slot.on_trial = False
        if done or anyway:
            self._arrange()

    def _arrange(self) -> None:
        found: dict[str, Offer] = {}
        self.problems = []
        for source, slot in self._slots.items():
            offer = slot.reading and slot.reading.offer
            if slot.reading and not offer:
                self.problems.append(Notice(f"{Path(source).name}: ", slot.reading.problem))
            if not offer or any(other.game.home == offer.game.home for other in found.values()):
                continue
            id = offer.game.name
            if id in found and source not in self._named:
                self.problems.append(Notice(f"{Path(source).name}: ", name_taken(id, offer.game.home)))
                continue
            while id in found:
                id += "+"
            offer.usual.kit.game, found[id] = id, offer
        if self._named or self._defaults != Defaults():
            found = dict(sorted(found.items(), key=lambda item: not self._slots[item[1].source].favoured))
        self.offers = found


def _back_off(slot: _Slot) -> None:
    """A problem may lie outside the folder, in a missing library, say. A costly one is retried seldom."""
    slot.retry_at = time.monotonic() + 10 + 30 * (time.monotonic() - slot.began)


def _name(source: Source) -> str:
    return shelf_name(Path(source).name)
