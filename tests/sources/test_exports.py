"""Programs' own formats, headings as tags, names without counts, and files that are no deck."""

from collections import Counter
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from everyhand import Deck, InputError

CODE = "AAECAR8AAAAAAAAAAAAAAAAAAAAAAAAAAA=="


def read(text, suffix=".txt"):
    return Deck.parse(text.encode(), f"list{suffix}")


def each(template, cards):
    return "".join(
        template.format(n=n, name=name, xml=quoteattr(name)) for name, n in cards.items()
    )


def mtgo(main, side):
    card = '<Cards CatID="1" Quantity="{n}" Sideboard="%s" Name={xml}/>\n'
    cards = each(card % "true", side) + each(card % "false", main)
    return f'<?xml version="1.0" encoding="utf-16"?>\n<Deck>\n{cards}</Deck>'


def cockatrice(main, side):
    zones = {"side": side, "main": main}
    card = '<card number="{n}" name={xml}/>\n'
    body = "".join(f'<zone name="{z}">\n{each(card, cards)}</zone>' for z, cards in zones.items())
    return f"\n<cockatrice_deck><comments>\n4 Imp</comments>{body}</cockatrice_deck>"


def forge(main, side):
    card = "{n} {name}+|AAA|1\n"
    return f"[metadata]\nName=2 Owls\n[Planes]\n{each(card, side)}[main]\n{each(card, main)}"


def xmage(main, side):
    card = "{n} [AAA:2*] {name}\n"
    return f"NAME:Owls\n{each(card, main)}{each('SB: ' + card, side)}LAYOUT MAIN:(1,1)|([AAA:2*])"


def hearthstone(main, side):
    cards = each("# {n}x (3) {name}\n", main) + each("#   {n}x (1) {name}\n", side)
    return f"### Owls\n# Class: Hunter\n#\n{cards}#\n{CODE}\n#\n# Copy this"


def netrunner(main, _):
    cards = each("{n}x {name} (First Set) ••••• •\n", main)
    return (
        f"3 Owls\n\nAda: Pilot (Set)\n\nCode Gate (9)\n{cards}\n6 influence spent (max 15)\n9 cards"
    )


def netrunner_markdown(main, _):
    cards = each("* {n}x [{name}](https://example.org/1) _(First Set)_ ●\n", main)
    return f"## Owls\n\n###Event (9)\n{cards}\n6 influence spent (max 15)  \nCards up to Set"


def fabrary(main, side):
    cards = f"Arena cards\n{each('{n}x {name}' + chr(10), side)}\nDeck cards\n"
    cards += each("{n}x {name}\n", main)
    return f"Name: Owls\nHero: Ada, Pilot\nFormat: Blitz\n\n{cards}\nMade with ❤️ at the FaBrary"


def older_fabrary(main, _):
    cards = each("({n}) {name}\n", main)
    return f"Deck built with ❤️ at the FaBrary\n\nOwls\n\nClass: Pilot\nWeapons: Axe, Bow\n\n{cards}"


def pokemon_live(main, _):
    cards = each("{n} {name} XY 12 PH\n", main)
    return f"Pokémon: 0\n\nDresseur : 2\n{cards}\nCartes totales : 60"


def pokemon_online(main, _):
    cards = each("* {n} {name} XY 12\n", main)
    return f"****** Deck List ******\n\n##Trainer Cards - 9\n\n{cards}\nTotal Cards - 9"


def plain(main, _):
    return each("{n} {name}\n", main)


def quoted_cells(main, _):
    return each('"{n} {name}",,\n', main)


def one_on_each_line(main, side):
    return "\n".join(["Deck", *Counter(main).elements(), "Sideboard", *Counter(side).elements()])


FORMATS = {
    mtgo: ".dek",
    cockatrice: ".cod",
    forge: ".dck",
    xmage: ".dck",
    **dict.fromkeys([hearthstone, netrunner, netrunner_markdown, fabrary, older_fabrary], ".txt"),
    **dict.fromkeys([pokemon_live, pokemon_online, one_on_each_line], ".txt"),
    plain: ".csv",
    quoted_cells: ".csv",
}
NAMES = ["Marsh Owl", "Ob, the Bold", "Fire // Ice", "Fox & Hound", "Séance", "Ad Astra", "Up!"]
NAMES += ["Queen of Hearts - Quick Temper", "Owl's Nest", "Tenet: Strike"]
piles = st.dictionaries(st.sampled_from(NAMES), st.integers(1, 4), min_size=2, max_size=4)
every_format = pytest.mark.parametrize("write", FORMATS)


