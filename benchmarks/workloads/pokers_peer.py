"""The native peer: the crate in `native_peer/`, around the `pokers` port of OMPEval."""

import os
import subprocess
import tomllib
from pathlib import Path

from benchmarks.workloads import POKER_CATEGORIES, Timing

CRATE = Path(__file__).parents[1] / "native_peer"
TARGET = CRATE / "target"


def version() -> str:
    packages = tomllib.loads((CRATE / "Cargo.lock").read_text())["package"]
    return next(package["version"] for package in packages if package["name"] == "pokers")


def build() -> None:
    """Builds for this very CPU, an advantage that our portable wheel does not have."""
    subprocess.run(
        ["cargo", "build", "--release", "--locked", "--quiet", "--target-dir", TARGET],
        cwd=CRATE,
        env={**os.environ, "RUSTFLAGS": "-C target-cpu=native"},
        check=True,
    )


def count_seven_cards() -> Timing:
    return run()


def rank_rows(path: str) -> Timing:
    return run(path)


def run(*arguments: str) -> Timing:
    """The program times itself, to leave out its start-up. Royals count as straight flushes."""
    output = subprocess.check_output([TARGET / "release" / "native_peer", *arguments], text=True)
    seconds, *draws = output.split()
    counts = dict(zip(POKER_CATEGORIES[:-1], map(int, draws), strict=True))
    return Timing(float(seconds), {"7": counts})
