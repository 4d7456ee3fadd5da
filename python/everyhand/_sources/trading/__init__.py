"""Reads lists of named cards, as trading-card sites export them and as people type them.

`prices` drops any prices. `groups` splits the lines at headings and blank lines, and `lines` reads
each line's count, name and tags into `entries`. `leaders` and `main_deck` then decide which are the
deck, `printings` drops the set codes, and `headings` adds tags. `uncounted` reads names without
counts.
"""

import re
from collections import Counter
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import counted, some
from everyhand._cards.card import QUOTED, Card, Traits, card_of, changed, check_size, merged_tags
from everyhand._cards.notation import COLOURED_JOKER, read_cards
from everyhand._sources.foreign import check_not_collection
from everyhand._sources.names import is_cardlike, joker_or_stone
from everyhand._sources.sections import MAIN
from everyhand._sources.text import MAX_ROWS, Locate
from everyhand._sources.trading.entries import (
    ListEntry,
    copies_in,
    may_hold_commander,
    plain_entries,
    tidy_lines,
)


class NameList(NamedTuple):
    cards: tuple[Card, ...]
    # How many cards of each other section were left out.
    left_out: Counter[str]
    may_hold_commander: bool

    def notes(self, source: str) -> tuple[Note, ...]:
        read = f"{source}: read {counted(len(self.cards), 'card')} by name, without ranks or suits."
        notes = [Note(read, NoteKind.READING)]
        if self.left_out:
            parts = (f"{copies:,} in {section}" for section, copies in self.left_out.items())
            notes.append(Note(f"{source}: left out {some(parts)}."))
        if self.may_hold_commander:
            fact = f"{source}: all 100 cards are drawn from"
            notes.append(Note(f"{fact}; if one is your commander, put *CMDR* after its name."))
        return tuple(notes)


def read_names(text: str, at: Locate, *, is_typed: bool = False) -> NameList | None:
    """None if the text is not meant as a list of names."""
    if is_typed and (plain := plain_entries(text)):
        return name_list(plain, at)
    entries = list_entries(tidy_lines(text), at, is_typed=is_typed)
    return None if entries is None else name_list(entries, at)


def list_entries(lines: list[str], at: Locate, *, is_typed: bool = False) -> list[ListEntry] | None:
    """The cards of a list, each with its section. None if the lines are no list of names."""
    # Imported here, since a plain typed list needs none of their patterns.
    from everyhand._sources.trading.groups import Start, read_groups
    from everyhand._sources.trading.headings import tagged_by_headings
    from everyhand._sources.trading.main_deck import placed_entries
    from everyhand._sources.trading.prices import without_prices
    from everyhand._sources.trading.printings import without_printings

    lines = without_prices(lines, at)
    groups = read_groups(lines, is_typed=is_typed and len(lines) == 1)
    entries = [entry for group in groups for entry in group.entries]
    named = [entry for entry in entries if entry.is_named]
    odd = [entry for entry in entries if not (entry.is_named or joker_or_stone(entry.name))]
    if len(named) < max(len(odd), 1) or (odd and all(map(_suits_playing_cards, named))):
        return None
    if len(entries) > MAX_ROWS:
        with at(entries[MAX_ROWS].line):
            raise InputError(f"a list has at most {MAX_ROWS:,} entries; delete some")
    if odd:
        with at(odd[0].line):
            raise InputError(_mixture(odd[0], named[0]))
    after_blanks = {group.line for group in groups if group.start is Start.BLANK_LINE}
    return tagged_by_headings(without_printings(placed_entries(groups, at)), lines, after_blanks)


def _suits_playing_cards(entry: ListEntry) -> bool:
    return entry.name.startswith('"') or COLOURED_JOKER.fullmatch(entry.name) is not None


def _mixture(odd: ListEntry, named: ListEntry) -> str:
    if odd.count is None and not is_cardlike(odd.text):
        return (
            f"{quoted(odd.text)} has no count, which each entry in a list of names needs; add one, "
            'start a title with #, or put a name that has a comma in "double quotes"'
        )
    return (
        f"{quoted(odd.text)} looks like a playing card, but {quoted(named.name)} is not a card; "
        'correct it, or put each name in "double quotes" after its count'
    )


def name_list(entries: list[ListEntry], at: Locate) -> NameList:
    """The cards of the main deck. Entries with one name add up, and share their tags."""
    if main := [entry for entry in entries if entry.section == MAIN]:
        with at(main[-1].line):
            check_not_collection(copies_in(main), len({e.name for e in main}))
    copies: Counter[str] = Counter()
    left_out: Counter[str] = Counter()
    cards: dict[str, Card] = {}
    for entry in entries:
        if not entry.count:
            continue
        if entry.section != MAIN:
            left_out[entry.section or ""] += entry.count
            continue
        with at(entry.line):
            card = joker_or_stone(entry.name) or _named(entry.name)
            key = card.lower()
            card = cards.get(key, card)
            cards[key] = changed(
                card, tags=merged_tags(card.tags, entry.tags), attributes=entry.attributes
            )
            copies[key] += entry.count
            check_size(copies.total())
    if not cards and left_out:
        with at(entries[0].line):
            raise InputError("no card is in the main deck; put the heading Deck above its cards")
    listed = tuple(cards[key] for key in copies.elements())
    return NameList(listed, left_out, may_hold_commander(entries))


def _named(name: str) -> Card:
    return read_cards(name)[0] if re.fullmatch(QUOTED, name) else card_of(Traits(name=name))
