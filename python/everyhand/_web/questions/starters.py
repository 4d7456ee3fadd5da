"""The first questions that a player asks of a list of named cards, with their answers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from everyhand import Card, Deck, InputError, odds
from everyhand._base.values import plain_name, whole_number
from everyhand._base.wording import percent
from everyhand._base.work import Progress
from everyhand._cards.card import MAX_CARDS
from everyhand._commands.odds.rows import answer_types, yes_count
from everyhand._commands.odds.view import Summary
from everyhand._questions.text_columns import TextColumn
from everyhand._questions.words import in_quotes
from everyhand._web.decks import any_deck_of, number
from everyhand._web.lists import has_tag, opening_hand
from everyhand._web.protocol import Fields
from everyhand._web.questions.words import as_word, column_word

_LANDS = ("land", "lands")
# The kinds of card that pay for the others.
_RESOURCES = (*_LANDS, "energy")
_TYPE_COLUMNS = ("type", "types", "typeline", "cardtype", "kind")
_TYPES = ("land", "energy", "creature", "monster", "spell", "trap")
_MOST_KINDS = 30
_KINDS_ASKED = 3
_COPIES_AROUND = 4
_TURN = 4
# Most games allow no more copies of a card, unless it is a basic land.
_FULL_SET = 4


class _Kind(NamedTuple):
    """Some of the deck's cards, and the test that picks them."""

    word: str
    label: str
    test: str
    cards: frozenset[Card]

    @property
    def is_resource(self) -> bool:
        return plain_name(self.word) in _RESOURCES


class _Starter(NamedTuple):
    title: str
    question: str
    draw: int


def answered(fields: Fields, progress: Progress) -> object:
    deck = any_deck_of(fields)
    if not (usual := opening_hand(deck)):
        return {"starters": [], "has_kinds": False, "variable": []}
    opening = whole_number("opening", number(fields.get("opening", usual)), 1, MAX_CARDS)
    kinds = _kinds(deck)
    starters = _starters(deck, kinds, min(opening, len(deck)))
    return {
        "starters": [{**each._asdict(), **_answer(deck, each, progress)} for each in starters],
        "has_kinds": bool(kinds),
        "variable": list(_variable(deck, kinds)),
    }


def _variable(deck: Deck, kinds: list[_Kind]) -> Iterator[dict[str, object]]:
    """What `vary` and `fill` can name, each with some numbers of copies to try."""
    names = dict.fromkeys(card.name for card in deck if card.name)
    taken = {plain_name(tag) for card in deck for tag in card.tags}
    words = [(kind.label, kind.test, sum(card in kind.cards for card in deck)) for kind in kinds]
    for name in names:
        word = f"name == {in_quotes(name)}" if plain_name(name) in taken else name
        words.append((name, word, sum(card.name == name for card in deck)))
    for label, word, copies in words:
        least, most = max(copies - _COPIES_AROUND, 0), min(copies + _COPIES_AROUND, len(deck))
        yield {"label": label, "word": word, "copies": copies, "range": f"{least}-{most}"}


def _answer(deck: Deck, starter: _Starter, progress: Progress) -> dict[str, object]:
    _, question, draw = starter
    rows = list(odds(question, deck=deck, draw=draw, progress=progress))
    if answer_types(rows[0]) == [bool]:
        return {"figure": percent(yes_count(rows), rows[0].total), "is_mean": False}
    return {"figure": Summary.of(rows).mean, "is_mean": True}


def _starters(deck: Deck, kinds: list[_Kind], opening: int) -> Iterator[_Starter]:
    commonest = (card for card, _ in Counter(deck).most_common() if card.name)
    for first in kinds[:1] or islice(_by_name(deck, commonest), 1):
        title = f"{first.label}: how many in the opening hand"
        yield _Starter(title, f"count({first.test})", opening)
        if plain_name(first.word) in _LANDS and first.test == as_word(first.word):
            title = "Two to four lands in the opening hand"
            yield _Starter(title, f"2 <= count({first.test}) <= 4", opening)
    for kind in kinds[1:_KINDS_ASKED]:
        title = f"{kind.label}: one or more in the opening hand"
        yield _Starter(title, f"count({kind.test}) >= 1", opening)

    # Whoever goes first draws no card on the first turn.
    seen = min(opening + _TURN - 1, len(deck))
    when = f"by turn {seen - opening + 1}, going first"
    wanted = list(islice(_by_name(deck, _key_cards(deck, kinds)), 2))
    for card in wanted[:1]:
        yield _Starter(f"{card.label} {when}", f"count({card.test}) >= 1", seen)
    if len(wanted) == 2:
        labels = " and ".join(card.label for card in wanted)
        question = " and ".join(f"count({card.test}) >= 1" for card in wanted)
        yield _Starter(f"Both {labels} {when}", question, seen)


def _kinds(deck: Deck) -> list[_Kind]:
    """Tags and card types, lands before the rest. No two have the same cards."""
    found = [*_tags(deck), *_types(deck)]
    found.sort(key=lambda each: plain_name(each[0]) not in _RESOURCES)
    kinds: list[_Kind] = []
    for word, column, cards in found:
        if len(kinds) == _MOST_KINDS:
            break
        if not cards or any(kind.cards == cards for kind in kinds):
            continue
        if test := _understood(deck, as_word(word), f"{as_word(word)} in {column}"):
            # Where a tag and a type share a word, each says which it is.
            label = word if test == as_word(word) else f"{word} in {column}"
            kinds.append(_Kind(word, label[0].upper() + label[1:], test, cards))
    return kinds


def _tags(deck: Deck) -> Iterator[tuple[str, str, frozenset[Card]]]:
    """The commonest first, each with the column that has it and its cards."""
    distinct = set(deck)
    for tag, _ in Counter(tag for card in deck for tag in card.tags).most_common():
        yield tag, "tags", frozenset(card for card in distinct if has_tag(card, tag))


def _types(deck: Deck) -> Iterator[tuple[str, str, frozenset[Card]]]:
    headings = {heading for card in deck for heading in card.attributes}
    for heading in sorted(each for each in headings if plain_name(each) in _TYPE_COLUMNS):
        cells = TextColumn([str(card.attributes.get(heading, "")) or None for card in deck])
        for word in _TYPES:
            mentions = zip(deck, cells.mentions(word), strict=True)
            yield word, column_word(heading), frozenset(card for card, times in mentions if times)


def _key_cards(deck: Deck, kinds: list[_Kind]) -> list[Card]:
    """The cards that a player is likeliest to wait for: full sets, and no lands."""
    resources = {card for kind in kinds if kind.is_resource for card in kind.cards}
    copies = Counter(card for card in deck if card.name)
    return sorted(copies, key=lambda c: (c in resources, copies[c] > _FULL_SET, -copies[c]))


def _by_name(deck: Deck, cards: Iterable[Card]) -> Iterator[_Kind]:
    for card in cards:
        name = str(card.name)
        if test := _understood(deck, as_word(name), f"name == {in_quotes(name)}"):
            yield _Kind(name, name, test, frozenset([card]))


def _understood(deck: Deck, *tests: str) -> str | None:
    """The first that a question may use. A bare word is refused if it has two meanings."""
    for test in tests:
        with suppress(InputError):
            odds(f"count({test})", deck=deck, draw=1)
            return test
    return None
