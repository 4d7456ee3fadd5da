"""The blinds that a run has yet to meet, as far as the game shows them."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from everyhand._base.wording import harmless
from everyhand._sources.saves.blinds import BLINDS, Blind
from everyhand._sources.saves.lua import at
from everyhand.balatro._position import Position
from everyhand.balatro._saved import PLACES, chosen_blind, next_place

# The game has not drawn it yet. It asks what most bosses do, and has no effect.
_UNKNOWN_BOSS = Blind("Boss Blind", "")
_USUAL = dict(zip(PLACES, (BLINDS["small"], BLINDS["big"], _UNKNOWN_BOSS), strict=True))
# The tags whose names do not follow from their keys in a save.
_TAG_NAMES = {"holo": "Holographic", "skip": "Speed", "d_six": "D6", "top_up": "Top-up"}


class Stop(NamedTuple):
    ante: int
    # One of `PLACES`.
    place: str
    blind: Blind
    tag: str | None = None
    is_under_way: bool = False


def schedule(position: Position, ante: int | None, named: Blind | None) -> Iterator[Stop]:
    """Without end. An `ante` sets the save's own blinds aside.

    A `named` boss ends the first ante, and any other named blind starts it.
    """
    first = _saved_ante(position) if ante is None else _usual_ante(ante)
    if named and _place_of(named) == "Boss":
        if first[-1].blind != named:
            first[-1] = Stop(first[-1].ante, "Boss", named)
    elif named:
        start = PLACES.index(_place_of(named))
        first = [stop for stop in first if PLACES.index(stop.place) >= start]
    yield from first
    for later in count(first[-1].ante + 1):
        yield from _usual_ante(later)


def _usual_ante(ante: int) -> list[Stop]:
    return [Stop(ante, place, blind) for place, blind in _USUAL.items()]


def _place_of(blind: Blind) -> str:
    return {"": "Small", "small": "Small", "big": "Big"}.get(blind.key, "Boss")


def _saved_ante(position: Position) -> list[Stop]:
    saved, tables = position.saved, position.loaded.tables
    ante = 1 if saved.ante is None else saved.ante
    resets = at(tables.game, "round_resets") if tables else None
    start = _place_of(saved.build.blind) if position.round else next_place(resets)
    if start is None:
        # Just after a boss, the save still has the last ante's blinds and tags.
        return _usual_ante(ante)
    stops = [
        Stop(ante, place, _chosen(resets, place), _tag(at(resets, "blind_tags", place)))
        for place in PLACES[PLACES.index(start) :]
    ]
    if position.round:
        blind = saved.build.blind if saved.build.blind.name else _USUAL[start]
        stops[0] = Stop(ante, start, blind, is_under_way=True)
    return stops


def _chosen(resets: object, place: str) -> Blind:
    return chosen_blind(resets, place) if at(resets, "blind_choices", place) else _USUAL[place]


def _tag(key: object) -> str | None:
    if not isinstance(key, str) or not key:
        return None
    word = harmless(key).removeprefix("tag_")
    return f"{_TAG_NAMES.get(word) or word.replace('_', ' ').title()} Tag"
