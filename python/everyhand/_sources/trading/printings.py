"""Drops the set from a name where only the whole list shows that it is one."""

import re

from everyhand._sources.trading.entries import ListEntry

# `Nest Ball SVI 181`, with PH for a foil. Basic Energy may have the set Energy.
_POKEMON = re.compile(
    r"(?P<name>.+?) (?P<set>[A-Z][A-Z0-9]{1,5}(?:-[A-Z]{1,4})?|(?<=Energy )[A-Z]{0,4}Energy)"
    r" [A-Z]{0,4}[0-9]{1,4}[a-z]?(?: PH)?"
)
_BRACKETED = re.compile(r"(?P<name>.+?) \((?P<word>\w+)\)(?: \([FE]\))?")
_UPPER_SET = re.compile("[A-Z0-9_]{2,7}")
_LOWER_SET = re.compile("[a-z0-9]{3,4}")
# Flesh and Blood prints a card in several colours, and they are different cards.
_COLOURS = {"red", "yellow", "blue", "green", "black", "white", "purple", "orange", "pink", "gold"}


def without_printings(entries: list[ListEntry]) -> list[ListEntry]:
    # Without its headings, a list needs the usual sets of three letters, unlike `Gain HP 2`.
    matches = filter(None, (_POKEMON.fullmatch(entry.name) for entry in entries))
    if 2 * sum(len(match["set"]) == 3 for match in matches) > len(entries):
        entries = without_pokemon_sets(entries)
    return _without_bracketed_sets(entries)


def without_pokemon_sets(entries: list[ListEntry]) -> list[ListEntry]:
    """Leaves an entry whose set has been dropped already."""
    matches = [None if e.had_pokemon_set else _POKEMON.fullmatch(e.name) for e in entries]
    return [
        entry._replace(name=match["name"], had_pokemon_set=True) if match else entry
        for entry, match in zip(entries, matches, strict=True)
    ]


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
    return [entry._replace(name=match["name"]) if match else entry for entry, match in pairs]
