"""Discard advice against a plain expectimax, and the simulation against the exact search."""

from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import everyhand
from everyhand import Deck
from everyhand._base.intervals import wilson_interval
from tests.reference import categories as reference
from tests.reference import strategies
from tests.reference.expectimax import Expectimax, contained, throws
from tests.reference.strategies import package_rules, typed

EVERY_CHOICE = 10_000
FOUR_HEARTS = "Ah Kh 7h 2h 9s 9c 4d 3s"
TWO_PAIR = "Ah As 7h 7d 9s Jc 4d 3s"


def close(value):
    return pytest.approx(value, abs=1e-12)


def ask(cards, hand, rules, **options):
    targets = reference.ranking(rules)
    deck, hand = typed(cards, rules), hand and typed(hand, rules)
    return everyhand.discard(deck, hand, target=targets, rules=package_rules(rules), **options)


def check_every_choice(cards, size, rules, most_discards, vacancies=0):
    hand, pile = tuple(sorted(cards[:size])), tuple(sorted(cards[size:]))
    table = ask(
        cards,
        hand,
        rules,
        hand_size=size + vacancies,
        discards=range(most_discards + 1),
        top=EVERY_CHOICE,
    )
    assert all(row.exact and row.low is None and row.high is None for row in table)
    possible = contained(tuple(sorted(cards)), rules)
    for target in reference.ranking(rules):
        player = Expectimax(target, rules, size + vacancies)
        for discards in range(most_discards + 1):
            rows = [row for row in table if (row.target, row.discards) == (target, discards)]
            best = player.best(hand, pile, discards) if target in possible else 0
            if best == 0 or target in contained(hand, rules):
                assert [(row.discard, row.probability) for row in rows] == [("", best)]
            else:
                chances = {t: player.after(t, hand, pile, discards) for t in throws(hand)}
                check_ranking(rows, chances, rules)


def check_ranking(rows, chances, rules):
    listed = [row.probability for row in rows]
    decks = (Deck.load(typed([row.discard], rules)) for row in rows)
    thrown = [tuple(sorted(map(str, deck.cards))) for deck in decks]
    assert [row.choice for row in rows] == list(range(1, len(rows) + 1))
    assert len(set(thrown)) == len(thrown)
    assert listed == close([chances[cards] for cards in thrown])
    assert listed == close(sorted(listed, reverse=True))
    for chance in set(chances.values()) - {0}:
        assert close(chance) in listed


@pytest.mark.parametrize(
    ("deck_size", "hand_sizes", "discards"),
    [(13, (5, 7), 1), (11, (4, 5), 2), (9, (4, 6), 3), (11, (1, 3), 3)],
    ids=["one discard", "two discards", "a pile that runs out", "small hands"],
)
@settings(max_examples=15)
@given(data=st.data())
def test_every_choice_matches_the_expectimax(deck_size, hand_sizes, discards, data):
    rules, cards = data.draw(strategies.games(deck_size))
    check_every_choice(cards, data.draw(st.integers(*hand_sizes)), rules, discards)


@settings(max_examples=25)
@given(game=strategies.games(10), size=st.integers(1, 5), vacancies=st.integers(1, 4))
def test_a_short_hand_refills_as_in_the_expectimax(game, size, vacancies):
    rules, cards = game
    check_every_choice(cards, size, rules, 2, vacancies)


def test_a_short_hand_refills_in_a_simulation_too():
    question = {"hand": "Ah Kh 2c", "hand_size": 8, "target": "flush", "discards": 2, "top": 1}
    [best], [row] = (everyhand.discard(**question, budget=budget) for budget in (99, 0))
    assert (best.exact, row.exact, row.discard) == (True, False, best.discard)
    assert row.probability == pytest.approx(best.probability, abs=0.02)


def test_a_discard_from_the_most_ranks_and_suits():
    """A royal tells 80 kinds apart, and those of the hand come last."""
    deck = Deck.load(ranks="1-32", suits=",".join(reference.OWN_SUITS)).add("28_Sp*199")
    hand = "29_Sp 30_Sp 31_Sp 32_Sp 1_Sa"
    [row] = everyhand.discard(deck, hand, target="royal_flush", discards=2, top=1, budget=0)
    assert row.discard == "1_Sa"
    assert row.probability == pytest.approx(1 - comb(506, 2) / comb(706, 2), abs=0.03)


@settings(max_examples=12)
@given(game=strategies.games(9), size=st.integers(3, 6))
def test_odds_before_the_deal_match_the_expectimax(game, size):
    rules, cards = game
    deck = tuple(sorted(cards))
    table = ask(cards, None, rules, discards="0-3", hand_size=size)
    assert len(table) == 4 * len(reference.ranking(rules))
    for target in reference.ranking(rules):
        player = Expectimax(target, rules, size)
        for discards in range(4):
            row, is_possible = table[discards, target], target in contained(deck, rules)
            expected = player.before_the_deal(deck, discards) if is_possible else 0
            assert (row.discard, row.exact, row.probability) == ("", True, close(expected))


@settings(max_examples=25)
@given(game=strategies.games(11), top=st.integers(1, 4))
def test_top_only_shortens_the_ranking(game, top):
    rules, cards = game
    short, whole = (ask(cards, cards[:5], rules, discards=2, top=n) for n in (top, EVERY_CHOICE))
    expected = [row.probability for row in whole if row.choice <= top]
    assert [row.probability for row in short] == close(expected)


def test_an_empty_pile_leaves_the_hand_as_it_is():
    table = everyhand.discard("As Ah 2c", "As Ah 2c", target=["pair", "flush"], discards=3)
    assert [(row.discard, row.probability) for row in table] == [("", 0), ("", 1)]


