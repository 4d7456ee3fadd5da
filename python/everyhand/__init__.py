"""Exact card odds for any deck.

>>> import everyhand
>>> everyhand.count("standard", draw=5)["flush"].count
5108
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

# Names are imported on first use, since start-up is most of a typical run.
_HOMES = {
    "Card": "_cards",
    "Category": "_category",
    "ComparisonRow": "_tables.comparison",
    "ComparisonTable": "_tables.comparison",
    "CountRow": "_tables.counts",
    "CountTable": "_tables.counts",
    "Deck": "_decks.deck",
    "DeckRow": "_tables.cards",
    "DeckTable": "_tables.cards",
    "DiscardRow": "_tables.discards",
    "DiscardTable": "_tables.discards",
    "EditRow": "_tables.edits",
    "EditTable": "_tables.edits",
    "Error": "_errors",
    "InputError": "_errors",
    "Rules": "_rules",
    "SummaryRow": "_tables.summary",
    "SummaryTable": "_tables.summary",
    "classify": "_arrays",
    "count": "_count",
    "deck": "_deck",
    "discard": "_discard",
    "draws": "_arrays",
    "read_parquet": "_tables.reading",
    "show": "_show",
    "sweep": "_sweep.api",
}

__all__ = [
    "Card",
    "Category",
    "ComparisonRow",
    "ComparisonTable",
    "CountRow",
    "CountTable",
    "Deck",
    "DeckRow",
    "DeckTable",
    "DiscardRow",
    "DiscardTable",
    "EditRow",
    "EditTable",
    "Error",
    "InputError",
    "Rules",
    "SummaryRow",
    "SummaryTable",
    "classify",
    "count",
    "deck",
    "discard",
    "draws",
    "read_parquet",
    "show",
    "sweep",
]

if TYPE_CHECKING:
    from everyhand._arrays import classify, draws
    from everyhand._cards import Card
    from everyhand._category import Category
    from everyhand._count import count
    from everyhand._deck import deck
    from everyhand._decks.deck import Deck
    from everyhand._discard import discard
    from everyhand._errors import Error, InputError
    from everyhand._rules import Rules
    from everyhand._show import show
    from everyhand._sweep.api import sweep
    from everyhand._tables.cards import DeckRow, DeckTable
    from everyhand._tables.comparison import ComparisonRow, ComparisonTable
    from everyhand._tables.counts import CountRow, CountTable
    from everyhand._tables.discards import DiscardRow, DiscardTable
    from everyhand._tables.edits import EditRow, EditTable
    from everyhand._tables.reading import read_parquet
    from everyhand._tables.summary import SummaryRow, SummaryTable

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return _import_module("everyhand._core").VERSION
        if name not in _HOMES:
            raise AttributeError(f"module 'everyhand' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"everyhand.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
