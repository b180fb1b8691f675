"""The `learned` bot's policy for a box: from the cache, or else trained and put there."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.engine.box import Box
from cardwright.errors import InputError
from cardwright.library.data_folder import data_folder
from cardwright.library.game_files import rules_files
from cardwright.support.files import NotWritten, whole
from cardwright.support.workers import Progress

if TYPE_CHECKING:
    from cardwright.bots.learned.policy import Policy
    from cardwright.bots.learned.training import Spread

USUAL_BUDGET = 100
MOST_BUDGET = 100_000
MOST_KEPT = 100  # files in the cache; the longest unused go first


def policy_for(
    box: Box,
    *,
    seed: int = 0,
    budget: int | None = None,
    spread: Spread | None = None,
    progress: Progress | None = None,
) -> Policy:
    """With no `spread` it trains in this process. `lab/training.py` gives it workers."""
    budget = budget or usual_budget()
    if policy := cached_policy(box, seed=seed, budget=budget):
        return policy
    from cardwright.bots.learned.training import train

    file = _file(box, seed, budget)  # named first, since the rules may be edited meanwhile
    here: Spread = lambda task, numbers: task(box, seed, numbers)  # noqa: E731
    policy = train(box, seed, budget, spread or here, progress or (lambda done, in_all: None))
    if file is not None:
        _keep(policy, file)
    return policy


def cached_policy(box: Box, *, seed: int = 0, budget: int | None = None) -> Policy | None:
    """Never trains. A damaged file is as good as none."""
    file = _file(box, seed, budget or usual_budget())
    if file is None:
        return None
    try:
        policy = _read(file.read_bytes())
    except (OSError, ValueError):
        return None
    with suppress(OSError):
        os.utime(file)
    return policy


def usual_budget() -> int:
    return budget_from(os.environ.get("CARDWRIGHT_TRAINING") or str(USUAL_BUDGET))


def budget_from(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_BUDGET):
        raise InputError(
            f'A training budget is from 1 to {MOST_BUDGET:,}, and usually {USUAL_BUDGET}: not "{text}".'
        )
    return int(text)


def _file(box: Box, seed: int, budget: int) -> Path | None:
    """Named for a fingerprint of all that the policy depends on. None if the rules cannot be read."""
    from cardwright.bots.learned.policy import VERSION

    rules = _rules_digest(box)
    if rules is None:
        return None
    cards = [card.to_json() for card in box.cards]
    about = json.dumps([VERSION, seed, budget, rules, box.players, sorted(box.options.items()), cards])
    return data_folder() / "learned" / f"{sha256(about.encode()).hexdigest()[:32]}.npz"


@lru_cache(maxsize=64)
def _rules_digest(box: Box) -> str | None:
    if box.folder is None:
        return None
    digest = sha256(box.rules.__qualname__.encode())
    for name, file in sorted(rules_files(box.folder).items()):
        if name != "rules.md":
            digest.update(sha256(os.fsencode(name) + b"\0" + file.read_bytes()).digest())
    return digest.hexdigest()


@lru_cache(maxsize=4)
def _read(content: bytes) -> Policy:
    from cardwright.bots.learned.policy import Policy

    return Policy.from_bytes(content)


def _keep(policy: Policy, file: Path) -> None:
    with suppress(OSError, NotWritten):  # it costs only the time to train again
        file.parent.mkdir(parents=True, exist_ok=True)
        with whole(file) as draft:
            draft.write_bytes(policy.to_bytes())
        for old in sorted(file.parent.glob("*.npz"), key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
            old.unlink()
