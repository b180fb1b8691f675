"""Steps that change a number or a word, and those that bring luck."""

from __future__ import annotations

from typing import final

from cardwright.engine.counters import Counter
from cardwright.engine.seats import EVERYONE
from cardwright.errors import RulesError
from cardwright.rulebook.interpreter.core import (
    NO_SEAT,
    NOTHING,
    THIS,
    Number,
    Offers,
    Scope,
    Step,
    Thing,
    Things,
    bounded,
    number_thing,
    several_things,
)
from cardwright.rulebook.interpreter.numbers import EVENTS, GAINS, LOSES, Store
from cardwright.rulebook.interpreter.speech import spoken

MOST_DICE = 100


def _singular(name: str) -> str:
    for several, one in (
        ("ories", "ory"),
        ("ities", "ity"),
        ("ives", "ife"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ):
        if name.endswith(several):
            return name.removesuffix(several) + one
    return name


@final
class Account:
    """A number that can change, with what the log and the triggers need to know of it."""

    def __init__(self, store: Store, holder: Things | None, name: str, piece: int, logged: bool) -> None:
        self.store = store
        self.holder = holder  # a player or a card, unless it is the table's
        self.name = name
        self.piece = piece  # or -1, for one that is only remembered
        self.logged = logged
        self.whose = "{seat}"
        self.owner_alone = False  # is told
        self.unit = f"{{amount:{_singular(name)}/{name}}}"

    def add(self, scope: Scope, amount: int, verb: str, told: bool = False) -> int:
        """Returns the change, which its bounds may have cut short."""
        before = self.store.get(scope)
        self.store.put(scope, bounded(before + amount))
        now = self.store.get(scope)
        referee = scope.referee
        if now != before and (referee.watching or referee.table.listening):
            holder = NOTHING if self.holder is None else self.holder.one(scope)
            if (self.logged or self.owner_alone) and referee.logging and not told:
                self._tell(scope, holder, now - before, now, verb)
            if self.piece >= 0:
                event = self.piece * EVENTS + (GAINS if now > before else LOSES)
                referee.fire(event, holder, holder.seat, abs(now - before))
        return now - before

    def _tell(self, scope: Scope, holder: Thing, change: int, now: int, verb: str) -> None:
        table, verb = scope.referee.table, verb or ("gained" if change > 0 else "lost")
        this = scope.slots[THIS]
        cause = this.card if this.knowers == EVERYONE else None
        if holder.seat != NO_SEAT:
            why = "" if cause is None else " for {card}"
            text = f"{self.whose} {verb} {self.unit}{why}, making {{total}}."
            seen_by = holder.seat if self.owner_alone else None
            table.say(text, holder.seat, cause, amount=abs(change), total=now, seen_by=seen_by)
        elif holder.card is None:
            text = f"{self.name} went {'up' if change > 0 else 'down'} to {{total}}"
            table.say(f"{text}." if cause is None else f"{text}, for {{card}}.", card=cause, total=now)
        elif holder.knowers == EVERYONE:
            table.say(f"{{card}} {verb} {self.unit}.", card=holder.card, amount=abs(change))


@final
class Gain(Step):
    def __init__(self, account: Account, amount: Number, sign: int) -> None:
        super().__init__()
        self.account = account
        self.amount = amount
        self.sign = sign

    def run(self, scope: Scope) -> None:
        self.account.add(scope, self.sign * self.amount.get(scope), "")


@final
class Pay(Step):
    """An option that cannot be paid for is not offered. Anywhere else, they pay what they have."""

    def __init__(self, account: Account, amount: Number, to: Account | None) -> None:
        super().__init__()
        self.account = account
        self.amount = amount
        self.to = to

    def run(self, scope: Scope) -> None:
        owed = self.amount.get(scope)
        amount = max(0, min(owed, self.account.store.get(scope)))
        if amount < owed and self.to is not None and scope.referee.logging:
            self._tell_of_shortfall(scope, amount, self.to.store.counter(scope))
        told = amount > 0 and scope.referee.logging and self._tell(scope, amount)
        paid = -self.account.add(scope, -amount, "paid", told)
        if self.to is not None:
            self.to.add(scope, paid, "", told)

    def _tell_of_shortfall(self, scope: Scope, amount: int, to: Counter | None) -> None:
        """Whoever sees a payment arrive learns that a secret purse held no more."""
        source, table = self.account.store.counter(scope), scope.referee.table
        if source is not None and source.viewers != EVERYONE:
            seen_by = (
                None
                if to is None or to.viewers == EVERYONE
                else [seat for seat in table.onlookers(to.viewers) if seat >= 0]
            )
            table.disclose(f"Only {self.account.unit} could be paid.", amount=amount, seen_by=seen_by)

    def _tell(self, scope: Scope, amount: int) -> bool:
        """In one sentence, where it goes between players or a player and the table."""
        source, to, table = self.account, self.to, scope.referee.table
        if to is None or not (source.logged and to.logged):
            return False
        giver = NO_SEAT if source.holder is None else source.holder.one(scope).seat
        taker = NO_SEAT if to.holder is None else to.holder.one(scope).seat
        if giver != NO_SEAT and taker != NO_SEAT:
            table.say(f"{{seat}} paid {source.unit} to {{target}}.", giver, target=taker, amount=amount)
        elif giver != NO_SEAT and to.holder is None:
            table.say(f"{{seat}} paid {source.unit} to the {to.name}.", giver, amount=amount)
        elif taker != NO_SEAT and source.holder is None:
            table.say(f"{{seat}} took {to.unit} from the {source.name}.", taker, amount=amount)
        else:
            return False
        return True

    def ends_opening(self, after_pick: bool) -> bool:
        return False

    def offer(self, offers: Offers, scope: Scope) -> None:
        amount, counter = max(0, self.amount.get(scope)), self.account.store.counter(scope)
        if counter is not None and counter.owner is not None and counter.owner != offers.seat:
            offers.found()  # it is no cost to the one who is choosing
        elif amount <= self.account.store.get(scope) or not amount:
            if counter is not None:
                counter.value -= amount  # for a moment, so that a second cost meets what is left
            offers.go_on(self.after, scope)
            if counter is not None:
                counter.value += amount


@final
class SetNumber(Step):
    def __init__(self, store: Store, value: Number) -> None:
        super().__init__()
        self.store = store
        self.value = value
        self.news = ""  # for the log, if it changes to anything but 0, none or no
        self.is_word = False

    def run(self, scope: Scope) -> None:
        value, referee = bounded(self.value.get(scope)), scope.referee
        if self.news and value and referee.logging and value != self.store.get(scope):
            counter = self.store.counter(scope)
            if counter is not None:
                word = spoken(referee.words[value]) if self.is_word else ""
                referee.table.say(self.news, counter.owner, choice=word, total=value)
        self.store.put(scope, value)


@final
class SetPlayer(Step):
    """A title, such as Dealer, is a yes-or-no counter of each seat."""

    def __init__(self, piece: int, players: Things, news: str) -> None:
        super().__init__()
        self.piece = piece
        self.players = players
        self.news = news

    def run(self, scope: Scope) -> None:
        seats = [each.seat for each in self.players.all(scope)]
        for seat, counter in enumerate(scope.referee.counters[self.piece]):
            if self.news and seat in seats and not counter.value and scope.referee.logging:
                scope.referee.table.say(self.news, seat)
            counter.set(int(seat in seats))


@final
class Roll(Step):
    def __init__(self, dice: Number, sides: Number, slot: int, coin: bool) -> None:
        super().__init__()
        self.dice = dice
        self.sides = sides
        self.slot = slot
        self.coin = coin

    def run(self, scope: Scope) -> None:
        table, dice, sides = scope.referee.table, self.dice.get(scope), self.sides.get(scope)
        if not (0 <= dice <= MOST_DICE and 2 <= sides <= 1000):
            raise RulesError(f"Roll up to {MOST_DICE} dice of 2 to 1,000 sides, not {dice} of {sides}.")
        total = sum([table.roll(sides) for _ in range(dice)])
        scope.slots[self.slot] = number_thing(total)
        if self.coin:
            table.say("The coin came up {choice}.", choice="heads" if total == 1 else "tails")
        else:
            table.say("The roll was {amount}.", amount=total)


@final
class AtRandom(Step):
    """A die picks some, for all to see which."""

    def __init__(self, among: Things, count: Number, slot: int) -> None:
        super().__init__()
        self.among = among
        self.count = count
        self.slot = slot

    def run(self, scope: Scope) -> None:
        left, table = self.among.all(scope).copy(), scope.referee.table
        picked = [
            left.pop(table.roll(len(left)) - 1 if len(left) > 1 else 0)
            for _ in range(min(len(left), self.count.get(scope)))
        ]
        scope.slots[self.slot] = picked[0] if len(picked) == 1 else several_things(picked)
