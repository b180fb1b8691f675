"""Do the choices matter, and is each of them sometimes right?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from cardwright.engine.card import Card
from cardwright.lab.playtest import words
from cardwright.lab.playtest.checks.skill import skill_of
from cardwright.lab.playtest.evidence import LOOKS, Evidence
from cardwright.lab.playtest.findings import (
    NOTABLE,
    SERIOUS,
    Bar,
    Chart,
    Doubt,
    Example,
    Status,
    Verdict,
    gravity,
    judged,
)
from cardwright.lab.playtest.lineups import Lineup
from cardwright.lab.playtest.restrictions import PARTICULAR, Habit
from cardwright.lab.playtest.tally import Tally
from cardwright.lab.playtest.trials import (
    CAREFUL,
    CARELESS,
    Arm,
    Charge,
    can_be_followed_blindly,
    comparisons,
    lineup_of,
)
from cardwright.lab.playtest.yardstick import Yardstick
from cardwright.lab.stats import Estimate, difference, mean, share

MATTERS = 0.05  # in the chance of winning
ESSENTIAL = 0.3  # between taking a card at every chance and never
ALWAYS, NEARLY_ALWAYS = 0.95, 0.85  # of the games in which a move is made
AS_OFTEN = 0.75  # a move that a careless player meets less than this, beside a careful one, is earned
MOST_LEADS = 3


@dataclass(frozen=True)
class _Trials:
    lineup: Lineup
    yardstick: Yardstick
    tally: Tally
    risk: float
    skilled: bool

    @classmethod
    def of(cls, evidence: Evidence, risk: float) -> "_Trials":
        plan, each = evidence.plan, risk / LOOKS / max(1, len(comparisons(evidence.charges)))
        return cls(
            plan.careful, plan.yardstick, evidence.tally("habits"), each, skill_of(evidence, risk).shown
        )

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
        return "found" if gain.low > -MATTERS and self.skilled else "unsure"

    def status(self, charge: Charge) -> Status:
        """One way of playing beats another by enough to matter, and is as good as careful play."""
        better, worse = charge.comparisons[0]
        matters = ESSENTIAL if charge.kind == "essential" else MATTERS
        one, other = judged(self.gain(better, worse), matters), self.loses_nothing(better)
        return "sound" if "sound" in (one, other) else "found" if one == other == "found" else "unsure"

    def doubt(self, charge: Charge) -> Doubt:
        (better, worse), matters = charge.comparisons[0], ESSENTIAL if charge.kind == "essential" else MATTERS
        matches = 1 + gravity(self.gain(better, CAREFUL), MATTERS)
        return Doubt("habits", charge, min(gravity(self.gain(better, worse), matters), matches))

    def sure_win(self, habit: Habit) -> Status:
        """Whoever makes the move wins, and it takes no skill to get the chance."""
        sums = self.tally.sums
        if not sums["wins if made", habit].games or sums["wins", CAREFUL].mean > NEARLY_ALWAYS - 0.15:
            return "sound"
        if sums["made", habit].mean < AS_OFTEN * sums["met with care", habit].mean:
            return "sound"
        return judged(share(sums["wins if made", habit], self.risk), ALWAYS, NEARLY_ALWAYS)

    def example(self, caption: str, better: Arm, worse: Arm, shown: Arm) -> Example | None:
        moment = self.tally.moments.get((better, worse))
        return None if moment is None else Example(caption, lineup_of(shown, self.lineup), moment)


def check_choices(evidence: Evidence, risk: float) -> Iterator[Verdict | Doubt]:
    trials = _Trials.of(evidence, risk)
    dominated, dominant = (
        {charge.habit: trials.status(charge) for charge in evidence.charges if charge.kind == kind}
        for kind in ("dominated", "dominant")
    )
    for habit, status in dominated.items():
        if status == "found" and dominated.get(_wider(habit)) != "found":
            yield _dominated(trials, habit)
        elif status == "unsure" and trials.skilled:
            yield trials.doubt(Charge("dominated", habit))
    plain = {habit: status for habit, status in dominated.items() if can_be_followed_blindly(habit)}
    yield from _the_rest(
        "dominated_choice", plain, "None of these is a trap that never pays", "Whether these ever pay"
    )

    found: dict[Habit, Verdict] = {}
    for habit, status in dominant.items():
        sure_win = trials.sure_win(habit)
        if "found" in (status, sure_win):
            dominant[habit] = "found"
            found[habit] = _sure_win(trials, habit) if sure_win == "found" else _dominant(trials, habit)
        elif sure_win == "unsure" and trials.tally.sums["wins if made", habit].mean > NEARLY_ALWAYS:
            dominant[habit] = "unsure"
            yield Doubt("habits", Charge("dominant", habit), 2)
        elif status == "unsure" and trials.skilled:
            yield trials.doubt(Charge("dominant", habit))
    yield from (found[habit] for habit in _distinct(trials, list(found)))
    yield from _the_rest(
        "dominant_strategy",
        dominant,
        "It takes more than always picking one of these to play well",
        "Whether always picking one of these is all there is to it",
    )
    if not trials.skilled:
        yield from _leads(trials, [habit for habit, status in dominant.items() if status != "found"])
    if evidence.plan.has_choices and not dominated:
        summary = "Whether a choice never pays: the moves differ in no verb, amount or target."
        yield Verdict("unchecked", "dominated_choice", "choices", summary)
    if evidence.plan.has_choices and not dominant:
        summary = "Whether one rule is enough to play well: no move stood out enough to be tried."
        yield Verdict("unchecked", "dominant_strategy", "choices", summary)


def essential_cards(
    evidence: Evidence, risk: float, cards: Iterable[Card]
) -> Iterator[tuple[Card, Verdict | Doubt]]:
    """Those that a player must take at every chance. One such choice among many may be worth little."""
    trials, by_key = _Trials.of(evidence, risk), {card.key: card for card in cards}
    gaining = {verb for (verb, _), way in evidence.plan.ways.items() if way != "played"}
    for charge in evidence.charges:
        card = by_key.get(charge.habit.detail)
        if charge.kind != "essential" or card is None:
            continue
        if card.id in evidence.plan.gained and charge.habit.verb.partition(":")[0] not in gaining:
            continue
        if (status := trials.status(charge)) != "sound":
            yield card, _essential(trials, charge.habit, card) if status == "found" else trials.doubt(charge)


def _distinct(trials: _Trials, habits: list[Habit]) -> Iterator[Habit]:
    """Of the rules that are about one verb, the best: a particular move only if it beats the broad rule.

    A move that always wins is named by itself, since a broad rule may do well only by taking it in.
    """

    def merit(habit: Habit) -> float:
        return trials.tally.sums["wins", (False, habit)].mean - MATTERS / 2 * (habit.trait in PARTICULAR)

    for verb in dict.fromkeys(habit.verb for habit in habits):
        alike = [habit for habit in habits if habit.verb == verb]
        sure = [habit for habit in alike if trials.sure_win(habit) == "found"]
        if sure and all(habit.trait in PARTICULAR for habit in sure):
            yield from sure
        else:
            yield max(sure or alike, key=merit)


def _leads(trials: _Trials, habits: list[Habit]) -> Iterator[Verdict]:
    """Habits that pay against unskilled players. They may only exploit them, so they are not findings."""
    gains = {habit: trials.gain((False, habit), CARELESS) for habit in habits}
    paying = [habit for habit in habits if judged(gains[habit], MATTERS) == "found"]
    for habit in sorted(paying, key=lambda habit: -gains[habit].value)[:MOST_LEADS]:
        summary = (
            f"Whether it is always right to choose {habit.choice}: it adds {words.points(gains[habit])} "
            f"to a random player's {trials.yardstick.chance}, which is worth trying at a real table."
        )
        yield Verdict("unchecked", "dominant_strategy", habit.choice, summary, gains[habit], "gain")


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
        f"costs {words.points(cost)} in the {trials.yardstick.chance}{scoring}. A careful player who never "
        "does it does "
        f"as well as one who may, or better ({words.span(trials.gain(shuns, CAREFUL), signed=True)})."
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
        f"It never pays to choose {habit.choice}: reward it, or cut it",
        "Make it pay: let the reward grow with the amount."
        if habit.trait in ("least", "greatest") and habit.always == (habit.trait == "greatest")
        else "Give it a reward that the other choices lack, or take it out of the game.",
        Chart(
            f"{trials.yardstick.games} on the same deals, by whether a player chooses {habit.choice}", rows
        ),
        trials.example(
            "A game lost this way, on a deal that the same player otherwise wins", shuns, takes, takes
        ),
        {"verb": habit.verb},
        "The bot may have missed the moments when it pays.",
    )


def _dominant(trials: _Trials, habit: Habit) -> Verdict:
    blind = (False, habit)
    gain = trials.gain(blind, CARELESS)
    summary = (
        f"Always choosing {habit.choice}, with no other thought, does as well as careful play, or better "
        f"({words.span(trials.gain(blind, CAREFUL), signed=True)}). Against "
        f"{words.players(trials.lineup)} it adds "
        f"{words.points(gain)} to a random player's {trials.yardstick.chance}."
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
        f"Always choosing {habit.choice} is enough: give it a drawback",
        "Give it a cost, or give the other players a way to punish someone who does it every time.",
        Chart(f"{trials.yardstick.games} on the same deals, by how a player chooses", rows),
        trials.example("A game won by this rule alone", blind, CARELESS, blind),
        {"verb": habit.verb},
        "A better player than the bot might beat this rule.",
    )


def _sure_win(trials: _Trials, habit: Habit) -> Verdict:
    sums = trials.tally.sums
    wins = share(sums["wins if made", habit], trials.risk)
    summary = (
        f"A player who chooses {habit.choice}, and otherwise plays at random, wins "
        f"{words.shared(wins, 'those games')} against {words.players(trials.lineup)}. The chance comes in "
        f"{words.percent(sums['made', habit].mean)} of their games."
    )
    rows = [Bar("After this move", wins, True), trials.row("Any careful player", CAREFUL)]
    return replace(
        _dominant(trials, habit),
        summary=summary,
        size=wins,
        unit="share",
        headline=f"Choosing {habit.choice} always wins: give it a drawback",
        chart=Chart("Games won", rows),
        caveat="",
    )


def _essential(trials: _Trials, habit: Habit, card: Card) -> Verdict:
    takes, shuns = (True, habit), (True, habit.opposite())
    gain = trials.gain(takes, shuns)
    rows = [
        trials.row("At every chance", takes, True),
        trials.row("Freely", CAREFUL),
        trials.row("Never", shuns),
    ]
    return Verdict(
        "found",
        "strong_card",
        card.name,
        f"Choosing {habit.choice} at every chance beats never doing so by {words.points(gain)} against "
        f"{words.players(trials.lineup)}, and thinking about it does no better.",
        gain,
        "gain",
        NOTABLE,
        f"Nobody can do without {card.name}: tone it down",
        "Raise its cost, lower what it gives, or put fewer copies in the box.",
        Chart(f"{trials.yardstick.games} on the same deals, by when a player chooses {card.name}", rows),
        trials.example(f"A game won by choosing {card.name} at every chance", takes, shuns, takes),
        {"way": "every chance", "key": card.key},
    )


def _the_rest(kind: str, statuses: dict[Habit, Status], sound: str, unsure: str) -> Iterator[Verdict]:
    openings: dict[Status, str] = {"sound": sound, "unsure": unsure}
    for status, opening in openings.items():
        if choices := [habit.choice for habit, each in statuses.items() if each == status]:
            yield Verdict(
                status, kind, "choices", f"{opening}: {'; '.join(choices)}.", details={"choices": choices}
            )
