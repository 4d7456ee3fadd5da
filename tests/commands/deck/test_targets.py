"""`everyhand deck --improve` with a question or a `+`, against the slow reference."""

from fractions import Fraction
from math import comb
from random import Random

import pytest

import everyhand
from everyhand import Deck, InputError
from everyhand._cards.card import split_printed
from everyhand._cards.notation import read_cards
from everyhand._commands.deck.question_odds import QuestionOdds
from tests.questions.test_random_questions import reference_card
from tests.reference.categories import Rules
from tests.reference.question_strategies import Questions, random_deck, random_rules, written
from tests.reference.questions import Interpreter, deals
from tests.reference.strategies import package_rules

EVERY_PLACE = 10_000
SQUARE = "2s 2h 2d 3s 3h 3d 4s 4h 4d"
FOREST = "name,count,tags,cost\nForest,5,land,\nElf,3,,1\nBear,3,,2\nDragon,1,,6\n"


def single_edits(table):
    """The kind, the card that goes, the card that comes, and the row of each edit."""
    for row in table:
        for card in split_printed(row.cards):
            for into in split_printed(row.becomes) if row.becomes else [None]:
                yield row.edit, *((None, card) if row.edit == "add" else (card, into)), row


def edited(deck, kind, taken, given):
    """The reference's cards after an edit."""
    has_plain = any(card.rank and card.full_text == card for card in deck.cards)

    def find(text, *, may_be_new=False):
        # A card is listed without its details if no other could be meant.
        exact = [card for card in deck.cards if card.full_text == text]
        brief = [card for card in deck.cards if card.short_text == text and not may_be_new]
        return reference_card((exact or brief or read_cards(text))[0])

    cards = list(map(reference_card, deck.cards))
    if taken:
        cards.remove(find(taken))
    if given:
        cards.append(find(given, may_be_new=has_plain))
    if kind == "wild":
        cards.append(find(taken)._replace(kind="wild"))
    if kind == "stone":
        cards.append(find("stone", may_be_new=True))
    return cards


def check(deck, rules, question, parts, *, given=None, sample=None):
    deal = {"deal": dict(parts)} if parts[1:] else {"draw": parts[0][1]}
    table = everyhand.deck(deck, improve=question, given=given, top=EVERY_PLACE, **deal)
    answer = Interpreter([reference_card(card) for card in deck.cards], rules).answer

    def counts(cards):
        hands = [hand for hand in deals(cards, parts) if not given or answer(given, hand)]
        return sum(bool(answer(question, hand)) for hand in hands), len(hands)

    edits = list(single_edits(table))
    assert edits[0][-1].before == float(Fraction(*counts(edited(deck, "", None, None))))
    for *edit, row in Random(0).sample(edits, min(sample, len(edits))) if sample else edits:
        assert (row.contains, row.total) == counts(edited(deck, *edit)), (question, edit)
    return edits


@pytest.mark.parametrize(
    "question",
    [
        "pair",
        "count(hearts) >= 2",
        "count(hearts) > count(spades)",
        "has(run(3, same=suit))",
        "most(suit) == 2 and distinct(rank) == 2",
        "sum(rank) <= 9",
        "ways(set(2, same=colour)) == 1",
        'has(cards(1, "2h"), cards(1, "3s"))',
        "has(cards(2, different=suit, where=sum(rank) == 6))",
    ],
)
def test_every_edit_of_a_symmetric_deck(question):
    edits = check(Deck.load(SQUARE), Rules(), f"not not ({question})", [("hand", 3)])
    assert len(edits) == 9 + 39 + 9 * 38 + 9 + 9


@pytest.mark.parametrize("seed", range(40))
def test_random_questions_on_random_decks(seed):
    random = Random(seed)
    cards, rules = random_deck(random, 6), random_rules(random)
    deck = Deck.load(" ".join(map(written, cards)), rules=package_rules(rules))
    question = f"not not {Questions(random, cards).test(1)}"
    check(deck, rules, question, [("hand", 3)], sample=20)


def test_a_condition_and_a_deal():
    question = "has(cards(1, mine), cards(1, flop), same=rank)"
    deck, parts = Deck.load("2s 2h 3s 3h As"), [("mine", 1), ("flop", 2)]
    edits = check(deck, Rules(), question, parts, given="count(A) >= 1")
    assert {taken for kind, taken, *_ in edits if kind == "remove"} == {"2s", "2h", "3s", "3h"}


@pytest.mark.parametrize("order", [None, "straight"])
def test_a_plus_takes_in_the_stronger_categories(order):
    deck = Deck.load("As As Ks Qs Js Ah Kh:wild Td", order=order)
    table = everyhand.deck(deck, improve="Full House+", draw=6, top=EVERY_PLACE)
    assert "contain Full House or better" in repr(table)
    for kind, taken, given, row in single_edits(table):
        cards = [card.printed for card in edited(deck, kind, taken, given)]
        rows = list(everyhand.count(cards, 6, order=order, threads=1))
        last = [each.category for each in rows].index("full_house")
        assert row.contains == sum(each.count for each in rows[: last + 1])


def test_names_of_definitions_and_categories():
    def odds(target, **options):
        table = everyhand.deck(SQUARE, improve=target, draw=3, **options)
        return [(row.edit, row.cards, row.becomes, row.after) for row in table]

    own = {"trips": "has(set(3))", "flush": "most(suit) == 3", "pair": "pair"}
    assert odds("flush", categories=own) == odds("most(suit) == 3")
    assert odds("flush+", categories=own) == odds("x=has(set(3)) or most(suit) == 3")
    assert odds("Low", define="low=sum(rank) < 9") == odds("sum(rank) < 9")
    assert odds("flush or trips", categories=own) == odds("flush+", categories=own)


