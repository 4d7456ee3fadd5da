"""Division is exact, and the lowest of no cards never passes for a number."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import inf, isnan, nan

import pytest

from everyhand import InputError, classify, odds


def answers(question, **options):
    return [(row.value, row.count) for row in odds(question, **options) if row.count]


@pytest.mark.parametrize(
    ("question", "of_rank"),
    [
        ("sum(rank) / (count(K) + 1) / 10000000000", lambda r: Fraction(r, 1 + (r == 13)) / 10**10),
        ("sum(rank) / (count(K) + 1) * 0.000000001", lambda r: Fraction(r, 1 + (r == 13)) / 10**9),
        ("1 / (sum(rank) + 100000000000)", lambda r: Fraction(1, r + 10**11)),
        ("-1 / (sum(rank) + 0.0000000001)", lambda r: -1 / (r + Fraction(1, 10**10))),
        ("100000000000000000000 / sum(rank)", lambda r: Fraction(10**20, r)),
        ("sum(rank) / (2 * sum(rank))", lambda r: Fraction(1, 2)),
        ("1 / min(sum(rank) * 10000000000000, 7)", lambda r: Fraction(1, 7)),
    ],
)
def test_a_quotient_is_exact(question, of_rank):
    expected = Counter(float(of_rank(rank)) for rank in range(2, 15) for _ in range(4))
    assert answers(question, draw=1) == sorted(expected.items())


def test_a_quotient_that_cannot_be_exact_is_refused():
    with pytest.raises(InputError, match="divisor of over 12 digits"):
        odds("1 / (sum(rank) + 10000000000000)", draw=1)
    with pytest.raises(InputError, match="past their 15th digit"):
        odds("1 + count(A) / 100000000000000000000", draw=1)


@pytest.mark.parametrize(
    ("question", "without_number"),
    [
        ("lowest(rank, hearts) // 1000000000000", 39),
        ("lowest(rank, hearts) - lowest(rank, spades)", 52),
        ("1 / lowest(rank, hearts)", 39),
        ("0 * lowest(rank, hearts)", 39),
        ("20 % lowest(rank, hearts)", 39),
        ("sum(lowest(rank, hearts) - rank)", 39),
        ("sum(rank / lowest(rank, hearts))", 39),
        ("sum(min(rank, lowest(rank, hearts)))", 0),
        ("min(lowest(rank, hearts), lowest(rank, spades))", 26),
        ("min(lowest(rank, hearts), 100000000000000000000) / 2", 0),
        ("count(rank in (lowest(rank, hearts), 3))", 0),
        ("distinct(rank - lowest(rank, hearts))", 0),
    ],
)
def test_what_is_worked_out_from_the_lowest_of_no_cards_is_no_number(question, without_number):
    assert dict(answers(question, draw=1)).get(None, 0) == without_number


def test_a_condition_can_rule_out_the_lowest_of_no_cards():
    found = answers(
        "sum(lowest(rank, hearts) - rank)", deck="2h 5h 9s", draw=2, given="count(hearts) > 0"
    )
    assert found == [(-7, 1), (-4, 1), (-3, 1)]
    assert classify("2h 9s", [[0], [1]], "1 / lowest(rank, hearts)").tolist() == [0.5, inf]


def test_a_sum_of_measures_may_stand_beside_a_value_of_a_card():
    assert answers("sum(count(hearts) + count(spades) + rank)", deck="2h 9s", draw=2) == [(15, 1)]
    assert answers("sum((count(hearts) + 2) * rank)", deck="2h 9s", draw=2) == [(33, 1)]


CARDS = ["2h", "5h", "3s", "5s", "4c", "7d"]
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "min": min,
    "max": max,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def applied(op, a, b):
    if op[0] in "<>=!":
        return Fraction(not isnan(a) and not isnan(b) and OPERATORS[op](a, b))
    if isnan(a) or isnan(b) or (op in ("/", "//", "%") and abs(b) == inf):
        return nan
    if abs(a) == inf and op in ("//", "%"):
        return a / b if op == "//" else nan
    result = OPERATORS[op](a, b)
    return result if isinstance(result, float) else Fraction(result)


def lowest(suit):
    return lambda hand, _: min((Fraction(c[0]) for c in hand if c[1] == suit), default=inf)


LOWEST = [("lowest(rank, hearts)", lowest("h")), ("lowest(rank, spades)", lowest("s"))]
NONZERO = [*LOWEST, ("-3", lambda *_: Fraction(-3)), ("0.5", lambda *_: Fraction(1, 2))]
OF_DRAW = [*NONZERO, ("count(clubs)", lambda hand, _: Fraction("4c" in hand))]
OF_CARD = [*LOWEST, ("(rank - 4)", lambda _, card: Fraction(card[0]) - 4)]


def expression(rng, leaves, depth):
    """Its text, and a function of the hand and the card that gives its value."""
    if not depth:
        return rng.choice(leaves)
    op = rng.choice([*OPERATORS, "+", "-", "-", "*", "min", "max", "if"])
    left, a = expression(rng, leaves, depth - 1)
    right, b = expression(rng, leaves, rng.randrange(depth))
    if op in ("/", "//", "%"):
        right, b = rng.choice(NONZERO)
    if op == "if":
        text = f"({right} if {left} + count(A) else 1)"
        return text, lambda *at: b(*at) if applied("!=", a(*at), 0) else Fraction(1)
    text = f"{op}({left}, {right})" if op.isalpha() else f"(({left}) {op} ({right}))"
    return text, lambda *at: applied(op, a(*at), b(*at))


def check(text, of_hand):
    values = [of_hand(hand) for hand in combinations(CARDS, 2)]
    expected = Counter(float(value) if abs(value) < inf else None for value in values)
    assert dict(answers(f"0 + {text}", deck=" ".join(CARDS), draw=2)) == expected, text
    above = sum(value > 0 for value in values)
    # In a deal, a comparison with a min or a max is taken apart.
    dealt = odds(f"{text} > 0", deck=" ".join(CARDS), deal="mine=1,yours=1")
    assert dealt[True].count == 2 * above, text


def test_arithmetic_on_the_draw_agrees_with_working_out_each_hand():
    rng = random.Random(1)
    for _ in range(150):
        text, value = expression(rng, OF_DRAW, 3)
        check(text, lambda hand, value=value: value(hand, None))


@pytest.mark.parametrize(("name", "op"), [("sum", "+"), ("highest", "max"), ("lowest", "min")])
def test_arithmetic_on_a_card_agrees_with_working_out_each_hand(name, op):
    rng = random.Random(2)
    for _ in range(20):
        (text, value), (own, of_card) = expression(rng, OF_CARD, 1), OF_CARD[-1]
        inner = rng.choice(["+", "*", "min", "max"])

        def of_hand(hand, inner=inner, value=value, of_card=of_card):
            return applied(op, *(applied(inner, value(hand, c), of_card(hand, c)) for c in hand))

        joined = f"{inner}({text}, {own})" if inner.isalpha() else f"{text} {inner} {own}"
        check(f"{name}({joined})", of_hand)
