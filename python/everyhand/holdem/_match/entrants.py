"""Turns whatever names a bot into a way to build one."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

from everyhand._errors import InputError, located, quoted
from everyhand._tables.view import harmless
from everyhand._values import choose
from everyhand.holdem._bots.roster import BOTS
from everyhand.holdem._match.causes import cause_of
from everyhand.holdem._match.importing import imported
from everyhand.holdem._protocol import Bot

BotSource = str | Bot | Callable[..., object]

_NAMES_OF_RANDOM = ("random", "rng", "rnd", "rand", "generator")


class Entrant(NamedTuple):
    name: str
    source: BotSource
    make: Callable[[Random], Any]

    @classmethod
    def of(cls, source: BotSource) -> "Entrant":
        """Fails now if the bot cannot be found or built."""
        if not isinstance(source, str):
            name, found = _name_of(source), source
        elif ":" in source or source.endswith(".py"):
            name = harmless(source)
            with located(f"bot {name}"):
                found = imported(source)  # type: ignore[assignment]
        else:
            name = choose("bot", source, {known: known for known in BOTS})
            return cls(name, name, BOTS[name])
        entrant = cls(name, source, _maker(found))
        entrant.build(Random(0))
        return entrant

    @property
    def is_built_in(self) -> bool:
        return self.make is BOTS.get(self.name)

    def build(self, random: Random) -> Bot:
        try:
            bot: Bot = self.make(random)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise InputError(f"bot {self.name}: building it raised {cause_of(error)}") from None
        if not callable(getattr(bot, "act", None)):
            raise InputError(f"bot {self.name}: it has no method act(view); give it one")
        return bot

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process finds the bot afresh."""
        return Entrant.of, (self.source,)


def _name_of(source: object) -> str:
    for name, make in BOTS.items():
        if make is source:
            return name
    named = source.func if isinstance(source, partial) else source
    return harmless(str(getattr(named, "__name__", type(named).__name__)))


def _maker(found: Any) -> Callable[[Random], Any]:
    """For a class, a factory, a bot to copy, or a function of the view."""
    if not isinstance(found, type) and hasattr(found, "act"):
        return lambda random: deepcopy(found)
    if not callable(found):
        raise InputError(
            f"a bot is a name, module:name, a class or a function, not {quoted(found)}"
        )
    first = _first_parameter(found)
    if first is None:
        return lambda random: found()
    if first.kind is first.VAR_POSITIONAL:
        return found if _builds_bots(found) else lambda random: found()
    if first.name.strip("_") in _NAMES_OF_RANDOM or "Random" in str(first.annotation):
        if first.kind is first.KEYWORD_ONLY:
            return lambda random: found(**{first.name: random})
        return found  # type: ignore[no-any-return]
    if first.default is not first.empty or first.kind in (first.KEYWORD_ONLY, first.VAR_KEYWORD):
        return lambda random: found()
    is_class = isinstance(found.func if isinstance(found, partial) else found, type)
    if is_class or (first.name != "view" and _builds_bots(found)):
        return found  # type: ignore[no-any-return]
    return lambda random: SimpleNamespace(act=found)


def _first_parameter(function: Callable[..., object]) -> inspect.Parameter | None:
    try:
        return next(iter(inspect.signature(function).parameters.values()), None)
    except (TypeError, ValueError):
        return None


def _builds_bots(function: Callable[..., object]) -> bool:
    """Where the name of its parameter does not say what a function is, a trial does."""
    with suppress(Exception, SystemExit):
        return hasattr(function(Random(0)), "act")
    return False
