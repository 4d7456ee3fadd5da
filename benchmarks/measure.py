"""Runs workloads, each in a fresh process, so that none inherits a cache or a memory peak."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from benchmarks.workloads import Counts, Timing

REPOSITORY = Path(__file__).parents[1]
ROUNDS = 3
# Short jobs get more turns, since a slow spell can cover the whole of several.
MANY_ROUNDS = 9
# Installed packages come with bytecode; an editable one must not be compiled anew in every run.
CACHE_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}


class BenchmarkError(Exception):
    """A run whose figures cannot be reported."""


class UnfinishedError(BenchmarkError):
    """A job that was stopped at its time limit or at our memory cap."""


@dataclass(frozen=True)
class Job:
    """A module-level workload, with arguments that JSON can carry."""

    name: str
    workload: Callable[..., Timing]
    arguments: Mapping[str, Any] = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)
    time_limit: float = 120


@dataclass(frozen=True)
class Measurement:
    name: str
    seconds: float
    counts: Counts
    peak_bytes: int


def run_once(job: Job) -> Measurement:
    request = [job.workload.__module__, job.workload.__name__, job.arguments]
    try:
        child = subprocess.run(
            [sys.executable, "-m", "benchmarks.child"],
            input=json.dumps(request),
            capture_output=True,
            text=True,
            cwd=REPOSITORY,
            env={**os.environ, **CACHE_BYTECODE, **job.environment},
            timeout=job.time_limit,
        )
    except subprocess.TimeoutExpired:
        raise UnfinishedError(f"{job.name} was stopped after {job.time_limit:g} s") from None
    if "raise --max-memory" in child.stderr:
        raise UnfinishedError(f"{job.name} stopped at the memory cap")
    if child.returncode != 0:
        raise BenchmarkError(f"{job.name} failed with status {child.returncode}\n{child.stderr}")
    run = Measurement(job.name, **json.loads(child.stdout))
    print(f"{run.seconds:9.4f} s {run.peak_bytes / 1e6:5.0f} MB  {run.name}", file=sys.stderr)
    return run


def best_of(runs: Sequence[Measurement]) -> Measurement:
    """The shortest time, since noise only adds to it, with the highest peak of memory."""
    fastest = min(runs, key=lambda run: run.seconds)
    return replace(fastest, peak_bytes=max(run.peak_bytes for run in runs))


def side_by_side(*jobs: Job, rounds: int = ROUNDS) -> list[Measurement]:
    """Each job's best run. The jobs take turns, so that a slow spell falls on all of them."""
    runs_by_round = [[run_once(job) for job in jobs] for _ in range(rounds)]
    return [best_of(runs) for runs in zip(*runs_by_round, strict=True)]


def slowest(jobs: Sequence[Job]) -> Measurement:
    """The job whose best run is slowest, with the highest peak of memory among all the jobs.

    Only a job that stands last is run again: more runs could only make the others faster.
    """
    history = [(job, [run_once(job)]) for job in jobs]
    while True:
        job, runs = max(history, key=lambda entry: best_of(entry[1]).seconds)
        if len(runs) == ROUNDS:
            peak_bytes = max(best_of(others).peak_bytes for _, others in history)
            return replace(best_of(runs), peak_bytes=peak_bytes)
        runs.append(run_once(job))


def require_same_counts(ours: Measurement, peer: Measurement) -> None:
    """Fails unless we agree with the peer at every draw size that it counted."""
    for size, expected in peer.counts.items():
        found = ours.counts.get(size)
        if found != expected:
            raise BenchmarkError(
                f"counts differ at {size} cards\n{ours.name}: {found}\n{peer.name}: {expected}"
            )
