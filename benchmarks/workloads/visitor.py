"""A client that uses the server as the page's views do."""

import time
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any, Self

from benchmarks import sample_decks
from tests.sources.saves import saves

SAVE = saves.deflated(saves.text_of(saves.run(hand="Ah Kh 7h 2h 9s 9c 4d 3s")))
BOTS = ["everyhand", "caller", "random"]
HANDS_AT_A_TABLE = 2


class BusyError(Exception):
    """The server turned a job away, as it may under load."""


class Visitor:
    """Fails on any reply but the expected one or a 429."""

    def __init__(self, address: str, seed: int = 0) -> None:
        import httpx

        self.waits: list[float] = []
        self.statuses: Counter[int] = Counter()
        self._random = Random(seed)
        self._client = httpx.Client(base_url=address, timeout=60, trust_env=False, verify=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._client.close()

    def visit(self) -> None:
        """Every view once, in some order."""
        views = [self._page, self._decks, self._discards, self._balatro, self._equity, self._table]
        for view in self._random.sample(views, len(views)):
            with suppress(BusyError):
                view()

    def post(self, route: str, fields: dict[str, Any], status: int = 200) -> Any:
        return self._request("POST", f"/api/{route}", status, json=fields).json()

    def _request(self, method: str, path: str, status: int = 200, **body: Any) -> Any:
        start = time.perf_counter()
        reply = self._client.request(method, path, **body)
        self.waits.append(time.perf_counter() - start)
        self.statuses[reply.status_code] += 1
        if reply.status_code == 429:
            raise BusyError
        if reply.status_code != status:
            raise RuntimeError(f"{path} answered {reply.status_code}: {reply.text[:200]}")
        return reply

    def _page(self) -> None:
        self._request("GET", "/")
        self._request("GET", "/static/shell.js")

    def _decks(self) -> None:
        deck = {"deck": "erratic", "deck-seed": self._random.randrange(10**6)}
        self.post("deck", deck)
        for card in self._random.sample(sample_decks.STANDARD, 4):
            self.post("count", {**deck, "add": card, "draw": self._random.randint(5, 8)})
        self.post("count", {**deck, "add": "no card"}, 400)
        for kind in ("csv", "parquet"):
            self._request("POST", "/api/download", json={**deck, "format": kind})

    def _discards(self) -> None:
        self._request("POST", "/api/upload?name=save.jkr", content=SAVE)
        hand = self.post("deal", {})
        self.post("round", hand)
        self.post("discard", {**hand, "target": "flush", "discards": self._random.randint(1, 3)})
        self.post("discard", hand)

    def _balatro(self) -> None:
        """Without the spread and the upgrades, which take seconds."""
        run = self._request("POST", "/api/balatro/upload", content=SAVE).json() | {"chips": 50}
        for route in ("run", "play", "move"):
            self.post(f"balatro/{route}", run)

    def _equity(self) -> None:
        self.post("equity/range", {"range": "QQ+", "add": "AKs"})
        spot = {"players": [" ".join(self._random.sample(sample_decks.STANDARD, 2)), "77+, AJs+"]}
        self.post("equity/spot", spot)
        for street in ("flop", "turn"):
            spot |= self.post("equity/deal", {**spot, "street": street})
            self.post("equity/chances", spot)
            self.post("equity/outs", spot)
        self.post("equity/price", {**spot, "pot": 300, "call": 100})

    def _table(self) -> None:
        self.post("table/offer", {})
        table = {"table": self.post("table/open", {"bots": BOTS})["table"]}
        try:
            state = self.post("table/state", table)
            while state["turn"] or (state["hand"] < HANDS_AT_A_TABLE and not state["ending"]):
                at = {**table, "step": state["step"]}
                if state["turn"]:
                    self.post("table/advice", at)
                    action = "call" if state["turn"]["call"] else "check"
                    state = self.post("table/act", {**at, "action": action})
                else:
                    state = self.post("table/deal", at)
        finally:
            self.post("table/leave", table)
