"""Whole commands, from launch to exit."""

import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from benchmarks.workloads import Timing, time_call

EVERYHAND = str(Path(sysconfig.get_path("scripts"), "everyhand"))
BARE_COMMAND = """import {imports}
app = typer.Typer(add_completion=False)
@app.command()
def main(draw: int = 5): pass
app()"""


def count_eight_cards() -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        timing = time_command([EVERYHAND, "count", "--draw", "8"], folder)
        if not any(Path(folder).glob("outputs/*.parquet")):
            raise FileNotFoundError("the command wrote no Parquet file")
    return timing


def ask_a_question() -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return time_command([EVERYHAND, "odds", "flush", "--draw", "8"], folder)


def bare_command(imports: str) -> Timing:
    """Typer imports more of itself when it first reads an option, so this has one."""
    program = BARE_COMMAND.format(imports=imports)
    with tempfile.TemporaryDirectory() as folder:
        return time_command([sys.executable, "-c", program, "--draw", "8"], folder)


def time_command(command: list[str], folder: str) -> Timing:
    seconds, _ = time_call(
        lambda: subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    )
    return Timing(seconds, {})
