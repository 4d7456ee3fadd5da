"""The options and tables of `solve`, on games that are worked out by hand."""

import json

import pytest

import everyhand
from everyhand import InputError, solve
from everyhand._base.errors import TooCostlyError
from everyhand._commands.solve.loading import SCRIPTS
from everyhand._commands.solve.ordering import natural
from everyhand._scripts.solving import Solver
from tests.commands.solve.games import BET, DRAW, PAID

WINS = {"wins": "count(hand and win)"}


def test_results():
    table = solve(BET)
    assert {row.result: row.probability for row in table} == pytest.approx(
        {-1: 0.3, -0.25: 0.4, 1: 0.3}
    )
    assert (table.mean, table.deviation) == pytest.approx((-0.1, (0.625 - 0.01) ** 0.5))
    assert (table[1].exact, table[1].low) == (True, None)


@pytest.mark.parametrize(
    ("game", "lead"),
    [
        (BET, "house edge 10.0000%"),
        (BET | {"deck": "4 Win, 1 Lose"}, "player's edge 60.0000%"),
        (DRAW, "chance 70.0000%"),
        (PAID, "payback 66.6667%"),
        (DRAW | {"script": "deal(hand=3)\nreturn count(hand and win)"}, "mean 1.2"),
    ],
)
def test_the_title_has_the_figure_that_matters(game, lead):
    assert repr(solve(game)).splitlines()[0].endswith(lead)


def test_by_and_given():
    table = solve(DRAW, by=["wins", "count(hand and lose) == 1"], given="wins < 2")
    assert table.to_arrow().column_names[:3] == ["wins", "value_2", "result"]
    assert table[1, True, 1].probability == pytest.approx(2 / 3)
    assert table[0, False, 0].given_probability == pytest.approx(0.9)


def test_a_rule_is_set_beside_best_play():
    table = solve(BET, strategy="act=bet")
    assert (table.mean, table[1].best_mean) == pytest.approx((-0.2, -0.1))
    assert "the rule costs 0.1." in repr(table)


def refuse_exact_work(monkeypatch, *, only_open=False):
    exact = Solver.results

    def results(solver, *args, **options):
        if only_open and not solver.has_open_choice:
            return exact(solver, *args, **options)
        raise TooCostlyError("too costly")

    monkeypatch.setattr(Solver, "results", results)


def test_a_rule_stands_alone_if_best_play_is_too_costly(monkeypatch):
    refuse_exact_work(monkeypatch, only_open=True)
    table = solve(BET, strategy="act=bet")
    assert table[1].best_mean is None
    assert any("Best play is too costly" in note for note in table.notes)


def test_an_estimate_only_replaces_refused_work(monkeypatch):
    assert solve(DRAW, estimate=True).method == "exact"
    refuse_exact_work(monkeypatch)
    table = solve(BET, strategy="act=bet", estimate=True, seed=3)
    row = table[1]
    assert (table.method, row.exact, row.seed) == ("estimated", False, 3)
    assert row.low < row.probability < row.high
    assert row.probability == pytest.approx(0.4, abs=row.high - row.low)
    assert row.mean == pytest.approx(-0.2, abs=row.mean_high - row.mean_low)
    assert "house edge ~" in repr(table)
    with pytest.raises(TooCostlyError):
        solve(BET, estimate=True)


def test_verify():
    assert solve(BET, verify=True).method == "verified"


def test_the_options_of_a_choice():
    table = solve(BET, known={"hand": "Win"})
    assert [(row.option, row.mean, row.loss) for row in table] == [
        ("pass", pytest.approx(-0.25), 0),
        ("bet", pytest.approx(-0.5), pytest.approx(0.25)),
    ]
    assert table["bet"] == table[1] == solve(BET, known="hand=1 Win")[1]


def test_a_chart():
    table = solve(BET, chart="act", by=WINS)
    assert (table[0].option, table[1].option) == ("bet", "pass")
    row = table[1, "bet"]
    assert (row.arises, row.best_share, row.mean) == pytest.approx((0.4, 0, -0.5))
    grid = repr(solve(BET, chart="act", by=WINS | {"size": "count(hand)"})).splitlines()
    assert [line.split() for line in grid[-5:-2]] == [["wins", "1"], ["0", "bet"], ["1", "pass"]]


def test_labels_are_in_natural_order():
    for labels in (
        [2, 10, None],
        ["9", "T", "K", "A"],
        ["hard 9", "hard 10", "soft 2"],
        ["high_card", "pair", "flush"],
    ):
        backwards = labels[::-1]
        assert sorted(backwards, key=natural) == labels


def test_another_deck_replaces_the_edits_of_the_file_too():
    game = DRAW | {"copies": 3, "add": "Win*5"}
    assert solve(game)[1].deck_size == 20
    assert solve(game, deck="1 Win, 3 Lose").mean == pytest.approx(0.5)
    assert solve(game, deck="1 Win, 3 Lose", copies=2, remove="Lose")[1].deck_size == 7


