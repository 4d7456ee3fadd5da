"""`card_data`, on invented cards in the shapes of Scryfall's and YGOPRODeck's files."""

import gzip
import json
import os

import pytest

import everyhand
from everyhand import Deck, InputError
from everyhand._sources.card_data import cache, files
from tests.sources.test_workbooks import sheet, workbook


def printing(name, type_line, layout="normal", **fields):
    return {
        "object": "card",
        "id": "0a-1b",
        "name": name,
        "uri": "https://cards.invalid/land",
        "layout": layout,
        "type_line": type_line,
        "oracle_text": "Sacrifice a land or a creature.",
        "flavor_text": "{No} land.",
        "set_name": "Land of Creatures",
        "legalities": {"modern": "legal"},
        "foil": True,
    } | fields


def two_faced(layout, *faces, **fields):
    names, types = zip(*faces, strict=True)
    listed = [{"object": "card_face", "name": n, "type_line": t} for n, t in faces]
    return printing(" // ".join(names), " // ".join(types), layout, card_faces=listed, **fields)


CARDS = [
    two_faced("art_series", ("Moor", "Card"), ("Moor", "Card")),
    printing("Marsh Owl", "Token Creature — Spirit", "token", cmc=0.0),
    printing("Marsh Owl", "Sorcery", set_type="funny", cmc=9.0),
    two_faced("art_series", ("Old Map", "Card"), ("Old Map", "Card")),
    printing("Moor", "Basic Land — Swamp", cmc=0.0, produced_mana=["B", "G"], colors=[]),
    printing("Marsh Owl", "Creature — Bird", cmc=2.0, power="1", keywords=["Basic landcycling"]),
    printing("Éowil's Heron", "Creature — Bird", cmc=0.5, power="*", printed_name="Reiher"),
    two_faced("transform", ("Old Map", "Artifact"), ("Lost Isle", "Land"), cmc=1.0),
    two_faced("modal_dfc", ("Flood", "Sorcery"), ("Ford", "Land"), cmc=3.0),
    two_faced("split", ("Dusk", "Instant"), ("Chorus", "Sorcery"), cmc=4.0),
]
DECK = "8 Moor, 4 Marsh Owl, 2 Eowil's Heron, 3 Old Map, 1 Flood, 2 Dusk"
MONSTERS = {
    "meta": {"rows": 2},
    "data": [
        {
            "id": 1234567,
            "name": "Reed Dragon",
            "type": "Effect Monster",
            "frameType": "effect",
            "desc": "Destroy a Spell.",
            "archetype": "Spell Eater",
            "atk": -1,
            "def": 2000,
            "card_images": [{"id": 1234567}, {"id": 1234568}],
        },
        {"id": 22222222, "name": "Fog", "type": "Spell Card", "frameType": "spell"},
    ],
}


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def data(tmp_path):
    (path := tmp_path / "cards.json").write_text(json.dumps(CARDS), "utf-8")
    return path


def passing(test, deck):
    return round(everyhand.odds(f"count({test})", deck=deck, draw=1).mean * len(deck))


def texts(deck):
    return [card.full_text for card in deck]


def test_words_mean_what_the_card_in_hand_is(data):
    deck = Deck.load(DECK, card_data=data)
    expected = {"land": 9, "creature": 6, "basic": 8, "sorcery": 3, "artifact": 3, "cmc == 2": 4}
    expected |= {"G in produced_mana": 8, "power >= 1": 4, "basic_landcycling": 4, "cmc < 1": 10}
    assert {test: passing(test, deck) for test in expected} == expected
    kept = {key for card in deck for key in card.attributes}
    assert kept == {"type_line", "cmc", "produced_mana", "power", "keywords"}
    assert any("Flood // Ford" in note for note in deck.notes)


@pytest.mark.parametrize("name", ["Dusk // Chorus", "dusk /// chorus", "Dusk/Chorus", "Reiher"])
def test_other_spellings_of_a_name(name, data):
    [card] = Deck.load([f'"{name}"'], card_data=data)
    assert card.attributes["cmc"] == (0.5 if name == "Reiher" else 4)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(CARDS, indent=2, ensure_ascii=False).encode("utf-8-sig")),
        ("a.json", json.dumps(CARDS, ensure_ascii=False).encode("utf-16")),
        ("a.json", json.dumps({"about": {"name": "Moor"}, "data": CARDS}).encode()),
        ("a.json.gz", gzip.compress(json.dumps(CARDS).encode())),
        ("a.jsonl.gz", gzip.compress("\n".join(map(json.dumps, CARDS)).encode())),
    ],
    ids=["bom", "utf-16", "response", "packed", "lines"],
)
def test_however_it_is_saved(name, content, data):
    data.with_name(name).write_bytes(content)
    deck = Deck.load(DECK, card_data=data.with_name(name))
    assert texts(deck) == texts(Deck.load(DECK, card_data=data))


