"""Finds a card's place in a file by its name or its id."""

import re
from collections.abc import Iterable
from typing import Any
from unicodedata import normalize

from msgspec import Struct

from everyhand._base.values import near_miss

Record = dict[str, Any]
# Where a record starts and ends in the file, or the record itself.
Place = tuple[int, int] | Record

# Accents, and the signs in which lists differ. Others, as in `+2 Mace`, tell cards apart.
_IGNORED = re.compile("[\\s\u0300-\u036f'\u2018\u2019\"\u201c\u201d,./\u2010-\u2015-]")
# Ids and names share one table, and the key of a name has no spaces.
_ID = " "
_ENERGIES = {"G": "Grass", "R": "Fire", "W": "Water", "L": "Lightning", "P": "Psychic"}
_ENERGIES |= {"F": "Fighting", "D": "Darkness", "M": "Metal", "Y": "Fairy"}


class Entry(Struct, array_like=True, frozen=True, gc=False):
    name: str
    place: Place
    # Of the cards that answer to a key, the first with the lowest number is meant.
    priority: int
    is_by_id: bool = False


class Index(Struct):
    entries: dict[str, Entry] = {}
    # The later records of a name, in a game whose cards of one name may differ.
    namesakes: dict[str, list[Place]] = {}

    def add(
        self, entry: Entry, aliases: Iterable[str], ids: Iterable[object], *, is_unique: bool
    ) -> None:
        """A card's own name comes before another's alias, and its own id is the first of `ids`.

        `is_unique` says that the game has only one card of each name, as Magic does.
        """
        key = _key(entry.name)
        if not is_unique and key in self.entries and self.entries[key].priority == entry.priority:
            self.namesakes.setdefault(key, []).append(entry.place)
        self._offer(key, entry)
        for alias in aliases:
            self._offer(_key(alias), Entry(entry.name, entry.place, entry.priority + 1))
        for at, number in enumerate(map(str, ids)):
            if number.isdecimal():
                priority = entry.priority + min(at, 1)
                self._offer(_id_key(number), Entry(entry.name, entry.place, priority, True))

    def _offer(self, key: str, entry: Entry) -> None:
        known = self.entries.get(key)
        if known is None or entry.priority < known.priority:
            self.entries[key] = entry

    def find(self, name: str) -> Entry | None:
        """A file may list a two-faced card by its front alone."""
        keys = [_key(name), _id_key(name), _key(front_of(name)), *map(_key, _energy_names(name))]
        return next(filter(None, map(self.entries.get, keys)), None)

    def places(self, entry: Entry) -> list[Place]:
        """Of all the records that the entry's card may be."""
        others = [] if entry.is_by_id else self.namesakes.get(_key(entry.name), [])
        return [entry.place, *others]

    def nearest(self, name: str) -> str | None:
        if name.isdecimal():
            return None
        key = _key(name)
        # Comparing it with every name of a large file would take seconds.
        ends = (k for k in self.entries if k[:2] == key[:2] or k[-3:] == key[-3:])
        guess = near_miss(key, ends if len(self.entries) > 2_000 else self.entries)
        return self.entries[guess].name if guess else None


def front_of(name: str) -> str:
    return re.split(r" / |//", name)[0].strip()


def _energy_names(name: str) -> list[str]:
    """Pokémon TCG Live writes `Basic {R} Energy` for what others call Fire Energy."""
    energy = re.fullmatch(r"(?:Basic )?(?:\{([A-Z])\}|(\w+)) Energy", name)
    kind = energy and (energy[2] or _ENERGIES.get(energy[1]))
    return [f"Basic {kind} Energy", f"{kind} Energy"] if kind in _ENERGIES.values() else []


def _key(name: str) -> str:
    folded = name.lower() if name.isascii() else normalize("NFKD", name).casefold()
    return _IGNORED.sub("", folded.replace("\u00e6", "ae"))


def _id_key(number: str) -> str:
    return _ID + number.lstrip("0")
