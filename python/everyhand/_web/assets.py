"""The page's files. Each is read at start-up and has its own route, so no request names a path."""

from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`, which asks the Windows registry, and may hear that scripts are plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def routes() -> list[Route]:
    files = (file for file in _FOLDER.rglob("*") if file.suffix in _TYPES)
    return [
        _route("/", _FOLDER / "index.html", "text/html"),
        *(
            _route(f"/static/{file.relative_to(_FOLDER).as_posix()}", file, _TYPES[file.suffix])
            for file in files
        ),
    ]


def _route(path: str, file: Path, media_type: str) -> Route:
    content = file.read_bytes()
    # Browsers ask each time, so that an upgrade never meets old scripts.
    headers = {"ETag": f'"{sha256(content).hexdigest()[:16]}"', "Cache-Control": "no-cache"}

    async def endpoint(request: Request) -> Response:
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(None, 304, headers)
        return Response(content, 200, headers, media_type)

    return Route(path, endpoint)
