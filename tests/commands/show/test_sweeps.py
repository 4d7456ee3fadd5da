"""`show` groups, orders and plots by what a sweep varied."""

import json

import pytest

import everyhand
from everyhand import count, show, sweep
from everyhand._commands.show.varied import number_line
from tests.commands.show.test_plots import texts
from tests.commands.show.test_show import labels

JOKERS = [f"joker*{number}" for number in range(11)]


def shown(folder, plan):
    sweep(plan, folder / "out")
    return show(folder / "out")


def test_jokers_are_a_row_each_and_a_line(tmp_path):
    table = shown(tmp_path, {"vary": {"add": JOKERS}})
    flushes = [row for row in table if row.category == "flush"]
    assert [json.loads(row.varied) for row in flushes] == [{"add": add} for add in JOKERS]
    assert [line.split()[1] for line in repr(table).splitlines()[2:13]] == JOKERS
    table.write_parquet(tmp_path / "saved.parquet")
    for each in (table, show(tmp_path / "saved.parquet"), show(tmp_path / "out", summary=False)):
        [axes] = each.plot().axes
        assert axes.get_xlabel() == "add joker*N"
        assert [row.mean for row in flushes] in [list(line.get_ydata()) for line in axes.lines]
        assert list(axes.lines[0].get_xdata()) == list(range(11))


def test_only_seeds_are_pooled(tmp_path):
    plan = {"deck": "erratic", "vary": {"deck-seed": "1-5", "shortcut": [True, False]}}
    table = shown(tmp_path, plan)
    for row, on in zip((r for r in table if r.category == "straight"), (True, False), strict=True):
        own = sweep({"deck": "erratic", "shortcut": on, "vary": {"deck-seed": "1-5"}})
        odds = [each.probability for each in own if each.category == "straight"]
        assert (row.jobs, row.mean) == (5, pytest.approx(sum(odds) / 5))
    assert "no shortcut: 5 decks" in repr(table)
    assert {"shortcut", "no shortcut"} <= texts(table.plot())


def test_the_order_is_that_of_the_file(tmp_path):
    decks = ["checkered", "standard", "abandoned"]
    assert labels(shown(tmp_path, {"vary": {"deck": decks}})) == decks
    assert labels(show(sweep({"vary": {"deck": decks}}))) == decks


def test_many_settings_without_a_number_are_a_grid():
    vary = {"deck": ["standard", "checkered", "abandoned"], "smeared": [False, True]}
    table = sweep({"vary": vary | {"shortcut": [False, True]}})
    assert "checkered, shortcut, smeared" in texts(table.plot())


@pytest.mark.parametrize(
    ("key", "values", "title", "numbers"),
    [
        ("copies", [1, 2, 8], "copies", [1, 2, 8]),
        ("add", [[], "joker", "joker*2"], "add joker*N", [0, 1, 2]),
        ("define", ["n=-1", "n=0", "n=10"], "n", [-1, 0, 10]),
        ("define", [{"m": m, "n": n} for m in (1, 2) for n in (1, 2, 3)], "n", [1, 2, 3] * 2),
        ("given", [f"count(A) >= {n}" for n in (0, 1, 2)], "given count(A) >= N", [0, 1, 2]),
        ("hold", ["2s", "3s", "4s"], None, None),
        ("copies", [1, 2], None, None),
    ],
)
def test_the_varied_number(key, values, title, numbers):
    line = number_line([json.dumps({key: value}) for value in values])
    assert ((line.title, list(line.numbers.values())) if line else (None, None)) == (title, numbers)


def test_a_yes_or_no_question_is_a_row_for_each_job(tmp_path):
    table = shown(tmp_path, {"question": "count(A) >= n", "vary": {"define": {"n": [5, 1, 2]}}})
    assert [line.split()[:2] for line in repr(table).splitlines()[2:]] == [
        ["n=5", "0"],
        ["n=1", "886,656"],
        ["n=2", "108,336"],
    ]
    [line] = table.plot().axes[0].lines
    assert list(line.get_xdata()) == [1, 2, 5]
    assert list(line.get_ydata()) == [886_656 / 2_598_960, 108_336 / 2_598_960, 0]
    assert show(table, everyhand.odds("pair"))


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ({"question": "count(A)", "vary": {"copies": "1-3"}}, "copies"),
        ({"question": "sum(rank)", "vary": {"copies": "1-3"}}, "Mean"),
        ({"question": "best", "vary": {"smeared": [False, True]}}, "not smeared"),
        ({"question": ["pair", "count(A)"], "vary": {"suits": "2-4"}}, "yes, 2"),
        ({"vary": {"question": ["pair", "flush"]}}, "flush"),
        ({"question": "pair", "vary": {"deal": {"a": [2, 3, 4], "b": [1]}}}, "deal a=N b=1"),
        ({"draw": "5-7", "vary": {"question": ["pair", "flush"]}}, "Cards drawn"),
        ({"question": "pair", "deck": "erratic", "vary": {"deck-seed": "1-20"}}, "Decks"),
        ({"question": "pair", "deck": "erratic", "vary": {"deck-seed": "1-3"}}, "seed 2"),
    ],
    ids=str,
)
def test_each_picture_of_odds(tmp_path, plan, words):
    table = sweep(plan)
    assert repr(table)
    assert words in texts(table.plot(tmp_path / "p.png"))


def test_other_answers_are_labelled_tables():
    printed = repr(sweep({"question": "count(A)", "vary": {"copies": [1, 2]}}))
    assert "[copies 1]" in printed
    assert "[copies 2]" in printed


def test_categories_and_definitions_stay_out_of_labels():
    own = {"define": "high=rank >= J", "categories": "big=count(high) >= 2"}
    tables = [count(**own), count(**own, given="pair"), count(**own, deal="hand=4,starter=1")]
    assert labels(show(*tables)) == ["balatro", "given pair", "dealing hand=4,starter=1"]
    assert tables[1].plot().get_suptitle().endswith("standard, 5 cards, given pair")
    plan = {"category": "big=count(A) >= n", "vary": {"define": ["n=2", "n=1"]}}
    assert labels(show(sweep(plan))) == ["n=2", "n=1"]
