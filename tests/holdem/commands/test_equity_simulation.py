"""Simulated equity: when it is used, how long it runs, and whether its intervals are honest."""

import math
import re

import pytest

from everyhand import InputError, _core
from everyhand._base.intervals import wilson_interval
from everyhand.holdem import equity
from everyhand.holdem._estimates import Shares, default_trials

RUNS = 300


def simulate(*players, **options):
    return equity(*players, method="monte-carlo", **options)


@pytest.mark.parametrize(
    ("players", "board", "most"),
    [
        ("AhKh QsQc", "", 0.99),
        ("AsKs AdKc", "QsJsTh2d", 0.99),
        ("AA,KK:0.3,AKs KK+,AK AKs,AQs:0.5,QQ", "2c7d9h", 0.99),
        # One deal in 990 goes the other way, so many runs never see it.
        ("AsAh 2d2c", "AdKh8s", 1),
    ],
)
def test_the_interval_covers_the_exact_equity_19_times_in_20(players, board, most):
    exact = equity(*players.split(), board=board, method="exact")
    runs = [simulate(*players.split(), board=board, trials=1_000, seed=n) for n in range(RUNS)]
    for row in exact:
        assert 0 < row.equity < 1
        covered = sum(run[row.player].low <= row.equity <= run[row.player].high for run in runs)
        assert 0.91 <= covered / RUNS <= most


@pytest.mark.parametrize(
    ("players", "board"),
    [
        # Dealing these one after another, and redrawing on a clash, is several points out.
        ("AA,72s AA,KK AK,QQ:0.2", "2c7d9hJs"),
        ("AhKh random QQ+:0.5,22", "2h7h9cTd"),
        ("AsKd random random", "Ah9c7d4s2h"),
    ],
)
def test_a_long_run_is_unbiased(players, board):
    exact = equity(*players.split(), board=board, dead="3c", method="exact")
    simulated = simulate(*players.split(), board=board, dead="3c", trials=1_000_000)
    for row, estimate in zip(exact, simulated, strict=True):
        expected = pytest.approx((row.win, row.tie, row.equity), abs=0.002)
        assert (estimate.win, estimate.tie, estimate.equity) == expected


def test_the_interval_is_the_usual_one_away_from_the_ends():
    row = simulate("AhKh", "QsQc", board="2h7h9c", trials=100_000)[1]
    reach = 1.96 * math.sqrt(row.equity * (1 - row.equity) / 100_000)
    assert (row.tie, row.deals, row.exact) == (0, 100_000, False)
    assert (row.equity - row.low, row.high - row.equity) == pytest.approx((reach, reach), rel=1e-3)


@pytest.mark.parametrize("wins", [0, 1, 7, 40])
def test_the_interval_of_wins_and_losses_reaches_as_far_as_wilsons(wins):
    share = wins / 100
    _, high = Shares(share, 0, share, share * (1 - share)).interval(100)
    assert high == pytest.approx(wilson_interval(share, 100)[1], rel=1e-4)


def test_trials_that_all_agree_still_leave_room():
    won, lost = simulate("AsKs", "2d2c", board="QsJsTs", trials=1_000)
    assert (won.equity, won.high, lost.equity, lost.low) == (1, 1, 0, 0)
    assert 0.003 < 1 - won.low < 0.004
    assert 0.003 < lost.high < 0.004
    split = simulate("2c3d", "4c5d", board="AsKsQsJsTs", trials=1_000)[1]
    assert 0.498 < split.low < 0.4985 < split.equity < 0.5015 < split.high < 0.502
    single = simulate("AA", "KK", trials=1)[1]
    assert single.high - single.low > 0.75


def test_the_seed_alone_decides():
    def run(text="QQ+,AKs:0.5", **options):
        return [row.equity for row in simulate(text, "22+", opponents=2, trials=300_001, **options)]

    assert run(threads=1) == run(threads=3) == run("AKs@50 QQ KK AA") != run(seed=1)


