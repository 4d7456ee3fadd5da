"""Printing a table uses only its rows."""

import pytest

from everyhand import _core, holdem

TABLES = {
    "equity": lambda: holdem.equity("AhKh", "5%", board="Qh7h2c", by_street=True, trials=100),
    "hand": lambda: holdem.hand("AhKh", "Qh7h2c"),
    "outs before the flop": lambda: holdem.outs("AhKh", against="5%", pot=30, call=10),
    "outs on the flop": lambda: holdem.outs("AhKh", "Qh7h2c", against="5%", pot=30, call=10),
    "starting hands": holdem.starting_hands,
    "match": lambda: holdem.match("groups", "caller", hands=4),
}


@pytest.mark.parametrize("name", TABLES)
def test_printing_never_calls_the_engine(name, monkeypatch):
    table = TABLES[name]()
    monkeypatch.setattr("everyhand.holdem._preflop._known", None)
    for function in dir(_core):
        if function.startswith("holdem_"):
            monkeypatch.delattr(_core, function)
    assert repr(table)


@pytest.mark.parametrize(
    ("against", "has_range"),
    [(None, False), ("QsQc", False), ("QsQc:0.5", False), ("QQ", True), (["QsQc", "JJ"], True)],
)
@pytest.mark.parametrize("dead", [None, "2c 2d"])
def test_preflop_outs_mention_a_range_only_if_there_is_one(against, has_range, dead):
    table = holdem.outs("AhKh", against=against, dead=dead)
    assert ("a range may hold" in repr(table)) == has_range
