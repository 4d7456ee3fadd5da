"""The classic Windows console, which knows no escape codes and has a code page of its own."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands.sweep.sweeps import wait_until
from tests.sources.saves import saves

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")


def start(cli, *arguments, ctrl_c_at=""):
    return cli.start(
        *("report.json", ctrl_c_at, *arguments),
        python=[Path(__file__).with_name("windows_console.py")],
        env={"PYTHONUTF8": "0", "TERM": ""},
        creationflags=subprocess.CREATE_NO_WINDOW,
    )


def outcome(cli, process):
    """The exit status, and the screen at Ctrl-C and at the end."""
    assert cli.finish(process).stderr == ""
    return json.loads((cli.folder / "report.json").read_text())


def test_a_table_has_no_escape_codes(cli):
    status, _, shown = outcome(cli, start(cli, "count", "--no-write"))
    assert status == 0
    assert shown.startswith("standard: 5 of 52 cards, 2,598,960 draws Best hand")
    assert "Contains ──────" in shown


def test_watch_clears_the_screen(cli):
    save, screen = cli.folder / "save.jkr", cli.folder / "shown"
    saves.write_save(save, saves.run(hand="Ah Kh 7h", discards=2))
    watch = ("discard", "--watch", "--deck", save.name, "--target", "pair")
    process = start(cli, *watch, ctrl_c_at="1 discard")
    wait_until(lambda: screen.exists() and b"2 discards" in screen.read_bytes())
    saves.write_save(save, saves.run(hand="Ah Kh 7h", discards=1))
    status, shown, _ = outcome(cli, process)
    assert status == 130
    assert "2 discards" not in shown
    assert "[2J" not in shown


def test_a_match_has_a_readable_bar_and_stops_quietly(cli):
    match = ("holdem", "match", "caller", "random", "--hands", 10**8, "--threads", 2)
    status, shown, left = outcome(cli, start(cli, *match, ctrl_c_at="ETA"))
    assert status == 130
    assert set(shown) <= set("Playing ━╸╺-0123456789%ETA:")
    assert "Traceback" not in left
    assert "error" not in left
