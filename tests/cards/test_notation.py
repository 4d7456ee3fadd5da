"""Cards as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from everyhand import Deck, InputError
from everyhand._cards.card import PLAIN_CARDS
from everyhand._cards.notation import read_cards

PIECES = [*"AKt210shdux*_:, ;♠×", " of ", "ace", "spades", "wild", "stone", "joker", "red ", "."]  # noqa: RUF001


@pytest.mark.parametrize(
    ("expected", "forms"),
    [
        ("As", ["As", "aS", "A♠", "A♤", "A♠\ufe0f", "SA", "S_A", "♠A", "\uff21\uff53"]),
        ("As", ["Ace of Spades", "ACE OF SPADE", "ace_of_spades", "A spades", "As:Glass"]),
        ("Th", ["10h", "H10", "h_t", "ten of hearts", "10 of ♥", "10❤\ufe0f", "\u202aTh\u202c"]),
        ("As*4", ["As*4", "4x As", "4 x As", "As x4", "As X 4", "4xAs", "4\u00d7 Ace of Spades"]),
        ("Th Kh Ah", ["AhKh10h", "Ah,Kh;Th", "Ah\r\nKh\tTh", "HAHKH10", "Ah\xa0Kh Th,"]),
        ("Kh*3 As*2", ["As*2Kh*3", "As x2 3x Kh", ["As*2", "Kh Kh", "Kh"]]),
        ("Kh:wild", ["KH:WILD", "Kh : wild", "King of Hearts:Wild Card", "Kh:wild As*0"]),
        ("Th Ad", ["Diamonds Ace Hearts 10", "diamonds_A, HEARTS-ten"]),
        ("joker*2", ["Red Joker, black_joker", "2 Red Jokers", "Big Joker x2"]),
        (
            "2s 2c 3h 4d 6c 7s 8c Th Qs Ks Kd As Ah",
            ["AKQ72.AT3.K4.862", "akq72.a103.k4.862"],
        ),
        ("2h 3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ac", [".KQJT98765432.-.A"]),
        ("stone", ["Stone", "Kh:stone", "stone card"]),
        ("2u 3v 4y 5z joker*2", ["2u3v 4Y Z5 Joker x2"]),
    ],
)
def test_every_form(expected, forms):
    assert [str(Deck(form)) for form in forms] == [expected] * len(forms)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("As x 2 x Kh", "unclear"),
        ("As*210h", "unclear"),
        ("2x As*3", "unclear"),
        ("As*", "unclear"),
        ("As*-1", "unclear"),
        ("As*2.5", "unclear"),
        ("As*2\u00b2", "unclear"),
        ("As Qq Kh", "'Qq'"),
        ("1s", "'1s'"),
        ("As 2", "'2'"),
        ("9 Hearts 10", "a rank or a count"),
        ("AKQ72.A93.K4.86", "no bridge hand"),
        ("AKQ77.A93.K4.862", "no bridge hand"),
        ("...", "no bridge hand"),
        ("cats", "'cats'"),
        ("Ace of Spadez", "'Ace of Spadez'"),
        ("Kh:wilf", "did you mean wild"),
        ("stone:wild", "no rank"),
        ("As*1001", "1,000"),
        pytest.param("As*" + "9" * 5000, "too many", id="endless count"),
        ({"As": 4}, "cards are text"),
        (b"As", "cards are text"),
        ([7], "cards are text"),
    ],
)
def test_what_is_unclear_is_an_error(text, message):
    with pytest.raises(InputError, match=message):
        Deck(text)


@given(st.lists(st.sampled_from([*sorted(PLAIN_CARDS), "joker", "stone"]), max_size=40))
def test_printed_cards_read_back(cards):
    deck = Deck(cards)
    assert sorted(map(str, deck.cards)) == sorted(cards)
    assert Deck(str(deck)) == Deck(str(deck).swapcase()) == deck


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_cards_or_a_clean_error(text):
    with suppress(InputError):
        assert Deck(str(Deck(text))) == Deck(text)


@given(
    st.lists(st.sampled_from([*Deck.load("standard").cards, *" " * 20]), min_size=1).map("".join)
)
def test_the_shortcut_for_plain_cards_reads_as_the_full_notation_does(text):
    # A comma changes no card, and is left to the full notation.
    assert read_cards(text) == read_cards(f"{text},")
