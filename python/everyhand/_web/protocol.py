"""Reads request bodies within limits, and writes replies and errors as JSON."""

import asyncio
from collections.abc import Collection, Mapping
from typing import Any

from pydantic_core import from_json
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from everyhand._base.errors import Error, InputError, quoted
from everyhand._base.values import choose

# A request's JSON object. Each value is validated by the function that uses it.
Fields = dict[str, Any]

MAX_JSON_BYTES = 64_000
_UPLOAD_SECONDS = 30
# JavaScript rounds any number past this.
_LARGEST_SAFE = 2**53 - 1


class StatusError(Error):
    """An error with its own HTTP status. An `InputError` gets 400, and any other `Error` 422."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Integers past 2^53 are sent as strings of digits, for the page to read with `BigInt`."""
    headers = {"Cache-Control": "no-store", **(headers or {})}
    return JSONResponse(_safe_for_javascript(content), status, headers)


def error_reply(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return reply({"error": message}, status, {"Retry-After": "1"} if status == 429 else headers)


def _safe_for_javascript(value: object) -> object:
    if isinstance(value, dict):
        return {key: _safe_for_javascript(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_safe_for_javascript(item) for item in value]
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST_SAFE else value


async def read_bytes(request: Request, limit: int) -> bytes:
    """Not Starlette's `max_body_size`, whose plain-text 413 would replace this message."""
    size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
    too_large = StatusError(413, f"that is over {size}, the page's size limit")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            # A chunked body has no Content-Length.
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except TimeoutError:
        raise StatusError(408, "the request did not arrive in time; try again") from None
    return bytes(body)


async def read_fields(request: Request, keys: Collection[str]) -> Fields:
    """A JSON object that has only these keys. Null values are dropped."""
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind != "application/json":
        raise StatusError(415, "send the request as application/json")
    body = await read_bytes(request, MAX_JSON_BYTES)
    try:
        # Unlike `json`, this parser rejects lone surrogates and limits the nesting.
        value = from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise InputError(f"the request is not valid JSON ({error})") from None
    if not isinstance(value, dict):
        raise InputError(f"expected an object of options, not {quoted(value)}")
    known = {key: key for key in keys}
    named = {choose("key", key, known): item for key, item in value.items()}
    return {key: item for key, item in named.items() if item is not None}
