"""What the words of a question mean for one deck."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from keyword import iskeyword
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import plain_name
from everyhand._base.wording import as_json, either
from everyhand._cards.card import JOKER, MODIFIERS, STONE, Card, changed
from everyhand._cards.notation import read_cards
from everyhand._cards.scheme import RANK_SPELLINGS, SUIT_NAMES
from everyhand._questions.forms import Form, Forms
from everyhand._questions.text_columns import TextColumn
from everyhand._questions.values import BLANK, Column

COLOURS = {"h": "red", "d": "red", "s": "black", "c": "black"}
# Stands for the part of the deal in what a test requires. No heading can have this name.
PART = ""

_WITHOUT_RANKS = "ask about names, tags or columns, as in most(name) >= 2"
_ANSWERS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
_MODIFIERS = {plain_name(word): word for words in MODIFIERS.values() for word in words}
_MODIFIERS["holo"] = "holographic"


class Sense(NamedTuple):
    """One thing that a word can mean."""

    column: Column
    # Where it was found: "name", "tag" or a column's heading. Empty where that goes without saying.
    source: str = ""
    # How to write this sense and no other, if that can be done.
    spelling: str | None = None


class Words:
    def __init__(self, forms: Forms) -> None:
        self._forms, self._parts = forms.all, [name for name, _ in forms.job.rules.deal]
        self._cards = (*forms.job.deck.cards, *forms.job.absent)
        self._scheme = forms.job.deck.scheme
        self._attributes: dict[str, Column] = {}

    @cached_property
    def rank(self) -> Column:
        return Column([form.card.rank for form in self._forms], "number", "rank")

    @cached_property
    def suit(self) -> Column:
        return Column([form.card.suit_label for form in self._forms], "text", "suit")

    @cached_property
    def rank_labels(self) -> list[str | None]:
        return [form.card.rank_label for form in self._forms]

    def require_ranks(self, what: str, fix: str = _WITHOUT_RANKS) -> None:
        """On cards that have only names, `what` could never hold."""
        if self._lacks(self.rank_labels):
            raise InputError(f"{what} needs ranks, but these cards have only names; {fix}")

    def _require_suits(self, word: str) -> None:
        if self._lacks(self.suit.cells):
            fix = self._for_other_use(word) or "give the deck a tag or a column of that name"
            raise InputError(f"{word} needs suits, but these cards have none; {fix}")

    def _for_other_use(self, word: str) -> str | None:
        """For a word of playing cards, such as `king` or `red`, that this deck has elsewhere."""
        if names := self.names_with(word):
            return f"did you mean {typed(names[0])}?"
        heading = self._headings.get("colors") or self._headings.get("colours")
        if heading and plain_name(word) in ("red", "black", "colour", "color"):
            text = self._attribute(heading).text
            if text and text.values:
                return f"ask about {heading}, as in {typed(text.values[0])} in {heading}"
        return None

    def names_with(self, word: str) -> list[str]:
        """The names in which this word stands, or these words in a row."""
        names = list(self._names.values())
        mentions = TextColumn(names).mentions(word)
        return [name for name, count in zip(names, mentions, strict=True) if count]

    @property
    def has_only_names(self) -> bool:
        return self._lacks(self.rank_labels) and not self._headings and not self._tags

    @property
    def has_own_numbers(self) -> bool:
        return self._scheme.has_own_ranks and all(map(str.isdigit, self._scheme.ranks))

    def _lacks(self, cells: Sequence[Hashable]) -> bool:
        return not any(cells) and bool(self._names)

    def own(self, word: str, *, is_quoted: bool) -> Sense | None:
        """The deck's column, part, rank, suit, name or tag that has this name."""
        senses = list(self._labels_named(word))
        if not is_quoted and (column := self.heading(word)):
            # A heading is no less clear for being mentioned in some cell.
            return _only(word, [Sense(column, "column"), *senses])
        # A script has a nameless part. Its measures must each name a part, so that sense is sure.
        if not senses or (senses[0].source == "part" and "" in self._parts):
            return _only(word, senses)
        whole_values = senses[0].source in ("rank", "suit", "part")
        return _only(word, [*senses, *self._in_cells(word, whole_values=whole_values)])

    def other(self, word: str, *, is_quoted: bool) -> Sense | None:
        """What a word means if it is not the deck's own: a word in its cells, or a built-in one."""
        if not is_quoted and (attribute := self._built_in_attribute(word)):
            return Sense(attribute)
        test = self._built_in_test(word)
        # A word in passing, as in the text "Discard a red card", hides no word that has a use here.
        has_use = test is not None and any(test.cells)
        if in_cells := self._in_cells(word, whole_values=has_use):
            return _only(word, in_cells)
        if test is None:
            # Quotes are the natural way to write a heading with a space.
            column = self.heading(word)
            return column and Sense(column, "column")
        if plain_name(word) in ("face", "faces") and self.has_own_numbers:
            raise InputError(f"{word} is a jack, queen or king; for a card's number, write rank")
        if "rank" in test.requires:
            self.require_ranks(word, self._for_other_use(word) or _WITHOUT_RANKS)
        elif "suit" in test.requires:
            self._require_suits(word)
        return Sense(test)

    def _labels_named(self, word: str) -> Iterator[Sense]:
        plain = plain_name(word)
        if part := next((part for part in self._parts if plain_name(part) == plain), None):
            yield Sense(self._test(lambda form: form.part == part, PART, part), "part")
        rank = self._rank_named(word)
        if rank and (self._scheme.has_own_ranks or rank in self._printed(0)):
            yield Sense(self._rank_test(rank), "rank", f'rank == "{word}"')
        suit = self._suit_named(word)
        if suit and len(plain) > 1 and suit in self._printed(1):
            yield Sense(self._suit_test([suit]), "suit", f'suit == "{word}"')
        if plain in self._names:
            yield Sense(self._name_test(plain), "name", f"name == {in_quotes(word)}")
        if plain in self._tags:
            yield Sense(self.word_in(self._tags_column, word), "tag", f"{typed(word)} in tags")

    def _printed(self, side: int) -> set[str | None]:
        """The deck's ranks, or with 1 its suits."""
        return {card.labels[side] for card in self._cards}

    def _in_cells(self, word: str, *, whole_values: bool) -> list[Sense]:
        senses = []
        for heading in self._headings.values():
            column = self._attribute(heading)
            if column.text is None or (whole_values and not column.text.has_whole_value(word)):
                continue
            test = self.word_in(column, word)
            if any(test.cells):
                senses.append(Sense(test, heading, f"{typed(word)} in {typed(heading)}"))
        return senses

    def word_in(self, column: Column, word: str) -> Column:
        """The test that a card's cell has this value or word."""
        text = column.text
        assert text is not None
        if column is self._tags_column:
            plain = plain_name(word)
            mentions = [[*map(plain_name, _tags_of(form))].count(plain) for form in self._forms]
        else:
            mentions = text.mentions(word)
        test = Column(
            [count > 0 for count in mentions], "bool", mentions=mentions, word_of=column.attribute
        )
        if column is self._tags_column:
            return test
        if text.is_one_word_each:
            return test._replace(requires={str(column.attribute): frozenset([plain_name(word)])})
        return test._replace(numbered_cell=text.numbered_cell(word))

    def _built_in_attribute(self, word: str) -> Column | None:
        match plain_name(word):
            case "rank":
                self.require_ranks(word)
                return self.rank
            # A sheet's ranks may have had either heading.
            case "value" | "number" if self.has_own_numbers:
                return self.heading(word) or self.rank
            case "suit":
                self._require_suits(word)
                return self.suit
            case "name":
                return self._name
            case "tags":
                return self._tags_column
            case "colour" | "color":
                if own := self.heading("colour") or self.heading("color"):
                    return own
                self._require_suits(word)
                # Such suits are neither red nor black, and a sheet may have had them under Colour.
                if self._scheme.has_own_suits and COLOURS.keys().isdisjoint(self._scheme.suits):
                    return self.suit
                return Column([COLOURS.get(str(s)) for s in self.suit.cells], "text", "colour")
        return None

    def _built_in_test(self, word: str) -> Column | None:
        plain = plain_name(word)
        match plain.removesuffix("s"):
            case "face":
                ranks = [rank for rank in self._scheme.ranks if self._is_face(rank)]
                return self._rank_test(*ranks)
            case "wild":
                return self._test(lambda form: form.origin.wild)
            case "joker":
                return self._test(lambda form: form.origin == JOKER)
            case "stone":
                return self._test(lambda form: form.origin == STONE)
        if plain in ("red", "black"):
            return self._suit_test([suit for suit, colour in COLOURS.items() if colour == plain])
        if modifier := _MODIFIERS.get(plain):
            return self._test(lambda form: modifier in form.origin.modifiers)
        if rank := self._rank_named(word):
            return self._rank_test(rank)
        if suit := self._suit_named(word):
            return self._suit_test([suit])
        if card := self._card_named(word):
            return self._card_test(card)
        return None

    def _test(
        self, passes: Callable[[Form], bool], attribute: str | None = None, *values: Hashable
    ) -> Column:
        """With an attribute, only cards that have one of its `values` can pass."""
        requires = {} if attribute is None else {attribute: frozenset(values)}
        return Column(list(map(passes, self._forms)), "bool", requires=requires)

    def _rank_test(self, *ranks: str) -> Column:
        values = (self._scheme.values[rank] for rank in ranks)
        return self._test(lambda form: form.card.rank_label in ranks, "rank", *values)

    def _suit_test(self, suits: Sequence[str]) -> Column:
        """A Wild Card is of every suit, until it has taken one."""
        is_possible = any(suit in self._scheme.suits for suit in suits)

        def passes(form: Form) -> bool:
            return form.card.suit_label in suits or (form.card.wild and is_possible)

        return self._test(passes, "suit", *suits)

    def _name_test(self, plain: str) -> Column:
        def passes(form: Form) -> bool:
            return plain in (plain_name(_name_of(form.card)), plain_name(_name_of(form.origin)))

        return self._test(passes, "name", plain)

    def _card_test(self, card: Card) -> Column:
        wanted = set(card.modifiers)

        def passes(form: Form) -> bool:
            return form.card.labels == card.labels and wanted <= set(form.origin.modifiers)

        requires = {"rank": frozenset([card.rank]), "suit": frozenset([card.suit_label])}
        return self._test(passes)._replace(requires=requires)

    def rank_value(self, word: str) -> int | None:
        rank = self._rank_named(word)
        return None if rank is None else self._scheme.values[rank]

    @property
    def rank_values(self) -> list[int]:
        """Every rank that a card could have, whether or not the deck has one."""
        return list(self._scheme.values.values())

    def whole_value(self, column: Column, word: str) -> Hashable | None:
        """What a word stands for beside an attribute of text. None if no card could have it."""
        plain = plain_name(word)
        if column.attribute == "suit":
            return self._suit_named(word) or self._scheme.suit(word)
        if plain in column.cells:
            return plain
        if column.attribute == "name" and (card := self._card_named(word)):
            return plain_name(_name_of(changed(card, modifiers=())))
        if column.attribute == "colour" and plain in COLOURS.values():
            return plain
        return None

    def spellings(self, column: Column) -> list[str]:
        """The values of a column of text, as the deck writes them."""
        if column.text:
            return column.text.values
        if column.attribute == "name":
            return list(dict.fromkeys(_name_of(form.card) for form in self._forms))
        return [cell for cell in dict.fromkeys(column.cells) if cell is not None]

    def suggestions(self) -> list[str]:
        """The words that some card of this deck fits, as they are typed."""
        found = [*self._parts, "name", *self._names.values(), *self._tags.values()]
        for heading in self._headings.values():
            text = self._attribute(heading).text
            found += [heading, *text.values, *text.words] if text else [heading]
        if any(self.rank_labels):
            found.append("rank")
        if any(self.suit.cells):
            found += ["suit", "colour"]
        built_in = ["face", "red", "black", "joker"]
        built_in += [word.replace("-", "_") for word in _MODIFIERS.values()]
        built_in += [rank for rank in self._scheme.rank_spellings if len(rank) > 2]
        built_in += [SUIT_NAMES.get(suit, suit) for suit in self._scheme.suits]
        for word in built_in:
            test = self._built_in_test(word)
            if test and any(test.cells):
                found.append(word)
        return list(map(typed, found))

    def heading(self, word: str) -> Column | None:
        heading = self._headings.get(plain_name(word))
        return None if heading is None else self._attribute(heading)

    @cached_property
    def _headings(self) -> dict[str, str]:
        return {plain_name(key): key for card in self._cards for key, _ in card.traits.attributes}

    @cached_property
    def _names(self) -> dict[str, str]:
        names = dict.fromkeys(card.name for card in self._cards if card.name)
        return {plain_name(name): name for name in names if not self._card_named(name)}

    @cached_property
    def _tags(self) -> dict[str, str]:
        return {plain_name(tag): tag for card in self._cards for tag in card.tags}

    @cached_property
    def _name(self) -> Column:
        return Column([plain_name(_name_of(form.card)) for form in self._forms], "text", "name")

    @cached_property
    def _tags_column(self) -> Column:
        return _text_column("tags", [",".join(_tags_of(form)) or None for form in self._forms])

    def _attribute(self, heading: str) -> Column:
        if heading not in self._attributes:
            cells = [form.card.attributes.get(heading) for form in self._forms]
            self._attributes[heading] = _sheet_column(heading, cells)
        return self._attributes[heading]

    def _is_face(self, rank: str) -> bool:
        if not self._scheme.has_own_ranks:
            return rank in "JQK"
        return not rank.isdigit() and RANK_SPELLINGS.get(rank.lower(), "J") in "JQK"

    def _rank_named(self, word: str) -> str | None:
        spelling, spellings = word.lower().replace("_", " "), self._scheme.rank_spellings
        if spelling in spellings:
            return spellings[spelling]
        singular = spelling.removesuffix("s").replace("sixe", "six")
        return spellings.get(singular) if len(singular) > 2 else None

    def _suit_named(self, word: str) -> str | None:
        return self._scheme.suit_spellings.get(word.lower().replace("_", " "))

    def _card_named(self, word: str) -> Card | None:
        with suppress(InputError, ValueError):
            [card] = read_cards(word, scheme=self._scheme)
            return card if all(card.labels) else None
        return None


