"""Puts the routes together, and turns errors into replies."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from everyhand._base.errors import Error
from everyhand._web import handlers
from everyhand._web.bodies import refusal, response
from everyhand._web.guards import Hosts, RequestGuard
from everyhand._web.jobs import Jobs
from everyhand._web.protocol import error_reply

_INDEX = Path(__file__).with_name("index.html")
# On Windows, `mimetypes` reads the registry, which may say that scripts are plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def make_app(hosts: Hosts, jobs: Jobs, *, watch: bool = False) -> ASGIApp:
    api = [
        Route(route.path, jobs.endpoint(route), methods=["POST"])
        for view in handlers.routes_by_view(watch=watch)
        for route in view
    ]
    failures = (Error, HTTPException, ClientDisconnect, MemoryError)
    app = Starlette(
        routes=[Mount("/api", Router(api, redirect_slashes=False)), *_page_routes()],
        exception_handlers=dict.fromkeys(failures, _handle_error),
    )
    app.router.redirect_slashes = False
    return RequestGuard(app, hosts)


def _page_routes() -> list[BaseRoute]:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    files = StaticFiles(directory=_INDEX.with_name("static"))
    return [
        Route("/", lambda request: files.file_response(_INDEX, _INDEX.stat(), request.scope)),
        Mount("/static", files),
    ]


async def _handle_error(_request: Request, error: Exception) -> Response:
    match error:
        case Error() | MemoryError():
            return response(error_reply(error))
        case HTTPException():
            return refusal(error.status_code, error.detail.lower(), error.headers)
    return refusal(400, "the request was interrupted")
