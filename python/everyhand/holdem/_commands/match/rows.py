"""The columns of `match`, and the points of its plot."""

from dataclasses import dataclass

from everyhand._tables.columns import Int32

# The hands played so far, and the chips that each entrant has won in them.
Point = tuple[int, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class MatchRow:
    """How one bot did. `games`, `wins` and `place` are None outside tournaments."""

    seat: Int32
    bot: str
    bb_per_100: float
    exact: bool
    low: float
    high: float
    vpip: float
    pfr: float
    aggression: float | None
    hands: int
    faults: int
    games: int | None
    wins: float | None
    place: float | None
