"""Does skill count, and did the careful players have any?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import LOOKS, Evidence
from cardwright.lab.playtest.findings import NOTABLE, Bar, Chart, Doubt, Verdict, judged
from cardwright.lab.playtest.leads import gambles
from cardwright.lab.playtest.trials import CAREFUL, CARELESS
from cardwright.lab.stats import Estimate, difference, share, turned_round

MATTERS, PLENTY = 0.05, 0.1  # in the chance of winning
BEYOND_CHANCE = 5  # standard errors, for the best of some thousands of moves
ADVICE = "Let players choose between cards, or between a safe move and a risky one, before the luck falls."


@dataclass(frozen=True)
class Skill:
    """Of the careful players. "none" where they play no better than random, as against too few games."""

    status: Literal["shown", "none", "unsure"]
    failure: str = ""

    @property
    def shown(self) -> bool:
        return self.status == "shown"


def skill_of(evidence: Evidence, risk: float) -> Skill:
    careful = evidence.plan.careful
    if not evidence.plan.has_choices:
        return Skill("shown")  # there is only one way to play
    if careful.careless:
        return Skill("none", "Only random players played it.")
    gain = _gain(evidence, "skill", risk)
    if gain.low > 0 or gain.high >= PLENTY:
        return Skill("shown" if gain.low > 0 else "unsure")
    if careful.short_training:
        return Skill("none", "A short training did not teach the bot to beat random play.")
    if careful.policies:
        return Skill("none", "The learned bot could not learn to beat random play.")
    return Skill("none", f"{words.opening(words.players(careful))} did no better than random ones.")


def check_luck(evidence: Evidence, risk: float) -> Iterator[Verdict | Doubt]:
    if not evidence.plan.has_choices:
        summary = "No player ever had more than one move to choose from, so skill is worth nothing."
        yield Verdict(
            "found",
            "luck",
            "skill",
            summary,
            Estimate(0, 0, 0),
            "gain",
            NOTABLE,
            "It is all luck: give players a choice",
            ADVICE,
        )
        return
    # The careful bot may be a poor one, so the best player found speaks for skill.
    tried = [name for name in ("skill", "searching skill") if name in evidence.tallies]
    if not tried:
        yield Verdict("unchecked", "luck", "skill", "What skill is worth: it needs careful players.")
        return
    name = max(tried, key=lambda name: _gain(evidence, name, risk).low)
    gain, sums, skill = _gain(evidence, name, risk), evidence.tallies[name].sums, skill_of(evidence, risk)
    status = judged(turned_round(gain), -MATTERS, -PLENTY)
    if status == "unsure" or not skill.shown:
        yield Doubt("skill", None, 1) if "skill" in tried else Doubt(name, None, 1)
    rows = [
        Bar(label, share(sums["wins", arm], risk), arm == CAREFUL)
        for label, arm in (("With care", CAREFUL), ("At random", CARELESS))
    ]
    fact = f"{_results(evidence, name, rows)} Care is worth {words.points(gain)}."
    if status != "found":
        opening = "Skill counts" if status == "sound" else "Whether skill counts for much"
        yield Verdict(status, "luck", "skill", f"{opening}: {fact}", gain, "gain")
    elif evidence.plan.careful.short_training:
        summary = f"Whether skill counts for much, after only a short training: {fact}"
        yield Verdict("unchecked", "luck", "skill", summary, gain, "gain")
    elif _a_habit_pays(evidence, risk) or (
        not skill.shown and max(gambles(evidence.at_random).values(), default=0) > BEYOND_CHANCE
    ):
        summary = "What skill is worth: some moves are better than others, but the bots did not find them."
        yield Verdict("unchecked", "luck", "skill", summary)
    else:
        yield Verdict(
            status,
            "luck",
            "skill",
            words.opening(fact),
            gain,
            "gain",
            NOTABLE,
            "Skill is worth little: give players a real choice",
            ADVICE,
            Chart(f"{evidence.plan.yardstick.games} on the same deals", rows),
            caveat="If you can beat the bot easily, it is the bot that falls short, and not the game.",
        )


def _a_habit_pays(evidence: Evidence, risk: float) -> bool:
    """Whether one rule, followed blindly, gains more than the careful players' skill did."""
    sums = evidence.tally("habits").sums
    tried = [sums["more wins", *each.comparisons[0]] for each in evidence.charges if each.kind == "dominant"]
    return any(judged(difference(each, risk / len(tried) / LOOKS), MATTERS) == "found" for each in tried)


def _gain(evidence: Evidence, name: str, risk: float) -> Estimate:
    return difference(evidence.tally(name).sums["more wins", CAREFUL, CARELESS], risk / 2 / LOOKS)


def _results(evidence: Evidence, name: str, rows: list[Bar]) -> str:
    sides, sums = evidence.plan.sides, evidence.tallies[name].sums
    who = "player" if len(sides) == evidence.box.players else "team"
    careful, careless = (words.percent(row.estimate.value) for row in rows)
    if len(sides) > 1:
        return (
            f"against random players, a careful {who} wins {careful} of games and a careless one {careless}."
        )
    scores = (
        f"a careful {who} scores {sums['score', CAREFUL].mean:,.1f} on average "
        f"and a careless one {sums['score', CARELESS].mean:,.1f}."
    )
    usual = evidence.plan.yardstick.usual
    does = "win" if usual is None else f"beat the usual score of {usual[1]:,} in"
    return f"{scores} They {does} {careful} and {careless} of games."
