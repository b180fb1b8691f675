"""Games in which one policy plays every seat, written down to be learned from."""

from typing import Final, final

from cardwright.bots.learned.mind import Mind, lead, softened
from cardwright.bots.learned.offers import Offer
from cardwright.bots.learned.tokens import Token
from cardwright.engine.box import Box
from cardwright.engine.driver import Seeded
from cardwright.engine.game import Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.seats import Seat
from cardwright.engine.table import Table
from cardwright.engine.view import View
from cardwright.engine.zones import Zone

_MOST_MOMENTS: Final = 20_000  # of one game, after which it counts as unfinished
_GLANCE: Final = 5  # turns
_STEPS: Final = 40  # of a rulebook, to one of `work`
_NO_OFFER: Final = Offer()


@final
class Moment:
    """One seat's view, and its choice if it had one."""

    def __init__(self, position: list[Token], offer: Offer, chosen: int, chance: float) -> None:
        self.position = b"".join([token.number for token in position])
        self.offer = b"".join([token.number for token in offer.tokens])
        self.actions = offer.actions
        self.cells = offer.cells
        self.chosen = chosen
        self.chance = chance
        self.is_last = False  # of its seat in its game; and then what came of it:
        self.payoff = 0.0
        self.won = 0.0


@final
class SelfPlay(Seeded):
    """Counts the work of playing, since by a clock no two trainings would be alike."""

    def __init__(self, box: Box, mind: Mind) -> None:
        super().__init__()
        self.mind = mind
        self.table = Table(box, self)
        self.views = [View(self.table, seat) for seat in self.table.seats]
        self.work = 0
        self.careless: list[Seat] = []  # these seats play at random
        self.sharpness = 1.0
        self._moments: list[list[Moment]] = []
        self._count = 0
        self._thinking = False

    def play(self, seed: int, game: int, watching: bool) -> Result | None:
        """None if the rules crash, which is reported if real play gets there."""
        table = self.table
        self._moments, self._count = [[] for _ in table.seats], 0
        self.reseed(seed, game)
        table.load(table.opening)
        self.work += 50
        while self._count < _MOST_MOMENTS:
            if not self._advanced():
                return None
            if table.result is not None:
                return table.result
            if watching:
                self._watch(table.active)
                if table.turn % _GLANCE == 0:  # so that a value is known for a seat that is waiting, too
                    self._watch((game + table.turn // _GLANCE) % len(table.seats))
        endless = Result([], [0] * len(table.seats))
        endless.unfinished = True
        return endless

    def _advanced(self) -> bool:
        self.work += 2
        try:
            self.table.advance()
            self.work += self.table.game._steps_taken() // _STEPS
        except Exception:
            if self._thinking:
                raise
            return False
        return True

    def draw(self, zone: Zone, to: Zone) -> int:
        self.work += 1
        return super().draw(zone, to)

    def answer(self, question: Question) -> Move:
        moves, seat = question.moves, question.seat
        self.work += 2 + len(moves) // 2
        if len(moves) == 1 or seat in self.careless:
            return super().answer(question)
        self._thinking = True
        reader = self.mind.reader(self.views[seat])
        position = reader.position.read()
        offer = reader.offers.read(moves)
        weights = softened(self.mind.network.logits(position, offer), self.sharpness)
        chosen = self.luck_of(seat).weighted(weights)
        self._keep(seat, Moment(position, offer, chosen, weights[chosen] / sum(weights)))
        return moves[chosen]

    def moments(self, result: Result) -> list[Moment]:
        """Of the game just played, one seat's after another's."""
        found: list[Moment] = []
        for seat, moments in enumerate(self._moments):
            if moments:
                last = moments[-1]
                last.is_last = True
                last.payoff = self.mind.payoff(result, seat, self.table.team(seat))
                last.won = float(seat in result.winners)
                found += moments
        return found

    def leads(self, result: Result) -> list[float]:
        return (
            []
            if result.unfinished
            else [lead(result, seat, self.table.team(seat)) for seat in self.table.seats]
        )

    def _watch(self, seat: Seat) -> None:
        """The view between turns shows what a move did, before luck blurs it."""
        self._keep(seat, Moment(self.mind.reader(self.views[seat]).position.read(), _NO_OFFER, 0, 1.0))

    def _keep(self, seat: Seat, moment: Moment) -> None:
        self._moments[seat].append(moment)
        self._count += 1
        self._thinking = False
        self.work += (10 if moment.actions else 3) + (len(moment.position) + len(moment.offer)) // 32


def returns(moments: list[Moment], guesses: list[float], won: bool, trust: float) -> list[float]:
    """TD(lambda) targets. `trust` is lambda: how far what happened counts against the next moment's guess."""
    found = [0.0] * len(moments)
    for place in range(len(moments) - 1, -1, -1):
        moment = moments[place]
        if moment.is_last:
            found[place] = moment.won if won else moment.payoff
        else:
            found[place] = trust * found[place + 1] + (1 - trust) * guesses[place + 1]
    return found
