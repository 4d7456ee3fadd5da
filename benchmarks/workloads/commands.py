"""Whole commands, from launch to exit."""

import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from benchmarks.workloads import Timing, time_call


def count_eight_cards() -> Timing:
    everyhand = Path(sysconfig.get_path("scripts"), "everyhand")
    with tempfile.TemporaryDirectory() as folder:
        timing = time_command([str(everyhand), "count", "--draw", "8"], folder)
        if not any(Path(folder).glob("outputs/*.parquet")):
            raise FileNotFoundError("the command wrote no Parquet file")
    return timing


def import_dependencies() -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return time_command([sys.executable, "-c", "import pyarrow.parquet, typer"], folder)


def time_command(command: list[str], folder: str) -> Timing:
    seconds, _ = time_call(
        lambda: subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    )
    return Timing(seconds, {})
