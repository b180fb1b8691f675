"""Every recipe is a game that passes `check`, and in random play does what its page says."""

from collections import Counter
from itertools import pairwise

import pytest

from cardwright import check
from tests.docs.sketches import box_in, files_of, played, recipes

SEATS = range(4)
CLAIMS = {}


def recipe(heading, games=3):
    return lambda claim: CLAIMS.setdefault(heading, (claim, games))


@pytest.mark.slow
@pytest.mark.parametrize("heading", recipes())
def test_a_recipe_passes_and_does_what_it_says(heading, tmp_path):
    box = box_in(tmp_path, *files_of(heading))
    assert box.warnings == []
    check(box, games=1)
    claim, games = CLAIMS[heading]
    claim([played(box, seed) for seed in range(games)])


def some(things):
    things = list(things)
    assert things, "These games never came to that."
    return things


def plays(games, verb="", card=""):
    every = [play for game in games for play in game.plays if play.move.verb.startswith(verb)]
    return some(play for play in every if not card or (play.move.card and play.move.card.name == card))


def turns(games):
    return [turn for game in games for turn in game.turns()]


def gain(turn, name, seat):
    return turn[-1].after[name, seat] - turn[0].before[name, seat]


def suit(card):
    return card.cells["suit"]


def rank(*cards):
    return sum(card.number("rank") for card in cards)


def names(cards):
    return Counter(card.name for card in cards)


def best(scores):
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


def tricks(games):
    return [game.plays[at : at + 4] for game in games for at in range(0, len(game.plays), 4)]


@recipe("The skeleton")
def _(games):
    assert {len(game.turns()) for game in games} == {16}


@recipe("Following suit")
def _(games):
    for lead, *others in tricks(games):
        for play in others:
            hand = set(play.before["Hand", play.seat])
            following = {card for card in hand if suit(card) == suit(lead.move.card)}
            assert {move.card for move in play.offered} == (following or hand)


@recipe("Trumps, and who took the trick")
def _(games):
    for trick in tricks(games):
        led = suit(trick[0].move.card)
        strength = [
            (suit(card) == "Star", suit(card) == led, rank(card)) for card in (p.move.card for p in trick)
        ]
        winner = trick[best(strength)[0]].seat
        assert trick[-1].gain("Points", winner) == 1
        assert trick[-1].after.asked in ([winner], [])


@recipe("A card that wins ties")
def _(games):
    for trick in tricks(games):
        strength = [(rank(play.move.card), suit(play.move.card) == "Star") for play in trick]
        assert trick[-1].gain("Points", trick[best(strength)[0]].seat) == 1


@recipe("Several places, each in turn", games=1)
def _(games):
    for turn, play in enumerate(plays(games)):
        grown = [key for key in play.after if "Island" in key and play.after[key] != play.before[key]]
        assert [key[-1] for key in grown] == [str(turn % 3 + 1)]


@recipe("Bidding for tricks")
def _(games):
    for game in games:
        bids = {play.seat: play.move.amount for play in game.plays[:4]}
        assert sum(game.end["Tricks won", seat] for seat in SEATS) == 4
        assert list(game.result.scores) == [10 * (game.end["Tricks won", s] == bids[s]) for s in SEATS]


@recipe("An open auction")
def _(games):
    for turn in some(turn for turn in turns(games) if any(play.move.verb == "bid" for play in turn)):
        bids = [play for play in turn if play.move.verb == "bid"]
        assert all(low.move.amount < high.move.amount for low, high in pairwise(bids))
        assert gain(turn, "Coins", bids[-1].seat) == -bids[-1].move.amount
        assert gain(turn, "Points", bids[-1].seat) == rank(*turn[0].before["Lot"])


@recipe("A sealed bid")
def _(games):
    for turn in turns(games):
        top = max(play.move.amount for play in turn)
        (buyer,) = [play for play in turn if gain(turn, "Points", play.seat)]
        assert buyer.move.amount == top == -gain(turn, "Coins", buyer.seat)
        assert not any(log for play in turn[:-1] for log in play.logs)


