"""Who may ask for what: the checks on every request, and the dependencies that routes add."""

import re
import socket
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardwright.remedies import Notice, Remedy, worded
from cardwright.web import keys, limits
from cardwright.web.refusal import Refusal
from cardwright.web.settings import Settings, is_loopback

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_BODY_LIMIT = "cardwright.body_limit"


def has_key(request: Request) -> bool:
    return keys.same(request.headers.get("x-host-key", ""), request.app.state.settings.host_key.secret)


def is_host(request: Request) -> bool:
    """Whether this comes from whoever started the server. A proxy also connects from loopback."""
    settings: Settings = request.app.state.settings
    if has_key(request):
        return True
    # No browser speaks HTTP/1.0, but nginx does unless it is told otherwise.
    relayed = request.scope["http_version"] == "1.0" or any(
        name in request.headers for name in _PROXY_HEADERS
    )
    return settings.private and not relayed and is_loopback(_hostname(request.headers.get("host", "")))


async def host_only(request: Request) -> None:
    if not is_host(request):
        raise Refusal(403, "This is for the host alone. Open the link that `cardwright serve` printed.")


async def key_only(request: Request) -> None:
    """Being on this computer is not enough: so are its other users, and their programs."""
    if not has_key(request):
        raise Refusal(
            403, "This needs the host's key. Open the Workshop link that `cardwright serve` printed."
        )


async def key_or_cookie(request: Request) -> None:
    """For reading a picture, a font or a download, none of which can send a header."""
    settings: Settings = request.app.state.settings
    if not keys.same(request.cookies.get(_cookie_name(settings), ""), settings.host_key.for_files):
        await key_only(request)


def with_cookie(request: Request, response: Response) -> Response:
    """With no path, a browser keeps it for this route's folder, wherever a proxy has put that."""
    settings: Settings = request.app.state.settings
    key = settings.host_key.for_files
    response.set_cookie(_cookie_name(settings), key, path=None, httponly=True, samesite="strict")
    return response


def _cookie_name(settings: Settings) -> str:
    return f"cardwright-projects-{settings.port}"  # a browser shares its cookies among ports


async def caller(request: Request) -> str:
    if not (key := caller_if_any(request)):
        raise Refusal(401, "Send a key of 32 to 128 random letters and digits as: Authorization: Bearer KEY")
    return key


def caller_if_any(request: Request) -> str:
    """The digest of the key that stands for this browser, or ""."""
    key = request.headers.get("authorization", "").removeprefix("Bearer ")
    return keys.digest(key) if re.fullmatch(keys.KEY_PATTERN, key) else ""


def body_limit(size: int) -> Callable[[Request], Awaitable[None]]:
    """A dependency that lets a route read a body of up to `size` bytes."""

    async def allow(request: Request) -> None:
        request.scope[_BODY_LIMIT] = size

    return allow


class AccessMiddleware:
    """Turns away other sites and oversized bodies, and puts the safety headers on every response."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._how = settings.how
        public = urlsplit(settings.url)
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", settings.host.lower(), public.hostname}
        self._public_origin = f"{public.scheme}://{public.netloc}".lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = "" if scope["type"] == "lifespan" else self._objection(Headers(scope=scope))
        if scope["type"] == "http":
            app = JSONResponse({"error": worded(objection, self._how)}, 403) if objection else self._app
            await app(scope, _capped(scope, receive), _with_headers(send))
        elif objection:
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    def _objection(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        name = _hostname(host)
        # Another site can point a name of its own at this computer, but not a bare address.
        if name not in self._names and not _is_address(name):
            return Notice("This server does not go by that name.", Remedy("To use it", "url"))
        if origin not in ("", f"http://{host}", f"https://{host}", self._public_origin):
            return Notice(
                "This request comes from another site.", Remedy("If the server is behind a proxy", "url")
            )
        return ""


def _capped(scope: Scope, receive: Receive) -> Receive:
    received = 0

    async def count() -> Message:
        nonlocal received
        limit = scope.get(_BODY_LIMIT, limits.LARGEST_BODY)
        declared = Headers(scope=scope).get("content-length", "")
        if not (declared.isdecimal() and int(declared) > limit):
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} KB"
        raise HTTPException(413, f"That is too big to send: the limit is {size}.")

    return count


def _with_headers(send: Send) -> Send:
    async def add(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return add


def _hostname(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
