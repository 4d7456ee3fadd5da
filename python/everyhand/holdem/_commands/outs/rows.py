"""The columns of `holdem outs`."""

from dataclasses import dataclass

from everyhand._tables.columns import Int32


@dataclass(frozen=True, slots=True)
class OutsRow:
    """The chance of one event by one street. Where `event` is "card", that `card` comes next."""

    event: str
    street: str
    probability: float
    rule_of_thumb: float | None = None
    refined_rule: float | None = None
    pays: bool | None = None
    exact: bool = True
    low: float | None = None
    high: float | None = None
    # Only in the rows of cards.
    card: str | None = None
    makes: str | None = None
    improves: bool | None = None
    out: bool | None = None
    result: str | None = None
    ahead: float | None = None
    tied: float | None = None
    # The same in every row.
    outs: Int32 | None = None
    unseen: Int32 = 0
    standing: str | None = None
    pot: float | None = None
    call: float | None = None
    needed: float | None = None
    verdict: str | None = None
    cards: str = ""
    board: str = ""
    dead: str = ""
    against: str = ""
    target: str = ""
    name: str = ""
    category: str = ""
    grade: str | None = None
