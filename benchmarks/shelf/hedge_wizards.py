"""A bots.py for Hedge Wizards."""

from cardwright import Card, Move, RatingBot, View


class Sensible(RatingBot):
    name = "sensible"
    summary = "Spends its Sap, makes the fights that cost its rival more, and otherwise raids."

    def rate(self, view: View, move: Move) -> float:
        card, rival = move.card, view.left(view.seat)
        if card is None:
            return 0
        if move.verb == "raid with":
            ready = [place.card for place in view.places("Garden") if place.card and not place.turned]
            return 100 if sum(each.number("power") for each in ready) >= view.count("Pride", rival) else 0.6
        if move.verb == "send" and move.other:
            done = self.damage(view, move.aim, card.number("power"))
            taken = self.damage(view, move.source, move.other.number("power"))
            return done - taken + 1.5 * bool(move.other["trait"])
        if move.verb == "cast":
            return self.spell(view, card, move, rival)
        return 3 + card.number("cost")

    def damage(self, view: View, where: str, wounds: int) -> float:
        place = view.place(where)
        assert place.card
        left, worth = place.card.number("health") - place.counts["Wounds"], place.card.number("cost") + 1
        return worth if wounds >= left else worth * wounds / left / 2

    def spell(self, view: View, card: Card, move: Move, rival: int) -> float:
        cost = card.number("cost")
        if card.key == "Stiff Letter":
            return 100 if view.count("Pride", rival) <= 4 else 0.5
        if card.key == "Early Frost":
            done = sum(self.damage(view, place.id, 2) for place in view.places("Garden", rival))
        elif card.key in ("Nettle Rash", "Sharp Shears") and move.aim:
            done = self.damage(view, move.aim, 2 if card.key == "Nettle Rash" else 99)
        else:
            return 1 + (move.other.number("cost") / 10 if move.other else 0)
        return 3 + done if done > cost else -1
