"""Makes a deck of the fields of a request. None of them can name a file."""

import re
from dataclasses import replace
from typing import Any

from everyhand import Deck, Rules
from everyhand._base.values import choose
from everyhand._cards.rules import overridden
from everyhand._sources.named import NAMES
from everyhand._sources.options import RULE_FIELDS
from everyhand._web.bodies import Fields

DECK_KEYS = ("deck", "deck-seed", "cards", "name", "remove", "add", *RULE_FIELDS)


def deck_of(fields: Fields) -> Deck:
    """The named `deck`, or else the listed `cards`, with the edits and rules asked for."""
    if "cards" in fields:
        # A list is always cards, whereas text alone would be tried as a path.
        deck = Deck.load([fields["cards"]])
    else:
        name = choose("deck", fields.get("deck", "standard"), {name: name for name in NAMES})
        deck = Deck.load(name, seed=number(fields.get("deck-seed")))
    rules = Rules(**{field: fields.get(key) for key, field in RULE_FIELDS.items()})
    deck = replace(deck, name=fields.get("name", deck.name), rules=overridden(deck.rules, rules))
    return deck.remove(fields.get("remove", ())).add(fields.get("add", ()))


def number(value: Any) -> Any:
    """JavaScript can send a large integer only as text. What is no number is refused later."""
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,40}", value) else value
