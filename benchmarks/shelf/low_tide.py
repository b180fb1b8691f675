"""A bots.py for Low Tide."""

from collections import Counter

from cardwright import Move, RatingBot, View


class Sensible(RatingBot):
    name = "sensible"
    summary = "Counts the waves, wades while that pays, and goes for broke in the last round."

    def rate(self, view: View, move: Move) -> float:
        if move.target is not None:
            return view.count("Shells", move.target)
        if move.card:
            return move.card.key != "Ripple"
        return self.gain_from_wading(view) if move.verb == "wade further" else 0

    def gain_from_wading(self, view: View) -> float:
        bucket = view.cards("Bucket")
        haul = sum(int(card["worth"] or 0) for card in bucket)
        best = max(view.count("Shells", seat) for seat in range(self.box.players))
        if best >= self.box.options["goal"] and view.count("Shells") + haul <= best:
            return 1
        unseen = Counter({card: card.count for card in self.box.cards}) - Counter(bucket)
        unseen = Counter(view.order("Beach").values()) or unseen - Counter(view.cards("Sea pile")) or unseen
        waves = [card.key for card in bucket if card.type == "Wave"]
        total = 0.0
        for card, copies in unseen.items():
            soaks = card.type == "Wave" and (len(waves) == 2 or (card.key in waves and card.key != "Ripple"))
            total += copies * (-haul if soaks else 0.3 + int(card["worth"] or 0))
        return total
