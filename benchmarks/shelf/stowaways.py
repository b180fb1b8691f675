"""A bots.py for Stowaways."""

from itertools import combinations, product
from math import prod

from cardwright import Move, RatingBot, View

SPOILS = {False: 0.06, True: 0.8}  # how often Crew, and a Stowaway, log a bad deed


class Sensible(RatingBot):
    name = "sensible"
    summary = "Works out who is likely to be a Stowaway from each leg's deeds. It never talks or bluffs."
    listens = True

    def study(self, view: View) -> None:
        seats = range(self.box.players)
        known = {seat: card.key == "Stowaway" for seat in seats for card in view.cards("Role", seat)}
        self.gang = {seat for seat in known if known[seat]} if known[view.seat] else set()
        known = {view.seat: False} if self.gang else known  # a Stowaway reasons as Crew would
        legs: list[tuple[set[int], list[bool]]] = []
        for event in view.history():
            if event.kind == "deal" and event.to.startswith("Hand:"):
                legs += [(set(), [])] if not legs or legs[-1][1] else []
                legs[-1][0].add(int(event.to.removeprefix("Hand:")))
            elif event.to == "Report" and event.card:
                legs[-1][1].append(event.card.number("lift") < 0)
        self.odds = {
            gang: prod(chance_of(sum(deeds), watch, gang) for watch, deeds in legs if deeds)
            for gang in combinations(seats, 3 if len(seats) == 7 else 2)
            if all((seat in gang) == sneak for seat, sneak in known.items())
        }

    def clean(self, watch: set[int]) -> float:
        return sum(odds for gang, odds in self.odds.items() if watch.isdisjoint(gang))

    def rate(self, view: View, move: Move) -> float:
        if move.card:
            return move.card.number("lift") * (-1 if self.gang else 1)
        seats = range(self.box.players)
        watch = {seat for seat in seats if view.count("On watch", seat)}
        if move.target is not None:
            return -self.clean({move.target}) if move.target in watch else self.clean({*watch, move.target})
        best = max(self.clean(set(others)) for others in combinations(seats, len(watch)))
        trusts = bool(watch & self.gang) if self.gang else self.clean(watch) >= 0.45 * best
        return trusts == (move.verb == "say aye")


def chance_of(spoilt: int, watch: set[int], gang: tuple[int, ...]) -> float:
    chances = [SPOILS[seat in gang] for seat in watch]
    return sum(
        prod(chance if bad else 1 - chance for chance, bad in zip(chances, deeds, strict=True))
        for deeds in product((False, True), repeat=len(watch))
        if sum(deeds) == spoilt
    )
