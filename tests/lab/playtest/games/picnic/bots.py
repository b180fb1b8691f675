from cardwright import RatingBot


class Sensible(RatingBot):
    name = "sensible"
    summary = "Keeps more of what it has."

    def rate(self, view, move):
        return sum(card.type == move.cards[0].type for card in view.cards("Rug"))
