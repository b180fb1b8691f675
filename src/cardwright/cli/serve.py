"""`cardwright serve`: the tables, in a browser."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardwright.cli.flags import Bots, Cards, Players, Settings, pairs
from cardwright.cli.output import plain, warn

if TYPE_CHECKING:
    from cardwright.web import settings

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


def command(
    games: Games = None,
    port: Port = None,
    host: Host = "127.0.0.1",
    url: Url = "",
    data: Data = None,
    no_browser: NoBrowser = False,
    players: Players = None,
    options: Settings = None,
    cards: Cards = None,
    bots: Bots = None,
) -> None:
    """Play in your browser, against bots or with friends."""
    import logging
    import threading
    import webbrowser

    from cardwright.games.home import data_folder
    from cardwright.web.library import Defaults, Library
    from cardwright.web.server import serve

    logging.basicConfig(format="%(message)s")
    library = Library(games or [], Defaults(players, pairs("--set", options), cards, bots), Path.cwd())
    for offer in library.offers.values():
        for warning in offer.box.warnings:
            warn(f"{offer.title}: {warning}")

    def ready(server: settings.Settings) -> None:
        print(plain(_greeting(server)), flush=True)
        if not no_browser and _has_a_screen():
            threading.Thread(target=webbrowser.open, args=(server.host_url,), daemon=True).start()

    serve(library, data_folder(data), host, port, url, ready)


def _greeting(server: settings.Settings) -> str:
    from cardwright.web.links import shared_url

    lines = [f"Cardwright is ready at {server.host_url}"]
    if server.private:
        lines.append("Only this computer can reach it. To let friends in, add --host 0.0.0.0")
    else:
        lines.append("That link is the host's: keep it to yourself.")
        lines.append(f"Friends come in at {shared_url(server) or server.own_url}")
    return "\n".join([*lines, f"Games are saved in {server.data}. Press Ctrl-C to stop."])


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would start a text browser on top of the server's terminal."""
    import os
    import sys

    return sys.platform != "linux" or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
