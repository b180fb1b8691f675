"""Snail Derby borrows the pot from Run! Fire! and fatigue from Gold Hat."""

from cardwright import Card, Fatigue, Game, Move, Option, Pot, Result, Seat, Table

HAND, PRIZE, HIGHEST_STAKE = 3, 2, 3


class SnailDerby(Game):
    title = "Snail Derby"
    summary = "Race your snail, and bet on anyone's. A tired favourite is worth more asleep."
    min_players, max_players = 3, 5
    options = [Option("races", 6, "How many races are run.", low=1, high=20)]

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.discards = table.zone("Discards", "pile")
        self.deck = table.zone("Deck", "deck", table.cards, refill=self.discards)
        self.hands = table.zones("Hand", "hand")
        self.pot = Pot(table, coins=8)
        self.fatigue = Fatigue(table, {card: card.number("tiring") for card in table.cards}, self.discards)

    def turn(self, starter: Seat) -> None:
        table = self.table
        for hand in self.hands:
            self.deck.fill(hand, HAND)
        bets = {seat: self.bet(seat) for seat in table.left_of(starter)}
        runs = table.ask_all({seat: self.runs(seat) for seat in table.seats}, "How hard does your snail try?")
        speeds = {seat: self.race(seat, run.card) for seat, run in runs.items() if run.card}
        winner = max(table.left_of(starter), key=lambda seat: speeds[seat])
        table.say("{seat}'s snail won the race and {amount:coin}.", winner, amount=PRIZE)
        self.pot.coins[winner].add(PRIZE)
        if backers := [seat for seat, bet in bets.items() if bet.target == winner and bet.amount]:
            self.pot.share(backers, rest_to=winner, by_stake=True)
        else:
            self.pot.carry()

    def bet(self, seat: Seat) -> Move:
        says = "{seat} bet {amount:coin} on {target}'s snail."
        stakes = self.pot.amounts(seat)[:HIGHEST_STAKE]
        bets = [Move("bet", target=on, amount=n, says=says) for on in self.table.seats for n in stakes]
        bet = self.table.ask(seat, bets, "Whose snail will win?")
        self.pot.stake(seat, bet.amount or 0)
        return bet

    def runs(self, seat: Seat) -> list[Move]:
        return [Move("run", card) for card in self.hands[seat].distinct()]

    def race(self, seat: Seat, card: Card) -> int:
        speed = card.number("pace") - self.fatigue.on(seat)
        if card.type == "sprint":
            self.fatigue.tire(seat, card, self.hands[seat])
        else:
            self.hands[seat].give(card, to=self.discards)
        self.table.say("{seat} played {card}, for a speed of {amount}.", seat, card, amount=speed)
        if card.type == "rest":
            for tiring in list(self.fatigue.rows[seat].cards):
                self.fatigue.relieve(seat, tiring)
        return speed

    def result(self) -> Result | None:
        if self.table.turn < self.table.options["races"]:
            return None
        coins = [purse.value for purse in self.pot.coins]
        return Result([seat for seat in self.table.seats if coins[seat] == max(coins)], coins)
