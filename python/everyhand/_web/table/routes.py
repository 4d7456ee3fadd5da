"""The requests that open a table, play at it and leave it."""

import secrets
import threading
from time import monotonic

from everyhand import holdem
from everyhand._base.errors import InputError, quoted
from everyhand._base.values import choose, switch
from everyhand._base.work import Progress
from everyhand._web.protocol import Fields, Route, StatusError
from everyhand._web.table.advice import advice
from everyhand._web.table.log import NAMES
from everyhand._web.table.session import BLINDS, CHIPS, RISE_EVERY, Session

_MOST_BOTS = len(NAMES) - 1
MOST_TABLES = 64
_IDLE_HOURS = 2


def routes() -> list[Route]:
    tables = _OpenTables()

    def opened(fields: Fields, _progress: Progress) -> object:
        session = Session(_bots(fields.get("bots")), switch("rising", fields.get("rising", False)))
        return {**session.deal(0), "table": tables.add(session)}

    def state(fields: Fields, _progress: Progress) -> object:
        return tables.find(_id(fields)).state()

    def dealt(fields: Fields, _progress: Progress) -> object:
        return tables.find(_id(fields)).deal(fields.get("step"))

    def acted(fields: Fields, _progress: Progress) -> object:
        action = holdem.Action(fields.get("action", ""), fields.get("to", 0))
        return tables.find(_id(fields)).act(fields.get("step"), action)

    def advised(fields: Fields, progress: Progress) -> object:
        return advice(tables.find(_id(fields)).view(fields.get("step")), progress)

    def left(fields: Fields, _progress: Progress) -> object:
        table = tables.remove(_id(fields))
        return {"summary": table and table.farewell()}

    return [
        Route("/table/offer", _offer, ()),
        Route("/table/open", opened, ("bots", "rising")),
        Route("/table/state", state, ("table",)),
        Route("/table/deal", dealt, ("table", "step")),
        Route("/table/act", acted, ("table", "step", "action", "to")),
        Route("/table/advice", advised, ("table", "step")),
        Route("/table/leave", left, ("table",)),
    ]


def _offer(_fields: Fields, _progress: Progress) -> object:
    bots = [
        {"name": name, "about": (bot.__doc__ or "").partition("\n")[0]}
        for name, bot in holdem.BOTS.items()
    ]
    return {
        "bots": bots,
        "names": NAMES,
        "chips": CHIPS,
        "blinds": BLINDS,
        "rise_every": RISE_EVERY,
    }


def _bots(names: object) -> list[str]:
    if not isinstance(names, list) or not 1 <= len(names) <= _MOST_BOTS:
        raise InputError(f"bots must be a list of 1 to {_MOST_BOTS} names, not {quoted(names)}")
    return [choose("bot", name, {known: known for known in holdem.BOTS}) for name in names]


def _id(fields: Fields) -> str:
    if not isinstance(table := fields.get("table"), str):
        raise InputError(f"table must be the id of an open table, not {quoted(table)}")
    return table


class _OpenTables:
    """Anyone who knows a table's id can play at it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By id: the table, and when it was last used.
        self._tables: dict[str, tuple[Session, float]] = {}

    def add(self, table: Session) -> str:
        with self._lock:
            self._close_idle()
            if len(self._tables) >= MOST_TABLES:
                raise StatusError(
                    429,
                    f"all {MOST_TABLES} tables are in use; leave one, or restart everyhand serve",
                )
            table_id = secrets.token_hex(16)
            self._tables[table_id] = table, monotonic()
            return table_id

    def find(self, table_id: str) -> Session:
        with self._lock:
            self._close_idle()
            if table_id not in self._tables:
                raise StatusError(
                    410,
                    f"that table has closed: you left it, it was idle for {_IDLE_HOURS} hours, "
                    "or the server was restarted",
                )
            table, _ = self._tables[table_id]
            self._tables[table_id] = table, monotonic()
            return table

    def remove(self, table_id: str) -> Session | None:
        with self._lock:
            table, _ = self._tables.pop(table_id, (None, 0))
            return table

    def _close_idle(self) -> None:
        oldest = monotonic() - _IDLE_HOURS * 3600
        self._tables = {key: entry for key, entry in self._tables.items() if entry[1] > oldest}
