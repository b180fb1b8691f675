"""A playtest's conclusions, as the page draws them."""

from cardwright.lab.playtest import words
from cardwright.lab.playtest.checks.difficulty import TUNE
from cardwright.lab.playtest.conclusions import Study
from cardwright.lab.playtest.findings import Fix, OptionFix, Verdict
from cardwright.lab.playtest.fixes import can_be_fixed, errata_for
from cardwright.lab.playtest.option_fixes import can_be_tuned
from cardwright.lab.playtest.report import ERRATA, Topic, drawn, fix_told, option_fix_told, topics
from cardwright.web.workshop.jobs.tasks import Outcome
from cardwright.web.workshop.playtesting.links import Links

_NOT_FOUND = ("unchecked", "unproven", "unsure", "sound")


def described(study: Study, fixing: bool) -> Outcome:
    """`fixing` is whether fixes were looked for."""
    box, links = study.evidence.box, Links(study.evidence.box)
    fixable = any(can_be_fixed(each, study) or can_be_tuned(each, study) for each in study.findings)
    return {
        "verdict": study.verdict,
        "coverage": study.coverage,
        "among": study.evidence.main.players,
        "trained": bool(study.evidence.plan.careful.policies),
        "findings": [_topic(topic, study, links) for topic in topics(study)],
        **{heading: [each.summary for each in study.told_under(heading)] for heading in _NOT_FOUND},
        "fixable": fixable and not fixing,
        "errata": ERRATA if errata_for(study.fixes, box) else "",
    }


def _topic(topic: Topic, study: Study, links: Links) -> Outcome:
    first = topic.findings[0]
    keys = {finding.details.get("key") for finding in topic.findings}
    found = [link for finding in topic.findings for link in links.of(finding)]
    return {
        "kind": first.kind,
        "severity": topic.severity,
        "headline": topic.headline,
        "sentences": topic.sentences,
        "sureness": _sureness(first, len(topic.findings)),
        "caveat": first.caveat,
        "advice": first.advice.replace(TUNE, "").strip(),
        "chart": topic.chart and drawn(topic.chart),
        "example": first.example and first.example.caption,
        "links": list({link["label"]: link for link in found}.values()),
        "fixes": [
            *(_card_fix(fix, study) for fix in study.fixes if fix.card in keys),
            *(_option_fix(fix, study) for fix in study.option_fixes if fix.kind == first.kind),
        ],
    }


def _sureness(finding: Verdict, count: int) -> str:
    sure, size = "Chance alone would very seldom give this.", finding.size
    if size is None:
        return sure
    if count > 1:
        return f"{sure} Each true figure very likely lies within the thin line on its bar."
    span = {
        "share": f"{words.span(size)}%",
        "gain": f"{words.span(size)} percentage points",
        "decisions": f"{size.low:,.0f} to {size.high:,.0f} decisions",
    }[finding.unit]
    return f"{sure} The true figure is very likely from {span}."


def _card_fix(fix: Fix, study: Study) -> Outcome:
    change = {"card": fix.card, "column": fix.column, "was": fix.was, "now": fix.now}
    others = [study.evidence.box.card(each.card).name for each in study.fixes if each.column and each != fix]
    together = f" It was checked together with the change to {words.listed(others)}." * bool(
        fix.holds and others
    )
    return {
        "told": fix_told(fix, study) + together,
        "confirmed": fix.confirmed,
        "change": change if fix.holds else None,
    }


def _option_fix(fix: OptionFix, study: Study) -> Outcome:
    change = {"option": fix.option, "was": fix.was, "now": fix.now}
    told = option_fix_told(fix, study)
    return {"told": told, "confirmed": fix.confirmed, "change": change if fix.holds else None}
