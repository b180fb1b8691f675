"""The two promises. Each sample was made by a release, and is never made again or edited."""

import pickle
import sqlite3
from contextlib import closing

import pytest

from cardwright import Card
from tests.released.observing import HOST_KEY, SAMPLES, at_table, played_on, sample, seeded, surface
from tests.web.clients import Player
from tests.web.hosting import Server

RELEASED = sample("surface-1.json")
BY_NAME = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")


@pytest.fixture(scope="module")
def today():
    return surface()


def still_fits(released, now):
    """Whether every call of the released parameters binds in the same way."""
    in_order = [each for each in released if each[1] != "KEYWORD_ONLY"]
    by_name = {name: default for name, kind, default in now if kind in BY_NAME}
    needed = {name for name, default in by_name.items() if default is None}
    return (
        [each[:2] for each in now[: len(in_order)]] == [each[:2] for each in in_order]
        and needed <= {name for name, _, default in released if default is None}
        and all(
            name in by_name and default in (None, by_name[name])
            for name, kind, default in released
            if kind in BY_NAME
        )
    )


def test_a_signature_may_only_gain_optional_parameters():
    seat, at = ["seat", "POSITIONAL_OR_KEYWORD", None], ["at", "KEYWORD_ONLY", "0"]
    assert still_fits([seat], [seat, at])
    assert not still_fits([seat, at], [seat])
    assert not still_fits([seat, at], [seat, ["at", "KEYWORD_ONLY", "1"]])
    assert not still_fits([seat], [seat, ["at", "KEYWORD_ONLY", None]])
    assert not still_fits([seat], [["to", "POSITIONAL_OR_KEYWORD", "0"], seat])


def test_every_public_name_takes_what_it_took(today):
    now = today["python"]
    assert RELEASED["python"].keys() - now.keys() == set()
    assert [
        name for name, then in RELEASED["python"].items() if then and not still_fits(then, now[name])
    ] == []


def test_every_flag_means_what_it_meant(today):
    now, released = today["commands"], RELEASED["commands"]
    assert {flag: now.get(flag) for flag in released} == released
    commands = {flag.split()[0] for flag in released}
    assert [f for f in now.keys() - released if now[f]["required"] and f.split()[0] in commands] == []


def test_every_route_is_still_there(today):
    assert set(RELEASED["routes"]) - set(today["routes"]) == set()


@pytest.mark.parametrize("arguments", sample("games-1.json"))
def test_a_seed_gives_the_same_games(arguments, tmp_path):
    """The packs hold what `new` copied into users' folders."""
    assert seeded(arguments, tmp_path) == sample("games-1.json")[arguments]


@pytest.mark.parametrize("name", sample("pickles-1.json"))
def test_an_adapters_pickle_plays_on_as_it_did(name):
    thing = pickle.loads((SAMPLES / f"{name}.pickle").read_bytes())
    assert played_on(thing) == sample("pickles-1.json")[name]


def test_pickled_cards_open():
    cards = pickle.loads((SAMPLES / "cards.pickle").read_bytes())
    assert [(type(card), card.id, card.name) for card in cards] == [(Card, 0, "Fire"), (Card, 1, "Run")]


def test_tables_stored_in_mid_game_open_as_they_stood_and_play_to_the_end(tmp_path):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as store:
        store.executescript((SAMPLES / "tables-1.sql").read_text("utf-8"))
    with closing(Server(tmp_path, data=tmp_path)) as server:
        player = Player(server)
        player.key = HOST_KEY
        for table, stood in sample("tables-1.json").items():
            assert at_table(player, table) == stood
            assert player.play_out().picture["result"]
        player.leave()
