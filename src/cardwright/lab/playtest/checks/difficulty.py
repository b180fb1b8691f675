"""Does nearly everyone win, or nearly no one?"""

from collections.abc import Iterator

from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import Evidence, Level
from cardwright.lab.playtest.findings import SERIOUS, Bar, Chart, Verdict, judged
from cardwright.lab.stats import Estimate, Sums, share
from cardwright.wording import counted

NEARLY_ALL, FINE = 0.8, 0.7
TUNE = "`cardwright tune` can find the setting that gives the win rate you want."


def check_ease(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    """Too easy if it is so at any level of skill, since any table could play that way."""
    risk /= len(evidence.levels)
    everyone = ("winners", evidence.box.players)
    rates = [(level, share(level.tally.sums["win",], risk)) for level in evidence.levels]
    # A game that is played to find one loser is not easy, however many are left.
    easy = [(level, rate) for level, rate in rates if level.tally.counts[everyone] >= level.games / 10]
    for level, rate in easy:
        if judged(rate, NEARLY_ALL, FINE) == "found":
            all_win = words.percent(level.tally.counts[everyone] / level.tally.sums["win",].games)
            summary = (
                f"Among {level.players}, each wins {words.shared(rate, 'games')}, and in {all_win} of games "
                f"nobody loses at all.{_scores(evidence, level)}"
            )
            headline = "Nearly everyone wins: make it harder"
            advice = f"Raise what it takes to win{_unless(evidence)}. {TUNE}"
            if level.tally.counts["tie",] == level.tally.counts[everyone]:
                headline = "Most games end level: add a tie-break"
                advice = "Say who wins a tie, or give the players more ways to pull apart."
            yield Verdict(
                "found",
                "too_easy",
                level.players,
                summary,
                rate,
                "share",
                SERIOUS,
                headline,
                advice,
                _chart(evidence, risk),
                level.example(everyone, "A game in which everyone wins"),
            )
            return
    level, rate = max(easy or rates[:1], key=lambda pair: pair[1].high)
    if level.tally.sums["win",].games and (not easy or judged(rate, NEARLY_ALL, FINE) == "sound"):
        summary = f"Winning is not too easy: among {level.players}, each wins {words.shared(rate, 'games')}."
        yield Verdict("sound", "too_easy", level.players, summary, rate)
    else:
        summary = (
            f"Whether winning is too easy: among {level.players}, each wins {words.span(rate)}% of games."
        )
        yield Verdict("unsure", "too_easy", level.players, summary, rate)


def check_hardness(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    """Too hard only if it is so at every level of skill, and one of them is better than random."""
    risk /= len(evidence.levels)
    rates = [(level, share(level.tally.sums["someone wins",], risk)) for level in evidence.levels]
    statuses = [judged(Estimate(1 - r.value, 1 - r.high, 1 - r.low), NEARLY_ALL, FINE) for _, r in rates]
    level, rate = max(rates, key=lambda pair: (pair[1].low, pair[0].skilled))
    fact = f"among {level.players}, somebody wins {words.shared(rate, 'finished games')}."
    tried_hard = not evidence.plan.has_choices or any(level.skilled for level in evidence.levels)
    if "sound" in statuses:
        yield Verdict("sound", "too_hard", level.players, f"Winning is not too hard: {fact}", rate)
    elif set(statuses) == {"found"} and tried_hard:
        yield Verdict(
            "found",
            "too_hard",
            level.players,
            f"At best, {fact}{_scores(evidence, level)}",
            rate,
            "share",
            SERIOUS,
            "Hardly anyone wins: make it easier",
            f"Lower what it takes to win{_unless(evidence)}. {TUNE}",
            _chart(evidence, risk),
            level.example(("winners", 0), "A game that nobody wins"),
            caveat="People may play it better than the bots do." * evidence.plan.has_choices,
        )
    else:
        yield Verdict("unsure", "too_hard", level.players, f"Whether winning is too hard: {fact}", rate)


def _scores(evidence: Evidence, level: Level) -> str:
    """Against the game itself, the score says how near it was."""
    scores = level.tally.sums["score",]
    if len(evidence.plan.sides) > 1 or not scores.spread:
        return ""
    return f" They score {scores.mean:,.1f} on average, and from {scores.least:,.0f} to {scores.most:,.0f}."


def _unless(evidence: Evidence) -> str:
    return ", unless it is played only for the score" * bool(_scores(evidence, evidence.main))


def _chart(evidence: Evidence, risk: float) -> Chart:
    rows = [row for level in evidence.levels for row in _rows(level, evidence.box.players, risk)]
    return Chart("Games by their number of winners", rows)


def _rows(level: Level, players: int, risk: float) -> Iterator[Bar]:
    counts = level.tally.counted("winners")
    for winners, games in counts.items():
        label = {0: "Nobody wins", players: "Everyone wins"}.get(winners, counted(winners, "winner"))
        rate = share(Sums.of(games, sum(counts.values())), risk)
        yield Bar(label, rate, winners in (0, players), words.opening(level.players))
