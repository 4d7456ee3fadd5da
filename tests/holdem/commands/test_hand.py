"""`holdem hand` and the grades, against a slow count of every other holding."""

import random
from collections import Counter
from itertools import combinations

import pytest

import everyhand
from everyhand import holdem
from everyhand.holdem._cards import DECK, codes, read_plain
from everyhand.holdem._holdings import grade
from everyhand.holdem._naming import GRADES
from tests.reference.holdem import category, value_of
from tests.released.record import FIRST

SAMPLE = FIRST / "tables" / "hand.parquet"


def graded(cards, board):
    return grade(codes(read_plain(cards)), codes(read_plain(board)))


@pytest.mark.parametrize(
    ("cards", "board", "name", "five"),
    [
        ("Ah9c", "Kd 7s 2c", "Ace high, king kicker", "Ah Kd 9c 7s 2c"),
        ("6h6c", "Kd 7s 2c", "Pair of sixes, king kicker", "6h 6c Kd 7s 2c"),
        ("AhKh", "Kd 9s 9c 2d 2c", "Two pair, kings and nines, ace kicker", "Kh Kd 9s 9c Ah"),
        ("2h2d", "Kd 7s 2c", "Three of a kind, twos, king kicker", "2h 2d 2c Kd 7s"),
        ("Ah2d", "3c 4s 5h Kd", "Straight, five high", "5h 4s 3c 2d Ah"),
        ("Ah6d", "3c 4s 5h 2d", "Straight, six high", "6d 5h 4s 3c 2d"),
        ("2h3h", "Qh 9h 7h 4h", "Flush, queen high", "Qh 9h 7h 4h 3h"),
        ("3h3d", "3s Ac Ad", "Full house, threes full of aces", "3s 3h 3d Ad Ac"),
        ("3h3d", "3s 3c 2d Jd", "Four of a kind, threes, jack kicker", "3s 3h 3d 3c Jd"),
        ("Ac2c", "3c 4c 5c 6d", "Straight flush, five high", "5c 4c 3c 2c Ac"),
        ("AsKs", "Qs Js Ts 9s", "Royal flush", "As Ks Qs Js Ts"),
    ],
)
def test_names_and_playing_order(cards, board, name, five):
    row = holdem.hand(cards, board)[0]
    assert (row.name, row.best_five) == (name, five)


def test_the_board_plays_when_the_hand_adds_nothing():
    table = holdem.hand("9h2d", "9s 8c 7d 6h 5s")
    assert "Best five: 9s 8c 7d 6h 5s (the board plays)" in repr(table)


@pytest.mark.parametrize(
    ("board", "nuts", "holdings", "combos"),
    [
        ("Kd 7s 2c", "Three of a kind, kings, seven kicker", "KK", 3),
        ("9d 8s 7c", "Straight, jack high", "JT", 16),
        ("Kh 7h 2h", "Flush, ace high", "AhQh", 1),
        ("Kh Qh Jh Th 2c", "Royal flush", "Ah with any card", 46),
        ("7h 7d 7s 7c 2c", "Four of a kind, sevens, ace kicker", "any A", 178),
        ("7h 7d 7s Kc 2c", "Four of a kind, sevens, ace kicker", "A7", 4),
        ("Ah Kd Qs Jc Tc", "Straight, ace high", "any two cards", 1081),
    ],
)
def test_nuts(board, nuts, holdings, combos):
    row = holdem.hand("3d4d", board)[0]
    assert (row.nuts, row.nuts_holdings, row.nuts_combos) == (nuts, holdings, combos)


def test_nuts_and_categories_come_from_the_board_alone():
    row = holdem.hand("3d2d", "3s 3h 2c")[0]
    assert row.nuts_holdings == "33"
    assert row.possible_categories == "four_of_a_kind full_house three_of_a_kind two_pair pair"
    assert (row.holdings_four_of_a_kind, row.better, row.grade) == (0, 0, "nuts")


