"""`everyhand show` and `everyhand.show`."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

import everyhand
from everyhand import ComparisonTable, CountTable, Deck, Rules, SummaryTable, count, show
from everyhand._commands.show import sources


def erratic(seeds, draw=5):
    return [count(Deck.load("erratic", seed=seed), draw, method="grouped") for seed in seeds]


def labels(table):
    return list(dict.fromkeys(row.label for row in table))


def cells(table, label):
    return {row.category: row for row in table if row.label == label}


@pytest.mark.parametrize(("contains", "column"), [(False, "count"), (True, "contains")])
def test_the_change_is_against_the_first(contains, column):
    five, eight = count(draw=5), count(draw=8)
    flush = cells(show(five, eight, contains=contains), "8 cards")["flush"]
    before, after = (Fraction(getattr(t["flush"], column), t["flush"].total) for t in (five, eight))
    assert (flush.baseline, flush.job) == ("5 cards", eight["flush"].job)
    assert Fraction(flush.count, flush.total) == after
    assert (flush.change, flush.ratio) == (float(after - before), float(after / before))


def test_labels_name_what_differs():
    standard = count()
    assert labels(show(standard, count("checkered"))) == ["standard", "checkered"]
    assert labels(show(standard, count(rules=Rules(smeared=True)))) == ["balatro", "smeared"]
    assert labels(show(standard, count("short"))) == ["standard", "short, short-deck"]
    assert labels(show(standard, count(hold="As"))) == ["holding nothing", "holding As"]
    assert labels(show(*erratic([3, 4]))) == ["seed 3", "seed 4"]
    assert labels(show(standard, standard)) == ["standard", "standard (2)"]


def test_decks_of_one_name_are_told_apart():
    tables = [count(cards, 1) for cards in ("As Kh", "As Ah")]
    assert labels(show(*tables)) == [f"job {table['pair'].job[:6]}" for table in tables]
    swept = (
        CountTable((replace(row, varied=json.dumps({"deck": row.cards})) for row in t), method="")
        for t in tables
    )
    assert labels(show(*swept)) == ["deck=Kh As", "deck=As Ah"]


def test_each_draw_size_is_compared_within_itself():
    table = show(count(draw="5,8"), count("checkered", "5,8"))
    assert {row.label: row.baseline for row in table if row.deck == "checkered"} == {
        "checkered, 5 cards": "standard, 5 cards",
        "checkered, 8 cards": "standard, 8 cards",
    }


def test_a_folder_starts_with_its_plainest_count(tmp_path):
    tables = [count("abandoned"), count(rules=Rules(smeared=True)), count(), *erratic([10, 9])]
    for number, table in enumerate(tables):
        table.write_parquet(tmp_path / f"{number}.parquet")
    expected = ["standard", "standard, smeared", "abandoned", "erratic, seed 9", "erratic, seed 10"]
    assert labels(show(tmp_path)) == expected


def test_other_rules_and_zero_baselines():
    table = show(count(rules="poker"), count("pinochle"), count("As*5 Kh"))
    last = cells(table, "custom")
    assert (last["flush_five"].change, last["flush_five"].ratio) == (None, None)
    assert (last["pair"].ratio, last["five_of_a_kind"].change) == (0, 0)
    five = cells(table, "pinochle")["five_of_a_kind"]
    assert (five.change, five.ratio) == (five.probability, None)
    lines = {line[:15].strip(): line[15:].split() for line in repr(table).splitlines()}
    assert lines["Flush Five"] == ["-", "0%", "16.6667%"]
    assert "new" in lines["Five of a Kind"]
    assert lines["Pair"][-1] == "gone"


@pytest.mark.parametrize("contains", [False, True])
def test_a_summary_agrees_with_the_rows(contains):
    tables = erratic(range(12), "5,6")
    summary = show(*tables, contains=contains)
    assert [(r.draw, r.category) for r in summary] == [(r.draw, r.category) for r in tables[0]]
    for row in summary:
        own = [table[row.draw, row.category] for table in tables]
        odds = [r.contains_probability if contains else r.probability for r in own]
        assert (row.jobs, row.zeros) == (12, odds.count(0))
        assert (row.least, row.most) == (min(odds), max(odds))
        assert row.mean == float(sum(map(Fraction, odds)) / 12)
        assert row.least_label == f"seed {odds.index(min(odds))}"
        assert row.most_job == own[odds.index(max(odds))].job


def test_a_summary_is_the_same_in_any_order_and_batches(tmp_path, monkeypatch):
    tables = erratic(range(12))
    expected = show(*tables)
    for number, table in enumerate(reversed(tables)):
        table.write_parquet(tmp_path / f"{number}.parquet")
    monkeypatch.setattr(sources, "BATCH_ROWS", 10)
    assert show(tmp_path) == expected


def test_a_summary_starts_past_eight_decks():
    tables = erratic(range(9))
    assert isinstance(show(*tables[:8]), ComparisonTable)
    assert isinstance(show(count(draw="1-13")), ComparisonTable)
    assert isinstance(show(*tables, summary=False), ComparisonTable)
    assert isinstance(show(*tables), SummaryTable)
    assert {row.jobs for row in show(count(), count(rules="poker"), summary=True)} == {1, 2}


@pytest.mark.parametrize("switch", ["--summary", "--no-summary"])
def test_the_command_fits_80_columns_and_saves_its_rows(cli, switch):
    (cli.folder / "runs").mkdir()
    for number in range(4):
        deck = Deck(Deck.load(copies=number + 7).cards, name=f"[bold]a long name, number {number}")
        count(deck, 12).write_parquet(cli.folder / "runs" / f"{number}.parquet")
    shown = cli("show", "runs", switch, "--out", "saved.parquet").stdout
    assert max(map(len, shown.splitlines())) <= 80
    assert "[bold]a long name, number 3" in shown
    saved = everyhand.read_parquet(cli.folder / "saved.parquet")
    assert saved == show(cli.folder / "runs", summary=switch == "--summary")
    rows = cli.rows("show", "saved.parquet")
    assert [type(next(iter(saved)))(**row) for row in rows] == list(saved)


def test_bad_input(cli):
    count().write_parquet(cli.folder / "count.parquet")
    everyhand.deck().write_parquet(cli.folder / "deck.parquet")
    assert "missing.parquet" in cli.error("show", "missing.parquet")
    assert "different kinds" in cli.error("show", "count.parquet", "deck.parquet")
    assert "would spoil" in cli.error("show", "count.parquet", "--out", "count.parquet")
    assert "would spoil" in cli.error("show", ".", "--out", "new.parquet")
    with pytest.raises(everyhand.InputError, match="apply to counts"):
        show(everyhand.deck(), contains=True)
    with pytest.raises(everyhand.InputError, match="nothing to show"):
        show()
    with pytest.raises(everyhand.InputError, match="no rows"):
        show(CountTable([], method=""))


def test_wildcards_are_expanded_unless_a_file_has_that_name(cli):
    for name, draw in (("b", 6), ("a", 5), ("[a]", 7)):
        count(draw=draw).write_parquet(cli.folder / f"{name}.parquet")
    assert labels(show(cli.folder / "?.parquet")) == ["5 cards", "6 cards"]
    assert {row.draw for row in show(cli.folder / "[a].parquet")} == {7}
    assert "cannot read c*.parquet" in cli.error("show", "c*.parquet")
    assert "would spoil a.parquet" in cli.error("show", "?.parquet", "--out", "a.parquet")
