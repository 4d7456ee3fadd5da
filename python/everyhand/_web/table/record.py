"""What the person takes from a table: the totals, and the history of the hands."""

import json
import re
import tomllib
from collections import deque

from everyhand._web.table.log import NAMES, YOU
from everyhand.holdem import Game

_MOST_HANDS = 1_000


class Record:
    def __init__(self) -> None:
        self._histories: deque[str] = deque(maxlen=_MOST_HANDS)
        self._totals = dict.fromkeys(
            ("hands", "won", "showdowns", "showdowns_won", "gain", "best", "worst"), 0
        )

    def add(self, game: Game) -> None:
        """Takes the hand that has just finished."""
        view, totals = game.view(YOU), self._totals
        gain, is_shown = view.gains[YOU], bool(view.shown[YOU])
        totals["hands"] += 1
        if gain > 0:
            totals["won"] += 1
        if is_shown:
            totals["showdowns"] += 1
        if is_shown and gain > 0:
            totals["showdowns_won"] += 1
        totals["gain"] += gain
        totals["best"], totals["worst"] = max(totals["best"], gain), min(totals["worst"], gain)
        self._histories.append(f"[{game.hands}]\n{_as_seen(game.history())}")

    def report(self) -> dict[str, object]:
        return {**self._totals, "kept": len(self._histories), "history": "\n".join(self._histories)}


def _as_seen(history: str) -> str:
    """With the players' names, and with the others' hole cards unknown until they are shown."""
    seats = [number - 1 for number in tomllib.loads(history)["seats"]]
    masked = re.sub(rf"(d dh (?!p{seats.index(YOU) + 1} )p\d+) \w+", r"\1 ????", history)
    return f"{masked}players = {json.dumps([NAMES[seat] for seat in seats])}\n"
