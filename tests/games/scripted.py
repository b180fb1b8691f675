"""A table for rule tests: lay out a position, play one scripted turn, and look at what happened."""

from cardwright import Card
from cardwright.engine.driver import Driver
from cardwright.engine.present.picture import picture, reports
from cardwright.engine.present.sentences import text_of
from cardwright.engine.seats import SPECTATOR
from cardwright.engine.signals import Paused
from cardwright.engine.table import Table
from cardwright.engine.view import View
from cardwright.engine.zones import in_order

ANN, BO, CY, DI = range(4)
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def card(name, kind, effect, count=1, tags="", row=0):
    """A row of a Gold Hat sheet."""
    return Card(name, count, type=kind, cells={"effect": effect, "tags": tags}, row=row)


class Script(Driver):
    """Gives these answers, cards and rolls in order, and pauses when the answers run out."""

    def __init__(self, answers=(), draws=(), rolls=()):
        self.answers, self.draws, self.rolls = list(answers), list(draws), list(rolls)
        self.asked = []  # the seats, a list for each time that the game waited

    def draw(self, zone, to):
        names = [each.name for each in zone.cards]
        return names.index(self.draws.pop(0), zone.floor()) if self.draws else zone.floor()

    def roll(self, sides):
        assert 1 <= self.rolls[0] <= sides
        return self.rolls.pop(0)

    def answer_all(self, questions):
        self.asked.append([question.seat for question in questions])
        if not self.answers:
            raise Paused(questions)
        return [question.find(self.answers.pop(0)) for question in questions]


class Scene:
    """A table just before its first turn. Zones, counters and cards all go by name."""

    def __init__(self, box):
        self.box = box
        self.table = Table(box, Script(), listening=True)
        self.table.turn = 0

    def zone(self, name, seat=0):
        return self.table.zones_named[name][seat]

    def lay(self, zone, names, seat=0):
        """Make these the only cards there."""
        place = self.zone(zone, seat)
        cards = [self.box.card(name) for name in names]
        place.cards = cards if place.face_up else in_order(cards)

    def cards(self, zone, seat=0):
        return [each.name for each in self.zone(zone, seat).cards]

    def view(self, seat):
        return View(self.table, seat)

    def seen(self, zone, seat=0, *, by):
        return [each.name for each in self.view(by).cards(zone, seat)]

    def counter(self, name, seat=0):
        return self.table.counters_named[name][seat]

    def turn(self, seat, *answers, draws=(), rolls=()):
        """Play a whole turn, which must use up its script exactly."""
        assert self.pause(seat, *answers, draws=draws, rolls=rolls) is None, "The turn asks for more."

    def pause(self, seat, *answers, draws=(), rolls=()):
        """Play a turn as far as the script goes. Returns the first question left open, if any."""
        script = self.table.driver = Script(answers, draws, rolls)
        self.table.up_next = seat
        question = None
        try:
            self.table.advance()
        except Paused as paused:
            question = paused.args[0][0]
        assert not (script.answers or script.draws or script.rolls), "The turn ended early."
        return question

    def offers(self, seat, *answers, **chance):
        """The moves on offer after these answers. The table is left as it was."""
        before, told = self.table.save(), len(self.table.events)
        names = [move.name for move in self.pause(seat, *answers, **chance).moves]
        self.table.load(before, told)
        assert len(set(names)) == len(names)
        return set(names)

    def likes(self, bot, seat, *answers, **chance):
        """The moves that a bot might make after these answers."""
        question = self.pause(seat, *answers, **chance)
        weights = bot.weights(self.view(question.seat), question.moves)
        return {move.name for move, weight in zip(question.moves, weights, strict=True) if weight}

    @property
    def asked(self):
        return self.table.driver.asked

    @property
    def result(self):
        return self.table.result

    def ending(self):
        return picture(self.table, SPECTATOR, [], NAMES)["result"]

    def log(self, reader=SPECTATOR):
        return [
            text_of(told["words"]) for told in reports(self.table.events, reader, NAMES) if "words" in told
        ]
