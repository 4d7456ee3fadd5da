"""What a handler is given and gives back, whether a server or a browser's worker hosts it."""

import json
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from everyhand._base.errors import Error, InputError, quoted
from everyhand._base.values import choose
from everyhand._base.work import Progress
from everyhand._web.wording import error_as_data

# A request's JSON object. Each value is validated by the function that uses it.
Fields = dict[str, Any]

# Both hosts hold every call into the engine to this, so no handler passes it on.
MAX_MEMORY = "500MB"
MAX_JSON_BYTES = 64_000
MAX_UPLOAD_BYTES = 8_000_000
# JavaScript rounds any number past this.
_LARGEST_SAFE = 2**53 - 1


class Route(NamedTuple):
    """Takes a JSON object with these keys. `answer` returns JSON data or a `Reply`."""

    path: str
    answer: Callable[[Fields, Progress], object]
    keys: Collection[str]


def known_fields(sent: object, keys: Collection[str]) -> Fields:
    """Null values are dropped."""
    if not isinstance(sent, dict):
        raise InputError(f"expected an object of options, not {quoted(sent)}")
    known = {key: key for key in keys}
    named = {choose("key", key, known): item for key, item in sent.items()}
    return {key: item for key, item in named.items() if item is not None}


class UploadRoute(NamedTuple):
    """Takes a file, whose bytes and name go to `answer`."""

    path: str
    answer: Callable[[bytes, str], object]


class Reply(NamedTuple):
    body: str | bytes
    media_type: str
    status: int = 200


class StatusError(Error):
    """An error with its own HTTP status. An `InputError` gets 400, and any other `Error` 422."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def check_size(size: int, limit: int) -> None:
    if size > limit:
        text = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
        raise StatusError(413, f"that is over {text}, the page's size limit")


def reply(answer: object, status: int = 200) -> Reply:
    """Integers past 2^53 are sent as strings of digits, for the page to read with `BigInt`."""
    if isinstance(answer, Reply):
        return answer
    data = _safe_for_javascript(answer)
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return Reply(text, "application/json", status)


def error_reply(error: Error | MemoryError) -> Reply:
    match error:
        case StatusError():
            return reply({"error": str(error)}, error.status)
        case Error():
            return reply(error_as_data(error), 400 if isinstance(error, InputError) else 422)
    return reply({"error": "the job ran out of memory; try a smaller one"}, 422)


def _safe_for_javascript(value: object) -> object:
    if isinstance(value, dict):
        return {key: _safe_for_javascript(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_safe_for_javascript(item) for item in value]
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST_SAFE else value
