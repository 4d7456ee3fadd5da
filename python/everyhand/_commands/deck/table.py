"""The table of `deck`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from everyhand._base.wording import counted
from everyhand._cards.card import CODES, JOKER, RANKS, STONE, SUITS
from everyhand._tables.columns import Int32
from everyhand._tables.table import Table
from everyhand._tables.view import View

_SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_HIGH_TO_LOW = RANKS[::-1]


@dataclass(frozen=True, slots=True)
class DeckRow:
    """One distinct card. `rank` and `suit` are as printed, and None for a joker or a stone."""

    card: str
    rank: str | None
    suit: str | None
    count: Int32
    deck: str
    rules: str


class DeckTable(Table[DeckRow]):
    """A row for each distinct card, in the deck's order. It prints as a rank-by-suit grid."""

    _kind = "deck"
    _row_type = DeckRow

    def _views(self) -> Iterator[View]:
        """One grid for each deck, since a table read from a folder holds several."""
        rows: list[DeckRow] = []
        for row in self:
            if rows and not _follows(rows[-1], row):
                yield _grid(rows)
                rows = []
            rows.append(row)
        if rows:
            yield _grid(rows)


def _follows(last: DeckRow, row: DeckRow) -> bool:
    return (last.deck, last.rules) == (row.deck, row.rules) and CODES[last.card] < CODES[row.card]


def _grid(rows: Sequence[DeckRow]) -> View:
    copies = Counter({row.card: row.count for row in rows})
    lines = []
    for mark, label in (("", ""), (":wild", "wild ")):
        for suit in SUITS:
            if any(counts := [copies[rank + suit + mark] for rank in _HIGH_TO_LOW]):
                name = label + _SUIT_NAMES.get(suit, f"suit {suit}")
                lines.append(_line(name.capitalize(), counts, sum(counts)))
    for name, card in (("Jokers", JOKER), ("Stones", STONE)):
        if copies[card]:
            lines.append([name, *[""] * len(RANKS), f"{copies[card]:,}"])
    by_rank = [sum(row.count for row in rows if row.rank == rank) for rank in _HIGH_TO_LOW]
    return View(
        title=f"{rows[0].deck}: {counted(copies.total(), 'card')} ({rows[0].rules})",
        headers=["Suit", *_HIGH_TO_LOW, "Total"],
        rows=[*lines, _line("Total", by_rank, copies.total())],
    )


def _line(name: str, counts: Sequence[int], total: int) -> list[str]:
    return [name, *(f"{count:,}" if count else "." for count in [*counts, total])]
