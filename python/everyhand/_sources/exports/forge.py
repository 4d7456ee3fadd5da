"""Forge's `.dck`: sections in square brackets, and lines such as `4 Shock|M21|1`."""

import re

from everyhand._base.errors import quoted
from everyhand._sources.exports.reading import has_line, refuse
from everyhand._sources.sections import section_named
from everyhand._sources.text import Locate
from everyhand._sources.trading.entries import ListEntry, tidy_lines
from everyhand._sources.trading.lines import COUNT_FIRST

# These hold settings, and no cards.
_SETTINGS = ("Metadata", "General", "Shop", "Quest", "Duel")


def read(text: str, at: Locate) -> list[ListEntry] | None:
    has_sets = has_line(text, r"\[main\]$") and has_line(text, r"[0-9]+ [^|\n]+\|")
    if not (has_sets or has_line(text, r"\[metadata\]$")):
        return None
    entries, section = [], _SETTINGS[0]
    for number, line in enumerate(tidy_lines(text), start=1):
        card = COUNT_FIRST.fullmatch(line)
        if heading := re.fullmatch(r"\[([\w ]{1,40})\]", line):
            section = section_named(heading[1]) or heading[1].title()
        elif section in _SETTINGS and card:
            refuse(at, number, f"{quoted(line)} is in no part of the deck; put it under [Main]")
        elif section in _SETTINGS or not line or line.startswith(("#", ";", "//")):
            continue
        # A plus marks a foil.
        elif card and (name := card["rest"].partition("|")[0].rstrip("+ ")):
            entries.append(ListEntry(number, line, int(card["count"]), name, section=section))
        else:
            refuse(at, number, f"{quoted(line)} is not a count and a name; write it as 4 Shock")
    return entries
