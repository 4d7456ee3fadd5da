"""`everyhand deck --improve --tarot`, against a plain count of each edited deck."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import comb
from random import Random

import pytest

import everyhand
from everyhand import Category, Deck
from everyhand._commands.deck import counting, search
from everyhand._commands.deck.category_odds import CategoryOdds
from tests.sources.saves import saves

EVERY_PLACE = 100_000
RANKS = "23456789TJQKA"
SUITS = {"world": "s", "sun": "h", "star": "d", "moon": "c"}
TAROTS = ["hanged_man", "strength", "death", *SUITS]
TEN = "2s 3s 3h 4d 4c 5h:wild 6d Kc Ah As"


def outcome(tarot, card):
    if card in ("joker", "stone"):
        return card
    if tarot == "strength":
        return RANKS[(RANKS.index(card[0]) + 1) % 13] + card[1:]
    return card[0] + SUITS[tarot] + card[2:]


def uses(tarot, hand):
    """The cards that go and those that come, for each way to use it."""
    if tarot == "death":
        return [([lost], [copied]) for lost, copied in permutations(hand, 2)]
    most = 3 if tarot in SUITS else 2
    choices = (cards for size in range(1, most + 1) for cards in combinations(hand, size))
    return [(c, [outcome(tarot, card) for card in c if tarot != "hanged_man"]) for c in choices]


def edited(cards, taken, given):
    left = list(cards)
    for card in taken:
        left.remove(card)
    return " ".join(sorted([*left, *given]))


def random_cards(random, size):
    ranks = random.choice(["A2345", "9TJQKA", "2346KA", "KA"])
    marks = ["", "", "", "", ":wild"]
    cards = [
        random.choice(ranks) + random.choice("sshdc") + random.choice(marks) for _ in range(size)
    ]
    return cards + random.choice([[], [], ["stone"], ["joker"], ["joker", "stone", "stone"]])


def check(table, cards, hand, odds):
    """Each row has the odds of its deck, and the odds of each use are in some row."""
    found = {tarot: set() for tarot in TAROTS}
    for row in table:
        taken, given = row.cards.split(), (row.becomes or "").split()
        assert (row.contains, row.total) == odds(edited(cards, taken, given)), row
        legal = [(sorted(gone), sorted(new)) for gone, new in uses(row.edit, hand)]
        assert not taken or (sorted(taken), sorted(given)) in legal
        assert row.exhaustive
        found[row.edit].add((row.contains, row.total))
    unedited = {odds(edited(cards, [], []))}
    for tarot in TAROTS:
        every = {odds(edited(cards, *use)) for use in uses(tarot, hand)}
        assert found[tarot] | unedited == {each for each in every if each[1]} | unedited, tarot
    ranking = sorted({Fraction(row.contains, row.total) for row in table}, reverse=True)
    assert all(ranking[row.place - 1] == Fraction(row.contains, row.total) for row in table)


@pytest.fixture
def shared(monkeypatch):
    """Even the few edits of a small deck share their count."""
    monkeypatch.setattr(counting, "_FEW", 0)


@pytest.mark.parametrize("seed", range(10))
def test_every_use_for_every_category(seed, shared):
    random = Random(seed)
    cards, size = random_cards(random, 9), random.randint(5, 7)
    hand = random.sample(cards, 5)
    switches = "four_fingers", "shortcut", "smeared", "low_ace"
    rules = everyhand.Rules(**{switch: random.random() < 0.5 for switch in switches})
    count = cache(lambda deck: list(everyhand.count(deck, size, rules=rules, threads=1)))
    for target in (*map(str, Category), "flush+", "straight+", "straight_flush+"):

        def odds(deck, target=target):
            rows = count(deck)
            last = [row.category for row in rows].index(target.rstrip("+"))
            better = sum(row.count for row in rows[: last + 1])
            return better if "+" in target else rows[last].contains, rows[0].total

        table = everyhand.deck(
            cards, rules=rules, improve=target, draw=size, tarot="all", hand=hand, top=EVERY_PLACE
        )
        check(table, cards, hand, odds)


@pytest.mark.parametrize(
    ("question", "options"),
    [
        ("has(run(3, same=suit))", {"draw": 4}),
        ("count(hearts) > count(spades) or sum(rank) > 30", {"draw": 3}),
        ("pair", {"draw": 3, "given": "count(spades) >= 2"}),
        ("has(cards(1, mine), cards(1, flop), same=suit)", {"deal": "mine=1,flop=2"}),
    ],
)
@pytest.mark.parametrize("few", [0, EVERY_PLACE])
def test_every_use_for_a_question(question, options, few, monkeypatch):
    monkeypatch.setattr(counting, "_FEW", few)
    cards = random_cards(Random(question), 6)
    hand = cards[-4:]

    @cache
    def odds(deck):
        try:
            rows = list(everyhand.odds(f"hit={question}", deck=deck, threads=1, **options))
        except everyhand.InputError:
            return 0, 0
        return sum(row.count for row in rows if row.hit), rows[0].total

    table = everyhand.deck(
        cards, improve=question, tarot="all", hand=hand, top=EVERY_PLACE, **options
    )
    check(table, cards, hand, odds)


@pytest.mark.parametrize(
    ("deck", "target", "draw"),
    [
        (Deck.load("erratic", add="Kh:wild 5c:wild stone", four_fingers=True), "straight_flush", 8),
        (Deck.load("erratic", copies=8), "flush_house", 12),
        (Deck.load("short", add="joker*6"), "royal_flush", 7),
    ],
)
def test_large_decks_share_one_count(deck, target, draw, monkeypatch):
    alone, count = [], CategoryOdds.count
    monkeypatch.setattr(CategoryOdds, "count", lambda *args: alone.append(1) or count(*args))
    table = everyhand.deck(deck, improve=target, draw=draw, tarot="hanged-man,strength,sun", top=2)
    assert len(alone) == 1
    for row in {row.edit: row for row in table}.values():
        after = deck.remove(row.cards).add(row.becomes or ())
        plain = everyhand.count(after, draw, order=target)[target]
        assert (row.contains, row.total) == (plain.contains, plain.total)


@pytest.mark.parametrize("edges", [0, 10**6])
def test_a_search_is_labelled_and_its_odds_are_exact(edges, monkeypatch):
    options = {"improve": "straight_flush", "tarot": "all", "draw": 6, "four_fingers": True}
    every = everyhand.deck(TEN, top=EVERY_PLACE, **options)
    exact = {(row.edit, row.cards, row.becomes): row.after for row in every}
    monkeypatch.setattr(search, "_MOST_USES", 0)
    monkeypatch.setattr(counting, "_MOST_EDGES", edges)
    table = everyhand.deck(TEN, **options)
    assert {row.edit for row in table} == set(TAROTS)
    assert all(exact[row.edit, row.cards, row.becomes] == row.after for row in table)
    assert next(iter(table)).after > next(iter(table)).before
    assert "best found" in repr(table)
    assert "best found" not in repr(every)


def test_single_edits_are_all_counted_where_they_cannot_share(monkeypatch):
    table = everyhand.deck(TEN, improve="flush+", top=EVERY_PLACE)
    monkeypatch.setattr(counting, "_MOST_PRODUCTS", 0)
    assert everyhand.deck(TEN, improve="flush+", top=EVERY_PLACE) == table


def test_a_question_without_a_value_is_refused():
    with pytest.raises(everyhand.InputError, match="divides by zero"):
        everyhand.deck("2h 3h 4s", improve="6 // count(hearts) > sum(rank)", draw=2, tarot="all")


def test_modifiers_stay_and_an_ace_becomes_a_two():
    def best(tarot, question, deck="Ah:steel:red-seal 5s 9d"):
        row = next(iter(everyhand.deck(deck, improve=question, draw=1, tarot=tarot)))
        return row.cards, row.becomes, row.contains

    assert best("strength", "count(steel and rank == 2) == 1") == ("Ah", "2h", 1)
    assert best("The World", "count(steel and spades) == 1") == ("Ah", "As", 1)
    assert best("death", "count(steel) == 1") == ("5s", "Ah", 2)
    assert best("strength", "count(rank == 6) == 1", Deck.load("As", rules="short-deck"))[1] == "6s"


def test_details_are_written_only_where_they_tell_cards_apart():
    table = everyhand.deck("2h:steel 2s 3d", improve="count(spades) == 1", draw=1, tarot="world")
    assert next((row.cards, row.becomes) for row in table) == ("2h 3d", "2s:steel 3s")


def test_the_hanged_man_leaves_enough_cards():
    table = everyhand.deck("As Ah Kd", improve="pair", draw=2, tarot="hanged man")
    assert [(row.cards, row.after) for row in table] == [("Kd", 1), ("As", 0)]
    [row] = everyhand.deck("As Ah", improve="pair", draw=2, tarot="hanged man")
    assert (row.cards, row.after) == ("", 1)


def test_long_ties_are_counted_but_not_all_listed():
    table = everyhand.deck(improve="flush_five", tarot="world")
    assert (len(table), {row.ties for row in table}) == (100, {39 + comb(39, 2) + comb(39, 3)})
    assert "or 9,918 other ways" in repr(table)


def test_a_hand_limits_single_edits_too():
    table = everyhand.deck(improve="straight", hand="2c Kh", top=EVERY_PLACE)
    assert {card for row in table for card in row.cards.split()} == {"2c", "Kh"}
    assert {(row.edit == "add", row.hand) for row in table} == {(False, "2c Kh")}


def test_a_save_gives_its_face_up_hand(tmp_path):
    def table(hand):
        path = saves.write_save(tmp_path / "run.jkr", saves.run("2s 3s 4h 5h 6d 9c", hand=hand))
        return everyhand.deck(path, improve="flush", draw=5, tarot="all", hand="save")

    hidden = saves.card("Kh") | {"facing": "back"}
    seen = table([saves.card("As"), saves.card("Qd"), hidden])
    assert {row.hand for row in seen} == {"Qd As"}
    assert {card for row in seen for card in row.cards.split()} == {"Qd", "As"}
    assert "1 face-down card" in seen.notes[-1]
    with pytest.raises(everyhand.InputError, match="face down"):
        table([hidden])


def test_the_command(cli):
    options = "--tarot", "sun", "--tarot", "death", "--hand", "2s 3s 4s 9h", "--out", "t.parquet"
    shown = cli("deck", "--improve", "flush", *options).stdout
    assert "Turn the 2 of spades, the 3 of spades" in shown
    assert "Turn two spades into hearts" in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert cli("show", "t.parquet").stdout == shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--improve flush --tarot deth", "did you mean death?"),
        ("--improve flush --tarot lovers", "leave out --tarot"),
        ("--improve flush --tarot sun --suits Cups,Coins", "name another Tarot"),
        ("--improve flush --hand save", "a save in mid-round"),
        ("--improve flush --hand AsAs", "the deck has only 1"),
        ("--improve flush --hand As --hand As", "the deck has only 1"),
        ("--tarot all", "tarot only applies to improve; add --improve"),
        ("--hand As", "hand only applies to improve; add --improve"),
    ],
)
def test_bad_input(cli, arguments, words):
    assert words in cli.error("deck", *arguments.split())
