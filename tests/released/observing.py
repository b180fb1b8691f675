"""What the product does with a sample. The same code records a release and checks it later."""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

SAMPLES = Path(__file__).with_name("samples")
CHECKOUT = Path(__file__).parents[2]
HOST_KEY = "the-key-of-the-released-tables-host"
GAMES = 20


def sample(name):
    return json.loads((SAMPLES / name).read_text("utf-8"))


def digest(data):
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def python(*arguments, **variables):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=CHECKOUT, env=os.environ | variables, capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def surface():
    return python(Path(__file__).with_name("surface.py"), CARDWRIGHT_PURE="1")


def seeded(arguments, out):
    """The first game step by step, so that a change shows where it begins, and a digest of each."""
    flags = ["--games", GAMES, "--keep", GAMES, "--seed", 7, "--jobs", 1, "--out", out, "--json"]
    said = python("-m", "cardwright", "simulate", *arguments.split(), *flags)
    played = [json.loads(Path(path).read_text("utf-8"))["steps"] for path in said["records"]]
    totals = {name: said[name] for name in ("decisions", "mean_turns", "win_rate", "mean_scores")}
    return {"first": played[0][:150], "digests": " ".join(map(digest, played)), **totals}


def played_on(thing):
    """What an agent sees of an adapter's environment or state, as it takes the first legal action."""
    seen = []
    for _ in range(12):
        if hasattr(thing, "last"):
            view, reward, *ended, info = thing.last()
            seen.append([thing.agent_selection, digest(view["observation"].tolist()), digest(info), reward])
            if any(ended):
                break
            thing.step(min(info["moves"]))
        else:
            known = thing.information_state_string(0), thing.observation_tensor(0), thing.legal_actions()
            seen.append([thing.current_player(), digest(known), thing.returns()])
            if thing.is_terminal():
                break
            thing.apply_action(thing.legal_actions()[0])
    return seen


def at_table(player, table):
    """What a seat is sent of a stored table."""
    player.join(table)
    box = player.http("GET", f"tables/{table}/box").json()
    return {
        "table": {name: player.table[name] for name in ("game", "title", "status", "options", "skin")},
        "names": [seat["name"] for seat in player.table["seats"]],
        "picture": {name: player.picture[name] for name in ("turn", "active", "counters", "waiting")},
        "cards": {zone: [held["cards"], held["backs"]] for zone, held in player.picture["zones"].items()},
        "moves": [player.question["number"], *(move["name"] for move in player.question["moves"])],
        "faces": digest({key: face["name"] for key, face in box["faces"].items()}),
    }
