"""Lists of named cards, typed or as trading-card sites export them."""

import pytest

from everyhand import Deck, InputError


def read(text):
    return Deck.parse(text.encode(), "list.txt")


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("4 Fire // Ice\n2 Ob, the Bold\n", None),
        ("4 Fire // Ice\n\n1 Ob, the Bold\n\n1 ob, the bold\n", None),
        ("Fire // Ice x4\nOb, the Bold x2", None),
        ("4 Fire // Ice\n2 Ob, the Bold\n\n3 Elf\n", "3 after the blank line"),
        ("4 Fire // Ice\n2 Ob, the Bold\nSIDEBOARD:\n3 Elf\n\n1 Orc", "4 in Sideboard"),
        ("// Mine\n4 [AP] Fire // Ice\n2 [] Ob, the Bold\nSB: 3 [M10] Elf", "3 in Sideboard"),
        (
            "About\nName Mine\n\nCommander\n1 Elf (ABC) 1\n\nDeck\n4 Fire // Ice (MH2) 290\n\n"
            "2 Ob, the Bold (PLST) WAR-61 *F*\n",
            "1 in Commander",
        ),
        (
            "4x Fire // Ice (mh2) 29a *F* ^Have, really,#37d67a^\n2x Ob, the Bold (war)\n"
            "1x Elf (abc) 1 [Cuts{noDeck}{noPrice},Ramp]\n1x Orc [Commander{top}]",
            "1 in {noDeck}, 1 in Commander",
        ),
        (
            "Maybeboard\n1 Elf\n\nInstants (4)\n4 Fire // Ice\n\nRamp:\n2 Ob, the Bold",
            "1 in Maybeboard",
        ),
    ],
)
def test_exports(text, left_out):
    deck = read(text)
    assert str(deck) == '"Fire // Ice"*4 "Ob, the Bold"*2'
    assert deck.notes[0].partition("left out ")[2] == (f"{left_out}." if left_out else "")


def test_lines_with_one_name_share_their_tags():
    deck = read("2 Bog (ZNR) 1 #land #!Card Draw\n1x Bog [Land,Ramp{noPrice}] # cheap")
    assert [card.tags for card in deck] == [("land", "Card Draw", "Land", "Ramp")] * 3


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("4 Bolt, 56 Other", '"Bolt"*4 "Other"*56'),
        ("1 Fire // Ice; 2 Jokers", '"Fire // Ice" joker*2'),
        ("1 Ad Nauseam, 1 Cast, 1 Ace of Cups", '"Ace of Cups" "Ad Nauseam" "Cast"'),
        ('2 "Hearts", 1 "Ob, the Bold", 1 Other', '"Hearts"*2 "Ob, the Bold" "Other"'),
        ("4 As, 9 C, 10 Spades", "9c Ts As*4"),
    ],
)
def test_typed_lists(text, cards):
    assert str(Deck.load(text)) == cards


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 As\n4 Qq", "line 2"),
        ("4 Qq", "line 1"),
        ("2 3h 4h", "line 1"),
        ("4 Ace of Spadez", "line 1"),
        ("4 Kh:wlid", "line 1"),
        ("4 Bolt\n4 As", "line 2: '4 As' looks like a playing card.*double quotes"),
        ("4 Bolt\nMountain", "line 2: 'Mountain' has no count"),
        ("600 Bolt\n600 Elf", "line 2: .*1,000"),
        ("Sideboard\n4 Bolt", "no card is in the main deck"),
    ],
)
def test_a_slip_is_never_a_name(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_typed_entry_needs_its_count():
    with pytest.raises(InputError, match="'Other' has no count"):
        Deck.load("4 Bolt, Other")


def test_a_hash_in_quotes_is_no_comment():
    assert str(read('As "No #1" # two cards')) == 'As "No #1"'
