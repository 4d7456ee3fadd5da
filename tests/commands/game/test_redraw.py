"""Small random games, against a plain search over all holds."""

import json
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import everyhand
from tests.questions.test_random_questions import Game, reference_card
from tests.reference import draw_poker
from tests.reference.categories import Rules
from tests.reference.questions import Interpreter

# Each sees the suits in its own way, so that no swap of them, some or all are harmless.
SUITED_TESTS = (
    "most(suit) == count()",
    "count(hearts) == 2",
    "count(red) > count(black)",
    "has(run(2, same=suit))",
    "pair",
    "has(set(2, same=colour))",
    "count(A and spades) == 1",
    "sum(rank) % 3 == 0",
)


def random_game(seed):
    game = Game(seed, may_deal=False)
    random = game.random
    tests = [game.questions.test(0) for _ in range(random.randint(1, 3))]
    if seed % 2:
        ranks, suits = random.choice(
            [("KA", "shdc"), ("QKA", "shd"), ("KKA", "shd"), ("A", "sshhddcc")]
        )
        text = " ".join(map("".join, product(ranks, suits))) + random.choice(["", " joker"])
        game.deck = everyhand.Deck.load(text)
        game.cards = list(map(reference_card, game.deck.cards))
        game.answer = Interpreter(game.cards, Rules()).answer
        tests = random.sample(SUITED_TESTS, 3)
    # Small pays make for ties, and huge ones for the wide arithmetic.
    scale = random.choice([1, 1, Fraction(1, 3), 10**11 + Fraction(1, 10**8)])
    pays = [random.choice([0, 1, 1, 2, 5]) * scale for _ in tests]
    size = random.choice([1, 2, 3, 3, 4, 4, 5])

    @cache
    def category_of(hand):
        cards = tuple(game.cards[place] for place in hand)
        return next((at for at, test in enumerate(tests) if game.answer(test, cards)), len(tests))

    names = [f"c{place}" for place in range(len(tests))]
    options = {
        "categories": dict(zip(names, tests, strict=True)),
        "pay": dict(zip(names, pays, strict=True)),
        "draw": size,
        "redraw": True,
    }
    return game, options, category_of, [*pays, 0]


@pytest.mark.parametrize("seed", range(60))
def test_best_holds_end_as_in_a_plain_search(seed):
    game, options, category_of, pays = random_game(seed)
    expected = draw_poker.best_play(len(game.cards), options["draw"], category_of, pays)
    table = everyhand.game(game.deck, **options, threads=1 + seed % 3)
    assert [Fraction(row.count, row.total) for row in table] == expected
    assert table.payback == draw_poker.payback(expected, pays)


@pytest.mark.parametrize("seed", range(60, 100))
def test_the_holds_of_a_hand_are_those_of_a_plain_search(seed):
    game, options, category_of, pays = random_game(seed)
    deal = tuple(sorted(game.random.sample(range(len(game.cards)), options["draw"])))
    expected = {
        tuple(game.deck.cards[place].full_text for place in hold): chances
        for hold, chances in draw_poker.holds(len(game.cards), deal, category_of, len(pays))
    }
    ranked = sorted(((draw_poker.payback(c, pays), c) for c in expected.values()), reverse=True)
    table = everyhand.game(game.deck, [game.deck.cards[place] for place in deal], **options)
    names = [*options["pay"], "nothing"]
    assert ranked == [
        (
            Fraction(row.payback_fraction),
            [Fraction(json.loads(row.outcomes).get(name, 0), row.total) for name in names],
        )
        for row in table
    ]
