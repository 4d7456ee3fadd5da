"""`everyhand discard`: its rows, its tables, its files and its errors."""

import os
import re
import signal
from dataclasses import asdict

import pytest

import everyhand
from everyhand import Category, Deck, Rules
from tests.released.record import FIRST

SAMPLE = FIRST / "tables" / "discard.parquet"
HAND = "Ah Kh 7h 6s 5d 5c 9s 2h"
COLUMNS = {
    "target": "string",
    "discards": "int32",
    "choice": "int32",
    "discard": "string",
    "probability": "double",
    "exact": "bool",
    "low": "double",
    "high": "double",
    "deck": "string",
    "hand": "string",
    "hand_size": "int32",
    "pile": "string",
    "rules": "string",
    "also_makes": "string",
}
ENDLESS = {"target": "straight_flush", "discards": 8, "hand_size": 12, "budget": 100_000}
ENDLESS_COMMAND = ("discard", *(f"--{k.replace('_', '-')}={v}" for k, v in ENDLESS.items()))


def words(text):
    return " ".join(text.split())


def test_the_command_gives_the_rows_of_the_function_and_writes_nothing(cli):
    rows = cli.rows("discard", "--hand", HAND, "--top", 2, "--shortcut")
    table = everyhand.discard(hand=HAND, top=2, rules=Rules(shortcut=True))
    assert rows == list(map(asdict, table))
    assert list(rows[0]) == list(COLUMNS)
    assert max(row["choice"] for row in rows) == 2
    assert cli.files() == []


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        ("As Ah Ad 2s 2h", ["full_house", "three_of_a_kind", "two_pair", "pair"]),
        ("As*5", ["flush_five", "five_of_a_kind", "four_of_a_kind", "flush"]),
        ("As stone", ["high_card"]),
    ],
)
def test_default_targets_are_those_that_the_cards_can_make(deck, expected):
    assert [row.target for row in everyhand.discard(deck)][:4] == expected


def test_targets_come_once_and_strongest_first():
    table = everyhand.discard(hand=HAND, target=["Pair, full house", Category.FLUSH, "pair"], top=1)
    assert [row.target for row in table] == ["full_house", "flush", "pair"]


def test_rows_are_looked_up_by_target_and_discards():
    table = everyhand.discard(hand=HAND, target="flush", discards=[2, 1])
    assert (table[2, Category.FLUSH].discards, table[2, "Flush"].choice) == (2, 1)
    with pytest.raises(KeyError, match=r"table\[1, 'flush'\]"):
        table["flush"]
    with pytest.raises(KeyError, match="no row"):
        table[1, "pair"]


def test_made_and_unreachable_targets_are_named(cli):
    question = ("discard", "--hand", HAND, "--target", "pair", "--target", "flush five")
    shown = words(cli(*question).stdout)
    assert "Flush Five out of reach 0% Pair already made 100%" in shown
    notes = cli(*question, "--format", "csv").stderr
    assert notes == "Out of reach: Flush Five.\nAlready made: Pair.\n"


def test_one_discard_shows_what_else_it_makes():
    rules = Rules(shortcut=True, low_ace=False)
    table = everyhand.discard(hand=HAND, target="flush", rules=rules)
    kept = Deck.load().remove(table["flush"].discard)
    straight = everyhand.count(kept, 4, hold="Ah Kh 7h 2h", rules=rules)["straight"]
    assert f"61.4294% Straight {straight.contains_probability:.0%}, " in words(repr(table))
    assert "Also" not in repr(everyhand.discard(hand=HAND, target="flush", discards=2))


def test_a_range_before_the_deal_is_one_compact_table(cli):
    shown = cli("discard", "--target", "flush", "--discards", "0-2").stdout
    assert "Target 0 discards 1 discard 2 discards" in words(shown)
    assert words(shown).endswith("Flush 6.9640% 44.6508% 76.7403%")


@pytest.mark.parametrize("hand", [("--hand", HAND), ()], ids=["dealt", "before the deal"])
def test_estimates_are_labelled(cli, hand):
    question = ("discard", *hand, "--target", "flush", "--discards", 2, "--budget", 0)
    shown = words(cli(*question).stdout)
    assert re.search(r"~\d\d\.\d\d%.*best play is at least this good", shown)
    assert "95%" in shown
    assert "best play is at least this good" in cli(*question, "--format", "json").stderr


def test_a_stored_table_reads_and_shows_as_it_was(cli):
    question = ("--hand", HAND, "--target", "flush", "--discards", "1-2", "--budget", 0)
    result = cli("discard", *question, "--out", "t.parquet")
    assert (result.stderr, cli.files()) == ("Wrote t.parquet\n", ["t.parquet"])
    table = everyhand.read_parquet(cli.folder / "t.parquet")
    assert table == everyhand.discard(hand=HAND, target="flush", discards="1-2", budget=0)
    assert {field.name: str(field.type) for field in table.to_arrow().schema} == COLUMNS
    assert cli("show", "t.parquet").stdout == result.stdout


