"""Builds a deck from a request's fields, and turns a deck into fields."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from everyhand import Card, Deck, InputError, Rules
from everyhand._base.errors import Field, in_field
from everyhand._base.values import choose, whole_number
from everyhand._cards.card import MAX_CARDS, printed, split_printed
from everyhand._cards.job import DEFAULT_DRAW
from everyhand._cards.naming import read_deal, read_definitions
from everyhand._cards.rules import (
    SettledRules,
    given,
    overridden,
)
from everyhand._sources.loaded import Loaded
from everyhand._sources.loading import load
from everyhand._sources.named import NAMES
from everyhand._sources.options import OPTION_KEYS, RULE_FIELDS, SHAPE_FIELDS, load_with_options
from everyhand._web.faces import is_playing_card
from everyhand._web.lists import opening_hand
from everyhand._web.protocol import Fields

# Card data comes only as an upload, since its option names a file.
DECK_KEYS = ("deck", "cards", "name", *(key for key in OPTION_KEYS if key != "card-data"))


def edits_between(source: Deck, deck: Deck) -> dict[str, int]:
    """The copies gained or lost, by each card with its details."""
    edits = Counter(card.full_text for card in deck)
    edits.subtract(card.full_text for card in source)
    return {card: change for card, change in edits.items() if change}


def contents(loaded: Loaded) -> dict[str, Any]:
    """What a file holds. `fields` rebuild its deck, so the server does not have to store it."""
    deck = loaded.deck
    rules, settled = given(deck.rules), settled_rules(deck)
    as_text = {
        "order": ",".join(map(str, deck.rules.order or ())),
        "define": [f"{name}={text}" for name, text in settled.define],
        "categories": [f"{name}={text}" for name, text in settled.categories],
        "deal": ",".join(f"{name}={size}" for name, size in settled.deal),
    }
    options = {k: as_text.get(f, rules[f]) for k, f in RULE_FIELDS.items() if f in rules}
    draw = deck.draw[0] if deck.draw else deck.hand_size and min(deck.hand_size, len(deck))
    return {
        "fields": {"cards": deck.scheme.text + _listed(deck), "name": deck.name, **options},
        "draw": draw or opening_hand(deck),
        "asked": {
            "question": [f"{name}={text}" if name else text for name, text in loaded.questions],
            "pay": [f"{name}={pay}" for name, pay in loaded.pays],
            "redraw": loaded.redraw,
            "opening": draw if opening_hand(deck) else None,
        },
    }


def is_standard(fields: Fields) -> bool:
    """Whether the cards that `contents` gave are the standard deck, which a link leaves unsaid."""
    return bool(fields["cards"] == _listed(Deck.load("standard")))


def _listed(cards: Iterable[Card]) -> str:
    """With their details, and with commas, which a link need not escape."""
    return ",".join(split_printed(printed(cards, in_full=True)))


def any_deck_of(fields: Fields) -> Deck:
    """The listed `cards` or the named `deck`, with its options. No field can name a file."""
    return edited(unedited_deck(fields), fields)


def deck_of(fields: Fields) -> Deck:
    """The same for a view that takes only playing cards and the usual categories."""
    deck = any_deck_of(fields)
    if not all(map(is_playing_card, deck)):
        raise InputError(
            "this view takes only playing cards, and the deck has its own ranks, suits or names; "
            "pick another in Decks, or use the command line"
        )
    rules = settled_rules(deck)
    if rules.has_questions or rules.by_rarity:
        raise InputError(
            "this view takes only the usual categories of a plain draw, in a fixed order; "
            "clear the deck's other rules in Decks, or use the command line"
        )
    return deck


def unedited_deck(fields: Fields) -> Deck:
    """The deck before `remove` and `add`."""
    if "cards" in fields:
        # Only text can be a list of names, such as `4 Bolt, 56 Other`.
        cards = fields["cards"]
        source = cards if isinstance(cards, str) and re.match(r"\s*[0-9]+x? ", cards) else [cards]
    else:
        source = choose("deck", fields.get("deck", "standard"), {name: name for name in NAMES})
    shape = {key: fields[key] for key in (*SHAPE_FIELDS, "debuffs") if key in fields}
    deck = load_with_options({"deck": source, **shape}, partial(load, within=None)).deck
    rules = overridden(deck.rules, _rules_of(fields))
    deck = replace(deck, name=fields.get("name", deck.name), rules=rules)
    return deck.shoe(number(fields.get("copies", 1)))


def _rules_of(fields: Fields) -> Rules:
    # These two are typed, so an error in one must say which.
    with in_field(Field("define")):
        read_definitions(fields.get("define", ()))
    with in_field(Field("deal")):
        read_deal(fields.get("deal", ()))
    return Rules(**{attribute: fields.get(key) for key, attribute in RULE_FIELDS.items()})


def edited(deck: Deck, fields: Fields) -> Deck:
    return deck.remove(fields.get("remove", ())).add(fields.get("add", ()))


def settled_rules(deck: Deck) -> SettledRules:
    return SettledRules.of(deck.rules, has_ace=deck.scheme.has_ace_on_top)


def draw_of(fields: Fields) -> int | None:
    """None with a deal, whose parts give the size."""
    if fields.get("deal"):
        return None
    return whole_number("draw", number(fields.get("draw", DEFAULT_DRAW)), 1, MAX_CARDS)


def number(value: Any) -> Any:
    """JavaScript can send a large integer only as text. Other values are validated later."""
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,40}", value) else value
