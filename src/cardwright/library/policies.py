"""The `learned` bot's policy for a box: from the cache, or else trained and put there."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardwright.engine.box import Box
from cardwright.engine.game import Game
from cardwright.errors import InputError
from cardwright.library.data_folder import data_folder
from cardwright.library.game_files import rules_files
from cardwright.support.files import NotWritten, whole
from cardwright.support.workers import Progress

if TYPE_CHECKING:
    from cardwright.bots.learned.policy import Policy
    from cardwright.bots.learned.training import Spread, Task

USUAL_BUDGET = 100
MOST_BUDGET = 100_000
MOST_KEPT = 100  # files in the cache; the longest unused go first
_MOST_UNFILED = 8
_SETTING = "CARDWRIGHT_TRAINING"

_unfiled: dict[tuple[type[Game], str], Policy] = {}  # of rules with no text or files, or if the disk is full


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

    name = fingerprint(box, seed, budget)  # first, since the rules may be edited meanwhile
    policy = train(box, seed, budget, spread or partial(_here, box, seed), progress or _quiet)
    if not _can_be_filed(box) or not _kept(policy, _file(name)):
        _unfiled[box.rules, name] = policy
        for old in list(_unfiled)[:-_MOST_UNFILED]:
            del _unfiled[old]
    return policy


def cached_policy(box: Box, *, seed: int = 0, budget: int | None = None) -> Policy | None:
    """Never trains. A damaged file is as good as none."""
    name = fingerprint(box, seed, budget or usual_budget())
    if not _can_be_filed(box) or (box.rules, name) in _unfiled:
        return _unfiled.get((box.rules, name))
    try:
        policy = _read(_file(name).read_bytes())
    except (OSError, ValueError):
        return None
    with suppress(OSError):
        os.utime(_file(name))
    return policy


def fingerprint(box: Box, seed: int, budget: int) -> str:
    """Of all that a policy depends on."""
    from cardwright.bots.learned.policy import VERSION

    cards = [card.to_json() for card in box.cards]
    about = [VERSION, seed, budget, _rules_digest(box), box.players, sorted(box.options.items()), cards]
    return sha256(json.dumps(about).encode()).hexdigest()[:32]


def trains_unasked() -> bool:
    """Whether `search`, hints and the set-up page may call for training."""
    return os.environ.get(_SETTING) != "0"


def usual_budget() -> int:
    given = os.environ.get(_SETTING)
    return budget_from(given) if given and trains_unasked() else USUAL_BUDGET


def budget_from(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_BUDGET):
        raise InputError(
            f'A training budget is from 1 to {MOST_BUDGET:,}, and usually {USUAL_BUDGET}: not "{text}".'
        )
    return int(text)


def _here(box: Box, seed: int, task: Task, numbers: range) -> list[Any]:
    return task(box, seed, numbers)


def _quiet(done: int, in_all: int) -> None:
    """Progress that nobody watches."""


def _can_be_filed(box: Box) -> bool:
    """Of a bare class there is nothing to take a fingerprint of."""
    return bool(box.rulebook) or box.folder is not None


def _file(name: str) -> Path:
    return data_folder() / "learned" / f"{name}.npz"


@lru_cache(maxsize=16)
def _rules_digest(box: Box) -> str:
    """Read once for each box, whose rules were loaded once."""
    digest = sha256(json.dumps([box.rules.__qualname__, box.rulebook]).encode())
    # A rulebook is all of its rules. A stored table keeps its own, whatever the folder now holds.
    if box.folder is not None and not box.rulebook:
        for name, file in sorted(rules_files(box.folder).items()):
            if name != "rules.md" and file.is_file():
                digest.update(sha256(os.fsencode(name) + b"\0" + file.read_bytes()).digest())
    return digest.hexdigest()


@lru_cache(maxsize=4)
def _read(content: bytes) -> Policy:
    from cardwright.bots.learned.policy import Policy

    return Policy.from_bytes(content)


def _kept(policy: Policy, file: Path) -> bool:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with whole(file) as draft:
            draft.write_bytes(policy.to_bytes())
    except (OSError, NotWritten):
        return False
    with suppress(OSError):
        for old in sorted(file.parent.glob("*.npz"), key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
            old.unlink()
    return True
