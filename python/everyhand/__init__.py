"""Exact card odds for any deck.

>>> import everyhand
>>> everyhand.count("standard", draw=5)["flush"].count
5108
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from everyhand._lazy import export as _export

_HOMES = {
    "Card": "_cards",
    "Category": "_category",
    "ComparisonTable": "_tables.comparison",
    "CountTable": "_tables.counts",
    "Deck": "_decks.deck",
    "DeckTable": "_tables.cards",
    "DiscardTable": "_tables.discards",
    "EditTable": "_tables.edits",
    "Error": "_errors",
    "InputError": "_errors",
    "Rules": "_rules",
    "SummaryTable": "_tables.summary",
    "SweepTable": "_tables.sweeps",
    "classify": "_arrays",
    "count": "_count",
    "deck": "_deck",
    "discard": "_discard",
    "draws": "_arrays",
    "read_parquet": "_tables.reading",
    "serve": "_serve",
    "show": "_show",
    "sweep": "_sweep.api",
}

__all__ = [
    "Card",
    "Category",
    "ComparisonTable",
    "CountTable",
    "Deck",
    "DeckTable",
    "DiscardTable",
    "EditTable",
    "Error",
    "InputError",
    "Rules",
    "SummaryTable",
    "SweepTable",
    "classify",
    "count",
    "deck",
    "discard",
    "draws",
    "holdem",
    "read_parquet",
    "serve",
    "show",
    "sweep",
]

if TYPE_CHECKING:
    from everyhand import holdem
    from everyhand._arrays import classify, draws
    from everyhand._cards import Card
    from everyhand._category import Category
    from everyhand._count import count
    from everyhand._deck import deck
    from everyhand._decks.deck import Deck
    from everyhand._discard import discard
    from everyhand._errors import Error, InputError
    from everyhand._rules import Rules
    from everyhand._serve import serve
    from everyhand._show import show
    from everyhand._sweep.api import sweep
    from everyhand._tables.cards import DeckTable
    from everyhand._tables.comparison import ComparisonTable
    from everyhand._tables.counts import CountTable
    from everyhand._tables.discards import DiscardTable
    from everyhand._tables.edits import EditTable
    from everyhand._tables.reading import read_parquet
    from everyhand._tables.summary import SummaryTable
    from everyhand._tables.sweeps import SweepTable

    __version__: str
else:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return _import_module("everyhand._core").VERSION
        if name == "holdem":
            return _import_module("everyhand.holdem")
        return _export(globals(), _HOMES, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
