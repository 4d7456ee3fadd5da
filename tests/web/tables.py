"""A person at a table of the server, and cards that are dealt to order."""

from everyhand._web.table import session
from everyhand.holdem._game.deal import Deal

BOARD = "Kd 9s 9c 4h 2d"


def rig(monkeypatch, *holdings, board=BOARD, chips=1000):
    """Every hand from now on has these cards, the person's first."""
    deal = Deal(tuple(tuple(cards.split()) for cards in holdings), tuple(board.split()))
    monkeypatch.setattr(Deal, "shuffled", lambda *_: deal)
    monkeypatch.setattr(session, "CHIPS", chips)


class Player:
    def __init__(self, client, *bots, **options):
        self.client = client
        self.report = client.post("/api/table/open", json={"bots": bots, **options}).json()
        self.table = self.report.pop("table")

    def send(self, route, **fields):
        step = {} if route in ("state", "leave") else {"step": self.report["step"]}
        return self.client.post(f"/api/table/{route}", json={"table": self.table} | step | fields)

    def ask(self, route, **fields):
        return self.send(route, **fields).raise_for_status().json()

    def act(self, action, to=None):
        self.report = self.ask("act", action=action, to=to)

    def deal(self):
        self.report = self.ask("deal")
