"""The tables that are open. Whoever knows a table's id may play at it."""

import secrets
import threading
from time import monotonic
from typing import Generic, TypeVar

from everyhand._web.replies import RefusedError

T = TypeVar("T")

MOST_TABLES = 64
IDLE_HOURS = 2


class Room(Generic[T]):
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # By id: the table, and when it was last used.
        self._tables: dict[str, tuple[T, float]] = {}

    def add(self, table: T) -> str:
        with self._lock:
            self._close_idle()
            if len(self._tables) >= MOST_TABLES:
                raise RefusedError(
                    429,
                    f"all {MOST_TABLES} tables are in use; leave one, or restart everyhand serve",
                )
            table_id = secrets.token_hex(16)
            self._tables[table_id] = table, monotonic()
            return table_id

    def find(self, table_id: str) -> T:
        with self._lock:
            self._close_idle()
            if table_id not in self._tables:
                raise RefusedError(
                    410,
                    f"that table has closed: it was left, it stood idle for {IDLE_HOURS} hours, "
                    "or the server was restarted",
                )
            table, _ = self._tables[table_id]
            self._tables[table_id] = table, monotonic()
            return table

    def remove(self, table_id: str) -> None:
        with self._lock:
            self._tables.pop(table_id, None)

    def _close_idle(self) -> None:
        oldest = monotonic() - IDLE_HOURS * 3600
        self._tables = {key: entry for key, entry in self._tables.items() if entry[1] > oldest}
