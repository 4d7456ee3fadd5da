"""What the server tells the Decks view."""

from math import comb
from pathlib import Path

import pytest

import everyhand
from everyhand import Deck, Rules
from everyhand._web.decks import deck_of
from tests.sources.saves import saves

FIELDS = {"deck": "checkered", "remove": "2s", "add": "Kh:wild joker", "shortcut": True, "draw": 7}
SAMPLES = Path(__file__).parents[1] / "sources" / "samples"


def expected():
    deck = Deck.load("checkered").remove("2s").add("Kh:wild joker")
    return everyhand.count(deck, 7, rules=Rules(shortcut=True))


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
    made, read = deck_of(upload(client, path)["fields"]), Deck.load(path)
    assert (made.cards, made.rules, made.name) == (read.cards, read.rules, read.name)


def test_a_save_brings_its_jokers_and_hand_size(client, tmp_path):
    run = saves.run(jokers=[saves.joker("smeared")], limits={"card_limit": 9}, STATE=saves.SHOP)
    read = upload(client, saves.write_save(tmp_path / "save.jkr", run))
    assert (read["fields"]["smeared"], read["draw"], read["round"]) == (True, 9, None)
