"""Builds a deck from options that a file gives as keys."""

import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from everyhand._decks.deck import Deck
from everyhand._decks.named import Shape, named_deck
from everyhand._decks.sources import Within, load
from everyhand._errors import InputError, located, quoted
from everyhand._rules import SWITCH_DEFAULTS, Rules, option_name, overridden
from everyhand._values import choose

SHAPE_FIELDS = {"ranks": "ranks", "suits": "suits", "deck-seed": "seed"}
RULE_FIELDS = {
    "rules": "rule_set",
    **{option_name(switch): switch for switch in SWITCH_DEFAULTS},
    "order": "order",
}
# In the order in which they apply.
KEYS = ("deck", *SHAPE_FIELDS, "copies", "remove", "add", *RULE_FIELDS, "hand-size", "draw", "name")

# Says where a key was written, for messages.
Place = Callable[[str], str]


def deck_from_options(
    options: Mapping[str, object],
    folder: Path,
    *,
    place: Place = str,
    within: Within = (),
) -> Deck:
    """The deck, with its default rules and draw. Relative paths start at `folder`."""

    def at(key: str) -> AbstractContextManager[None]:
        return located(place(key))

    values = with_known_keys(options, place)
    for key in ("suits", "deck-seed", "copies", "hand-size"):
        if isinstance(text := values.get(key), str) and re.fullmatch("[0-9]{1,19}", text):
            values[key] = int(text)
    if isinstance(values.get("ranks"), list):
        values["ranks"] = ",".join(map(str, values["ranks"]))
    shape = {field: values[key] for key, field in SHAPE_FIELDS.items() if key in values}
    for key, field in SHAPE_FIELDS.items():
        # Each is tried alone first, so that a bad value is not blamed on the deck's line.
        if field in shape:
            with at(key):
                named_deck(
                    "erratic" if field == "seed" else "standard", Shape(**{field: shape[field]})
                )
    with at("deck"):
        deck = load(values.get("deck", "standard"), Shape(**shape), folder, within)
    for key in KEYS:
        if key in values and key != "deck" and key not in SHAPE_FIELDS:
            with at(key):
                deck = _applied(deck, key, values[key])
    return deck


def with_known_keys(options: Mapping[str, object], place: Place = str) -> dict[str, Any]:
    """The options under their spellings in `KEYS`."""
    values: dict[str, Any] = {}
    for written, value in options.items():
        with located(place(written)):
            key = choose("key", written, {key: key for key in KEYS})
            if key in values:
                raise InputError(f"{key} is given twice; keep one")
        values[key] = value
    return values


def _applied(deck: Deck, key: str, value: Any) -> Deck:
    match key:
        case "copies":
            return Deck.load(deck, copies=value)
        case "remove":
            return deck.remove(value)
        case "add":
            return deck.add(value)
        case "hand-size":
            return replace(deck, hand_size=value, draw=None)
        case "draw":
            return replace(deck, draw=value)
        case "name":
            if not isinstance(value, str) or not value.strip():
                raise InputError(f'name is text in quotes, such as "My deck", not {quoted(value)}')
            return replace(deck, name=value)
    return replace(deck, rules=overridden(deck.rules, Rules(**{RULE_FIELDS[key]: value})))
