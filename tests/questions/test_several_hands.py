"""Several hands: published figures, what is refused, and estimates."""

import json
from fractions import Fraction
from math import comb, factorial

import pytest

import everyhand
from everyhand import Error, InputError, count, holdem, odds
from everyhand._questions.exact import QuestionWork

WINS = "(strength(mine or board) > strength(yours or board)) - (strength(mine or board) < strength(yours or board))"  # noqa: E501
THREE_CARD = {
    "three_card": "(has(run(3, same=suit)), has(set(3)), has(run(3)), most(suit) == 3, pair)"
}
NINE = "me=2," + ",".join(f"seat{n}=2" for n in range(8)) + ",board=5"
COSTLY = {"deal": "mine=2,yours=2,theirs=2,board=5"}
BEATS_BOTH = "strength(mine or board) > max(strength(yours or board), strength(theirs or board))"


def counts(table):
    return {row.value: row.count for row in table}


def answer(question, deal, **options):
    [row] = [row for row in odds(question, deal=deal, **options) if row.count]
    return row.value


def test_a_showdown_agrees_with_the_holdem_evaluator():
    equity = holdem.equity("AhKh", "QsQc")[1]
    table = odds(WINS, deal="mine=Ah Kh,yours=Qs Qc,board=5")
    assert (table[1].probability, table[0].probability) == pytest.approx((equity.win, equity.tie))
    assert table[1].total == equity.deals


def test_the_dealer_qualifies_in_three_card_poker():
    """With queen high or better: all but 6,720 of the 22,100 hands."""
    question = 'strength(dealer, order=three_card) >= strength("Qs 3h 2d")'
    table = odds(question, deal="player=3,dealer=3", define=THREE_CARD)
    assert Fraction(table[False].count, table[False].total) == Fraction(6_720, 22_100)


def test_seats_that_nothing_reads_only_multiply_the_counts():
    table = odds("pair(me)", deal=NINE)
    assert Fraction(table[True].count, table[True].total) == Fraction(1, 17)
    assert table[True].total == factorial(52) // (factorial(29) * factorial(5) * 2**9)
    [example] = json.loads(odds("pair(me)", deal=NINE, examples=1)[True].examples)
    assert example[0] == example[3]
    assert len(example.split(" | ")) == 10


def test_every_bridge_hand_has_an_ace():
    seats = ("north", "east", "south", "west")
    question = " and ".join(f"count(A and {seat}) == 1" for seat in seats)
    row = odds(question, deal=dict.fromkeys(seats, 13))[True]
    assert Fraction(row.count, row.total) == Fraction(13**4, comb(52, 4))


@pytest.mark.parametrize(
    ("mine", "yours", "options", "expected"),
    [
        ("As Ad Kc 9h 4d", "Ah Ac Kd 9s 3d", {}, 1),
        ("As 2d 3c 4h 5d", "2s 3d 4c 5h 6d", {}, -1),
        ("As Ad Kc Kh 4d 3c 2h", "Ah Ac Kd Ks 4s", {}, 0),
        ("As Kd", "Ah Kc 2d", {}, -1),
        ("As 6d 7c 8h 9d", "Ks Kd Kc Qh Jd", {"deck": "short"}, 1),
        ("6s 7s 8s 9s Js", "Ks Kd Kc Qh Qd", {"deck": "short"}, 1),
        ("joker Ks Qs Js 9s", "Ah Ad Ac As 2d", {"add": "joker"}, 1),
        ("2h:wild 9s 7s 5s 3s", "Ah Kd Qc Js Td", {"add": "2h:wild"}, 1),
    ],
)
def test_kickers_and_rules(mine, yours, options, expected):
    question = "(strength(mine) > strength(yours)) - (strength(mine) < strength(yours))"
    assert answer(question, {"mine": mine, "yours": yours}, **options) == expected


def test_omaha_takes_two_cards_and_three():
    deal = "mine=Ah Kd Qc 2s,board=Jh Th 9h 3h 3c"
    assert answer("best(mine or board)", deal) == "flush"
    assert answer("best(cards(2, mine), cards(3, board))", deal) == "straight"
    assert answer("best(cards(5, mine), cards(3, board))", deal) == "nothing"


