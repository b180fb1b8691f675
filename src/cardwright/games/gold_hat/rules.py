"""The rules of Gold Hat."""

from __future__ import annotations

from typing import ClassVar, Final

from cardwright import Card, Fatigue, Game, Move, Option, Result, Seat, Table, Token, Track, Zone

from . import moves
from .effects import Amount, idle_grudges, read_effects
from .wording import worded

TOKENS: Final = [Token("Gold", "+1", "#d9a521", 30), Token("Green", "−1", "#2f8f5b", 30)]


class GoldHat(Game):
    title: ClassVar[str] = "Gold Hat"
    summary: ClassVar[str] = (
        "Be first to win enough starship matches, while your friends trip you up and keep you awake."
    )
    usual_players: ClassVar[int] = 4
    options: ClassVar[list[Option]] = [
        Option("wins_needed", 4, "Victories that take the hat. The whole tournament is 7.", low=1),
        Option("double_play", False, "Two plays a turn: one on yourself and one on a rival."),
        Option(
            "rest",
            "off",
            "Between matches you may discard a fatigue card: instead of going to the desk, or free.",
            choices=["off", "instead", "free"],
        ),
        Option(
            "each_turn",
            "own",
            "Each-turn points score on the match owner's own turns, or on every turn.",
            choices=["own", "every"],
        ),
        Option("match_points", 5, "The net points, up or down, that end a match.", low=1, high=30),
        Option("hand_size", 6, "The cards that you draw up to. The deal is one less.", low=1, high=20),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.wins_needed: int = table.options["wins_needed"]
        self.double_play: bool = table.options["double_play"]
        self.rest: str = table.options["rest"]
        self.every_turn: bool = table.options["each_turn"] == "every"
        self.match_points: int = table.options["match_points"]
        self.hand_size: int = table.options["hand_size"]

        cards = table.box.cards
        self.effects = read_effects(cards)
        self.plays = [moves.Plays(card, self.effects[card.id], table.seats) for card in cards]

        self.desk_discards = table.zone("Desk discards", "pile")
        self.discards = table.zone("Combat discards", "pile")
        desk = [card for card in table.cards if card.back == "Desk"]
        combat = [card for card in table.cards if card.back == "Combat"]
        self.desk = table.zone("Desk", "deck", desk, refill=self.desk_discards)
        self.combat = table.zone("Combat", "deck", combat, refill=self.discards)
        self.borrowed = table.zone("Borrowed", "row", fleeting=True)

        self.hands = table.zones("Hand", "hand")
        self.scouted = table.zones("Scouted", "hand", fleeting=True)
        self.opponents = table.zones("Opponent", "row")
        self.lasting = table.zones("In effect", "row", fleeting=True)
        self.fatigue = Fatigue(table, {card: self.effects[card.id].fatigue for card in cards}, self.discards)
        self.victories = table.zones("Victories", "tally", goal=self.wins_needed)
        track = Track(self.match_points, self.drag, "Fatigue")
        self.points = table.counters("Points", tokens=TOKENS, track=track)
        tags = sorted({tag for effect in self.effects for tag, _ in effect.grudges})
        self.grudges = {tag: table.counters(f"{tag.capitalize()} grudge", fleeting=True) for tag in tags}

    @classmethod
    def prepare(cls, cards: list[Card]) -> list[Card]:
        return [worded(card, effect) for card, effect in zip(cards, read_effects(cards), strict=True)]

    def warnings(self) -> list[str]:
        players = len(self.table.seats)
        desk = [self.effects[card.id] for card in self.table.cards if card.back == "Desk"]
        scoring = len([effect for effect in desk if not effect.lose_turn and not effect.unscored])
        needed = players * (self.wins_needed - 1) + 1
        found = ["Gold Hat is meant for 4 to 6 players."] if players < 4 else []
        if scoring < needed:
            found.append(
                f"The deck has too few scoring matchups to be sure of a winner: {scoring}, where "
                f"{players} players with wins_needed={self.wins_needed} need {needed}."
            )
        return found + idle_grudges(self.table.box.cards, self.effects)

    def setup(self) -> None:
        for hand in self.hands:
            self.combat.fill(hand, self.hand_size - 1)
        self.table.say("Everyone was dealt {amount:Combat card}.", amount=self.hand_size - 1)

    def turn(self, seat: Seat) -> None:
        if not self.in_match(seat) and not self.visit_desk(seat):
            return
        drawn = self.combat.fill(self.hands[seat], self.hand_size)
        if drawn:
            self.table.say("{seat} drew {amount:card}.", seat, amount=drawn)
        if self.every_turn:
            for owner in self.round_from(seat):
                self.score_each_turn(owner)
        else:
            self.score_each_turn(seat)
        prompt = "Play a card on yourself or a rival, or discard one."
        aimed_at = self.take_play(seat, self.table.seats, prompt)
        if self.double_play and self.hands[seat].cards and self.champion() is None:
            self.take_second_play(seat, aimed_at)

    def result(self) -> Result | None:
        champion = self.champion()
        return None if champion is None else Result([champion], [len(won) for won in self.victories])

    # Step 1: the desk.

    def visit_desk(self, seat: Seat, may_rest: bool = True) -> bool:
        """Find an opponent, or rest. False if the turn is lost."""
        hand, prompt = self.hands[seat], "You have no match. Go to the desk for an opponent."
        choices = [moves.GO_TO_DESK]
        if may_rest and self.rest != "off" and self.fatigue.rows[seat].cards:
            choices += [moves.rest(card) for card in self.fatigue.rows[seat].distinct()]
            prompt = "You have no match. Go to the desk, or pick one of your fatigue cards to rest."
        scouts = [moves.scout(card) for card in hand.distinct() if self.effects[card.id].scout]
        if scouts and self.desk.available() >= 2:
            choices += scouts
            prompt += " Or play a scouting card, to choose between two."
        # Asked even with one choice, so that a pause never gives away a scout.
        card = self.table.ask(seat, choices, prompt, at=self.fatigue.rows[seat]).card
        if card is None:
            if not self.desk.available():
                self.table.ruling("With no Desk card left, the turn is played without a match.")
                self.table.say("The desk had nobody left for {seat} to play.", seat)
                return True
            return self.meet(seat, self.desk.deal(to=self.opponents[seat]))
        if self.effects[card.id].scout:
            hand.give(card, to=self.discards)
            return self.meet(seat, self.scout(seat))
        self.fatigue.relieve(seat, card)
        return self.rest == "instead" or self.visit_desk(seat, may_rest=False)

    def scout(self, seat: Seat) -> Card:
        table, seen = self.table, self.scouted[seat]
        self.desk.fill(seen, 2)
        picks = [moves.pick(card) for card in seen.distinct()]
        taken = table.ask(seat, picks, "Take one of the two Desk cards.", seen).card
        seen.give(taken, to=self.opponents[seat])
        ends = [moves.put_back(seen.cards[0]), moves.throw_out(seen.cards[0])]
        if table.ask(seat, ends, "Put the other card back on top, or discard it.", seen) is ends[0]:
            seen.put_on_top_of(self.desk)
        else:
            seen.give_all(to=self.desk_discards)
        return self.opponents[seat].top

    def meet(self, seat: Seat, card: Card) -> bool:
        table, effect = self.table, self.effects[card.id]
        if effect.lose_turn:
            table.ruling("A lost turn has no draw and no play.")
            table.say("{seat} got {card} at the desk, and lost the turn.", seat, card)
            self.opponents[seat].give(card, to=self.desk_discards)
            return False
        table.say("{seat} sat down against {card}.", seat, card)
        start = 0
        if effect.start is not None and effect.start.kind == "choose":
            starts = [moves.start_at(points) for points in effect.start.values]
            start = table.ask(seat, starts, "Choose the points that your match starts at.").amount or 0
        elif effect.start is not None:
            start = self.settle(effect.start)
        for tag in effect.tags:
            grudge = self.grudges[tag][seat].value if tag in self.grudges else 0
            if grudge:
                start += grudge
                table.say("The {choice} remembered: {amount:+}.", choice=tag, amount=grudge)
        self.points[seat].set(start)
        table.say("The match started at {amount:+}.", amount=start)
        return True

    # Step 3: each-turn points.

    def score_each_turn(self, seat: Seat) -> None:
        for card in self.opponents[seat].cards:
            self.score(seat, card)
        for card in self.lasting[seat].cards:
            self.score(seat, card)

    def score(self, seat: Seat, card: Card) -> None:
        points = self.effects[card.id].each_turn
        if points:
            self.points[seat].add(points)
            text = "{card} scored {amount:+} for {seat}, making {total:+}."
            self.table.say(text, seat, card, amount=points, total=self.points[seat].value)

    # Step 4: play or discard.

    def take_play(self, seat: Seat, aims: list[Seat], prompt: str) -> Seat | None:
        """Play a card on one of `aims` or discard one, then judge. Returns the seat aimed at."""
        hand = self.hands[seat]
        if hand.cards:
            move = self.table.ask(seat, self.offer(hand.distinct(), seat, aims, may_discard=True), prompt)
        else:
            self.table.ruling("A player with no hand passes.")
            move = self.table.ask(seat, [moves.PASS], "You have no cards. Pass.")
        landed_on = self.resolve(seat, move, hand)
        if self.every_turn:
            for owner in self.round_from(seat):
                self.judge(owner)
        else:
            if landed_on is not None and landed_on != seat:
                self.judge(landed_on)
            self.judge(seat)
        return move.target

    def take_second_play(self, seat: Seat, first_aim: Seat | None) -> None:
        if first_aim is None:
            self.take_play(seat, self.table.seats, "Now play a second card, or discard one.")
        elif first_aim == seat:
            rivals = [rival for rival in self.table.seats if rival != seat]
            self.take_play(seat, rivals, "Now play a card on a rival, or discard one.")
        else:
            self.take_play(seat, [seat], "Now play a card on yourself, or discard one.")

    def offer(self, cards: list[Card], seat: Seat, aims: list[Seat], may_discard: bool) -> list[Move]:
        """Every legal use of these cards."""
        players = matches = 0  # sets of seats, a bit for each
        for target in aims:
            players |= 1 << target
            matches |= int(self.in_match(target)) << target
        choices: list[Move] = []
        for card in cards:
            plays = self.plays[card.id]
            effect = plays.effect
            if effect.relieve:
                for target in aims:
                    if self.fatigue.rows[target].cards:
                        for fatigue in self.fatigue.rows[target].distinct():
                            choices.append(plays.relieving(target, fatigue))
            elif effect.borrow:
                lenders = [1 << rival for rival in aims if rival != seat and self.hands[rival].cards]
                choices += plays.on(matches & sum(lenders))
            elif not effect.scout:
                choices += plays.on(matches if effect.on_matches else players)
            if may_discard:
                choices.append(plays.discard)
        return choices

    def resolve(self, seat: Seat, move: Move, source: Zone) -> Seat | None:
        """Do what a card says. Returns the seat that the last card landed on."""
        card, target = move.card, move.target
        if card is None:
            return None
        effect = self.effects[card.id]
        if target is None:
            source.give(card, to=self.discards)
            return None
        if effect.fatigue:
            self.fatigue.tire(target, card, source)
        elif effect.lasts or effect.ignores_fatigue:
            source.give(card, to=self.lasting[target])
        else:
            source.give(card, to=self.discards)
        if effect.ignores_fatigue and not self.in_match(target):
            self.table.ruling("Played between matches, a card that ignores fatigue waits for the next one.")
        if effect.relieve:
            self.fatigue.relieve(target, move.other)
        if effect.points is not None:
            points = self.settle(effect.points) if move.amount is None else move.amount
            self.points[target].add(points)
            text = "{seat}'s match took {amount:+point}, making {total:+}."
            self.table.say(text, target, amount=points, total=self.points[target].value)
        return self.borrow(seat, target) if effect.borrow else target

    def borrow(self, seat: Seat, lender: Seat) -> Seat | None:
        table, hand = self.table, self.hands[lender]
        hand.show(to=seat)
        takes = [moves.borrow(card) for card in hand.distinct()]
        hand.give(table.ask(seat, takes, "Take a card from this hand.", hand).card, to=self.borrowed)
        card = self.borrowed.top
        choices = self.offer([card], seat, table.seats, may_discard=False)
        prompt = "Play the borrowed card as your own."
        if not choices:
            table.ruling("A borrowed card with no legal play is discarded.")
            choices, prompt = (
                [self.plays[card.id].discard],
                "The borrowed card has no legal play. Discard it.",
            )
        return self.resolve(seat, table.ask(seat, choices, prompt, self.borrowed), self.borrowed)

    def settle(self, amount: Amount) -> int:
        if amount.kind == "fixed":
            return amount.values[0]
        if amount.kind == "coin":
            heads = self.table.flip()
            self.table.say("The coin came up {choice}.", choice="heads" if heads else "tails")
            return amount.values[0 if heads else 1]
        pips = self.table.roll()
        self.table.say("The die showed {amount}.", amount=pips)
        return amount.values[pips - 1]

    # Step 5: judging.

    def judge(self, seat: Seat) -> None:
        if not self.in_match(seat):
            return
        net = self.net(seat)
        if abs(net) < self.match_points or self.champion() is not None:
            return
        table, card = self.table, self.opponents[seat].top
        effect = self.effects[card.id]
        if self.drag(seat):
            table.say(
                "With {amount} fatigue, {seat} stood at {total:+}.", seat, amount=self.drag(seat), total=net
            )
        scores = net > 0 and not effect.unscored
        if scores:
            text = "{seat} beat {card} at {amount:+}, for victory number {total}!"
        elif net > 0:
            text = "{seat} beat {card} at {amount:+}, but it did not count."
        else:
            text = "{seat} lost to {card} at {amount:+}."
        table.say(text, seat, card, amount=net, total=len(self.victories[seat]) + 1)
        self.opponents[seat].give(card, to=self.victories[seat] if scores else self.desk_discards)
        self.lasting[seat].give_all(to=self.discards)
        self.points[seat].set(0)
        if net > 0:
            for tag, shift in effect.grudges:
                self.grudges[tag][seat].add(shift)
        if self.champion() == seat:
            table.say("{seat} took the Gold Hat!", seat)

    # How things stand.

    def in_match(self, seat: Seat) -> bool:
        return len(self.opponents[seat].cards) > 0

    def drag(self, seat: Seat) -> int:
        """The fatigue that counts against this seat's match."""
        for card in self.lasting[seat].cards:
            if self.effects[card.id].ignores_fatigue:
                return 0
        return self.fatigue.on(seat)

    def net(self, seat: Seat) -> int:
        return self.points[seat].value - self.drag(seat)

    def champion(self) -> Seat | None:
        for seat, won in enumerate(self.victories):
            if len(won.cards) >= self.wins_needed:
                return seat
        return None

    def round_from(self, seat: Seat) -> list[Seat]:
        return [seat, *self.table.left_of(seat)[:-1]]

    def standing(self, seat: Seat) -> float:
        won = len(self.victories[seat].cards)
        later_matches = self.wins_needed - won - 1
        points = self.net(seat) - 0.5 * self.fatigue.on(seat) * later_matches
        return (won + points / self.match_points) / self.wins_needed

    def story(self) -> str:
        wins = "One victory" if self.wins_needed == 1 else f"{self.wins_needed} victories"
        return f"{wins}, and the Gold Hat is taken. Everyone else gets a long drive home."

    def epilogue(self, seat: Seat) -> str:
        won = self.victories[seat]
        times = [(card.name, won.cards.count(card)) for card in won.distinct()]
        beaten = [name if count == 1 else f"{name} (×{count})" for name, count in times]
        return f"Beat {'; '.join(beaten)}." if beaten else "Beat nobody, but met some interesting people."
