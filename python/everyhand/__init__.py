"""Exact card odds for any deck.

>>> import everyhand
>>> everyhand.count("standard", draw=5)["flush"].count
5108
"""

import lazy_loader as _lazy_loader

# Importing `_cards` lets old pickles find their classes.
from everyhand import _cards, _core  # noqa: F401

__version__ = _core.VERSION

# The public names are in __init__.pyi. Each loads on first use, since start-up is most of a run.
__getattr__, _, __all__ = _lazy_loader.attach_stub(__name__, __file__)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
