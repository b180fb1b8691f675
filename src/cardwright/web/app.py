"""The web application: its routes, its static files and how it reports a mistake."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from cardwright.errors import InputError
from cardwright.faces.marks import FONTS, ICONS
from cardwright.remedies import worded
from cardwright.support.validation import first_fault
from cardwright.web.http import game_routes, sockets, table_routes
from cardwright.web.http.access import AccessMiddleware
from cardwright.web.http.responses import STATIC
from cardwright.web.refusal import Refusal
from cardwright.web.remedies import by_editing
from cardwright.web.settings import Settings
from cardwright.web.tables.registry import Registry
from cardwright.web.workshop.routes import router as workshop_router

ROUTERS = [table_routes.router, game_routes.router, sockets.router, workshop_router]

# Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".webp": "image/webp"}
TYPES |= {f".{kind}": f"font/{kind}" for kind in ("ttf", "otf", "woff2")}


def make_app(settings: Settings, registry: Registry) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        sweeping = asyncio.create_task(registry.sweep())
        yield
        sweeping.cancel()
        registry.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.settings = settings
    app.state.registry = registry
    app.state.catalogue = registry.catalogue
    for router in ROUTERS:
        app.include_router(router)
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)
    for path, folder in (
        ("/static/fonts", FONTS),
        ("/static/icons", ICONS),
        ("/static", STATIC),
    ):
        app.mount(path, StaticFiles(directory=folder))
    for mistake in (InputError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(mistake, _explain)
    app.add_middleware(AccessMiddleware, settings=settings)
    return app


async def _explain(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, RequestValidationError):
        return JSONResponse({"error": f"That cannot be read. {first_fault(error.errors())}"}, 400)
    return JSONResponse(
        {"error": worded(error, by_editing)}, error.status if isinstance(error, Refusal) else 400
    )
