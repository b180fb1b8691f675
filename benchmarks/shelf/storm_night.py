"""A bots.py for Storm Night."""

from cardwright import Card, Move, RatingBot, View


def work(tool: Card, trouble: Card) -> int:
    return tool.number("strength") * (2 if tool["material"] == trouble["material"] else 1)


def harm(trouble: Card) -> float:
    return 2 if trouble["does"] == "lose 2 Light" else 1 if "Light" in trouble["does"] else 0.7


class Sensible(RatingBot):
    name = "sensible"
    summary = "Mends what does most harm for least work, and hands on a tool that the next player needs."

    def study(self, view: View) -> None:
        self.jobs = {
            place.id: (place.card, place.card.number("size") - place.counts["Work"])
            for place in view.places("Tower")
            if place.card
        }

    def help_from(self, amount: int, trouble: Card, left: int) -> float:
        return harm(trouble) * (min(amount, left) / left + 0.3 * (amount >= left)) + 0.1 * min(amount, left)

    def worth(self, card: Card) -> float:
        if card.type == "Tool":
            return max(
                (self.help_from(work(card, job), job, left) for job, left in self.jobs.values()), default=0
            )
        if card.key == "All Hands":
            return sum(self.help_from(2, job, left) for job, left in self.jobs.values())
        return 1.3 if card.key == "Spare Lamp" else 0.6

    def rate(self, view: View, move: Move) -> float:
        card = move.card
        if card is None:
            return 0.3
        if move.verb == "use":
            job, left = self.jobs[move.aim]
            spare = 0.05 * max(0, 2 * card.number("strength") - min(left, work(card, job)))
            return self.help_from(work(card, job), job, left) - spare
        if move.verb == "give":
            theirs = sorted([0, 0, *map(self.worth, view.cards("Hand", move.target))])
            return 0.2 + self.worth(card) - theirs[-2] if move.target == view.left(view.seat) else 0
        return self.worth(card) * (1 if move.verb == "play" else -1)
