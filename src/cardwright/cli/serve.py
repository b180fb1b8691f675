"""`cardwright serve`: the tables, in a browser."""

from __future__ import annotations

import os
import sys
import threading
from contextlib import closing
from dataclasses import replace
from functools import partial, wraps
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cardwright.cli.flags import Bots, BoxFlags, with_box_flags
from cardwright.cli.output import plain, warn
from cardwright.cli.remedies import for_the_host
from cardwright.engine.box import Box
from cardwright.library.data_folder import data_folder

if TYPE_CHECKING:
    from cardwright.web import settings
    from cardwright.web.games.offers import Defaults

Games = Annotated[
    list[str] | None,
    typer.Argument(metavar="[GAME]...", help="Games to offer first. The flags for a game apply to these."),
]
Port = Annotated[
    int | None,
    typer.Option("--port", metavar="N", min=0, max=65535, help="By default 8421, or the next free."),
]
Host = Annotated[str, typer.Option("--host", metavar="ADDRESS", help="0.0.0.0 lets in other devices.")]
Url = Annotated[str, typer.Option("--url", metavar="URL", help="The address of a proxy in front of this.")]
Data = Annotated[Path | None, typer.Option("--data", metavar="DIR", help="The folder to keep tables in.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]
NewKey = Annotated[bool, typer.Option("--new-key", help="Replace the host's key. Old links stop working.")]


@with_box_flags
def _serve(
    flags: BoxFlags,
    game: Games = None,
    port: Port = None,
    host: Host = "127.0.0.1",
    url: Url = "",
    data: Data = None,
    no_browser: NoBrowser = False,
    bots: Bots = None,
    new_key: NewKey = False,
) -> None:
    """Play in your browser, against bots or with friends."""
    import logging
    import webbrowser

    from cardwright.web.games.catalogue import Catalogue
    from cardwright.web.server import serve

    logging.basicConfig(format="%(message)s")
    data = data_folder(data)
    os.environ["CARDWRIGHT_DATA"] = str(data)  # for house rules and packs, in worker processes too

    opens_browser = not no_browser and _has_a_screen()

    def ready(server: settings.Settings) -> None:
        print(plain(_greeting(server)), flush=True)
        if opens_browser:
            threading.Thread(
                target=webbrowser.open, args=[server.with_key(server.own_url)], daemon=True
            ).start()

    catalogue = Catalogue(data, Path.cwd(), game or (), _defaults(flags, bots), flags.trust, opens_browser)
    with closing(catalogue):
        for problem in catalogue.problems:
            warn(problem)
        serve(catalogue, host, port, url, for_the_host, ready, new_key)


def _defaults(flags: BoxFlags, bots: str | None) -> Defaults:
    from cardwright.web.games.offers import Defaults

    changes = [value for name, value in vars(flags).items() if name not in ("game", "trust")]
    if all(value in (None, []) for value in changes):
        return Defaults(bots=bots)
    files = tuple(Path(file).absolute() for file in (flags.cards, flags.errata, flags.skin) if file)
    return Defaults(partial(_open_box, flags), bots, files)


def _open_box(flags: BoxFlags, shelved: Any) -> Box:
    return replace(flags, game=shelved).open(quietly=True)


@wraps(_serve)
def command(**given: Any) -> None:
    # A bare `cardwright` calls this with nothing.
    _serve(**{name: flag.default for name, flag in signature(_serve).parameters.items()} | given)


def _greeting(server: settings.Settings) -> str:
    from cardwright.web.http.links import shared_url

    lines = [
        f"Cardwright is ready at {server.own_url if server.private else server.with_key(server.own_url)}"
    ]
    if server.private:
        lines.append("Only this computer can reach it. To let friends in, add --host 0.0.0.0")
        lines.append(f"Your Workshop is at {server.with_key(server.own_url + 'workshop')}")
    else:
        if server.url:
            lines.append(f"and, through the proxy, at {server.with_key(server.url)}")
        lines.append("The part after # makes you the host: keep it to yourself.")
        lines.append(f"Friends come in at {shared_url(server) or server.own_url}")
    return "\n".join([*lines, f"Games are saved in {server.data}. Press Ctrl-C to stop."])


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would start a text browser on top of the server's terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
