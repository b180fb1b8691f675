"""The report: one page that needs nothing else."""

from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from cardwright.engine.box import options_of
from cardwright.engine.present.picture import Json
from cardwright.errors import InputError, RecordError
from cardwright.lab.playtest import words
from cardwright.lab.playtest.conclusions import Study
from cardwright.lab.playtest.examples import told
from cardwright.lab.playtest.findings import MINOR, SEVERITIES, Bar, Chart, Fix, OptionFix, Verdict
from cardwright.lab.playtest.fixes import errata_for
from cardwright.remedies import Remedy
from cardwright.support.files import NotWritten
from cardwright.support.outputs import write_output
from cardwright.wording import spelled

MOST_SENTENCES = 3  # in a group; the chart has the rest
ERRATA = "suggested-errata.csv"
_GROUPS = {
    "strong_card": "{} cards are strong: tone them down, unless you meant it",
    "weak_card": "{} cards are weak: give them a lift, unless you meant it",
    "dead_card": "{} cards are dead: give them a use, or cut them",
    "rules_gap": "The rules leave {} things open: write them down",
}
_GAUGES = {
    "too_easy": "a player's chance of winning",
    "too_hard": "the share of games that nobody wins",
    "stall": "the share of games that never end",
    "seat_advantage": "the gap between the seats",
    "length": "the length of a game",
}
_CHOSEN = ("taken", "drafted", "every chance")
_WAYS = {
    "taken": "taking",
    "drafted": "drafting",
    "dealt": "being dealt",
    "turned up": "turning up",
    "played": "playing",
}


@dataclass(frozen=True)
class Topic:
    """One finding, or several of a kind."""

    headline: str
    findings: list[Verdict]

    @property
    def severity(self) -> str:
        return SEVERITIES[self.findings[0].severity]

    @property
    def sentences(self) -> list[str]:
        shown = self.findings[
            : 1 if self.findings[0].kind in ("strong_card", "weak_card") else MOST_SENTENCES
        ]
        rest = [finding.subject for finding in self.findings[len(shown) :]]
        return [finding.summary for finding in shown] + ([f"Likewise {words.listed(rest)}."] if rest else [])

    @property
    def chart(self) -> Chart | None:
        charts = [finding.chart for finding in self.findings if finding.chart is not None]
        return replace(charts[0], rows=[row for chart in charts for row in chart.rows]) if charts else None


def topics(study: Study) -> list[Topic]:
    """Worst first."""
    grouped: dict[object, list[Verdict]] = {}
    for place, finding in enumerate(study.findings):
        # A chosen card that is far out of line is not lost among the deck's highs and lows.
        apart = finding.kind not in _GROUPS or (
            finding.details.get("way") in _CHOSEN and finding.severity > MINOR
        )
        grouped.setdefault(place if apart else finding.kind, []).append(finding)
    return [
        Topic(group[0].headline if len(group) == 1 else _GROUPS[group[0].kind].format(len(group)), group)
        for group in grouped.values()
    ]


def fix_told(fix: Fix, study: Study) -> str:
    name = study.evidence.box.card(fix.card).name
    if fix.after is None:
        return (
            f"No change to one of the numbers of {name}, or to its count, was enough. Rewrite it, or cut it."
        )
    change = f"“{fix.column}” of {name} from {fix.was} to {fix.now}"
    again = ", with the bot trained again," * bool(study.evidence.plan.careful.policies)
    then = (
        f"On fresh deals{again} it is then out of line by {words.points(fix.after, signed=True)}, "
        f"where it was {words.figure(fix.before.value, signed=True)}."
    )
    if not fix.column:
        return f"Leave {name} as it is, and make the other changes. {then}"
    if not fix.holds:
        return f"Changing the {change} looked right, but did not hold. {then}"
    return f"Change the {change}. {then}{_doubt(fix, study)}"


def option_fix_told(fix: OptionFix, study: Study) -> str:
    gauge = _GAUGES[fix.kind]
    if fix.after is None:
        return f"No change to one option was enough to bring down {gauge}. It needs a change to the rules."
    change = f"option “{fix.option.replace('_', ' ')}” from {spelled(fix.was)} to {spelled(fix.now)}"
    again = ", with the bot trained again," * bool(study.evidence.plan.careful.policies)
    after, before = (words.measured(size, fix.unit) for size in (fix.after, fix.before))
    then = f"On fresh deals{again} {gauge} is then {after}, where it was {before}."
    if not fix.holds:
        left = "".join(f" {headline.partition(':')[0]}." for headline in fix.faults)
        return f"Changing the {change} looked right, but did not hold. {then}{left}"
    return f"Change the {change}. {then}{_doubt(fix, study)}"


