"""Playing at a table through the routes."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from everyhand import holdem
from everyhand._web.table import routes
from tests.web.conftest import ODD_VALUES, serving
from tests.web.tables import Player, rig


def refusal(reply):
    return reply.status_code, reply.json()["error"]


def test_every_built_in_bot_is_offered_and_plays(client):
    offered = client.post("/api/table/offer", json={}).json()["bots"]
    assert [bot["name"] for bot in offered] == list(holdem.BOTS)
    assert all(bot["about"].endswith(".") for bot in offered)
    player = Player(client, *holdem.BOTS)
    assert len(player.report["names"]) == 10
    player.act("fold")
    assert any(seat["won"] for seat in player.report["snapshots"][-1]["seats"])


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ([], "a list of 1 to 9 names"),
        (["caller"] * 10, "a list of 1 to 9 names"),
        ("caller", "a list of 1 to 9 names"),
        (["calller"], "did you mean caller?"),
        (["my_bots:Shark"], "unknown bot 'my_bots:Shark'"),
        ([["caller"]], "unknown bot"),
    ],
)
def test_only_built_in_bots_sit_down(client, bots, message):
    status, error = refusal(client.post("/api/table/open", json={"bots": bots}))
    assert status == 400
    assert message in error


def test_a_refused_move_changes_nothing(client):
    player = Player(client, "caller")
    before = player.ask("state")
    for route, fields, message in [
        ("act", {"action": "check"}, "may not check with 5 to call"),
        ("act", {"action": "raise", "to": 19}, "from 20 to 1,000, not 19"),
        ("act", {"action": "raise", "to": 1001}, "from 20 to 1,000, not 1001"),
        ("act", {"action": "dance"}, "unknown action 'dance'"),
        ("deal", {}, "the hand is not over"),
    ]:
        status, error = refusal(player.send(route, **fields))
        assert status == 400
        assert message in error
    assert player.ask("state") == before


def test_odd_values_never_fail_the_server(client):
    player = Player(client, "caller")
    for value in ODD_VALUES:
        replies = [
            client.post("/api/table/open", json={"bots": value}),
            client.post("/api/table/open", json={"bots": [value]}),
            client.post("/api/table/open", json={"bots": ["caller"], "rising": [value]}),
            player.send("state", table=value),
            player.send("advice", step=value),
            player.send("act", action=value),
            player.send("act", action="raise", to=value),
        ]
        for status, error in map(refusal, replies):
            assert status in (400, 409, 410), value
            assert 0 < len(error) < 400, value


def test_a_move_sent_many_times_counts_once(client):
    player = Player(client, "caller")
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: player.send("act", action="call"), range(4)))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert len(player.ask("state")["snapshots"][0]["board"]) == 3


def test_the_state_is_the_last_snapshot_with_the_whole_log(client):
    player = Player(client, "caller", "caller")
    player.act("call")
    state = player.ask("state")
    assert state["snapshots"] == player.report["snapshots"][-1:]
    earlier = [line for snapshot in player.report["snapshots"][:-1] for line in snapshot["lines"]]
    assert state["log"] == player.report["log"] + earlier


@pytest.mark.parametrize(
    ("holdings", "ending", "gain"),
    [(("Ah As", "7h 3s"), "won", 1000), (("7h 3s", "Ah As"), "busted", -1000)],
)
def test_the_game_ends(client, monkeypatch, holdings, ending, gain):
    rig(monkeypatch, *holdings)
    player = Player(client, "caller")
    assert player.report["ending"] is None
    player.act("raise", 1000)
    assert (player.report["ending"], player.report["gain"]) == (ending, gain)
    assert refusal(player.send("deal")) == (400, "the game is over; open a new table")
    assert player.send("act", action="call").status_code == 400


def test_blinds_rise_and_old_hands_are_forgotten(client, monkeypatch):
    rig(monkeypatch, "Ah As", "7h 3s")
    player = Player(client, "caller", rising=True)
    for _ in range(22):
        player.act("fold")
        player.deal()
    assert (player.report["hand"], player.report["blinds"]) == (23, [20, 40])
    assert [hand["hand"] for hand in player.report["earlier"]] == list(range(22, 2, -1))
    last = {"hand": 22, "result": "Ada wins the pot of 80.", "gain": -40}
    assert player.report["earlier"][0] == last


def test_tables_are_limited_and_close(monkeypatch):
    hours = 0
    monkeypatch.setattr(routes, "monotonic", lambda: hours * 3600)
    monkeypatch.setattr(routes, "MOST_TABLES", 3)
    with serving() as client:
        busy, idle, left = (Player(client, "caller") for _ in range(3))
        assert len({busy.table, idle.table, left.table}) == 3
        assert re.fullmatch("[0-9a-f]{32}", busy.table)
        assert client.post("/api/table/open", json={"bots": ["caller"]}).status_code == 429

        assert left.ask("leave")["summary"]["hands"] == 0
        assert left.ask("leave") == {"summary": None}
        assert left.send("state").status_code == 410
        Player(client, "caller")

        hours = 1.9
        busy.act("call")
        hours = 2.1
        assert busy.send("state").is_success
        status, error = refusal(idle.send("act", action="call"))
        assert status == 410
        assert "idle for 2 hours" in error
