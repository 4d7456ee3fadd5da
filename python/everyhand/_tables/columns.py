"""The columns of a table, as its row class declares them."""

from functools import cache
from itertools import groupby
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from everyhand._base.notes import Note, NoteKind

Cell = str | int | float | bool | None

Int32 = Annotated[int, "int32"]
# Stored twice: as an int64, null where the row's `total` does not fit one, and as a decimal.
Exact = Annotated[int, "exact"]

INT64_LIMIT = 2**63
NULLS_NOTE = Note(
    "Where the total reaches 2^63, the counts and totals are null in Parquet; "
    "use the columns whose names end in _exact, such as count_exact.",
    NoteKind.NULL_COUNTS,
)

_PLAIN = {str: "string", bool: "bool", int: "int64", float: "float64"}


@cache
def declared_types(row_type: type) -> dict[str, str]:
    hints = get_type_hints(row_type, include_extras=True)
    return {name: _type_of(hint) for name, hint in hints.items() if name[0] != "_"}


def _type_of(hint: Any) -> str:
    if get_origin(hint) in (Union, UnionType):
        hint, _none = get_args(hint)
    return _PLAIN.get(hint) or str(hint.__metadata__[0])


def stored_types(declared: dict[str, str]) -> dict[str, str]:
    """A run of exact columns is followed by their decimal twins."""
    types: dict[str, str] = {}
    for kind, run in groupby(declared, declared.__getitem__):
        names = list(run)
        types |= dict.fromkeys(names, "int64" if kind == "exact" else kind)
        types |= {f"{name}_exact": "decimal" for name in names if kind == "exact"}
    return types


def to_stored(declared: dict[str, str], columns: dict[str, list[Any]]) -> dict[str, list[Cell]]:
    stored = dict(columns)
    for name in _exact(declared):
        pairs = zip(columns[name], columns["total"], strict=True)
        stored[name] = [cell if total < INT64_LIMIT else None for cell, total in pairs]
        stored[f"{name}_exact"] = columns[name]
    return stored


def from_stored(declared: dict[str, str], stored: dict[str, list[Any]]) -> dict[str, list[Any]]:
    exact = {name: list(map(int, stored[f"{name}_exact"])) for name in _exact(declared)}
    return {name: exact[name] if name in exact else stored[name] for name in declared}


def _exact(declared: dict[str, str]) -> list[str]:
    return [name for name, kind in declared.items() if kind == "exact"]
