"""A client can be written from docs/protocol.md: it names all that the server says of a game."""

import json
import re
from typing import get_args

import pytest

from cardwright.engine.events import Kind
from cardwright.engine.present.picture import _IN_THE_PICTURE
from tests.docs.manual import page
from tests.web.clients import Player


def section(heading):
    return page("protocol.md").split(f"\n## {heading}\n")[1].split("\n## ")[0]


def named_under(heading):
    return set(re.findall(r"`(\w+)`", section(heading)))


def kinds_on_the_page():
    return set(re.findall(r"(?m)^\| `(\w+)` \|", section("The reports")))


def fields(value, maps=()):
    """Every key, at any depth, but for the keys of `maps`, which are names that the game chose."""
    if isinstance(value, list):
        return {field for each in value for field in fields(each, maps)}
    if isinstance(value, dict):
        inner = [list(each.values()) if key in maps else each for key, each in value.items()]
        return set(value) | fields(inner, maps)
    return set()


@pytest.mark.parametrize("game", ["gold-hat", "run-fire"])
def test_the_page_names_every_field_and_kind_of_report_that_arrives(server, game):
    player = Player(server).create(game).play_out()
    layout = player.http("GET", f"tables/{player.id}/box").json()["layout"]
    pictures = [message["picture"] for message in map(json.loads, player.received) if "picture" in message]
    in_layout = fields(layout) | {zone["look"] for zone in layout["zones"]}
    in_pictures = fields(pictures, maps={"zones", "backs", "counters", "pulls"})
    in_reports = fields(player.log)

    assert {"refill", "colour"} <= in_layout
    assert {"backs", "label", "epilogues"} <= in_pictures
    assert {"source", "text"} <= in_reports
    assert in_layout - named_under("The layout") == set()
    assert in_pictures - named_under("The picture") == set()
    assert in_reports - named_under("The reports") == set()
    assert {report["kind"] for report in player.log} - kinds_on_the_page() == set()


def test_the_page_lists_the_kinds_of_report_that_those_games_may_not_reach_and_no_others():
    assert kinds_on_the_page() == set(get_args(Kind)) - {*_IN_THE_PICTURE, "disclose"}  # it is sent as "say"
