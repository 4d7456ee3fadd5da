"""The entries of a list, each with its count, name and tags."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from everyhand._cards.card import QUOTED, Value
from everyhand._sources.names import cards_in, is_cardlike, is_playing_card, joker_or_stone, tidied
from everyhand._sources.sections import COMMANDER, MAIN

# A Commander deck has this many cards with its commanders.
WITH_COMMANDERS = 100
_MOST_PLAIN_ENTRIES = 100


class ListEntry(NamedTuple):
    """Some copies of a named card. Every reader of lists gives these."""

    line: int
    text: str
    count: int | None = None  # type: ignore[assignment]
    name: str = ""
    tags: tuple[str, ...] = ()
    # The first of its categories in square brackets.
    category: str = ""
    # None while only the headings above it can tell.
    section: str | None = None
    attributes: tuple[tuple[str, Value], ...] = ()
    had_set_and_number: bool = False
    had_pokemon_set: bool = False

    @property
    def is_named(self) -> bool:
        """Whether it has a count and a name that cannot be taken for cards."""
        if self.count is None or is_playing_card(self.text.partition(" #")[0]):
            return False
        if self.name.startswith('"'):
            return re.fullmatch(QUOTED, self.name) is not None
        is_notation = bool(cards_in(self.name)) and not self.name.isalpha()
        is_word = re.search(r"[^\W\d_]", self.name) is not None
        return is_word and not (is_notation or joker_or_stone(self.name) or is_cardlike(self.name))


def copies_in(entries: Iterable[ListEntry]) -> int:
    return sum(entry.count or 0 for entry in entries)


def tidy_lines(text: str) -> list[str]:
    return [line and tidied(line) for line in text.split("\n")]


def may_hold_commander(entries: list[ListEntry]) -> bool:
    """Whether the main deck looks like a whole Commander deck. Some sites do not mark theirs."""
    main = [entry for entry in entries if entry.section == MAIN]
    if any(entry.section == COMMANDER for entry in entries):
        return False
    return copies_in(main) == WITH_COMMANDERS and is_singleton(main)


def is_singleton(entries: list[ListEntry]) -> bool:
    return 2 * sum(entry.count == 1 for entry in entries) > len(entries)


def plain_entries(text: str) -> list[ListEntry] | None:
    """Those of a line such as `4 ash, 56 other`, or None if it holds more than counts and words.

    The full reader gives the same, but compiling its patterns takes longer than most questions.
    """
    items = text.split(", ")
    if not 1 < len(items) <= _MOST_PLAIN_ENTRIES:
        return None
    entries = []
    for item in items:
        match = re.fullmatch("([0-9]{1,4})((?: [A-Za-z]{2,30}){1,9})", item)
        if not match:
            return None
        entries.append(ListEntry(1, item, int(match[1]), match[2].strip(), section=MAIN))
    return entries if all(entry.is_named for entry in entries) else None
