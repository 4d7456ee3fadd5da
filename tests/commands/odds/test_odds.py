"""`everyhand odds`: its rows, files, examples and pictures."""

import json
import pickle
import signal
from math import comb

import duckdb
import pyarrow.parquet as pq
import pytest

import everyhand
from everyhand import Deck, InputError, odds

POINTS = "points=sum(max(rank - 10, 0))"


def test_rows_have_a_column_for_each_question(cli):
    rows = cli.rows("odds", "count(A)", "big=count(K) > 0", "shape(suit)", "--draw", 2)
    assert list(rows[0])[:7] == ["draw", "value", "big", "value_3", "count", "total", "probability"]
    counts = {(row["value"], row["big"], row["value_3"]): row["count"] for row in rows}
    assert (counts[2, False, "1-1"], counts[1, True, "2"], counts[1, True, "1-1"]) == (6, 4, 12)
    assert (2, False, "2") not in counts
    assert cli.files() == []


def test_one_number_has_its_tails_and_moments():
    shown = " ".join(repr(odds("count(hearts)", draw=2)).split())
    assert "1 507 38.2353% 2.62 44.1176% 94.1176%" in shown
    assert "Mean 0.5, standard deviation 0.606339." in shown


def test_lookup():
    table = odds("count(A) > 0", draw=[1, 2])
    assert (table[1, True].count, table[2, False].count) == (4, comb(48, 2))
    with pytest.raises(KeyError, match=r"table\[1, True\]"):
        table[True]
    assert pickle.loads(pickle.dumps(table)) == table


def test_a_stored_table_reads_back_and_can_be_asked_again(tmp_path):
    deck = Deck.load(ranks="1-5", suits="Cups,Coins").add('3_Cups:steel:cost=1.5 joker "Fool"')
    options = {"define": "big=rank > 2", "given": "count(big) > 0", "deal": "mine=2,board=1"}
    table = odds("count(steel and mine)", "cost=2 * sum(cost)", deck=deck, hold="1_Cups", **options)
    table.write_parquet(path := tmp_path / "t.parquet")
    assert everyhand.read_parquet(path) == table
    assert duckdb.sql(f"select max(cost) from '{path}'").fetchall() == [(3,)]
    row = next(iter(table))
    questions = [f"{name}={text}" for name, text in json.loads(row.questions).items()]
    again = odds(*questions, deck=row.cards, rules=row.rules, hold=row.held, draw=row.draw)
    assert [(r.job, r.value, r.cost, r.count) for r in again] == [
        (r.job, r.value, r.cost, r.count) for r in table
    ]


def test_counts_past_64_bits_are_exact_in_parquet(tmp_path):
    table = odds("count(A) == 0", copies=4, draw=25)
    table.write_parquet(path := tmp_path / "t.parquet")
    assert everyhand.read_parquet(path)[True].count == comb(192, 25)
    assert pq.read_table(path)["count"].null_count == 2
    assert "count_exact" in table.notes[-1]


def test_examples_are_different_draws_with_the_answers_of_their_row():
    table = odds("best", examples=5, seed=3)
    assert table == odds("best", examples=5, seed=3) != odds("best", examples=5, seed=4)
    for row in table:
        hands = json.loads(row.examples)
        assert len(set(hands)) == min(5, row.count)
        assert all(everyhand.count(hand)[row.value].count == 1 for hand in hands)


@pytest.mark.parametrize(
    ("question", "deck"),
    [("count(steel)", "Kh:steel 2c"), ("sum(points)", "Kh:points=1 Kh:points=2")],
)
def test_examples_show_what_sets_a_card_apart(question, deck):
    shown = {json.loads(row.examples)[0] for row in odds(question, deck=deck, draw=1, examples=1)}
    assert shown == set(deck.split())


@pytest.mark.parametrize(
    "job",
    [
        {"deck": '{ranks=1-5 suits=Sun,Moon} 1_Sun*2 2_Sun 3_Sun 4_Sun 5_Sun 5_Moon:wild "East"*2'},
        {"deck": '"Elf"*4 "Bog"*3'},
        {"deck": "Kh:wild:debuffed Ks:steel Kd:stone Qs Js Ts 9s joker", "order": "pair,flush"},
        {"deck": "euchre", "given": "count(A) == 2"},
    ],
)
def test_best_alone_gives_what_the_general_method_does(job):
    assert list(odds("best", **job)) == list(odds("best", method="grouped", **job))


def test_matching_draws_are_streamed_up_to_a_limit(tmp_path):
    path = tmp_path / "draws.parquet"
    table = odds("straight_flush", "top=highest(rank)", matches=path)
    draws = pq.read_table(path).to_pylist()
    assert len({tuple(draw["cards"]) for draw in draws}) == len(draws) == 40
    assert {"cards": ["2s", "3s", "4s", "5s", "6s"], "value": True, "top": 6} in draws
    assert "Wrote 40 matching draws" in table.notes[-1]
    assert (
        "uniform sample of 40,000 from 54,912"
        in odds("best == three_of_a_kind", matches=path, limit=40_000).notes[-1]
    )
    assert pq.read_metadata(path).num_rows == 40_000


