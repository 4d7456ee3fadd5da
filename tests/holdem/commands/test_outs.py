"""`holdem outs`: the figures that books give, and slow counts of seeded spots."""

import math
import random
from collections import Counter
from itertools import combinations, product

import pytest

import everyhand
from everyhand import holdem
from everyhand.holdem._cards import DECK
from tests.reference.holdem import category, value_of
from tests.released.record import FIRST

SAMPLE = FIRST / "tables" / "outs.parquet"
DRAWS = ["straight", "flush"]


def outs_of(table):
    return {row.card for row in table if row.out}


def rounded(row, places):
    return round(100 * row.probability, places)


def unseen(*texts):
    return [card for card in DECK if card not in "".join(texts)]


@pytest.mark.parametrize(
    ("cards", "board", "outs", "by_river"),
    [
        ("8s9d", "7c Jh As", 4, 16.5),
        ("8s9d", "7c Th 2s", 8, 31.5),
        ("4cTc", "2c 8c Kd", 9, 35.0),
        ("7h8h", "Th Jh As", 12, 45.0),
        ("7h8h", "9h Th As", 15, 54.1),
    ],
)
def test_outs_to_a_straight_or_flush(cards, board, outs, by_river):
    table = holdem.outs(cards, board, target=DRAWS)
    turn, river = table["hit", "turn"], table["hit", "river"]
    assert turn.outs == len(outs_of(table)) == outs
    assert rounded(river, 1) == by_river
    assert river.probability == pytest.approx(1 - (47 - outs) / 47 * (46 - outs) / 46)
    assert turn.probability == pytest.approx(outs / 47)
    assert (river.rule_of_thumb, river.refined_rule) == (4 * outs / 100, (4 * outs - 1) / 100)
    assert (turn.rule_of_thumb, turn.refined_rule) == (2 * outs / 100, (2 * outs + 1) / 100)


def test_twenty_outs():
    # Fifteen to a straight or flush, and five to trips or two pair.
    row = holdem.outs("9h8h", "Th 7h 9c")["hit", "river"]
    assert (row.outs, rounded(row, 1)) == (20, 67.5)


@pytest.mark.parametrize(
    ("cards", "board", "outs", "chance"),
    [("8s9d", "7cJhAs2d", 4, 8.7), ("4cTc", "2c8cKdAs", 9, 19.6), ("7h8h", "9hThAs2d", 15, 32.6)],
)
def test_turn_to_river(cards, board, outs, chance):
    row = holdem.outs(cards, board, target=DRAWS)["hit"]
    assert (row.outs, rounded(row, 1), row.rule_of_thumb) == (outs, chance, 2 * outs / 100)


@pytest.mark.parametrize(
    ("cards", "event", "street", "figure"),
    [
        ("7h7d", "set", "flop", 11.755),
        ("AhKd", "pair_either", "flop", 32.429),
        ("AhKd", "pair_both", "flop", 2.020),
        ("Jh4h", "own_flush", "flop", 0.842),
        ("Jh4h", "flush_draw", "flop", 10.944),
        ("Jh4h", "own_flush", "river", 6.400),
        ("Jh4h", "flush", "river", 6.582),
    ],
)
def test_figures_before_the_flop(cards, event, street, figure):
    table = holdem.outs(cards)
    assert rounded(table[event, street], 3) == figure
    assert f" {100 * table[event, street].probability:.4f}%" in repr(table)


def is_straight(ranks):
    return any(set("A23456789TJQKA"[low : low + 5]) <= set(ranks) for low in range(10))


