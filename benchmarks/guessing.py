"""How often `search` finds varied worlds in the proof games, and what that costs. See docs/benchmarks.md."""

import argparse
import time
from pathlib import Path

from cardwright import Table, open_box
from cardwright.engine.driver import Seeded
from cardwright.engine.replay.live import LiveGame
from cardwright.engine.rng import Luck
from cardwright.engine.sampling.recollection import recollect
from cardwright.engine.seats import REFEREE

GAMES = Path(__file__).parents[1] / "tests" / "proof" / "games"
WORLDS = 16  # as many as `search` imagines


def in_doubt(live: LiveGame, seat: int) -> bool:
    """Whether the cards hidden from a seat are of several kinds, and lie in more than one heap."""
    heaps, kinds = 0, set()
    for zone in live.table.all_zones:
        hidden = list(zone.seen_from(REFEREE))
        for card in zone.seen_from(seat):
            hidden.remove(card)
        heaps += len(hidden) if zone.has_places else bool(hidden)
        kinds.update(hidden)
    return heaps > 1 and len(kinds) > 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=200, help="in each game")
    parser.add_argument("games", nargs="*", default=sorted(folder.name for folder in GAMES.iterdir()))
    given = parser.parse_args()
    print("game        no world   one world   varied   ms each")
    for name in given.games:
        box, luck, counts, spent, seed = open_box(GAMES / name), Luck(1), [0, 0, 0], 0.0, 0
        while sum(counts) < given.decisions:
            live, seed = LiveGame(box, chance=Seeded(seed)), seed + 1
            while live.questions and sum(counts) < given.decisions:
                question = live.questions[0]
                if len(question.moves) > 1 and not luck.below(3) and in_doubt(live, question.seat):
                    started = time.process_time()
                    worlds = recollect(live.view(question.seat)).imagine(Table(box), luck, WORLDS)
                    spent += time.process_time() - started
                    counts[min(2, len({str(world.turns) for world in worlds}))] += 1
                live.answer(question.seat, question.moves[luck.below(len(question.moves))].name)
        print(
            f"{name:10}{counts[0]:10}{counts[1]:12}{counts[2]:9}{1000 * spent / sum(counts):10.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
