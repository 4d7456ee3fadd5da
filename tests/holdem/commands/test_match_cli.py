"""`everyhand holdem match`, and the processes that play a match."""

import os
import signal
import socket
import sys
from dataclasses import asdict

import pytest

import everyhand
from everyhand import holdem
from tests.conftest import TIMEOUT

MATCH = ("holdem", "match")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

# Each process that plays holds a connection to the test, which closes when the process ends.
STUCK = """
import os, signal, socket

def stuck(view):
    line = socket.create_connection(("127.0.0.1", int(os.environ["PORT"])))
    line.recv(1)

def crash(view):
    os._exit(3)

def deaf(view):
    try:
        signal.raise_signal(signal.SIGINT)
    except:
        pass

def talkative(view):
    from everyhand.holdem import Action
    print(view.cards)
    return Action("call")
"""

UNGUARDED = """
from everyhand import holdem

class Bot:
    def act(self, view):
        return holdem.Action("fold")

print("started")
print(holdem.match(BOT, "caller", hands=600, threads=2)["caller"].bb_per_100 > 0)
"""


def test_the_command_prints_saves_and_draws_the_rows_of_the_function(cli):
    bots = ("random", "caller", "random")
    files = ("--out", "m.parquet", "--plot", "m.svg", "--history", "m.phhs")
    rows = cli.rows(*MATCH, *bots, "--hands", 30, "--seed", 4, *files)
    table = holdem.match(*bots, hands=30, seed=4)
    assert rows == list(map(asdict, table))
    assert everyhand.read_parquet(cli.folder / "m.parquet") == table
    assert table != holdem.match(*bots, hands=30, seed=5)
    assert cli.files() == ["m.parquet", "m.phhs", "m.svg"]


def test_the_picture_ends_at_each_bots_winnings():
    table = holdem.match("random", "caller", hands=50)
    curves, rates = table.plot().axes
    for row, curve, interval in zip(table, curves.lines, rates.lines[::2], strict=False):
        assert tuple(curve.get_xydata()[-1]) == pytest.approx((50, row.bb_per_100 / 2))
        assert list(interval.get_xdata()) == [row.low, row.high]


def test_tournament_options_reach_the_table(cli):
    options = ("--games", 3, "--chips", 50, "--ante", 2, "--rise-every", 4)
    result = cli(*MATCH, "random", "caller", "--tournament", *options, "--format", "markdown")
    table = holdem.match(
        "random", "caller", tournament=True, games=3, chips=50, ante=2, rise_every=4
    )
    assert f"| 1 | random | {table[1].bb_per_100} | false |" in result.stdout


def test_a_bad_target_is_refused_before_the_play(cli):
    endless = (*MATCH, "caller", "caller", "--hands", 10**12)
    assert "there is no folder" in cli.error(*endless, "--history", "absent/m.phhs")


@pytest.mark.parametrize(
    ("bots", "options"),
    [
        (("everyhand", "rate-of-return", "random"), {"hands": 90}),
        (("random", "caller"), {"hands": 500, "tournament": True}),
    ],
)
def test_workers_give_the_same_rows_and_hands(bots, options, tmp_path, monkeypatch):
    monkeypatch.setattr("everyhand.holdem._commands.match.pool._FEW_HANDS", 0)
    files = {1: tmp_path / "1.phhs", 2: tmp_path / "2.phhs"}
    alone, shared = (holdem.match(*bots, **options, threads=n, history=files[n]) for n in files)
    assert alone == shared
    assert files[1].read_bytes() == files[2].read_bytes()


@pytest.mark.parametrize(
    ("bot", "python"),
    [
        ("Bot", ("-c", UNGUARDED.replace("BOT", "Bot"))),
        ("'script:Bot', './script.py:Bot'", ("script.py",)),
        ("Bot", ("-c", "import script")),
    ],
    ids=["python -c", "its own name and file", "imported"],
)
def test_a_script_needs_no_main_guard(bot, python, cli):
    (cli.folder / "script.py").write_text(UNGUARDED.replace("BOT", bot))
    result = cli(python=python)
    assert result.stdout == "started\nTrue\n"
    assert result.stderr == "" or python[-1] == "import script"


@posix_only
@pytest.mark.parametrize(
    ("stop", "threads", "status"),
    [(signal.SIGINT, 1, 130), (signal.SIGINT, 2, 130), (signal.SIGTERM, 2, -signal.SIGTERM)],
)
def test_stopping_the_command_ends_every_worker_and_writes_nothing(stop, threads, status, cli):
    (cli.folder / "mine.py").write_text(STUCK)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(TIMEOUT)
        process = cli.start(
            *(*MATCH, "mine:stuck", "caller", "--threads", threads, "--history", "m.phhs"),
            env={"PORT": str(server.getsockname()[1]), "PYTHONDONTWRITEBYTECODE": "1"},
        )
        lines = [server.accept()[0] for _ in range(threads)]
    process.send_signal(stop)
    for line in lines:
        with line:
            line.settimeout(TIMEOUT)
            assert line.recv(1) == b""
    result = cli.finish(process)
    assert (result.returncode, result.stdout, result.stderr) == (status, "", "")
    assert cli.files() == ["mine.py"]


def test_a_worker_that_dies_is_an_error(cli):
    (cli.folder / "mine.py").write_text(STUCK)
    message = cli.error(*MATCH, "mine:crash", "caller", "--threads", 2, status=1)
    assert "a worker process died (exit status 3)" in message


@posix_only
def test_ctrl_c_ends_a_match_even_if_a_bot_swallows_it(cli):
    (cli.folder / "mine.py").write_text(STUCK)
    result = cli.run(*MATCH, "mine:deaf", "caller", "--hands", 10**9, "--threads", 1)
    assert result.returncode == 130


@posix_only
@pytest.mark.parametrize("threads", [1, 2])
def test_printing_to_a_closed_pipe_is_no_fault(threads, cli):
    (cli.folder / "mine.py").write_text(STUCK)
    reader, writer = os.pipe()
    os.close(reader)
    options = ("--hands", 600, "--threads", threads)
    rows = cli.rows(*MATCH, "mine:talkative", "caller", *options, stderr=writer)
    os.close(writer)
    assert (rows[0]["faults"], rows[0]["bb_per_100"]) == (0, 0)
