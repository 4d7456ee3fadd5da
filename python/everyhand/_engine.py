"""The arguments of a call into Rust."""

import os
from collections.abc import Callable
from typing import NamedTuple

from everyhand import _core
from everyhand._cards import CODES
from everyhand._errors import InputError, quoted
from everyhand._job import Job
from everyhand._values import choose, memory_bytes, whole_number

Progress = Callable[[float], object]

DEFAULT_MEMORY = "4GB"
_MAX_THREADS = 4_096
# Threads beyond the cores gain nothing, and each takes memory.
_SPARE_THREADS = 16


class JobSpec(NamedTuple):
    deck: bytes
    held: bytes
    four_fingers: bool
    shortcut: bool
    smeared: bool
    low_ace: int | None
    order: bytes

    @classmethod
    def of(cls, job: Job) -> "JobSpec":
        rules = job.rules
        return cls(
            deck=bytes(CODES[card] for card in job.pile),
            held=bytes(CODES[card] for card in job.held),
            four_fingers=rules.four_fingers,
            shortcut=rules.shortcut,
            smeared=rules.smeared,
            low_ace=rules.rule_set.lowest_rank - 1 if rules.low_ace else None,
            order=bytes(rules.order),
        )


class Run(NamedTuple):
    threads: int
    max_memory: int
    progress: Progress | None

    @classmethod
    def of(
        cls,
        threads: int | None,
        max_memory: int | str = DEFAULT_MEMORY,
        progress: Progress | None = None,
    ) -> "Run":
        if progress is not None and not callable(progress):
            raise InputError(f"progress is a function of the share done, not {quoted(progress)}")
        cores = _core.usable_cores()
        threads = whole_number("threads", cores if threads is None else threads, 1, _MAX_THREADS)
        return cls(min(threads, cores + _SPARE_THREADS), memory_bytes(max_memory), progress)

    def part(self, start: float, end: float) -> "Run":
        """The same run, whose progress fills only a part of the whole."""
        report = self.progress
        if report is None:
            return self
        return self._replace(progress=lambda share: report(start + share * (end - start)))


def simd_path() -> str:
    """The fastest instruction set, unless EVERYHAND_SIMD names another."""
    paths = _core.simd_paths()
    name = os.environ.get("EVERYHAND_SIMD") or paths[0]
    return choose("EVERYHAND_SIMD for this processor", name, {path: path for path in paths})
