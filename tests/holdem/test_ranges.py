"""Every notation of a range."""

import pickle
import re
from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from everyhand import InputError, holdem
from everyhand.holdem import Range
from everyhand.holdem._ranges.writing import written
from tests.reference.holdem import DECK, RANKS


def holdings(hands):
    """The combinations of starting hands such as "AA AKs", found by looking at every holding."""
    found = set()
    for cards in combinations(DECK, 2):
        high, low = sorted(cards, key=lambda card: -RANKS.index(card[0]))
        suits = "" if high[0] == low[0] else "s" if high[1] == low[1] else "o"
        if high[0] + low[0] + suits in hands.split():
            found.add(high + low)
    return found


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("QQ", "QQ"),
        ("AK", "AKs AKo"),
        ("AKs", "AKs"),
        ("ako", "AKo"),
        ("KAs", "AKs"),
        ("A5s", "A5s"),
        ("A10s 1010", "ATs TT"),
        ("QQ+", "QQ KK AA"),
        ("ATs+", "ATs AJs AQs AKs"),
        ("K9s+", "K9s KTs KJs KQs"),
        ("AQ+", "AQs AQo AKs AKo"),
        ("AK+", "AKs AKo"),
        ("55-22", "22 33 44 55"),
        ("22 \N{EN DASH} 55", "22 33 44 55"),
        ("A5s-A2s", "A2s A3s A4s A5s"),
        ("A2o-A3o", "A2o A3o"),
        ("T9s-65s", "T9s 98s 87s 76s 65s"),
        ("64-75", "64s 64o 75s 75o"),
        ("Axs", "A2s A3s A4s A5s A6s A7s A8s A9s ATs AJs AQs AKs"),
        ("4X", "43s 43o 42s 42o"),
        ("3x+", " ".join(a + b + s for i, a in enumerate(RANKS) for b in RANKS[:i] for s in "so")),
        ("4xs-3xs", "43s 42s 32s"),
        ("Kxo+", " ".join(a + b + "o" for a in "AK" for b in RANKS[: RANKS.index(a)])),
        ("AK AQs", "AKs AKo AQs"),
        (" qq,\tjj ;\n22,, ", "QQ JJ 22"),
        ("QQ+, KK:0", "QQ AA"),
        ("AA AA AsAh", "AA"),
        ("1%", "AA KK"),
    ],
)
def test_hands_named(text, hands):
    found = Range(text)
    assert found.weights == dict.fromkeys(holdings(hands), 1)
    assert found.combos == len(holdings(hands))
    assert Range(str(found)) == found


@pytest.mark.parametrize(
    "text",
    [
        "AhTh",
        "ah th",
        "Th, Ah",
        "Ah10h",
        "10hAh",
        "A♥T♥",
        "A♥️ 10♡",
        "HA H10",
        "H_A H_T",
        "Ace of Hearts 10 of Hearts",
        "1x Ah 1x Th",
        ("Ah", "Th"),
    ],
)
def test_one_hand_in_every_notation_of_cards(text):
    assert Range(text).weights == {"AhTh": 1}


def test_single_hands_among_other_terms():
    assert Range("AsKs QhQd").weights == {"AsKs": 1, "QhQd": 1}
    found = Range("Ace of Spades King of Spades:0.5, 22 9h 8h")
    assert found.weights == {"AsKs": 0.5, "9h8h": 1} | dict.fromkeys(holdings("22"), 1)
    assert str(found) == "AsKs:0.5,22,9h8h"


@pytest.mark.parametrize("text", ["random", "RANDOM", "100%", "xx", "XX"])
def test_random(text):
    assert Range(text).combos == 1_326
    assert set(Range(text).grid().values()) == {1}