@given(main=piles, side=piles, write=st.sampled_from(list(FORMATS)))
def test_any_export_reads_back(main, side, write):
    assert Counter(map(str, read(write(main, side), FORMATS[write]))) == main


@every_format
def test_each_format_with_windows_line_ends(write):
    main = dict.fromkeys(NAMES, 2)
    text = write(main, {"Red Fox": 1}).replace("\n", " \r\n")
    assert Counter(map(str, read(text, FORMATS[write]))) == main


@given(st.sampled_from(list(FORMATS)), st.integers(0, 300), st.integers(0, 9), st.text(max_size=3))
def test_a_damaged_export_gives_a_deck_or_a_clean_error(write, start, length, inserted):
    text = write({"Marsh Owl": 4, "Moor": 2}, {"Red Fox": 1})
    start %= len(text)
    try:
        outcome = repr(read(text[:start] + inserted + text[start + length :], FORMATS[write]))
    except InputError as error:
        outcome = str(error)
    assert len(outcome.splitlines()) == 1


def test_passcodes_are_names():
    deck = read("#created by Ada\n#main\n01234567\n1234567\n55\n#extra\n66\n!side\n77\n", ".ydk")
    assert str(deck) == '"1234567"*2 "55"'
    assert "left out 1 in Extra, 1 in Sideboard" in deck.notes[1]


def test_what_an_export_says_of_a_card_is_kept():
    assert read(hearthstone({"Owl": 1}, {})).cards[0].attributes == {"cost": 3}
    assert read(fabrary({"Dive (red)": 1}, {})).cards[0].tags == ("red",)
    assert read(netrunner({"Owl": 1}, {})).cards[0].tags == ("Code Gate", "Code gates")
    assert len(Deck.load(hearthstone({"Owl": 2}, {}))) == 2


