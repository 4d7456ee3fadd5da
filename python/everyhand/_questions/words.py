"""What the words of a question mean for one deck."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._base.wording import either, some
from everyhand._cards.card import JOKER, MODIFIERS, STONE, Card, changed
from everyhand._cards.notation import read_cards
from everyhand._cards.scheme import RANK_SPELLINGS, SUIT_NAMES
from everyhand._questions.forms import Form, Forms

Type = Literal["bool", "number", "text"]

_COLOURS = {"h": "red", "d": "red", "s": "black", "c": "black"}


class Column(NamedTuple):
    """A value of one card: a cell for each form, which is None where the card lacks it."""

    cells: Sequence[Hashable]
    type: Type
    # Which attribute it is, if it is no more than one.
    attribute: str | None = None


class Words:
    def __init__(self, forms: Forms, parts: Sequence[str]) -> None:
        self._forms, self._parts = forms.all, parts
        self._cards = forms.job.deck.cards
        self._scheme = forms.job.deck._scheme

    @cached_property
    def rank(self) -> Column:
        return self._column(lambda form: form.card.rank, "number", "rank")

    @cached_property
    def suit(self) -> Column:
        return self._column(lambda form: form.card._labels[1], "text", "suit")

    @cached_property
    def rank_labels(self) -> list[str | None]:
        return [form.card._labels[0] for form in self._forms]

    def column(self, word: str, *, is_quoted: bool) -> Column | None:
        """The attribute or test that the deck itself has under this word."""
        plain, found = plain_name(word), {}
        if not is_quoted and plain in self._columns:
            found["column"] = self._attribute(self._columns[plain])
        for kind, test in self._own_tests(word):
            found[kind] = self._column(test, "bool")
        if len({tuple(column.cells) for column in found.values()}) > 1:
            how = " or ".join(f'{k} == "{word}"' for k in found if k in ("rank", "suit", "name"))
            raise InputError(
                f"{quoted(word)} is {either([f'a {kind}' for kind in found], 'and')} of this deck; "
                + (f"write {how}, or rename one" if how else "rename one")
            )
        return next(iter(found.values()), None)

    def _own_tests(self, word: str) -> Iterable[tuple[str, Callable[[Form], bool]]]:
        plain, scheme = plain_name(word), self._scheme
        if (parts := list(map(plain_name, self._parts))).count(plain):
            yield "part of the deal", lambda form: form.part == parts.index(plain)
        rank, suit = self._rank_named(word), self._suit_named(word)
        if rank and (scheme.has_own_ranks or any(c._labels[0] == rank for c in self._cards)):
            yield "rank", lambda form: form.card._labels[0] == rank
        if suit and plain[1:] and any(c._labels[1] == suit for c in self._cards):
            yield "suit", lambda form: form.card._labels[1] == suit
        if plain in self._names:
            yield "name", lambda f: plain in (plain_name(_name_of(c)) for c in (f.card, f.origin))
        if plain in self._tags:
            yield "tag", lambda f: plain in map(plain_name, (*f.card.tags, *f.origin.tags))

    def built_in(self, word: str, *, is_quoted: bool) -> Column | None:
        plain = plain_name(word)
        if not is_quoted and plain in ("rank", "suit", "name", "colour", "color"):
            return {"rank": self.rank, "suit": self.suit, "name": self._name}.get(
                plain, self._colour
            )
        modifiers = {plain_name(word): word for words in MODIFIERS.values() for word in words}
        tests: dict[str, Callable[[Form], bool]] = {
            "face": lambda form: self._is_face(form.card),
            "wild": lambda form: form.origin.wild,
            "joker": lambda form: form.origin == JOKER,
            "stone": lambda form: form.origin == STONE,
        }
        if test := tests.get(plain.removesuffix("s")):
            return self._column(test, "bool")
        if plain in ("red", "black"):
            return Column([cell == plain for cell in self._colour.cells], "bool")
        if modifier := modifiers.get({"holo": "holographic"}.get(plain, plain)):
            return self._column(lambda form: modifier in form.origin.modifiers, "bool")
        if rank := self._rank_named(word):
            return Column([label == rank for label in self.rank_labels], "bool")
        if suit := self._suit_named(word):
            return Column([label == suit for label in self.suit.cells], "bool")
        if card := self._card_named(word):
            wanted = set(card.modifiers)
            return self._column(
                lambda f: f.card._labels == card._labels and wanted <= set(f.origin.modifiers),
                "bool",
            )
        return None

    def cell_test(self, word: str) -> Column | None:
        """The cards with this word in one of the text columns."""
        columns = (self._attribute(key) for key in self._columns.values())
        found = [c for c in columns if c.type == "text" and plain_name(word) in c.cells]
        if found[1:]:
            raise InputError(
                f"{quoted(word)} is in several columns; "
                f"write {found[0].attribute} == {quoted(word)}"
            )
        return Column([c == plain_name(word) for c in found[0].cells], "bool") if found else None

    def rank_value(self, word: str) -> int | None:
        rank = self._rank_named(word)
        return None if rank is None else self._scheme.values[rank]

    def value(self, column: Column, word: str) -> Hashable:
        """What a word stands for beside a text column."""
        plain = plain_name(word)
        if column.attribute == "suit":
            return self._suit_named(word) or self._scheme.suit(word)
        if (
            column.attribute == "name"
            and plain not in column.cells
            and (card := self._card_named(word))
        ):
            return plain_name(_name_of(changed(card, modifiers=())))
        if plain in column.cells or (column.attribute == "colour" and plain in _COLOURS.values()):
            return plain
        known = list(self.spellings(column).values())
        guess = near_miss(word, known)
        fix = f"did you mean {guess}?" if guess else f"choose from {some(known, 8)}"
        raise InputError(f"no card has the {column.attribute or 'value'} {quoted(word)}; {fix}")

    def spellings(self, column: Column) -> dict[str, str]:
        """Each value of a text column, as the deck writes it."""
        cards, key = [form.card for form in self._forms], column.attribute or ""
        written = (_name_of(c) if key == "name" else c.attributes.get(key) for c in cards)
        pairs = zip(column.cells, written, strict=True)
        return {cell: str(text or cell) for cell, text in pairs if isinstance(cell, str)}

    def stray_cell(self, column: Column) -> str | None:
        """The first text in a column that also has numbers."""
        cells = self.spellings(column).values() if column.type == "text" else ()
        texts = [cell for cell in cells if not re.fullmatch(r"-?[0-9.]+", cell)]
        return texts[0] if texts and len(texts) < len(cells) else None

    def known(self) -> list[str]:
        """For suggestions."""
        scheme = self._scheme
        own = [*self._parts, *self._columns.values(), *self._names.values(), *self._tags.values()]
        suits = [SUIT_NAMES.get(suit, suit) for suit in scheme.suits]
        ranks = [rank for rank in scheme.rank_spellings if rank[2:]]
        modifiers = [word.replace("-", "_") for words in MODIFIERS.values() for word in words]
        others = ["rank", "suit", "colour", "name", "face", "red", "black", "joker"]
        listed = [*others, *modifiers, *ranks, *suits, *own]
        return [word if word.isidentifier() else f'"{word}"' for word in listed]

    def _column(
        self, cell: Callable[[Form], Hashable], type: Type, name: str | None = None
    ) -> Column:
        return Column(list(map(cell, self._forms)), type, name)

    @cached_property
    def _columns(self) -> dict[str, str]:
        return {plain_name(key): key for card in self._cards for key, _ in card._traits.attributes}

    @cached_property
    def _names(self) -> dict[str, str]:
        is_own = (card for card in self._cards if card.name and not self._card_named(card.name))
        return {plain_name(name): name for card in is_own if (name := card.name)}

    @cached_property
    def _tags(self) -> dict[str, str]:
        return {plain_name(tag): tag for card in self._cards for tag in card.tags}

    @cached_property
    def _name(self) -> Column:
        return self._column(lambda form: plain_name(_name_of(form.card)), "text", "name")

    @cached_property
    def _colour(self) -> Column:
        if own := self._columns.get("colour") or self._columns.get("color"):
            return self._attribute(own)
        cells = [_COLOURS.get(str(suit)) for suit in self.suit.cells]
        return Column(cells, "text", "colour")

    def _attribute(self, key: str) -> Column:
        cells = [form.card.attributes.get(key) for form in self._forms]
        if not any(isinstance(cell, str) for cell in cells):
            return Column(
                [Fraction(c) if isinstance(c, Decimal) else c for c in cells], "number", key
            )
        texts = [None if cell is None else plain_name(str(cell)) for cell in cells]
        answers = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
        if all(text is None or text in answers for text in texts):
            return Column([answers.get(str(text)) for text in texts], "bool", key)
        return Column(texts, "text", key)

    def _is_face(self, card: Card) -> bool:
        rank = card._labels[0] or "0"
        if not self._scheme.has_own_ranks:
            return rank in "JQK"
        return not rank.isdigit() and RANK_SPELLINGS.get(rank.lower(), "J") in "JQK"

    def _rank_named(self, word: str) -> str | None:
        spelling, spellings = word.lower().replace("_", " "), self._scheme.rank_spellings
        singular = spelling.removesuffix("s").replace("sixe", "six")
        return spellings.get(spelling) or (spellings.get(singular) if singular[2:] else None)

    def _suit_named(self, word: str) -> str | None:
        return self._scheme.suit_spellings.get(word.lower().replace("_", " "))

    def _card_named(self, word: str) -> Card | None:
        with suppress(InputError, ValueError):
            [card] = read_cards(word, scheme=self._scheme)
            return card if card._labels[0] and card._labels[1] else None
        return None


def _name_of(card: Card) -> str:
    return card.name or card.removesuffix(":wild")
