"""Rows that add up other rows."""

import random

import pytest

from everyhand import Deck, InputError


def read(rows, header="Name,Count"):
    """A slash between spaces stands for a line end."""
    return Deck.parse(f"{header} / {rows}".replace(" / ", "\n").encode(), "d.csv")


@pytest.mark.parametrize(
    "rows",
    [
        "Owl,4 / Fox,4 / Creatures Total,8 / Moor,20 / Lands Total,20 / Total,28",
        "Owl,4 / Fox,4 / Summe Tiere,8 / Moor,20 / Summe Länder,20",
        "Owl,4 / Fox,4 / Tiere,8 / Moor,20 / Länder,20 / Gesamt,28",
        "Owl,4 / Fox,4 / 生物小计,8 / Moor,20 / 地小计,20",
        "Owl,4 / Fox,4 / Moor,20 / Итого:,28",
        "Owl,4 / Fox,4 / ,8 / Moor,20 / ,20 / ,28",
        "Owl,4 / Fox,4 / Beasts,8 / Moor,20 / Total,28",
        "Creatures,8 / Owl,4 / Fox,4 / Lands,20 / Moor,20",
        "Total,28 / Owl,4 / Fox,4 / Moor,20",
        # No word of these is known.
        "Owl,4 / Fox,4 / Jumla wanyama,8 / Moor,20 / Jumla ardhi,20",
        "Owl,4 / Fox,4 / Wanyama,8 / Moor,20 / Ardhi,20 / Zote,28",
        "Wanyama,8 / Owl,4 / Fox,4 / Ardhi,20 / Moor,20 / Zote,28",
    ],
)
def test_sums_are_not_cards(rows):
    assert str(read(rows)) == '"Fox"*4 "Moor"*20 "Owl"*4'


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Owl,4 / Fox,3 / Total,9", "line 4: the total is 9, but the rows give 7 cards"),
        ("Owl,4 / #Fox,3 / Total,7", "line 4: the total is 7, but the rows give 4 cards"),
        ("Owl,4 / Fox,3 / Total,7 / Birds,4", "line 4: the total is 7, but the rows give 11"),
        ("Owl,4 / Total,4 / Fox,3 / Fox,3 / Total,5", "line 6: the total is 5"),
    ],
)
def test_a_total_that_disagrees_with_the_cards_is_refused(rows, message):
    with pytest.raises(InputError, match=message):
        read(rows)


def test_a_total_is_checked_without_a_header():
    assert len(read("Kh,1 / Total,3", header="As,2")) == 3
    with pytest.raises(InputError, match="line 3: the total is 4, but the rows give 3"):
        read("Kh,1 / Total,4", header="As,2")


@pytest.mark.parametrize(
    "rows",
    [
        "Owl,4 / Total,4 / Fox,3 / Total,3",
        "Owl,4 / Subtotal,4 / Fox,3",
        "Owl,4 / Fox,3 / Sideboard / Elf,2 / Total,9",
        "Owl,4 / Fox,3 / Sideboard / Elf,2 / Total,2",
        "Commander / Queen,1 / Deck / Owl,4 / Fox,3 / Total,8 / Sideboard / Elf,2",
        "Total,7 / Owl,4 / Name,Count / Fox,3",
        "Owl,4 / Total,4 / Name,Count / Fox,3",
    ],
)
def test_a_total_may_count_a_part_or_include_what_is_left_out(rows):
    assert str(read(rows)) == '"Fox"*3 "Owl"*4'


def test_sums_labelled_in_another_column():
    rows = "Bird,Owl,4 / Bird,Tit,2 / Bird Total,,6 / Land,Moor,9 / Land Total,,9 / Grand Total,,15"
    assert len(read(rows, "Type,Name,Count")) == 15


def test_a_total_without_a_count_column():
    assert str(read("Owl,1 / Fox,2 / Summe,3", "Name,Cost")) == '"Fox" "Owl"'


@pytest.mark.parametrize(
    ("rows", "cards"),
    [
        ("Owl,4 / Fox,4 / Moor,8", 16),
        ("Owl,4 / Fox,4 / Elf,4 / Moor,12 / Fen,3", 27),
        ("Owl,3 / Fox,4 / Elf,4 / Moor,11 / Imp,2 / Bat,2", 26),
        ("Owl,4 / Total Recall,4 / Fox,1", 9),
        ("Owl,4 / Fox,4 / Elf,4 / Moor,12 / Total,24", 24),
        ('Owl,4 / Fox,4 / Elf,4 / """Moor""",12', 24),
        ("Owl,4 / Fox,4 / Elf,4 / Orc,4 / Imp,2 / Bat,2 / Ant,4 / Moor,12", 36),
    ],
)
def test_counts_that_add_up_by_chance(rows, cards):
    assert len(read(rows)) == cards


def test_ordinary_decks_are_read_whole():
    chance = random.Random(1)
    for _ in range(200):
        counts = [*chance.choices([1, 2, 2, 3, 4, 4, 4], k=12), chance.randint(5, 12)]
        chance.shuffle(counts)
        rows = " / ".join(f"Owl {n},{count}" for n, count in enumerate(counts))
        assert len(read(rows)) == sum(counts)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            "Owl,4 / Fox,4 / Moor,20 / Zote,28",
            "line 5: 'Zote' may be a card, or the total of the 3",
        ),
        ("Owl,4 / Fox,4 / Wanyama,8 / Moor,20 / Ardhi,20", "line 4: 'Wanyama' may be a card"),
        ("Owl,4 / Fox,4 / Total Recall,8 / Moor,3", "line 4: 'Total Recall' may be a card"),
        ("Owl,4 / Fox,4 / Creatures Total,9", "line 4: .*do not add up to 9"),
        ("Owl,some / Fox,4 / Creatures Total,8", "line 2: the count 'some'"),
        ("Owl,6,1 / Fox,6,2 / Zote,12, / Elf,1,3", "line 4: 'Zote' may be a card"),
    ],
)
def test_what_may_be_a_card_or_a_sum_is_refused(rows, message):
    with pytest.raises(InputError, match=message):
        read(rows, "Name,Count,Cost")


@pytest.mark.parametrize("line", ["Total: 28", "total cards 28", "Grand Total: 28", "Subtotal: 8"])
def test_a_list_and_a_sheet_have_the_same_words_for_a_total(line):
    assert len(Deck.parse(f"4 Owl\n4 Fox\n{line}\n20 Moor\n".encode(), "d.txt")) == 28
    assert len(read(f"Owl,4 / Fox,4 / {line}, / Moor,20")) == 28


@pytest.mark.parametrize("name", ["Soma", "Total Recall", "Summoner", "Totally", "Possum"])
def test_a_name_that_is_like_a_word_for_a_total_is_kept(name):
    assert len(read(f"Owl,Bird / {name},Other / Fox,Beast", header="Name,Kind")) == 3


def test_a_row_that_is_filled_in_like_the_cards_is_not_doubted():
    rows = "Elf,8,1,Creature / Bear,12,2,Creature / Giant,10,5,Creature / Forest,30,{}"
    assert len(read(rows.format("0,Land"), "name,count,cost,type")) == 60
    with pytest.raises(InputError, match="'Forest' may be a card, or the total"):
        read(rows.format("8,"), "name,count,cost,type")
