"""Reads the body of a request, within limits."""

import asyncio
from collections.abc import Collection
from typing import Any

from pydantic_core import from_json
from starlette.requests import Request

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import choose
from everyhand._web.replies import RefusedError

# Values of any JSON type: the function that is given one checks it.
Fields = dict[str, Any]

MAX_JSON_BYTES = 64_000
_UPLOAD_SECONDS = 30


async def read_bytes(request: Request, limit: int) -> bytes:
    """Counted as they come, since a chunked body states no length."""
    size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
    too_large = RefusedError(413, f"that is over {size}, the most that the page takes")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except TimeoutError:
        raise RefusedError(408, "the request did not arrive in time; try again") from None
    return bytes(body)


async def read_fields(request: Request, keys: Collection[str]) -> Fields:
    """A JSON object with no key but these. Nulls are left out."""
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind != "application/json":
        raise RefusedError(415, "send the request as application/json")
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
