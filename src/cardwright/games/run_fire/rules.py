"""The rules of Run! Fire!"""

from __future__ import annotations

from typing import ClassVar, Final

from cardwright import Card, Game, InputError, Move, Option, Pot, Result, Seat, Table

ROUNDS: Final = 3
EACH_IN_HAND: Final = 3


class RunFire(Game):
    title: ClassVar[str] = "Run! Fire!"
    summary: ClassVar[str] = (
        "Three ranchers face a grass fire. To live, win bets and keep the cards that most of you keep."
    )
    min_players: ClassVar[int] = 3
    max_players: ClassVar[int] = 3
    who_starts: ClassVar[str] = "Who is tallest?"
    secrets_are_choices: ClassVar[bool] = True
    options: ClassVar[list[Option]] = [
        Option("coins", 10, "The coins that each player starts with."),
        Option("survive_above", 10, "You live with a score above this.", high=1000),
        Option("card_points", 2, "What each card of the majority kind is worth."),
        Option(
            "no_winner",
            "dealer",
            "When no bet matches, the coins go to the dealer, are refunded, or carry to the next pot.",
            choices=["dealer", "refund", "carry"],
        ),
        Option(
            "betting",
            "in_turn",
            "Bets are made in turn, or in secret and shown together.",
            choices=["in_turn", "together"],
        ),
        Option(
            "payout",
            "equal",
            "Winners share the pot equally, or by the size of their stakes.",
            choices=["equal", "by_stake"],
        ),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.fire, self.run = fire_and_run(table.box.cards)
        hand = [self.fire, self.run] * EACH_IN_HAND
        rest = table.cards.copy()
        for card in hand * len(table.seats):
            rest.remove(card)
        self.deck = table.zone("Central deck", "deck", rest)
        self.pile = table.zone("Pile", "deck")
        self.turned = table.zone("Turned up", "row")
        self.hands = table.zones("Hand", "hand", hand)
        self.bets = table.zones("Bet", "row")
        self.pot = Pot(table, table.options["coins"])

    def setup(self) -> None:
        self.table.say(
            "Everyone took {amount:coin} and six cards: three {card} and three {other}.",
            card=self.fire,
            other=self.run,
            amount=self.table.options["coins"],
        )

    def turn(self, dealer: Seat) -> None:
        table = self.table
        table.say("{seat} dealt round {amount}.", dealer, amount=table.turn)
        prompt = "Put a card face down on the pile. The three that you keep to the end may score."
        buried = table.ask_all({seat: self.burials(seat) for seat in table.seats}, prompt)
        for seat, move in buried.items():
            self.hands[seat].give(move.card, to=self.pile)
        shown = self.deck.deal(to=self.pile, shown=True)
        table.say("{seat} showed {card} from the deck, and added it to the pile.", dealer, shown)
        self.take_bets(dealer)
        self.pile.shuffle_into(self.pile)
        outcome = self.pile.deal(to=self.turned)
        table.say("{seat} shuffled the pile and turned up {card}.", dealer, outcome)
        self.pile.put_on_top_of(self.deck)
        self.pay_out(outcome, dealer)
        for seat in table.seats:
            self.bets[seat].give_all(to=self.hands[seat])
        if table.turn == ROUNDS:
            self.show_hands()

    def result(self) -> Result | None:
        if self.table.turn < ROUNDS:
            return None
        scores = self.scores()
        return Result([seat for seat, score in enumerate(scores) if self.lives(score)], scores)

    def burials(self, seat: Seat) -> list[Move]:
        says = "{seat} put a card face down on the pile."
        return [Move("put down", card, says=says) for card in self.hands[seat].distinct()]

    def wagers(self, seat: Seat) -> list[Move]:
        cards, amounts = self.hands[seat].distinct(), self.pot.amounts(seat)
        says = "{seat} bet {amount:coin} on {card}." if amounts[0] else "{seat} bet on {card}, with no coins."
        return [Move("bet on", card, amount=coins, says=says) for card in cards for coins in amounts]

    def take_bets(self, dealer: Seat) -> None:
        table = self.table
        prompt = "Bet on which kind of card will be turned up from the pile: pick a card, then your stake."
        if table.options["betting"] == "together":
            bets = table.ask_all({seat: self.wagers(seat) for seat in table.left_of(dealer)}, prompt)
            for seat, bet in bets.items():
                self.place(seat, bet)
        else:
            for seat in table.left_of(dealer):
                self.place(seat, table.ask(seat, self.wagers(seat), prompt))

    def place(self, seat: Seat, bet: Move) -> None:
        if not bet.amount:
            self.table.ruling("A player with no coins bets with no stake, and can still win.")
        self.hands[seat].give(bet.card, to=self.bets[seat])
        self.pot.stake(seat, bet.amount or 0)

    def pay_out(self, outcome: Card, dealer: Seat) -> None:
        table = self.table
        winners = [seat for seat in table.left_of(dealer) if self.bets[seat].top is outcome]
        if not winners:
            table.ruling("Nobody's bet matches the card turned up.")
            table.say("Nobody had bet on {card}.", card=outcome)
        if winners or table.options["no_winner"] == "dealer":
            self.pot.share(winners, rest_to=dealer, by_stake=table.options["payout"] == "by_stake")
        elif table.options["no_winner"] == "refund":
            self.pot.refund()
        else:
            self.pot.carry()

    def show_hands(self) -> None:
        if self.pot.carried.value:
            self.table.say("With no round left to win it in, that pot was lost.")
        for hand in self.hands:
            hand.show()
        majority = self.majority()
        text = "Everyone showed their cards: {amount} of the 9 were {card}, so {card} scored."
        self.table.say(text, card=majority, amount=self.held(majority))
        for seat, score in enumerate(self.scores()):
            text = "{seat} ended with {amount:coin} and a score of {total}, and {choice}."
            fate = "lived" if self.lives(score) else "died"
            self.table.say(text, seat, amount=self.pot.coins[seat].value, total=score, choice=fate)

    def held(self, kind: Card) -> int:
        return sum([hand.cards.count(kind) for hand in self.hands])

    def majority(self) -> Card:
        return self.fire if self.held(self.fire) > self.held(self.run) else self.run

    def scores(self) -> list[int]:
        each: int = self.table.options["card_points"]
        kind, coins = self.majority(), self.pot.coins
        return [coins[seat].value + each * hand.cards.count(kind) for seat, hand in enumerate(self.hands)]

    def lives(self, score: int) -> bool:
        threshold: int = self.table.options["survive_above"]
        return score > threshold

    def gist(self) -> object:
        """Cards once turned up, or buried under the deck's top three, never come back."""
        hands = [tuple(hand.cards) for hand in self.hands]
        coins = [counter.value for counter in self.table.all_counters]
        return tuple(self.deck.layers()[-1]), tuple(hands), tuple(coins)

    def story(self) -> str:
        kind = self.majority()
        fire = "the fire was put out" if kind is self.fire else "the fire took the ranch"
        return (
            f"Of the 9 cards left in hand, {self.held(kind)} were {kind.name}, so {fire}. "
            f"It took a score of {self.table.options['survive_above'] + 1} to live."
        )

    def epilogue(self, seat: Seat) -> str:
        score, coins = self.scores()[seat], self.pot.coins[seat].value
        if self.majority() is self.fire:
            fate = (
                "Fought the fire, and lived." if self.lives(score) else "Panicked, and ran into the flames."
            )
        else:
            fate = "Fled in time, and lived." if self.lives(score) else "Stayed to fight, and was overrun."
        return f"{fate} Scored {coins} from coins and {score - coins} from cards."


def fire_and_run(cards: list[Card]) -> tuple[Card, Card]:
    """The two kinds of card, known by their type, or by their name in a sheet with no types."""
    by_kind = {(card.type or card.key).lower(): card for card in cards}
    least = 3 * EACH_IN_HAND + 1
    if len(cards) != 2 or set(by_kind) != {"fire", "run"} or min([card.count for card in cards]) < least:
        raise InputError(
            f'Run! Fire! needs two rows of cards, of types "fire" and "run", with {least} or more of each.'
        )
    return by_kind["fire"], by_kind["run"]
