"""A first look at a game: what kinds of move it has, as random players meet them."""

from cardwright.engine.box import Box
from cardwright.engine.events import Event
from cardwright.engine.moves import Move, Question
from cardwright.lab.playtest.lineups import RANDOM, Lineup, LineupDriver
from cardwright.lab.playtest.offers import Tracer
from cardwright.lab.playtest.restrictions import habits_in, verb_of
from cardwright.lab.playtest.tally import Tally


def survey(box: Box, seed: int, games: range) -> Tally:
    surveyor = _Surveyor(box)
    for number in games:
        surveyor.run(seed, number)
        surveyor.tracer.settle()
    return surveyor.tally


class _Surveyor(LineupDriver):
    def __init__(self, box: Box) -> None:
        super().__init__(box, Lineup((RANDOM,)))
        self.tally = Tally()

    def begin(self, seed: int, game: int) -> None:
        super().begin(seed, game)
        self.table.listening = True
        self.tracer = Tracer(self.table, self.tally.counts)

    def step(self) -> None:
        super().step()
        table = self.table
        if table.result is None and not self.tally.counts["standings differ",]:
            self.tally.counts["standings differ",] += len(set(map(table.game.standing, table.seats))) > 1

    def hear(self, event: Event) -> None:
        self.tracer.hear(event)

    def answer(self, question: Question) -> Move:
        moves, counts, offer = question.moves, self.tally.counts, self.offer(question)
        counts.update(("habit", habit) for habit in habits_in(offer))
        counts["names a card",] += any(offer.cards(move) for move in moves)
        if len({verb_of(move) for move in moves}) == 1:
            counts["fallback", verb_of(moves[0])] += 1
        move = super().answer(question)
        if len(moves) > 1:
            self.tally.sums["moves",].add(len(moves))
            self.tracer.chose(offer, move)
        return move
