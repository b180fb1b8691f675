"""Is any card far better or worse than those that could have been had in its place?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import Any

from cardwright.engine.card import Card
from cardwright.lab.cells import prices
from cardwright.lab.playtest import words
from cardwright.lab.playtest.checks.choices import essential_cards
from cardwright.lab.playtest.evidence import LOOKS, Evidence
from cardwright.lab.playtest.findings import (
    MINOR,
    NOTABLE,
    SERIOUS,
    Bar,
    Chart,
    Doubt,
    Status,
    Verdict,
    gravity,
    judged,
)
from cardwright.lab.playtest.forks import Contest, Peers
from cardwright.lab.playtest.offers import GAINING, Way
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.stats import Estimate, Sums, difference, turned_round
from cardwright.wording import counted

MATTERS = 0.08  # in the chance of winning, for one draw or one choice
GLARING = 0.2
FEWEST_FOR_A_MIDDLE = 5  # cards
LEEWAY = 2  # the dearest card may beat the cheaper ones by this many times the going rate
# The first of these that a card has is its chief worth.
GETTING = {
    "taken": "Taking",
    "drafted": "Drafting",
    "dealt": "Being dealt",
    "turned up": "Turning up",
    "played": "Playing",
}


@dataclass(frozen=True)
class Test:
    """How far a card is out of line in one direction, and what would measure that better."""

    excess: Estimate
    contest: Contest | None = None
    allowed: float = 0.0  # for its price, and already taken off
    common: float = 0.0  # to most cards, as when one that is very strong makes all the rest look weak

    @property
    def status(self) -> Status:
        return judged(self.excess.less(self.common), MATTERS)


@dataclass(frozen=True)
class Worth:
    card: Card
    way: str
    gain: Estimate  # over any other card that could have been had
    strong: Test | None
    weak: Test | None
    price: int | None = None
    chief: bool = True

    @property
    def tests(self) -> dict[str, Test]:
        both = {"strong_card": self.strong, "weak_card": self.weak}
        return {kind: test for kind, test in both.items() if test is not None}

    def to_json(self) -> dict[str, Any]:
        described = {"name": self.card.name, **self.gain.to_json(), "way": self.way}
        return described if self.price is None else described | {"cost": self.price}


def worths(evidence: Evidence, risk: float) -> list[Worth]:
    """From the best to the worst. A card that is dealt and then played has a worth for each."""
    costs, forks, main = prices(evidence.box), evidence.tally("forks"), evidence.main.tally
    contests = [contest for contest in evidence.plan.contests() if forks.sums["chosen", contest].games]
    each = risk / 2 / max(1, len(contests)) / LOOKS
    chosen = [
        chosen_worth(evidence.box.cards[contest.card], contest.way, forks, costs, each)
        for contest in contests
        if contest.peers == "any"
    ]
    chosen = [_among(worth, [each for each in chosen if each.way == worth.way]) for worth in chosen]
    gained = {worth.card for worth in chosen if worth.way in GAINING}
    drawn = {
        card: way
        for way in ("turned up", "dealt")
        for card in evidence.box.cards
        if main.sums[way, card.id].games and card not in gained
    }
    each = risk / (1 + bool(chosen)) / max(1, len(drawn)) / LOOKS
    found = chosen + [drawn_worth(card, way, main, each) for card, way in drawn.items()]
    chief: dict[Card, Worth] = {}
    for worth in sorted(found, key=lambda worth: list(GETTING).index(worth.way)):
        chief.setdefault(worth.card, worth)
    found = [
        replace(worth, chief=chief[worth.card] is worth, price=costs.get(worth.card.id)) for worth in found
    ]
    return sorted(found, key=lambda worth: (-worth.gain.value, worth.card.id))


def drawn_worth(card: Card, way: str, tally: Tally, risk: float) -> Worth:
    drawn, par = tally.sums[way, card.id], tally.sums["success",].mean
    gain = difference(drawn, risk)
    # A rare card that happens never to win has too little scatter. Allow at least what any card has.
    usual = difference(Sums(drawn.games, 0, drawn.y, par * (1 - par) * drawn.y), risk).high
    low, high = min(gain.low, gain.value - usual), max(gain.high, gain.value + usual)
    gain = Estimate(gain.value, max(-1.0, low), min(1.0, high))
    return Worth(card, way, gain, Test(gain), Test(turned_round(gain)))


def chosen_worth(card: Card, way: Way, tally: Tally, costs: dict[int, int], risk: float) -> Worth:
    """A dear card should be the better one. So it is strong only if it beats those that cost as much."""

    def against(peers: Peers, sign: int, allowed: float = 0.0) -> Test:
        contest = Contest(way, card.id, peers)
        gain = difference(tally.sums["chosen", contest], risk)
        return Test((gain if sign > 0 else turned_round(gain)).less(allowed), contest, allowed)

    def test(peers: Peers, others: Peers, sign: int) -> Test | None:
        if card.id not in costs:
            return against("any", sign)
        rivals = {c: cost for c, cost in costs.items() if tally.sums["chosen", Contest(way, c, "any")].games}
        if any(sign * (cost - costs[card.id]) >= 0 for c, cost in rivals.items() if c != card.id):
            return against(peers, sign)
        allowed = _going_rate(card.id, Contest(way, 0, others), tally, rivals)
        return None if allowed is None else against(others, sign, allowed)

    strong, weak = test("dearer", "cheaper", 1), test("cheaper", "dearer", -1)
    return Worth(card, way, against("any", 1).excess, strong, weak)


def check_worth(evidence: Evidence, risk: float) -> Iterator[Verdict | Doubt]:
    measured = worths(evidence, risk)
    chief = {worth.card: worth for worth in measured if worth.chief}
    found: dict[Card, Verdict] = {}
    for worth in sorted(measured, key=lambda worth: not worth.chief):
        for kind, test in worth.tests.items():
            # Playing a good card too soon does not make it a weak one.
            lean = chief[worth.card].gain.value * (1 if kind == "strong_card" else -1)
            if worth.card in found or not (worth.chief or lean >= MATTERS / 2):
                continue
            if test.status == "found":
                found[worth.card] = _outlier(worth, kind, test, evidence)
            elif test.status == "unsure":
                experiment = "main" if test.contest is None else "forks"
                yield Doubt(experiment, test.contest, gravity(test.excess.less(test.common), MATTERS))
    # Never playing a card that one is dealt costs games however fair the card is, and so does
    # never buying the dearest.
    open_to = [
        w.card
        for w in chief.values()
        if w.way not in ("dealt", "turned up") and w.strong and not w.strong.allowed
    ]
    for card, verdict in essential_cards(evidence, risk, open_to):
        if isinstance(verdict, Doubt):
            yield verdict
        else:
            found[card] = _together(found.get(card), verdict)
    yield from found.values()
    yield from _the_rest(
        evidence, {card: worth for card, worth in chief.items() if card not in found}, set(chief)
    )


def _among(worth: Worth, alike: list[Worth]) -> Worth:
    def told(kind: str) -> Test | None:
        test, others = worth.tests.get(kind), [each.tests[kind] for each in alike if kind in each.tests]
        if test is None or len(others) < FEWEST_FOR_A_MIDDLE:
            return test
        return replace(test, common=max(0.0, median(each.excess.value for each in others)))

    return replace(worth, strong=told("strong_card"), weak=told("weak_card"))


def _going_rate(card: int, like: Contest, tally: Tally, costs: dict[int, int]) -> float | None:
    """What the dearest card may gain over the cheaper ones, or the cheapest lose, going by the others."""
    sign = 1 if like.peers == "cheaper" else -1

    def gap(one: int) -> float:
        gaps = [sign * (costs[one] - cost) for other, cost in costs.items() if other != one]
        return fmean([each for each in gaps if each >= 0] or [0])

    others = [
        (tally.sums["chosen", like._replace(card=other)], gap(other)) for other in costs if other != card
    ]
    paid = sum(sums.y * more for sums, more in others)
    if not paid:
        return None
    return max(MATTERS, LEEWAY * gap(card) * sign * sum(sums.x for sums, _ in others) / paid)


def _together(once: Verdict | None, always: Verdict) -> Verdict:
    if once is None or once.kind != always.kind:
        return always
    return replace(once, summary=f"{once.summary} {always.summary}", severity=SERIOUS, example=always.example)


def _the_rest(evidence: Evidence, left: dict[Card, Worth], measured: set[Card]) -> Iterator[Verdict]:
    def told(status: Status, cards: list[Card], summary: str) -> Iterator[Verdict]:
        names = [card.name for card in cards]
        if names:
            summary = summary.replace("NAMES", words.listed(names), 1)
            yield Verdict(status, "strong_card", "cards", summary, details={"cards": names})

    unsure = [card for card, worth in left.items() if any(t.status == "unsure" for t in worth.tests.values())]
    sound = [card for card, worth in left.items() if card not in unsure and len(worth.tests) == 2]
    unseen = [
        c
        for c in evidence.box.cards
        if c.count and c not in (*sound, *unsure) and (c in left or c not in measured)
    ]
    yield from told(
        "sound",
        sound,
        f"{words.some_cards(len(sound), len(measured) + len(set(unseen) - measured))} in line: getting one, "
        f"and not another like it, moves the {evidence.plan.yardstick.chance} by less than "
        f"{words.figure(MATTERS)} percentage points.",
    )
    yield from told(
        "unsure", unsure, f"Whether {counted(len(unsure), 'card')} may be too strong or too weak: NAMES."
    )
    yield from told(
        "unchecked",
        unseen,
        f"What {counted(len(unseen), 'card')} {'is' if len(unseen) == 1 else 'are'} worth: "
        "no like card was ever dealt or offered in place of NAMES.",
    )


def _outlier(worth: Worth, kind: str, test: Test, evidence: Evidence) -> Verdict:
    strong, name, chance = kind == "strong_card", worth.card.name, evidence.plan.yardstick.chance
    peers = "its deck" if test.contest is None else test.contest.peers
    instead = {
        "its deck": "another card of its deck",
        "any": "another card on offer",
        "dearer": "a card that costs as much or more",
        "cheaper": "a card that costs as much or less",
    }[peers]
    priced = peers in ("dearer", "cheaper")
    summary = (
        f"{GETTING[worth.way]} {name}{' once' * (test.contest is not None)}, and not {instead}, "
        f"{'raises' if strong else 'lowers'} the {chance} by {words.points(test.excess)}"
        f"{' more than its price explains,' * bool(test.allowed)} among {evidence.main.players}."
    )
    if priced:
        headline = (
            f"{name} is too cheap: raise its cost" if strong else f"{name} costs too much: lower its cost"
        )
        advice = (
            f"Price it like the cards that do as much, or {'lower' if strong else 'raise'} what it gives."
        )
    else:
        headline = (
            f"{name} is a strong card: tone it down" if strong else f"{name} is a weak card: give it a lift"
        )
        advice = "A deck needs its highs and lows, so this may be what you meant. If not, " + (
            "lower the numbers or add a cost." if strong else "raise the numbers or add a consolation."
        )
    gain = test.excess if strong else turned_round(test.excess)
    return Verdict(
        "found",
        kind,
        name,
        summary,
        gain,
        "gain",
        NOTABLE if test.excess.value >= GLARING or priced else MINOR,
        headline,
        advice,
        Chart(f"Change in the {chance} from getting the card", [Bar(name, gain, True)], gains=True),
        details={"way": worth.way, "key": worth.card.key},
        caveat="" if strong else "The bot may not know how to use it.",
    )
