"""Every byte sent to every seat and to a spectator, over whole games."""

import csv
import re

import pytest

from cardwright.engine.replay.live import retell
from cardwright.engine.replay.record import Record
from cardwright.library.opening import find_game
from cardwright.library.specs import reopen
from tests.web.clients import Player, gather

MARK = re.compile(r"zq\d+qz")

LEAK = """
from cardwright.web.games import dealer
true_reports = dealer.reports
dealer.reports = lambda events, seat, names: true_reports(events, -2, names)
"""

# Chance is the same in every game: wherever a Fire could be dealt, it is.
STACKED_DECK = """
from cardwright.engine.driver import Driver
from cardwright.engine.replay.live import LiveGame
from cardwright.web.games import dealing, replaying
class Stacked(Driver):
    def draw(self, zone, to):
        return min(range(zone.floor(), len(zone.cards)), key=lambda place: zone.cards[place].key)
dealing.skipping = lambda box, *_: iter([LiveGame(box, chance=Stacked())])
replaying.in_play = lambda box, steps: LiveGame(box, steps, Stacked())
"""


@pytest.fixture(scope="module")
def marked_deck(tmp_path_factory):
    """Gold Hat with a mark of its own on each copy of each card, and far more borrowing and scouting."""
    with find_game("gold-hat").sheet().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    copies = [
        row
        for row in rows
        for _ in range(int(row["count"]) * (9 if re.search("borrow|scout", row["effect"]) else 1))
    ]
    path = tmp_path_factory.mktemp("deck") / "marked.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows({**row, "name": f"zq{n}qz", "count": 1} for n, row in enumerate(copies))
    return path


def play_gold_hat(server):
    """One person plays and three watch bots play for them. Everyone reconnects now and then."""
    host = Player(server).create("gold-hat", lobby=True, players=4, options={"wins_needed": 2})
    link = host.link()
    everyone = [host, *(Player(server).accept(link) for _ in range(3)), Player(server).join(host.id)]
    for seat, bot in enumerate(["sensible", "sensible", "random"], 1):
        host.send("hand_to_bot", seat=seat, bot=bot)
    host.send("start")
    while True:
        host.wait(lambda: host.question or host.table["status"] == "finished")
        if not host.question:
            return [player.catch_up() for player in everyone]
        if host.question["number"] % 5 == 2:
            for player in everyone:
                player.catch_up().join()
        host.move()


def marks_seen(record, seats):
    """For the deal and each move, the marks that each seat may know by then. Not from the engine's views."""
    known, told, timeline = {seat: set() for seat in seats}, 0, []
    for live in retell(reopen(record.spec), record.steps):
        zones = {zone.id: zone for zone in live.table.all_zones}
        for event in live.table.events[told:]:
            for seat in seats:
                if event.kind in ("deal", "give"):
                    zone = zones[event.to]
                    if zone.look not in ("deck", "hand") or zone.owner == seat:
                        known[seat].add(event.card.name)
                elif event.kind == "show" and event.target in (seat, None):
                    known[seat].update(card.name for card in event.cards)
        told = len(live.table.events)
        timeline.append({seat: set(marks) for seat, marks in known.items()})
    return timeline


def leaks(everyone):
    record = Record.from_bytes(everyone[0].http("GET", f"tables/{everyone[0].id}/record").content)
    timeline = marks_seen(record, [player.seat for player in everyone])
    found = set()
    for player in everyone:
        moves = 0
        for text in player.received:
            moves += text.startswith('{"type":"update"')
            found |= set(MARK.findall(text)) - timeline[moves][player.seat]
        assert moves == len(timeline) - 1
    return found


@pytest.mark.slow
def test_no_seat_is_ever_sent_a_card_that_it_has_not_seen(serve, marked_deck):
    server = serve("gold-hat", "--cards", marked_deck)
    prompts = {"Take a card from this hand", "Take one of the two Desk cards"}  # borrow, scout
    for _ in range(10):
        everyone = play_gold_hat(server)
        assert leaks(everyone) == set()
        prompts = {prompt for prompt in prompts if not any(prompt in "".join(p.received) for p in everyone)}
        if not prompts:
            break
    assert not prompts


@pytest.mark.slow
def test_that_check_catches_a_planted_leak(serve, marked_deck):
    assert leaks(play_gold_hat(serve("gold-hat", "--cards", marked_deck, prelude=LEAK)))


def heard_in_run_fire(server, burials, last_bet=None):
    """What each seat, then a spectator, is sent. With `last_bet` it stops before the last bets are shown."""
    players = gather(server, "run-fire", 3, options={"betting": "together"})
    first, second, third = players
    everyone = [*players, Player(server).join(first.id)]
    for player in everyone:
        player.catch_up().received.clear()
    for round, burial in enumerate(burials, 1):
        first.move(f"put down [{burial}]")
        second.catch_up().leave()
        first.wait(lambda: first.table["seats"][1]["away"])
        second.join().move("put down [Fire]")
        third.catch_up().move("put down [Fire]")
        ends_here = last_bet and round == 3
        first.catch_up().move(last_bet if ends_here else "bet on [Run] 1")
        second.catch_up().move("bet on [Run] 2")
        if not ends_here:
            third.catch_up().move("bet on [Run] 1")
        for player in everyone:
            player.catch_up()
    return ["\n".join(player.received).replace(player.id, "ID") for player in everyone]


@pytest.mark.slow
def test_games_that_differ_only_in_secrets_send_everyone_else_the_same_bytes(serve):
    server = serve(prelude=STACKED_DECK)
    early, late = ["Run", "Fire", "Fire"], ["Fire", "Fire", "Run"]
    own, *others = heard_in_run_fire(server, early)
    own_otherwise, *others_otherwise = heard_in_run_fire(server, late)
    assert own != own_otherwise and others == others_otherwise

    timid, bold = (heard_in_run_fire(server, late, bet) for bet in ("bet on [Run] 1", "bet on [Fire] 5"))
    assert timid[1:] == bold[1:]


def test_keys_and_claims_reach_no_file_no_log_and_no_other_player(server):
    host, guest = gather(server, "run-fire", 2)
    spectator = Player(server).join(host.id)
    claim = guest.link("move_seat").rpartition("=")[2]
    invitation = host.link().rpartition("=")[2]
    host.move()
    stored = b"".join(path.read_bytes() for path in server.data.glob("tables.sqlite*")).decode("latin-1")
    told = "".join([*host.received, *spectator.catch_up().received])
    assert host.id in stored
    for secret in (host.key, guest.key, claim):
        assert secret not in stored + server.output() + told
    assert invitation not in "".join(spectator.received)
    assert not re.search("[0-9a-f]{64}", told)
