"""How a call into Rust runs (threads, memory, progress), and how long it would take."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from everyhand import _core
from everyhand._base.errors import Error, Fix, InputError, quoted
from everyhand._base.memory import spare_memory
from everyhand._base.values import choose, memory_bytes, memory_text, switch, whole_number

Progress = Callable[[float], object]

DEFAULT_MEMORY = "4GB"
METHODS = {name: name for name in ("auto", "grouped", "enumerate")}
HOUR = 3_600
HOURS_A_YEAR = 8_766
_MAX_THREADS = 4_096
# Threads beyond the cores gain nothing, and each takes memory.
_SPARE_THREADS = 16
_CAPS = ContextVar("caps", default=(sys.maxsize, _MAX_THREADS))


@contextmanager
def capped(max_memory: int | str, threads: int = _MAX_THREADS) -> Iterator[None]:
    """No job that this thread starts meanwhile gets more, whatever it asks for."""
    token = _CAPS.set((memory_bytes(max_memory), threads))
    try:
        yield
    finally:
        _CAPS.reset(token)


class Run(NamedTuple):
    threads: int
    max_memory: int
    progress: Progress | None
    # Whether the system, and not the caller, set `max_memory`.
    is_memory_short: bool = False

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
        most_memory, most_threads = _CAPS.get()
        wanted, spare = min(memory_bytes(max_memory), most_memory), spare_memory()
        threads = min(threads, cores + _SPARE_THREADS, most_threads)
        return cls(threads, min(wanted, spare), progress, spare < wanted)

    def memory_error(self, subject: str, *fixes: str | Fix) -> Error:
        """For a job that has stopped at the cap. `subject` is such as "the count"."""
        problem = f"{subject} needs more than {memory_text(self.max_memory)} of memory"
        if self.is_memory_short:
            return Error(f"{problem}, all that the system can spare", "give it more", *fixes)
        return Error(problem, Fix("raise {}", "max-memory"), *fixes)

    def part(self, start: float, end: float) -> "Run":
        """The same run, whose progress fills only a part of the whole."""
        report = self.progress
        if report is None:
            return self
        return self._replace(progress=lambda share: report(start + share * (end - start)))

    def equal_part(self, index: int, parts: int) -> "Run":
        """One of so many parts of the same length, counted from 0."""
        return self.part(index / parts, (index + 1) / parts)


def simd_path() -> str:
    """The fastest instruction set, unless EVERYHAND_SIMD names another."""
    paths = _core.simd_paths()
    name = os.environ.get("EVERYHAND_SIMD") or paths[0]
    return choose("EVERYHAND_SIMD for this processor", name, {path: path for path in paths})


def hours_on(threads: int, core_seconds: float) -> float:
    return core_seconds / min(threads, _core.usable_cores()) / HOUR


def estimated(hours: float) -> str:
    amount, unit = (hours, "hours") if hours < HOURS_A_YEAR else (hours / HOURS_A_YEAR, "years")
    return f"an estimated {amount:,.{1 if amount < 100 else 0}f} {unit}"


class Method(NamedTuple):
    name: str = "auto"
    verify: bool = False
    # Each is None where the user has no such option, so that a refusal does not offer it.
    force: bool | None = False
    estimate: bool | None = None
    # A lower limit on a question's work, where it is one of many.
    most_steps: int | None = None

    @classmethod
    def of(cls, name: object, verify: object, force: object, estimate: object) -> "Method":
        method = cls(
            choose("method", name, METHODS),
            switch("verify", verify),
            switch("force", force),
            switch("estimate", estimate),
        )
        if method.verify and method.estimate:
            raise InputError(
                "an estimate cannot be verified",
                Fix("leave out {}", "verify"),
                Fix("leave out {}", "estimate"),
            )
        return method
