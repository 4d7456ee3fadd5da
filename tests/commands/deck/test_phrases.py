"""The words for a list of cards."""

import pytest

import everyhand
from everyhand._commands.deck.phrases import Phrases
from tests.released.record import FIRST

STANDARD = list(everyhand.Deck.load().cards)


def of(ranks="23456789TJQKA", suits="shdc"):
    return [rank + suit for rank in ranks for suit in suits]


@pytest.mark.parametrize(
    ("cards", "number", "words"),
    [
        (of("8", "h"), 1, "the 8 of hearts"),
        (of("8", "h"), 2, "two 8s of hearts"),
        (of("5T"), 1, "a 5 or 10"),
        (of("89TJA"), 1, "an 8 to jack or ace"),
        (of("K"), 2, "two kings"),
        (of(suits="hd"), 3, "three hearts or diamonds"),
        (of(suits="hdc"), 1, "any card but a spade"),
        (of(), 1, "any card"),
        (of("2") + of("QK", "sc"), 1, "a 2, or a queen or king of spades or clubs"),
    ],
)
def test_cards_of_the_standard_deck(cards, number, words):
    assert Phrases(STANDARD).name(cards, number) == words


def test_a_word_takes_in_no_other_card():
    phrases = Phrases([*STANDARD, "Kh:wild", "2s:steel", "stone", '"Elf"'])
    assert phrases.name(of(suits="h")) == "a non-wild heart"
    assert phrases.name([*of("K"), "Kh:wild"]) == "a king"
    assert phrases.name(["2s"]) == "the plain 2 of spades"
    assert phrases.name(["Kh"]) == "the non-wild king of hearts"
    assert phrases.name(["2s", "2s:steel"]) == "a 2 of spades"
    assert phrases.name(["2s:steel"], is_new=True) == "a steel 2 of spades"
    assert phrases.name(["stone", '"Elf"']) == 'a stone card, or "Elf"'


def test_a_table_of_the_first_release_gains_its_words():
    stored = everyhand.read_parquet(FIRST / "tables" / "edits.parquet")
    assert set(stored) <= set(everyhand.deck(improve="flush"))