def test_passcodes_get_their_names(tmp_path):
    (path := tmp_path / "cards.json").write_text(json.dumps(MONSTERS))
    listed = tmp_path / "deck.ydk"
    listed.write_text("#main\n01234567\n1234567\n1234568\n" + "22222222\n" * 4 + "#extra\n9\n")
    deck = Deck.load(listed, card_data=path, remove="Fog")
    assert str(deck) == '"Fog"*3 "Reed Dragon"*3'
    assert (passing("spell", deck), passing('"def" >= 2000', deck)) == (3, 3)
    assert "atk" not in deck.cards[-1].attributes


@pytest.mark.parametrize("padding", [0, 30_000], ids=["small", "streamed"])
def test_a_sheet(padding, tmp_path):
    lines = ["Qty;Name;Type;Cost;Rules Text;Tags", "9;Moor;Land;;Tap.;slow"]
    lines += ["9;Dusk // Chorus;Instant;2,5;Destroy a land.;"]
    lines += [f"1;Filler number {n};Creature;1;Does nothing.;" for n in range(padding)]
    (path := tmp_path / "cards.csv").write_text("\n".join(lines))
    deck = Deck.load("3 Moor, 2 Dusk", card_data=path)
    assert [passing(test, deck) for test in ("land", "slow", "cost == 2.5")] == [3, 3, 2]
    assert list(deck.cards[0].attributes) == ["Type", "Cost"]


def test_a_workbook(tmp_path):
    cards = sheet(["Name", "Type", "Cost"], ["Moor", "Land", 0], ["Dusk", "Instant", 3])
    (path := tmp_path / "cards.xlsx").write_bytes(workbook(All=cards))
    assert passing("land and cost == 0", Deck.load("3 Moor, 2 Dusk", card_data=path)) == 3
    path.write_bytes(workbook(Old=cards, New=cards))
    with pytest.raises(InputError, match=r"name the one to read Deck$"):
        Deck.load("3 Moor", card_data=path)


def test_any_array_of_objects_loses_only_its_bulk(tmp_path):
    card = {"Name": "Moor", "Inkable": True, "Cost": "3", "Body_Text": "x", "Rank": 2}
    card |= {"Picture": "https://cards.invalid/a", "Sets": [{"a": 1}], "Effect": "word " * 30}
    (path := tmp_path / "cards.json").write_text(json.dumps([card]))
    [moor] = Deck.load("1 Moor", card_data=path)
    assert moor.attributes == {"Inkable": "yes", "Cost": 3, "card_rank": 2}


def test_a_cards_own_cells_stay(data):
    [card] = Deck.load(['"Marsh Owl":CMC=1'], card_data=data)
    assert (card.attributes["CMC"], "cmc" in card.attributes) == (1, False)


def test_files_name_it_from_their_own_folder(data, cli):
    toml = data.with_name("deck.toml")
    toml.write_text('deck = "4 Marsh Owl, 2 Dusk"\ncard-data = "cards.json"\n')
    assert passing("land", Deck.load(toml, add="3 Moor")) == 3
    with pytest.raises(InputError, match="not opened from here"):
        Deck.parse(toml.read_bytes().replace(b"cards.json", data.as_posix().encode()), "up.toml")
    plan = data.with_name("plan.toml")
    plan.write_text(
        toml.read_text() + 'draw = 1\nquestion = "count(land) > 0"\n'
        '[vary]\nadd = ["1 Moor", "2 Moor"]'
    )
    assert [row.count for row in everyhand.sweep(plan) if row.value] == [1, 2]
    solved = everyhand.solve("land-drops", deck="24 Moor, 36 Dusk", card_data=data)
    assert solved.mean == pytest.approx(everyhand.solve("land-drops").mean)
    rows = cli.rows("odds", "count(land)", "--deck", DECK, "--card-data", data.name, "--draw", 1)
    assert [row["count"] for row in rows] == [11, 9]


def test_a_stored_table_needs_no_card_data(data):
    [*_, row] = everyhand.odds("count(land)", deck=DECK, card_data=data, draw=3)
    assert everyhand.odds("count(land)", deck=row.cards, draw=3)[3].job == row.job


def test_a_word_of_the_type_line_can_be_varied_down_to_none(data):
    table = everyhand.odds("count(land)", deck=DECK, card_data=data, draw=1, vary="land=0,12")
    assert [(row.land, row.count) for row in table] == [(0, 20), (12, 8), (12, 12)]


