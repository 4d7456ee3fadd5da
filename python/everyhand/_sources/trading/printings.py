"""Drops the set from a name where only the whole list shows that it is one."""

import re
from dataclasses import replace

from everyhand._sources.trading.entries import ListEntry

# `Nest Ball SVI 181`, with PH for a foil. Basic Energy may have the set Energy.
_POKEMON = re.compile(
    r"(?P<name>.+?) (?P<set>[A-Z][A-Z0-9]{1,5}(?:-[A-Z]{1,4})?|(?<=Energy )Energy)"
    r" [A-Z]{0,4}[0-9]{1,4}[a-z]?(?: PH)?"
)
_POKEMON_HEADING = re.compile(r"\W*(?:pok[eé]mon|trainer|energy)\b", re.IGNORECASE)
_BRACKETED = re.compile(r"(?P<name>.+?) \((?P<word>\w+)\)(?: \([FE]\))?")
_UPPER_SET = re.compile("[A-Z0-9_]{2,7}")
_LOWER_SET = re.compile("[a-z0-9]{3,4}")
# Flesh and Blood prints a card in several colours, and they are different cards.
_COLOURS = {"red", "yellow", "blue", "green", "black", "white", "purple", "orange", "pink", "gold"}


def without_printings(entries: list[ListEntry], headings: list[str]) -> list[ListEntry]:
    return _without_bracketed_sets(_without_pokemon_sets(entries, headings))


def _without_pokemon_sets(entries: list[ListEntry], headings: list[str]) -> list[ListEntry]:
    matches = [_POKEMON.fullmatch(entry.name) for entry in entries]
    # Without its headings, a list needs the usual sets of three letters, unlike `Gain HP 2`.
    usual = sum(len(match["set"]) == 3 for match in matches if match)
    if not any(map(_POKEMON_HEADING.match, headings)) and 2 * usual <= len(entries):
        return entries
    return _renamed(entries, matches)


def _without_bracketed_sets(entries: list[ListEntry]) -> list[ListEntry]:
    matches = [_BRACKETED.fullmatch(entry.name) for entry in entries]
    matches = [m if m and m["word"].lower() not in _COLOURS else None for m in matches]
    forms = [_UPPER_SET, _LOWER_SET] if _has_lower_sets(entries, matches) else [_UPPER_SET]
    sets = [m if m and any(form.fullmatch(m["word"]) for form in forms) else None for m in matches]
    return _renamed(entries, sets)


def _has_lower_sets(entries: list[ListEntry], matches: list[re.Match[str] | None]) -> bool:
    """Whether a word such as `(war)` is a set, and not what tells `Potion (big)` from another."""
    found = [match for match in matches if match and match["word"].islower()]
    if not all(_LOWER_SET.fullmatch(match["word"]) for match in found):
        return False
    if any(entry.had_set_and_number or entry.category for entry in entries):
        return True
    if any(not match["word"].isalpha() for match in found):
        return True
    return len({match["name"].lower() for match in found}) == len(entries)


def _renamed(entries: list[ListEntry], matches: list[re.Match[str] | None]) -> list[ListEntry]:
    pairs = zip(entries, matches, strict=True)
    return [replace(entry, name=match["name"]) if match else entry for entry, match in pairs]
