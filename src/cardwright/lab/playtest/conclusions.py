"""What a playtest comes to: its verdicts, how far they can be trusted, and the headline."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cardwright.lab.playtest.checks.skill import Skill, skill_of
from cardwright.lab.playtest.checks.worth import Worth, worths
from cardwright.lab.playtest.evidence import Evidence
from cardwright.lab.playtest.findings import MINOR, SERIOUS, Fix, OptionFix, Status, Verdict
from cardwright.wording import counted

# Better players could not take these back: skill counts, somebody can win, a card can be put to use.
_SHOWN_BY_ANYONE = ("luck", "too_hard", "dead_card")


@dataclass(frozen=True)
class Study:
    evidence: Evidence
    verdicts: list[Verdict]
    skill: Skill
    worths: list[Worth]
    sources: dict[str, str] = field(default_factory=dict)  # the names of its errata, house rules and cards
    fixes: list[Fix] = field(default_factory=list)
    option_fixes: list[OptionFix] = field(default_factory=list)

    @classmethod
    def of(cls, evidence: Evidence, verdicts: list[Verdict], risk: float) -> Study:
        skill = skill_of(evidence, risk)
        if not skill.shown:
            verdicts = [_unproven(each, skill) if each.status == "sound" else each for each in verdicts]
        elif evidence.plan.careful.short_training:
            verdicts = [
                _unproven(each, skill)
                if each.status == "sound" and each.kind not in _SHOWN_BY_ANYONE
                else each
                for each in verdicts
            ]
        return cls(evidence, verdicts, skill, worths(evidence, risk))

    def made_with(self, **sources: Path | str | None) -> Study:
        """A box does not know what its cards and options came from. Files go by their names alone."""
        names = {
            what: name.name if isinstance(name, Path) else name for what, name in sources.items() if name
        }
        return replace(self, sources=names)

    @property
    def games(self) -> int:
        return self.evidence.games

    @property
    def short_training(self) -> bool:
        return self.evidence.plan.careful.short_training

    @property
    def findings(self) -> list[Verdict]:
        """Worst first."""
        found = self.having("found")
        kinds = [finding.kind for finding in found]
        return sorted(
            found,
            key=lambda each: (
                -each.severity,
                kinds.index(each.kind),
                -abs(each.size.value if each.size else 0),
            ),
        )

    @property
    def verdict(self) -> str:
        return f"{self.headline} {self.coverage}"

    @property
    def headline(self) -> str:
        title, worst = self.evidence.box.title, max((each.severity for each in self.findings), default=0)
        if worst == SERIOUS:
            serious = len({each.kind for each in self.findings if each.severity == SERIOUS})
            return f"{title} has {'a serious fault' if serious == 1 else f'{serious} serious faults'}."
        if self.skill.status == "none":
            return f"{title} could not be judged."
        if worst > MINOR:
            return f"{title} has some things to look at."
        if self.short_training:
            return f"{title} shows no serious fault at a first look."
        checks = self.checks
        if 3 * checks["unsure"] > checks["made"]:
            return f"{title} shows no serious fault so far, but more games would tell more."
        if worst:
            return f"{title} has only small things to note."
        return (
            f"{title} looks sound{' as far as it was tested' * bool(checks['unchecked'] + checks['unsure'])}."
        )

    @property
    def coverage(self) -> str:
        """How much the headline leaves out."""
        checks = self.checks
        unchecked, unsure, in_all = checks["unchecked"], checks["unsure"], sum(checks.values())
        of_all, need = f"of the {counted(in_all, 'check')}", "needs" if unsure == 1 else "need"
        need += " a longer playtest" if self.short_training else " more games"
        if unchecked:
            more = f", and {unsure} {need}" * bool(unsure)
            told = f"{unchecked} {of_all} could not be made in full{more}."
        else:
            told = f"{unsure} {of_all} {need}." if unsure else f"All {in_all} checks were made."
        if self.skill.status == "none":
            return f"{self.skill.failure} {told}"
        return "Its players had only a short training. " * self.short_training + told

    @property
    def checks(self) -> dict[str, int]:
        """How many kinds of fault were looked for to the end, or are left in each way."""
        kinds: dict[str, set[Status]] = {}
        for verdict in self.verdicts:
            kinds.setdefault(verdict.kind.replace("weak_", "strong_"), set()).add(verdict.status)
        left = [next((s for s in ("unchecked", "unsure") if s in each), "made") for each in kinds.values()]
        return {status: left.count(status) for status in ("made", "unsure", "unchecked")}

    def having(self, status: Status) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.status == status]

    def told_under(self, heading: str) -> list[Verdict]:
        """A status, or "unproven": a report keeps those apart from what is still unknown."""
        return [each for each in self.verdicts if heading == ("unproven" if each.unproven else each.status)]

    def to_json(self) -> dict[str, Any]:
        evidence = self.evidence
        return {
            "game": evidence.box.name,
            "players": evidence.box.players,
            "options": evidence.box.options,
            "sources": self.sources,
            "bots": list(evidence.main.lineup.bots),
            "better_than_random": self.skill.shown,
            "judged_by": "wins" if evidence.plan.yardstick.usual is None else "score",
            "seed": evidence.seed,
            "games": self.games,
            "deals": evidence.deals,
            "verdict": self.verdict,
            "checks": self.checks,
            "findings": [verdict.to_json() for verdict in self.findings],
            "sound": [verdict.to_json() for verdict in self.having("sound")],
            "unsure": [verdict.to_json() for verdict in self.having("unsure")],
            "unchecked": [verdict.to_json() for verdict in self.having("unchecked")],
            "cards": [worth.to_json() for worth in self.worths if worth.chief],
            "fixes": [fix.to_json() for fix in self.fixes],
            "option_fixes": [fix.to_json() for fix in self.option_fixes],
        }


def _unproven(verdict: Verdict, skill: Skill) -> Verdict:
    """What holds among players who are no better than random, or half taught, may not hold among people."""
    status: Status = "unchecked" if skill.status == "none" else "unsure"
    claim, colon, fact = verdict.summary.partition(": ")
    return replace(
        verdict,
        status=status,
        unproven=True,
        summary=f"{claim.rstrip('.')}, if these bots can be trusted{colon or '.'}{fact}",
    )
