"""Cards, decks, rules, and the job that they make for the engine."""

import sys

import lazy_loader

# Decks pickled by the first release look for their classes here and in the modules below.
__getattr__, *_ = lazy_loader.attach(
    __name__,
    submod_attrs={
        "card": ["Card"],
        "category": ["Category"],
        "deck": ["Deck", "Round"],
        "rules": ["Rules"],
    },
)
for _moved in ("_category", "_decks", "_decks.deck", "_decks.saves", "_decks.saves.run", "_rules"):
    sys.modules[f"everyhand.{_moved}"] = sys.modules[__name__]