def test_a_deck_file_brings_its_questions_and_saves_them(tmp_path):
    (path := tmp_path / "d.toml").write_text(
        'question = "n=count(high and hand)"\ndeal = {hand = 1, rest = 1}\n'
        '[define]\nhigh = "rank >= J"\n'
    )
    assert odds(deck=path)[1].count == 16 * 51
    assert odds(deck=path, define="high=A")[1].count == 4 * 51
    Deck.load(path).save(copy := tmp_path / "copy.toml")
    assert odds(deck=copy)[1].job == odds(deck=path)[1].job


def test_wild_cards_that_count_as_printed_get_a_note():
    assert "count as printed" in odds("count(hearts)", add="joker").notes[-1]
    assert odds("count(joker)", "flush", add="joker").notes == ("joker: 1 of 53 cards",)


@pytest.mark.parametrize(
    ("questions", "draw", "label"),
    [
        ([POINTS], 13, "points"),
        (["best"], 5, "Share of draws"),
        ([POINTS, "flush"], 5, "points"),
        (["pair"], "5-7", "Cards drawn"),
    ],
)
def test_pictures(questions, draw, label, tmp_path):
    figure = odds(*questions, draw=draw).plot(path := tmp_path / "p.svg")
    assert figure.axes[0].get_xlabel() == label
    assert "<svg" in path.read_text()


@pytest.mark.parametrize(
    ("question", "message", "marked"),
    [
        ("count(harts) > 2", "did you mean hearts?", "harts"),
        ("cuont(A)", "did you mean count?", "cuont"),
        ("open('x')", "unknown function 'open'", "open"),
        ("rank > 5 and pair", "such as count(rank > 5)", "rank > 5"),
        ("rank == highest(rank)", "about one card", "rank"),
        ("count(flush)", "about the whole draw", "flush"),
        ("count(K or 7)", "rank == 7", "7"),
        ("set(3)", "write has(set(3))", "set(3)"),
        ("has(pair)", "is not a group", "pair"),
        ("has(set(2), sam=suit)", "write has(GROUP", "sam=suit"),
        ("count(A) = 2", "write ==", "="),
        ("count(9h)", 'as in "9h"', "9"),
        ("count(A) ** 2", "use + - * /", "count(A) ** 2"),
        ("count(A && K)", "write and", "&&"),
        ("count(A", "never closed", "("),
        ('shape(suit) == "2-3"', "largest first", '"2-3"'),
        ('count("é" or A.real)', "no such syntax", "A.real"),
    ],
)
def test_an_error_marks_its_place(question, message, marked):
    with pytest.raises(InputError) as caught:
        odds(question)
    first, text, marks = str(caught.value).split("\n")
    assert message in first
    assert text[marks.index("^") : len(marks)] == marked


@pytest.mark.parametrize(
    ("questions", "options", "message"),
    [
        (["1 + " * 3_000 + "1"], {}, "10,000 characters"),
        (["not " * 60 + "pair"], {}, "50 levels"),
        (["(" * 3_000 + "pair" + ")" * 3_000], {}, "50 levels"),
        (["-" * 9_000 + "1"], {}, "50 levels"),
        (
            ["d20"],
            {"define": ["d0=pair", *(f"d{n + 1}=d{n} + d{n}" for n in range(20))]},
            "written out",
        ),
        (["5 // count(A)"], {}, "divides by zero"),
        (["pair"], {"given": "count(A) > 4"}, "given"),
        (["total=sum(rank)"], {}, "another column is called total"),
        (["pair"], {"deal": "a=2,b=2", "draw": 5}, "leave out draw"),
        (["pair"], {"order": "rarity"}, "does not apply to odds"),
        (["pair"], {"draw": 26, "method": "enumerate"}, "use the grouped method"),
        (["count(land)"], {"deck": '"Land"*5 "Elf":tags=land'}, "a name and a tag"),
        (["pair"], {"limit": 5}, "only applies to matches; add --matches"),
        ([], {}, "ask 1 to 32 questions"),
    ],
)
def test_refusals(questions, options, message):
    with pytest.raises(InputError, match=message):
        odds(*questions, **options)


def test_a_wild_card_under_a_condition_is_one_of_its_choices():
    table = odds("ways(cards(3, different=suit))", deck="As:wild Jc Ad", draw=3, verify=True)
    assert [row.value for row in table] == [1]


def test_long_chains_are_not_nesting():
    assert odds(" + ".join(["count(A)"] * 400), draw=1, verify=True)[400].count == 4
    assert (
        odds(" or ".join(f"sum(rank) == {n}" for n in range(3, 300)), draw=1, verify=True)[
            True
        ].count
        == 48
    )


