"""Natural wording gets its one sensible meaning, or is refused with each meaning spelt out."""

import re
from math import comb

import pytest

import everyhand
from everyhand import Deck, Error, InputError, odds

TOWN = Deck.parse(
    b"""name,count,yields,kind,grain,clay,cost,shade,flies,tags
Kiln,3,clay pit,Workshop,,2,2,Red,,built
Barn,2,"straw, straw; rope",Old Workshop,3,,4,,yes,built red
Field,4,straw/rope,Open Ground,1,1,,,,
Stall,1,2 rope,Non-Workshop,,,1,Blue,,
""",
    "town.csv",
)
LIST = "24 Land, 36 Spell"


def cards_passing(test, deck=TOWN):
    return odds(f"count({test}) == 1", deck=deck, draw=1)[True].count


def of_whole_deck(question, deck=TOWN):
    [row] = [row for row in odds(question, deck=deck, draw=len(Deck.load(deck))) if row.count]
    return row.value


@pytest.mark.parametrize(
    ("test", "cards"),
    [
        ("straw", 6),
        ("rope", 7),
        ("straw >= 2", 2),
        ("workshop", 5),
        ('"Old Workshop"', 2),
        ("open_ground", 4),
        ("workshop in kind", 5),
        ("workshop not in kind", 5),
        ('kind in ["Workshop"]', 3),
        ('kind == "Ground"', 4),
        ("kind == ground", 4),
        ("kind != ground", 6),
        ("red in shade", 3),
        ("red in tags", 2),
        ("blue", 1),
        ("grain + clay == 2", 7),
        ("2 * grain - clay == -2", 3),
        ("max(grain, clay) >= 2", 5),
        ("cost <= 2", 4),
        ("not grain", 4),
        ('shade == ""', 6),
        ('shade != ""', 4),
        ('shade in ("", blue)', 7),
        ('cost in ("", 1)', 5),
        ('"" == cost', 4),
        ("cost - 1 <= 1", 8),
        ("grain > clay", 0),
        ("grain - clay > 0", 2),
        ("flies == no", 8),
        ("cost in (1-2)", 4),
        ("cost not in (1-2, 9)", 2),
        ("workshop and ground", 0),
    ],
)
def test_a_word_picks_the_cards_that_have_it(test, cards):
    assert cards_passing(test) == cards


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("sum(straw)", 8),
        ("sum(straw + built)", 13),
        ("distinct(yields, not Stall)", 3),
        ("most(yields)", 6),
        ("has(cards(6, same=yields))", True),
        ("distinct(tags)", 2),
    ],
)
def test_a_cell_holds_several_values(question, answer):
    assert of_whole_deck(question) == answer


@pytest.mark.parametrize(
    ("deck", "bad", "readings"),
    [
        (TOWN, "count(red)", ["red in tags", "red in shade"]),
        (TOWN, "count(kind == workshop)", ["workshop in kind", 'kind in ["workshop"]']),
        (
            TOWN,
            "count(kind in (ground, workshop))",
            ["ground in kind or workshop in kind", 'kind in ["ground", "workshop"]'],
        ),
        (
            TOWN,
            "count(kind not in (workshop, ground))",
            ["workshop not in kind and ground not in kind", 'kind not in ["workshop", "ground"]'],
        ),
        (TOWN, "count(grain == 0)", ["not grain"]),
        (TOWN, "count(not shade)", ['shade == ""']),
        (TOWN, "count(0 >= grain)", ["not grain"]),
        (TOWN, "count(Kiln and Barn)", ["Kiln or Barn", "has(cards(1, Kiln), cards(1, Barn))"]),
        (TOWN, "count(cost == 1 and cost == 2)", ["has(cards(1, cost == 1), cards(1, cost == 2))"]),
        (TOWN, "built >= 3", ["count(built) >= 3"]),
        (TOWN, "built > 0", ["count(built) > 0"]),
        (TOWN, "count(built >= 2)", ["count(built) >= 2"]),
        (TOWN, "cost >= 9", ["sum(cost) >= 9"]),
        (TOWN, "built and ground", ["has(cards(1, built), cards(1, ground))"]),
        (LIST, "count(land) == 2-4", ["2 <= count(land) <= 4"]),
        (LIST, "count(land) >= 2-4", ["2 <= count(land) <= 4"]),
        (LIST, "pair", ["most(name) >= 2"]),
        (LIST, "has(set(2))", ["most(name) >= 2"]),
        ("standard", "A and K", ["has(cards(1, A), cards(1, K))"]),
        ("standard", "count(hearts and black)", ["has(cards(1, hearts), cards(1, black))"]),
        ("standard", "count(face and rank < 5)", ["face or rank < 5"]),
        ("standard", 'count("Ah" and "As")', ['has(cards(1, "Ah"), cards(1, "As"))']),
        ("standard", "count(rank == T-K)", ["10 <= rank <= 13"]),
        ("standard", "count(rank == 1)", ["A"]),
        ("standard", "hearts=3", ["count(hearts) == 3"]),
    ],
)
def test_a_refusal_spells_out_questions_that_can_hold(deck, bad, readings):
    with pytest.raises(InputError) as refusal:
        odds(bad, deck=deck)
    for reading in readings:
        assert reading in str(refusal.value)
        is_of_draw = re.search(r"\w\(", reading)
        question = reading if is_of_draw else f"count({reading}) > 0"
        assert odds(question, deck=deck)[True].count > 0


