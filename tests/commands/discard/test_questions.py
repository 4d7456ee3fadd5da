"""Questions and unions of categories as targets, against a plain expectimax."""

from math import comb
from random import Random

import pytest

import everyhand
from everyhand import Deck
from tests.reference import categories as reference
from tests.reference.expectimax import ExpectimaxFor, contained, throws
from tests.reference.question_strategies import Questions, random_deck, random_rules, written
from tests.reference.questions import Interpreter
from tests.reference.strategies import package_rules

HAND = "Ah Kh 7h 6s 5d 5c 9s 2h"
FULL_HOUSE = "As Ad Ac 2s 2c 3c 6d 9c"
LANDS = "24 Mountain #land, 36 Bolt #burn"
ENDLESS = {"target": "shape(rank) == '4-4'", "discards": 8, "budget": 100_000}


def close(value):
    return pytest.approx(value, abs=1e-12)


def check_against_expectimax(random, texts, rules, target, is_made, size):
    """The reference sees a card as its index in the distinct `texts`."""
    distinct = sorted(set(texts))
    cards = list(map(distinct.index, texts))
    hand, pile = tuple(sorted(cards[:size])), tuple(sorted(cards[size:]))
    full = size + random.choice([0, 0, 0, 1])
    player = ExpectimaxFor(lambda held: is_made([distinct[at] for at in held]), full)
    deck = Deck.load(" ".join(texts), rules=package_rules(rules))
    options = {"target": target, "hand_size": full, "top": 10_000}
    table = everyhand.discard(deck, " ".join(texts[:size]), discards="0-3", **options)
    assert table.method == "exact"
    for discards in range(4):
        rows = [row for row in table if row.discards == discards]
        best = player.best(hand, pile, discards)
        if best == 0 or player.is_made(hand):
            assert [(row.discard, row.probability) for row in rows] == [("", best)]
            continue
        chances = {thrown: player.after(thrown, hand, pile, discards) for thrown in throws(hand)}
        assert rows[0].probability == close(best)
        by_print = {}
        for thrown, chance in chances.items():
            printed = sorted(map(str, Deck.load([distinct[at] for at in thrown]).cards))
            by_print.setdefault(tuple(printed), []).append(chance)
        for row in rows:
            printed = sorted(map(str, Deck.load(row.discard).cards))
            assert close(row.probability) in by_print[tuple(printed)]
    for row in everyhand.discard(deck, discards="0-1", **options):
        assert row.probability == close(player.before_the_deal(tuple(sorted(cards)), row.discards))


@pytest.mark.parametrize("seed", range(40))
def test_a_random_question_matches_the_expectimax(seed):
    random = Random(seed)
    cards, rules = random_deck(random, random.randint(6, 8)), random_rules(random)
    size, answer = random.randint(2, 4), Interpreter(cards, rules).answer
    # Most random questions are made by the first hand, or by none.
    for _ in range(30):
        question = f"({Questions(random, cards).test(1)}) != 0"
        others = (answer(question, random.sample(cards, size)) for _ in range(6))
        if not answer(question, cards[:size]) and any(others):
            break
    by_text = {written(card): card for card in cards}

    def is_made(hand):
        return answer(question, [by_text[text] for text in hand])

    check_against_expectimax(random, list(map(written, cards)), rules, question, is_made, size)


@pytest.mark.parametrize("seed", range(30))
def test_a_union_of_categories_matches_the_expectimax(seed):
    random = Random(seed)
    texts, rules = [card.printed for card in random_deck(random, 9)], random_rules(random)
    size = random.randint(4, 5)
    possible, held = (contained(tuple(sorted(cards)), rules) for cards in (texts, texts[:size]))
    lacking = sorted(set(possible) - set(held))
    members = {*random.sample(lacking, min(len(lacking), 2)), reference.ranking(rules)[0]}

    def is_made(hand):
        return not members.isdisjoint(contained(tuple(sorted(hand)), rules))

    check_against_expectimax(random, texts, rules, " or ".join(sorted(members)), is_made, size)


