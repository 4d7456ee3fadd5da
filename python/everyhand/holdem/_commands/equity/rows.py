"""The columns of `equity`."""

from dataclasses import dataclass

from everyhand._tables.columns import Int32


@dataclass(frozen=True, slots=True)
class EquityRow:
    """One player on one street. `low` and `high` bound `equity`, and are None where it is exact."""

    player: Int32
    range: str
    combos: Int32
    win: float
    tie: float
    equity: float
    deals: int
    exact: bool
    low: float | None
    high: float | None
    street: str
    board: str
    dead: str
