"""The Equity view's routes say what the library says, and refuse bad input in its words."""

import random

import pytest

from everyhand import InputError, holdem
from everyhand._web.equity import TRIALS

DRAW = {"players": ["AhKh", "QsQc"], "board": "2h 7h 9c"}
CROWD = {"players": ["AhKh", "QsQc", "random", "random", "random"], "board": "2h 7h 9c"}
HANDS = list(holdem.Range("random").grid())
GOOD = {
    "spot": DRAW,
    "deal": {**DRAW, "street": "river"},
    "range": {"range": "QQ+", "add": "AKs", "remove": "KK"},
    "chances": DRAW,
    "price": {**DRAW, "pot": 300, "call": 100},
    "outs": DRAW,
}
ODD = [None, True, -1, 1e308, 10**400, "", "nan", "Ah", "joker", "\0", [], [[]], [1, 2], {"a": 1}]
ODD += [["", ""], ["Ah", "Kd"], ["AhKh", "AhKh"], ["AA"] * 3, ["AhKh", "?"], ["random"] * 11]


@pytest.fixture
def ask(client):
    def ask(route, status=200, **fields):
        response = client.post(f"/api/equity/{route}", json=fields)
        assert response.status_code == status, response.text
        return response.json()

    return ask


def test_chances_are_the_librarys_on_every_street(ask):
    answer = ask("chances", players=["AhKh", "QQ+"], board=["2h", "7h", "9c", "Qd"], dead="3h")
    table = holdem.equity("AhKh", "QQ+", board="2h7h9cQd", dead="3h", by_street=True)
    assert [len(street) for street in answer["streets"]] == [2, 2, 2]
    assert [
        (row["win"], row["tie"], row["equity"], row["exact"])
        for street in answer["streets"]
        for row in street
    ] == [(row.win, row.tie, row.equity, True) for row in table]
    assert answer["names"] == [holdem.hand("AhKh", "2h7h9cQd")[0].name, None]


def test_an_estimate_has_its_interval_and_the_pot_odds_use_the_same_one(ask):
    row = ask("chances", **CROWD)["streets"][-1][0]
    assert (row["exact"], row["deals"]) == (False, TRIALS)
    assert row["equity"] - 0.0015 < row["low"] < row["equity"] < row["high"]
    price = ask("price", **CROWD, pot=1 - row["equity"], call=row["equity"])
    assert {name: price[name] for name in row} == row
    assert price["verdict"] == "too close"


@pytest.mark.parametrize(("call", "verdict"), [(0, "check"), (50, "call"), (100, "fold")])
def test_the_verdict_is_that_of_outs(ask, call, verdict):
    answer = ask("price", players=DRAW["players"], board="2h7h9cQd", pot="300", call=f" {call} ")
    row = holdem.outs("AhKh", "2h7h9cQd", against="QsQc", pot=300, call=call)[0]
    assert answer["verdict"] == row.verdict == verdict
    assert answer["needed"] == call / (300 + call)
    assert answer["gain"] == pytest.approx(7 / 44 * (300 + call) - call)


def test_outs_are_grouped_by_what_they_make(ask):
    answer = ask("outs", **DRAW)
    assert (answer["outs"], answer["unseen"], answer["standing"]) == (15, 45, "behind")
    groups = [(group["makes"], len(group["cards"])) for group in answer["groups"]]
    assert groups == [("Flush", 9), ("Pair", 6)]
    hits = [row["probability"] for row in answer["odds"] if row["event"] == "hit"]
    assert hits == pytest.approx([15 / 45, 1 - 30 / 45 * 29 / 44])


def test_a_hand_that_leads_is_shown_its_dangers(ask):
    (group,) = ask("outs", players=["QsQc", "AhKh"], board="2h7h9cQd")["groups"]
    assert (group["effect"], group["cards"]) == (
        "behind",
        ["Jh", "Th", "8h", "6h", "5h", "4h", "3h"],
    )


def test_against_many_ranges_outs_improve_the_hand_and_known_cards_stay_out(ask):
    answer = ask("outs", **CROWD)
    assert (answer["outs"], answer["unseen"], answer["standing"]) == (15, 45, None)


def test_a_deal_keeps_the_board_and_avoids_every_known_card(ask):
    dead = [rank + suit for rank in "23456789TJ" for suit in "shdc"]
    fields = {"players": ["AsAh", "AdAc:0.5", "Ks", "QQ"], "board": "Kh", "dead": dead}
    board = ask("deal", **fields, street="river")["board"]
    assert board[0] == "Kh"
    assert len(set(board[1:]) & {"Kd", "Kc", "Qs", "Qh", "Qd", "Qc"}) == 4
    fields["dead"] = [*dead, "Qs", "Qh", "Qd"]
    assert "too few cards" in ask("deal", 400, **fields, street="river")["error"]


def test_an_address_may_be_half_picked_and_in_any_notation(ask):
    answer = ask("spot", players=["A♥ k♥", "qs", "", "22", "T9s", "what"], board="10d 2c")
    assert answer["hands"] == [["Ah", "Kh"], ["Qs"], [], None, None, None]
    assert answer["board"] == ["Td", "2c"]


@pytest.mark.parametrize(
    ("before", "add", "remove", "after"),
    [
        ("", "AA,KK,QQ,AKs", "", "QQ+,AKs"),
        ("22+", "", "TT", "JJ+,99-22"),
        ("AKs:0.5,AhQd", "AQs,AJs", "", "AKs:0.5,AQs-AJs,AhQd"),
        ("AKs:0.5,AhQd", "AKs,AQo", "", "AKs,AQo"),
        ("AA", "", "AA", ""),
        ("kk+, ak", "", "", "kk+, ak"),
    ],
)
def test_painting_writes_short_text(ask, before, add, remove, after):
    assert ask("range", range=before, add=add, remove=remove)["text"] == after


def test_painted_text_reads_back_as_what_was_painted(ask):
    rng, combos = random.Random(8), list(holdem.Range("random").weights)
    for _ in range(10):
        terms = rng.sample(HANDS, rng.randint(1, 169)) + rng.sample(combos, 5)
        before = ",".join(term + rng.choice(["", "", "", ":0.25"]) for term in terms)
        add, remove = rng.sample(HANDS, 20), rng.sample(HANDS, 10)
        wanted = holdem.Range([before, *add, *(f"{hand}:0" for hand in remove)])
        answer = ask("range", range=before, add=",".join(add), remove=",".join(remove))
        assert holdem.Range(answer["text"]) == wanted
        assert (answer["grid"], answer["combos"]) == (wanted.grid(), wanted.combos)


@pytest.mark.parametrize("players", [["AhKh", "AhQd"], ["AhKh", "QQ+-"], ["AA", "AA", "AA"]])
def test_a_refusal_is_in_the_librarys_words(ask, players):
    with pytest.raises(InputError) as raised:
        holdem.equity(*players)
    assert ask("chances", 400, players=players) == {"error": str(raised.value)}


@pytest.mark.parametrize("route", GOOD)
def test_odd_values_are_answered_or_refused_and_never_break_the_server(client, route):
    keys = [*GOOD[route], *(["dead"] if "board" in GOOD[route] else [])]
    statuses = {
        client.post(f"/api/equity/{route}", json={**GOOD[route], key: value}).status_code
        for key in keys
        for value in [GOOD[route].get(key), *ODD]
    }
    assert statuses == {200, 400}
