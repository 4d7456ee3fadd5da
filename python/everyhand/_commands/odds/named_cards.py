"""Finds the cards that the name in `vary` or `fill` stands for."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from everyhand._base.errors import Field, Fix, InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._cards.card import Card
from everyhand._cards.job import Job
from everyhand._cards.notation import read_cards
from everyhand._questions import analysis
from everyhand._questions.checking import Checker
from everyhand._questions.words import typed

_SWEEP = "use a sweep to vary anything but copies"


class NamedCards(NamedTuple):
    """The cards that a name stands for."""

    name: str
    # Those in the deck.
    cards: list[Card]
    # One of each, the commonest first. A card that the deck lacks is here too.
    kinds: list[Card]

    @classmethod
    def of(cls, name: str, job: Job, field: Field) -> "NamedCards":
        deck = job.deck.cards
        cards = [card for card in deck if card.name and plain_name(card.name) == plain_name(name)]
        words = {*(tag for card in deck for tag in card.tags), *dict(job.rules.define)}
        is_word = plain_name(name) in map(plain_name, words)
        if cards and not is_word:
            return cls(name, cards, kinds_of(cards))
        written, definition = _one_card(name, deck), _definition(name, job)
        if definition in ("true", "false"):
            raise _picks_no_cards(name, field)
        try:
            cards = _passing(name, job, field)
        except InputError:
            if definition is not None:
                raise _picks_no_cards(name, field) from None
            if written is None and _is_plain(name):
                _check_about_cards(name, job, field)
            if written is None or is_word:
                raise
            cards = [card for card in deck if card == written]
        if cards:
            return cls(name, cards, kinds_of(cards))
        if written is None:
            raise InputError(f"no card of the deck is {quoted(name)}; add one first", field=field)
        if written.name and not written.attributes and any(card.attributes for card in deck):
            raise InputError(
                f"{written.short_text} is new, so it has none of the deck's columns",
                Fix("put a copy in with {}, and remove another card", "add"),
                field=field,
            )
        return cls(name, [], [written])

    def has(self, card: Card) -> bool:
        return any(card.full_text == kind.full_text for kind in self.kinds)


def whole_deck(job: Job) -> Job:
    """A plain draw from all the cards, less the definitions that need a part or a variable."""
    whole = Job(job.deck, (), job.deck.cards, replace(job.rules, deal=(), define=()), is_asked=True)
    for definition in job.rules.define:
        wider = replace(whole, rules=replace(whole.rules, define=(*whole.rules.define, definition)))
        with suppress(InputError):
            Checker(wider, len(wider.pile))
            whole = wider
    return whole


def _one_card(text: str, deck: Sequence[Card]) -> Card | None:
    with suppress(ValueError):
        [card] = read_cards(text, deck)
        return card
    return None


def _definition(name: str, job: Job) -> str | None:
    texts = {plain_name(word): text.lower() for word, text in job.rules.define}
    return texts.get(plain_name(name))


def _picks_no_cards(name: str, field: Field) -> InputError:
    return InputError(f"the definition {name} picks no cards", _SWEEP, field=field)


def _check_about_cards(name: str, job: Job, field: Field) -> None:
    """For a name that failed as a test, where the language's own advice would not help."""
    deck = job.deck.cards
    if any(plain_name(name) in plain_name(card.full_text) for card in deck):
        return
    words = {word for card in deck for word in (str(card), *re.findall(r"\w+", card.full_text))}
    if not near_miss(name, sorted(words)):
        add = Fix("put a new card in with {}", "add")
        raise InputError(f"no card of the deck is {quoted(name)}", add, _SWEEP, field=field)


def _is_plain(test: str) -> bool:
    """Whether it is only words, which are taken together as one name or tag."""
    has_operator = not {"and", "or", "not", "in"}.isdisjoint(test.split())
    return re.fullmatch(r"[\w ,'\u2019/-]+", test) is not None and not has_operator


def _passing(test: str, job: Job, field: Field) -> list[Card]:
    if _is_plain(test):
        test = typed(test)
    checker = Checker(job, len(job.pile))
    count = checker.question(f"count({test})", field)
    seen = analysis.forms_seen(checker.program, [count.id]).values()
    return [
        job.pile[position]
        for kind in checker.forms.kinds
        if any(mask >> kind.forms[0] & 1 for mask in seen)
        for position in kind.positions
    ]


def kinds_of(cards: Sequence[Card]) -> list[Card]:
    by_text = {card.full_text: card for card in cards}
    return [by_text[text] for text, _ in Counter(card.full_text for card in cards).most_common()]
