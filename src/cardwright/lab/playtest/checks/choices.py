"""Do the choices matter, and is each of them sometimes right?"""

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.lab.playtest import words
from cardwright.lab.playtest.evidence import Evidence
from cardwright.lab.playtest.findings import NOTABLE, SERIOUS, Bar, Chart, Example, Status, Verdict, judged
from cardwright.lab.playtest.lineups import Lineup
from cardwright.lab.playtest.restrictions import Habit
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.playtest.trials import (
    CAREFUL,
    CARELESS,
    Arm,
    can_be_followed_blindly,
    comparisons,
    lineup_of,
)
from cardwright.lab.stats import Estimate, difference, mean, share, turned_round

MATTERS = 0.05  # in the chance of winning
PLENTY_OF_SKILL = 0.1
MOST_LEADS = 3
NO_BOT = "it needs careful players. Give the game a `sensible` bot, or play more games."


@dataclass(frozen=True)
class _Trials:
    lineup: Lineup
    tally: Tally
    risk: float

    def gain(self, one: Arm, other: Arm) -> Estimate:
        return difference(self.tally.sums["more wins", one, other], self.risk)

    def score(self, one: Arm, other: Arm) -> Estimate:
        return mean(self.tally.sums["more score", one, other], self.risk)

    def row(self, label: str, arm: Arm, marked: bool = False) -> Bar:
        return Bar(label, share(self.tally.sums["wins", arm], self.risk), marked)

    def loses_nothing(self, arm: Arm) -> Status:
        """Whether playing so is as good as careful play. Points that it throws away count against it."""
        gain = self.gain(arm, CAREFUL)
        if gain.high < 0 or self.score(arm, CAREFUL).high < 0:
            return "sound"
        # Matching a player who is no better than random would show nothing.
        return "found" if gain.low > -MATTERS and self.gain(CAREFUL, CARELESS).low > 0 else "unsure"

    def example(self, caption: str, better: Arm, worse: Arm, shown: Arm) -> Example | None:
        moment = self.tally.moments.get((better, worse))
        return None if moment is None else Example(caption, lineup_of(shown, self.lineup), moment)


