"""Remembers which results a dataset holds, in 16 bytes each."""

import json
from collections import defaultdict
from hashlib import blake2b

from everyhand._base.values import plain_name

_DIGEST_BYTES = 16
_BUCKETS = 4_096


class Ledger:
    """A set of results, each known by its `job` and `varied` columns."""

    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)

    def add(self, job: str, varied: str) -> None:
        digest = _digest(job, varied)
        self._bucket(digest).extend(digest)

    def holds(self, job: str, varied: str) -> bool:
        digest = _digest(job, varied)
        return digest in self._bucket(digest)

    def __len__(self) -> int:
        return sum(map(len, self._buckets.values())) // _DIGEST_BYTES

    def _bucket(self, digest: bytes) -> bytearray:
        return self._buckets[int.from_bytes(digest[:2]) % _BUCKETS]


def _digest(job: str, varied: str) -> bytes:
    """The same however the keys are spelt or ordered."""
    values = sorted((plain_name(key), value) for key, value in json.loads(varied).items())
    return blake2b(ascii((job, values)).encode(), digest_size=_DIGEST_BYTES).digest()
