"""The columns of `discard`."""

from dataclasses import dataclass

from everyhand._tables.columns import Int32

# The `low` and `high` of a chance that leaves out a mod, which could make it anything.
ANY_CHANCE = (0.0, 1.0)


@dataclass(frozen=True, slots=True)
class DiscardRow:
    """One choice of cards to throw for one target. `low` and `high` are None where it is exact.

    For the best choice of a single discard, `also_makes` is a JSON object: the chance that the
    hand then contains each other category.
    """

    target: str
    discards: Int32
    choice: Int32
    discard: str
    probability: float
    exact: bool
    low: float | None
    high: float | None
    deck: str
    hand: str
    hand_size: Int32
    pile: str
    rules: str
    also_makes: str | None
