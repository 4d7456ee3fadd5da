"""Turns whatever names a bot into a way to build one."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

from everyhand._base.errors import InputError, located, quoted
from everyhand._base.values import choose, near_miss
from everyhand._base.wording import harmless
from everyhand.holdem._bots.roster import BOTS
from everyhand.holdem._commands.match.importing import imported, resolved
from everyhand.holdem._commands.match.user_code import describe_error
from everyhand.holdem._protocol import Bot

BotSource = str | Bot | Callable[..., object]


class Entrant(NamedTuple):
    name: str
    source: BotSource
    make: Callable[[Random], Any]

    @classmethod
    def of(cls, source: BotSource) -> "Entrant":
        """Fails now if the bot cannot be found or built."""
        if not isinstance(source, str):
            name, make = _name_of(source), _maker(source)
        elif ":" in source or source.endswith(".py"):
            name, source = harmless(source), resolved(source)
            with located(f"bot {name}"):
                make = _maker(imported(source))
        else:
            name = _built_in(source)
            return cls(name, name, BOTS[name])
        entrant = cls(name, source, make)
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
            raise InputError(
                f"bot {self.name}: building it raised {describe_error(error)}"
            ) from None
        if not callable(getattr(bot, "act", None)):
            raise InputError(f"bot {self.name}: it has no method act(view); give it one")
        return bot

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads the bot again from its source."""
        return Entrant.of, (self.source,)


def _built_in(name: str) -> str:
    try:
        return choose("bot", name, {known: known for known in BOTS})
    except InputError as error:
        if near_miss(name, BOTS):
            raise
        raise InputError(f"{error.problem}, or name your own as module:Name") from None


def _name_of(source: object) -> str:
    for name, make in BOTS.items():
        if make is source:
            return name
    named = _unwrapped(source)
    return harmless(str(getattr(named, "__name__", type(named).__name__)))


def _maker(found: Any) -> Callable[[Random], Any]:
    """For a bot to copy, a class or a factory of bots, or a function of the view."""
    is_class = isinstance(_unwrapped(found), type)
    if not is_class and hasattr(found, "act"):
        return lambda random: deepcopy(found)
    if not callable(found):
        raise InputError(
            f"a bot is a name, module:name, a class or a function, not {quoted(found)}"
        )
    try:
        signature = inspect.signature(found)
    except (TypeError, ValueError):  # Compiled code may have none.
        signature = inspect.Signature()
    if "random" in signature.parameters:
        return lambda random: found(random=random)
    with suppress(TypeError):
        signature.bind()
        return lambda random: found()
    return lambda random: found(random) if is_class else SimpleNamespace(act=found)


def _unwrapped(source: object) -> object:
    return source.func if isinstance(source, partial) else source
