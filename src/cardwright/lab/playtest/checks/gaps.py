"""How often does play reach something that the rules leave open?"""

from collections.abc import Iterator

from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import Evidence
from cardwright.lab.playtest.findings import MINOR, NOTABLE, Bar, Chart, Verdict, judged
from cardwright.lab.stats import Sums, share

OFTEN, SELDOM = 0.05, 0.02  # shares of games


def check_gaps(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    levels = evidence.levels
    rulings = sorted({text for level in levels for text in level.tally.counted("ruling")})
    if not rulings:
        summary = (
            "Whether the rules leave anything open: play never reached a place that they mark as a ruling, "
            "and a gap that is not marked cannot be seen."
        )
        yield Verdict("unchecked", "rules_gap", "the rules", summary)
    for text in rulings:
        each = risk / len(rulings) / len(levels)
        rates = [
            (level, share(Sums.of(level.tally.counts["ruling", text], level.games), each)) for level in levels
        ]
        found = [(level, rate) for level, rate in rates if judged(rate, OFTEN, SELDOM) == "found"]
        level, rate = (found or rates)[0]
        fact = f"“{text}” comes up in {words.shared(rate, 'games')} among {level.players}"
        if not found:
            status = judged(rate, OFTEN, SELDOM)
            opening = "A ruling is seldom needed" if status == "sound" else "Whether a ruling is often needed"
            yield Verdict(status, "rules_gap", text, f"{opening}: {fact}.", rate)
            continue
        apart = level.tally.sums["turns",].x / level.tally.counts["ruling turns", text]
        yield Verdict(
            "found",
            "rules_gap",
            text,
            f"{fact}: {'nearly every turn' if apart < 1.5 else f'one turn in {apart:,.0f}'}.",
            rate,
            "share",
            NOTABLE if level is levels[0] and apart < 20 else MINOR,
            "The rules leave something open: write it down",
            "Say in the written rules what happens then, or every table will settle it in its own way.",
            Chart(
                "Games that need the ruling",
                [Bar(words.opening(at.players), r, at is level, text) for at, r in rates],
            ),
            level.example(("ruling", text), "A game that needs the ruling"),
        )
