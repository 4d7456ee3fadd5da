"""Single hands whose answers can be seen at a glance."""

import pytest

import everyhand

CASES = [
    # A wild card or a joker must become a card, with or without a condition on its group.
    ("As:wild Jc Ad", "ways(cards(3, different=suit))", 1),
    ("Kh:wild joker Ks", "has(cards(1, where=sum(rank, hearts) > 2), set(2, rank > J))", True),
    ("joker 2c", "has(cards(1, where=count(red or black) == 0))", False),
    ("joker 2c", "has(cards(1, not (red or black)))", False),
    ("joker 2c", "count(not (red or black))", 1),
    # It stays what it has become under `where`, and is still wild.
    ("5h:wild", "has(cards(1, hearts, where=has(cards(1, spades))))", False),
    ("5h:wild", "has(cards(1, spades, where=count(wild) == 1))", True),
    # A wild card keeps its own columns, but a joker may become any copy of a card in the deck.
    ("Kh:wild Kh:points=5", "has(cards(2, points == 5))", False),
    ("Kh:wild:points=1 Kh:points=5", "has(cards(1, hearts and points == 1))", True),
    ("joker Kh Kh:tags=land", 'has(cards(2, "Kh" and not land))', True),
    ("joker Kh:tags=land", 'has(cards(1, "Kh" and not land))', False),
    # Its own name and tags still pick it out.
    ("joker:name=Jester 2s", "has(cards(1, Jester and hearts))", True),
    ("Kh:wild:tags=land Ks:tags=ramp", "has(cards(1, land and ramp and spades))", False),
    ("Kh:wild:tags=land Ks:tags=ramp", "has(cards(1, land and spades))", True),
    # Groups.
    ("5s 5h 5d 5c", "has(2 * set(2))", False),
    ("5s 5h 5d 5c", "has(2 * cards(2, same=rank))", True),
    ("5s 5h 6c 7c", "has(set(2), run(3))", False),
    ("5s 5h 5d Jc 5c", "ways(cards(where=sum(min(rank, 10)) == 15))", 8),
    ("2s 3s", "ways(cards(where=6 // (count() - 1) == 6))", 1),
    ("Ks As 2s", "longest_run()", 2),
    ("Ks As 2s", 'longest_run(ace="wrap")', 3),
    ("Qs Ks As", 'longest_run(ace="low")', 2),
    # A value that a card lacks.
    ("stone 2c", "count(rank != 3)", 1),
    ("stone 2c", "count(not rank == 3)", 2),
    ("stone 2c", "lowest(rank - 5)", -3),
    ("stone", "shape(suit)", ""),
    # Arithmetic.
    ("2c 3c", "count() or 0 > 1", True),
    ("2c 3c", "highest(K - rank)", 11),
    ("2c 3c", "-sum(rank) // 2", -3),
    ("2c:points=0.5 3c:points=1.25", "sum(points) * 4 // 1", 7),
    ("2c:points=0.5 3c:points=1.25", "lowest(points) == 0.5", True),
    ("2c:points=0.5 3c:points=1.25", "sum(points) % 1 == 0.75", True),
]


@pytest.mark.parametrize(("hand", "question", "expected"), CASES)
def test_a_hand_has_the_same_answer_by_every_route(hand, question, expected):
    size = len(hand.split())
    [row] = [r for r in everyhand.odds(question, deck=hand, draw=size, verify=True) if r.count]
    [answer] = everyhand.classify(hand, [list(range(size))], question).tolist()
    assert repr(row.value) == repr(answer) == repr(expected)


@pytest.mark.parametrize(
    ("option", "expected"),
    [
        ("", ["A23", "PNK"]),
        ('ace="low"', ["A23", "PNK"]),
        ('ace="high"', ["PNK", "NKA"]),
        ('ace="both"', ["A23", "PNK", "NKA"]),
        ('ace="wrap"', ["A23", "PNK", "NKA", "KA2"]),
    ],
)
def test_an_ace_that_the_deck_lists_first_is_still_the_ace(option, expected):
    deck = everyhand.Deck.load("standard", ranks="Ace,2-7,Page,Knight,King", suits=1)
    runs = ["A23", "PNK", "NKA", "KA2"]
    rows = [["A234567PNK".index(rank) for rank in run] for run in runs]
    answers = everyhand.classify(deck, rows, f"has(run(3, {option}))")
    assert [run for run, is_run in zip(runs, answers, strict=True) if is_run] == expected