@pytest.mark.parametrize(
    ("deck", "bad", "message"),
    [
        (TOWN, "sum(rope)", "'2 rope' may mean one rope or several"),
        (TOWN, "shape(yields)", "needs one value on each card"),
        (TOWN, "count(Ki in name)", r'name in \("Kiln"\)'),
        (TOWN, "count(cost in (4-2))", "runs backwards"),
        (LIST, "count(hearts)", "needs suits"),
        (LIST, "count(stell)", "did you mean Spell"),
        ("standard", "count(stell)", "name a rank, suit"),
        ("standard", "has(5 * A)", "A fits 4 of this deck's cards"),
    ],
)
def test_other_refusals(deck, bad, message):
    with pytest.raises(InputError, match=message):
        odds(bad, deck=deck)


def test_no_card_is_in_two_parts():
    with pytest.raises(InputError, match="north or south"):
        odds("count(north and south)", deal="north=2,south=2")


def test_a_range_includes_its_ends():
    expected = sum(comb(24, lands) * comb(36, 7 - lands) for lands in (2, 3, 4))
    assert odds("count(land) in (2-4)", deck=LIST, draw=7)[True].count == expected
    defined = odds("count(land) in keep", deck=LIST, draw=7, define="keep=2-4")
    assert defined[True].count == expected
    assert cards_passing("rank in (T-A)", "standard") == 20
    assert cards_passing("rank >= 14 - 2", "standard") == 12
    assert of_whole_deck("sum(A - K)", "As Ah Kd") == 1


def test_the_lowest_of_no_cards_is_above_every_number(tmp_path):
    assert odds("lowest(cost) <= 1", deck=TOWN, draw=2, verify=True)[True].count == 9
    assert odds("lowest(cost) % 2 == 0", deck=TOWN, draw=1)[True].count == 5
    assert odds("lowest(cost) > 1000000", deck=TOWN, draw=2)[True].count == comb(4, 2)
    table = odds("lowest(cost) + count()", deck=TOWN, draw=1)
    assert [(row.value, row.count) for row in table] == [(2, 1), (3, 3), (5, 2), (None, 4)]
    assert "Mean 3.5, standard deviation 1.11803, among the draws that have" in repr(table)
    table.write_parquet(tmp_path / "t.parquet")
    assert everyhand.read_parquet(tmp_path / "t.parquet") == table
    assert table.plot().axes[0].get_yticklabels()[-1].get_text() == "(none)"
    assert everyhand.classify("stone 2c", [[0], [1]], "lowest(rank)").tolist() == [2, 2**63 - 1]


def test_a_wild_card_is_of_every_suit_but_printed_with_one():
    deck = "Ah As:wild 2c Kd:wild:debuffed"
    assert [cards_passing(test, deck) for test in ("hearts", "black", "hearts and clubs")] == [
        2,
        2,
        1,
    ]
    assert [cards_passing(test, deck) for test in ("suit == hearts", "colour == red")] == [1, 2]


def test_a_word_in_passing_hides_no_usual_word():
    deck = Deck.parse(b"card,text\nAh,Draw a red pair\n2c,Skip a turn\n3d,\n", "deck.csv")
    assert [cards_passing(test, deck) for test in ("A", "red", "skip", "red in text")] == [
        1,
        2,
        1,
        1,
    ]
    assert of_whole_deck("pair", deck) is False


def test_an_answer_says_what_its_words_matched():
    table = odds(
        "count(workshop and cheap) + sum(straw) + count(Kiln and ground)",
        deck=TOWN,
        deal="mine=2,yours=2",
        define={"cheap": "cost <= 2", "unused": "blue"},
    )
    assert set(table.notes) >= {
        "workshop: 5 of 10 cards, by kind",
        "cheap: 4 of 10 cards, by its definition",
        "cost: from 1 to 4, on 6 of 10 cards",
        "straw: 6 of 10 cards with 8 mentions, by yields",
        "Kiln: 3 of 10 cards, by name",
        "Kiln and ground: 0 of 10 cards",
        "sum(straw): pools mine and yours",
    }
    assert not any(note.startswith("blue") for note in table.notes)


def test_a_yes_or_no_question_has_both_rows():
    table = odds("count(land) >= 8", deck=LIST, draw=7, examples=1)
    assert [(row.value, row.count) for row in table] == [(False, comb(60, 7)), (True, 0)]
    assert odds("count() == 5")[False].count == 0
    assert "yes" in repr(table)


def test_true_is_no_row_of_a_number():
    with pytest.raises(KeyError, match="the answer is a number"):
        odds("count(A)")[True]
    assert (True, True) not in odds("count(A)", "pair")


def test_only_rules_that_were_chosen_are_in_a_title():
    assert "balatro" not in repr(odds("count(land)", deck=LIST))
    assert "draws (poker)" in repr(odds("pair", rules="poker"))
    assert "draws (four-fingers, given flush)" in repr(
        odds("pair", four_fingers=True, given="flush")
    )


def test_many_outcomes_are_cut_short_on_the_screen_and_count_as_memory():
    deck = " ".join(f"As:points={2**power}" for power in range(14))
    table = odds("sum(points)", deck=deck, draw=7)
    assert len(table) == comb(14, 7)
    assert "the 50 likeliest of 3,432 outcomes" in repr(table)
    assert len(repr(table).splitlines()) < 60
    with pytest.raises(Error, match="3,432 outcomes needs more than 3"):
        odds("sum(points)", deck=deck, draw=7, max_memory="3MB")


def test_what_was_matched_takes_the_place_of_how_the_file_was_read(cli):
    (cli.folder / "list.txt").write_text("4 Kiln #built\n6 Field\n")
    asked = ("odds", "count(built)", "--deck", "list.txt")
    shown = cli(*asked)
    assert shown.stdout.splitlines()[1] == "built: 4 of 10 cards, by tag"
    assert shown.stderr == ""
    assert cli(*asked, "--format", "csv").stderr == "built: 4 of 10 cards, by tag\n"
    assert "read 10 cards" in cli("deck", "--deck", "list.txt").stderr
