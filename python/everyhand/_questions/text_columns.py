"""Finds values and words in a sheet's cells of text.

The cell `sheep, wood, wood` has three values. The cell `Legendary Creature — Bird` is one value,
of three words.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from everyhand._base.values import plain_name

# The slash in a symbol such as `{R/G}` separates nothing.
_SEPARATOR = r"[,;]|/(?![^{}]*})"
# A hyphen stays within its word, so that `Non-Creature` is no creature.
_WORD = r"[^\W_]+(?:['\u2019-][^\W_]+)*"
# How many of a thing there are, as in `2 wood` or `wood x2`.
_AMOUNT = r"[x\u00d7]?[0-9]+[x\u00d7]?"


class TextColumn:
    def __init__(self, cells: Sequence[str | None]) -> None:
        """`cells` has each form's text, as the deck writes it."""
        self._cells = cells
        self._values = {cell: _values_in(cell) for cell in dict.fromkeys(cells) if cell is not None}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each whole cell as the deck writes it, by its plain name."""
        return {plain_name(cell): cell for cell in self._values}

    @property
    def values(self) -> list[str]:
        return list(dict.fromkeys(value for values in self._values.values() for value in values))

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(word for cell in self._values for word in _words_in(cell)))

    @cached_property
    def cell_with_several_values(self) -> str | None:
        return next((cell for cell, values in self._values.items() if len(values) > 1), None)

    @cached_property
    def is_one_word_each(self) -> bool:
        """Whether a card can have only one of the column's words."""
        return all(len(_words_in(cell)) <= 1 for cell in self._values)

    @property
    def stray_cell(self) -> str | None:
        """The first text in a column that also has numbers."""
        texts = [cell for cell in self._values if not re.fullmatch(r"-?[0-9.]+", cell)]
        return texts[0] if 0 < len(texts) < len(self._values) else None

    def value_sets(self) -> list[frozenset[str] | None]:
        """The values that each form has, by their plain names."""
        sets = {cell: frozenset(map(plain_name, values)) for cell, values in self._values.items()}
        return [None if cell is None else sets[cell] for cell in self._cells]

    def has_whole_value(self, word: str) -> bool:
        plain = plain_name(word)
        return plain in self.spellings or plain in map(plain_name, self.values)

    def mentions(self, word: str) -> list[int]:
        """How often each form's cell has the word, or these words in a row."""
        plain = plain_name(word)
        counts = {cell: self._mentions_in(cell, plain) for cell in self._values}
        return [0 if cell is None else counts[cell] for cell in self._cells]

    def _mentions_in(self, cell: str, plain: str) -> int:
        if not plain or plain not in plain_name(cell):
            return 0
        if is_symbols(plain):
            return plain_name(cell).count(plain)
        if plain == plain_name(cell):
            return 1
        return sum(_mentions_in_value(value, plain) for value in self._values[cell])

    def numbered_cell(self, word: str) -> str | None:
        """A cell that gives an amount with the word."""
        plain = re.escape(plain_name(word))
        pattern = rf"{_AMOUNT}:?{plain}s?|{plain}s?[:(]?{_AMOUNT}\)?"
        for cell, values in self._values.items():
            if any(re.fullmatch(pattern, plain_name(value)) for value in values):
                return cell
        return None


def is_symbols(text: str) -> bool:
    """As `{G}{G}`, which is found wherever it stands in a cell."""
    return text.startswith("{") and text.endswith("}")


def _values_in(cell: str) -> list[str]:
    values = [value.strip() for value in re.split(_SEPARATOR, cell)]
    return [value for value in values if value] or [cell]


def _words_in(text: str) -> list[str]:
    return re.findall(_WORD, text)


def _mentions_in_value(value: str, plain: str) -> int:
    if plain_name(value) == plain:
        return 1
    words = [plain_name(word) for word in _words_in(value)]
    mentions = 0
    for start in range(len(words)):
        phrase = ""
        for word in words[start:]:
            phrase += word
            if len(phrase) >= len(plain):
                break
        if phrase == plain:
            mentions += 1
    return mentions
