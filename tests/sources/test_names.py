"""Lists of named cards, typed or as trading-card sites export them."""

from contextlib import nullcontext
from random import Random

import pytest

from everyhand import Deck, InputError
from everyhand._base.notes import NoteKind, kind_of
from everyhand._sources.trading import list_entries
from everyhand._sources.trading.entries import plain_entries


def read(text):
    return Deck.parse(text.encode(), "list.txt")


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("4 Fire // Ice\n2 Ob, the Bold\n", None),
        ("4 Fire // Ice\n\n1 Ob, the Bold\n\n1 ob, the bold\n", None),
        ("Fire // Ice x4\nOb, the Bold x2", None),
        ("4 Fire // Ice\n1 Ob, the Bold\n\n1 Ob, the Bold\n6 cards", None),
        ("4 Fire // Ice\n2 Ob, the Bold\n-----MARKET-----\n1 Elf", "1 in Sideboard"),
        ("Deck\n4 Fire // Ice\n2 Ob, the Bold\n\nRéserve\n1 Elf", "1 in Sideboard"),
        ("4 Fire // Ice\n2 Ob, the Bold\n\n3 Sideboard\n3 Elf", "3 in Sideboard"),
        ("4 Fire // Ice\n2 Ob, the Bold\n6 Total", None),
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
    remarks = [note for note in deck.notes if kind_of(note) is NoteKind.REMARK]
    assert remarks == ([f"list.txt: left out {left_out}."] if left_out else [])


def grouped(*sizes):
    """Groups of different single cards, parted by blank lines."""
    groups = ("".join(f"1 Owl {g}-{n}\n" for n in range(size)) for g, size in enumerate(sizes))
    return "\n".join(groups)


@pytest.mark.parametrize(
    ("sizes", "cards"),
    [
        ((20, 8, 4), 32),
        ((6, 3), 9),
        ((36, 24), 60),
        ((45, 15), 60),
        ((40, 20), 60),
        ((60, 40), 100),
        ((20, 20, 12), 52),
        ((60, 15), 60),
        ((61, 7), 61),
        ((40, 9), 40),
        ((24, 20, 16, 15), 60),
        ((60, 8, 7), 60),
        ((99, 1), 99),
        ((2, 98), 98),
    ],
)
def test_a_blank_line_starts_a_sideboard_only_where_the_sizes_show_it(sizes, cards):
    assert len(read(grouped(*sizes))) == cards
    assert len(read(grouped(*sizes).replace("\n", "\r\r\n"))) == cards


