"""What the server tells the Decks view."""

from itertools import chain
from math import comb
from operator import itemgetter
from pathlib import Path

import pytest

import everyhand
from everyhand import Deck, Rules
from everyhand._base.wording import percent
from everyhand._web.decks import any_deck_of
from tests.sources.saves import saves
from tests.web.pages import OWN_DECKS

FIELDS = {"deck": "checkered", "remove": "2s", "add": "Kh:wild joker", "shortcut": True, "draw": 7}
SAMPLES = Path(__file__).parents[1] / "sources" / "samples"


def expected():
    deck = Deck.load("checkered").remove("2s").add("Kh:wild joker")
    return everyhand.count(deck, 7, rules=Rules(shortcut=True))


def details(deck):
    return [card.full_text for card in deck]


def upload(client, path):
    return client.post("/api/upload", params={"name": path.name}, content=path.read_bytes()).json()


def test_the_counts_are_the_librarys(client):
    rows = client.post("/api/count", json=FIELDS).json()["rows"]
    assert [(row["category"], row["best"]["count"], row["contains"]["count"]) for row in rows] == [
        (row.category, row.count, row.contains) for row in expected()
    ]
    assert rows[-1]["or_better"]["count"] == comb(53, 7)


def test_integers_that_javascript_would_round_travel_as_text(client):
    fields = {"cards": "As*500 Kh*500", "draw": 10}
    assert client.post("/api/count", json=fields).json()["total"] == str(comb(1_000, 10))
    seed = str(2**63 - 1)
    fields = {"deck": "erratic", "deck-seed": seed}
    assert client.post("/api/count", json=fields).json()["deck_seed"] == seed


def test_the_parquet_file_is_the_librarys(client, tmp_path):
    path = tmp_path / "table.parquet"
    path.write_bytes(client.post("/api/download", json=FIELDS | {"format": "parquet"}).content)
    assert everyhand.read_parquet(path) == expected()


def test_the_csv_file_is_the_commands(client, cli):
    text = client.post("/api/download", json={"deck": "short", "format": "csv"}).text
    printed = cli("count", "--deck", "short", "--format", "csv", "--no-write").stdout
    assert text.splitlines() == printed.splitlines()


def test_a_name_is_no_formula_in_a_csv_file(client):
    text = client.post("/api/download", json={"name": "=1+1", "format": "csv"}).text
    assert ",'=1+1," in text


def test_a_deck_is_described_with_its_net_edits_and_its_rules(client):
    fields = {"deck": "short", "remove": "as 6c", "add": "A♠*3"}
    deck = client.post("/api/deck", json=fields).json()
    assert (sum(deck["copies"].values()), deck["copies"]["As"]) == (37, 3)
    assert deck["edits"] == {"As": 2, "6c": -1}
    assert deck["rules"]["rules"] == "short-deck"


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_an_upload_gives_fields_that_make_the_same_deck(client, path):
    made, read = any_deck_of(upload(client, path)["fields"]), Deck.load(path)
    assert (made.cards, made.rules, made.name) == (read.cards, read.rules, read.name)
    assert details(made) == details(read)


@pytest.mark.parametrize("name", OWN_DECKS)
def test_a_deck_of_its_own_kind_is_rebuilt_and_every_card_has_a_place(client, name):
    data = OWN_DECKS[name].encode()
    fields = client.post("/api/upload", params={"name": name}, content=data).json()["fields"]
    made, read = any_deck_of(fields), Deck.parse(data, name)
    assert (details(made), made.rules) == (details(read), read.rules)
    described = client.post("/api/deck", json=fields).json()
    grid, named = described["layout"].values()
    assert set(described["copies"]) <= {face["printed"] for face in chain(*grid, named)}
    for card in described["copies"]:
        assert details(any_deck_of(fields | {"add": card, "remove": card})) == details(
            read.remove(card).add(card)
        )


def test_every_deck_option_is_the_librarys():
    options = {"ranks": "1-5", "suits": "Sun,Moon", "add": "1_Sun:debuffed", "deal": "a=1,b=2"}
    options |= {"define": ["low=rank < 3"], "given": "count(low) > 0", "debuffs": False}
    made = any_deck_of(options | {"copies": "2", "category": ["set=has(set(2))"]})
    loaded = Deck.load(**options, copies=2, categories=["set=has(set(2))"])
    assert (details(made), made.rules, made.name) == (details(loaded), loaded.rules, loaded.name)
    assert any_deck_of({"cards": "4 Fire // Ice, 2 Elf"}) == Deck.load("4 Fire // Ice, 2 Elf")


def test_a_list_that_starts_with_a_count_is_still_no_path(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "4 aces.txt").write_text("As*4")
    assert client.post("/api/deck", json={"cards": "4 aces.txt"}).status_code == 400


@pytest.mark.parametrize(
    "fields",
    [
        {"deck": "euchre", "remove": "9c", "add": "Ah:wild", "improve": "flush"},
        {"cards": "As Ks:steel Ks Qs 2h 3h 9c", "improve": "count(steel) + count(spades) >= 3"},
        {"cards": '"Elf":cost=1*3 "Bog":tags=land*4', "improve": "count(land) == 1"},
        {"cards": "As Ks Qh Jh 9c 9d 2c", "improve": "has(run(3))", "tarot": "all"},
    ],
)
def test_each_edit_gives_the_odds_that_it_promises(client, fields):
    fields = {**fields, "draw": 5 if "deck" in fields else 3}
    rows = client.post("/api/improve", json=fields).json()["rows"]
    deck = any_deck_of(fields)
    ranked = everyhand.deck(
        deck, improve=fields["improve"], tarot=fields.get("tarot"), draw=fields["draw"]
    )
    assert rows[0]["action"] == next(iter(ranked)).action
    assert len(rows) >= 3
    for row in filter(itemgetter("edits"), rows):
        edits = {
            key: [f"{card}*{abs(n)}" for card, n in row["edits"].items() if n * sign > 0]
            for key, sign in (("remove", -1), ("add", 1))
        }
        table = everyhand.odds(
            fields["improve"], deck=any_deck_of(fields | edits), draw=fields["draw"]
        )
        hits = sum(each.count for each in table if each.value)
        assert row["percent"] == percent(hits, next(iter(table)).total), row


def test_a_save_brings_its_jokers_and_hand_size(client, tmp_path):
    run = saves.run(jokers=[saves.joker("smeared")], limits={"card_limit": 9}, STATE=saves.SHOP)
    read = upload(client, saves.write_save(tmp_path / "save.jkr", run))
    assert (read["fields"]["smeared"], read["draw"], read["round"]) == (True, 9, None)
