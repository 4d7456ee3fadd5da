"""The API beside other threads and processes, and stopping a job midway."""

import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import everyhand
from everyhand import Deck

# Sixty billion draws: long enough to be stopped, yet it ends if stopping is broken.
LONG_JOB = {"draw": 11, "method": "enumerate", "threads": 1, "force": True}
ENDLESS_COMMAND = ("count", "--copies", 4, "--draw", 13, "--method", "enumerate", "--force")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


class StopError(Exception):
    pass


def test_threads_get_the_results_of_their_own_jobs():
    jobs = [
        {"deck": deck, "draw": draw, "method": method, "threads": 2}
        for deck in ("standard", "checkered", "short")
        for draw in (5, 6)
        for method in ("grouped", "enumerate")
    ]
    with ThreadPoolExecutor(6) as pool:
        tables = list(pool.map(lambda job: everyhand.count(**job), jobs))
    assert tables == [everyhand.count(**job) for job in jobs]


def test_threads_can_classify_one_array_together():
    deck = Deck.load("standard")
    rows = next(iter(everyhand.draws(deck, 7)))
    expected = everyhand.classify(deck, rows)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: everyhand.classify(deck, rows), range(8)))
    assert all(np.array_equal(result, expected) for result in results)


def test_threads_writing_one_path_leave_one_whole_file(tmp_path):
    tables = [everyhand.count(draw=draw) for draw in range(1, 9)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda table: table.write_parquet(tmp_path / "t.parquet"), tables))
    assert [path.name for path in tmp_path.iterdir()] == ["t.parquet"]
    assert everyhand.read_parquet(tmp_path / "t.parquet") in tables


def test_python_runs_while_the_engine_counts():
    counting, answered = threading.Event(), threading.Event()

    def answer():
        counting.wait()
        answered.set()

    def progress(share):
        if answered.is_set() and share < 1:
            raise StopError
        if share > 0:
            counting.set()

    thread = threading.Thread(target=answer)
    thread.start()
    # With no forced switches, the other thread runs only if the engine lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(StopError):
            everyhand.count(**LONG_JOB, progress=progress)
    finally:
        sys.setswitchinterval(interval)
        counting.set()
        thread.join()


def test_progress_rises_and_its_exception_stops_only_that_job():
    shares = []

    def progress(share):
        shares.append(share)
        if len(set(shares)) == 3:
            raise StopError

    with ThreadPoolExecutor(1) as pool, pytest.raises(StopError):
        pool.submit(everyhand.count, **LONG_JOB, progress=progress).result()
    assert shares == sorted(shares)
    assert 0 <= shares[0] < shares[-1] < 1
    assert everyhand.count(method="enumerate")["flush"].count == 5108


FORK = """
import os, signal, everyhand

def work():
    deck = everyhand.Deck.load("standard")
    tables = [everyhand.count(deck, 7, method=m, threads=2) for m in ("grouped", "enumerate")]
    return tables, everyhand.classify(deck, next(iter(everyhand.draws(deck, 7))), threads=2).sum()

before = work()
if (child := os.fork()) == 0:
    signal.alarm(60)
    os._exit(0 if work() == before else 1)
print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), work() == before)
"""


@posix_only
def test_a_forked_child_can_count(cli):
    assert cli(python=("-c", FORK)).stdout.split() == ["0", "True"]


INTERRUPTED = """
import everyhand

try:
    print("ready", flush=True)
    everyhand.count("As*52 Kh*52 Qd*52 Jc*52", 13, method="enumerate", force=True)
except KeyboardInterrupt:
    print(everyhand.count()["flush"].count)
"""


@posix_only
def test_ctrl_c_reaches_a_caller_with_no_progress_callback(cli):
    process = cli.start(python=("-c", INTERRUPTED))
    assert process.stdout.readline() == "ready\n"
    # Any moment is valid; the pause makes one inside the engine likely.
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    result = cli.finish(process)
    assert (result.returncode, result.stdout) == (0, "5108\n"), result.stderr


@posix_only
def test_ctrl_c_ends_the_command_quietly(cli, terminal):
    process = cli.start(*ENDLESS_COMMAND, stderr=terminal.device)
    assert "%" in terminal.read(process, until="%")
    process.send_signal(signal.SIGINT)
    shown = terminal.read(process)
    assert process.poll() == 130
    assert "Traceback" not in shown
    hide_cursor, show_cursor = "\x1b[?25l", "\x1b[?25h"
    assert shown.rfind(show_cursor) >= shown.rfind(hide_cursor)
    assert cli.finish(process).stdout == ""
    assert cli.files() == []


@posix_only
def test_a_killed_command_leaves_the_earlier_file(cli, terminal):
    (cli.folder / "t.parquet").write_bytes(b"earlier")
    process = cli.start(
        *ENDLESS_COMMAND, "--out", "t.parquet", "--overwrite", stderr=terminal.device
    )
    assert "%" in terminal.read(process, until="%")
    process.kill()
    process.wait()
    assert cli.files() == ["t.parquet"]
    assert (cli.folder / "t.parquet").read_bytes() == b"earlier"