COSTLY = ("odds", "ways(cards(where=sum(rank) % 97 == 5 and distinct(suit) == 3))", "--draw", 20)


def test_a_refusal_offers_force_only_where_that_lifts_it(monkeypatch, tmp_path):
    monkeypatch.setattr("everyhand._questions.exact._MOST_STEPS", 1)
    question = "sum(rank) > 40"
    listed = {"matches": tmp_path / "draws.parquet"}
    with pytest.raises(InputError, match=r"too costly.*--force"):
        odds(question, draw=3, **listed)
    assert odds(question, draw=3, force=True, **listed)[True].count == 28
    assert len(json.loads(odds(question, draw=3, examples=2)[True].examples)) == 2
    with pytest.raises(InputError, match="too costly") as raised:
        everyhand.draws("standard", 3, where=question)
    assert "force" not in str(raised.value)


def test_the_memory_cap_stops_a_costly_question(cli):
    assert "raise --max-memory" in cli.error(*COSTLY, "--max-memory", "20MB", status=1)


@pytest.mark.parametrize("method", ["grouped", "enumerate"])
def test_ctrl_c_stops_a_costly_question(cli, terminal, method):
    process = cli.start(*COSTLY, "--method", method, "--force", stderr=terminal.device)
    assert "Counting" in terminal.read(process, until="ETA")
    process.send_signal(signal.SIGINT)
    assert cli.finish(process).returncode == 130


SHEET = """\
name,count,Mana Cost,type,power
Elf,4,1,Creature,1
King,2,5,Legendary Creature,X
Hill,4,0,Land,
"""


@pytest.mark.parametrize(
    ("bad", "advice", "good", "draws"),
    [
        ("has(2 * Elf)", "write cards(2, Elf)", "has(cards(2, Elf))", comb(4, 2)),
        ("has(Elf * 2)", "write cards(2, Elf)", "has(cards(2, Elf))", comb(4, 2)),
        ("has(mana_cost)", "cards(2, TEST)", "has(cards(2, mana_cost))", comb(6, 2)),
        ("count(type == creature) == 2", "creature in type", "count(creature in type) == 2", 15),
        ('sum("Mana Kost") == 10', 'did you mean "Mana Cost"', 'sum("Mana Cost") == 10', 1),
        ("count(power < 2) == 2", "make its cell 'X' a number", 'count(power == "X") == 2', 1),
        ("sum(power) == 2", "make its cell 'X' a number", 'count(power == "X") == 2', 1),
    ],
)
def test_following_the_advice_asks_what_was_meant(bad, advice, good, draws):
    deck = Deck.parse(SHEET.encode(), "deck.csv")
    with pytest.raises(InputError) as refusal:
        odds(bad, deck=deck, draw=2)
    assert advice in str(refusal.value)
    assert odds(good, deck=deck, draw=2)[True].count == draws


def test_a_list_is_several_questions():
    assert odds(["flush", "pair"]) == odds("flush", "pair")
    with pytest.raises(InputError, match="give the questions first, without a keyword"):
        odds(question="flush")


@pytest.mark.parametrize(
    ("options", "is_said"), [({}, True), ({"draw": 5}, False), ({"deal": "hand=5"}, False)]
)
def test_the_default_draw_from_a_list_of_names_is_pointed_out(options, is_said):
    table = everyhand.odds("count(Moor)", deck="24 Moor, 36 Owl", **options)
    assert any("--draw 7" in note for note in table.notes) == is_said


def test_a_title_names_the_held_cards_without_their_cells():
    deck = '"Moor":tags=land:"Type Line"="Land: wet":cost=-0.5*4 "Skip":suit=h Kh:steel "Owl"*9'
    table = everyhand.odds("count(land)", deck=deck, hold='"Moor"*2 "Skip" Kh', draw=1)
    assert 'holding Kh:steel "Moor"*2 "Skip":suit=h\n' in repr(table)
    dealt = everyhand.odds("count(land)", deck=deck, deal='hand="Moor"*2,later=1')
    assert 'hand="Moor"*2,later=1' in repr(dealt)


def test_a_definition_with_a_parameter_is_told_how_to_ask_of_a_part():
    with pytest.raises(everyhand.InputError, match=r"define score without .* as score\(me\)"):
        everyhand.odds("score(me)", define="score(p)=count(A and p)", deal="me=2")
    table = everyhand.odds("score(me)", define="score=count(A)", deal="me=2,you=2")
    assert table.mean == pytest.approx(2 / 13)


def test_an_island_is_no_slip_for_a_land():
    with pytest.raises(everyhand.InputError) as raised:
        everyhand.odds("count(Island)", deck="24 Forest #Land, 36 Bear")
    assert "did you mean" not in str(raised.value)
