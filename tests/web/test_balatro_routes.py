"""What the server tells the Balatro view, against the library's own answers."""

import json
import zlib
from base64 import urlsafe_b64encode

import pytest

from everyhand import Deck, balatro
from everyhand._sources.saves import load_save
from everyhand._web.balatro.answers import best_order
from everyhand._web.balatro.figures import brief
from everyhand._web.balatro.run import KEYS
from everyhand._web.balatro.saves import pack, unpack
from everyhand._web.balatro.turns import MOVE_KEYS
from everyhand.balatro._wording import amount, interval_text
from tests.balatro.test_saves import HAND, PILE, a_run, a_shop, face_down
from tests.sources.saves import saves
from tests.sources.saves.saves import card, joker
from tests.web.conftest import BALATRO_BUDGET, ODD_VALUES
from tests.web.runs import bytes_of, glass_king_first, watching

ROUTES = ("run", "deal", "order", "play", "move", "spread", "upgrades", "outlook")
RUNS = {
    "in a round": a_run(joker("green_joker", mult=7), BLIND={"chips": 1_500}, blind="flint"),
    "in a shop": a_shop(joker("castle", extra={"chips": 9}), resets={"ante": 1}),
    "face down": a_run(hand=[card("Kh"), face_down(card("Ks")), card("7h"), card("2d")]),
    "modded": a_run(joker('odd "one" \\ \n'), joker("blueprint"), joker("joker")),
}


def ask(client, route, **fields):
    reply = client.post(f"/api/balatro/{route}", json=fields)
    assert reply.status_code == 200, reply.text
    return reply.json()


def uploaded(client, table):
    return client.post("/api/balatro/upload", content=bytes_of(table)).json()["save"]


@pytest.mark.parametrize("name", RUNS)
def test_a_packed_save_gets_the_answers_of_its_file(client, tmp_path, name):
    save, path = uploaded(client, RUNS[name]), saves.write_save(tmp_path / "save.jkr", RUNS[name])
    assert unpack(save).loaded.save == load_save(path).save
    hand, moves = ask(client, "run", save=save)["hand"], ask(client, "move", save=save)["moves"]
    assert [
        (move["action"], sorted(hand[at] for at in move["places"]), move["probability"])
        for move in moves
    ] == [
        (row.action, sorted(row.cards.split()), row.probability)
        for row in balatro.blind(path, budget=BALATRO_BUDGET)
    ]
    ranked = ask(client, "upgrades", save=save)["rows"]
    assert [row["change"] for row in ranked] == [
        row.change for row in balatro.upgrades(path, budget=BALATRO_BUDGET)
    ]
    if hand:
        best, play = balatro.score(path, explain=True)[0], ask(client, "play", save=save)
        assert (play["score"], len(play["steps"])) == (
            amount(best.score) if best.exact else f"~{amount(best.score)}",
            len(json.loads(best.steps)),
        )


def test_a_link_does_not_tell_the_order_of_the_pile_or_the_coming_rolls():
    shuffled = a_run(pile=" ".join(reversed(PILE.split())), game={"pseudorandom": {"seed": "X"}})
    assert pack(bytes_of(shuffled)) == pack(bytes_of(a_run()))


def test_a_face_down_card_is_only_counted(client):
    run = ask(client, "run", save=uploaded(client, RUNS["face down"]))
    assert (run["hand"], run["face_down"]) == (["Kh", "7h", "2d"], 1)
    assert run["unseen"] == list(map(str, Deck(f"{PILE} Ks")))


def test_cards_are_dragged_only_where_that_scores_more(client):
    save = uploaded(client, glass_king_first())
    assert ask(client, "run", save=save)["hand"] == ["Ks:glass", "2d", "Kh:mult", "7h"]
    play = ask(client, "move", save=save)["moves"][0]["play"]
    assert (play["places"], play["held"], play["score"]) == ([2, 0], [1, 3], "480")
    flush = ask(client, "move", hand="Ah Kh 9s 7h 4h 2h", chips="100")["moves"][0]
    assert flush["places"] == [0, 1, 3, 4, 5]