@pytest.mark.parametrize("cards", ["Jh9h", "Ah3d", "8h8d"])
def test_odds_of_the_flop_against_every_flop(cards):
    # With half of the deck dead, there are few flops, and ranks and suits are uneven.
    pile = random.Random(cards).sample(unseen(cards), 24)
    first, second = cards[::2]
    found = Counter()
    for flop in combinations(pile, 3):
        ranks, suits = [card[0] for card in flop], [card[1] for card in flop] + list(cards[1::2])
        matches = sorted([ranks.count(first), ranks.count(second)])
        longest = max(suits.count(suit) for suit in cards[1::2])
        held = [*ranks, first, second]
        ways = sum(is_straight([*held, new]) for new in "23456789TJQKA") * (not is_straight(held))
        events = {"own_flush": longest == 5, "flush_draw": longest == 4}
        events |= {"backdoor_flush_draw": longest == 3, "straight": is_straight(held)}
        events |= {"straight_draw": ways > 1, "gutshot": ways == 1}
        if first == second:
            events |= {"set": matches[1] > 0, "overcard": bool(set(ranks) & set("9TJQKA"))}
        else:
            events |= {"pair_either": matches[1] > 0, "pair_both": matches == [1, 1]}
            events |= {"trips": matches[1] > 1}
        found.update(events)
    table = holdem.outs(cards, dead=unseen(cards, *pile))
    for event, flops in found.items():
        assert table[event, "flop"].probability == pytest.approx(flops / math.comb(24, 3)), event


@pytest.mark.parametrize(
    ("cards", "board", "outs"),
    [
        ("AhKd", "9s 7c 2d", "As Ad Ac Ks Kh Kc"),
        ("AhKd", "As 7c 2d", "Ad Ac Ks Kh Kc"),
        ("7h7d", "7s Kc 2d", "7c Ks Kh Kd 2s 2h 2c"),
        ("AhKd", "7s 7c 2d 2h", "As Ad Ac Ks Kh Kc"),
        ("Th2d", "5s 6c 7d 8h", "9s 9h 9d 9c Ts Td Tc 2s 2h 2c"),
        ("2c2d", "5h 9h Jh Kh", "2s"),
    ],
)
def test_a_card_that_helps_only_the_board_is_no_out(cards, board, outs):
    assert outs_of(holdem.outs(cards, board)) == set(outs.split())


def improves(cards, board, new):
    """The category or one of two pairs rises, by the new cards and the player's together."""
    after = value_of([*cards, *board, *new])
    before = value_of([*cards, *board])
    if after[0] == before[0] and (category(after) != "two_pair" or after[:3] == before[:3]):
        return False
    if category(after) not in ("pair", "two_pair", "three_of_a_kind", "four_of_a_kind"):
        return len([*board, *new]) < 5 or after > value_of([*board, *new])
    fives = combinations([*cards, *board, *new], 5)
    ranks = [card[0] for card in next(five for five in fives if value_of(five) == after)]
    matched = {card[0] for card in cards} & {card[0] for card in new}
    return any(ranks.count(rank) > 1 for rank in matched)


@pytest.mark.parametrize("seed", range(12))
def test_improving_against_a_slow_count(seed):
    # From few ranks, so that boards pair and straights come.
    dealt = random.Random(seed).sample(DECK[: 24 + 2 * seed], 22)
    cards, board, pile = dealt[:2], dealt[2 : 5 + seed % 2], dealt[6:]
    table = holdem.outs(cards, board, dead=unseen(*cards, *board, *pile))
    assert outs_of(table) == {card for card in pile if improves(cards, board, [card])}
    for card in pile:
        assert table[card].makes == category(value_of([*cards, *board, card]))
    runouts = list(combinations(pile, 5 - len(board)))
    made = sum(improves(cards, board, new) for new in runouts)
    assert table["make", "river"].probability == pytest.approx(made / len(runouts))


@pytest.mark.parametrize(
    "target", ["straight", "flush", "full_house", "four_of_a_kind", "straight_flush"]
)
def test_a_target_by_the_river_agrees_with_the_counting_engine(target):
    counted = everyhand.count("standard", 2, rules="poker", hold="8h 8d 9h Th 2c")[target]
    row = holdem.outs("8h8d", "9h Th 2c", target=target)["make", "river"]
    assert row.probability == pytest.approx(counted.contains_probability)


def test_runner_runner_cards_are_no_outs_but_make_the_hand():
    table = holdem.outs("AhKh", "9h 7c 2d", target="flush")
    assert (table[0].outs, table["hit", "river"].probability) == (0, 0)
    assert table["make", "river"].probability == pytest.approx(45 / 1081)