@pytest.mark.parametrize("seed", range(6))
def test_against_a_slow_count(seed):
    dealt = random.Random(seed).sample(DECK, 5 + seed % 3)
    cards, board = dealt[:2], dealt[2:]
    rest = [card for card in DECK if card not in board]
    values = {pair: value_of([*pair, *board]) for pair in combinations(rest, 2)}
    others = [found for pair, found in values.items() if not set(pair) & set(cards)]
    own, row = value_of(dealt), holdem.hand(cards, board)[0]
    assert value_of(row.best_five.split()) == own
    assert set(row.best_five.split()) <= set(dealt)
    assert row.category == category(own)
    assert row.holdings == len(others)
    assert row.worse == sum(other < own for other in others) / len(others)
    assert row.tied == others.count(own) / len(others)
    assert row.better == sum(other > own for other in others) / len(others)
    assert row.strength == pytest.approx(row.worse + row.tied / 2)
    assert row.nuts_combos == list(values.values()).count(max(values.values()))
    assert set(row.possible_categories.split()) == set(map(category, values.values()))
    counts = Counter(map(category, others))
    assert {name: getattr(row, f"holdings_{name}") for name in counts} == counts
    assert row.grade == graded(cards, board)


@pytest.mark.parametrize("board", ["3s 3h 2c", "3s 3h 2s"])
def test_grades_of_every_made_hand_on_three_three_two(board):
    grades = {}
    for pair in combinations([card for card in DECK if card not in board.split()], 2):
        ranks = Counter(card[0] for card in [*pair, *board.split()])
        shape = ranks["3"], max(count for rank, count in ranks.items() if rank != "3")
        grades.setdefault(shape, set()).add(graded(pair, board))
    assert grades[4, 1] == grades[3, 2] == {"nuts"}
    assert grades[2, 3] == {"excellent"}
    assert grades[2, 2] == {"very good"}


def test_grades_follow_the_documented_thresholds():
    board = "Kd 9s 4c 2h"
    floors = {"excellent": 0.95, "very good": 0.75, "good": 0.6, "playable": 0.45, "bad": 0.25}
    hands = ["KsKh", "9h9d", "KsQh", "9h8h", "4h3h", "2s3s", "AhQh", "AhTh", "QhJh", "JhTh", "6h5h"]
    rows = [holdem.hand(cards, board)[0] for cards in hands]
    for row in rows[1:]:
        assert row.grade == next(
            (g for g, low in floors.items() if row.strength >= low), "terrible"
        )
    assert tuple(dict.fromkeys(row.grade for row in rows)) == GRADES


@pytest.mark.parametrize(
    ("cards", "short", "name"),
    [
        ("KhAh", "AKs", "Ace-king suited"),
        ("7c2d", "72o", "Seven-two offsuit"),
        ("6c6d", "66", "Pocket sixes"),
    ],
)
def test_before_the_flop(cards, short, name):
    table = holdem.hand(cards)
    row = table[0]
    assert (row.street, row.starting_hand, row.name) == ("preflop", short, name)
    assert (row.best_five, row.grade, row.nuts, row.worse) == (None,) * 4
    assert name in repr(table)


@pytest.mark.parametrize(
    ("cards", "board", "message"),
    [
        ("AhKh", "Ah 7s 2c", "Ah is in both the hand and the board"),
        ("AhAh", None, "Ah is twice in the hand"),
        ("AhKx", None, "Kx"),
        ("Ah", None, "a hand is two cards"),
        (None, None, "a hand is two cards"),
        ("AhKh", "7s 2c", "a board is 3, 4 or 5 cards"),
        ("AhKh", 7, "7"),
    ],
)
def test_bad_input(cards, board, message):
    with pytest.raises(everyhand.InputError, match=message):
        holdem.hand(cards, board)


def test_missing_row():
    with pytest.raises(KeyError, match=r"the first is table\[0\]"):
        holdem.hand("AhKh")["flush"]


def test_command_prints_and_saves(cli):
    shown = cli("holdem", "hand", "Ah", "Kh", "--board", "Kd 9s 9c", "--out", "hand.parquet").stdout
    assert shown.startswith("Ah Kh on Kd 9s 9c: Two pair, kings and nines, ace kicker\n")
    assert max(map(len, shown.splitlines())) <= 80
    # Three pairs of aces are better, and the six other ace-kings are equal.
    line = next(line for line in shown.splitlines() if line.startswith("Two Pair (yours)"))
    assert line.split()[-3:-1] == ["3", "6"]
    assert everyhand.read_parquet(cli.folder / "hand.parquet") == holdem.hand("AhKh", "Kd9s9c")


def test_command_explains_a_board_without_quotes(cli):
    assert "in quotes" in cli.error("holdem", "hand", "AhKh", "--board", "Kd", "9s", "9c")


def test_sample_of_format_1():
    table = everyhand.read_parquet(SAMPLE)
    assert table == holdem.hand("AhKh", "Kd 9s 9c")
    assert "Best five: Kh Kd 9s 9c Ah" in repr(table)
