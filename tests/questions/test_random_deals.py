"""Random questions about several hands, by every way of counting, against the slow interpreter."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

import everyhand
from everyhand._questions.exact import QuestionWork
from tests.questions.test_random_questions import reference_card, typed
from tests.reference.question_strategies import random_deck, random_rules, written
from tests.reference.questions import Card, deals
from tests.reference.several_hands import DealQuestions, Referee
from tests.reference.strategies import package_rules


def alike_suits(random):
    """So that suit symmetry has something to find."""
    ranks = random.sample([2, 3, 4, 13, 14], random.choice([2, 3]))
    suits = "shdc"[: 3 if len(ranks) == 3 else random.choice([3, 4])]
    return [Card(rank, suit) for rank, suit in product(ranks, suits)]


def with_jokers(cards, most):
    """Each joker makes the reference fifty times as slow, so the others become stones."""
    jokers = [at for at, card in enumerate(cards) if card.kind == "joker"][most:]
    return [card._replace(kind="stone") if at in jokers else card for at, card in enumerate(cards)]


def exact(answer):
    return float(answer) if isinstance(answer, Fraction) else answer


@pytest.mark.parametrize("seed", range(80))
def test_every_way_gives_the_odds_of_the_reference(seed, monkeypatch):
    random = Random(seed)
    cards = alike_suits(random) if seed % 3 == 0 else random_deck(random, random.randint(6, 8))
    cards = with_jokers(cards, 1 if seed % 5 == 1 else 0)
    rules = random_rules(random)
    deck = everyhand.Deck.load(" ".join(map(written, cards)), rules=package_rules(rules))
    sizes = random.choice([(2, 2), (3, 1), (1, 1, 2), (2, 1, 1), (1, 1, 1, 1), (3, 2)])
    parts = list(zip(["north", "east", "south", "west"], sizes, strict=False))
    pile, known, deal = list(map(reference_card, deck.cards)), (), dict(parts)
    referee_deck = list(pile)
    if random.random() < 0.3:
        place = random.randrange(len(pile))
        card = pile.pop(place)
        known, deal["shown"] = (card._replace(tags=(*card.tags, "shown")),), [deck.cards[place]]
    maker = DealQuestions(random, cards, list(deal))
    answer = Referee(referee_deck, rules, maker.definitions).answer
    questions = [maker.question() for _ in range(random.choice([1, 1, 2]))]
    given = maker.part_test(0) if random.random() < 0.3 else "true"
    hands = [(*hand, *known) for hand in deals(pile, parts)]
    if given != "true" and not any(answer(given, hand) for hand in hands):
        given = "true"
    expected = Counter(
        tuple(exact(answer(question, hand)) for question in questions)
        for hand in hands
        if given == "true" or answer(given, hand)
    )
    options = {"deck": deck, "deal": deal, "given": given, "define": maker.definitions}

    def found(**how):
        table = everyhand.odds(*questions, **options, **how)
        return +Counter({tuple(a for _, a in row._answers): row.count for row in table})

    case = f"{questions} {options} {deck} {rules}"
    assert found() == expected, case
    assert found(method="enumerate") == expected, case
    for way in (QuestionWork.by_hands, QuestionWork.by_diagrams):
        monkeypatch.setattr(QuestionWork, "grouped", way)
        assert found(method="grouped") == expected, f"{way.__name__} {case}"


@pytest.mark.parametrize("seed", range(25))
def test_strength_orders_hands_as_the_reference_does(seed):
    random = Random(seed)
    cards, rules = random_deck(random, 14), random_rules(random)
    cards = with_jokers(cards, 1)
    deck = everyhand.Deck.load(" ".join(map(written, cards)), rules=package_rules(rules))
    pile = list(map(reference_card, deck.cards))
    answer = Referee(pile, rules, {}).answer
    question = "(strength(me) > strength(you)) - (strength(me) < strength(you))"
    parts = ["me"] * 6 + ["you"] * 5
    rows = [random.sample(range(len(pile)), len(parts)) for _ in range(12)]
    expected = [
        answer(question, [pile[at]._replace(tags=(p,)) for at, p in zip(row, parts, strict=True)])
        for row in rows
    ]
    found = everyhand.classify(deck, rows, question, deal="me=6,you=5")
    assert typed(found.tolist()) == typed(expected), f"{deck} {rules}"


@pytest.mark.parametrize("seed", range(12))
def test_a_showdown_swept_at_once_is_that_of_each_pair_of_hands(seed):
    """Large enough for the sweep. The hands are ranked by the reference, and paired one by one."""
    random = Random(seed)
    ranks = random.sample(range(2, 15), 4) if seed % 2 else [2, 3, 13, 14]
    cards = [Card(rank, suit) for rank, suit in product(ranks, "shdc")]
    cards += random.sample(cards, seed % 3)
    deck = everyhand.Deck.load(" ".join(map(written, cards)))
    pile, rules = list(map(reference_card, deck.cards)), random_rules(random)
    order = ", order=(has(run(3)), most(suit) == 3, pair)" if seed % 4 else ""
    referee = Referee(pile, rules, {})
    strengths = {
        frozenset(hand): referee.answer(f"strength(rank{order})", [pile[at] for at in hand])
        for hand in combinations(range(len(pile)), 3)
    }
    least = referee.answer(f'strength("Ks 3h 2d"{order})', [])
    expected = Counter(
        (2 if yours < least else (mine > yours) - (mine < yours))
        for (hand, mine), (other, yours) in product(strengths.items(), repeat=2)
        if not hand & other
    )
    table = everyhand.odds(
        f'2 if b < strength("Ks 3h 2d"{order}) else (a > b) - (a < b)',
        deck=deck,
        rules=package_rules(rules),
        deal="mine=3,yours=3",
        define={"a": f"strength(mine{order})", "b": f"strength(yours{order})"},
    )
    assert {row.value: row.count for row in table} == expected
