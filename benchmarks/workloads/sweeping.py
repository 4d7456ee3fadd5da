"""Whole sweeps of erratic decks at eight cards, from launch to exit."""

import sys
import tempfile
from pathlib import Path

from benchmarks.workloads import Counts, Timing
from benchmarks.workloads.commands import time_command
from benchmarks.workloads.dask_cluster import Cluster

CORES = 2


def on_threads(decks: int) -> Timing:
    with tempfile.TemporaryDirectory() as folder:
        return timed_sweep(Path(folder), decks, "--threads", str(CORES))


def on_dask(decks: int) -> Timing:
    """The scheduler and its workers are started before the clock."""
    with tempfile.TemporaryDirectory() as folder, Cluster(Path(folder)) as cluster:
        cluster.start_scheduler()
        for _ in range(CORES):
            cluster.start_worker()
        cluster.wait_for_workers(CORES)
        return timed_sweep(Path(folder), decks, "--scheduler", cluster.address)


def timed_sweep(folder: Path, decks: int, *options: str) -> Timing:
    text = f'deck = "erratic"\ndraw = 8\n[vary]\ndeck-seed = "1-{decks}"\n'
    (folder / "sweep.toml").write_text(text)
    command = [sys.executable, "-m", "everyhand", "sweep", "sweep.toml", "--out", "out", *options]
    return Timing(time_command(command, str(folder)).seconds, summed_counts(folder / "out"))


def summed_counts(folder: Path) -> Counts:
    """Read in batches, so that this process's peak of memory stays below the sweep's."""
    import pyarrow.parquet as pq

    sums: dict[str, int] = {}
    for path in folder.glob("*.parquet"):
        for batch in pq.ParquetFile(path).iter_batches(8_192, columns=["category", "count"]):
            for category, count in zip(*batch.to_pydict().values(), strict=True):
                sums[category] = sums.get(category, 0) + count
    return {"8": sums}
