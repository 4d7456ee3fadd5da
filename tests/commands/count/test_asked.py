"""`count` with categories of one's own, a condition, a deal, or the order of rarity."""

from math import comb

import pytest

import everyhand
from everyhand import InputError, count

# Three-card poker's published counts, from 22,100 hands.
THREE_CARDS = {"flush": "distinct(suit) == 1", "trips": "has(set(3))", "pair": "pair"}


def test_own_categories_end_with_nothing_and_share_a_folder_with_the_usual(tmp_path):
    table = count(draw=3, categories=THREE_CARDS, verify=True)
    assert [(row.category, row.count, row.contains) for row in table] == [
        ("flush", 1_144, 1_144),
        ("trips", 52, 52),
        ("pair", 3_744, 3_796),
        ("nothing", 17_160, 17_160),
    ]
    assert table.to_arrow().schema.equals(count().to_arrow().schema)
    row = table["Trips"]
    assert count(row.cards, row.draw, rules=row.rules)["trips"].job == row.job


def test_rarity_orders_each_size_by_what_draws_contain():
    own = count(draw=3, categories=THREE_CARDS, order="rarity")
    assert [row.category for row in own] == ["trips", "flush", "pair", "nothing"]
    for size in (5, 12):
        rows = [row for row in count(draw=[5, 12], order="rarity") if row.draw == size]
        assert [row.contains for row in rows] == sorted(row.contains for row in rows)
        ranked = count(draw=size, order=[row.category for row in rows])
        assert [row.count for row in rows] == [row.count for row in ranked]


def test_the_usual_categories_with_a_condition_or_a_deal():
    given = count(given="count(A) >= 3")
    assert given["four_of_a_kind"].count == 48
    assert given["full_house"].count == 4 * 12 * 6
    assert given["pair"].total == 48 + 4 * comb(48, 2)
    assert count(deal="hole=2,flop=3")["flush"].count == 5_108 * comb(5, 2)


def test_the_command(cli):
    options = ("--draw", 2, "--define", "high=rank >= J", "--category", "big=has(set(2, high))")
    rows = cli.rows("count", *options, "--category", "Pair")
    assert [(row["category"], row["count"]) for row in rows] == [
        ("big", 24),
        ("pair", 54),
        ("nothing", 1_248),
    ]
    assert "Big" in cli("show", "outputs").stdout


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: count(categories="count(A) > 1"), "has no name"),
        (lambda: count(categories=["a=pair", "A=flush"]), "more than one"),
        (lambda: count(categories={"nothing": "pair"}), "another name"),
        (lambda: count(categories={"a": "rank > 5"}), "category a: rank > 5 is about one card"),
        (lambda: count(categories="pair", order="flush"), "strongest first"),
        (lambda: everyhand.discard(given="pair"), "given does not apply"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()


@pytest.mark.parametrize(
    "deck",
    [
        '"Mountain"*2 "Bolt"*2 joker*2',
        "{ranks=1-6 suits=Cups,Coins} 1_Cups*2 2_Cups 3_Cups 4_Coins 5_Cups:wild 6_Cups "
        'joker "Fool":rank=4 "Skip":suit=Cups',
    ],
)
@pytest.mark.parametrize("four_fingers", [False, True])
def test_the_language_agrees_with_the_kernels_on_cards_of_ones_own(deck, four_fingers):
    kernels, asked = (
        [
            (row.count, row.contains)
            for row in count(deck, "2-6", four_fingers=four_fingers, given=given, verify=True)
        ]
        for given in (None, "true")
    )
    assert asked == kernels