@recipe("Teams")
def _(games):
    assert all(list(game.result.winners) in ([0, 2], [1, 3], [0, 1, 2, 3]) for game in games)
    assert all(play.move.card in play.after["Hand", (play.seat + 2) % 4] for play in plays(games, "give"))


@recipe("Sets and runs")
def _(games):
    assert all(len({rank(card) for card in play.move.cards}) == 1 for play in plays(games, "meld"))
    for play in plays(games, "lay"):
        assert sorted(map(rank, play.move.cards)) == [1, 2, 3]
        assert len(set(map(suit, play.move.cards))) == 1


@recipe("Drafting")
def _(games):
    for turn in turns(games):
        for play in turn:
            passed = turn[-1].after["Hand", (play.seat + 1) % 4]
            assert names([*passed, play.move.card]) == names(turn[0].before["Hand", play.seat])


@recipe("A market and a deck of your own")
def _(games):
    for game in games:
        for seat in SEATS:
            bought = [play.move.card for play in game.plays if play.seat == seat and play.move.card]
            owned = [card for place in ("Deck", "Hand", "Discard pile") for card in game.end[place, seat]]
            assert names(owned) == names(bought) + Counter(Penny=6)
    assert plays(games, "buy")


@recipe("Costs")
def _(games):
    for play in plays(games, "pass"):
        affordable = {c for c in play.before["Hand", play.seat] if rank(c) <= play.before["Coins", play.seat]}
        assert {move.card for move in play.offered if move.verb == "build"} == affordable
    assert all(play.gain("Coins") == -rank(play.move.card) for play in plays(games, "build"))


@recipe("A hand limit", games=1)
def _(games):
    assert [len(games[0].end["Hand", seat]) for seat in SEATS] == [5] * 4


@recipe("Choose one")
def _(games):
    assert {(play.gain("Coins"), play.gain("Points")) for play in plays(games, "gain")} == {(2, 0), (0, 1)}
    assert {(play.gain("Coins"), play.gain("Points")) for play in plays(games, "trade")} == {(-2, 3)}


@recipe("Search")
def _(games):
    for play in plays(games, "choose"):
        assert names(play.after["Hand", play.seat]) - names(play.before["Hand", play.seat]) == {"Treasure": 1}
        assert play.after.known_order[play.seat] == {}


@recipe("Peek and reorder")
def _(games):
    for play in some(play for play in plays(games, "order") if play.after.asked and play.before["Deck"][3:]):
        known = play.after.known_order[play.seat]  # the next player has drawn the first
        assert [known[0], known[1]] == list(play.move.cards[1:])
    assert all(p.after.seen["Hand", p.move.target][p.seat] for p in plays(games, card="Keyhole"))


@recipe("Put a card back at a secret depth")
def _(games):
    for play in some(play for play in plays(games, "choose") if play.move.amount and play.after.asked):
        assert play.after.known_order[play.seat][play.move.amount - 1].name == "Trap"  # one has been drawn
        assert str(play.move.amount) not in play.logs[play.seat - 1].split("Round")[0]


@recipe("Extra turns, missed turns and reversing")
def _(games):
    assert {play.move.card.name for play in plays(games)} >= {"Encore", "Nap", "About Face"}
    for game in games:
        way = 1
        for play, following in pairwise(game.plays):
            way *= -1 if play.move.card.name == "About Face" else 1
            step = {"Encore": 0, "Nap": 2}.get(play.move.card.name, 1)
            assert following.seat == (play.seat + way * step) % 4


@recipe("A card that cancels another", games=6)
def _(games):
    met = set()
    for turn in (turn for turn in turns(games) if turn[0].move.verb == "play"):
        vetoes = (names(turn[-1].after["Discard pile"]) - names(turn[0].before["Discard pile"]))["Veto"]
        if len(turn[0].before["Deck"]) > 1:
            assert gain(turn, "Points", turn[0].seat) == (0 if vetoes % 2 else 2)
            met.add(vetoes)
    assert met >= {0, 1, 2}


