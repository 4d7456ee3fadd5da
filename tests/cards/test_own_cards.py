"""Cards with their own ranks, suits and details."""

import pickle

import pytest
from hypothesis import given

from everyhand import Deck, InputError
from tests.cards.strategies import decks, whole


@given(decks())
def test_a_deck_printed_in_full_reads_back(deck):
    assert whole(Deck(whole(deck)[0])) == whole(deck)
    assert whole(Deck.load(whole(deck)[0])) == whole(deck)
    assert Deck.load(str(deck)).cards == deck.cards


@given(decks())
def test_pickling_keeps_details(deck):
    assert whole(pickle.loads(pickle.dumps(deck))) == whole(deck)


def test_a_rank_may_have_a_usual_one_in_its_name():
    assert str(Deck.load(ranks="Page,High King", suits=1)).endswith("} Page_s High_King_s")


def test_details_do_not_change_which_card_it_is():
    [card] = Deck('Kh:red-seal:Glass:name=Rex:tags="a,b":cost=1.50').cards
    assert (card, card.name, card.tags) == ("Kh", "Rex", ("a", "b"))
    assert (card.modifiers, card.attributes) == (("glass", "red-seal"), {"cost": 1.5})


@pytest.mark.parametrize(
    "text", [r'"\ud800"', r'"a\q"', '""', '"As"', "Kh:glass:steel", '"Elf":wild', "{ranks=1,1} 1s"]
)
def test_what_cannot_be_a_card(text):
    with pytest.raises(InputError):
        Deck(text)
