"""`count`, `discard`, `sweep` and `show` on decks with their own ranks, suits and named cards."""

import json
from math import comb

import pytest

import everyhand

OWN = {"ranks": "1-15", "suits": "Cups,Coins", "add": '"Old Fool"*2 joker'}
FLAGS = [f"--{key}={value}" for key, value in OWN.items()]
HAND = '11_Cups 12_Cups 13_Cups 14_Cups "Old Fool"'


def figures(rows, *names):
    return [[row[name] for name in names] for row in rows]


def test_a_count_runs_again_from_its_columns(cli):
    rows = cli.rows("count", *FLAGS, "--hold", '15_Cups "Old Fool"', "--draw", 4, "--no-write")
    flags = {"--deck": "cards", "--hold": "held", "--rules": "rules", "--draw": "draw"}
    again = cli.rows("count", *(f"{f}={rows[0][c]}" for f, c in flags.items()), "--no-write")
    assert figures(again, "job", "count") == figures(rows, "job", "count")


def test_discard_advice():
    table = everyhand.discard(hand=HAND, target="straight_flush", **OWN)
    best = table["straight_flush"]
    # The ten, the fifteen or the joker.
    assert (best.discard, best.probability) == ('"Old Fool"', pytest.approx(3 / 28))
    assert f"{HAND}, 1 discard, 28 in the pile" in repr(table)


@pytest.mark.parametrize(
    ("options", "hand"),
    [
        (FLAGS, HAND),
        (["--ranks=1-3", "--suits=Cups", '--add="Old Fool"*2'], "1_Cups 2_Cups 3_Cups"),
        (["--ranks=1-3", "--suits=Cups"], "1_Cups 2_Cups 3_Cups"),
    ],
)
def test_discard_advice_runs_again_from_its_columns(cli, options, hand):
    [first, *_] = rows = cli.rows("discard", *options, "--hand", hand, "--discards", 2)
    flags = [f"--{name.replace('_', '-')}={first[name]}" for name in ("hand", "hand_size", "rules")]
    deck = f"{first['pile']} {first['hand']}"
    again = cli.rows("discard", "--deck", deck, *flags, "--discards", 2)
    names = ("target", "discard", "probability", "pile")
    assert figures(again, *names) == figures(rows, *names)


def test_odds_before_the_deal_agree_with_the_count():
    counts = everyhand.count(draw=6, **OWN)
    for row in everyhand.discard(hand_size=6, discards=0, **OWN):
        assert row.probability == pytest.approx(counts[row.target].contains_probability)


def test_a_sweep_varies_ranks_and_suits_and_is_shown(cli):
    (cli.folder / "own.toml").write_text(
        '[vary]\nranks = ["1-15", "1-7,Knave,King"]\n'
        'suits = ["Cups,Coins", "Cups,Coins,Wands", 6]\n'
    )
    cli("sweep", "own.toml", "--out", "own")
    flushes = [row for row in everyhand.read_parquet(cli.folder / "own") if row.category == "flush"]
    assert len({row.job for row in flushes}) == 6
    for row in flushes:
        varied = json.loads(row.varied)
        ranks = 15 if varied["ranks"] == "1-15" else 9
        assert row.contains == row.deck_size // ranks * comb(ranks, 5)
        assert (
            everyhand.count(**varied)["flush"].job
            == everyhand.count(row.cards)["flush"].job
            == row.job
        )
    assert "1-King 3-suit" in cli("show", "own", env={"COLUMNS": "300"}).stdout
    assert cli.rows("sweep", "own.toml", "--out", "own")[0]["skipped"] == 6


def test_stored_advice_is_shown(cli):
    shown = cli("discard", *FLAGS, "--hand", HAND, "--out", "advice.parquet").stdout
    assert cli("show", "advice.parquet").stdout == shown
