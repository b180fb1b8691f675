"""Crazy Eights, by the default rules that OpenSpiel documents."""

from typing import ClassVar

from cardwright import Card, Game, InputError, Move, Option, Result, Seat, Table

WILD = "8"
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]

DRAW = Move("draw", says="{seat} drew a card.")
PASS = Move("pass", says="{seat} passed.")
CALLS = [Move("call", choice=suit, says="{seat} called {choice}.") for suit in SUITS]
PROMPTS = {suit: f"{suit} to follow. Match the suit or the rank, or play an eight." for suit in SUITS}


class CrazyEights(Game):
    title: ClassVar[str] = "Crazy Eights"
    summary: ClassVar[str] = "Match the suit or the rank, and be first to empty your hand. Eights are wild."
    min_players: ClassVar[int] = 2
    max_players: ClassVar[int] = 5
    usual_players: ClassVar[int] = 5
    options: ClassVar[list[Option]] = [
        Option("most_draws", 5, "How many cards you may draw in a turn. Then you may pass.", low=1, high=52)
    ]

    @classmethod
    def prepare(cls, cards: list[Card]) -> list[Card]:
        for card in cards:
            if card.type not in SUITS:
                raise InputError(f"The type of {card} must be one of: {', '.join(SUITS)}.")
        return cards

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.deck = table.zone("Deck", "deck", table.cards)
        self.discards = table.zone("Discards", "pile")
        self.hands = table.zones("Hand", "hand")
        self.called = table.counter("Suit called", words=SUITS, fleeting=True)
        self.passes = table.counter("Passes", fleeting=True)
        self.most_draws: int = table.options["most_draws"]
        self.rank = {card: card["rank"] for card in table.cards}
        self.plays = {card: Move("play", card, says="{seat} played the {card}.") for card in table.cards}

    def setup(self) -> None:
        for _ in range(7 if len(self.hands) == 2 else 5):
            for hand in self.hands:
                self.deck.deal(to=hand)
        while self.rank[self.deck.deal(to=self.discards)] == WILD:
            self.discards.shuffle_into(self.deck)
        self.table.say("The {card} was turned up.", card=self.discards.top)

    def turn(self, seat: Seat) -> None:
        top, drawn = self.discards.top, 0
        suit = SUITS[self.called.value - 1] if self.called.value else top.type
        while True:
            moves = self.matching(seat, suit, self.rank[top])
            moves.append(DRAW if self.deck.cards and drawn < self.most_draws else PASS)
            move = self.table.ask(seat, moves, PROMPTS[suit])
            if move is not DRAW:
                break
            self.deck.deal(to=self.hands[seat])
            drawn += 1
        if move.card is not None:
            self.play(seat, move.card)
        elif not self.deck.cards:
            self.passes.add(1)

    def matching(self, seat: Seat, suit: str, rank: str) -> list[Move]:
        return [
            self.plays[card]
            for card in self.hands[seat].distinct()
            if card.type == suit or self.rank[card] in (rank, WILD)
        ]

    def play(self, seat: Seat, card: Card) -> None:
        self.hands[seat].give(card, to=self.discards)
        self.passes.set(0)
        self.called.set(0)
        if self.rank[card] == WILD and self.hands[seat].cards:
            call = self.table.ask(seat, CALLS, "Call the suit that the next player must follow.")
            self.called.set(CALLS.index(call) + 1)

    def result(self) -> Result | None:
        if self.hands[self.table.active].cards and self.passes.value <= len(self.hands):
            return None
        scores = [-sum(card.number("penalty") for card in hand.cards) for hand in self.hands]
        return Result([seat for seat in self.table.seats if scores[seat] == max(scores)], scores)

    def standing(self, seat: Seat) -> float:
        return 1 / (1 + len(self.hands[seat]))