def test_a_card_that_the_file_lacks(data):
    with pytest.raises(InputError, match=r"no card 'Marsh Howl'; did you mean Marsh Owl\?"):
        Deck.load("4 Moor, 3 Marsh Howl", card_data=data)
    assert len(Deck.load("4 Moor, 1 Typo", card_data=data, remove="Typo")) == 4
    with pytest.raises(InputError, match="by name"):
        Deck.load(card_data=data)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", json.dumps(CARDS)[:-9], "cut off"),
        ("a.json", "", "cut off"),
        ("a.json", "<html>", "not what its name says"),
        ("a.json", "[" * 100_000, "damaged"),
        ("a.json", '{"data": {"Moor": []}}', "no list of cards"),
        ("a.json", '[1, "Moor"]', "no list of cards"),
        ("a.json", '[{"name": 5}]', "describes no cards"),
        ("a.json.gz", "[]", "cannot read"),
        ("a.csv", "type,cost\nLand,0", "no column of names"),
        ("a.pdf", "x", "must end in"),
    ],
    ids=range(10),
)
def test_bad_files(name, content, message, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        Deck.load(DECK, card_data=tmp_path / name)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_size_limit(pack, data, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 2_000)
    path = data.with_name("a.json" if pack is bytes else "a.json.gz")
    path.write_bytes(pack(data.read_bytes()))
    with pytest.raises(InputError, match="over the limit"):
        Deck.load(DECK, card_data=path)


def test_a_large_file_is_indexed_once_and_again_when_it_changes(data, cache_folder, monkeypatch):
    def lands():
        files._large_index.cache_clear()
        return passing("land", Deck.load(DECK, card_data=data))

    reads, read = [], files._read
    monkeypatch.setattr(files, "_read", lambda path: reads.append(path) or read(path))
    data.write_text(json.dumps(CARDS) + " " * 2**20)
    assert (lands(), lands(), len(reads)) == (9, 9, 1)
    [index] = cache_folder.iterdir()
    index.write_bytes(index.read_bytes().replace(b"moor", b"door"))
    assert (lands(), len(reads)) == (9, 2)
    data.write_text(json.dumps(CARDS[::-1]) + " " * 2**20)
    os.utime(data, (1, 1))
    assert (lands(), len(reads)) == (9, 3)
    monkeypatch.setattr(cache, "folder", lambda: data / "no folder")
    assert lands() == 9


def pokemon(name, supertype, *subtypes, **fields):
    return {"name": name, "supertype": supertype, "subtypes": list(subtypes)} | fields


POKEMON = [
    pokemon("Ember Pup", "Pokémon", "Basic", id="1", hp="60", retreat=1),
    pokemon("Ember Pup", "Pokémon", "Basic", "Team Ash", id="2", hp="80", retreat=1),
    pokemon("Ember Hound", "Pokémon", "Stage 1", hp="90", retreat=2),
    pokemon("Fire Energy", "Energy", "Basic"),
]


@pytest.fixture
def pokemon_data(tmp_path):
    (path := tmp_path / "pokemon.json").write_text(json.dumps({"data": POKEMON}))
    return path


def test_cards_of_one_name_give_only_what_they_agree_on(pokemon_data, tmp_path):
    (listed := tmp_path / "cards.csv").write_text(
        "name,subtypes,hp,retreat\nEmber Pup,Basic,60,1\nEmber Pup,Basic,80,\nEmber Hound,,90,2"
    )
    for path in (pokemon_data, listed):
        deck = Deck.load("4 Ember Pup, 2 Ember Hound", card_data=path)
        assert (passing("basic", deck), passing("retreat == 1", deck)) == (4, 4)
        assert not any("hp" in card.attributes for card in deck)
        assert any("left out hp (Ember Pup)" in note for note in deck.notes)


def test_an_id_picks_one_of_the_cards_of_a_name(pokemon_data):
    [card] = Deck.load(['"2"'], card_data=pokemon_data)
    assert card.attributes["hp"] == 80


@pytest.mark.parametrize("energy", ["Basic {R} Energy", "Basic Fire Energy", "Fire Energy"])
def test_basic_energy_is_found_and_is_never_taken_for_a_basic_pokemon(energy, pokemon_data):
    deck = Deck.load({"Ember Pup": 4, "Ember Hound": 2, energy: 54}, card_data=pokemon_data)
    assert (passing("basic in subtypes", deck), passing("basic in energy_subtypes", deck)) == (
        4,
        54,
    )
    with pytest.raises(InputError, match="basic in subtypes"):
        passing("basic", deck)


def test_a_land_that_makes_no_mana_is_named(data):
    data.write_text(json.dumps([*CARDS, printing("Far Path", "Land")]))
    notes = Deck.load("4 Moor, 2 Far Path, 1 Old Map", card_data=data).notes
    assert notes[-1] == "Lands with no produced_mana count for no colour: Far Path."


@pytest.mark.parametrize(
    "options", [{"vary": '"Flood"=0-2'}, {"vary": "Dusk=0-2", "fill": '"Flood"'}]
)
def test_a_new_card_is_not_varied_without_its_columns(options, data):
    with pytest.raises(InputError, match=r"has none of the deck's columns.*--add"):
        everyhand.odds("count(land)", deck="9 Moor, 3 Dusk", card_data=data, draw=1, **options)
