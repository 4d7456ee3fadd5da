"""A table or a deck as a file to download."""

import threading
from typing import Any

from everyhand._base.values import choose
from everyhand._cards.deck import Deck
from everyhand._sources.writing import WRITERS
from everyhand._tables.table import Table
from everyhand._tables.text import csv_rows
from everyhand._web.protocol import Reply

# Matplotlib's settings are global, so only one chart may be drawn at a time.
_DRAWING = threading.Lock()
_DECK_TYPES = {".txt": "text/plain", ".toml": "application/toml"}


def deck_file(deck: Deck, suffix: str) -> Reply:
    return Reply("\n".join([*WRITERS[suffix](deck), ""]), _DECK_TYPES[suffix])


def table_file(table: Table[Any], form: object) -> Reply:
    return choose("format", form, {"csv": _csv, "parquet": _parquet, "html": _report})(table)


def _csv(table: Table[Any]) -> Reply:
    return Reply(csv_rows(table._columns()), "text/csv")


def _parquet(table: Table[Any]) -> Reply:
    from everyhand._tables.parquet import to_bytes

    return Reply(to_bytes(table.to_arrow()), "application/vnd.apache.parquet")


def _report(table: Table[Any]) -> Reply:
    with _DRAWING:
        return Reply(table.report(format="html"), "text/html")
