"""Random questions about random small decks, against the reference interpreter."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

import everyhand
from tests.reference.question_strategies import Questions, random_deck, random_rules, written
from tests.reference.questions import Card, Interpreter, deals
from tests.reference.strategies import package_rules


class Game:
    """A random deck and rules, for the package and for the reference."""

    def __init__(self, seed, may_deal=True):
        self.random = random = Random(seed)
        self.parts = []
        if may_deal and random.random() < 0.2:
            names = ["hand", "starter", "crib"][: random.choice([2, 2, 2, 3])]
            self.parts = [(name, random.randint(1, 3 if name == "hand" else 1)) for name in names]
        cards = random_deck(random, random.randint(6, 7 if self.parts else 9))
        rules = random_rules(random)
        self.text = " ".join(map(written, cards))
        self.deck = everyhand.Deck.load(self.text, rules=package_rules(rules))
        self.cards = [reference_card(card) for card in self.deck.cards]
        assert Counter(self.cards) == Counter(cards)
        self.answer = Interpreter(self.cards, rules).answer
        self.questions = Questions(random, cards, [name for name, _ in self.parts])


def reference_card(card):
    kind = str(card) if card in ("joker", "stone") else "wild" if card.wild else "plain"
    suit = card[1] if card.rank else None
    return Card(card.rank, suit, kind, card.tags, card.attributes.get("points"))


def typed(answers):
    """So that `True` differs from 1."""
    return tuple(map(repr, answers))


@pytest.mark.parametrize("seed", range(130))
def test_both_methods_give_the_odds_of_the_reference(seed):
    game = Game(seed)
    random, pile, held, options = game.random, game.cards, [], {}
    questions = [game.questions.question() for _ in range(random.choice([1, 1, 1, 2, 3]))]
    if random.random() < 0.2:
        options["given"] = game.questions.test(0)
    if game.parts:
        options["deal"] = dict(game.parts)
        hands = {sum(options["deal"].values()): deals(pile, game.parts)}
    else:
        if random.random() < 0.3:
            places = random.sample(range(len(pile)), random.randint(1, 2))
            options["hold"] = [game.deck.cards[place] for place in places]
            held = [pile[place] for place in places]
            pile = [card for place, card in enumerate(pile) if place not in places]
        sizes = random.choices([1, 2, 3, 3, 4, 4, 4, 5, 5, 5], k=random.choice([1, 1, 2, 3]))
        options["draw"] = sorted({max(size - len(held), 1) for size in sizes})
        hands = {size: combinations(pile, size) for size in options["draw"]}
    expected = Counter(
        (size, *typed(game.answer(question, (*hand, *held)) for question in questions))
        for size in hands
        for hand in hands[size]
        if game.answer(options.get("given", "1"), (*hand, *held))
    )
    named = {f"q{place}": question for place, question in enumerate(questions)}
    asked = [f"{name}={question}" for name, question in named.items()]
    case = f"{asked} {game.text!r} {options} {game.deck.rules}"
    for method in ("grouped", "enumerate"):
        if {size for size, *_ in expected} != set(hands):
            with pytest.raises(everyhand.InputError, match="given"):
                everyhand.odds(*asked, deck=game.deck, method=method, **options)
            continue
        table = everyhand.odds(*asked, deck=game.deck, method=method, **options)
        found = {(r.draw, *typed(getattr(r, name) for name in named)): r.count for r in table}
        assert +Counter(found) == expected, f"{method} {case}"
        for row in table:
            assert row.total == sum(n for (size, *_), n in expected.items() if size == row.draw)


@pytest.mark.parametrize("seed", range(1000, 1040))
def test_classify_gives_the_answers_of_the_reference(seed):
    game = Game(seed)
    question = game.questions.question()
    names = [(name,) for name, size in game.parts for _ in range(size)]
    names = names or [()] * game.random.randint(1, 5)
    rows = [game.random.sample(range(len(game.cards)), len(names)) for _ in range(20)]
    expected = [game.answer(question, hand_of(game, row, names)) for row in rows]
    found = everyhand.classify(game.deck, rows, question, deal=dict(game.parts) or None)
    assert typed(found.tolist()) == typed(expected), f"{question} {game.text!r}"


def hand_of(game, row, names):
    cards = (game.cards[place] for place in row)
    return [card._replace(tags=card.tags + name) for card, name in zip(cards, names, strict=True)]


@pytest.mark.parametrize("seed", range(2000, 2040))
def test_draws_yields_each_match_of_the_reference_once(seed):
    game = Game(seed, may_deal=False)
    where, size = game.questions.test(1), game.random.randint(2, 5)
    expected = [
        list(row)
        for row in combinations(range(len(game.cards)), size)
        if game.answer(where, [game.cards[place] for place in row])
    ]
    batches = everyhand.draws(game.deck, size, where=where, batch_size=game.random.randint(1, 50))
    found = sorted(row for batch in batches for row in batch.tolist())
    assert found == expected, f"{where} {game.text!r}"
