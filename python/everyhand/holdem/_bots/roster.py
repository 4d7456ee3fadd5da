"""The built-in bots by name."""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType

from everyhand.holdem._bots.baselines import Caller, RandomBot
from everyhand.holdem._protocol import Bot

BOTS: Mapping[str, Callable[[Random], Bot]] = MappingProxyType(
    {
        "caller": Caller,
        "random": RandomBot,
    }
)
