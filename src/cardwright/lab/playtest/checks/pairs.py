"""Are any two cards far better together than apart?"""

from collections.abc import Iterator

from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import LOOKS, Evidence
from cardwright.lab.playtest.findings import MINOR, NOTABLE, Bar, Chart, Doubt, Verdict, gravity, judged
from cardwright.lab.playtest.leads import MOST_PAIRS
from cardwright.lab.playtest.pairs import ARMS
from cardwright.lab.stats import difference, share

KIND = "strong_pair"
MATTERS, GLARING = 0.2, 0.35  # in the chance of winning, beyond what each card gives alone


def check_pairs(evidence: Evidence, risk: float) -> Iterator[Verdict | Doubt]:
    """Only the likeliest few pairs are tried, so nothing is said of the rest."""
    sums, yardstick = evidence.tally("pairs").sums, evidence.plan.yardstick
    risk /= MOST_PAIRS * LOOKS
    for pair in [key[1] for key in sums if key[0] == "together" and sums[key].y]:
        first, second = (evidence.box.cards[card].name for card in pair)
        both, gain = f"{first} and {second}", difference(sums["together", pair], risk)
        status, details = judged(gain, MATTERS), {"cards": [first, second]}
        if status == "sound":
            summary = f"{both} are not too good together: they add {words.span(gain, True)} points."
        elif status == "unsure":
            summary = f"Whether {both} are too good together: they add {words.span(gain, True)} points."
            yield Doubt("pairs", pair, gravity(gain, MATTERS))
        if status != "found":
            yield Verdict(status, KIND, both, summary, gain, "gain", details=details)
            continue
        labels = ("Neither", f"{first} alone", f"{second} alone", "Both")
        rows = [
            Bar(label, share(sums["wins with", pair, arm], risk), all(arm))
            for label, arm in zip(labels, ARMS, strict=True)
        ]
        yield Verdict(
            status,
            KIND,
            both,
            f"Among {evidence.main.players}, having both {both} raises the {yardstick.chance} "
            f"by {words.points(gain)} more than the two do apart.",
            gain,
            "gain",
            NOTABLE if gain.value >= GLARING else MINOR,
            f"{both} are far better together: check that you meant it",
            "If you did not mean them as a pair, weaken what they do together, or make them harder to get.",
            Chart(f"{yardstick.games} on the same deals, by which cards a player gets", rows),
            details=details,
        )
