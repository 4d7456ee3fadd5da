"""The keywords that describe a run, such as `hands=2`, and what they make of a build."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from everyhand._base.errors import Fix, InputError
from everyhand._base.values import near_miss, switch, whole_number
from everyhand._cards.category import Category
from everyhand._cards.rules import Rules, given
from everyhand._sources.keywords import DeckKeywords, KeywordError
from everyhand.balatro._build import MOST_MOVES, SWITCHES, Build
from everyhand.balatro._categories import NAMES, ByCategory, numbers_by_category, place_of
from everyhand.balatro._jokers import KNOWN, Jokers


class RunKeywords(DeckKeywords, total=False):
    joker: Jokers | None
    level: ByCategory | None
    times_played: ByCategory | None
    played_this_round: ByCategory | None
    planet: ByCategory | None
    blind: str | None
    hands: int | None
    discards: int | None
    money: int | None
    plasma: bool | None
    most_played: Category | str | None
    rules: str | None


_DECK_KEYS = {*DeckKeywords.__annotations__, "rules"}
_RUN_KEYS = [key for key in RunKeywords.__annotations__ if key not in _DECK_KEYS]
_RANGES = {"hands": (1, MOST_MOVES), "discards": (0, MOST_MOVES), "money": (-(10**9), 10**15)}
# The rules that scores cannot vary. None is for one that may not be set at all.
_FIXED_RULES = {"rule_set": "balatro", "low_ace": True, "order": None, "given": None, "deal": None}


def split_keywords(
    keywords: Mapping[str, Any], caller: Callable[..., object]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those for loading the deck, and those for the run that are set."""
    for_deck = {key: value for key, value in keywords.items() if key not in _RUN_KEYS}
    for key in for_deck:
        if (guess := near_miss(key, _RUN_KEYS)) and guess[:4] == key[:4]:
            raise KeywordError(f"{caller.__name__}() has no keyword {key!r}; did you mean {guess}?")
    return for_deck, {key: keywords[key] for key in _RUN_KEYS if keywords.get(key) is not None}


def with_rules(build: Build, rules: Rules) -> Build:
    """With the rules that hold without a joker. A save's deck also has those of its jokers."""
    options = given(rules)
    for name, value in options.items():
        if name in _FIXED_RULES and value != _FIXED_RULES[name]:
            option = {"rule_set": "rules", "low_ace": "no-low-ace"}.get(name, name)
            raise InputError(
                f"scores follow Balatro's own rules, and the option {option} differs",
                Fix("use {}", "rules", "balatro") if name == "rule_set" else "leave it out",
            )
    held = {joker.key for joker in build.jokers}
    switches: dict[str, Any] = {
        name: options.get(name) is True and name not in held for name in SWITCHES
    }
    return replace(build, **switches)


def check_switches(build: Build, rules: Rules) -> None:
    """A rule cannot be switched off while its joker is held."""
    for name in SWITCHES:
        if getattr(rules, name) is False and build.has(name):
            raise InputError(
                f"{KNOWN[name].name} is among the jokers",
                Fix("leave out {}", f"no-{name.replace('_', '-')}"),
                Fix("list the others with {}", "joker"),
            )


def with_figures(build: Build, options: Mapping[str, Any]) -> Build:
    """With every option of the run but its jokers and its blind."""
    levels = _by_category(options, "level", [level.level for level in build.levels], lowest=1)
    build = replace(
        _with_hands_played(build, options),
        levels=tuple(old.at(new) for old, new in zip(build.levels, levels, strict=True)),
        planets=_by_category(options, "planet", build.planets),
        plasma=switch("plasma", options.get("plasma", build.plasma)),
    )
    numbers: dict[str, Any] = {
        key: whole_number(key, options[key], *_RANGES[key]) for key in _RANGES if key in options
    }
    return replace(build, **numbers)


def _with_hands_played(build: Build, options: Mapping[str, Any]) -> Build:
    this_round = _by_category(options, "played_this_round", build.played_this_round)
    # The run's count includes this round's.
    in_run = tuple(map(max, _by_category(options, "times_played", build.times_played), this_round))
    most, first = build.most_played, build.first_played
    if "most_played" in options:
        most = place_of(options["most_played"])
    elif most is None:
        most = in_run.index(max(in_run))
    if first is None and any(this_round):
        as_typed = numbers_by_category("played-this-round", options.get("played_this_round"))
        first = next(place for place in (*as_typed, *range(len(NAMES))) if this_round[place])
    return replace(
        build,
        played_this_round=this_round,
        times_played=in_run,
        most_played=most,
        first_played=first,
    )


def _by_category(
    options: Mapping[str, Any], key: str, old: Sequence[int], lowest: int = 0
) -> tuple[int, ...]:
    """A number for each category: the option's, or else the old one."""
    new = numbers_by_category(key.replace("_", "-"), options.get(key), lowest)
    return tuple(new.get(place, number) for place, number in enumerate(old))
