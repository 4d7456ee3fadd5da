"""What the server tells the Discards view."""

from collections import Counter

import everyhand
from tests.sources.saves import saves

HAND = "Ah Kh 7h 2h 9s 9c 4d 3s"


def advice(client, fields):
    rows = client.post("/api/discard", json=fields).json()["rows"]
    return [(row["target"], " ".join(row["discard"]), row["probability"]) for row in rows]


def expected(*arguments, **options):
    table = everyhand.discard(*arguments, **options)
    return [(row.target, row.discard, row.probability) for row in table]


def test_a_target_gets_the_librarys_five_best_choices(client):
    fields = {"hand": HAND, "target": "flush", "discards": 2}
    assert advice(client, fields) == expected(hand=HAND, target="flush", discards=2, top=5)


def test_without_a_target_each_gets_its_best_choice(client):
    assert advice(client, {"hand": HAND}) == expected(hand=HAND, top=1)


def test_a_save_in_mid_round_gets_the_advice_of_the_library(client, tmp_path):
    areas = {"hand": "2s 9h Kh Kd Ah", "discard": "Ks", "play": "5h", "limits": {"card_limit": 5}}
    run = saves.run("2h 3h 4c 7h 9s Qh Kc As", discards=2, **areas)
    path = saves.write_save(tmp_path / "save.jkr", run)
    read = client.post("/api/upload?name=save.jkr", content=path.read_bytes()).json()
    assert read["round"]["spent"] == ["5h", "Ks"]
    assert advice(client, read["fields"] | read["round"]) == expected(path, top=1)


def test_a_saves_short_hand_refills(client, tmp_path):
    path = saves.write_save(tmp_path / "a.jkr", saves.run("2h 3h 4c 7h 9s Qh Kc", hand="2s 9h Kh"))
    read = client.post("/api/upload?name=a.jkr", content=path.read_bytes()).json()
    assert advice(client, read["fields"] | read["round"]) == expected(path, top=1)
    assert advice(client, {"hand": HAND, "refill": 5}) == expected(hand=HAND, top=1)


def test_cards_that_the_page_cannot_draw_are_refused(client):
    for fields in ({"cards": "{suits=Cups} 2_Cups"}, {"add": '"Hill Giant"'}):
        assert "only playing cards" in client.post("/api/deal", json=fields).text


def test_face_down_cards_are_not_shown_in_the_hand(client):
    hand = [saves.card("As"), saves.card("Kh") | {"facing": "back"}]
    data = saves.deflated(saves.text_of(saves.run("2h 3h 4c", hand=hand)))
    assert client.post("/api/upload?name=a.jkr", content=data).json()["round"]["hand"] == ["As"]


def test_each_note_of_a_save_is_sent_once(client, tmp_path):
    hand = [saves.card("As"), saves.card("Kh") | {"facing": "back"}]
    path = saves.write_save(tmp_path / "a.jkr", saves.run("2h 3h 4c", hand=hand))
    notes = client.post("/api/upload?name=a.jkr", content=path.read_bytes()).json()["notes"]
    assert any("face-down" in note for note in notes)
    assert len(notes) == len(set(notes))


def test_a_deal_takes_no_card_more_often_than_the_deck_has_it(client):
    hand = client.post("/api/deal", json={"cards": "As*2 Kh stone"}).json()["hand"]
    assert Counter(hand) == {"As": 2, "Kh": 1, "stone": 1}
    assert len(set(client.post("/api/deal", json={"hand-size": 9}).json()["hand"])) == 9


def test_a_typed_round_comes_back_in_printed_form(client):
    typed = {"hand": "ah10H", "discards": "3", "target": "Full House"}
    printed = {"hand": ["Ah", "Th"], "spent": [], "discards": 3, "target": "full_house"}
    assert client.post("/api/round", json=typed).json() == printed


def test_the_bells_card_is_in_every_choice(client):
    round_ = {"hand": HAND, "target": "flush", "boss": "bell", "forced": "Ah"}
    read = client.post("/api/round", json=round_).json()
    assert (read["boss"], read["forced"]) == ("bell", "Ah")
    assert all("Ah" in thrown for _, thrown, _ in advice(client, round_))
