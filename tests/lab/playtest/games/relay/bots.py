from cardwright import RatingBot


class Sensible(RatingBot):
    name = "sensible"
    summary = "Sends a runner that is at home."

    def rate(self, view, move):
        return move.card.type == ["Field", "River", "Sky"][view.count("Ground") - 1]