@pytest.mark.parametrize("sizes", [(24, 36, 10), (59, 15), (40, 23), (60, 16), (60, 39, 1)])
def test_an_unclear_group_is_refused_until_it_has_a_heading(sizes):
    above, _, last = grouped(*sizes).rpartition("\n\n")
    line = above.count("\n") + 3
    with pytest.raises(InputError, match=f"line {line}: .*put the heading Deck or"):
        read(f"{above}\n\n{last}")
    assert len(read(f"{above}\n\nDeck\n{last}")) == sum(sizes)
    assert len(read(f"{above}\n\nSideboard\n{last}")) == sum(sizes[:-1])


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("6x Bog [Land,Maybeboard{noDeck}]\n1x Elf [Ramp,Commander{top}]", 7),
        ("Tokens\n3x Nest (abc) 3 [Tokens]\n\nTutor\n2x Scout (abc) 4 [Tutor]", 5),
        ("Sideboard\n3x Imp [Sideboard]\n\nTutor\n2x Scout [Tutor]", 2),
        ("4 Elf\n\n// Tokens\n3 Nest\n\n// Tutor\n2 Scout", 6),
        ("4 Elf\n\nTokens (0)\n\nTutor (2)\n2 Scout", 6),
        ("Commander\n1 Queen\n\nRamp:\n96 Elf\n\nTokens\n3 Nest", 99),
        ("// Commander\n1 Queen\n// Ramp\n5 Elf", 5),
        ("60 Elf\n\nSideboard\n3 Imp\n\nAgainst control:\n2 Orc", 60),
        ("50 Elf\n\n// Maybeboard\n3 Imp\n\n// Ramp\n10 Orc", 60),
        ("4 Elf\nSideboard\n3 Shock [Burn]", 4),
        ("Deck\n60 Elf\n\n15 Orc", 60),
        ("6 LANDS\n4 Bog\n2 Fen\n3 CREATURES\n2 Elf\n1 Orc", 9),
        ("24 Lands\n12 Ramp\n12 Draw", 48),
        ("4 Bolt\n56 cards", 60),
        ("Arena cards\n1x Helm\n\nDeck cards\n3x Swoop (red)", 3),
    ],
)
def test_what_is_in_the_main_deck(text, cards):
    assert len(read(text)) == cards


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Trainer: 2\n1 Net AAA 80\n3 Net PR-SV 41 PH\n1 Fire Energy Energy 2", "Fire Energy,Net"),
        ("1 Owl ex AAA 80\n3 Owl ex BBB TG41", "Owl ex"),
        ("1 Gain HP 2\n1 Gain HP 3", "Gain HP 2,Gain HP 3"),
        ("1 Dive (red)\n1 Dive (BLUE)\n1 Owl (abc) 1", "Dive (BLUE),Dive (red),Owl"),
        ("1 Dive (red)", "Dive (red)"),
        ("1 Potion (big)\n1 Potion (tiny)", "Potion (big),Potion (tiny)"),
        ("1 Bog (znr)\n1 Bog (m21)\n1 Fen (ZNR)\n1 Fen (ELD)", "Bog,Fen"),
        ("1 Bog (znr)\n1 Fen (eld)", "Bog,Fen"),
        ("2 Frost (Set1 #193)\n1 Frost (Set10 #4) #cold", "Frost"),
        ("1 Agent #1\n1 Agent #2 #spy", "Agent #1,Agent #2"),
        ("1 Owl (BS) #4\n1 Owl (BS2) #14", "Owl"),
    ],
)
def test_printings_are_one_card_and_variants_are_not(text, names):
    assert ",".join(sorted(set(read(text)))) == names


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".toml"])
def test_a_tag_is_kept_as_often_as_it_is_mentioned(tmp_path, suffix):
    deck = read("1 Mill #wood #wood #ore\n1 Mill [Wood] #wood #wood")
    deck.save(tmp_path / f"d{suffix}")
    for copy in (deck, Deck.load(tmp_path / f"d{suffix}")):
        assert [card.tags for card in copy] == [("wood", "wood", "ore")] * 2


def test_lines_with_one_name_share_their_tags():
    deck = read("2 Bog (ZNR) 1 #land #!Card Draw\n1x Bog [Land,Ramp{noPrice}] # cheap")
    assert [card.tags for card in deck] == [("land", "Card Draw", "Ramp")] * 3


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("4 Bolt, 56 Other", '"Bolt"*4 "Other"*56'),
        ("1 Fire // Ice; 2 Jokers", '"Fire // Ice" joker*2'),
        ("1 Ad Nauseam, 1 Cast, 1 Ace of Cups", '"Ace of Cups" "Ad Nauseam" "Cast"'),
        ('2 "Hearts", 1 "Ob, the Bold", 1 Other', '"Hearts"*2 "Ob, the Bold" "Other"'),
        ("1 Red Joker, 2 Diamond Jack", '"Diamond Jack"*2 "Red Joker"'),
        ("4 As, 1 Red Joker", "As*4 joker"),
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
        ("4 Bolt\n// Sideboard\n2 Elf\n\n// Ramp\n2 Orc", "line 5: .*heading Deck or Sideboard"),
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


LANDS, CREATURES = "20 LANDS\n16 Moor\n4 Fen\n", "12 CREATURES\n4 Elf\n8 Orc\n"


