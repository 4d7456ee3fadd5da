"""`everyhand.balatro`, and its engine alone."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from benchmarks.workloads import Timing, time_call

_EXAMPLE = ["cargo", "run", "--quiet", "--release", "--locked", "--example", "speed", "--"]


def engine(work: str) -> Timing:
    """The program times itself, so building it is not included."""
    crate = Path(__file__).parents[2] / "rust" / "balatro"
    done = subprocess.run([*_EXAMPLE, work], cwd=crate, capture_output=True, check=True)
    return Timing(float(done.stdout), {})


def call(command: str, options: Mapping[str, Any]) -> Timing:
    """The first call after import. The counts say whether the answer was exact."""
    from everyhand import balatro

    function = getattr(balatro, command)
    seconds, table = time_call(lambda: function(**options))
    return Timing(seconds, {table.method: {}})
