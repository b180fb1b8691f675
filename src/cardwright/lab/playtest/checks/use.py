"""Is any card no use at all?"""

from collections.abc import Iterator

from cardwright.engine.card import Card
from cardwright.engine.table import Table
from cardwright.lab.cells import prices
from cardwright.lab.playtest import words
from cardwright.lab.playtest.checks.worth import worths
from cardwright.lab.playtest.evidence import LOOKS, Evidence
from cardwright.lab.playtest.findings import NOTABLE, Bar, Chart, Doubt, Example, Status, Verdict, judged
from cardwright.lab.playtest.keeping import FEWEST, acting_at_once, played_to_no_effect
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.stats import Estimate, Sums, share, turned_round
from cardwright.wording import counted

HARDLY_EVER, SELDOM = 0.03, 0.1  # shares of the games in which a card is held, or on show
_FAULTS = {
    "unusable": "{} can hardly ever be used: it has a move of its own in {} in which someone holds it.",
    "idle": "{} does nothing: using it in another way, or not at all, changed {} in which it was used.",
    "blank": "{} does nothing: getting it has no effect of its own, and losing it again changed {}.",
    "empty": "{} does nothing: playing it has no effect of its own, and taking it away then changed {}.",
    "out of reach": "{} can hardly ever be had: someone could take it in {} in which it was on show.",
}


def check_use(evidence: Evidence, risk: float) -> Iterator[Verdict | Doubt]:
    rates = _rates(evidence, risk)
    if not rates:
        summary = "Whether any card is dead: no move picks a card that could be used in another way."
        yield Verdict("unchecked", "dead_card", "cards", summary)
    statuses: dict[Card, Status] = {}
    for card, faults in rates.items():
        judgements = {
            fault: judged(turned_round(rate), -HARDLY_EVER, -SELDOM) for fault, rate in faults.items()
        }
        found = [fault for fault, status in judgements.items() if status == "found"]
        unsure = [fault for fault, status in judgements.items() if status == "unsure"]
        statuses[card] = "found" if found else "unsure" if unsure else "sound"
        if found:
            yield _dead(card, found[0], faults[found[0]], evidence)
        for fault in unsure if not found else ():
            if faults[fault].value < SELDOM:
                yield Doubt(_experiment(fault), None, 1)
    sound, doubtful = (
        [card.name for card, each in statuses.items() if each == s] for s in ("sound", "unsure")
    )
    if sound:
        cards = words.some_cards(len(sound), len(rates), " that players choose")
        yield Verdict(
            "sound", "dead_card", "cards", f"{cards} alive: each can be put to use.", details={"cards": sound}
        )
    if doubtful:
        summary = f"Whether {counted(len(doubtful), 'card')} may be dead: {words.listed(doubtful)}."
        yield Verdict("unsure", "dead_card", "cards", summary, details={"cards": doubtful})


def _rates(evidence: Evidence, risk: float) -> dict[Card, dict[str, Estimate]]:
    """For each card that could be tested, how often it escapes each fault."""
    box, tally, forks = evidence.box, evidence.tally("uses"), evidence.tally("forks")
    each, zones = risk / len(box.cards) / len(_FAULTS) / LOOKS, Table(box).all_zones
    usable = {card: _usable(tally, card, each) for card in box.cards if tally.counts["held", card.id]}
    # Where most of a deck has only the moves that any card has, those moves are their use.
    choosy: set[Card] = set()
    for zone in zones:
        deck = usable.keys() & set(zone.cards)
        if sum(usable[card].value > SELDOM for card in deck) >= len(deck) / 2:
            choosy |= deck
    # A card that is bought and has no move, such as a coin, works by being owned.
    spared = {worth.card for worth in worths(evidence, risk) if worth.gain.low > 0 or worth.way == "taken"}
    wares = set(prices(box)) if "taken" in evidence.plan.ways.values() else set()
    rates: dict[Card, dict[str, Estimate]] = {card: {} for card in box.cards}
    kept, played = _kept(evidence, each), _played(evidence, each)
    for card, faults in rates.items():
        if card in kept:
            faults["blank"] = kept[card]
        if card in choosy - spared and tally.sums["moves a counter", card.id].mean < 0.75:
            faults["unusable"] = usable[card]
        if tally.sums["matters", card.id].games:
            faults["idle"] = share(tally.sums["matters", card.id], each)
        elif card in played and card.id not in evidence.plan.gained:
            faults["empty"] = played[card]
        shown, offered = forks.counts["on show", card.id], forks.counts["for sale", card.id]
        if (
            card.id in wares
            and shown
            and tally.counts["named", card.id] < HARDLY_EVER * evidence.deals["uses"]
        ):
            faults["out of reach"] = share(Sums.of(min(offered, shown), shown), each)
    return {card: faults for card, faults in rates.items() if faults}


def _kept(evidence: Evidence, risk: float) -> dict[Card, Estimate]:
    """How often each card that is bought or drafted does anything."""
    tally = evidence.tally("keeping")
    active, rates = acting_at_once(tally), {}
    for card in evidence.box.cards:
        if (times := tally.sums["lasts", card.id].games) >= FEWEST:
            rates[card] = share(
                Sums.of(times, times) if card.id in active else tally.sums["lasts", card.id], risk
            )
    # Where most cards do only what every card does, that is their use.
    return rates if 2 * sum(rate.value > SELDOM for rate in rates.values()) > len(rates) else {}


def _played(evidence: Evidence, risk: float) -> dict[Card, Estimate]:
    """How often each card that a player cannot help playing does anything, where some plainly do."""
    tally = evidence.tally("keeping")
    idle, tried = (
        played_to_no_effect(tally),
        {card: tally.sums["lingers", card.id] for card in evidence.box.cards},
    )
    return {
        card: share(sums if card.id in idle else Sums.of(sums.games, sums.games), risk)
        for card, sums in tried.items()
        if idle and sums.games >= FEWEST
    }


def _experiment(fault: str) -> str:
    return "keeping" if fault in ("blank", "empty") else "uses"


def _usable(tally: Tally, card: Card, risk: float) -> Estimate:
    """How often a card that is held gets a move that not every card has, as discarding usually is."""
    held = tally.counts["held", card.id]
    offered = sum(tally.counts["offered", card.id, verb] for verb in tally.counted("choosy"))
    return share(Sums.of(min(offered, held), held), risk)


def _dead(card: Card, fault: str, rate: Estimate, evidence: Evidence) -> Verdict:
    moment, lineup = (
        evidence.tallies[_experiment(fault)].moments.get(("held", card.id)),
        evidence.experiments["uses"].lineup,
    )
    afar = fault == "out of reach"
    return Verdict(
        "found",
        "dead_card",
        card.name,
        _FAULTS[fault].format(card.name, words.shared(rate, "the games")),
        rate,
        "share",
        NOTABLE,
        f"{card.name} is a dead card: {'bring it within reach' if afar else 'give it a use, or cut it'}",
        "Lower its cost, or cut it."
        if afar
        else "Give it an effect, loosen what it needs, or cut it from the deck.",
        Chart(
            "Games in which the card is of any use, among those that it is in", [Bar(card.name, rate, True)]
        ),
        moment and Example(f"A game in which {card.name} is held", lineup, moment),
        caveat="A player who saved up for it might get there." * afar,
    )