def test_a_target_is_contained_and_or_better_widens_it():
    def count(target):
        return holdem.outs("7h8h", "9h Th As", target=target)[0].outs

    assert [count(name) for name in ("straight", "Flush", "straight flush", "pair")] == [8, 9, 2, 6]
    assert count("straight-or-better") == count("straight+") == count("straight, flush") == 15
    assert count(everyhand.Category.FLUSH) == 9


def test_improving_is_not_winning():
    table = holdem.outs("AhKh", "Qh 7h 2c", against="QsQc")
    assert outs_of(table) == {"Jh", "Th", "9h", "8h", "6h", "5h", "4h", "3h"}
    assert (table[0].standing, table[0].unseen) == ("behind", 45)
    for card, makes in [("2h", "flush"), ("As", "pair")]:
        row = table[card]
        assert (row.makes, row.improves, row.out, row.result) == (makes, True, False, "behind")
    assert table["win"].probability < table["hit", "river"].probability
    assert "Improves, still behind" in repr(table)


def test_a_hand_that_leads_needs_no_outs():
    table = holdem.outs("QsQc", "Qh 7h 2c", against="AhKh")
    assert (table[0].standing, table[0].outs, table["Jh"].result) == ("ahead", 0, "behind")
    assert "37 of the 45 cards keep the lead" in repr(table)


def test_a_tie_is_no_out():
    table = holdem.outs("Ah3d", "As Kc 8d 2h", against="AdQc")
    assert outs_of(table) == {"3s", "3h", "3c"}
    table = holdem.outs("Ah3d", "As Kc 8d 8h", against="AdQc")
    assert (table[0].standing, table["Qs"].result, table["4s"].result) == ("tied", "behind", "tied")


def deals(against, pile):
    """Every way to deal the opponents their hands, with its weight."""
    for deal in product(*(holdem.Range(text).weights.items() for text in against)):
        hands = [(hand[:2], hand[2:]) for hand, _ in deal]
        held = {card for hand in hands for card in hand}
        if len(held) == 2 * len(hands) and held <= set(pile):
            yield hands, held, math.prod(weight for _, weight in deal)


