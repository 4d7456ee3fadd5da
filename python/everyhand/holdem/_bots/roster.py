"""The built-in bots by name."""

from collections.abc import Callable, Mapping
from random import Random
from types import MappingProxyType

from everyhand.holdem._bots.baselines import Caller, RandomBot
from everyhand.holdem._bots.groups import Groups
from everyhand.holdem._bots.own.player import Everyhand
from everyhand.holdem._bots.rate_of_return import RateOfReturn
from everyhand.holdem._bots.styles import (
    LooseAggressive,
    LoosePassive,
    TightAggressive,
    TightPassive,
)
from everyhand.holdem._protocol import Bot

BOTS: Mapping[str, Callable[[Random], Bot]] = MappingProxyType(
    {
        "everyhand": Everyhand,
        "tight-aggressive": TightAggressive,
        "tight-passive": TightPassive,
        "loose-aggressive": LooseAggressive,
        "loose-passive": LoosePassive,
        "rate-of-return": RateOfReturn,
        "groups": Groups,
        "caller": Caller,
        "random": RandomBot,
    }
)