def test_a_typed_run_gets_the_answers_of_the_library(client):
    typed = {"joker": "droll-joker:foil", "level": "flush=2", "blind": "the-wall", "ante": 2}
    move = ask(client, "move", hand=HAND, **{**typed, "ante": "2", "stake": "gold"})["moves"][0]
    row = balatro.blind(hand=HAND, hand_size=8, stake="gold", budget=BALATRO_BUDGET, **typed)[0]
    assert (move["action"], move["probability"]) == (row.action, row.probability)
    assert move["interval"] == interval_text(row.low, row.high)


def test_a_typed_card_replaces_its_like_in_the_deck_or_is_added(client):
    run = ask(client, "run", hand="Kh:wild,As,As,stone")
    assert len(run["unseen"]) == 50
    assert not {"Kh", "As"} & set(run["unseen"])
    save = uploaded(client, glass_king_first())
    assert ask(client, "play", save=save, hand="Ks,Kh:mult")["score"] == "300"


def test_another_blind_lifts_a_saves_debuffs(client):
    hand = [card("Kh", debuff=True), card("2s"), card("Ks")]
    save = uploaded(client, a_run(hand=hand, blind="head"))
    assert ask(client, "run", save=save)["hand"] == ["Kh:debuffed", "2s", "Ks"]
    assert ask(client, "run", save=save, blind="big")["hand"] == ["Kh", "2s", "Ks"]
    assert ask(client, "play", save=save, blind="big")["score"] == "60"


def test_a_value_that_follows_the_other_jokers_is_not_fixed(client):
    jokers = ask(client, "run", joker="joker-stencil,hologram=2.5,green-joker")["jokers"]
    assert [(j["value"], j["given"]) for j in jokers] == [("3", ""), ("2.5", "2.5"), ("0", "")]


def test_a_saves_joker_that_is_set_to_nothing_stays_so(client):
    save = pack(bytes_of(a_run(joker("green_joker", mult=7))))
    [shown] = ask(client, "run", save=save, joker="green-joker=0")["jokers"]
    assert shown["given"] == "0"


def test_a_win_that_leaves_nothing_has_no_gains(client):
    asked = {"hand": "Kh Ks", "chips": 9, "discards": 0}
    last, early = (ask(client, "move", hands=hands, **asked)["moves"][0] for hands in (1, 2))
    assert (last["gains"], last["worth"], early["gains"]) == (None, None, "+$1")


def test_editing_a_saves_jokers_keeps_the_modded_ones(client):
    save = pack(bytes_of(a_run(joker("cry_m"), joker("egg"))))
    names = [each["name"] for each in ask(client, "run", save=save)["jokers"]]
    edited = ask(client, "run", save=save, joker=",".join(reversed(names)))
    assert [(j["title"], j["modded"]) for j in edited["jokers"]] == [
        ("Egg", False),
        ("cry_m", True),
    ]
    assert edited["left_out"] == "the joker cry_m"


def test_every_joker_and_blind_on_offer_can_be_picked(client):
    offer = ask(client, "offer")
    names = [each["name"] for each in offer["jokers"]]
    assert len(names) == 150
    for some in (names[at : at + 10] for at in range(0, 150, 10)):
        typed = [f"{name}=9" if name == "swashbuckler" else name for name in some]
        assert [each["name"] for each in ask(client, "run", joker=typed)["jokers"]] == some
    for key, title in offer["blinds"]:
        assert ask(client, "run", blind=key)["blind"]["title"] == title


def test_a_joker_that_is_added_without_its_suit_shows_the_one_it_starts_with(client):
    jokers = ask(client, "run", joker="ancient-joker:foil,the-idol,the-idol=Kh")["jokers"]
    assert [each["label"] for each in jokers] == ["spades", "As", "Kh"]


def test_the_bars_past_the_target_add_up_to_its_chance(client, tmp_path):
    table = a_run(BLIND={"chips": 260})
    chart = ask(client, "spread", save=uploaded(client, table))
    [target] = (mark for mark in chart["marks"] if mark["kind"] == "target")
    first = round(target["place"] * len(chart["bars"]))
    chance = balatro.count(saves.write_save(tmp_path / "save.jkr", table)).at_least(60)
    assert 0 < chance < 1
    assert (sum(chart["bars"]), sum(chart["bars"][first:])) == pytest.approx((1, chance))


