"""What the tests of sweeps share."""

import time

import pyarrow.parquet as pq

import everyhand
from tests.conftest import TIMEOUT

CATEGORIES = 13


def erratic(folder, seeds, draw=6, name="sweep.toml"):
    """A sweep file of so many erratic decks."""
    path = folder / name
    path.write_text(f'deck = "erratic"\ndraw = {draw}\n[vary]\ndeck-seed = "1-{seeds}"\n')
    return path


def in_order(rows):
    return sorted(rows, key=lambda row: (row.varied, row.job, row.place))


def stored(folder):
    return in_order(everyhand.read_parquet(folder))


def published_jobs(folder):
    return sum(pq.read_metadata(path).num_rows for path in folder.glob("*.parquet")) // CATEGORIES


def journal_of(folder):
    return folder.with_name(f".{folder.name}.journal")


def journalled_jobs(folder):
    try:
        return journal_of(folder).read_bytes().count(b"\n")
    except FileNotFoundError:
        return 0


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