@pytest.mark.parametrize("sideboard", ["", "SIDEBOARD\n3 Imp\n"])
@pytest.mark.parametrize(
    ("text", "cards"),
    [
        (f"{LANDS}{CREATURES}28 INSTANTS and SORC.\n28 Bolt\n", 60),
        (f"{LANDS}{CREATURES}29 OTHER SPELLS\n25 Bolt\n4 Fog\n", 61),
        (f"{LANDS}40 Threats\n31 Owl\n9 Fox\n", 60),
        # These add up by chance.
        ("24 Land\n4 Elf\n20 Orc\n12 Bolt\n", 60),
        ("24 Land\n4 Elf\n20 Orc\n6 Bolt\n6 Fog\n", 60),
        ("8 Creature\n4 Elf\n4 Orc\n7 Bolt\n", 23),
    ],
)
def test_a_heading_that_starts_with_its_count_is_no_card(text, cards, sideboard):
    assert len(read(text + sideboard)) == cards


def test_a_lone_line_that_may_be_a_heading_is_refused_until_it_is_marked():
    text = f"{LANDS}\n31 Owl\n9 Fox\n"
    with pytest.raises(InputError, match=r"line 1: .*as LANDS \(20\), or .*quotes"):
        read(text)
    assert len(read(text.replace("20 LANDS", "LANDS (20)"))) == 60
    assert len(read(text.replace("LANDS", '"LANDS"'))) == 80


def test_the_other_lines_show_which_number_is_the_count():
    assert str(read("Owl x3\n7 Colored Fish x2")) == '"7 Colored Fish"*2 "Owl"*3'
    assert str(read("3 Owl\n7 Damage x2")) == '"Damage x2"*7 "Owl"*3'


@pytest.mark.parametrize(
    ("mark", "cards"), [("", 100), (" *CMDR*", 99), (" # !Commander", 99), (" #!Commander", 99)]
)
def test_a_commander_is_left_out_or_asked_for(mark, cards):
    deck = read(f"1 Ob, the Bold (WAR) 61{mark}\n1 Elf\n98 Moor")
    assert len(deck) == cards
    assert any("*CMDR*" in note for note in deck.notes) == (cards == 100)


@pytest.mark.parametrize(
    "heading",
    [
        *("Sideboard cards (15)", "// 15 Sideboard", "15 Side Deck", "15 EXTRA DECK"),
        *("Extra Deck Monsters:", "// Wishboard", "// 1 Commander"),
    ],
)
def test_other_ways_to_head_a_section(heading):
    assert len(read(f"41 Maindeck\n4 Owl\n37 Moor\n{heading}\n15 Imp")) == 41


@pytest.mark.parametrize("heading", ["// Sideboard vs. control", "Sidebaord:", "# Cuts"])
def test_a_heading_that_is_nearly_a_boards_is_refused_below_a_whole_deck(heading):
    with pytest.raises(InputError, match=r"line 3: .*may start the \w+board; change it to"):
        read(f"4 Owl\n56 Moor\n{heading}\n15 Imp")
    assert len(read(f"4 Owl\n41 Moor\n{heading}\n15 Imp")) == 60


def test_an_extra_and_a_side_deck_after_blank_lines_need_a_heading():
    with pytest.raises(InputError, match="line 4: the 30 cards from here"):
        read("3 Owl\n39 Moor\n\n15 Imp\n\n15 Elf")
    assert len(read("3 Owl\n39 Moor\n\nSideboard\n15 Imp\n\n15 Elf")) == 42


