"""Reads a sweep file, or a dict of the same keys."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from math import prod
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from everyhand._base.errors import Fix, InputError, located, quoted
from everyhand._base.files import FilePath, as_path
from everyhand._base.values import choose, is_list, plain_name
from everyhand._base.wording import as_json
from everyhand._cards.category import Category
from everyhand._cards.deck import Deck
from everyhand._cards.naming import read_definitions
from everyhand._cards.rules import Rules
from everyhand._commands.sweep.axes import MAX_JOBS, NAMING_KEYS, Axis, Combination, check_plain
from everyhand._sources.options import KEYS, PLURALS, Place, numbers_as_text
from everyhand._sources.text import at_line, decoded, first_bytes
from everyhand._sources.toml import key_places, parsed, without_long_strings

SweepSource = FilePath | Mapping[str, Any]

VARIABLE_KEYS = (*KEYS, "hold", "method", "verify", "force", "strategy")
# What is varied of these goes on top of what is fixed.
MERGED_KEYS = ("define", "pay", "strategy")
_NOT_OF_SCRIPTS = ("hold", "method", "draw", "hand-size", "question", "deal", "redraw")
_TOP_LEVEL = (*VARIABLE_KEYS, "threads", "max-memory", "vary")
_VARY_AS_DICT = 'give a dict of the keys to vary, such as {"draw": [5, 8]}'
_VARY_PREFIX = re.compile(r"^([ \t\[]*+)vary\.", re.MULTILINE | re.IGNORECASE)
_VARY_START = re.compile(r"""^[ \t\["']*+vary\b""", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class SweepPlan:
    # None for a dict.
    path: Path | None
    fixed: Mapping[str, Any]
    # In the order in which options apply, so that jobs on one deck follow each other.
    axes: Mapping[str, Axis]
    # Each varied key as the file writes it.
    spellings: Mapping[str, str]
    place: Place
    # The file's, or empty for a dict.
    text: str = ""

    @property
    def jobs(self) -> int:
        return prod(axis.size for axis in self.axes.values())

    @property
    def folder(self) -> Path:
        """Where relative paths start."""
        return self.path.parent if self.path else Path()

    @property
    def has_script(self) -> bool:
        return "script" in self.fixed or "script" in self.axes

    def definitions(self, combination: Combination) -> list[tuple[str, str]]:
        """Varied ones come first, so that the others can use them, or replace a namesake."""
        with located(self.place("define")):
            fixed = read_definitions(numbers_as_text(self.fixed.get("define", ())))
            varied = read_definitions(numbers_as_text(combination.get("define", ())))
        known = {name.lower() for name, _ in fixed}
        new = [(name, text) for name, text in varied if name.lower() not in known]
        return list({name.lower(): (name, text) for name, text in (*new, *fixed, *varied)}.values())

    def varied(self, combination: Combination) -> str:
        """The `varied` column. Sorted, so that the order of the file's lines does not show."""
        written = {self.spellings[key]: combination[key] for key in sorted(combination)}
        return as_json(written)

    @property
    def order(self) -> str:
        """The listed values of each varied key, as JSON. The rows do not say which came first."""
        return json.dumps({self.spellings[key]: axis.listed for key, axis in self.axes.items()})

    def place_of(self, key: str, excerpt: str) -> str:
        """The line with this part of a question, since a key's value may take many lines."""
        place, lines = self.place(key), self.text.split("\n")
        if not (self.path and excerpt):
            return place
        numbers = range(1, len(lines) + 1)
        start = next((n for n in numbers if at_line(self.path, n) == place), 1)
        forms = excerpt, excerpt.replace('"', '\\"')
        for number in (*numbers[start - 1 :], *numbers):
            line = lines[number - 1]
            if any(form in line for form in forms) and not line.lstrip().startswith("#"):
                return at_line(self.path, number)
        return place


def read_plan(source: SweepSource) -> SweepPlan:
    if isinstance(source, Mapping):
        if not source:
            raise InputError('the sweep is empty; give it keys, such as {"vary": {"draw": "5-8"}}')
        return _plan(None, _as_toml(source), str, str)
    path = as_path(source)
    text = decoded(first_bytes(path, [".toml"]), path)
    options = parsed(text, path)
    if not options:
        raise InputError(f'{path} is empty; give it keys, such as draw = "5-8" under [vary]')
    keys = without_long_strings(text)
    plan = _plan(path, options, _places(keys, path), _places(_from_vary_on(keys), path))
    return replace(plan, text=text)


def _places(text: str, path: Path) -> Place:
    """Finds a key under either spelling, and in a heading such as [vary.define]."""
    place = key_places(_VARY_PREFIX.sub(r"\1", text), path)

    def found(key: str) -> str:
        spellings = key, *(plural for plural, single in PLURALS.items() if single == key)
        return next((p for p in map(place, spellings) if p != str(path)), str(path))

    return found


def _plan(
    path: Path | None, options: Mapping[str, Any], place: Place, varied_place: Place
) -> SweepPlan:
    fixed = {key: options[written] for key, written in _known(options, _TOP_LEVEL, place).items()}
    vary = fixed.pop("vary", {})
    if not isinstance(vary, dict):
        fix = "write [vary] once, on a line above the keys to vary" if path else _VARY_AS_DICT
        raise InputError(f"{place('vary')}: {fix}")
    for key, value in fixed.items():
        with located(place(key)):
            is_deck = key == "deck" and isinstance(value, Deck)
            is_rules = key == "rules" and isinstance(value, Rules)
            if not (is_deck or is_rules):
                check_plain(key, value)
            _check_single(key, value)
    spellings = _known(vary, VARIABLE_KEYS, varied_place)
    axes = {}
    for key in filter(spellings.__contains__, VARIABLE_KEYS):
        with located(varied_place(key)):
            if key in fixed and key not in MERGED_KEYS:
                raise InputError(f"{key} is both varied and set above [vary]; keep one")
            axes[key] = Axis.of(key, vary[spellings[key]])
    plan = SweepPlan(path, fixed, axes, spellings, place)
    for key in (*fixed, *axes):
        with located(varied_place(key) if key in axes else place(key)):
            _check_applies(key, has_script=plan.has_script)
    if plan.jobs > MAX_JOBS:
        raise InputError(
            f"{path or 'the sweep'} makes {plan.jobs:,} jobs, but a sweep runs at most a million; "
            "vary fewer values, or split it"
        )
    return plan


def _check_applies(key: str, *, has_script: bool) -> None:
    if has_script:
        if key in _NOT_OF_SCRIPTS:
            raise InputError(
                f"{key} does not apply to a script, which deals for itself; take it out"
            )
    elif key in ("pay", "redraw"):
        raise InputError(
            f"a sweep without a script counts hands, so it takes no {key}",
            Fix("to vary pays, run everyhand game FILE {}", "pay", "flush=5-8"),
        )
    elif key in ("sees", "strategy"):
        raise InputError(f'{key} belongs to a script; name one, as script = "london-mulligan"')


def _as_toml(value: Any, depth: int = 0) -> Any:
    """Python's values as a file would give them. What has no such form is left to be refused."""
    if isinstance(value, Deck) or depth > 3:
        return value
    if isinstance(value, Mapping):
        return {str(k): _as_toml(v, depth + 1) for k, v in value.items() if v is not None}
    if isinstance(value, PathLike):
        return fspath(value)
    if isinstance(value, Category):
        return str(value)
    if is_list(value):
        if len(items := list(islice(value, MAX_JOBS + 1))) > MAX_JOBS:
            raise InputError("a sweep runs at most a million jobs; vary fewer values")
        return [_as_toml(item, depth + 1) for item in items]
    # NumPy's scalars.
    return value.item() if getattr(value, "shape", None) == () else value


def _known(options: Mapping[str, object], keys: tuple[str, ...], place: Place) -> dict[str, str]:
    """How each of `keys` that is among `options` is written there."""
    spellings: dict[str, str] = {}
    for written in options:
        with located(place(written)):
            if plain_name(written) in ("out", "format", "scheduler"):
                fix = Fix("give {} to the command", plain_name(written))
                raise InputError(f"{written} is no key", fix)
            key = choose("key", written, {key: key for key in _TOP_LEVEL} | PLURALS)
            if key not in keys:
                raise InputError(f"{key} cannot be varied; move it above [vary]")
            if key in spellings:
                raise InputError(f"{key} is given twice; keep one")
        spellings[key] = written
    return spellings


def _check_single(key: str, value: object) -> None:
    is_range = key == "deck-seed" and isinstance(value, str) and not value.isdigit()
    takes_list = key in ("deck", "ranks", "suits", "remove", "add", "order", "draw", "hold")
    takes_list |= key in (*NAMING_KEYS, "sees")
    is_range |= key == "suits" and isinstance(value, list) and int in map(type, value)
    if is_range or (isinstance(value, list) and not takes_list):
        raise InputError(f"{key} takes one value here, not {quoted(value)}; move it under [vary]")


def _from_vary_on(text: str) -> str:
    """The text with every line before [vary] left blank."""
    start = found.start() if (found := _VARY_START.search(text)) else 0
    return "\n" * text.count("\n", 0, start) + text[start:]
