"""Values of the wrong type or shape, given to the Python API."""

import itertools

import numpy as np
import pytest

import everyhand
from everyhand import Category, Deck, InputError, Rules, balatro, count

HUGE = 10**5000
REFUSED = {
    "an array of no dimension as cards": lambda: count(np.array("As")),
    "an array of no dimension as an order": lambda: Rules(order=np.array(5)),
    "a huge draw": lambda: count(draw=HUGE),
    "a list with a huge number": lambda: count(threads=[HUGE]),
    "a mapping as a draw": lambda: count(draw={5: 8}),
    "bytes as a draw": lambda: count(draw=bytearray(b"5")),
    "text as verify": lambda: count(verify="no"),
    "text as force": lambda: count(force="no"),
    "a switch as progress": lambda: count(progress=True),
    "a set as an order": lambda: Rules(order={"pair", "flush"}),
    "an unknown option after the rules": lambda: Rules("poker shortcat"),
    "an option twice": lambda: Rules("poker smeared no-smeared"),
    "an empty seed": lambda: Deck.load("erratic", seed=""),
    "a bad seed that is not used": lambda: Deck.load(seed=1.5),
    "a deck's name": lambda: Deck("As", name=None),
    "a deck's rules": lambda: Deck("As", rules=5),
    "a deck's draw": lambda: Deck("As", draw=range(-1, 3)),
    "a deck's hand size": lambda: Deck("As", hand_size="8"),
    "a deck's seed": lambda: Deck("As", seed=2**63),
    "a path that no system has": lambda: everyhand.read_parquet("\ud800.parquet"),
    "an array as a row's draw": lambda: count()[np.array([5, 6]), "flush"],
    "a number as a joker": lambda: balatro.score(play="As", joker=5),
    "a set as the jokers": lambda: balatro.score(play="As", joker={"joker", "cavendish"}),
    "a number as the levels": lambda: balatro.score(play="As", level=5),
    "a huge level": lambda: balatro.score(play="As", level={"pair": HUGE}),
    "a number as a blind": lambda: balatro.score(play="As", blind=5),
    "a number as a category": lambda: balatro.score(play="As", most_played=1.5),
    "text as plasma": lambda: balatro.score(play="As", plasma="no"),
    "a list as a score's draw": lambda: balatro.count(draw=[5, 6]),
    "a huge target": lambda: balatro.blind(chips=HUGE),
    "not a number as a target": lambda: balatro.blind(chips=float("nan")),
    "a switch as an ante": lambda: balatro.blind(ante=True),
    "a huge stake": lambda: balatro.blind(ante=1, stake="9" * 5000),
    "an array as what to buy": lambda: balatro.upgrades(buy=np.array([1, 2])),
    "a number as a measure": lambda: balatro.upgrades(by=1),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_value_is_an_input_error(case):
    with pytest.raises(InputError):
        REFUSED[case]()


def test_a_deck_reads_its_defaults_as_count_does():
    deck = Deck("As Kh Qd", rules="poker", draw=[3, 2])
    assert {deck} == {Deck("As Kh Qd", rules=Rules("poker"), draw="2-3")}
    assert deck.draw == (2, 3)


def test_fields_override_the_options_after_a_rule_set():
    rules = Rules("Poker smeared shortcut order=flush,pair", smeared=False)
    assert rules == Rules("poker", smeared=False, shortcut=True, order=["flush", "pair"])
    assert eval(repr(rules)) == rules
    assert Rules("short deck") == Rules("short-deck")


def test_a_table_contains_what_it_can_look_up():
    table = count(rules="poker")
    assert all(key in table for key in ("Flush", Category.PAIR, (5, "flush"), table["pair"]))
    assert not any(key in table for key in ("flush_five", "flsh", (8, "flush"), 0))
    assert next(reversed(table)).category == "high_card"


def test_a_small_memory_cap_is_given_in_bytes():
    with pytest.raises(everyhand.Error, match="more than 4 bytes"):
        count(max_memory="4")


def test_deck_checks_options_that_it_does_not_need(cli):
    assert "threads" in cli.error("deck", "--threads", 0)


@pytest.mark.parametrize("draw", [range(1, 10**18, 2), itertools.count(1)])
def test_an_endless_list_of_draws_is_refused(draw):
    with pytest.raises(everyhand.InputError, match="lists over"):
        everyhand.count(draw=draw)