@pytest.mark.parametrize(
    ("cards", "board", "against"),
    [
        ("AhKh", "Qh 7h 2c", ["QsQc", "JdTd"]),
        ("AhKh", "Qh 7h 2c", ["77, AKs:0.5, QJs:0.25"]),
        ("JsTs", "Qh 9s 2c", ["QQ, JTs:0.5", "AQs, KsQs:0.2"]),
        ("AdJc", "Js 9s 2c 2d", ["AsJh, AsKs", "AhJd", "99, KsQs"]),
        ("AdJc", "Js 9s 2c 2d", ["AsJh, AsKs:0.3", "99, KsQs"]),
    ],
)
def test_opponents_against_a_slow_count(cards, board, against):
    own, shared, pile = [cards[:2], cards[2:]], board.split(), unseen(cards, board)
    table = holdem.outs(cards, board, against=against)
    comes, ahead, tied, hits, total = Counter(), Counter(), Counter(), 0, 0
    for hands, held, weight in deals(against, pile):
        left = [card for card in pile if card not in held]
        for card in left:
            mine, *theirs = (value_of([*hand, *shared, card]) for hand in [own, *hands])
            comes[card] += weight
            ahead[card] += weight * (mine > max(theirs))
            tied[card] += weight * (mine == max(theirs))
        blanks, draw = len(set(left) - outs_of(table)), 5 - len(shared)
        hits += weight * (1 - math.comb(blanks, draw) / math.comb(len(left), draw))
        total += weight
    assert {row.card for row in table if row.card} == set(comes)
    for card, weight in comes.items():
        row = table[card]
        expected = weight / comes.total(), ahead[card] / weight, tied[card] / weight
        assert (row.probability, row.ahead, row.tied) == pytest.approx(expected)
        assert row.out == (row.standing != "ahead" and ahead[card] > weight / 2)
    assert table["hit", "river"].probability == pytest.approx(hits / total)
    if len(shared) == 4:
        assert table["win"].probability == pytest.approx(ahead.total() / comes.total())
        assert table["tie"].probability == pytest.approx(tied.total() / comes.total())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pot": 300}, "call is missing"),
        ({"call": 200}, "pot is missing"),
        ({"pot": 100, "call": 200}, "did you mean a pot of 300"),
        ({"pot": -1, "call": 0}, "pot must be a number"),
        ({"pot": math.inf, "call": 1}, "pot must be a number"),
        ({"pot": 3, "call": math.nan}, "call must be a number"),
        ({"pot": "3", "call": 1}, "pot must be a number"),
        ({"target": "flsh"}, "did you mean flush"),
        ({"target": "five of a kind"}, "unknown target"),
        ({"target": 5}, "unknown target"),
        ({"target": []}, "names no category"),
        ({"dead": "Qh"}, "Qh is in both the board and the dead cards"),
        ({"dead": unseen("AhKh Qh7h2c 2s")}, "name fewer dead cards"),
        ({"against": "AhQd"}, "Ah is in both the hand and opponent 1's hand"),
        ({"against": "QQ+, zz"}, "zz"),
        ({"against": 5}, "not 5"),
        ({"against": "AhQd, KhQd"}, "already out"),
        ({"against": ["AA", "AA"]}, "cannot be dealt together"),
        ({"against": ["AA", "KK", "JJ"]}, "at most 2 ranges"),
        ({"against": ["random"] * 10}, "over 9 opponents"),
        ({"seed": -1}, "seed must be"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(everyhand.InputError, match=message):
        holdem.outs("AhKh", "Qh7h2c", **options)


@pytest.mark.parametrize(
    ("key", "message"),
    [("hit", "name a street"), ("card", "several rows"), ("Ah", "no row"), (99, "no row")],
)
def test_missing_rows(key, message):
    with pytest.raises(KeyError, match=message):
        holdem.outs("AhKh", "Qh7h2c")[key]


def test_joined_tables_are_shown_one_by_one():
    flop, preflop = holdem.outs("AhKh", "Qh7h2c"), holdem.outs("AhKh")
    assert repr(everyhand.show(flop, flop, preflop)) == f"{flop!r}\n\n{flop!r}\n\n{preflop!r}"


def test_command_prints_and_saves(cli):
    options = ["--board", "Th Jh As", "--target", "straight", "--target", "flush"]
    price = ["--pot", 300, "--call", 200]
    shown = cli("holdem", "outs", "7h8h", *options, *price, "--out", "outs.parquet").stdout
    assert "12 outs in 47 unseen cards" in shown
    assert "200 / (300 + 200) = 40.0000%" in shown
    assert max(map(len, shown.splitlines())) <= 80
    expected = holdem.outs("7h8h", "Th Jh As", target=DRAWS, pot=300, call=200)
    assert everyhand.read_parquet(cli.folder / "outs.parquet") == expected


def test_command_passes_on_notes_and_errors(cli):
    result = cli("holdem", "outs", "AhKh", "--board", "Qh7h2c3d", "--against", "T9s+")
    assert "T9s-AKs" in result.stderr
    assert "Kh is in both" in cli.error("holdem", "outs", "AhKh", "--dead", "Kh")


def test_opponents_read_as_in_equity():
    assert holdem.outs("AhKh", "Qh7h2c", against=["Qs", "Qd"])[0].against == "QsQd"
    assert "0.5%" in holdem.outs("AhKh", "Qh7h2c", against="QQ+@0.5").notes[0]
    with pytest.raises(everyhand.InputError, match="opponent 2: "):
        holdem.outs("AhKh", "Qh7h2c", against=["QQ", "XX9"])


def test_the_odds_of_the_flop_say_that_they_leave_ranges_aside():
    assert "still in the deck" in repr(holdem.outs("AhKh", against="AA"))
    assert "still in the deck" not in repr(holdem.outs("AhKh", against="AsAd"))


def test_sample_of_format_1():
    table = everyhand.read_parquet(SAMPLE)
    fresh = holdem.outs("AhKh", "Qh 7h 2c", against="QsQc", pot=300, call=100)
    assert repr(table) == repr(fresh)
    assert (table["Jh"].out, table[0].outs, table[0].verdict) == (True, 8, "call")
