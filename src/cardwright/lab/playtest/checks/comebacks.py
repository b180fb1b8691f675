"""Is the game decided long before it ends?"""

from collections.abc import Iterator

from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import Evidence
from cardwright.lab.playtest.findings import NOTABLE, Bar, Chart, Verdict, judged
from cardwright.lab.playtest.watching import DEPTHS, FEWEST_ROUNDS
from cardwright.lab.stats import Estimate, share

# How far an early lead takes a player from an even chance to a sure win. In a fair race of two it is 0.4.
RUNAWAY, FINE = 0.7, 0.6
STRANDED, FEW_STRANDED = 0.1, 0.05  # shares of games
HOPELESS = 0.25  # of an even chance
_STRANDED = "Whether a player can be left with no way back"
_STAGES = {1: "A sixth", 2: "A third", 3: "Half", 4: "Two thirds", 5: "Five sixths"}


def check_leaders(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    question, level = "Whether an early leader runs away with the game", evidence.main
    sums = level.tally.sums
    if len(evidence.plan.sides) == 1:
        return
    if not sums["leader wins", 2].games:
        yield Verdict("unchecked", "runaway_leader", "the leader", f"{question}: {_why_not(evidence)}")
        return
    wins, even = share(sums["leader wins", 2], risk), sums["anyone wins", 2].mean
    status = judged(
        Estimate(*((end - even) / (1 - even) for end in (wins.value, wins.low, wins.high))), RUNAWAY, FINE
    )
    fact = (
        f"whoever leads a third of the way through wins {words.shared(wins, 'games')}, where an even "
        f"chance is {words.percent(even)}."
    )
    if status != "found":
        opening = "An early leader can be caught" if status == "sound" else question
        yield Verdict(status, "runaway_leader", "the leader", f"{opening}: {fact}", wins)
        return
    rows = [
        Bar(stage, share(sums["leader wins", sixth], risk), sixth == 2) for sixth, stage in _STAGES.items()
    ]
    yield Verdict(
        status,
        "runaway_leader",
        "the leader",
        f"Among {level.players}, {fact}",
        wins,
        "share",
        NOTABLE,
        "An early lead decides the game: let the others catch up",
        "Stop a lead from feeding itself, give those behind a way to hit back, or make later turns "
        "worth more.",
        Chart("How often the leader goes on to win, by how much of the game has been played", rows),
        level.example(("leader wins", 2), "A game that the early leader wins"),
        caveat=_caveat(evidence),
    )


def check_stragglers(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    level = evidence.main
    if len(evidence.plan.sides) == 1:
        return
    if not level.tally.sums["straggler", DEPTHS[0]].games:
        yield Verdict("unchecked", "locked_out", "the last player", f"{_STRANDED}: {_why_not(evidence)}")
        return
    verdicts = [_stragglers(evidence, depth, risk / len(DEPTHS)) for depth in DEPTHS]
    yield min(verdicts, key=lambda verdict: ("found", "unsure", "sound").index(verdict.status))


def _stragglers(evidence: Evidence, depth: str, risk: float) -> Verdict:
    level, sums = evidence.main, evidence.main.tally.sums
    often, recovers = (
        share(sums["straggler", depth], risk / 2),
        share(sums["straggler wins", depth], risk / 2),
    )
    status, hopeless = judged(often, STRANDED, FEW_STRANDED), HOPELESS * sums["win",].mean
    fact = f"in {words.shared(often, 'games')} someone falls far behind the others before halfway."
    if sums["straggler wins", depth].games and status != "sound":
        fact += f" That player wins {words.shared(recovers, 'them')}."
    if status == "sound" or recovers.low > hopeless:
        return Verdict("sound", "locked_out", "the last player", f"Players stay in the game: {fact}", often)
    if status != "found" or recovers.high >= hopeless:
        return Verdict("unsure", "locked_out", "the last player", f"{_STRANDED}: {fact}", often)
    rows = [Bar("Any player", share(sums["win",], risk)), Bar("Far behind by halfway", recovers, True)]
    return Verdict(
        "found",
        "locked_out",
        "the last player",
        f"Among {level.players}, {fact}",
        often,
        "share",
        NOTABLE,
        "A player can be left with no way back: give them one",
        "Put a limit on penalties that pile up, or let a player spend a turn to shake one off.",
        Chart("Games won", rows),
        level.example(("straggler", depth), "A game in which a player is left behind"),
        caveat=_caveat(evidence),
    )


def _caveat(evidence: Evidence) -> str:
    judge = "" if evidence.plan.has_standing else "Who is ahead is the bot's own estimate. "
    return f"{judge}A better player might find a way back."


def _why_not(evidence: Evidence) -> str:
    if evidence.main.tally.sums["turns",].mean < FEWEST_ROUNDS * evidence.box.players:
        return f"a game is over before everyone has had {FEWEST_ROUNDS} turns."
    if not evidence.plan.has_standing and not evidence.plan.careful.policies:
        return "the rules have no `standing` that says who is ahead."
    return "no finished game had a clear leader, a winner and a loser."
