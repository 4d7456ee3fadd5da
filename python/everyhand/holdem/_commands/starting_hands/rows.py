"""The columns of `starting_hands`."""

from dataclasses import dataclass

from everyhand._tables.columns import Int32


@dataclass(frozen=True, slots=True)
class StartingHandRow:
    """One starting hand. `low` and `high` bound `equity`, and are None where it is exact."""

    hand: str
    win: float
    tie: float
    equity: float
    exact: bool
    low: float | None
    high: float | None
    sklansky_group: Int32 | None
    position: str
    opponents: Int32
    deals: int
