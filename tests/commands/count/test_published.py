"""Tables that others have published."""

from math import comb
from typing import NamedTuple

import pytest

import everyhand
from everyhand import Deck, Rules
from tests.reference.categories import CATEGORIES

# The figures below run from five of a kind down to high card, in the usual order.
NAMES = CATEGORIES[2:]


class Published(NamedTuple):
    source: str
    deck: str
    draw: int
    counts: str
    remove: str = ""
    add: str = ""


TABLES = {
    "five cards": Published(
        "OEIS A002761", "standard", 5, "0 4 36 624 3744 5108 10200 54912 123552 1098240 1302540"
    ),
    "six cards": Published(
        "Wizard of Odds",
        "standard",
        6,
        "0 188 1656 14664 165984 205792 361620 732160 2532816 9730740 6612900",
    ),
    "seven cards": Published(
        "OEIS A002879",
        "standard",
        7,
        "0 4324 37260 224848 3473184 4047644 6180020 6461620 31433400 58627800 23294460",
    ),
    "eight cards": Published(
        "Wizard of Odds",
        "standard",
        8,
        "0 64860 546480 2529262 45652128 50850320 67072620 38493000 257760900 236092500 53476080",
    ),
    "one joker": Published(
        "OEIS A053080",
        "standard",
        5,
        "13 24 180 3120 6552 7804 20532 137280 123552 1268088 1302540",
        add="joker",
    ),
    "two jokers": Published(
        "OEIS A053083",
        "standard",
        5,
        "78 84 540 9360 9360 11388 34704 232968 123552 1437936 1302540",
        add="joker*2",
    ),
    "deuces wild": Published(
        "Wizard of Odds",
        "standard",
        5,
        "672 484 2068 31552 12672 14472 62232 355080 95040 1225008 799680",
        remove="2s 2h 2d 2c",
        add="joker*4",
    ),
    "short deck, five cards": Published(
        "playpip/pip-web", "short", 5, "0 4 20 288 1728 480 6120 16128 36288 193536 122400"
    ),
    "short deck, seven cards": Published(
        "playpip/pip-web",
        "short",
        7,
        "0 1860 8700 44640 633024 175560 1169940 607200 3157056 2316600 233100",
    ),
    "piquet": Published(
        "French Wikipedia, by way of meteofoot.com",
        "piquet",
        7,
        "0 1404 3900 26208 357504 59240 524960 263120 1421280 677160 31080",
    ),
}

# OEIS A143314: hands of n cards that contain a straight flush.
STRAIGHT_FLUSHES = {
    5: 40,
    6: 1844,
    7: 41584,
    8: 611340,
    9: 6588116,
    10: 55482100,
    11: 380126920,
    12: 2177910310,
    13: 10644616240,
    14: 45049914588,
    15: 167011924492,
    16: 547315800984,
    17: 1597026077496,
    18: 4173458163098,
    19: 9813490226056,
    20: 20841357619302,
    21: 40096048882028,
}


@pytest.mark.parametrize("method", ["grouped", "enumerate"])
@pytest.mark.parametrize("published", TABLES.values(), ids=TABLES)
def test_published_table(published, method):
    deck = Deck.load(published.deck)
    if published.remove:
        deck = deck.remove(published.remove)
    if published.add:
        deck = deck.add(published.add)
    # The short deck brings its own rules.
    rules = Rules() if published.deck == "short" else Rules(rule_set="poker")
    table = everyhand.count(deck, published.draw, rules=rules, method=method)
    expected = dict(zip(NAMES, map(int, published.counts.split()), strict=True))
    assert {row.category: row.count for row in table} == expected, published.source
    assert {row.total for row in table} == {sum(expected.values())}


def test_straight_flushes_in_large_hands():
    table = everyhand.count(draw=STRAIGHT_FLUSHES.keys())
    found = {draw: table[draw, "straight_flush"].contains for draw in STRAIGHT_FLUSHES}
    assert found == STRAIGHT_FLUSHES


def test_every_draw_size_matches_closed_forms():
    table = everyhand.count(draw="1-52")
    for draw in range(1, 53):
        total = comb(52, draw)
        assert sum(row.count for row in table if row.draw == draw) == total
        assert table[draw, "pair"].contains == total - comb(13, draw) * 4**draw
        assert table[draw, "royal_flush"].contains == with_a_whole_set(4, 5, draw)
        assert table[draw, "four_of_a_kind"].contains == with_a_whole_set(13, 4, draw)


def with_a_whole_set(sets, cards, draw):
    """Draws that hold all of at least one of some disjoint sets, by inclusion and exclusion."""
    return sum(
        (-1) ** (whole + 1) * comb(sets, whole) * comb(52 - whole * cards, draw - whole * cards)
        for whole in range(1, min(sets, draw // cards) + 1)
    )
