"""`everyhand deck` and `everyhand.deck`."""

from pathlib import Path

import pytest

import everyhand
from everyhand import Deck, Rules
from tests.released.record import FIRST

MIXED = Path(__file__).parents[2] / "sources" / "samples" / "mixed.toml"


def test_the_grid(cli):
    title, _, header, _, *lines = cli("deck", "--deck", MIXED).stdout.splitlines()
    grid = {line[:11].strip(): "".join(line[11:].split()) for line in [header, *lines]}
    assert title == "Mixed: 12 cards (poker four-fingers)"
    assert grid["Suit"] == "AKQJT98765432Total"
    assert grid["Spades"] == "2............2"
    assert grid["Wild hearts"] == ".1...........1"
    assert (grid["Jokers"], grid["Stones"], grid["Total"]) == ("1", "2", "211.3..2.....12")
    assert cli.files() == []


def test_a_full_grid_fits_80_columns(cli):
    shown = cli("deck", "--suits", 8, "--copies", 9, "--add", "Kd:wild*64").stdout
    assert shown.count("Suit  ") == 1
    assert max(map(len, shown.splitlines())) <= 80


def test_rows(cli):
    shared = {"deck": "custom", "rules": "balatro smeared", "details": None, "scheme": None}
    assert cli.rows("deck", "--deck", "stone Th:wild*2", "--smeared") == [
        {"card": "Th:wild", "rank": "T", "suit": "h", "count": 2, **shared},
        {"card": "stone", "rank": None, "suit": None, "count": 1, **shared},
    ]


def test_printed_csv_is_a_deck_file(cli):
    (cli.folder / "d.csv").write_text(cli("deck", "--deck", MIXED, "--format", "csv").stdout)
    assert Deck.load(cli.folder / "d.csv").cards == Deck.load(MIXED).cards


@pytest.mark.parametrize("columns", ["24", "50", "200"])
@pytest.mark.parametrize(
    "options",
    [
        ["--deck", MIXED],
        ["--suits", "10", "--rules", "poker"],
        ["--deck", "joker*2 stone"],
        ["--four-fingers"],
        ["--deck", '4 Bolt #burn, 2 "Total Recall", 1 Joker', "--add", '"Skip":suit=h'],
        [
            *("--ranks", "1-12,Knave,High King", "--suits", "Cups,Red Coins,Clubs", "--low-ace"),
            *("--add", 'joker "The Fool"*2 3_Cups:wild "Skip":suit=Cups:cost=3 "Ten":rank=10'),
        ],
    ],
)
def test_the_printed_grid_is_a_deck_file(cli, options, columns):
    (cli.folder / "d.txt").write_text(cli("deck", *options, env={"COLUMNS": columns}).stdout)
    found, expected = (
        {(row["card"], row["count"], row["rules"]) for row in cli.rows("deck", *source)}
        for source in (["--deck", "d.txt"], options)
    )
    assert found == expected


def test_notes_come_in_the_order_of_reading_and_the_title_names_no_default_rules(cli):
    (cli.folder / "burn.txt").write_text("4 Bolt\n20 Mountain\nSideboard\n3 Smash\n")
    result = cli("deck", "--deck", "burn.txt")
    assert result.stderr.index("read 24 cards") < result.stderr.index("left out 3")
    assert result.stdout.splitlines()[0] == "burn: 24 cards"


@pytest.mark.parametrize("command", [["count", "--no-write"], ["deck", "--improve", "pair"]])
def test_a_table_of_odds_is_no_deck(cli, command):
    (cli.folder / "odds.csv").write_text(cli(*command, "--format", "csv").stdout)
    assert "a table of odds" in cli.error("deck", "--deck", "odds.csv")


def test_toml_keeps_the_options_and_text_says_that_it_cannot(cli):
    options = ("deck", "--deck", MIXED, "--no-four-fingers", "--remove", "joker", "--out")
    assert cli(*options, "d.toml").stderr == "Wrote d.toml\n"
    assert "keep the draw" in cli(*options, "d.txt").stderr
    cards = Deck.load(MIXED).remove("joker").cards
    rules = Rules("poker", four_fingers=False)
    assert Deck.load(cli.folder / "d.toml") == Deck(cards, rules=rules, draw=(6,))
    assert Deck.load(cli.folder / "d.txt") == Deck(cards, rules=rules)


def test_a_save_is_never_written(cli):
    (cli.folder / "save.jkr").write_text("run")
    assert "save.jkr" in cli.error("deck", "--out", "save.jkr")
    assert (cli.folder / "save.jkr").read_text() == "run"


def test_an_emptied_deck_is_an_error(cli):
    assert "no cards" in cli.error("deck", "--deck", "As", "--remove", "As")


def test_parquet_reads_back(cli):
    cli("deck", "--deck", MIXED, "--out", "d.parquet")
    table = everyhand.read_parquet(cli.folder / "d.parquet")
    assert isinstance(table, everyhand.DeckTable)
    assert table == everyhand.deck(MIXED)
    assert table == everyhand.read_parquet(FIRST / "tables" / "deck.parquet")


def test_a_folder_holds_one_kind_of_table(tmp_path):
    for name in ("a", "b"):
        everyhand.deck().write_parquet(tmp_path / f"{name}.parquet")
    assert repr(everyhand.read_parquet(tmp_path)).count("standard: 52 cards") == 2
    everyhand.count().write_parquet(tmp_path / "c.parquet")
    with pytest.raises(everyhand.InputError, match=r"mixes.*a\.parquet.*c\.parquet"):
        everyhand.read_parquet(tmp_path)


def test_file_readers_load_only_for_a_file(cli):
    script = "import sys, everyhand._cli.app; everyhand.count('As Kh', 1); print(*sys.modules)"
    loaded = set(cli(python=("-c", script)).stdout.split())
    assert not loaded & {
        "chardet",
        "everyhand._sources.sheets",
        "everyhand._sources.saves",
        "tomllib",
    }
