"""Makes a game of each recipe, as its page says to, and watches it played."""

import re
from functools import cache
from typing import NamedTuple

from cardwright import Move, Result, open_box
from cardwright.engine.driver import Seeded
from cardwright.engine.events import seen_from
from cardwright.engine.present.sentences import sentence, text_of
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.rng import Luck
from tests.docs.manual import blocks

NAMES = ["Ann", "Bo", "Cy", "Di"]
_REPLACING = ("Sketch,", "When the game starts", "On your turn", "The game ends")


@cache
def recipes():
    """By heading: its card list and its lines, under "csv" and "text"."""
    found, heading = {}, ""
    for block in blocks("rulebook-recipes.md"):
        heading = [heading, *re.findall(r"(?m)^#+ (.*)", block.before)][-1]
        assert block.language not in found.setdefault(heading, {})
        found[heading][block.language] = block.text
        if "leave out the skeleton's `The table has`" in block.before:
            found[heading]["without"] = "The table has"
    return found


def files_of(heading):
    skeleton, recipe = recipes()["The skeleton"], {} if heading == "The skeleton" else recipes()[heading]
    old, new = (re.findall(r"(?m)^\S.*\n(?: .*\n)*", each.get("text", "")) for each in (skeleton, recipe))
    gone = [start for start in _REPLACING if any(rule.startswith(start) for rule in new)]
    gone += [recipe["without"]] if "without" in recipe else []
    rules = [rule for rule in old if not rule.startswith(tuple(gone))] + new
    rules.sort(key=lambda rule: not rule.startswith("Sketch,"))
    return "".join(rules), recipe.get("csv", skeleton["csv"])


def box_in(folder, rules, cards, players=None):
    (folder / "rules.txt").write_text(rules, encoding="utf-8")
    (folder / "cards.csv").write_text(cards, encoding="utf-8")
    return open_box(str(folder), players)


class Moment(dict):
    """What lies where, and every number: `["Deck"]` for the table's, `["Hand", seat]` for a player's."""

    def __init__(self, live):
        table = live.table
        self.turn, self.active, self.asked = table.turn, table.active, [each.seat for each in live.questions]
        self.seen, self.known_order = (
            {},
            [live.view(seat).order("Deck", _own(table, seat)) for seat in table.seats],
        )
        for zone in table.all_zones:
            self[_key(zone)] = list(zone.cards)
            self.seen[_key(zone)] = [
                list(live.view(seat).cards(zone.name, zone.owner)) for seat in table.seats
            ]
        for counters in table.counters_named.values():
            self.update({_key(counter): counter.value for counter in counters})


def _own(table, seat):
    return seat if any(zone.name == "Deck" and zone.owner == seat for zone in table.all_zones) else None


def _key(piece):
    return piece.name if piece.owner is None else (piece.name, piece.owner)


class Play(NamedTuple):
    seat: int
    move: Move
    offered: list[Move]
    prompt: str
    before: Moment
    after: Moment  # at the next question
    logs: list[str]  # what each seat was told in between

    def gain(self, name, seat=None):
        key = name, self.seat if seat is None else seat
        return self.after[key] - self.before[key]


class Played(NamedTuple):
    plays: list[Play]
    end: Moment
    result: Result

    def turns(self):
        turns = {}
        for play in self.plays:
            turns.setdefault(play.before.turn, []).append(play)
        return list(turns.values())


def played(box, seed):
    live, luck, plays = LiveGame(box, chance=Seeded(seed)), Luck(seed), []
    now = Moment(live)
    while live.questions:
        question = live.questions[0]
        move = question.moves[luck.below(len(question.moves))]
        events = live.answer(question.seat, move.name)
        logs = [
            " ".join(text_of(sentence(event, NAMES, seat)) for event in seen_from(seat, events) if event.text)
            for seat in live.table.seats
        ]
        before, now = now, Moment(live)
        plays.append(Play(question.seat, move, list(question.moves), question.prompt, before, now, logs))
    return Played(plays, now, live.result)