@pytest.mark.parametrize("union", ["flush or straight", "full-house+", "Three of a Kind+"])
@pytest.mark.parametrize("options", [{}, {"four_fingers": True, "add": "8s:wild stone"}])
def test_both_engines_agree_on_a_whole_deck(union, options):
    hand = "Ah Kh 7h 6s 5d 5c 9s 2c"
    targets = [union, f"({union}) and true"]
    tuned, general = everyhand.discard(hand=hand, target=targets, top=1, **options)
    assert (tuned.exact, general.exact) == (True, True)
    assert tuned.probability == close(general.probability)


def test_a_plus_follows_the_order_in_force():
    def chance(target, **options):
        return everyhand.discard(hand=HAND, target=target, **options)[target].probability

    assert chance("flush+") == chance("flush or full_house or four_of_a_kind") > chance("flush")
    assert chance("flush+", order="flush") == chance("flush")
    for words in ("Flush or better", "flush-or-better"):
        in_words = everyhand.discard(hand=HAND, target=words)
        assert in_words["flush+"].probability == chance("flush+")


@pytest.mark.parametrize("target", ["jacks-or-better", "Jacks or Better"])
def test_a_category_may_have_or_better_in_its_name(target):
    own = {"jacks_or_better": "has(set(2, rank >= J))"}
    [row] = everyhand.discard(hand=HAND, categories=own, target=target, top=1)
    [asked] = everyhand.discard(hand=HAND, target=own["jacks_or_better"], top=1)
    assert row.probability == asked.probability


def test_a_deck_of_named_cards_is_asked_by_its_tags():
    target = "keep=count(land) >= 2"
    table = everyhand.discard(LANDS, "1 Mountain, 6 Bolt", target=target, discards="1-2")
    best = table[1, "keep"]
    assert (best.discard, best.probability) == ('"Bolt"*5', close(1 - comb(30, 5) / comb(53, 5)))
    assert table[2, "keep"].probability == close(1 - comb(30, 10) / comb(53, 10))
    assert '"Bolt"*6 "Mountain", 1 discard, 53 in the pile\n' in repr(table)
    again = everyhand.discard([best.pile, best.hand], best.hand, rules=best.rules)
    assert again["keep"].probability == best.probability


def test_a_last_card_of_very_many_kinds():
    deck = ", ".join(f"1 Card{n:02}" + (" #goal" if n % 10 == 9 else "") for n in range(80))
    # One card makes no pair, but asking for one tells all the cards apart.
    target = "count(goal) == 1 or most(name) == 2"
    [row] = everyhand.discard(deck, "1 Card00", target=target, discards=2)
    assert (row.exact, row.probability) == (True, close(1 - comb(71, 2) / comb(79, 2)))


def test_threads_do_not_decide_what_is_exact():
    question = {"hand": HAND, "target": "shape(suit) == '4-4'", "discards": "2-3", "top": 1}
    one, many = (everyhand.discard(**question, budget=0.1, threads=n) for n in (1, 3))
    assert [row.exact for row in one] == [True, False]
    assert list(many) == list(one)


def test_cards_that_print_alike_are_told_apart():
    table = everyhand.discard("Kh Kh:steel 2s:steel 3s", "Kh Kh:steel", target="count(steel) == 0")
    assert (next(iter(table)).discard, next(iter(table)).probability) == ("Kh:steel", 0.5)


def test_own_categories_are_the_default_targets_and_can_be_named(cli):
    own = ("--define", "big=rank >= Q", "--category", "court=count(big) >= 5")
    own += ("--category", "3pair=has(3 * set(2))", "--category", "flush")
    rows = cli.rows("discard", "--hand", HAND, "--top", 1, *own)
    assert [row["target"] for row in rows] == ["court", "3pair", "flush"]
    targets = ("--target", "3pair+, court or has(3 * set(2)); most(rank, big) >= 2")
    ranked, spelt, defined = cli.rows("discard", "--hand", HAND, "--top", 1, *own, *targets)
    assert (ranked["target"], defined["target"]) == ("3pair+", "most(rank, big) >= 2")
    assert ranked["probability"] == spelt["probability"] > rows[1]["probability"]