def test_choices_that_are_alike_come_once():
    table = everyhand.discard(hand=FOUR_HEARTS, target="flush", top=4)
    assert [len(Deck(row.discard)) for row in table][:2] == [4, 3]
    assert table["flush"].discard == "3s 4d 9s 9c"
    assert table["flush"].probability == close(1 - comb(35, 4) / comb(44, 4))
    # With three cards to come, it cannot matter which of the other suits is kept.
    assert len({row.probability for row in table}) == 4


def test_no_discards_is_the_count():
    counts = everyhand.count("checkered", 8)
    for row in everyhand.discard("checkered", discards=0, budget=0):
        assert (row.exact, row.probability) == (
            True,
            close(counts[row.target].contains_probability),
        )


@pytest.mark.parametrize(
    ("hand", "target", "discards", "expected"),
    [
        (FOUR_HEARTS, "flush", 3, 0.9604350501445764),
        (TWO_PAIR, "full_house", 2, 0.5770453656771835),
        (None, "flush", 3, 0.9251870708586252),
        (None, "full_house", 1, 0.2870399205755795),
    ],
)
def test_known_odds_of_the_standard_deck(hand, target, discards, expected):
    row = everyhand.discard(hand=hand, target=target, discards=discards)[target]
    assert (row.exact, row.probability) == (True, close(expected))


def test_one_discard_is_exact_on_any_budget_with_sixteen_cards():
    hand = "2s 2h 4d 5c 7s 7h 9d Tc Qs Qh Ad Ac Kh:wild stone 4s 9c"
    table = everyhand.discard(Deck.load().add("Kh:wild stone joker"), hand, budget=0)
    assert table.method == "exact"
    assert table["five_of_a_kind"].probability > 0


def test_work_past_the_budget_is_simulated():
    question = {"hand": TWO_PAIR, "target": "full_house", "discards": "1-2"}
    assert everyhand.discard(**question).method == "exact"
    table = everyhand.discard(**question, budget=0)
    assert table.method == "exact, simulated"
    for row in table:
        assert row.exact == (row.discards == 1)
        assert row.exact or 0 < row.low < row.probability < row.high < row.low + 0.03


@pytest.mark.parametrize(("hand", "budget"), [(None, 0), (TWO_PAIR, 0.02)])
def test_a_seed_repeats_on_any_thread_count(hand, budget):
    question = {"hand": hand, "target": ["flush", "straight"], "discards": 3, "budget": budget}
    one, three = (everyhand.discard(**question, seed=2**64 - 1, threads=n) for n in (1, 3))
    assert one == three
    assert one != everyhand.discard(**question, seed=1)


@settings(max_examples=4)
@given(game=strategies.games(18), is_dealt=st.booleans())
def test_simulation_never_beats_best_play(game, is_dealt):
    rules, cards = game
    hand = cards[:5] if is_dealt else None
    exact, simulated = (
        ask(cards, hand, rules, hand_size=5, discards=2, top=1, budget=budget) for budget in (99, 0)
    )
    for best, row in zip(exact, simulated, strict=True):
        assert best.exact
        # One interval in forty starts too high, so allow as much again.
        allowance = 1e-12 if row.exact else row.high - row.low
        assert row.probability - allowance <= best.probability


def test_the_simulated_policy_is_close_to_best_play():
    targets = ["flush", "full_house", "straight", "four_of_a_kind"]
    exact, simulated = (
        everyhand.discard(hand=TWO_PAIR, target=targets, discards=2, top=1, budget=budget)
        for budget in (99, 0)
    )
    for best, row in zip(exact, simulated, strict=True):
        assert 0.95 * best.probability < row.high, row.target
        assert row.probability - (row.high - row.low) < best.probability, row.target


@pytest.mark.parametrize("hand", [None, TWO_PAIR])
def test_an_estimate_never_falls_as_discards_are_added(hand):
    """Near certainty, a few hundred games would often fall by chance."""
    targets = ["straight", "full_house", "straight_flush"]
    table = everyhand.discard(hand=hand, target=targets, discards="1-20", budget=0)
    for target in targets:
        chances = [table[discards, target].probability for discards in range(1, 21)]
        assert chances == sorted(chances)
        assert chances[0] < 0.5 < 0.98 < chances[-1]
    assert all(row.exact or row.low <= row.probability <= row.high for row in table)


@pytest.mark.parametrize("target", ["three_of_a_kind", "four_of_a_kind", "full_house", "flush"])
def test_cards_that_can_no_longer_help_are_blanks(target):
    """Throwing one card of these ranks and suits often leaves too few, and the pile lasts."""
    cards = ["2s", "2h", "3s", "4d", "5h", "2d", "2c", "3h"]
    cards += ["3d", "3c", "4s", "4h", "5s", "5d", "6s"]
    hand, pile, rules = tuple(sorted(cards[:5])), tuple(sorted(cards[5:])), reference.Rules()
    [row] = everyhand.discard(cards, hand, target=target, discards=2, top=1)
    thrown = tuple(sorted(row.discard.split()))
    assert row.probability == close(Expectimax(target, rules, 5).after(thrown, hand, pile, 2))


def test_wilson_intervals():
    assert wilson_interval(0.5, 100) == pytest.approx((0.403832, 0.596168), abs=1e-6)
    assert wilson_interval(0, 100) == (0, pytest.approx(0.036993, abs=1e-6))
    assert wilson_interval(1, 100) == (pytest.approx(0.963007, abs=1e-6), 1)