@pytest.mark.parametrize(
    ("head", "section"),
    [
        ("Leader:\n1 Zoro\n\n", "Leader"),
        ("Leader:\n1 Zoro\n", "Leader"),
        ("Leader\n1 Zoro\nCharacter (50)\n", "Leader"),
        ("// Leader\n1 Zoro\n\n", "Leader"),
        ("Leader (1)\n1 Zoro\n\nDeck\n", "Leader"),
        ("Leader: Zoro\n", "Leader"),
        ("1 Leader\n1 Zoro\n", "Leader"),
        ("1 COMMANDER\n1 Zoro\n", "Commander"),
        ("1 COMMANDER\n1 Zoro\n\n", "Commander"),
        ("1 COMMANDER\n1 Zoro\n20 CREATURES\n", "Commander"),
    ],
)
def test_the_card_that_leads_a_deck_is_not_drawn(head, section):
    lands = "30 LANDS\n" if "CREATURES" in head else ""
    deck = read(f"{head}8 Nami\n12 Usopp\n{lands}14 Cove\n16 Reef\n")
    assert {card.name for card in deck} == {"Nami", "Usopp", "Cove", "Reef"}
    assert not any("Leader" in card.tags for card in deck)
    assert f"list.txt: left out 1 in {section}." in deck.notes


def test_a_commander_is_left_out_where_the_size_shows_its_heading():
    assert len(read("2 Commanders\n1 Zoro\n1 Nami\n60 Elf\n38 Cove")) == 98


def test_other_games_draw_their_leaders_and_commanders():
    assert len(read("Leader:\n1 Zoro\n2 Nami\n\nCrew:\n9 Usopp")) == 12
    assert len(read("1 Commander\n1 Spy\n8 Scout")) == 10
    with pytest.raises(InputError, match="line 1: '1 Commander' may be a card, or the heading"):
        read("1 Commander\n1 Spy\n\n8 Scout")
    assert len(read('1 "Commander"\n1 Spy\n\n8 Scout')) == 10


@pytest.mark.parametrize(
    "price",
    ["$1.20", "\t$1,200.00", "- $1.20", "($1.20)", "1,20 €", "€1.20", "0.02 tix", "$1.20 $4.80"],
)
def test_a_price_is_no_part_of_a_name(price):
    clean = '"Bolt"*4 "Ob, the Bold"*2'
    assert str(read(f"4 Bolt (M10) 146 {price}\n2 Ob, the Bold $3")) == clean
    if "," not in price:
        assert str(Deck.load(f'4 Bolt {price}, 2 "Ob, the Bold" $3')) == clean


def test_money_may_be_part_of_a_name():
    assert {card.name for card in read("2 Pay $50\n2 Pay $100")} == {"Pay $50", "Pay $100"}
    assert len(set(read('2 "Coin $0.25"\n2 "Coin $0.10"'))) == 2
    with pytest.raises(InputError, match=r"line 2: '\$0.10' may be a price"):
        read("2 Coin $0.25\n2 Coin $0.10")


def test_a_nul_is_no_part_of_a_name():
    sheet = Deck.parse(b"name,count\nLight\0,4\nBolt,4\n", "a.csv")
    for deck in (sheet, Deck.load("4 Light\0, 4 Bolt")):
        assert {card.name for card in deck} == {"Light", "Bolt"}


def test_a_plain_typed_list_reads_as_the_full_reader_reads_it():
    words = "ash Ash of spades ace joker stone As Kh wild cards total Lands sideboard deck leader"
    words += " COMMANDER SVI Energy red sb tix hearts"
    random, compared = Random(0), 0
    for _ in range(1500):
        names = (" ".join(random.sample(words.split(), random.randint(1, 3))) for _ in range(3))
        text = ", ".join(f"{random.choice([0, 1, 1, 2, 4, 10, 98])} {name}" for name in names)
        if plain := plain_entries(text):
            compared += 1
            assert plain == list_entries([text], lambda _: nullcontext(), is_typed=True)
    assert compared > 300


def test_counted_headings_in_capitals_may_each_head_one_name():
    assert len(read("20 LANDS\n20 Forest\n40 CREATURES\n40 Bear")) == 60
    assert len(read("20 Land\n20 Creature\n10 Instant\n10 Sorcery")) == 60
