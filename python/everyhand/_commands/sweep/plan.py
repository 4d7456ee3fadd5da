"""Reads a sweep file."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import prod
from pathlib import Path
from typing import Any

from everyhand._base.errors import InputError, located, quoted
from everyhand._base.values import choose, plain_name
from everyhand._commands.sweep.axes import Axis, Combination, check_plain
from everyhand._sources.options import KEYS, Place
from everyhand._sources.text import decoded, first_bytes
from everyhand._sources.toml import key_places, parsed

MAX_JOBS = 1_000_000

_VARIABLE = (*KEYS, "hold", "method", "verify", "force")
_TOP_LEVEL = (*_VARIABLE, "threads", "max-memory", "vary")
_VARY_START = re.compile(r"""^[ \t\["']*+vary\b""", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Plan:
    path: Path
    fixed: Mapping[str, Any]
    # In the order in which options apply, so that jobs on one deck follow each other.
    axes: Mapping[str, Axis]
    # Each varied key as the file writes it.
    spellings: Mapping[str, str]
    place: Place

    @property
    def jobs(self) -> int:
        return prod(axis.size for axis in self.axes.values())

    def varied(self, combination: Combination) -> str:
        """The `varied` column. Sorted, so that the order of the file's lines does not show."""
        written = {self.spellings[key]: combination[key] for key in sorted(combination)}
        return json.dumps(written, ensure_ascii=False)


def read_plan(path: Path) -> Plan:
    text = decoded(first_bytes(path, [".toml"]), path)
    place = key_places(text, path)
    options = parsed(text, path)
    if not options:
        raise InputError(f'{path} is empty; give it keys, such as draw = "5-8" under [vary]')
    fixed = {key: options[written] for key, written in _known(options, _TOP_LEVEL, place).items()}
    vary = fixed.pop("vary", {})
    if not isinstance(vary, dict):
        raise InputError(f"{place('vary')}: write [vary] once, on a line above the keys to vary")
    for key, value in fixed.items():
        with located(place(key)):
            check_plain(key, value)
            _check_single(key, value)
    varied_place = key_places(_from_vary_on(text), path)
    spellings = _known(vary, _VARIABLE, varied_place)
    axes = {}
    for key in filter(spellings.__contains__, _VARIABLE):
        with located(varied_place(key)):
            if key in fixed:
                raise InputError(f"{key} is both varied and set above [vary]; keep one")
            axes[key] = Axis.of(key, vary[spellings[key]])
    plan = Plan(path, fixed, axes, spellings, place)
    if plan.jobs > MAX_JOBS:
        raise InputError(
            f"{path} makes {plan.jobs:,} jobs, but a sweep runs at most a million; "
            "vary fewer values, or split the file"
        )
    return plan


def _known(options: Mapping[str, object], keys: tuple[str, ...], place: Place) -> dict[str, str]:
    """How each of `keys` that is among `options` is written there."""
    spellings: dict[str, str] = {}
    for written in options:
        with located(place(written)):
            if plain_name(written) in ("out", "format", "scheduler"):
                raise InputError(
                    f"{written} is no key; give --{plain_name(written)} to the command"
                )
            key = choose("key", written, {key: key for key in _TOP_LEVEL})
            if key not in keys:
                raise InputError(f"{key} cannot be varied; move it above [vary]")
            if key in spellings:
                raise InputError(f"{key} is given twice; keep one")
        spellings[key] = written
    return spellings


def _check_single(key: str, value: object) -> None:
    is_range = key == "deck-seed" and isinstance(value, str) and not value.isdigit()
    takes_list = key in ("deck", "ranks", "suits", "remove", "add", "order", "draw", "hold")
    is_range |= key == "suits" and isinstance(value, list) and int in map(type, value)
    if is_range or (isinstance(value, list) and not takes_list):
        raise InputError(f"{key} takes one value here, not {quoted(value)}; move it under [vary]")


def _from_vary_on(text: str) -> str:
    """The text with every line before [vary] left blank."""
    start = found.start() if (found := _VARY_START.search(text)) else 0
    return "\n" * text.count("\n", 0, start) + text[start:]
