"""Is any card far better or worse than its deck, or no use at all?"""

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.engine.card import Card
from cardwright.engine.table import Table
from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import Evidence
from cardwright.lab.playtest.findings import MINOR, NOTABLE, Bar, Chart, Example, Status, Verdict, judged
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.stats import Estimate, Sums, difference, share, turned_round
from cardwright.wording import counted

MATTERS = 0.08  # in the chance of winning, for one draw
GLARING = 0.2
HARDLY_EVER, SELDOM = 0.03, 0.1  # shares of the games in which a card is held


@dataclass(frozen=True)
class Worth:
    card: Card
    way: str  # "dealt" or "turned up"
    gain: Estimate

    @property
    def size(self) -> Estimate:
        return self.gain if self.gain.value > 0 else turned_round(self.gain)


def worths(evidence: Evidence, risk: float) -> list[Worth]:
    """Of every card that chance deals, from the best to the worst."""
    sums, par = evidence.main.tally.sums, evidence.main.tally.sums["win",].mean
    ways = {
        card: way for way in ("turned up", "dealt") for card in evidence.box.cards if sums[way, card.id].games
    }
    found = []
    for card, way in ways.items():
        drawn = sums[way, card.id]
        gain = difference(drawn, risk / len(ways))
        # A rare card that happens never to win has too little scatter. Allow at least what any card has.
        usual = difference(Sums(drawn.games, 0, drawn.y, par * (1 - par) * drawn.y), risk / len(ways)).high
        low, high = min(gain.low, gain.value - usual), max(gain.high, gain.value + usual)
        found.append(Worth(card, way, Estimate(gain.value, max(-1.0, low), min(1.0, high))))
    return sorted(found, key=lambda worth: (-worth.gain.value, worth.card.id))


def check_worth(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    measured = worths(evidence, risk)
    statuses = {worth.card: judged(worth.size, MATTERS) for worth in measured}
    for worth in measured:
        if statuses[worth.card] == "found":
            yield _outlier(worth, evidence)
    limit = f"{words.figure(MATTERS)} percentage points"
    sound, unsure = ([card.name for card, each in statuses.items() if each == s] for s in ("sound", "unsure"))
    if sound:
        summary = (
            f"{_some(sound, measured)} in line: drawing one moves the chance of winning by less than {limit}."
        )
        yield Verdict("sound", "strong_card", "cards", summary, details={"cards": sound})
    if unsure:
        summary = (
            f"Whether {counted(len(unsure), 'card')} may be too strong or too weak: {words.listed(unsure)}."
        )
        yield Verdict("unsure", "strong_card", "cards", summary, details={"cards": unsure})


def check_use(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    tally = evidence.tallies.get("uses", Tally())
    held = [card for card in evidence.box.cards if tally.counts["held", card.id]]
    if not held:
        summary = "Whether any card is dead: no move picks a card from a hand."
        yield Verdict("unchecked", "dead_card", "cards", summary)
        return
    each = risk / len(held) / 2
    usable = {card: _usable(tally, card, each) for card in held}
    # Where most of a deck has only the moves that any card has, those moves are their use.
    choosy: set[Card] = set()
    for zone in Table(evidence.box).all_zones:
        deck = usable.keys() & set(zone.cards)
        if sum(usable[card].value > SELDOM for card in deck) >= len(deck) / 2:
            choosy |= deck
    helpful = {worth.card for worth in worths(evidence, risk) if worth.gain.low > 0}
    statuses: dict[Card, Status] = {}
    for card in held:
        faults: dict[bool, Estimate] = {}
        if card in choosy - helpful and tally.sums["moves a counter", card.id].mean < 0.75:
            faults[True] = usable[card]
        if tally.sums["matters", card.id].games:
            faults[False] = share(tally.sums["matters", card.id], each)
        judgements = {
            fault: judged(turned_round(rate), -HARDLY_EVER, -SELDOM) for fault, rate in faults.items()
        }
        statuses[card] = "unsure" if "unsure" in judgements.values() else "sound"
        for unusable, status in judgements.items():
            if status == "found":
                statuses[card] = status
                yield _dead(card, faults[unusable], unusable, evidence)
                break
    sound, unsure = (
        [card.name for card, status in statuses.items() if status == s] for s in ("sound", "unsure")
    )
    if sound:
        summary = f"{_some(sound, held, ' that players hold')} alive: each can be put to use."
        yield Verdict("sound", "dead_card", "cards", summary, details={"cards": sound})
    if unsure:
        summary = f"Whether {counted(len(unsure), 'card')} may be dead: {words.listed(unsure)}."
        yield Verdict("unsure", "dead_card", "cards", summary, details={"cards": unsure})


def _usable(tally: Tally, card: Card, risk: float) -> Estimate:
    """How often a card that is held gets a move that not every card has, as discarding usually is."""
    held = tally.counts["held", card.id]
    offered = sum(tally.counts["offered", card.id, verb] for verb in tally.counted("choosy"))
    return share(Sums.of(min(offered, held), held), risk)


def _some(names: list[str], among: list[Worth] | list[Card], which: str = "") -> str:
    cards = f"{len(names)} of {len(among)} cards"
    if len(names) == len(among):
        cards = {1: "The one card", 2: "Both cards"}.get(len(names), f"All {len(names)} cards")
    return f"{cards}{which} {'is' if len(names) == 1 else 'are'}"


def _outlier(worth: Worth, evidence: Evidence) -> Verdict:
    strong, name = worth.gain.value > 0, worth.card.name
    summary = (
        f"{'Being dealt' if worth.way == 'dealt' else 'Turning up'} {name}, and not another card of "
        "its deck, "
        f"{'raises' if strong else 'lowers'} the chance of winning by {words.points(worth.size)} "
        f"among {evidence.main.players}."
    )
    return Verdict(
        "found",
        "strong_card" if strong else "weak_card",
        name,
        summary,
        worth.gain,
        "gain",
        NOTABLE if worth.size.value >= GLARING else MINOR,
        f"{name} is a {'strong' if strong else 'weak'} card",
        "A deck needs its highs and lows, so this may be what you meant. If not, "
        + ("lower the numbers or add a cost." if strong else "raise the numbers or add a consolation."),
        Chart(
            "Change in the chance of winning from drawing the card", [Bar(name, worth.gain, True)], gains=True
        ),
    )


def _dead(card: Card, rate: Estimate, unusable: bool, evidence: Evidence) -> Verdict:
    summary = (
        f"{card.name} can hardly ever be used: it has a move of its own in {words.shared(rate, 'the games')} "
        "in which someone holds it."
        if unusable
        else f"{card.name} makes no difference: using it in another way changed "
        f"{words.shared(rate, 'games')}."
    )
    moment = evidence.tallies["uses"].moments["held", card.id]
    return Verdict(
        "found",
        "dead_card",
        card.name,
        summary,
        rate,
        "share",
        NOTABLE,
        f"{card.name} is a dead card",
        "Give it an effect, loosen what it needs, or cut it from the deck.",
        Chart(
            "Games in which the card is of any use, among those in which it is held",
            [Bar(card.name, rate, True)],
        ),
        Example(f"A game in which {card.name} is held", evidence.plan.experiments["uses"].lineup, moment),
    )
