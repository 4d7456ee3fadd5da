"""The verdict of `equity` on a call."""

import pytest

from everyhand import InputError, holdem


@pytest.mark.parametrize(
    ("call", "ending"),
    [(15, "needs 12.0000%. Verdict: call"), (55, "needs 33.3333%. Verdict: fold")],
)
def test_the_verdict_is_for_the_first_player_on_the_last_street(call, ending):
    # Of 44 cards, seven hearts win; the other two give the set a full house.
    table = holdem.equity("AhKh", "QsQd", board="Qh7h2c3s", pot=110, call=call, by_street=True)
    assert "player 1 has 15.9091%" in table.notes[-1]
    assert ending in table.notes[-1]


def test_any_number_of_ranges_get_a_verdict():
    table = holdem.equity("AA", opponents=4, trials=2_000, pot=100, call=10)
    assert "has ~" in table.notes[-1]
    assert "Verdict: call" in table.notes[-1]


def test_a_pot_needs_a_call():
    with pytest.raises(InputError, match="call is missing"):
        holdem.equity("AhKh", "QsQd", pot=100)
