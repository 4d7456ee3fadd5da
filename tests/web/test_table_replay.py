"""What a table reports about a hand: its snapshots, its log and its advice."""

from random import Random

import pytest

from everyhand import holdem
from everyhand._web.table.replay import snapshots_of
from tests.web.tables import Player, rig


def test_snapshots_agree_with_the_game():
    random, side_pots = Random(0), 0
    for seed in range(45):
        seats = 2 + seed % 9
        chips = [random.choice([3, 8, 40, 150, 400]) for _ in range(seats)]
        game, bot = holdem.Game(seats, chips=chips, seed=seed), holdem.BOTS["random"](random)
        while game.hands < 2 and not game.is_over:
            game.deal()
            earlier = []
            while game.to_act is not None:
                view = game.view(game.to_act)
                if game.to_act == 0:
                    earlier = snapshots_of(view)
                    check_turn(earlier[-1].table, view)
                game.act(bot.act(view))
            snapshots = snapshots_of(game.view(0))
            assert snapshots[: len(earlier)] == earlier
            for snapshot in snapshots[:-1]:
                held = sum(seat["stack"] + seat["bet"] for seat in snapshot.table["seats"])
                assert held + sum(pot["chips"] for pot in snapshot.table["pots"]) == sum(chips)
            before, end = snapshots[-2].table, snapshots[-1].table
            assert tuple(seat["stack"] for seat in end["seats"]) == game.stacks
            won = [seat["won"] or 0 for seat in end["seats"]]
            assert sum(won) == sum(pot["chips"] for pot in end["pots"])
            if any(game.view(0).shown):
                gained = zip(before["seats"], game.stacks, strict=True)
                assert won == [stack - seat["stack"] for seat, stack in gained]
            side_pots += len(end["pots"]) > 1
    assert side_pots > 20


def check_turn(table, view):
    drawn = [(seat["stack"], seat["bet"], seat["state"] == "in") for seat in table["seats"]]
    assert drawn == list(zip(view.stacks, view.bets, view.live, strict=True))
    assert (table["board"], table["to_act"]) == (view.board, 0)


def test_the_log_of_an_all_in_with_side_pots(client, monkeypatch):
    rig(monkeypatch, "Qh Qs", "Ah As", "7h 3s", "8h 3c", chips=[1000, 100, 300, 500])
    player = Player(client, *["caller"] * 3)
    player.act("raise", 1000)
    lines = player.report["log"] + [
        x for snapshot in player.report["snapshots"] for x in snapshot["lines"]
    ]
    assert [" ".join([line["text"], *line["cards"]]) for line in lines] == [
        "Before the flop Qh Qs",
        "Ada posts a blind of 5",
        "Ben posts a blind of 10",
        "Cleo calls 10",
        "You raise to 1,000, all-in",
        "Ada calls 95, all-in",
        "Ben calls 290, all-in",
        "Cleo calls 490, all-in",
        "You take back 500 that nobody called",
        *("You show Qh Qs", "Ada shows Ah As", "Ben shows 7h 3s", "Cleo shows 8h 3c"),
        *("Flop Kd 9s 9c", "Turn 4h", "River 2d"),
        "Ada wins the main pot of 400: two pair, aces and nines, king kicker",
        "You win 2 side pots, 1,000 in all: two pair, queens and nines, king kicker",
        "Ben and Cleo run out of chips",
    ]


def test_a_split_pot(client, monkeypatch):
    rig(monkeypatch, "Ah 3s", "As 3h")
    player = Player(client, "caller")
    player.act("raise", 1000)
    (line,) = player.report["snapshots"][-1]["lines"]
    assert line["text"] == "You and Ada split the pot of 2,000: pair of nines, ace kicker"


def test_advice_on_the_flop(client, monkeypatch):
    rig(monkeypatch, "Ah Kh", "7h 3s")
    player = Player(client, "caller")
    player.act("call")
    advice = player.ask("advice")
    exact = holdem.equity("AhKh", "random", board="Kd 9s 9c", method="exact")[1].equity
    assert (advice["chance"]["equity"], advice["chance"]["exact"]) == (pytest.approx(exact), True)
    assert advice["price"] is None
    assert advice["best_five"] == ["Kh", "Kd", "9s", "9c", "Ah"]
    assert [each["title"] for each in advice["categories"] if each["yours"]] == ["Two Pair"]
    assert advice["nuts"] == {"name": "Four of a kind, nines, king kicker", "holdings": "99"}


def test_a_short_stack_is_priced_on_what_it_can_win(client, monkeypatch):
    class Shover(holdem.BOTS["caller"]):
        def act(self, view):
            return holdem.Action("raise", view.raises[1])

    monkeypatch.setattr("everyhand._web.table.session.BOTS", {"caller": Shover})
    rig(monkeypatch, "Ah Kh", "Qh Qs", "7h 3s", "8h 3c", chips=[100, 1000, 1000, 1000])
    advice = Player(client, *["caller"] * 3).ask("advice")
    assert advice["price"] == {"call": 100, "pot": 115, "needed": 100 / 215}
    assert not advice["chance"]["exact"]
    assert advice["chance"]["low"] < advice["chance"]["equity"] < advice["chance"]["high"]
