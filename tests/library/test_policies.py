"""The cache of what `learned` has learned, and which bots call for training."""

import io
import shutil
from pathlib import Path

import numpy as np
import pytest

from cardwright import InputError, open_box
from cardwright.bots.learned import training
from cardwright.bots.learned.bot import LearnedBot
from cardwright.bots.search import SearchBot
from cardwright.engine.spec import BoxSpec
from cardwright.lab.odds import exact_odds
from cardwright.library import policies
from cardwright.library.policies import cached_policy, fingerprint, policy_for
from cardwright.library.roster import bot_at_once, first_opponent, make_bot, seat_bots, training_budget
from cardwright.library.specs import portable, reopen

MARKET = Path(__file__).with_name("samples") / "market"
KUHN = Path(__file__).parents[2] / "examples" / "kuhn_poker"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDWRIGHT_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("CARDWRIGHT_TRAINING", "1")
    monkeypatch.setattr(training, "WORK", 10_000)
    monkeypatch.setattr(training, "FEWEST_ROUNDS", 8)
    return tmp_path / "data" / "learned"


@pytest.fixture
def folder(tmp_path):
    """A game with no bot of its own."""
    return shutil.copytree(KUHN, tmp_path / "kuhn", ignore=shutil.ignore_patterns("bots.py"))


def never(*_):
    raise AssertionError("It trained.")


def test_a_policy_is_trained_once_and_kept_as_plain_arrays(folder, cache):
    first = policy_for(open_box(folder))
    assert policy_for(open_box(folder), spread=never).to_bytes() == first.to_bytes()
    (file,) = cache.iterdir()
    with np.load(file, allow_pickle=False) as arrays:
        assert {arrays[name].dtype.name for name in arrays} == {"float32", "uint8"}


def pickled(_):
    file = io.BytesIO()
    np.savez(file, about=np.array([{}], object))
    return file.getvalue()


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda whole: whole[:-100], lambda whole: whole[:500] + bytes(40) + whole[540:], pickled],
    ids=["empty", "cut short", "overwritten", "pickled"],
)
def test_a_damaged_policy_is_trained_again(folder, cache, damage):
    box = open_box(folder)
    whole = policy_for(box).to_bytes()
    (file,) = cache.iterdir()
    file.write_bytes(damage(whole))
    assert cached_policy(box) is None
    assert policy_for(box).to_bytes() == whole == file.read_bytes()


def test_the_fingerprint_covers_all_that_a_policy_depends_on(folder):
    found = [
        fingerprint(open_box(folder), 0, 1),
        fingerprint(open_box(folder), 1, 1),
        fingerprint(open_box(folder), 0, 2),
        fingerprint(open_box(folder, 3), 0, 1),
        fingerprint(open_box(folder, options={"losers_win": True}), 0, 1),
    ]
    for name, more in [
        ("rules.py", 'CHIPS = 3\nTABLE = "odds.json"\n'),
        ("odds.json", "{}"),
        ("helpers.py", "ANTE = 1\n"),
        ("cards.csv", (folder / "cards.csv").read_text().splitlines()[-1].replace(",", "ling,", 1)),
    ]:
        with (folder / name).open("a") as file:
            file.write(more)
        found.append(fingerprint(open_box(folder), 0, 1))
    assert len(set(found)) == len(found)


def test_a_rulebook_is_known_by_the_text_that_is_played_and_not_by_its_folder(tmp_path):
    folder = shutil.copytree(MARKET, tmp_path / "market")
    before = open_box(folder)
    text = (folder / "rules.txt").read_text()
    (folder / "rules.txt").write_text(text.replace("gain 1 Coins", "gain 2 Coins"))
    after = open_box(folder)
    assert before.rulebook != after.rulebook
    policy = policy_for(before)
    assert cached_policy(after) is None
    stored = reopen(BoxSpec.of(before))
    policies._unfiled.clear()
    assert stored.folder is None
    assert cached_policy(stored).to_bytes() == policy.to_bytes()


@pytest.mark.parametrize("game", ["gold-hat", KUHN, MARKET], ids=["built in", "Python", "rulebook"])
def test_a_worker_files_a_policy_where_it_will_be_looked_for(game):
    box = open_box(game)
    assert fingerprint(reopen(portable(box)), 0, 1) == fingerprint(box, 0, 1)


def test_the_fingerprint_ignores_the_rules_page_and_where_the_game_lies(folder, tmp_path):
    moved = shutil.copytree(folder, tmp_path / "moved")
    (moved / "rules.md").write_text("# Better words")
    (moved / "crash-kuhn.json").write_text("{}")
    assert fingerprint(open_box(moved), 0, 1) == fingerprint(open_box(folder), 0, 1)


def test_training_shows_progress_and_can_be_stopped_leaving_nothing(folder, cache):
    seen = []

    def stop_halfway(done, in_all):
        seen.append(done / in_all)
        if seen[-1] > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        policy_for(open_box(folder), progress=stop_halfway)
    assert seen == sorted(seen)
    assert len(set(seen)) > 3
    assert not cache.exists()


def test_with_no_room_on_disk_it_still_trains_only_once(folder, cache, monkeypatch):
    monkeypatch.setattr(policies, "_unfiled", {})
    cache.parent.write_text("not a folder")
    box = open_box(folder)
    assert policy_for(box) is policy_for(box, spread=never)


def test_the_cache_keeps_only_so_many(folder, cache, monkeypatch):
    monkeypatch.setattr(policies, "MOST_KEPT", 2)
    box = open_box(folder)
    for seed in range(3):
        policy_for(box, seed=seed)
    assert [cached_policy(box, seed=seed) is not None for seed in range(3)] == [False, True, True]


def test_only_a_game_with_no_bot_relies_on_it(folder):
    bare, furnished = open_box(folder), open_box("run-fire")
    assert (first_opponent(bare), training_budget(bare, "search:9")) == ("learned", 1)
    assert (first_opponent(furnished), training_budget(furnished, "search:9")) == ("sensible", None)
    assert seat_bots(bare, None) == ["random", "random"]


def test_search_stands_in_until_it_is_trained(folder):
    box = open_box(folder)
    bot, missing = bot_at_once(box, "learned:2")
    assert (type(bot), missing) == (SearchBot, 2)
    policy_for(box, budget=missing)
    bot, missing = bot_at_once(box, "learned:2")
    assert (type(bot), missing) == (LearnedBot, None)


@pytest.mark.parametrize("name", ["learned:0", "learned:lots", "learned:-1", "learned:100001"])
def test_a_bad_budget_is_refused(folder, name):
    with pytest.raises(InputError, match="training budget is from 1 to"):
        make_bot(open_box(folder), name)


def test_odds_refuses_search_without_training_for_it(folder, cache):
    with pytest.raises(InputError, match="no exact `weights`"):
        exact_odds(open_box(folder), ["search", "search"])
    assert not cache.exists()
