"""What the server tells the page about a list of named cards."""

from math import comb

import pytest

from everyhand import Deck
from everyhand._web.decks import any_deck_of
from tests.web.test_questions_routes import ask

CARD_DATA = b"name,type,cost\nBog,Land,\nElf,Creature,1\nOrb,Artifact,2\n"


def starters(client, cards, **fields):
    return ask(client, "starters", cards=cards, **fields)["starters"]


def test_lands_come_first_and_key_cards_are_no_lands(client):
    found = starters(client, "32 Rat #creature, 20 Bog #land, 4 Cave #land, 3 Bolt, 1 Orb")
    assert [(each["question"], each["draw"]) for each in found] == [
        ("count(land)", 7),
        ("2 <= count(land) <= 4", 7),
        ("count(creature) >= 1", 7),
        ("count(Bolt) >= 1", 10),
        ("count(Bolt) >= 1 and count(Orb) >= 1", 10),
    ]
    assert found[0]["figure"] == "2.8"
    assert found[3]["figure"] == f"{1 - comb(57, 10) / comb(60, 10):.4%}"


@pytest.mark.parametrize(
    ("cards", "first"),
    [
        ('"Bog":tags=land*2,"Land"*3', "count(land in tags)"),
        ('"Bog":type_line="Basic Land"*2,"Elf":type_line=Creature*3', "count(land)"),
        ('"Bog":Type=Land,"Elf":Type=Elf:text="Find a land"', "count(land in Type)"),
        (r'"The \"Bold\" One"', """count('The "Bold" One')"""),
        (r'''"Al's \"Bold\" One"''', r"""count("Al's \"Bold\" One")"""),
    ],
)
def test_each_question_is_spelt_so_that_it_has_one_meaning(client, cards, first):
    assert starters(client, cards)[0]["question"] == first


def test_only_a_list_has_an_opening_hand(client):
    assert starters(client, "As Kh") == []
    assert (
        ask(client, "deck", cards="4 Bolt, 9 Bog", category=["a=count(Bog) > 1"])["opening"] is None
    )
    assert [each["draw"] for each in starters(client, "3 Ash, 37 Imp", opening=5)] == [5, 8, 8]


@pytest.mark.parametrize("tag", ["land", "two drop", "2", "in", "Größe", "name"])
def test_a_tag_is_given_to_every_copy_saved_and_taken_off(client, tag):
    plain = {"cards": "2 Fire // Ice #burn, 5 Bog", "add": '"Fire // Ice"'}
    press = {"card": '"Fire // Ice"', "tag": tag}
    tagged = ask(client, "deck/tag", **plain, **press)
    saved = Deck.parse(client.post("/api/deck/download", json=tagged).content, "saved.txt")
    assert [card.name for card in saved if tag in card.tags] == ["Fire // Ice"] * 3
    assert starters(client, tagged["cards"])
    untagged = ask(client, "deck/tag", **tagged, **press | {"tag": f" {tag.title()} "})
    assert [c.full_text for c in any_deck_of(untagged)] == [c.full_text for c in any_deck_of(plain)]


def test_a_headings_singular_and_plural_stay_together(client):
    listed = b"// Lands\n2 Bog\n// Creatures\n3 Dryad"
    fields = client.post("/api/upload", params={"name": "a.txt"}, content=listed).json()["fields"]
    for name in ('"Dryad"', '"Bog"'):
        fields = ask(client, "deck/tag", **fields, card=name, tag="land")
    tags = {card.name: set(card.tags) for card in any_deck_of(fields)}
    assert tags == {"Bog": set(), "Dryad": {"Creature", "Creatures", "Land", "Lands"}}


def test_a_yugioh_list_opens_on_five_cards(client):
    listed = b"#main\n" + b"89631139\n46986414\n" * 3
    read = client.post("/api/upload", params={"name": "a.ydk"}, content=listed).json()
    assert (read["draw"], read["asked"]["opening"]) == (5, 5)


def test_all_that_is_offered_can_be_varied(client):
    cards = '20 Bog #land, 1 Land, 4 Fire and Ice #two drop, 2 "Ajani, the Bold", 33 Rat'
    offered = ask(client, "starters", cards=cards)["variable"]
    assert [each["copies"] for each in offered] == [20, 4, 2, 20, 4, 1, 33]
    for each in offered:
        vary = f"{each['word']}={each['range']}"
        curve = ask(client, "curve", cards=cards, question="count(Rat) > 0", vary=vary)
        assert each["copies"] in [point["copies"] for point in curve["points"]]


def test_a_question_with_text_for_its_answer_has_a_table_but_no_curve(client):
    fields = {"cards": "4 Bolt, 5 Bog", "draw": 2, "vary": "Bolt=3-4", "fill": "Bog"}
    curve = ask(client, "curve", **fields, question="shape(name)", target="90%")
    assert (curve["points"], curve["fewest"]) == ([], None)
    assert [row[0] for row in curve["rows"]] == ["3", "4"]


def upload_card_data(client, name, data, fields=b'{"cards": "2 Bog #swampy, 3 Elf"}'):
    return client.post("/api/card-data", params={"name": name}, content=fields + b"\n" + data)


def test_uploaded_card_data_gives_what_the_option_gives(client, tmp_path):
    (path := tmp_path / "cards.csv").write_bytes(CARD_DATA)
    answer = upload_card_data(client, "cards.csv", CARD_DATA).raise_for_status().json()
    expected = Deck.load("2 Bog #swampy, 3 Elf", card_data=path)
    assert [c.full_text for c in any_deck_of(answer["fields"])] == [c.full_text for c in expected]
    assert expected.cards[-1].attributes == {"type": "Creature", "cost": 1}
    assert answer["notes"][0].startswith("cards.csv: ")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.json", b'[{"name": "Bog"}, {"name": "Elff"}]', "a.json has no card 'Elf'"),
        ("a.json", b"[{", "a.json is damaged"),
        ("a.json.gz", b"", "'a.json.gz' is no card data"),
        ("a.csv", b"cost\n1", "a.csv has no column of names"),
    ],
)
def test_bad_card_data_is_refused_under_its_own_name(client, name, data, message):
    assert upload_card_data(client, name, data).json()["error"].startswith(message)


@pytest.mark.parametrize(
    "fields", [b"", b"[]", b"\xff", b"[" * 9_000, b'{"name": "\\ud800"}'], ids=len
)
def test_card_data_needs_a_deck_before_it(client, fields):
    assert upload_card_data(client, "a.csv", CARD_DATA, fields).status_code == 400


def test_no_request_names_a_file_of_card_data(client, tmp_path):
    (path := tmp_path / "cards.csv").write_bytes(CARD_DATA)
    named = {"cards": "2 Bog", "card-data": str(path)}
    assert "unknown key" in client.post("/api/deck", json=named).json()["error"]
    toml = f"deck = '2 Bog'\ncard-data = '{path}'"
    reply = client.post("/api/upload", params={"name": "a.toml"}, content=toml)
    assert "not opened from here" in reply.json()["error"]
    reply = upload_card_data(client, str(path), b"name,cost\nBog,7\nElf,8")
    assert "cost=7" in reply.json()["fields"]["cards"]
    assert path.read_bytes() == CARD_DATA