@recipe("Shields")
def _(games):
    for play in plays(games, card="Raid"):
        exposed = {seat for seat in SEATS if seat != play.seat and not play.before["Safe", seat]}
        assert {move.target for move in play.offered} - {None} == exposed
    assert all(play.after["Safe", play.seat] for play in plays(games, card="Shield"))


@recipe("A card that lasts")
def _(games):
    for game in games:
        for seat in SEATS:
            field = names(game.end["Field", seat])
            assert game.end["Points", seat] == field["Soldier"] * (2 + field["Banner"])
        for play, following in pairwise(game.plays):
            assert play.gain("Coins", following.seat) == names(play.after["Field", following.seat])["Orchard"]


@recipe("Triggers")
def _(games):
    for play in plays(games, "build"):
        rival = (play.seat + 1) % 4
        assert play.gain("Coins", rival) == names(play.before["Field", rival])["Toll Gate"]
    for play in plays(games, "scrap", "Firework"):
        assert play.gain("Points") == 3
        assert len(play.after["Hand", play.seat]) == len(play.before["Hand", play.seat]) + 1


@recipe("Creatures that fight")
def _(games):
    for play in plays(games, "send", "Stoat"):
        assert names(play.after["Discard pile"])["Stoat"] > names(play.before["Discard pile"])["Stoat"]
    first_fights = [play for play in plays(games, "send", "Tortoise") if "Tortoise gained" in play.logs[0]]
    assert any(play.after["Field", play.seat] == play.before["Field", play.seat] for play in first_fights)


@recipe("Phases")
def _(games):
    assert max(map(len, turns(games))) > 2
    for turn in turns(games):
        assert turn[-1].move.verb == "finish building"
        assert turn[0].before["Coins", turn[0].seat] >= 2
        assert turn[-1].after["Coins", turn[0].seat] == 0


@recipe("Rounds with elimination")
def _(games):
    assert all(max(game.result.scores) == 2 for game in games)
    hits = [
        p
        for p in plays(games, card="Snoop")
        if p.move.choice in names(p.before.get(("Hand", p.move.target), []))
    ]
    for game in games:
        for hit in (hit for hit in hits if any(hit is play for play in game.plays)):
            later = [play for play in game.plays if play.before.turn > hit.before.turn]
            assert hit.move.target not in [p.seat for p in later if p.before["Round"] == hit.before["Round"]]
    assert hits


@recipe("Simultaneous choice")
def _(games):
    for turn in turns(games):
        ranks = [rank(play.move.card) for play in turn]
        assert [gain(turn, "Points", play.seat) for play in turn] == [
            n * (ranks.count(n) == 1) for n in ranks
        ]
        assert not any(log for play in turn[:-1] for log in play.logs)


@recipe("Push your luck", games=6)
def _(games):
    for play in plays(games, "bank"):
        assert play.gain("Points") == rank(*play.before["Field", play.seat]) <= 7
    assert not any(play.gain("Points") for play in some(p for p in plays(games) if "bust" in p.logs[0]))


@recipe("Dice")
def _(games):
    assert {play.gain("Points") for play in plays(games, "keep")} <= {*range(1, 13)} - {7}
    assert {play.gain("Coins") for play in plays(games, "try")} == {-1}


@recipe("A grid")
def _(games):
    for game in games:
        board = {}
        for play in game.plays:
            row, column = divmod(int(play.move.aim.split("#")[1]) - 1, 4)
            around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
            assert play.gain("Points") == [board.get(space) for space in around].count(suit(play.move.card))
            board[row, column] = suit(play.move.card)
        assert len(board) == 16


@recipe("A co-operative game", games=8)
def _(games):
    assert {(game.end["Flood"] >= 8, len(game.result.winners)) for game in games} == {(True, 0), (False, 4)}


@recipe("A solo game", games=8)
def _(games):
    outcomes = {(game.end["Points", 0] == 25, len(game.result.winners)) for game in games}
    assert outcomes == {(True, 1), (False, 0)}


