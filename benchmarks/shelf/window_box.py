"""A bots.py for Window Box."""

from collections import Counter

from cardwright import Card, Move, RatingBot, View


class Sensible(RatingBot):
    name = "sensible"
    summary = "Plants what adds most to its box, allowing for the cards still to come."

    def rate(self, view: View, move: Move) -> float:
        assert move.card
        box = view.cards("Box")
        return self.worth(view, (*box, move.card)) - self.worth(view, box)

    def worth(self, view: View, box: tuple[Card, ...]) -> float:
        has = Counter(word for card in box for word in (card.key, card.type))
        left = view.size("Hand") - 2
        rivals = [view.cards("Box", seat) for seat in range(self.box.players) if seat != view.seat]
        tallest = max(sum(card.key == "Sunflower" for card in cards) for cards in rivals)
        next_door = sum(card.type == "Herb" for card in view.cards("Box", view.left(view.seat)))
        points = {
            "Marigold": 3,
            "Sweet Pea": 1 + has["Sweet Pea"] + 0.25 * left,
            "Sunflower": (4 - 0.15 * left) * (has["Sunflower"] >= tallest),
            "Orchid": 7 - 0.5 * left if has["Flower"] == 1 else 2,
            "Basil": 2 + has["Crop"] + 0.25 * left,
            "Mint": 2 + next_door + 0.2 * left,
            "Tomato": len({card.type for card in box}) + 0.4 * left,
            "Strawberry": 5 if has["Bumblebee"] else 2 + 0.25 * left,
            "Bumblebee": has["Flower"] + 0.45 * left,
            "Slug": 2 + 2 / len(rivals),
            "Lavender": 2 * (4 - view.count("Round")),
        }
        return sum(points[card.key] for card in box)
