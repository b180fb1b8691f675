"""A bots.py for Biscuit Tin."""

from cardwright import Move, RatingBot, View

# What each card gains its player, and what it costs its victim.
SWINGS = {
    "Just the One": (2, 0),
    "It's My Birthday": (3, 0),
    "Whip-Round": (3, 0),
    "Are You Eating That?": (2, 2),
    "Wrong Plate": (3, 3),
    "Dunked Too Long": (1, 3),
    "Health Drive": (0, 5),
    "Urgent Meeting": (2, 0),
    "Desk Drawer": (2, 0),
}


class Sensible(RatingBot):
    name = "sensible"
    summary = "Helps itself, hits the leader, and saves its objections for when they matter."

    def rate(self, view: View, move: Move) -> float:
        full = self.box.options["full_plate"]
        if move.verb == "object with":
            return 1 if self.objects(view, full) else -1
        if move.card is None or move.card.key not in SWINGS:
            return 0
        gain, harm = SWINGS[move.card.key]
        if move.target is None:
            return gain
        plate = view.count("Biscuits", move.target)
        if gain == harm:
            gain = harm = min(harm, plate)
        return gain + min(harm, plate) * plate / full / 2 + 10 * (plate >= full > plate - harm) + plate / 99

    def objects(self, view: View, full: int) -> bool:
        played = view.cards("Discard pile")
        depth = next((at for at, card in enumerate(reversed(played)) if card.type != "Objection"), 0)
        mine = view.count("Biscuits")
        if depth % 2:
            return view.active == view.seat
        aimed_at_me = view.count("Victim") and mine >= full - 3
        return view.active != view.seat and (aimed_at_me or view.count("Biscuits", view.active) >= full - 2)
