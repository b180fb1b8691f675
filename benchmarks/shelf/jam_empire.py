"""A bots.py for Jam Empire."""

from cardwright import Move, RatingBot, View


class Sensible(RatingBot):
    name = "sensible"
    summary = "Plays every tool, buys the dearest card that it can, and turns to prizes near the end."

    def rate(self, view: View, move: Move) -> float:
        card, late = move.card, view.size("Shows pile") <= 3
        if card is None:
            return {"gain 2 Jam": 1}.get(move.verb, 0)
        rosettes, cost = int(card["rosettes"] or 0), int(card["cost"] or 0)
        if move.verb == "buy":
            if card.type == "Prize" and card.key != "Best in Show" and not late:
                return -1
            return cost + rosettes * (2 if late else 0.1)
        if move.verb == "move":
            return -1 if cost or late else 1 + rosettes
        return 100 if move.verb == "play" else -cost + 10 * (card.type == "Prize")
