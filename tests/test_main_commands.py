"""Each command once, as it is run on other platforms and on the oldest dependencies allowed.

Of the test tools, this file may need only pytest and Hypothesis.
"""

import json
import urllib.request
from math import comb

import pytest

import everyhand
from tests.conftest import TIMEOUT
from tests.sources.saves import saves

HAND = "Ah Kh 7h 2h 9s 9c 4d 3s"
# Of the 44 unseen cards, 9 are hearts, and four are drawn.
FIFTH_HEART = 1 - comb(35, 4) / comb(44, 4)


@pytest.mark.parametrize("method", ["grouped", "enumerate"])
def test_count_and_show(cli, method):
    assert "45,652,128" in cli("count", "--draw", 8, "--method", method).stdout
    shown = {row["category"]: row["count"] for row in cli.rows("show", "outputs/*.parquet")}
    assert shown["royal_flush"] == 4 * comb(47, 3)


def test_odds_on_a_spreadsheet(cli):
    (cli.folder / "deck.csv").write_bytes(
        "name;count\r\nÉpée;4\r\nBouclier;56\r\n".encode("cp1252")
    )
    none, _ = cli.rows("odds", 'has(cards(1, "Épée"))', "--deck", "deck.csv", "--draw", 7)
    assert none["count"] == comb(56, 7)


def test_game(cli):
    assert "Payback 99.5439%" in cli("game", "jacks-or-better", "--plot", "game.png").stdout
    assert (cli.folder / "game.png").read_bytes().startswith(b"\x89PNG")


def test_a_sweep_resumes_and_reads_as_a_frame(cli):
    for last in (5, 12):
        text = f'deck = "erratic"\n[vary]\ndeck-seed = "1-{last}"\n'
        (cli.folder / "sweep.toml").write_text(text)
        [summary] = cli.rows("sweep", "sweep.toml", "--out", "decks")
        (cli.folder / "decks" / "desktop.ini").write_text("[.ShellClassInfo]\n")
    assert (summary["skipped"], summary["counted"]) == (5, 7)
    assert all(name.endswith((".parquet", ".ini", ".toml")) for name in cli.files())
    assert everyhand.read_parquet(cli.folder / "decks").to_pandas()["count"].sum() == 12 * comb(
        52, 5
    )


def test_improve(cli):
    assert "Remove" in cli("deck", "--improve", "flush").stdout


def test_discard_from_a_save(cli):
    pile = " ".join(card for card in saves.STANDARD.split() if card not in HAND)
    saves.write_save(cli.folder / "save.jkr", saves.run(pile, hand=HAND, discards=1))
    best, *_ = cli.rows("discard", "--deck", "save.jkr", "--target", "flush")
    assert best["probability"] == pytest.approx(FIFTH_HEART)


def test_balatro(cli):
    best, *_ = cli.rows("balatro", "score", "--hand", HAND, "--joker", "joker")
    assert best["score"] == (10 + 9 + 9) * (2 + 4)
    move, *_ = cli.rows("balatro", "blind", "--hand", HAND, "--chips", 600, "--budget", 0.2)
    assert move["low"] > 0.8


def test_holdem(cli):
    first, _ = cli.rows("holdem", "equity", "AhKh", "QsQc", "--board", "2h7h9c")
    assert first["deals"] == comb(45, 2)
    match = ("holdem", "match", "tight-aggressive", "random", "--hands", 600, "--threads")
    assert cli.rows(*match, 2) == cli.rows(*match, 1)


def test_serve(cli):
    address = cli.start("serve", "--no-browser", "--port", 0).stdout.readline().split()[3]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    request = urllib.request.Request(
        f"{address}api/count",
        json.dumps({"draw": 8}).encode(),
        {"Content-Type": "application/json"},
    )
    with direct.open(request, timeout=TIMEOUT) as reply:
        assert b"45652128" in reply.read()