def test_a_deal_with_known_cards_is_stored_and_asked_again(tmp_path):
    table = odds("mean=sum(rank, mine or flop) / 5", deal={"mine": ["Kh", "Ah"], "flop": 3})
    assert (table[7.0].draw, table[7.0].deck_size, table[7.0].total) == (3, 50, comb(50, 3))
    assert str(table.to_arrow().schema.field("mean").type) == "double"
    assert "(dealing mine=Kh Ah,flop=3)" in repr(table)
    table.write_parquet(tmp_path / "t.parquet")
    [row, *_] = stored = everyhand.read_parquet(tmp_path / "t.parquet")
    assert stored == table == odds("mean=sum(rank, mine or flop) / 5", rules=row.rules)
    deck = everyhand.Deck.load(deal="mine=Ah Kh,flop=3")
    deck.save(tmp_path / "deck.toml")
    assert everyhand.Deck.load(tmp_path / "deck.toml") == deck


def test_division_is_exact():
    assert counts(odds("sum(rank) / count(red)", deck="2h 3h 6d", draw=3)) == {11 / 3: 1}
    assert answer("1 / 3 + 1 / 3 + count() / 9 == 1", "mine=As Ks Qs") is True
    guarded = odds("sum(rank, red) / count(red) if count(red) else -1", deck="2h 3h 4s 5s", draw=2)
    assert counts(guarded) == {-1: 1, 2: 2, 2.5: 1, 3: 2}


def test_a_measure_may_stand_in_a_test_of_a_card():
    deck = '"Ground":tags=land*2 "Cheap":cost=1 "Dear":cost=2'
    defined = odds("count(castable)", deck=deck, draw=3, define="castable=cost <= count(land)")
    assert counts(defined) == {1: 4}
    assert answer("count(rank > sum(rank) / count())", "mine=2s 3s 9s Ks") == 2
    assert answer("has(set(2, rank == highest(rank)))", "mine=2s 2h Ks") is False


def test_count_game_sweeps_and_arrays_take_several_hands(tmp_path):
    deal, win = (
        "mine=Ah Kh,yours=Qs Qc,board=Jh Th 2c,rest=2",
        "strength(not yours) > strength(not mine)",
    )
    wins = odds(win, deal=deal)[True].count
    assert count(deal=deal, categories={"win": win})["win"].count == wins
    game = everyhand.game("standard", deal=deal, categories={"win": win}, pay={"win": 2})
    assert game.payback == Fraction(2 * wins, comb(45, 2))
    rows = next(everyhand.draws("standard", 2, deal=deal))
    assert everyhand.classify("standard", rows, win, deal=deal).sum() == wins
    with pytest.raises(InputError, match="holds Ah, which a part of the deal has already"):
        everyhand.classify("standard", [[0, 49]], win, deal=deal)
    swept = {"question": "mean=sum(rank, mine) / 2", "vary": {"deal": ["mine=2", "mine=Ah Kh,b=1"]}}
    everyhand.sweep(swept, tmp_path / "swept")
    assert [row.mean for row in everyhand.read_parquet(tmp_path / "swept")].count(13.5) == 2


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        ("strength(mine)", {}, "a strength is no answer"),
        ("strength(mine) > 5", {}, "goes only with another"),
        ("strength(mine) + 1", {}, "is no number"),
        ("strength(mine) > strength(yours, order=pair)", {}, "different orders"),
        ('strength(mine) > strength("Qs 3x")', {}, "3x"),
        ("flush(cards(2, mine))", {}, "only best and strength take groups"),
        ("high(mine)", {"define": "high=rank > 9"}, r"count\(high and mine\)"),
        ("flsh(mine)", {}, "did you mean flush"),
        ("count(rank > sum(rank * 100 + rank * rank))", {}, "too many values"),
        ("pair", {"deal": "mine=Ah Kh,yours=Ah"}, "the part yours: cannot deal Ah"),
        ("pair", {"verify": True, "estimate": True}, "cannot be verified"),
    ],
)
def test_refusals(question, options, message):
    with pytest.raises(InputError, match=message):
        odds(question, **{"deal": "mine=3,yours=3"} | options)


@pytest.mark.parametrize(
    "question", ["best >= flush", "flush and not straight", "pair + straight + flush", "best"]
)
@pytest.mark.parametrize("options", [{}, {"add": "joker Kh:wild", "given": "not full_house"}])
def test_the_kernels_of_count_answer_as_the_diagrams_do(question, options, monkeypatch):
    options = {"deck": "short", "draw": "6,7", **options}
    by_diagrams = odds(question, method="grouped", **options)
    monkeypatch.delattr(QuestionWork, "by_diagrams")
    assert odds(question, **options) == by_diagrams


def test_verify_checks_the_kernels_where_they_would_answer(monkeypatch):
    monkeypatch.setattr(QuestionWork, "_by_kernels", lambda *_: [[[([1], 1)]]])
    with pytest.raises(Error, match="the methods disagree"):
        odds("best >= flush", deck="short", draw=6, verify=True)


