"""Prints all that a program can be written against, as JSON. Compiled code hides signatures: run it pure."""

import inspect
import json
import re
import sys
from pathlib import Path

from typer.main import get_command

import cardwright
from cardwright.adapters import openspiel, pettingzoo
from cardwright.cli.app import make_app

# `new --from` copied code that uses these into users' games.
COPIED = {"all_counters", "layers"}


def parameters(function):
    """Each one's name, kind and default, or None if it is no Python function or class."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in found
    ]


def python():
    page = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")
    documented = set(re.findall(r"`(\w+)[`(]", page)) | COPIED
    found = {"pettingzoo.env": parameters(pettingzoo.env), "openspiel.game": parameters(openspiel.game)}
    for name in cardwright.__all__:
        thing = getattr(cardwright, name)
        found[name] = parameters(thing)
        if inspect.isclass(thing) and thing is not int:
            assigned = re.findall(r"self\.(\w+)(?::.*?)? = ", inspect.getsource(thing))
            for member in documented & {*dir(thing), *assigned} - set(dir(tuple)) | {"count"} & {*assigned}:
                found[f"{name}.{member}"] = parameters(getattr(thing, member, None))
    found["View.count"] = parameters(cardwright.View.count)
    return found


def commands():
    return {
        f"{name} {spelling if spelling.startswith('-') else place}": {
            "default": str(each.default),
            "repeats": each.multiple or each.nargs < 0,
            "required": each.required,
            "switch": getattr(each, "is_flag", False),
        }
        for name, command in get_command(make_app("")).commands.items()
        for place, each in enumerate(sorted(command.params, key=lambda each: each.opts[0].startswith("-")))
        for spelling in each.opts
    }


def routes():
    from cardwright.web.app import ROUTERS

    def within(router):
        for route in router.routes:
            if inner := getattr(route, "original_router", None):
                yield from within(inner)
            else:
                yield from (f"{method} {route.path}" for method in getattr(route, "methods", ["SOCKET"]))

    return sorted(route for router in ROUTERS for route in within(router))


if __name__ == "__main__":
    json.dump({"python": python(), "commands": commands(), "routes": routes()}, sys.stdout, sort_keys=True)