def test_an_own_category_hides_the_built_in_one():
    table = everyhand.discard(hand=HAND, categories={"flush": "most(suit) >= 4"}, target="flush")
    assert (table["flush"].discard, table["flush"].probability) == ("", 1)


@pytest.mark.parametrize("hand", [HAND, None])
@pytest.mark.parametrize("target", ["most(suit) >= 6", "count(face) == 4", "shape(suit) == '4-4'"])
def test_an_estimate_is_seeded_and_close_to_best_play(target, hand):
    question = {"hand": hand, "target": target, "discards": 2, "top": 1}
    [best] = everyhand.discard(**question)
    [row], [again] = (everyhand.discard(**question, budget=0, threads=n) for n in (1, 2))
    assert (best.exact, row.exact, again) == (True, False, row)
    assert row.low < row.probability < row.high
    margin = 2 * (row.high - row.probability)
    assert best.probability - 0.03 - margin < row.probability < best.probability + margin


def test_a_stronger_hand_is_named_first(cli):
    note = "The hand already makes Full House, which beats Flush: 2s 2c As Ad Ac."
    assert everyhand.discard(hand=FULL_HOUSE, target="flush").notes[0] == note
    assert cli("discard", "--hand", FULL_HOUSE, "--target", "flush").stderr == f"{note}\n"
    for target in ("four_of_a_kind", "flush+", "pair"):
        assert note not in everyhand.discard(hand=FULL_HOUSE, target=target).notes


def test_a_stored_question_shows_as_it_was(cli):
    targets = ("--target", "low=sum(rank) <= 40", "--target", "count(A) >= 2, full house+")
    result = cli("discard", "--hand", HAND, *targets, "--out", "t.parquet")
    assert all(name in result.stdout for name in ("Low", "count(A) >= 2", "Full House+"))
    # A file keeps no notes, so it cannot say what the words matched.
    lines = [line for line in result.stdout.splitlines() if not line.startswith(("A:", "rank:"))]
    assert cli("show", "t.parquet").stdout.splitlines() == lines
    assert everyhand.read_parquet(cli.folder / "t.parquet")["full-house+"].target == "full_house+"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "ful house"}, "did you mean full_house?"),
        ({"target": "flsh+"}, "did you mean flush?"),
        ({"target": "flush or stright"}, "did you mean straight?"),
        ({"target": "cort", "categories": "court=count(face) > 3"}, "did you mean court?"),
        ({"target": "count(A)"}, "yes-or-no question, but count.A. gives a number"),
        ({"target": "shape(suit)"}, "yes-or-no question, but shape.suit. gives text"),
        ({"target": "hearts"}, "or ask a question such as"),
        ({"target": "goal="}, "the target is empty"),
        ({"target": "count(A)+"}, "only a category takes a +"),
        ({"target": "flush_five+", "rules": "poker"}, "poker rules have no flush_five"),
        ({"target": ["flush=pair", "flush"]}, "flush names more than one target"),
        ({"target": "count(A) // count(K) > 1"}, "divides by zero"),
        ({"target": "count(A) // count(K) > 1", "discards": 2}, "divides by zero"),
        ({"target": "flush", "define": "big=rnk > 9"}, "did you mean rank?"),
        ({"given": "pair"}, "given does not apply to discard"),
        ({"deal": "a=2,b=3"}, "deal does not apply to discard"),
    ],
)
def test_bad_targets_are_named(options, message):
    with pytest.raises(everyhand.InputError, match=message):
        everyhand.discard(hand=HAND, **options)


def test_the_memory_cap_stops_the_search():
    with pytest.raises(everyhand.Error, match="20 MB of memory; raise --max-memory"):
        everyhand.discard(**ENDLESS, max_memory="20MB")


def test_an_exception_from_progress_stops_the_search():
    def progress(share):
        raise StopIteration(share)

    with pytest.raises(StopIteration):
        everyhand.discard(**ENDLESS, progress=progress)