def check_choices(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    habits = evidence.plan.habits
    if not habits or "habits" not in evidence.tallies:
        why = NO_BOT if habits else "the moves differ in no verb, amount or target."
        if evidence.plan.has_choices:
            yield Verdict(
                "unchecked",
                "dominated_choice",
                "choices",
                f"Whether a choice is always right or wrong: {why}",
            )
        if "random habits" in evidence.tallies:
            yield from _leads(evidence, risk)
        return
    trials = _Trials(
        evidence.plan.experiments["habits"].lineup,
        evidence.tallies["habits"],
        risk / (len(comparisons(habits)) + len(habits)),
    )

    # A move that is sometimes the only one is there as a fallback, and need not be good.
    options = [h for h in habits if h.trait != "verb" or (h.always and h.verb not in evidence.plan.fallbacks)]
    dominated = {habit: _is_dominated(trials, habit) for habit in options}
    for habit, status in dominated.items():
        if status == "found" and dominated.get(_wider(habit)) != "found":
            yield _dominated(trials, habit)
    plain = {habit: status for habit, status in dominated.items() if can_be_followed_blindly(habit)}
    yield from _the_rest(
        "dominated_choice", plain, "None of these is a trap that never pays", "Whether these ever pay"
    )

    dominant = {habit: _is_dominant(trials, habit) for habit in habits if can_be_followed_blindly(habit)}
    yield from (_dominant(trials, habit) for habit, status in dominant.items() if status == "found")
    yield from _the_rest(
        "dominant_strategy",
        dominant,
        "It takes more than always picking one of these to play well",
        "Whether always picking one of these is all there is to it",
    )


def check_luck(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    advice = (
        "Let players choose between cards, or between a safe move and a risky one, before the luck falls."
    )
    if not evidence.plan.has_choices:
        summary = "No player ever had more than one move to choose from, so skill is worth nothing."
        yield Verdict(
            "found", "luck", "skill", summary, Estimate(0, 0, 0), "gain", NOTABLE, "It is all luck", advice
        )
        return
    if "skill" not in evidence.tallies:
        yield Verdict("unchecked", "luck", "skill", f"What skill is worth: {NO_BOT}")
        return
    # A bot of the game's own may be a poor one, so the best player found speaks for skill.
    tried = [name for name in ("skill", "searching skill") if name in evidence.tallies]
    players = [
        _Trials(evidence.plan.experiments[name].lineup, evidence.tallies[name], risk / len(tried))
        for name in tried
    ]
    trials = max(players, key=lambda each: each.gain(CAREFUL, CARELESS).low)
    gain = trials.gain(CAREFUL, CARELESS)
    status = judged(turned_round(gain), -MATTERS, -PLENTY_OF_SKILL)
    rows = [trials.row("With care", CAREFUL, True), trials.row("At random", CARELESS)]
    fact = (
        f"against random players, a careful player wins "
        f"{words.percent(rows[0].estimate.value)} of games and a careless one "
        f"{words.percent(rows[1].estimate.value)}. Care is worth {words.points(gain)}."
    )
    if status == "found":
        advice += " If you can beat the bot easily, it is the bot that needs work."
        chart = Chart("Games won against random players, on the same deals", rows)
        headline = "Skill is worth little"
        yield Verdict(
            status, "luck", "skill", words.opening(fact), gain, "gain", NOTABLE, headline, advice, chart
        )
    else:
        opening = "Skill counts" if status == "sound" else "Whether skill counts for much"
        yield Verdict(status, "luck", "skill", f"{opening}: {fact}", gain, "gain")


def _leads(evidence: Evidence, risk: float) -> Iterator[Verdict]:
    """Habits that pay among random players. They may only exploit them, so they are not findings."""
    habits = evidence.plan.habits
    trials = _Trials(evidence.main.lineup, evidence.tallies["random habits"], risk / len(habits))
    gains = {habit: trials.gain((True, habit), CAREFUL) for habit in habits}
    paying = [habit for habit in habits if judged(gains[habit], MATTERS) == "found"]
    for habit in sorted(paying, key=lambda habit: -gains[habit].value)[:MOST_LEADS]:
        summary = (
            f"Whether it is always right to choose {habit.choice}: it adds {words.points(gains[habit])} "
            "to a random player's chance of winning, which is worth trying at a real table."
        )
        yield Verdict("unchecked", "dominant_strategy", habit.choice, summary, gains[habit], "gain")


def _both(one: Status, other: Status) -> Status:
    return "sound" if "sound" in (one, other) else "found" if one == other == "found" else "unsure"


def _is_dominated(trials: _Trials, habit: Habit) -> Status:
    """Taking it costs games, and a careful player who is denied it loses nothing."""
    takes, shuns = (True, habit), (True, habit.opposite())
    return _both(judged(trials.gain(shuns, takes), MATTERS), trials.loses_nothing(shuns))


def _is_dominant(trials: _Trials, habit: Habit) -> Status:
    """It lifts a random player all the way to a careful one."""
    blind = (False, habit)
    return _both(judged(trials.gain(blind, CARELESS), MATTERS), trials.loses_nothing(blind))


def _wider(habit: Habit) -> Habit:
    """The choice that takes this one in, as "more than the least" does "the greatest"; else its opposite."""
    if habit.always and habit.trait in ("least", "greatest"):
        return Habit("greatest" if habit.trait == "least" else "least", habit.verb, always=False)
    return habit.opposite()


def _dominated(trials: _Trials, habit: Habit) -> Verdict:
    takes, shuns = (True, habit), (True, habit.opposite())
    cost, score = trials.gain(shuns, takes), trials.score(shuns, takes)
    scoring = f", and {score.value:.1f} in score" if score.low > 0 and score.value >= 0.05 else ""
    summary = (
        f"Choosing {habit.choice} buys nothing. Against {words.players(trials.lineup)}, doing so "
        "at every chance "
        f"costs {words.points(cost)} in the chance of winning{scoring}. A careful player who never "
        "does it wins "
        f"as often as one who may, or more ({words.span(trials.gain(shuns, CAREFUL), signed=True)})."
    )
    rows = [
        trials.row("Free to choose", CAREFUL),
        trials.row("Never does", shuns),
        trials.row("Always does", takes, True),
    ]
    return Verdict(
        "found",
        "dominated_choice",
        habit.choice,
        summary,
        cost,
        "gain",
        NOTABLE if habit.trait == "verb" else SERIOUS,  # one idle move, or a whole decision that is none
        f"It never pays to choose {habit.choice}",
        "Make it pay: let the reward grow with the amount."
        if habit.trait in ("least", "greatest") and habit.always == (habit.trait == "greatest")
        else "Give it a reward that the other choices lack, or take it out of the game.",
        Chart(f"Games won on the same deals, by whether a player chooses {habit.choice}", rows),
        trials.example(
            "A game lost this way, on a deal that the same player otherwise wins", shuns, takes, takes
        ),
        {"verb": habit.verb},
    )


def _dominant(trials: _Trials, habit: Habit) -> Verdict:
    blind = (False, habit)
    gain = trials.gain(blind, CARELESS)
    summary = (
        f"Always choosing {habit.choice}, with no other thought, does as well as careful play, or better "
        f"({words.span(trials.gain(blind, CAREFUL), signed=True)}). Against "
        f"{words.players(trials.lineup)} it adds "
        f"{words.points(gain)} to a random player's chance of winning."
    )
    rows = [
        trials.row("With care", CAREFUL),
        trials.row("By this rule alone", blind, True),
        trials.row("At random", CARELESS),
    ]
    return Verdict(
        "found",
        "dominant_strategy",
        habit.choice,
        summary,
        gain,
        "gain",
        SERIOUS,
        f"Always choosing {habit.choice} is enough",
        "Give it a cost, or give the other players a way to punish someone who does it every time.",
        Chart("Games won on the same deals, by how a player chooses", rows),
        trials.example("A game won by this rule alone", blind, CARELESS, blind),
        {"verb": habit.verb},
    )


def _the_rest(kind: str, statuses: dict[Habit, Status], sound: str, unsure: str) -> Iterator[Verdict]:
    openings: dict[Status, str] = {"sound": sound, "unsure": unsure}
    for status, opening in openings.items():
        if choices := [habit.choice for habit, each in statuses.items() if each == status]:
            yield Verdict(
                status, kind, "choices", f"{opening}: {'; '.join(choices)}.", details={"choices": choices}
            )