def test_a_deck_file_brings_definitions_but_no_condition(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('deck = "2 Win, 2 Lose"\ngiven = "count(win) == 1"\n[define]\nneed = 2')
    assert solve(DRAW, deck=path).mean == pytest.approx(1 / 6)
    assert solve(DRAW, deck=path, define="need=1").mean == pytest.approx(5 / 6)


def test_a_new_definition_comes_before_those_that_use_it():
    assert solve(DRAW, define=["one=1", "two=one + one", "need=two"]).mean == pytest.approx(0.1)


def test_pays():
    assert solve(PAID, pay={"Pair": 1.5}).mean == pytest.approx(0.5)
    assert solve(PAID | {"category": None}, pay="flush=0").mean == 0


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("blackjak", {}, "did you mean blackjack"),
        ("poker", {}, "name a .toml file"),
        ({"deck": "standard"}, {}, "has no script"),
        ({"define": {"script": "return 1"}}, {}, r"above \[define\]"),
        (DRAW, {"define": "needs=2"}, "did you mean need"),
        (DRAW, {"by": "mean=wins"}, "another column is called mean"),
        (DRAW, {"by": ["wins", "WINS"]}, "another column"),
        (DRAW, {"pay": "flush=5"}, "never calls pays"),
        (PAID, {"pay": "pare=5"}, "did you mean pair|choose from pair"),
        (BET, {"strategy": "bet"}, "names no choice"),
        (BET, {"known": "Win"}, "name no part"),
        (BET, {"known": "hand=2"}, "list the cards"),
        (BET, {"known": "hand=Win", "by": "act"}, "leave out --by"),
        (BET, {"chart": "act", "verify": True}, "leave out --verify"),
    ],
)
def test_mistakes(game, options, words):
    with pytest.raises(InputError, match=words):
        solve(game, **options)


@pytest.mark.parametrize("options", [{}, {"by": "act"}, {"known": "hand=Win"}, {"chart": "act"}])
def test_a_table_is_stored_and_drawn(tmp_path, options):
    table = solve(BET, **options)
    table.write_parquet(tmp_path / "t.parquet")
    stored = everyhand.read_parquet(tmp_path / "t.parquet")
    assert (type(stored), stored) == (type(table), table)
    assert stored.plot().get_suptitle().startswith("Bet, 5 cards")


@pytest.mark.parametrize(
    ("game", "options"),
    [(BET, {"by": WINS, "strategy": "act=bet"}), (PAID, {"pay": "pair=4/3"}), (DRAW, {})],
)
def test_a_row_has_enough_to_ask_again(game, options):
    [row, *_] = table = solve(game, **options)
    keys = {"deck": row.cards, "rules": row.rules, "script": row.script}
    again = solve(
        keys | {"sees": json.loads(row.sees or "null")},
        pay=json.loads(row.pays or "null"),
        by=json.loads(row.questions),
        strategy=json.loads(row.strategy),
    )
    assert [(r.job, r.probability) for r in again] == [(r.job, r.probability) for r in table]


def test_bundled_scripts_are_listed_and_copied(cli):
    assert [row["name"] for row in cli.rows("solve")] == list(SCRIPTS.files())
    cli("solve", "red-dog", "--copy", "mine.toml")
    rows = cli.rows("solve", "mine.toml", "--ranks", "9-A")
    assert rows[0]["mean"] == solve("red-dog", ranks="9-A").mean
    assert rows[0]["deck_size"] == 24


def test_a_small_script_imports_no_large_library(cli):
    log = cli("solve", "pokemon-prizes", python=("-X", "importtime", "-m", "everyhand")).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "everyhand._commands.solve.answering" in imported
    assert not imported & {"numpy", "pyarrow", "matplotlib", "rich"}


@pytest.mark.parametrize(
    "define",
    [
        {"cards_drawn": "need + 2"},
        {"cards_drawn": "more", "more": "need + 2"},
        {"more": "need + 2", "cards_drawn": "more"},
    ],
)
def test_a_changed_definition_may_use_one_that_the_file_has_later(define):
    assert solve(DRAW, define=define).mean == pytest.approx(0.9)


def test_definitions_that_use_each_other_are_refused():
    with pytest.raises(InputError):
        solve(DRAW, define={"cards_drawn": "need", "need": "cards_drawn"})


def test_the_results_say_what_the_player_sees():
    assert "chooses on seeing only: hand." in repr(solve(BET))
    assert "chooses without seeing a card" in repr(solve(BET | {"sees": []}))
    assert "chooses" not in repr(solve(DRAW))


def test_a_report_of_varied_decks_lists_the_users_own(cli, tmp_path):
    cli("solve", "land-drops", "--vary", "land=22-23", "--report", "lands.md")
    cards = (tmp_path / "lands.md").read_text("utf-8").partition("## Cards")[2]
    assert "| Land  |    24 |" in cards
