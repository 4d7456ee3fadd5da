"""What we write reads back whole, and never costs a file its other columns."""

import pytest
from hypothesis import given

import everyhand
from everyhand import Deck, InputError
from everyhand._tables.text import csv_rows
from tests.cards.strategies import decks, whole


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".tsv", ".toml"])
@given(deck=decks())
def test_a_saved_deck_reads_back(tmp_path_factory, suffix, deck):
    path = tmp_path_factory.getbasetemp() / f"own{suffix}"
    assert deck.save(path, overwrite=True) is None
    found = Deck.load(path)
    assert (whole(found), found.rules) == (whole(deck), deck.rules)


@given(decks())
def test_the_printed_table_reads_back(deck):
    found = Deck.parse(csv_rows(everyhand.deck(deck)._columns()).encode(), "d.csv")
    assert (whole(found), found.rules) == (whole(deck), deck.rules)


def test_a_name_is_never_saved_as_a_header(tmp_path):
    Deck('"card"').save(tmp_path / "d.txt")
    assert Deck.load(tmp_path / "d.txt") == Deck('"card"')


def test_saving_over_a_sheet_keeps_its_columns(tmp_path):
    path = tmp_path / "d.csv"
    path.write_text("Rank;Suit;Points;Art\nA;s;1,5;=x\nK;h;;\n")
    Deck.load(path).add("As").save(path)
    assert path.read_text() == "card,count,Points,Art\nKh,1,,\nAs,2,1.5,'=x\n"
    with pytest.raises(InputError, match="columns 'Points', 'Art'"):
        Deck.load("Qd").save(path)


@pytest.mark.parametrize(
    ("name", "text", "lost"),
    [
        ("d.csv", "card,include\nAs,yes\nKh,no\n", "its column 'include'"),
        ("d.csv", "card,count,art\nAs,1,a\nKh,0,b\n", "on line 3"),
        ("d.csv", "card\nAs,a remark\n", "column 2"),
        ("d.csv", "name,count\nElf,1\nSideboard,\nOrc,1\n", "on line 3, 4"),
        ("d.txt", "card\tart\nAs\ta\n", "its column 'art'"),
        ("d.txt", "4 Elf\nSideboard\n1 Orc\n", "outside its main deck"),
    ],
)
def test_or_else_it_is_refused(tmp_path, name, text, lost):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=f"would lose.*{lost}"):
        Deck.load(path).save(path)
    assert path.read_text() == text