@pytest.mark.parametrize(
    ("cards", "typed"),
    [("joker joker Ks", "As Qs Ks"), ("joker joker 2h:wild", "As Ks 2s")],
)
def test_alike_wild_cards_may_become_different_cards(cards, typed):
    define = {"spread": "distinct(rank) == 3 and distinct(suit) == 1"}
    question = f'strength(order=spread) == strength("{typed}")'
    assert answer(question, None, deck=cards, draw=3, define=define) is True


@pytest.mark.parametrize("deal", ["mine=7,yours=7", "mine=26,yours=26"])
def test_a_long_showdown_is_refused(deal):
    with pytest.raises(InputError, match="too costly to count exactly"):
        odds("strength(mine) > strength(yours)", deal=deal)


def test_a_showdown_that_only_lacks_memory_says_so():
    with pytest.raises(Error, match="needs more than 24 MB"):
        odds("strength(mine) > strength(yours)", deal="mine=3,yours=5", max_memory="24MB")


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr("everyhand._questions.exact._MOST_STEPS", 100_000)
    monkeypatch.setattr("everyhand._questions.solving.TRIALS", 20_000)


@pytest.mark.usefixtures("little_work")
class TestEstimates:
    def test_a_refusal_names_what_costs_most_and_offers_an_estimate(self):
        with pytest.raises(InputError, match=r"above all strength\(.* together; add --estimate"):
            odds(BEATS_BOTH, **COSTLY)
        costly = "ways(cards(where=sum(rank) % 97 == 5))"
        with pytest.raises(InputError, match=r"above all ways\(cards[^;]*\);"):
            odds(f"count(A) + {costly}", draw=20)

    def test_what_can_be_counted_is_not_estimated(self):
        assert odds("pair", estimate=True) == odds("pair")

    def test_a_seed_repeats_an_estimate_on_any_threads(self):
        first, again, other = (
            odds(BEATS_BOTH, estimate=True, examples=2, seed=seed, threads=threads, **COSTLY)
            for seed, threads in ((1, 1), (1, 3), (2, 1))
        )
        assert first == again != other

    def test_intervals_hold_the_exact_figure(self, monkeypatch):
        options = {"deal": "mine=Ah Kh,yours=Qs Qc,board=5", "given": "count(A) >= 2"}
        exact = odds(WINS, force=True, **options)[1].probability
        rows = [odds(WINS, estimate=True, seed=seed, **options)[1] for seed in range(40)]
        assert all(row.trials > 18_000 and not row.exact for row in rows)
        assert sum(row.low <= exact <= row.high for row in rows) >= 35

    def test_an_estimate_is_labelled_and_stays_one_when_stored(self, tmp_path):
        table = odds(BEATS_BOTH, estimate=True, **COSTLY)
        assert "estimated from 20,000 random deals" in repr(table)
        assert f"~{table[True].probability:.2%}" in repr(table)
        assert not hasattr(table[True], "count")
        assert "Estimated" in " ".join(text.get_text() for text in table.plot().texts)
        table.write_parquet(tmp_path / "estimate.parquet")
        assert everyhand.show(tmp_path / "estimate.parquet") == table
        odds("pair").write_parquet(tmp_path / "exact.parquet")
        with pytest.raises(InputError, match="mixes kinds"):
            everyhand.read_parquet(tmp_path)

    def test_count_estimates_its_categories(self):
        categories = {
            "both": BEATS_BOTH,
            "one": "strength(mine or board) > strength(yours or board)",
        }
        table = count(categories=categories, estimate=True, **COSTLY)
        assert sum(row.probability for row in table) == pytest.approx(1)
        assert table["one"].contains_low < 0.4797 < table["one"].contains_high
        assert (
            table["both"].probability == odds(BEATS_BOTH, estimate=True, **COSTLY)[True].probability
        )

    def test_a_condition_that_no_deal_meets_is_an_error(self, monkeypatch):
        monkeypatch.setattr("everyhand._questions.exact._MOST_STEPS", 0)
        with pytest.raises(InputError, match="too rare to estimate"):
            odds(
                BEATS_BOTH,
                estimate=True,
                given="count(A) == 5",
                **COSTLY,
            )


def test_an_estimate_is_never_written_to_outputs(cli):
    asked = ("count", "--category", f"win={BEATS_BOTH}", "--deal", COSTLY["deal"], "--estimate")
    rows = cli.rows(*asked)
    assert [row["exact"] for row in rows] == [False, False]
    assert rows[0]["high"] - rows[0]["low"] < 0.002
    assert cli.files() == []