def test_a_percentage_takes_the_best_whole_hands():
    found, table = Range("15%"), holdem.starting_hands()
    inside = [table[hand].equity for hand, weight in found.grid().items() if weight == 1]
    outside = [table[hand].equity for hand, weight in found.grid().items() if weight == 0]
    assert len(inside) + len(outside) == 169
    assert min(inside) > max(outside)
    assert abs(found.combos - 0.15 * 1_326) <= 6
    assert "equity against one random hand" in found.notes[0]
    assert Range("0.01%") == Range("AA")


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("AKs:0.5", {"AKs": 0.5}),
        ("AKs : .5", {"AKs": 0.5}),
        ("QQ@50", {"QQ": 0.5}),
        ("QQ@0.5%", {"QQ": 0.005}),
        ("[50]AKs[/50]", {"AKs": 0.5}),
        ("AA [33.3]KK, QQ[/33.3] JJ", {"AA": 1, "KK": 0.333, "QQ": 0.333, "JJ": 1}),
        ("KK+:0.25 33-22@75", {"AA": 0.25, "KK": 0.25, "33": 0.75, "22": 0.75}),
        ("AK:0.5 AKs", {"AKs": 1, "AKo": 0.5}),
        ("AKs AK:0.5", {"AKs": 0.5, "AKo": 0.5}),
        ("AKs:5E-1 QQ@2.5e+1", {"AKs": 0.5, "QQ": 0.25}),
        ("100:KK+,AKs,40:JJ,AQs", {"AA": 1, "KK": 1, "AKs": 1, "JJ": 0.4, "AQs": 0.4}),
        ("AA, 12.5: KK Ah Kh 0:QQ", {"AA": 1, "KK": 0.125, "AKs": 0.125 / 4}),
        ("64:33,22,50:44", {"33": 0.64, "22": 0.64, "44": 0.5}),
        ("64:33-22", {"33": 0.64, "22": 0.64}),
        ("33:1 22:0.5 44:22%", {"33": 1, "22": 0.5, "44": 0.22}),
        ("AKs AhKh:0", {"AKs": 0.75}),
    ],
)
def test_weights(text, weights):
    found = Range(text)
    assert {hand: mean for hand, mean in found.grid().items() if mean} == pytest.approx(weights)
    assert found.notes == ()
    assert Range(str(found)) == found


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("KhKs-JhJs", "KsKh QsQh JsJh"),
        ("jsjh-QhQs", "QsQh JsJh"),
        ("QdQc+", "QdQc KdKc AdAc"),
        ("8c7c-6c5c", "8c7c 7c6c 6c5c"),
        ("10dAh+", "AhTd AhJd AhQd AhKd"),
        ("A♥4♠-A♥2♠", "Ah4s Ah3s Ah2s"),
    ],
)
def test_runs_with_suits(text, hands):
    assert set(Range(text).weights) == set(hands.split())
    assert Range(str(Range(text))) == Range(text)


@given(st.floats(1e-45, 1))
def test_a_weight_of_any_size_reads_back(weight):
    found = Range(f"AhKh: {weight!r}")
    assert found.weights["AhKh"] == pytest.approx(weight, rel=1e-6, abs=0)
    assert Range(str(found)) == Range(written(found.weights)) == found


@pytest.mark.parametrize("method", ["exact", "monte-carlo"])
def test_tiny_weights_decide_where_the_heavy_hands_clash(method):
    found = holdem.equity("AsAh,KsKh:1e-30", "AsAd,QsQh:3e-30", board="2c7d9c", method=method)
    kings, aces = (
        holdem.equity(*pair, board="2c7d9c")[1].equity
        for pair in (("KsKh", "AsAd"), ("AsAh", "QsQh"))
    )
    assert found[1].equity == pytest.approx((kings + 3 * aces) / 4, abs=2e-3)


def test_a_charts_heading_is_not_taken_for_hands():
    with pytest.raises(InputError, match="leave it out"):
        Range("33.6%, 22+ Kx+")
    assert Range("22+ Kx+, 33.6%").combos > Range("22+ Kx+").combos
    assert Range("10%, 76s").combos == Range("10%").combos + 4


@pytest.mark.parametrize("board", ["1 2h, 3h, 4h", "2h 3h 4h:x=1", "{ranks=1-15} 2h 3h 4h"])
def test_a_board_takes_only_plain_cards(board):
    with pytest.raises(InputError, match="board"):
        holdem.equity("AA", "KK", board=board)


def hints(text):
    """What the error, or else the notes, tell the user to write."""
    try:
        words = " ".join(Range(text).notes)
    except InputError as error:
        words = str(error)
    return re.findall(r"(?:write|did you mean) ([^\s,?]+)", words)


DIGITS = st.text("23456789", min_size=2, max_size=2)
HANDS = st.sampled_from([*Range("random").grid(), "Th9h", "QdQc", "Ah5s"])


@given(DIGITS, DIGITS)
def test_hints_for_two_numbers_give_both_readings(first, second):
    in_front, behind = hints(f"{first}:{second},AA")
    assert Range(f"{in_front},AA") == Range(f"[{first}]{second},AA[/{first}]")
    assert Range(f"{behind},AA") == Range(f"{first}@{second},AA")


@given(HANDS)
def test_hints_for_open_runs_go_the_way_of_the_sign(hand):
    def ranks(text):
        return {(RANKS.index(combo[0]), RANKS.index(combo[2])) for combo in Range(text).weights}

    [own], [below] = ranks(hand), hints(f"{hand}-")
    assert max(ranks(below)) == own
    assert min(ranks(below))[1] == 0
    for above in hints(f"{hand}+"):
        assert (min(ranks(above)), max(ranks(above))) == (own, (12, 11))


