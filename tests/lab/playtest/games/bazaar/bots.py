from cardwright import RatingBot


class Sensible(RatingBot):
    name = "sensible"
    summary = "Buys what is in season, and never reads the numbers."

    def rate(self, view, move):
        return view.place(move.source).card.type == ["Spice", "Cloth", "Metal"][view.count("Season") - 1]