def typed(word: str) -> str:
    """As it must stand in a question."""
    return word if word.isidentifier() and not iskeyword(word.lower()) else in_quotes(word)


def in_quotes(text: str) -> str:
    needs_escapes = "'" in text or "\\" in text or not text.isprintable()
    return f"'{text}'" if '"' in text and not needs_escapes else as_json(text)


def _only(word: str, senses: Sequence[Sense]) -> Sense | None:
    """Senses that pick the same cards are as good as one."""
    if len({tuple(sense.column.mentions or sense.column.cells) for sense in senses}) <= 1:
        return senses[0] if senses else None
    kinds = {"column": "a column", "part": "a part of the deal"}
    kinds |= {kind: f"a {kind}" for kind in ("rank", "suit", "name", "tag")}
    meanings = [kinds.get(sense.source, f"a word in {sense.source}") for sense in senses]
    spellings = [sense.spelling for sense in senses if sense.spelling]
    fixes = [f"write {either(spellings)}"] if spellings else []
    if len(spellings) < len(senses):
        fixes.append("rename one")
    raise InputError(
        f"{quoted(word)} is {either(meanings, 'and')} in this deck; {', or '.join(fixes)}"
    )


def _sheet_column(heading: str, cells: Sequence[int | Decimal | str | None]) -> Column:
    if not any(isinstance(cell, str) for cell in cells):
        numbers = [Fraction(cell) if isinstance(cell, Decimal) else cell for cell in cells]
        return Column([BLANK if cell is None else cell for cell in numbers], "number", heading)
    texts = [None if cell is None else str(cell) for cell in cells]
    if not all(text is None or plain_name(text) in _ANSWERS for text in texts):
        return _text_column(heading, texts)
    answers = [BLANK if text is None else _ANSWERS[plain_name(text)] for text in texts]
    if False not in answers:
        # Where no cell says no, a blank does.
        answers = [bool(answer) for answer in answers]
    return Column(answers, "bool", heading)


def _text_column(attribute: str, texts: Sequence[str | None]) -> Column:
    cells = [None if text is None else plain_name(text) for text in texts]
    return Column(cells, "text", attribute, TextColumn(texts))


def _tags_of(form: Form) -> tuple[str, ...]:
    """A joker keeps its own tags, and gains those of the card that it becomes."""
    own = form.origin.tags
    return (*own, *(tag for tag in form.card.tags if tag not in own))


def _name_of(card: Card) -> str:
    return card.name or card.removesuffix(":wild")