@recipe("Hidden roles and secret votes", games=30)
def _(games):
    outcomes = set()
    for game in games:
        (burglar,) = [seat for seat in SEATS if game.end["Mask", seat][0].name == "Burglar"]
        accusing, *votes = game.plays
        caught = accusing.move.target == burglar and names(vote.move.card for vote in votes)["Aye"] >= 3
        assert list(game.result.winners) == [seat for seat in SEATS if (seat == burglar) != caught]
        assert accusing.after.seen["Mask", burglar][burglar - 1] == []
        assert "Bo chose in secret" in votes[-1].logs[0]
        outcomes.add(caught)
    assert outcomes == {True, False}


@recipe("Cards that only others can see")
def _(games):
    for play in plays(games):
        assert [bool(cards) for cards in play.before.seen["Brow", play.seat]] == [
            s != play.seat for s in SEATS
        ]
        assert play.gain("Points") == (suit(*play.before["Brow", play.seat]) == play.move.choice)


@recipe("Bluffing and challenging")
def _(games):
    for turn in turns(games):
        laying, claiming, *answers = turn
        caught = suit(laying.move.card) != claiming.move.choice and any(
            a.move.verb != "pass" for a in answers
        )
        assert gain(turn, "Points", laying.seat) == (-1 if caught else 1)
        assert laying.move.card.name not in laying.logs[laying.seat - 1]


@recipe("Memory")
def _(games):
    for turn in turns(games):
        won = turn[-1].after["Field", turn[0].seat][len(turn[0].before["Field", turn[0].seat]) :]
        assert (len(won), len(set(map(suit, won))), gain(turn, "Points", turn[0].seat)) in [
            (0, 0, 0),
            (2, 1, 1),
        ]
    for game in games:
        assert [move.card for move in game.plays[0].offered] == [None] * 12
    assert any(move.card for play in plays(games) for move in play.offered)
    assert any(any(game.result.scores) for game in games)


@recipe("Sets, by a table of values")
def _(games):
    for game in games:
        sets = [Counter(map(suit, game.end["Field", seat])).values() for seat in SEATS]
        assert list(game.result.scores) == [sum([0, 1, 3, 6, 10][size] for size in each) for each in sets]


@recipe("Majorities")
def _(games):
    for game in games:
        suns = [[*map(suit, game.end["Field", seat])].count("Sun") for seat in SEATS]
        assert list(game.result.scores) == [5 * (seat in best(suns)) for seat in SEATS]


@recipe("Tie-breaks", games=10)
def _(games):
    for game in games:
        measures = [(game.end["Points", s], game.end["Coins", s], len(game.end["Hand", s])) for s in SEATS]
        assert list(game.result.winners) == best(measures)
    assert any(len(best(game.result.scores)) > len(game.result.winners) for game in games)


@recipe("Climbing")
def _(games):
    for play in some(play for play in plays(games, "play") if play.before["Pile"]):
        assert len(play.move.cards) == len(play.before["Pile"])
        assert rank(play.move.cards[0]) > rank(play.before["Pile"][0])


@recipe("Capturing by sum")
def _(games):
    for hook, capture in some(turn for turn in turns(games) if turn[-1].move.verb == "capture" and turn[1:]):
        assert rank(*capture.move.cards) == rank(hook.move.card)


@recipe("A trade")
def _(games):
    for turn in some(turn for turn in turns(games) if turn[-1].move.verb == "accept"):
        price = next(play.move.amount for play in turn if play.move.amount)
        assert (turn[-1].gain("Coins"), turn[-1].gain("Coins", turn[0].seat)) == (-price, price)


@recipe("Lanes")
def _(games):
    for play in plays(games):
        lane = play.move.aim.partition(":")[0]
        ours, theirs = (rank(*play.after[lane, seat % 4]) for seat in (play.seat, play.seat + 1))
        assert play.gain("Points") == (ours > theirs)


@recipe("Finishing the round")
def _(games):
    for game in games:
        fields = [names(game.end["Field", seat]) for seat in SEATS]
        assert {field.total() for field in fields} == {3}
        assert game.result.scores == [field["Hut"] * field["Tower"] for field in fields]