@pytest.mark.parametrize(
    ("text", "tag", "cards"),
    [
        ("// Lands\n6 Moor\n\n// Creatures\n4 Owl", "land", 6),
        ("// Lands\n6 Moor\n\n// Creatures\n4 Owl", "lands", 6),
        ("Sorcery (2)\n2 Gust\nElves:\n3 Scout", "sorceries", 2),
        ("Sorcery (2)\n2 Gust\nElves:\n3 Scout", "elf", 3),
        ("Pokémon: 1\n2 Owl AAA 1\n\nEnergy: 1\n6 Fire Energy AAA 2", "pokemon", 2),
        ("Pokémon: 1\n2 Owl AAA 1\n\nEnergy: 1\n6 Fire Energy AAA 2", "energy", 6),
        ("// Mine\n// 6 Lands\n4 Moor\n// 1 Bog\n2 Fen\n// Ramp\n1 Elf", "land", 6),
        ("6 LANDS\n4 Bog\n2 Fen\n3 CREATURES\n2 Elf\n1 Orc", "creature", 3),
        ("// Lands\n4 Moor\n\n2 Fen\n\n// Ramp\n1 Elf", "land", 6),
        ("// Lands\n4 Moor\n\n2 Owl", "land", 4),
        ("Lands (4)\n4 Moor\n\n2 Owl\n\nRamp:\n1 Elf", "land", 4),
        ("// Lands\n4 Moor\n// Things that win the game, I hope\n2 Owl", "land", 4),
        ("Lands (6)\n4 Moor\n// fetches\n2 Fen\n// Ramp\n1 Elf", "land", 6),
        ("Lands (6)\n// basics\n4 Moor\n// fetches\n2 Fen\n// Ramp\n1 Elf", "land", 6),
        ("Lands (6)\n// basics\n4 Moor\n// fetches\n2 Fen\n// Ramp\n1 Elf", "fetch", 2),
        ("Lands (6)\n4 Moor\nCreatures (2)\n2 Elf", "land", 4),
        ("Monster Cards: 3\n3 Imp\nSpell Cards: 2\n2 Fog", "monster", 3),
        ("// Burn\n4 Bolt #burn\n6 Moor", "burn", 4),
        ("// Forests\n4 Forest\n2 Grove\n// Ramp\n1 Elf", "forest", 0),
        ("// Lands\nMoor\nMoor\n// Creatures\nMarsh Owl", "land", 2),
    ],
)
def test_headings_are_tags(text, tag, cards):
    assert sum(tag in map(str.lower, card.tags) for card in read(text)) == cards


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
def test_one_name_on_each_line(suffix):
    deck = read("Marsh Owl\nLand\nOb, the Bold\nLand\nStone Rain\n", suffix)
    assert str(deck) == '"Land"*2 "Marsh Owl" "Ob, the Bold" "Stone Rain"'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE d [<!ENTITY a "b">]>\n<Deck>&a;</Deck>', "line 1: .*no doctype or entities"),
        ('\n<Deck>\n<Cards Quantity="1" Name="&owl;"/></Deck>', "line 3: the XML is damaged"),
        (mtgo({"Owl": 4}, {})[:-3], "damaged"),
        (mtgo({"Owl": -4}, {}), "line 3: the Quantity '-4'"),
        (mtgo({"": 4}, {}), "has no Name"),
        (mtgo({"Owl": 4}, {}).replace("false", "flase"), "true or false"),
        (cockatrice({"Owl": 4}, {}).replace("main", "mian"), "'mian' is no zone"),
        ("[metadata]\n4 Owl", r"line 2: .*under \[Main\]"),
        ("[metadata]\n[Main]\n4Owl", "line 3: '4Owl'"),
        ("#main\n1234\n12x4", "line 3: '12x4'"),
        ("#main\n1234\n#exrta\n5678", "line 3: '#exrta'"),
        ("#main\n1234\n!side\n#main\n5678", "line 4: a second deck"),
        (f"# 2x (1) Owl\n# 2x 1) Fox\n{CODE}", "line 2"),
        (f"# 2x (1) Owl\n{CODE}\n{CODE}", "line 3: .*second deck"),
        ("Event (3)\n2x Owl\nFox\n1 influence spent", "line 3: 'Fox'"),
        ("As Khh\nQs Jss", "line 1"),
        ("Ace Spadez\nKng Harts", "line 1"),
        ("Owl\nFox\nAce of Spadez", "line 3: .*looks like a playing card"),
        ("Owl\nFox\nJoker\nJokre", "line 4: 'Jokre' is nearly"),
        ("Marsh Owl\nMarsh Owl\nMarsh Olw", "line 3: .*is nearly"),
        ("Marsh Owl 4\nMoor 6", "line 1: .*more than a name"),
        ("Marsh Owl (4)\nMoor\nFen", "line 1: .*more than a name"),
        ("Creatures\nOwl\nFox", "line 1: .*a card or a heading"),
        ("My Owls\n\nOwl\nFox", "line 1: .*a card or a title"),
    ],
)
def test_a_slip_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "suffix", "kind"),
    [
        ('{"main": [{"name": "Owl", "count": 4}]}', ".json", "JSON"),
        ('[\n {"name": "Owl", "count": 4}]', ".csv", "JSON"),
        ("<!DOCTYPE html>\n<p>4 Owl</p>", ".txt", "a web page"),
        ('<?xml version="1.0"?>\n<cards/>', ".dek", "XML"),
        ("%PDF-1.4", ".pdf", "a PDF"),
        (f"### Owls\n{CODE}", ".txt", "a deck code"),
        ("ydke://o6lXBZyFNAI=!viOnAg==!7ydRAA==!", ".ydk", "a deck code"),
        ("https://example.org/decks/1", ".txt", "a link"),
        ("Shuffle well before each game.\nThe youngest player goes first.", ".txt", "prose"),
        pytest.param(
            "".join(f"4 Owl {n}\n" for n in range(300)), ".txt", "a collection", id="list"
        ),
        pytest.param(
            "name,count\n" + "".join(f"Owl {n},4\n" for n in range(300)),
            ".csv",
            "a collection",
            id="sheet",
        ),
    ],
)
def test_a_file_that_is_no_deck_is_called_what_it_seems(text, suffix, kind):
    with pytest.raises(InputError, match=f"seems to be {kind}"):
        read(text, suffix)


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
@pytest.mark.parametrize("text", ["Marsh Owl\nRed Fox\n", forge({"Marsh Owl": 1}, {})])
def test_saving_does_not_replace_a_file_that_only_reads_as_a_deck(tmp_path, text, suffix):
    path = tmp_path / f"notes{suffix}"
    path.write_text(text)
    with pytest.raises(InputError, match="overwrite"):
        Deck.load("2 Marsh Owl").save(path)
    assert path.read_text() == text