def test_a_folder_shows_each_answer_apart(tmp_path):
    for name, deck in zip("abc", ["standard", "standard", "checkered"], strict=True):
        everyhand.discard(deck, target="flush").write_parquet(tmp_path / f"{name}.parquet")
    table = everyhand.read_parquet(tmp_path)
    assert repr(table).count("before a deal of 8") == 3
    with pytest.raises(KeyError, match="several rows"):
        table["flush"]


def test_the_format_1_sample_still_reads():
    """The sample stands for files that users keep: never write it anew."""
    table = everyhand.read_parquet(SAMPLE)
    exact, estimate = table[1, "flush"], table[2, "flush"]
    assert (exact.hand, exact.discard) == ("2h 5d 5c 6s 7h 9s Kh Ah", "5d 5c 6s 9s")
    assert (exact.probability, exact.low) == (pytest.approx(0.6142938173567782), None)
    assert estimate.low < estimate.probability < estimate.high
    assert Deck(exact.pile) == Deck.load().remove(HAND)
    assert "Also makes" in table._repr_html_()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hand": "As As"}, r"As\*2: the deck has only 1"),
        ({"hand": ""}, "the hand has no cards"),
        ({"deck": "As*20", "hand": "As*17"}, "17 cards, but the limit is 16"),
        ({"hand": HAND, "hand_size": 7}, "8 cards, but hand-size is 7"),
        ({"hand_size": 17}, "hand-size .* 1 to 16, not 17"),
        ({"deck": "As Ks", "hand_size": 3}, "cannot deal 3 cards from a deck of 2"),
        ({"deck": Deck("As").remove("As")}, "no cards"),
        ({"discards": -1}, "discards .* 0 to 20.* not -1"),
        ({"discards": range(-1, 2)}, "discards .* 0 to 20"),
        ({"discards": "0-21"}, "not '0-21'"),
        ({"discards": True}, "not True"),
        ({"target": "flsh"}, "did you mean flush?"),
        ({"target": []}, "names no category"),
        ({"target": 5}, "unknown category 5"),
        ({"target": "flush_five", "rules": "poker"}, "poker rules have no flush_five"),
        ({"top": 0}, "top .* not 0"),
        ({"budget": -1}, "budget .* not -1"),
        ({"budget": float("nan")}, "budget .* not nan"),
        ({"budget": "10"}, "budget .* not '10'"),
        ({"seed": 2**64}, "seed must be"),
        ({"threads": 0}, "threads must be"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(everyhand.InputError, match=message):
        everyhand.discard(**options)


def test_the_command_refuses_before_it_searches(cli):
    assert "Ac" in cli.error(*ENDLESS_COMMAND, "--deck", "checkered", "--hand", "Ac Kh")
    assert ".parquet" in cli.error(*ENDLESS_COMMAND, "--out", "t.csv")


def test_a_budget_that_is_no_number_is_named(cli):
    assert "'10s' is not a number" in cli.error("discard", "--budget", "10s")


def test_a_hand_that_looks_partly_typed_gets_a_note(cli):
    question = ("discard", "--target", "flush", "--hand")
    assert "The hand stays at 4 cards; list all" in cli(*question, "Ah Kh 7h 2h").stderr
    assert cli(*question, "Ah Kh 7h 2h 3c").stderr == ""


def test_the_memory_cap_stops_the_search(cli):
    question = ("discard", "--target", "full_house", "--discards", 5, "--budget", 1000)
    message = cli.error(*question, "--max-memory", "2MB", "--out", "t.parquet", status=1)
    assert "2 MB of memory; raise --max-memory" in message
    assert cli.files() == []


def test_an_exception_from_progress_stops_the_search():
    shares = []

    def progress(share):
        shares.append(share)
        if len(shares) == 3:
            raise StopIteration

    with pytest.raises(StopIteration):
        everyhand.discard(**ENDLESS, progress=progress)
    assert 0 <= shares[0] <= shares[1] <= shares[2] < 1


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_ends_the_search_quietly(cli, terminal):
    process = cli.start(*ENDLESS_COMMAND, "--out", "t.parquet", stderr=terminal.device)
    assert "Searching" in terminal.read(process, until="%")
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in terminal.read(process)
    assert (process.poll(), cli.finish(process).stdout, cli.files()) == (130, "", [])


def test_a_terminal_shows_each_row_as_soon_as_it_is_known(cli, terminal):
    process = cli.start(
        *ENDLESS_COMMAND, "--target", "pair", "--hand", HAND, stderr=terminal.device
    )
    assert re.search(r"Pair +already made", terminal.read(process, until="already made"))
    assert process.poll() is None


def test_other_commands_do_not_load_the_advice(cli):
    loaded = cli(python=("-c", "import sys, everyhand._cli.app; print(*sys.modules)")).stdout
    assert not {"everyhand._commands.discard", "everyhand._terminal.watch"} & set(loaded.split())
