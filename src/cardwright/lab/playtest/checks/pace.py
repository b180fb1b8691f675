"""Does the game end, and in good time?"""

from collections.abc import Iterator

from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import Evidence, Level
from cardwright.lab.playtest.findings import NOTABLE, SERIOUS, Bar, Chart, Verdict, judged
from cardwright.lab.stats import Sums, mean, share
from cardwright.wording import counted

STALLS, FEW_STALLS = 0.01, 0.002
DECISIONS_A_MINUTE = 4
LONG, NOT_LONG = 360, 300  # decisions
DRAGS, FEW_DRAG = 0.05, 0.025  # the share of games that run to three times the usual length
SHORTEST_DRAG = 30  # turns
BARS = 8


def check_stalls(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    risk /= len(evidence.levels)
    limit = counted(evidence.box.rules.max_turns, "turn")
    rates = [(level, share(level.tally.sums["stall",], risk)) for level in evidence.levels]
    for level, rate in rates:
        if judged(rate, STALLS, FEW_STALLS) == "found":
            rows = [Bar(words.opening(each.players), stalls, each is level) for each, stalls in rates]
            yield Verdict(
                "found",
                "stall",
                level.players,
                f"Among {level.players}, {words.shared(rate, 'games')} had not ended after {limit}.",
                rate,
                "share",
                SERIOUS if level is rates[0][0] else NOTABLE,
                "Some games never end: add a clock",
                "Add something that only moves one way, such as a deck that is not refilled or a last round.",
                Chart(f"Games still going after {limit}", rows),
                level.example(("stall",), "A game that never ends"),
                caveat=_caveat(level, [rate.high < STALLS for _, rate in rates]),
            )
            return
    level, rate = rates[0]
    status = judged(rate, STALLS, FEW_STALLS)
    stalled = int(level.tally.sums["stall",].x)
    fact = (
        f"among {level.players}, {f'{stalled:,}' if stalled else 'none'} of "
        f"{counted(level.games, 'game')} "
        f"stalled, so at most {words.percent(rate.high)} do."
    )
    opening = "Games end" if status == "sound" else "Whether games can stall"
    yield Verdict(status, "stall", level.players, f"{opening}: {fact}", rate)


def check_length(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    level, risk = evidence.main, risk / 2
    if level.tally.sums["stall",].mean >= FEW_DRAG:
        summary = "Whether games are of a good length: too many of them never ended."
        yield Verdict("unchecked", "length", level.players, summary)
        return
    turns = level.tally.counted("turns")
    usual = _quantile(turns, 0.5)
    too_long = max(3 * usual, SHORTEST_DRAG)
    drags = share(
        Sums.of(sum(games for length, games in turns.items() if length > too_long), level.games), risk
    )
    decisions = mean(level.tally.sums["decisions",], risk)
    long, uneven = judged(decisions, LONG, NOT_LONG), judged(drags, DRAGS, FEW_DRAG)

    low, high = _quantile(turns, 0.05), _quantile(turns, 0.95)
    spread = "" if low == high else f", and nine in ten take {low:,} to {high:,}"
    fact = (
        f"a usual game among {level.players} takes {counted(usual, 'turn')}{spread}. At 15 seconds "
        "a decision, that is about "
        f"{counted(max(1, round(decisions.value / DECISIONS_A_MINUTE)), 'minute')}."
    )
    details = {"mean_turns": level.tally.sums["turns",].mean, "median_turns": usual}
    chart = _chart(level, too_long, risk)
    if long == "found":
        yield Verdict(
            "found",
            "length",
            "long games",
            f"A game needs {words.measured(decisions, 'decisions')}: {fact}",
            decisions,
            "decisions",
            NOTABLE,
            "The game is long: shorten it",
            "Lower the goal, or let players start nearer to it.",
            chart,
            details=details,
            caveat="Better players may finish sooner.",
        )
    elif uneven == "found":
        first = min(length for length in turns if length > too_long)
        yield Verdict(
            "found",
            "length",
            "uneven games",
            f"{words.shared(drags, 'games')} drag on past {too_long:,} turns, though {fact}",
            drags,
            "share",
            NOTABLE,
            "Some games drag on: hurry the end along",
            "Make the end come nearer with every turn, so that no game can wander.",
            chart,
            level.example(("turns", first), f"A game of {first:,} turns"),
            details,
        )
    elif long == uneven == "sound":
        summary = f"The length is steady: {fact}"
        yield Verdict("sound", "length", level.players, summary, decisions, "decisions", details=details)
    else:
        summary = f"Whether some games run too long: {fact}"
        yield Verdict("unsure", "length", level.players, summary, decisions, "decisions", details=details)


def _caveat(level: Level, spared: list[bool]) -> str:
    return f"Other bots finish their games, so it may be only how {level.players} play." * any(spared)


def _quantile(turns: dict[int, int], part: float) -> int:
    left = part * sum(turns.values())
    for length, games in turns.items():
        left -= games
        if left <= 0:
            return length
    return max(turns)


def _chart(level: Level, too_long: int, risk: float) -> Chart:
    turns = level.tally.counted("turns")
    first = min(turns)
    width = max(1, -(-(_quantile(turns, 0.98) + 1 - first) // BARS))
    bars: dict[int, int] = {}
    for length, games in turns.items():
        bar = min(BARS, (length - first) // width)
        bars[bar] = bars.get(bar, 0) + games
    rows = []
    for bar in range(max(bars) + 1):
        start = first + bar * width
        end = " or more" if bar == BARS else f" to {start + width - 1:,}" if width > 1 else ""
        rate = share(Sums.of(bars.get(bar, 0), level.games), risk)
        rows.append(Bar(f"{start:,}{end} turns", rate, start + width > too_long))
    return Chart("Games by their length", rows)