@pytest.mark.parametrize(("precision", "reach"), [(0.002, 0.002), ("0.5%", 0.005)])
@pytest.mark.parametrize("players", ["AA KK 72o", "AsAh AdAc"])
def test_precision_is_met_without_waste(players, precision, reach):
    table = simulate(*players.split(), precision=precision)
    widest = max(max(row.high - row.equity, row.equity - row.low) for row in table)
    assert 0.6 * reach < widest <= reach
    # The pilot sizes the run and has no other part in it.
    assert table == simulate(*players.split(), trials=table[1].deals)


@pytest.mark.parametrize(
    ("costs", "exact", "deals"),
    [((2, 1e-7), True, 6 * 990), ((2.01, 1e-4), False, 20_000), ((1, math.inf), True, 6 * 990)],
)
def test_auto_goes_by_the_nominal_cost(costs, exact, deals, monkeypatch):
    monkeypatch.setattr(_core, "holdem_costs", lambda spot, run: costs)
    row = equity("AhKh", "QQ", board="2h7h9c")[1]
    assert (row.exact, row.deals) == (exact, deals)


def test_default_trials_are_round():
    costs = [1e-9, 2e-7, 3e-7, 9e-7, 1.5e-6, 1]
    assert list(map(default_trials, costs)) == [10**7, 10**7, 5 * 10**6, 2 * 10**6, 10**6, 1_000]


def test_auto_uses_trials_only_if_it_simulates():
    quick, slow = equity("AA", "KK", trials=500), equity("AA", opponents=5, trials=500)
    assert (quick.method, slow.method, slow[6].deals) == ("exact", "monte-carlo", 500)
    assert "--method monte-carlo" in quick.notes[0]
    assert slow.notes == ()
    assert "~ An estimate from 500 trials" in repr(slow)


@pytest.mark.parametrize("method", ["auto", "exact", "monte-carlo"])
@pytest.mark.parametrize("players", [["AA"] * 3, ["QQ+,AK"] * 9, ["A2+"] * 5, ["Ax", "22+"] * 5])
def test_ranges_that_cannot_be_dealt_together(players, method):
    with pytest.raises(InputError, match="cannot be dealt together"):
        equity(*players, method=method)


def test_crowded_ranges_get_an_answer():
    table = equity(*["QQ+,AK"] * 6, method="monte-carlo", trials=20_000)
    assert [row.equity for row in table] == pytest.approx([1 / 6] * 6, abs=0.01)


def test_ranges_that_need_every_ace_get_an_answer():
    table = simulate(*["A2+"] * 4, trials=20_000)
    assert [row.equity for row in table] == pytest.approx([1 / 4] * 4, abs=0.01)


def test_progress_can_stop_the_work():
    def stop(share):
        assert 0 <= share <= 1
        raise TimeoutError

    with pytest.raises(TimeoutError):
        simulate("AA", "KK", trials=10**13, force=True, progress=stop)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trials": 0}, "trials must be a whole number"),
        ({"trials": 1e6}, "trials must be a whole number"),
        ({"trials": 10, "precision": 0.01}, "give one"),
        ({"trials": 10, "method": "exact"}, "takes no trials"),
        ({"precision": 0.01, "method": "exact"}, "takes no precision"),
        ({"precision": 0}, "precision must be from"),
        ({"precision": 1}, "0.001 or 0.1%, not 1"),
        ({"precision": "nan"}, "not 'nan'"),
        ({"precision": "inf"}, "not 'inf'"),
        ({"precision": "fine"}, "not 'fine'"),
        ({"seed": -1}, "seed must be"),
        ({"trials": 10**13, "method": "monte-carlo", "threads": 1}, "add --force"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        equity("AA", "KK", **options)


def test_the_command_passes_its_options_on(cli):
    options = ["--opponents", 2, "--dead", "2c", "--board", "2h7h9c", "--by-street", "--seed", 7]
    rows = cli.rows("holdem", "equity", "AhKh", "--method=monte-carlo", "--precision=1%", *options)
    table = simulate(
        "AhKh", opponents=2, dead="2c", board="2h7h9c", by_street=True, seed=7, precision=0.01
    )
    assert rows == table.to_arrow().to_pylist()
