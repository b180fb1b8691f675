"""An example game, played again and laid out move by move for the report."""

from typing import Any

from cardwright.engine.box import Box
from cardwright.engine.events import SPOKEN, Event
from cardwright.engine.present.picture import Json, layout, picture, seat_names
from cardwright.engine.present.sentences import sentence, text_of
from cardwright.engine.replay.live import retell
from cardwright.engine.replay.record import Record
from cardwright.engine.seats import REFEREE
from cardwright.engine.table import Table
from cardwright.lab.playtest.findings import Example
from cardwright.lab.playtest.lineups import Restricting

MOST_MOVES = 500  # shown, after the moment that matters; the record holds them all


def told(example: Example, box: Box, seed: int) -> Json:
    """Each frame holds what was said, and only those places on the table that changed."""
    steps: list[str] = []
    driver = Restricting(box, example.lineup)
    driver.record(seed, example.moment.game, steps)
    names, laid_out = seat_names(box.players), layout(Table(box))
    frames: list[Json] = []
    before: Json = {}
    heard = opens_at = 0
    for live in retell(box, steps):
        seen = picture(live.table, REFEREE, live.questions, names)
        now = {zone["id"]: _zone(zone, seen, box) for zone in laid_out["zones"]}
        now |= {each["id"]: _counter(each, seen) for each in laid_out["counters"]}
        changes = {place: shown for place, shown in now.items() if shown != before.get(place)}
        lines = _lines(live.table.events[heard:], names) + _ending(seen["result"], names)
        frames.append({"turn": seen["turn"], "waiting": seen["waiting"], "lines": lines, "changes": changes})
        before, heard = now, len(live.table.events)
        if seen["turn"] < example.moment.turn:
            opens_at = len(frames)
        if len(frames) > opens_at + MOST_MOVES:
            lines.append("The game goes on. Save it to see the rest.")
            break
    places = laid_out["zones"] + laid_out["counters"]
    return {
        "names": names,
        "bots": driver.names,
        "watch": example.moment.seat,
        "places": [{part: place[part] for part in ("id", "name", "owner")} for place in places],
        "frames": frames,
        "opensAt": min(opens_at, len(frames) - 1),
        "record": Record.of(box, steps).to_json(),
    }


def _zone(zone: Json, seen: Json, box: Box) -> Any:
    """A list of names, a count, or None to leave it out."""
    contents = seen["zones"].get(zone["id"], {"cards": [], "backs": {}})
    size = len(contents["cards"]) + sum(contents["backs"].values())
    if not size:
        return None
    if size > 8 and zone["look"] in ("deck", "pile"):
        top = f", {box.card(contents['cards'][-1]).name} on top" if zone["look"] == "pile" else ""
        return f"{size} cards{top}"
    return [box.card(key).name for key in contents["cards"]]


def _counter(counter: Json, seen: Json) -> str | None:
    value = seen["counters"][counter["id"]]
    if counter["fleeting"] and not value:
        return None
    meanings = counter.get("words") or []
    return str(meanings[value - 1]) if 0 < value <= len(meanings) else str(value).replace("-", "−")


def _lines(events: list[Event], names: list[str]) -> list[str]:
    lines = []
    for event, following in zip(events, [*events[1:], None], strict=False):
        if event.kind in SPOKEN:
            lines.append(text_of(sentence(event, names, REFEREE)))
        elif event.kind == "answer" and (following is None or following.kind != "announce"):
            lines.append(f"{names[event.seat or 0]}: {event.text}.")
    return lines


def _ending(result: Json | None, names: list[str]) -> list[str]:
    if result is None:
        return []
    winners = ", ".join(names[seat] for seat in result["winners"]) or "nobody"
    return [f"{result['story']} Won by {winners}.".strip()]
