"""A Gold Hat player with ordinary good sense."""

from __future__ import annotations

from typing import ClassVar, Final, final

from cardwright import Box, Card, Move, RatingBot, View

from .effects import Effect, read_effects

# Everything is reckoned in points on a match.
_TURNS_LEFT: Final = 2.5  # that an each-turn card can expect to score
_UNCURED: Final = 0.6  # the chance that fatigue is still there for a later match
_PATIENCE: Final = 0.35  # the share of a card's strength that is worth saving for a better moment


@final
class Position:
    """One seat's tournament, as everyone can see it."""

    def __init__(self) -> None:
        self.in_match = False
        self.unscored = False
        self.tired = 0
        self.net = 0
        self.drift = 0  # each-turn points
        self.ignoring = False
        self.prize = 0.0  # for winning the match
        self.fresh = 0.0  # where the next match will stand
        self.later = 0.0  # matches to come that fatigue will spoil
        self.worth = 0.0  # of the match as it stands
        self.concern = 0.0  # how much the bot minds this seat's fortunes: 1 for its own, below 0 for rivals'


@final
class Sensible(RatingBot):
    name: ClassVar[str] = "sensible"
    summary: ClassVar[str] = "Builds its own match, slows the leader and drops a lost cause."
    remembers: ClassVar[bool] = False

    def __init__(self, box: Box) -> None:
        super().__init__(box)
        self.effects = read_effects(box.cards)
        self.strengths = [_strength(effect) for effect in self.effects]
        self.plain_points = [_plain_points(effect) for effect in self.effects]
        self.reach: int = box.options["match_points"]
        self.wins_needed: int = box.options["wins_needed"]
        self.positions = [Position() for _ in range(box.players)]

    def study(self, view: View) -> None:
        for seat, position in enumerate(self.positions):
            position.tired = 0
            for card in view.cards("Fatigue", seat):
                position.tired += self.effects[card.id].fatigue
        for seat, position in enumerate(self.positions):
            position.in_match = position.ignoring = position.unscored = False
            position.drift = 0
            for card in view.cards("Opponent", seat):
                effect = self.effects[card.id]
                position.in_match, position.unscored, position.drift = True, effect.unscored, effect.each_turn
        for seat, position in enumerate(self.positions):
            for card in view.cards("In effect", seat):
                position.drift += self.effects[card.id].each_turn
                position.ignoring = position.ignoring or self.effects[card.id].ignores_fatigue
        for seat, position in enumerate(self.positions):
            position.net = view.count("Points", seat) - (0 if position.ignoring else position.tired)
            self.size_up(position, self.wins_needed - view.size("Victories", seat), seat == view.seat)

    def rate(self, view: View, move: Move) -> float:
        card, target = move.card, move.target
        if card is None:
            return float(move.amount or 0)
        if target is not None:
            return self.play(card, move, self.positions[target]) - _PATIENCE * self.strengths[card.id]
        effect = self.effects[card.id]
        if effect.type == "matchup":
            return self.scouted(move.verb, self.strengths[card.id])
        if move.verb == "discard":
            return -_PATIENCE * self.strengths[card.id] - 0.1
        if move.verb == "borrow":
            return self.best_use(card)
        if effect.scout:
            return 1.0
        # Resting instead costs a turn's play, which is worth about two points.
        relief = effect.fatigue * (1 + self.positions[view.seat].later)
        return relief - 2.0 if self.box.options["rest"] == "instead" else relief + 1.0

    def size_up(self, position: Position, wins_to_go: int, own: bool) -> None:
        position.fresh = -float(position.tired)
        position.later = _UNCURED * (wins_to_go - 1)
        position.prize = 0.0 if position.unscored else float(self.reach * (10 if wins_to_go == 1 else 1))
        position.worth = self.worth(position, position.net, position.drift)
        points_to_go = max(1, wins_to_go * self.reach - position.net)
        position.concern = 1.0 if own else -min(1.5, 0.1 + 2.5 / float(points_to_go))

    def play(self, card: Card, move: Move, on: Position) -> float:
        if plain := self.plain_points[card.id]:
            return on.concern * self.gain(on, plain, 0)
        effect = self.effects[card.id]
        if effect.borrow:
            return 2.0 - on.concern
        if effect.ignores_fatigue:
            return 0.0 if on.ignoring else on.concern * self.gain(on, on.tired, 0)
        if not effect.on_matches:
            tiring = effect.fatigue - (0 if move.other is None else self.effects[move.other.id].fatigue)
            return on.concern * (self.gain(on, 0 if on.ignoring else -tiring, 0) - tiring * on.later)
        if move.amount is not None or effect.points is None:
            return on.concern * self.gain(on, move.amount or 0, effect.each_turn)
        total = 0.0
        for points in effect.points.values:
            total += self.gain(on, points, effect.each_turn)
        return on.concern * total / float(len(effect.points.values))

    def gain(self, on: Position, points: int, drift: int) -> float:
        """What a seat gains if its net and its each-turn points change by so much."""
        if not on.in_match:
            return float(points)
        return self.worth(on, on.net + points, on.drift + drift) - on.worth

    def worth(self, on: Position, net: int, drift: int) -> float:
        if net >= self.reach:
            return on.prize + 1 + (on.fresh if on.unscored else 0.0)
        if net <= -self.reach:
            return on.fresh  # which is why a lost cause is best lost
        heading = net + _TURNS_LEFT * drift
        if on.unscored:
            return on.fresh - self.reach + min(abs(heading), float(self.reach))
        return max(-float(self.reach), min(heading, float(self.reach)))

    def best_use(self, card: Card) -> float:
        """Of a card that could be borrowed."""
        effect = self.effects[card.id]
        if effect.points is None or effect.points.kind == "choose":
            return 0.0 if effect.scout else self.strengths[card.id]
        move = Move("play", card)
        return max([self.play(card, move, on) for on in self.positions if on.in_match], default=0.0)

    def scouted(self, verb: str, strength: float) -> float:
        """Take the easier opponent, and leave the other for a rival only if it is hard."""
        if verb == "take":
            return strength
        return -strength if verb == "put back" else 0.0


def _plain_points(effect: Effect) -> int:
    """The points of a card that does nothing else, as most do; otherwise 0."""
    points = effect.points
    return points.values[0] if points and points.kind == "fixed" and len(effect.parts) == 1 else 0


def _strength(effect: Effect) -> float:
    """A Combat card's worth in the hand, or how welcome a Desk card is."""
    drift = _TURNS_LEFT * effect.each_turn
    if effect.type == "matchup":
        start = [0] if effect.start is None else effect.start.values
        return -4.0 if effect.lose_turn or effect.unscored else sum(start) / len(start) + drift
    if effect.points is None and not effect.lasts:
        return 2.0
    values = [0] if effect.points is None else effect.points.values
    chosen = effect.points is not None and effect.points.kind == "choose"
    swing = (max(values) if chosen else sum(values) / len(values)) + drift
    return swing if swing > 0 else -swing / 2
