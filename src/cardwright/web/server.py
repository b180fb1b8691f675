"""Starting the server: the data folder, the port, and the process's own settings."""

import errno
import gc
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from urllib.parse import urlsplit

import uvicorn

from cardwright.errors import InputError
from cardwright.remedies import How, Remedy
from cardwright.web import limits
from cardwright.web.app import make_app
from cardwright.web.games.catalogue import Catalogue
from cardwright.web.keys import HostKey
from cardwright.web.settings import Settings
from cardwright.web.storage.folder_lock import FolderLock
from cardwright.web.storage.store import Store
from cardwright.web.tables.registry import Registry

USUAL_PORTS = range(8421, 8441)


def serve(
    catalogue: Catalogue,
    host: str,
    port: int | None,
    url: str,
    how: How,
    ready: Callable[[Settings], None],
    new_key: bool = False,
) -> None:
    """Serve until interrupted. `ready` is called once a browser can connect."""
    url, data = _public_url(url), catalogue.data
    with closing(FolderLock(data)) as lock, _listen(host, port) as listener:
        settings = Settings(data, how, HostKey(data, new_key), host, listener.getsockname()[1], url)
        lock.leave_address(settings.own_url)
        config = uvicorn.Config(
            make_app(settings, Registry(Store(data), catalogue)),
            log_level=logging.WARNING,
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=limits.LARGEST_MESSAGE,
            ws_per_message_deflate=False,
            ws_ping_interval=10,
            ws_ping_timeout=15,
            limit_concurrency=2 * limits.MOST_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        _allow_many_connections()
        _collect_seldom()
        ready(settings)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _public_url(url: str) -> str:
    if not url:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment):
            usual = parts.port == (443 if parts.scheme == "https" else 80)
            place = parts.netloc.rpartition(":")[0] if usual else parts.netloc
            return f"{parts.scheme}://{place}{parts.path.rstrip('/')}/"
    raise InputError(
        f'"{url}" is not an address that players could type.',
        Remedy("For example", "url", "https://example.org/cards/"),
    )


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # links name an IPv4 address
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            listener = socket.create_server(
                (host, candidate), family=family, backlog=1024, dualstack_ipv6=both
            )
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = (error.strerror or str(error)).partition(" (while")[0]
                raise InputError(
                    f"Cannot serve at {host}: {cause}.",
                    Remedy("For another address", "host"),
                    Remedy("For another port", "port"),
                ) from None
        else:
            # Connections inherit this. Without it, a small message can wait 40 ms for the one before.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(f"Port {port} is in use.", Remedy("To get a free one", "port", leave_out=True))


def _collect_seldom() -> None:
    """A full collection stops 200 tables for a fifth of a second, so the registry chooses when."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 200)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 3 * limits.MOST_CONNECTIONS
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
