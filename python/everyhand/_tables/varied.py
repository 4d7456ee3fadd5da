"""The values in a row's `varied` cell, as columns of their own types. No file stores these."""

import json
import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from everyhand._base.wording import as_json
from everyhand._tables.columns import Cell, declared_types

if TYPE_CHECKING:
    import pyarrow as pa

# `--vary` stores the copies under this key, which no sweep can vary.
COPIES_KEY = "vary"

# Each of these may hold a table of names.
_NAMING_KEYS = ("define", "deal", "pay", "strategy")
# The columns of these names have the varied value already.
_STORED = ("draw", "deck_seed")


class WithVaried:
    """A row that has an attribute for each value that was varied."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and "varied" in self._fields():
            values = self._varied()
            if name in values:
                return values[name]
        raise AttributeError(f"the row has no column {name!r}")

    def _fields(self) -> Collection[str]:
        row_type: type = type(self)
        return declared_types(row_type)

    def _varied(self) -> dict[str, Cell]:
        return _varied_values(getattr(self, "varied", None), {*self._fields(), *self._named()})

    def _named(self) -> Collection[str]:
        """The columns that the row has beyond its fields."""
        return ()


def _varied_values(varied: str | None, taken: Collection[str]) -> dict[str, Cell]:
    """A name that is `taken` gets `varied_` in front."""
    values: dict[str, Cell] = {}
    for name, value in _pairs(varied):
        while name in taken or name in values:
            name = f"varied_{name}"
        values[name] = value
    return values


@lru_cache(maxsize=1024)
def _pairs(varied: str | None) -> list[tuple[str, Cell]]:
    try:
        setting = dict(json.loads(varied or "{}"))
    except (TypeError, ValueError):
        return []
    if isinstance(copies := setting.get(COPIES_KEY), dict):
        return [(_column_name(name), _cell(number)) for name, number in copies.items()]
    pairs = []
    for key, value in setting.items():
        if key.lower().removesuffix("s") in _NAMING_KEYS and isinstance(value, dict):
            pairs += [(_column_name(name), _cell(item)) for name, item in value.items()]
        elif _column_name(key) not in _STORED:
            pairs.append((_column_name(key), _cell(value)))
    return pairs


def _column_name(key: str) -> str:
    return re.sub(r"\W+", "_", key.lower()).strip("_") or "copies"


def _cell(value: Any) -> Cell:
    return _text(value) if isinstance(value, list | dict) else value


def _text(value: object) -> str:
    return value if isinstance(value, str) else as_json(value)


def varied_columns(cells: Sequence[Any], taken: Collection[str]) -> dict[str, list[Cell]]:
    """For these `varied` cells. A column whose values differ in type is text."""
    by_cell = {cell: _varied_values(cell, taken) for cell in dict.fromkeys(cells)}
    names = dict.fromkeys(name for values in by_cell.values() for name in values)
    return {name: _of_one_type([by_cell[cell].get(name) for cell in cells]) for name in names}


def _of_one_type(cells: list[Any]) -> list[Cell]:
    types = set(map(type, cells)) - {type(None)}
    if len(types) <= 1:
        return cells
    convert = float if types == {int, float} else _text
    return [None if cell is None else convert(cell) for cell in cells]


def with_varied(stored: "pa.Table") -> "pa.Table":
    """The table with those columns at its end."""
    import pyarrow as pa

    if "varied" not in stored.column_names:
        return stored
    for name, cells in varied_columns(stored["varied"].to_pylist(), stored.column_names).items():
        stored = stored.append_column(name, pa.array(cells))
    return stored