def _doubt(fix: Fix | OptionFix, study: Study) -> str:
    if study.short_training:
        return " The bot had only a short training, so check it with a longer playtest."
    return "" if fix.confirmed else " It is a close call, so playtest it again."


def fixes_told(study: Study) -> list[str]:
    of_options = [option_fix_told(fix, study) for fix in study.option_fixes]
    return of_options + [fix_told(fix, study) for fix in study.fixes]


def write_report(study: Study, folder: Path, command: str = "") -> Path:
    """`command` is shown as the way to get this report again."""
    try:
        if errata := errata_for(study.fixes, study.evidence.box):
            write_output(folder / ERRATA, errata, "playtest errata")
        write_output(folder / "report.html", render(study, command), "playtest")
    except NotWritten as error:
        raise InputError(error, Remedy("To write elsewhere", "out")) from None
    return folder / "report.html"


def render(study: Study, command: str = "") -> str:
    pages = Environment(
        loader=PackageLoader("cardwright.lab.playtest", "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"drawn": drawn, "with_code": _with_code}
    evidence, box, found = study.evidence, study.evidence.box, topics(study)
    return pages.get_template("report.html").render(
        study=study,
        box=box,
        command=command,
        topics=found,
        options=[
            f"{o.name} = {spelled(box.options[o.name])}"
            for o in options_of(box.rules)
            if box.options[o.name] != o.default
        ],
        decks=_decks(study),
        yardstick=evidence.plan.yardstick,
        fixes=fixes_told(study),
        errata=errata_for(study.fixes, box),
        errata_name=ERRATA,
        experiments=[
            (each.title, each.lineup.bots, evidence.deals[name])
            for name, each in evidence.experiments.items()
        ],
        examples=[_example(topic.findings[0], study) for topic in found],
        card_texts={card.name: card.text.replace("*", "") for card in box.cards if card.text},
    )


def _decks(study: Study) -> list[Chart]:
    """A chart for each way of getting cards. Where they have prices, it goes from the cheapest up."""
    named = {finding.details.get("key") for finding in study.findings}
    charts = []
    for way, doing in _WAYS.items():
        worths = [each for each in study.worths if each.way == way and each.chief]
        priced = len({each.price for each in worths} - {None}) > 1
        if priced:
            worths.sort(key=lambda each: (each.price is None, each.price))
        rows = [
            Bar(each.card.name, each.gain, each.card.key in named, _price(each.price) * priced)
            for each in worths
        ]
        if rows:
            chance = study.evidence.plan.yardstick.chance
            title = f"Change in the {chance} from {doing} each card, and not another"
            charts.append(Chart(title, rows, gains=True))
    return charts


def _price(price: int | None) -> str:
    return "No cost" if price is None else f"Costs {price}"


def _example(finding: Verdict, study: Study) -> Json | None:
    try:
        return (
            None
            if finding.example is None
            else told(finding.example, study.evidence.box, study.evidence.seed)
        )
    except RecordError:
        raise InputError(
            f"A game of {study.evidence.box.title} went differently when played again, so no playtest "
            "of it can "
            "be trusted. Keep all state in zones and counters: `cardwright check` finds where it is not."
        ) from None


def drawn(chart: Chart) -> Json:
    """A chart's rows by group, with places in hundredths of its width."""
    low = min(0.0, *(row.estimate.low for row in chart.rows))
    high = max(0.0, *(row.estimate.high for row in chart.rows))
    if chart.gains:
        low, high = (min(low, -0.1) if low else 0.0), (max(high, 0.1) if high else 0.0)
    else:
        high = next(top for top in (0.1, 0.25, 0.5, 1.0) if top >= high)

    def place(value: float) -> float:
        return round(100 * (value - low) / (high - low or 1), 2)

    def bar(row: Bar) -> Json:
        value, unit = row.estimate.value, "" if chart.gains else "%"
        return {
            "label": row.label,
            "marked": row.marked,
            "bar": sorted((place(0), place(value))),
            "interval": (place(row.estimate.low), place(row.estimate.high)),
            "figure": words.figure(value, chart.gains) + unit,
            "span": words.span(row.estimate, chart.gains),
        }

    groups = [(name, [bar(row) for row in rows]) for name, rows in groupby(chart.rows, lambda row: row.group)]
    return {
        "title": chart.title + (", in percentage points" if chart.gains else ""),
        "zero": place(0),
        "groups": groups,
    }


def _with_code(text: str) -> Markup:
    """Our own advice, with what stands between backticks set as code."""
    parts = [escape(part) for part in text.split("`")]
    return Markup().join(
        Markup("<code>{}</code>").format(part) if odd % 2 else part for odd, part in enumerate(parts)
    )
