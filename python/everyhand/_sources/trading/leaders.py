"""Finds commanders and leaders under headings that could also be cards, or kinds of card."""

from everyhand._base.errors import InputError, quoted
from everyhand._sources.sections import (
    COMMANDER,
    COMPANION,
    LEADER,
    is_leader_heading,
    section_named,
)
from everyhand._sources.text import Locate
from everyhand._sources.trading.entries import WITH_COMMANDERS, ListEntry, copies_in
from everyhand._sources.trading.groups import Group

MOST_COMMANDERS = 2
# The size of a deck with the cards that lead it. One Piece has a leader and 50 others.
_WHOLE_SIZES = {COMMANDER: WITH_COMMANDERS, COMPANION: 61, LEADER: 51}


def place_leaders(groups: list[Group], at: Locate) -> None:
    entries = [entry for group in groups for entry in group.entries]
    size, has_a_line_each = copies_in(entries), len({e.line for e in entries}) == len(entries)
    for group in groups:
        if is_leader_heading(group.heading):
            _place_leader(group, size)
        elif has_a_line_each and group.section not in (COMMANDER, COMPANION):
            _follow_counted_heading(group, size, at)


def _place_leader(group: Group, size: int) -> None:
    """Above several cards, Leader is a kind of card in the deck, unless the deck's size says no."""
    is_lone = group.size == 1 or size == _WHOLE_SIZES[LEADER]
    if is_lone and group.entries and group.entries[0].count == 1:
        group.entries[0] = group.entries[0]._replace(section=LEADER)


def _follow_counted_heading(group: Group, size: int, at: Locate) -> None:
    """A line such as `1 COMMANDER` above that many cards. A game may have a card of that name."""
    for index, heading in enumerate(group.entries):
        count, section = heading.count or 0, _section_led_by(heading)
        if not section or not 0 < count <= MOST_COMMANDERS:
            continue
        below = group.entries[index + 1 : index + 1 + count]
        if [entry.count for entry in below] != [1] * count:
            continue
        stands_out = heading.name.isupper() and not below[0].name.isupper()
        # Where every heading has a count, the counts add up to twice the deck.
        if stands_out or _WHOLE_SIZES[section] in (size - count, size / 2):
            placed = [entry._replace(section=section) for entry in below]
            group.entries[index : index + 1 + count] = placed
        elif len(group.entries) == 1 + count and group.size < size:
            with at(heading.line):
                raise InputError(
                    f"{quoted(heading.text)} may be a card, or the heading of what is below it; "
                    f'write a heading as {section}:, or put the name in "double quotes"'
                )


def _section_led_by(entry: ListEntry) -> str | None:
    if entry.section or not entry.name.rstrip(":").isalpha():
        return None
    section = LEADER if is_leader_heading(entry.name) else section_named(entry.name.rstrip(":"))
    return section if section in _WHOLE_SIZES else None
