"""Builds a deck from a request or an uploaded file, and tells the page what is in it."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from starlette.routing import Route

from everyhand import Deck, InputError, Rules
from everyhand._base.values import choose
from everyhand._base.wording import counted
from everyhand._base.work import Progress
from everyhand._cards.card import JOKER, PLAIN_CARDS, STONE
from everyhand._cards.category import title
from everyhand._cards.notation import read_cards
from everyhand._cards.rules import SWITCH_DEFAULTS, SettledRules, given, option_name, overridden
from everyhand._cards.scheme import USUAL
from everyhand._commands.discard.position import MAX_DISCARDS, Position
from everyhand._sources.named import NAMES
from everyhand._sources.options import RULE_FIELDS
from everyhand._web.jobs import Jobs
from everyhand._web.protocol import Fields
from everyhand._web.wording import notes_for_page

_QUESTIONS = ("define", "category", "given", "deal")
_RULES = {key: field for key, field in RULE_FIELDS.items() if key not in _QUESTIONS}
DECK_KEYS = ("deck", "deck-seed", "cards", "name", "remove", "add", *_RULES)


def routes(jobs: Jobs) -> list[Route]:
    return [jobs.route("/deck", _described, DECK_KEYS), jobs.upload_route("/upload", _uploaded)]


def _described(fields: Fields, _progress: Progress) -> object:
    deck = deck_of(fields)
    rules = SettledRules.of(deck.rules)
    edits = Counter(read_cards(fields.get("add", ())))
    edits.subtract(read_cards(fields.get("remove", ())))
    return {
        "copies": Counter(deck.cards),
        "edits": edits,
        "rules": {
            "rules": rules.rule_set.name,
            **{option_name(switch): getattr(rules, switch) for switch in SWITCH_DEFAULTS},
        },
        "categories": [{"name": str(each), "title": title(str(each))} for each in rules.order],
    }


def _uploaded(data: bytes, name: str) -> object:
    """The fields that rebuild the deck, so that the server does not have to store it."""
    deck = _drawable(Deck.parse(data, name))
    rules = given(deck.rules)
    if "order" in rules:
        rules["order"] = ",".join(map(str, deck.rules.order or ()))
    options = {key: rules[field] for key, field in _RULES.items() if field in rules}
    round_, round_notes = _round(deck)
    is_save = name.lower().endswith(".jkr")
    return {
        "fields": {"cards": str(deck), "name": deck.name, **options},
        "draw": deck.draw[0] if deck.draw else deck.hand_size and min(deck.hand_size, len(deck)),
        "hand_size": deck.hand_size,
        "discards": None if deck._discards is None else min(deck._discards, MAX_DISCARDS),
        "round": round_,
        "notes": notes_for_page(
            [*([] if is_save else [_summary(deck, name)]), *deck.notes, *round_notes]
        ),
    }


def _summary(deck: Deck, name: str) -> str:
    """What was read from a deck file. A save has its own note for this."""
    parts = [counted(len(deck), "card")]
    if given(deck.rules):
        parts.append(f"rules ({SettledRules.of(deck.rules).text})")
    if deck.draw:
        parts.append(f"a draw of {deck.draw[0]}")
    return f"Read {name}: {', '.join(parts)}."


def _round(deck: Deck) -> tuple[object, list[str]]:
    """The position that `discard` takes from a save in mid-round, and notes about it."""
    if deck._round is None:
        return None, []
    try:
        position = Position.of(deck, None, None)
    except InputError as error:
        return None, [f"The round in this save was not loaded: {error}."]
    hand, pile = position.job.held, position.job.pile
    summary = (
        f"In mid-round: {len(hand)} in hand, {len(pile):,} in the pile, "
        f"{counted(position.discards, 'discard')} left."
    )
    spent = deck.remove(hand).remove(pile)
    round_ = {"hand": hand, "spent": spent.cards, "discards": position.discards}
    if position.hand_size > len(hand):
        round_["refill"] = position.hand_size
    return round_, [summary, *position.notes]


def deck_of(fields: Fields) -> Deck:
    """The listed `cards` or the named `deck`, with edits and rules. No field can name a file."""
    if "cards" in fields:
        # A list is always cards, whereas text alone would be tried as a path.
        deck = Deck.load([fields["cards"]])
    else:
        name = choose("deck", fields.get("deck", "standard"), {name: name for name in NAMES})
        deck = Deck.load(name, seed=number(fields.get("deck-seed")))
    rules = Rules(**{field: fields.get(key) for key, field in _RULES.items()})
    deck = replace(deck, name=fields.get("name", deck.name), rules=overridden(deck.rules, rules))
    return _drawable(_drawable(deck).remove(fields.get("remove", ())).add(fields.get("add", ())))


def _drawable(deck: Deck) -> Deck:
    """The page has pictures only for playing cards."""
    others = (card for card in deck if card not in PLAIN_CARDS and card not in (JOKER, STONE))
    if deck._scheme != USUAL or any(others):
        raise InputError(
            "the page shows only playing cards, and this deck has its own ranks, suits or names; "
            "use everyhand count or everyhand discard"
        )
    rules = SettledRules.of(deck.rules)
    if rules.has_questions or rules.by_rarity:
        raise InputError(
            "the page shows only the usual categories of a plain draw, in a fixed order; "
            "use everyhand count"
        )
    return deck


def number(value: Any) -> Any:
    """JavaScript can send a large integer only as text. Other values are validated later."""
    return int(value) if isinstance(value, str) and re.fullmatch("[0-9]{1,40}", value) else value