@given(st.sampled_from(["AKs", "QQ+", "Ah Kh", "Kx+"]), st.integers(2, 100))
def test_hints_for_percentages_keep_the_share(term, percent):
    with pytest.raises(InputError, match="divide each") as raised:
        Range(f"{term}:{percent}")
    [fraction] = re.findall(r"\((:.*)\)", str(raised.value))
    [weighted] = hints(f"{term} {percent}%")
    mended = term.removesuffix(term.split()[-1]) + weighted
    assert Range(term + fraction) == Range(mended) == Range(f"{term}@{percent}")


def test_notes():
    assert "T9s-AKs" in Range("T9s+").notes[0]
    assert Range("T9s+") == Range("T9s")
    assert Range("AKs+ K9s+ 22+").notes == ()
    for text in ("QQ@0.5", "[0.5]QQ, JJ[/0.5]"):
        [note] = Range(text).notes
        assert "only 0.5%; for 50%, write 50" in note
        assert Range(text).weights["QsQh"] == 0.005


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("QQ+,AKq", "'AKq' is not a hand or a range"),
        ("Ace of Spadez Kh", "'Ace of Spadez Kh'"),
        ("randm", "did you mean random?"),
        ("5s", "not 1: 5s"),
        ("Ah Kh Qs Qc", "not 4"),
        ("Ah QQ Kh", "not 1: Ah"),
        ("AhAh", "Ah is twice"),
        ("AuKh", "Au is not one of the 52"),
        ("AAs", "'AAs' is a pair"),
        ("22-", "'22-' has no end"),
        ("2x", "'2x' names no hand"),
        ("A5s-K2s", "'A5s-K2s' do not match"),
        ("A5s-A2o", "'A5s-A2o' do not match"),
        ("AA-AK", "'AA-AK' do not match"),
        ("KhKs-JhJd", "do not match"),
        ("AhKh-AK", "do not match"),
        ("KhKh+", "one card twice"),
        ("AK♠+", "is not a hand"),
        ("Kxs-Jx", "is not a hand"),
        ("64:33", "reads two ways"),
        ("150:AA", "from 0 to 100"),
        ("50:AA,KK:0.5", "in one way"),
        ("50:AA,[20]KK[/20]", "in one way"),
        ("10 9s", "'10 9s' is not a hand"),
        ("AhKh:+1", "'AhKh:+1' is not a hand"),
        ("AhKh:weight=0.5", "is not a hand"),
        ('"Ah" "Kh"', "is not a hand"),
        ("{ranks=1-15} 2s 3s", "is not a hand"),
        ("0%", "'0%'"),
        ("150%", "'150%'"),
        ("AKs:50", "divide each by 100 (:0.5)"),
        ("AKs:-0.5", "from 0 to 1"),
        ("AKs:nan", "'AKs:nan'"),
        ("AKs@150", "from 0 to 100"),
        ("AKs:1e-46", "under 1e-45"),
        ("[50]AKs", "do not pair up"),
        ("[50]AKs[/25]", "make the two numbers equal"),
        ("[50]AKs:0.5[/50]", "a weight of its own"),
        ("AKs:0", "give one a weight above 0"),
        (" , ", "holds no hand"),
        pytest.param("AA," * 20_000, "at most 50,000 characters", id="long"),
        (22, "not 22"),
        (None, "not None"),
    ],
)
def test_errors_name_the_text(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Range(text)


PARTS = [*"AK2sohx+-:@[]/., ♥", "10", "0.5", "[5]", "[/5]", "Kh", "9s", "e-9", "40:", "64"]


@given(st.lists(st.sampled_from(PARTS), max_size=8))
def test_any_text_is_refused_or_reads_back(parts):
    found = None
    with suppress(InputError):
        found = Range("".join(parts))
    assert found is None or Range(str(found)) == found


def test_it_is_a_value():
    found = Range("QQ+:0.5")
    assert {found, Range("AA@50 KK-QQ@50"), pickle.loads(pickle.dumps(found))} == {found}
    assert found != Range("QQ+")
    assert repr(found) == "Range('QQ+:0.5')"
    assert list(found.grid())[:2] + list(found.grid())[13:15] == ["AA", "AKs", "AKo", "KK"]
    with pytest.raises(AttributeError):
        found.combos = 3
    with pytest.raises(TypeError):
        found.weights["AsAh"] = 1
