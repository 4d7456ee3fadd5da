"""The browser learns nothing that the person's seat may not see."""

import re
from random import Random

from pokerkit import HandHistory

from everyhand import holdem
from everyhand._web.table import advice, session
from tests.web.tables import Player, rig

CARD = re.compile(r"[2-9TJQKA][shdc](?![a-z])")
SEED = 987_654_321_000


def test_no_reply_names_a_hidden_card_or_the_seed(client, monkeypatch):
    games, random = [], Random(1)

    def seeded(seats, **options):
        games.append(holdem.Game(seats, **options, seed=SEED + len(games)))
        return games[-1]

    monkeypatch.setattr(session, "Game", seeded)
    monkeypatch.setattr(session, "Random", lambda: Random(random.random()))
    monkeypatch.setattr(advice, "_TRIALS", 100)
    showdowns = 0
    for seats in (4, 6, 8, 10):
        player = Player(client, *random.choices(["groups", "loose-passive"], k=seats - 2), "caller")
        game = games[-1]
        assert set(CARD.findall(str(player.report))) == set(game.view(0).cards)
        while game.hands <= 10 and not player.report["ending"]:
            if player.report["turn"]:
                reply = player.send("act", action=random.choice(["call", "call", "fold"]))
            else:
                reply = player.send("deal")
            player.report = reply.json()
            text = reply.text + player.send("state").text
            view = game.view(0)
            # Exact answers against one or two hands would take most of this test's time.
            if view.live.count(True) > 3 or view.to_act is None:
                # The nuts come from the board alone, and may name any card.
                text += re.sub('"holdings":"[^"]*"', "", player.send("advice").text)
            shown = [card for cards in view.shown for card in cards]
            showdowns += bool(shown)
            assert set(CARD.findall(text)) == {*view.cards, *view.board, *shown}
            assert str(SEED)[:9] not in text
        player.ask("leave")
    assert showdowns > 20


def test_replies_are_the_same_whatever_the_hidden_cards(client, monkeypatch):
    def replies(*others, board):
        rig(monkeypatch, "Ah Kh", *others, board=board)
        player = Player(client, *["caller"] * 3)
        seen = [player.report, player.ask("advice")]
        player.act("raise", 40)
        return [*seen, player.report, player.ask("advice"), player.ask("state")]

    strong = replies("9h 9d", "As Ad", "Ks Kc", board="Kd 9s 9c 4h 2d")
    assert strong == replies("7h 2s", "8d 3c", "5s 4c", board="Kd 9s 9c Ac Qh")
    assert strong != replies("9h 9d", "As Ad", "Ks Kc", board="Qd 9s 9c 4h 2d")


def test_leaving_gives_totals_and_a_history_of_only_what_was_seen(client, monkeypatch):
    rig(monkeypatch, "Ah Kh", "7h 2s", "8d 3c")
    player, gains = Player(client, "caller", "caller"), []
    for _ in range(3):
        while player.report["turn"]:
            player.act("call")
        gains.append(player.report["gain"])
        player.deal()
    summary = player.ask("leave")["summary"]
    assert (summary["hands"], summary["won"], summary["showdowns_won"]) == (3, 3, 3)
    assert (summary["gain"], summary["best"], summary["unfinished"]) == (sum(gains), 20, True)
    records = list(HandHistory.loads_all(summary["history"]))
    for record, gain in zip(records, gains, strict=True):
        you = record.players.index("You")
        *_, end = record
        assert end.stacks[you] - record.starting_stacks[you] == gain
        dealt = [action.split()[-1] for action in record.actions[:3]]
        assert dealt == ["AhKh" if seat == you else "????" for seat in range(3)]
