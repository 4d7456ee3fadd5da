"""Replies in JSON, and the failures that become replies."""

from collections.abc import Mapping

from starlette.responses import JSONResponse, Response

from everyhand._base.errors import Error

# JavaScript rounds any number past this.
_LARGEST_SAFE = 2**53 - 1


class RefusedError(Error):
    """A failure with a status of its own. An `InputError` gets 400, and any other `Error` 422."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Integers past 2^53 go as strings of digits, which `BigInt` reads as it does the others."""
    return JSONResponse(_exact(content), status, {"Cache-Control": "no-store", **(headers or {})})


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return reply({"error": message}, status, {"Retry-After": "1"} if status == 429 else headers)


def _exact(value: object) -> object:
    if isinstance(value, dict):
        return {key: _exact(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_exact(item) for item in value]
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST_SAFE else value