@pytest.mark.parametrize(
    "fields",
    [
        {"joker": "hologram=1e200,hologram=1e200", "ante": "39"},
        {"joker": "hologram=1e200,hologram=1e200", "chips": "1e300"},
        {"blind": "the-psychic", "hand-size": 4},
    ],
)
def test_scores_of_nothing_and_of_infinity_are_shown(client, fields):
    # The outlook refuses to start from an ante whose target is no number.
    for route in set(ROUTES) - ({"outlook"} if "ante" in fields else set()):
        assert "nan" not in json.dumps(ask(client, route, hand=HAND, **fields)).lower().split('"')


def test_a_beaten_blind_still_has_scores_and_no_advice_names_a_flag(client):
    for table in (a_run(BLIND={"chips": 100}), a_run(now={"hands_left": 0}), a_shop()):
        save = uploaded(client, table)
        replies = {r: client.post(f"/api/balatro/{r}", json={"save": save}) for r in ROUTES}
        refused = {route for route, reply in replies.items() if reply.status_code != 200}
        assert refused <= {"move", "play", "outlook"}
        assert not any("--" in reply.text for reply in replies.values())


@pytest.mark.parametrize(
    ("score", "text"), [(500, "500"), (20_000, "20k"), (999_960, "1M"), (1e15, "1e15")]
)
def test_a_brief_score(score, text):
    assert brief(score) == text


@pytest.mark.parametrize(
    ("route", "keys"),
    [
        ("run", KEYS),
        ("upgrades", ("buy", "by", "chips")),
        ("play", ("hand", "chips", "money")),
        ("made", MOVE_KEYS),
        ("next", ("next",)),
    ],
)
def test_odd_values_never_fail_the_server(client, route, keys):
    good = {"save": uploaded(client, a_run())}
    if route == "made":
        good |= {"action": "play", "places": [0]}
    for key in keys:
        for value in [*ODD_VALUES, "inf", "nan", "joker", 'Kh:"<b>"', "Au"]:
            reply = client.post(f"/api/balatro/{route}", json=good | {key: value})
            assert reply.status_code in (200, 400), (key, value)
            assert reply.is_success or 0 < len(reply.json()["error"]) < 600, (key, value)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"save": pack(bytes_of(a_run()))[:-20]}, "cut off or damaged"),
        ({"save": urlsafe_b64encode(zlib.compress(b" " * 10**6)).decode()}, "cut off or damaged"),
        ({"joker": ["joker"] * 21}, "20 jokers"),
        ({"hand": "As*17"}, "16 cards"),
    ],
)
def test_what_is_too_large_or_damaged_is_refused(client, fields, message):
    reply = client.post("/api/balatro/run", json=fields)
    assert (reply.status_code, message in reply.json()["error"]) == (400, True)


def test_no_request_names_a_file(tmp_path, monkeypatch):
    with watching(tmp_path, monkeypatch) as (client, path):
        saves.write_save(path, a_run())
        for key in ("save", "deck", "hand", "add"):
            for source in (str(path), "last-save"):
                assert client.post("/api/balatro/run", json={key: source}).status_code == 400
        assert client.post("/api/balatro/watch", json={"path": str(path)}).status_code == 400


def test_only_a_watching_server_reads_the_games_save(client, tmp_path, monkeypatch):
    with watching(tmp_path, monkeypatch) as (watcher, path):
        assert "only during a run" in ask(watcher, "watch")["waiting"]
        saves.write_save(path, a_run())
        assert client.post("/api/balatro/watch", json={}).status_code == 404
        news = ask(watcher, "watch")
        assert news["save"] == pack(path.read_bytes())
        assert ask(watcher, "watch", seen=news["stamp"]) == {}
        path.write_bytes(path.read_bytes()[:50])
        assert ask(watcher, "watch", seen=news["stamp"])["waiting"] == "the save is cut off"


def test_trying_orders_of_the_jokers_can_be_cancelled():
    def hang_up(_share):
        raise ConnectionError

    with pytest.raises(ConnectionError):
        best_order({"joker": "cavendish,joker"}, hang_up)


def test_a_dot_that_may_mark_thousands_is_refused(client):
    reply = client.post("/api/balatro/move", json={"hand": HAND, "chips": "1.200"})
    assert "may mark thousands; write 1200" in reply.text
