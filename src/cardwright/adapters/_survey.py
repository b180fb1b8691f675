"""Rules do not list their moves, prompts or scores, so we play to find them."""

from collections import Counter

from cardwright.adapters._position import Position
from cardwright.adapters._stage import Stage
from cardwright.engine.driver import Seeded
from cardwright.engine.game import Result
from cardwright.engine.moves import Move, Question
from cardwright.engine.replay.steps import read_move
from cardwright.engine.seats import MOST_PLAYERS
from cardwright.engine.table import Table
from cardwright.engine.zones import Zone

# Action ids follow from these three. Changing one renumbers the actions of trained agents.
MOST_GAMES = 400
MOST_QUESTIONS = 15_000
LARGEST_TREE = 20_000  # positions


class Survey:
    """Seeded random games, and then every possible game if there are few enough."""

    def __init__(self, stage: Stage) -> None:
        self.moves: dict[str, Move] = {}
        self.prompts: Counter[str] = Counter()
        self.results: list[Result] = []
        self.widest = 0  # the most moves in one question
        self.largest_die = 0
        self.has_choices = False
        self.ordered_decks: set[str] = set()  # those in which some card's depth was settled
        self.most_moves = 0  # in one game: these two are known only to a complete survey
        self.most_chances = 0
        self.complete = self._sample(stage) <= LARGEST_TREE and self._walk(stage)

    def note(self, question: Question) -> None:
        self.prompts[question.prompt] += 1
        self.widest = max(self.widest, len(question.moves))
        for move in question.moves:
            self.moves[move.action] = move
        self.has_choices |= question.choice is not None

    def _sample(self, stage: Stage) -> float:
        """Returns Knuth's estimate of how many different games there are."""
        scout = _Scout(self)
        table = Table(stage.box, scout)
        scout.decks = [zone for zone in table.all_zones if zone.look == "deck"]
        breadth = 0.0
        while len(self.results) < MOST_GAMES and self.prompts.total() < MOST_QUESTIONS:
            scout.reseed(0, len(self.results))
            scout.breadth = 1.0
            table.load(table.opening)
            self.results.append(table.play())
            breadth += scout.breadth
        return breadth / len(self.results)

    def _walk(self, stage: Stage) -> bool:
        """False if the game proves too big after all."""
        waiting = [Position.first(stage)]
        for _ in range(LARGEST_TREE):
            position = waiting.pop()
            if position.result is not None:
                self.results.append(position.result)
                moves = sum(read_move(step) is not None for step in position.steps)
                self.most_moves = max(self.most_moves, moves)
                self.most_chances = max(self.most_chances, len(position.steps) - moves)
            elif position.questions:
                self.note(position.questions[0])
            else:
                self.largest_die = max(self.largest_die, max(position.outcomes) + 1 - len(stage.box.cards))
            waiting += map(position.after, position.ways_on())
            if not waiting or len(waiting) > LARGEST_TREE:
                break
        return not waiting


class _Scout(Seeded):
    """Plays at random, and multiplies up the ways that the game could have gone."""

    def __init__(self, survey: Survey) -> None:
        super().__init__()
        self.survey = survey
        self.breadth = 1.0
        self.decks: list[Zone] = []

    def draw(self, zone: Zone, to: Zone) -> int:
        self.breadth *= len(set(zone.cards[zone.floor() :]))
        return super().draw(zone, to)

    def roll(self, sides: int) -> int:
        self.breadth *= sides
        self.survey.largest_die = max(self.survey.largest_die, sides)
        return super().roll(sides)

    def first(self, questions: list[Question]) -> int:
        self.survey.largest_die = max(self.survey.largest_die, MOST_PLAYERS)
        return super().first(questions)

    def answer(self, question: Question) -> Move:
        self.breadth *= len(question.moves)
        self.survey.note(question)
        self.survey.ordered_decks.update(zone.id for zone in self.decks if zone.pins)
        return super().answer(question)
