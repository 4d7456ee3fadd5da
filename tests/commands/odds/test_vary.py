"""`vary`, `fill` and `target`, for `odds` and `solve`; and what a table of one number offers."""

from math import comb

import pyarrow.parquet as pq
import pytest

import everyhand
from everyhand import InputError

DECK = "12 Moor #land, 8 Reed Bed #land #green, 4 Marsh Owl #bird, 16 Heron, 20 Dusk"
THREE_LANDS = "count(land) >= 3"


def at_least(least, copies, draw=7, size=60):
    return sum(comb(copies, n) * comb(size - copies, draw - n) for n in range(least, draw + 1))


def odds(*questions, **options):
    return everyhand.odds(*questions or [THREE_LANDS], **{"deck": DECK, "draw": 7} | options)


@pytest.mark.parametrize("method", ["grouped", "enumerate"])
@pytest.mark.parametrize("fill", [None, "blanks", "not land"])
def test_each_number_of_copies_has_its_count(fill, method):
    table = odds(vary="land=0,1,19-21,60", fill=fill, method=method, draw=4)
    yes = {row.land: row.count for row in table if row.value}
    assert yes == {copies: at_least(3, copies, 4) for copies in (0, 1, 19, 20, 21, 60)}
    assert {(row.deck_size, row.total) for row in table} == {(60, comb(60, 4))}


@pytest.mark.parametrize(
    "question",
    ["has(cards(2, bird), cards(1, Heron))", 'count(name == "Marsh Owl")', "distinct(name)"],
)
def test_a_card_trades_with_its_fill_as_in_a_deck_written_out(question):
    table = odds(question, vary={"marsh owl": range(1, 7)}, fill="Heron")
    for copies in range(1, 7):
        deck = DECK.replace("4 Marsh", f"{copies} Marsh").replace("16 H", f"{20 - copies} H")
        own = [(row.value, row.count, row.job) for row in table if row.marsh_owl == copies]
        assert own == [(row.value, row.count, row.job) for row in odds(question, deck=deck)]


def test_without_a_fill_only_cards_that_the_question_ignores_make_room():
    question = "count(land) >= 2 and count(Dusk) + count(bird) >= 2"
    deck = "36 Moor #land, 4 Marsh Owl #bird, 20 Dusk"
    assert odds(question, vary="land=36")[36, True].count == odds(question, deck=deck)[True].count
    with pytest.raises(InputError, match=r"past 36 copies.*ignores only 16 .*--fill: \"Dusk\""):
        odds(question, vary="land=37")


def test_a_card_with_no_copies_can_still_be_asked_about():
    table = odds('count("Marsh Owl") + count(bird)', vary="Marsh Owl=0-1", verify=True, draw=3)
    assert [(row.marsh_owl, row.value) for row in table] == [(0, 0), (1, 0), (1, 2)]


def test_jokers_can_be_varied_in_a_deck_without_any():
    table = everyhand.odds("pair", draw=2, vary="joker=0-1", fill="2c", verify=True)
    assert table[0, True].count == 78
    assert table[1, True].count == 75 + 51


def test_held_cards_count_as_copies_and_stay():
    table = odds("count(bird) >= 2", hold="Marsh Owl", draw=6, vary="bird=1-4")
    assert [table[n, True].count for n in (1, 4)] == [0, at_least(1, 3, 6, 59)]
    with pytest.raises(InputError, match="vary from 1 up"):
        odds("count(bird) >= 2", hold="Marsh Owl", vary="bird=0-4")


def test_the_target_names_the_fewest():
    table = odds(vary="land=20-40", target="75%")
    fewest = min(n for n in range(20, 41) if 4 * at_least(3, n) >= 3 * comb(60, 7))
    assert table.fewest == fewest
    assert f"The fewest that reach 75%: {fewest}, at " in repr(table)
    assert odds(vary="land=20-22", target=0.99).fewest is None
    # A chance that equals the target reaches it.
    assert odds("count(land) >= 1", draw=1, vary="land=1-9", target="10%").fewest == 6
    assert "falls short again" in repr(odds("count(land) == 3", vary="land=15-40", target=0.3))


@pytest.mark.parametrize(
    ("questions", "options", "message"),
    [
        (["count(land) > count(green)"], {"vary": "land=1-3"}, '"Moor", "Reed Bed"'),
        (["count(green) > 0"], {"vary": "bird=1-3", "fill": "land"}, "give --fill one card"),
        ([], {"vary": "Marsh Howl=1-3"}, "Marsh Owl"),
        ([], {"vary": "Red Fox=0-3"}, "no card of the deck is 'Red Fox'; .* --add"),
        ([], {"vary": "turn=2-4", "define": "turn=3"}, "picks no cards; use a sweep"),
        ([], {"vary": "land=1-3", "fill": "Moor"}, "both varied and the fill"),
        ([], {"vary": "land=20-25", "fill": "bird"}, "past 24 copies"),
        ([], {"vary": "land"}, "as land=20-28"),
        ([], {"vary": "land=1-99999999999"}, "from 0 to 1,000"),
        ([], {"vary": "land=1-3", "target": 90}, "such as 90% or 0.9"),
        ([], {"vary": "land=1-3", "target": True}, "such as 90% or 0.9"),
        (["count(land)"], {"vary": "land=1-3", "target": 0.9}, "yes-or-no"),
        ([], {"target": 0.9}, "add --vary"),
        ([], {"vary": "land=1-3", "estimate": True}, "leave out --estimate"),
    ],
)
def test_refusals(questions, options, message):
    with pytest.raises(InputError, match=message):
        odds(*questions, **options)