def test_a_union_of_categories_is_counted_as_its_question_is(cli):
    def odds(target):
        table = everyhand.deck("As Ah Ks Qs Js Th 9s Kh:wild", improve=target, top=EVERY_PLACE)
        return {(kind, taken, given): row.after for kind, taken, given, row in single_edits(table)}

    assert odds("straight or full-house+") == odds("not not (straight or full-house+)")
    assert "pass big\n" in cli("deck", "--improve", "big=full-house+").stdout


def test_named_cards_are_removed_and_copied(tmp_path):
    (path := tmp_path / "forest.csv").write_text(FOREST)
    table = everyhand.deck(path, improve='count(name == "Dragon") >= 1', draw=4, top=EVERY_PLACE)
    edits = list(single_edits(table))
    assert len(edits) == 4 + 4 + 4 * 3
    for _, taken, given, row in edits:
        size = 12 - bool(taken) + bool(given)
        others = size - 1 + (taken == '"Dragon"') - (given == '"Dragon"')
        assert (row.contains, row.total) == (comb(size, 4) - comb(others, 4), comb(size, 4))


def test_a_long_list_of_cards_is_cut_short_on_screen():
    table = everyhand.deck(ranks="1-10", suits="Cups,Coins", improve="count(Cups) >= 3", top=1)
    assert "Change a card of Coins into a card of Cups" in repr(table)
    assert len(next(iter(table)).becomes.split()) == 10


def test_copies_that_differ_in_a_modifier_are_told_apart():
    table = everyhand.deck("Kh Kh:steel 2s", improve="count(steel) >= 1", draw=1, top=EVERY_PLACE)
    removed = {taken: row.after for kind, taken, _, row in single_edits(table) if kind == "remove"}
    assert removed == {"Kh": 0.5, "2s": 0.5, "Kh:steel": 0}
    assert next(iter(table)).becomes == "Kh:steel"


@pytest.mark.parametrize(
    ("question", "most"),
    [
        ("count(hearts) >= 3", 9),
        ("has(3 * set(2))", 8),
        # No edit; and for each rank, 25 changes and one edit of each other kind.
        ("has(run(3, same=suit))", 1 + 13 * (25 + 4)),
    ],
)
def test_edits_that_look_alike_are_counted_once(question, most, monkeypatch):
    monkeypatch.setattr(QuestionOdds, "count_together", lambda *_: None)
    counted, count = [], QuestionOdds.count
    monkeypatch.setattr(QuestionOdds, "count", lambda *args: counted.append(1) or count(*args))
    everyhand.deck(improve=question, draw=6)
    # The unedited deck comes first, on its own.
    assert 0 < len(counted) - 1 <= most


def test_the_command(cli):
    options = "--define", "big=rank >= J", "--given", "not pair", "--out", "e.parquet"
    shown = cli("deck", "--improve", "paint=count(big) >= 3", *options).stdout
    assert "pass paint (given not pair)" in " ".join(shown.split())
    # A file keeps no notes, so it cannot say what the words matched.
    lines = [line for line in shown.splitlines() if not line.startswith(("big:", "rank"))]
    assert cli("show", "e.parquet").stdout.splitlines() == lines


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--improve", "count(A)"], '"count(A) >= 1"'),
        (["--improve", "shape(suit)"], "yes-or-no"),
        (["--improve", "ful-house+"], "did you mean full_house?"),
        (["--improve", "trps", "--category", "trips=has(set(3))"], "did you mean trips?"),
        (["--improve", "hearts"], "or ask a question"),
        (["--improve", "count(A) >= 2+"], "only a category takes a +"),
        (["--improve", "pair", "--given", "count(A) > 4"], "no draw of 5 meets"),
        (["--improve", "pair+", "--order", "rarity"], "order rarity does not apply"),
        (["--given", "pair"], "given only applies to improve; add --improve"),
    ],
)
def test_bad_input(cli, arguments, words):
    assert words in cli.error("deck", *arguments)


@pytest.mark.parametrize(
    ("target", "words"), [(["flush"], "a category or a question"), ("rank > 9", "about one card")]
)
def test_bad_targets(target, words):
    with pytest.raises(InputError, match=words):
        everyhand.deck(improve=target)


def test_a_thousand_names_cost_as_the_two_kinds_that_the_question_sees(monkeypatch):
    def chance(lands):
        misses = sum(comb(lands, k) * comb(999 - lands, 7 - k) for k in (0, 1))
        return 1 - Fraction(misses, comb(999, 7))

    tried, keys = [], QuestionOdds.keys
    monkeypatch.setattr(QuestionOdds, "keys", lambda self, e: tried.extend(e) or keys(self, e))
    cards = " ".join(f'"Card {i}"' + (":tags=land" if i % 3 == 0 else "") for i in range(999))
    table = everyhand.deck(cards, improve="count(land) >= 2", draw=7, top=EVERY_PLACE)
    assert sum(edit.kind == "change" for edit in tried) == 4
    assert str(table).splitlines()[1] == "land: 333 of 999 cards, by tag"
    assert [
        (len(split_printed(r.cards)), len(split_printed(r.becomes)), Fraction(r.contains, r.total))
        for r in table
        if r.edit == "change"
    ] == [
        (666, 333, chance(334)),
        (333, 333, chance(333)),
        (666, 666, chance(333)),
        (333, 666, chance(332)),
    ]
