"""Pot odds, and the verdict of `outs` on a call."""

import pytest

from everyhand import holdem


@pytest.mark.parametrize(
    ("pot", "call", "needed", "pays", "verdict"),
    [
        (300, 200, 0.4, [False, False], "fold"),
        (300, 100, 0.25, [False, True], "call if all-in"),
        (38, 9, 9 / 47, [True, True], "call"),
        (0, 0, 0, [True, True], "check"),
    ],
)
def test_pot_odds_on_the_flop(pot, call, needed, pays, verdict):
    table = holdem.outs("4cTc", "2c 8c Kd", target="flush", pot=pot, call=call)
    assert {(row.needed, row.verdict) for row in table} == {(needed, verdict)}
    assert [row.pays for row in table if row.pays is not None] == pays
    assert f"Verdict: {verdict}." in repr(table)


@pytest.mark.parametrize(
    ("board", "against", "verdict"),
    [(None, "QsQc", "call"), ("Qh7h2c", "QsQc", "fold"), ("Qh7h2c3h9d", "QQ, 54s", "call")],
)
def test_equity_gives_the_verdict_against_opponents(board, against, verdict):
    table = holdem.outs("AhKh", board, against=against, pot=300, call=200)
    row = table["equity"]
    assert row.probability == holdem.equity("AhKh", against, board=board)[1].equity
    assert (row.verdict, row.pays) == (verdict, verdict == "call")
    assert f"Verdict: {verdict}." in repr(table)


@pytest.mark.parametrize(
    ("board", "target", "reason"),
    [
        (None, None, "no outs before the flop"),
        ("Qh7h2c3d9d", None, "no outs on the river"),
        ("QhJhTh", None, "no holding beats this hand"),
        ("QdQs2c", "pair", "already as good as its target"),
        ("KcKs2d", None, "is excellent already"),
        ("Ad7h2c", "flush", "already, and may need no out"),
    ],
)
def test_no_verdict_where_outs_cannot_give_one(board, target, reason):
    table = holdem.outs("AhKh", board, target=target, pot=300, call=200)
    assert (table[0].needed, table[0].verdict) == (0.4, None)
    assert reason in repr(table)


def test_a_simulated_equity_is_labelled_and_may_be_too_close():
    options = {"method": "monte-carlo", "trials": 2_000, "seed": 3}
    share = holdem.equity("AhKh", "QQ+", **options)[1].equity
    table = holdem.outs("AhKh", against="QQ+", pot=1 - share, call=share, **options)
    row = table["equity"]
    assert row.low < row.probability == share < row.high
    assert (row.exact, row.pays, row.verdict) == (False, None, "too close")
    assert "~ An estimate" in repr(table)


def test_outs_that_seldom_win_give_no_call():
    table = holdem.outs("3c4d", "9h 8h 7h", pot=150, call=20)
    assert holdem.equity("3c4d", "random", board="9h 8h 7h")[1].equity < 0.125
    assert table["hit", "river"].probability > 0.24
    assert table[0].verdict is None
    assert "equity against any hand is too low" in repr(table)