def test_a_script_is_solved_for_each_number():
    table = everyhand.solve("land-drops", deck=DECK, vary="land=0,20,26", target="60%")
    means = {row.land: row.mean for row in table}
    for lands in (20, 26):
        plain = everyhand.solve("land-drops", deck=f"{lands} Land, {60 - lands} Spell")
        assert means[lands] == pytest.approx(plain.mean, abs=1e-12)
    assert (means[0], table.fewest, table[26, 1].land) == (0, 26, 26)


def test_a_script_tells_apart_the_cards_that_it_only_moves():
    script = "deal(hand=2)\nmove(hand and green, to=bin)\nreturn count(hand and land)"
    with pytest.raises(InputError, match="tells apart"):
        everyhand.solve({"script": script}, deck=DECK, vary="land=18-22")


@pytest.mark.parametrize(
    "make",
    [
        lambda: odds(vary="land=8-12", target="10%", draw="7-8"),
        lambda: odds("count(land)", vary="land=8-12"),
        lambda: odds("count(land) > 1", "count(bird)", vary="land=9-10"),
        lambda: everyhand.solve("land-drops", vary="land=23-25", target=0.7),
    ],
)
def test_a_stored_curve_prints_and_plots_as_it_did(make, tmp_path):
    table = make()
    table.write_parquet(path := tmp_path / "curve.parquet")
    table.write_parquet(path)
    assert "land" not in pq.read_schema(path).names
    for stored in (everyhand.read_parquet(path), everyhand.show(path)):
        assert list(stored._views()) == list(table._views())
    assert stored.plot().axes[0].get_xlabel() == "Copies of land"
    assert str(stored.to_pandas()["land"].dtype) == "int64"


def test_the_command(cli):
    asked = "odds", THREE_LANDS, "--deck", DECK, "--draw", 7, "--vary", "land=23-25"
    rows = cli.rows(*asked, "--fill", "Dusk", "--target", "60%")
    assert {r["land"]: r["count"] for r in rows if r["value"]}[25] == at_least(3, 25)


def test_a_sweep_gives_its_varied_values_as_columns():
    table = everyhand.sweep({"vary": {"four-fingers": [False, True], "suits": "3-4", "draw": [5]}})
    frame = table.to_polars().select("four_fingers", "suits").unique()
    assert sorted(frame.rows()) == [(False, 3), (False, 4), (True, 3), (True, 4)]
    assert {(row.four_fingers, row.suits) for row in table} == set(frame.rows())
    plan = {"question": "n=count(A) >= k", "vary": {"define": {"k": [1, 1.5], "n": ["1"]}}}
    frame = everyhand.sweep(plan).to_polars().select("k", "varied_n").unique()
    assert sorted(frame.rows()) == [(1.0, "1"), (1.5, "1")]


def test_a_table_of_one_number_has_a_mean_and_tails():
    table = odds("lands=count(land)")
    assert table.mean == pytest.approx(7 / 3)
    assert table.at_least(3) == pytest.approx(at_least(3, 20) / comb(60, 7))
    assert repr(table[2]).startswith("OddsRow(lands=2, draw=7, count=")
    solved = everyhand.solve({"script": "deal(hand=7)\nreturn count(hand and land)"}, deck=DECK)
    assert solved.at_least(3) == pytest.approx(table.at_least(3))
    assert repr(solved[2]).startswith("ResultRow(result=2")
    for other in (odds("count(land)", draw="6-7"), odds("shape(name)"), odds(vary="land=1-2")):
        with pytest.raises(InputError, match="mean and at_least need one"):
            other.at_least(1)


def test_a_definition_can_be_varied_beside_those_that_need_a_part():
    define = {"source": "Moor or green", "ready": "count(source and hand) >= 3"}
    table = odds("ready", draw=None, deal="hand=7", define=define, vary="source=25")
    assert table[25, True].count == at_least(3, 25)


@pytest.mark.parametrize(("name", "text"), [("n", "3"), ("n", "true"), ("ad", "2"), ("joker", "2")])
def test_a_definition_that_picks_no_cards_is_left_to_a_sweep(name, text):
    with pytest.raises(InputError, match="picks no cards; use a sweep"):
        everyhand.odds(f"count(A) >= {name}", define={name: text}, vary=f"{name}=0-4")


def test_at_least_names_itself_when_it_is_given_no_number():
    with pytest.raises(InputError, match="at_least takes a number, not '3'"):
        odds("count(land)").at_least("3")
