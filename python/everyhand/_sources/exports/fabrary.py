"""FaBrary's export for Flesh and Blood: a list between the hero's details and a link."""

import re

from everyhand._cards.card import merged_tags
from everyhand._sources.exports.reading import has_line
from everyhand._sources.text import Locate
from everyhand._sources.trading import list_entries
from everyhand._sources.trading.entries import ListEntry, tidy_lines

_CREDIT = "(?:made|deck built) with .{0,20}fabrary|see the full deck @"
_DETAIL = "(?:name|hero|format|class|weapons?|equipment):"


def read(text: str, at: Locate) -> list[ListEntry] | None:
    if not (has_line(text, _CREDIT) or (has_line(text, _DETAIL) and has_line(text, "deck cards$"))):
        return None
    lines = tidy_lines(text)
    # The older layout has a bare title above the class, and counts in brackets.
    title_end = next((index for index, line in enumerate(lines) if line.startswith("Class:")), 0)
    listed = [
        ""
        if index < title_end or has_line(line, f"{_CREDIT}|{_DETAIL}")
        else re.sub(r"^[\[(]([0-9]+)[])] ", r"\1 ", line)
        for index, line in enumerate(lines)
    ]
    entries = list_entries(listed, at)
    return entries and list(map(_tagged_by_pitch, entries))


def _tagged_by_pitch(entry: ListEntry) -> ListEntry:
    pitch = re.findall(r"\((red|yellow|blue)\)$", entry.name.lower())
    return entry._replace(tags=merged_tags(entry.tags, tuple(pitch)))
