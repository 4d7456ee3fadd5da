"""`everyhand.balatro`, and its engine alone."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from benchmarks.workloads import Timing, time_call

_CRATE = Path(__file__).parents[2] / "rust" / "balatro"
_EXAMPLE = ["--quiet", "--release", "--locked", "--example", "speed"]


def build() -> None:
    """Building inside a job would count the compiler's memory as the job's."""
    subprocess.run(["cargo", "build", *_EXAMPLE], cwd=_CRATE, check=True)


def engine(work: str) -> Timing:
    """The program times itself."""
    command = ["cargo", "run", *_EXAMPLE, "--", work]
    done = subprocess.run(command, cwd=_CRATE, capture_output=True, check=True)
    return Timing(float(done.stdout), {})


def call(command: str, options: Mapping[str, Any]) -> Timing:
    """The first call after import. The counts say whether the answer was exact."""
    from everyhand import balatro

    function = getattr(balatro, command)
    seconds, table = time_call(lambda: function(**options))
    return Timing(seconds, {table.method: {}})
