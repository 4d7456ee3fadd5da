"""A table's columns, and the role that each has been given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from everyhand._base.errors import InputError, quoted
from everyhand._base.wording import some
from everyhand._sources.names import is_playing_card, special_in
from everyhand._sources.sheets.cells import count_in, is_blank, usual_rank
from everyhand._sources.sheets.headings import kind_of


@dataclass(eq=False)
class Column:
    heading: str
    # From 1.
    place: int
    cells: list[str]
    # None for an attribute.
    role: str | None = None

    @property
    def kind(self) -> str | None:
        return kind_of(self.heading)

    @property
    def shown(self) -> str:
        return quoted(self.heading) if self.heading else str(self.place)

    @cached_property
    def filled(self) -> list[str]:
        """Its different values."""
        return [cell for cell in dict.fromkeys(self.cells) if not is_blank(cell)]

    @cached_property
    def is_mostly_filled(self) -> bool:
        return 2 * sum(not is_blank(cell) for cell in self.cells) >= len(self.cells)

    @cached_property
    def has_a_one(self) -> bool:
        return 1 in map(count_in, self.filled)

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether most values pass, so that the rest are slips. Jokers and stones fit anywhere."""
        values = [cell for cell in self.filled[:300] if not special_in(cell)]
        return 2 * sum(bool(test(cell)) for cell in values) > len(values)

    @cached_property
    def has_cards(self) -> bool:
        return self.mostly(is_playing_card)

    @cached_property
    def has_faces(self) -> bool:
        """Whether it holds ranks, and not just numbers, which could be points."""
        is_face = (usual_rank(cell) and count_in(cell) is None for cell in self.filled)
        return self.mostly(usual_rank) and any(is_face)

    @property
    def is_serial(self) -> bool:
        """Whether it numbers the rows."""
        numbers = [count for cell in self.cells if (count := count_in(cell)) is not None]
        is_counting = all(b == a + 1 for a, b in pairwise(numbers)) and numbers[:1] in ([0], [1])
        return is_counting or len(set(numbers)) == len(numbers) > 7


class Columns:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.all = columns
        self.by_role: dict[str, Column] = {}

    def free(self, *kinds: str | None) -> list[Column]:
        """The columns without a role: all of them, or those of each kind in turn."""
        free = [column for column in self.all if not column.role]
        return [c for kind in kinds for c in free if c.kind == kind] if kinds else free

    def cell(self, role: str, row: int) -> str:
        """Empty if no column has the role."""
        return self.by_role[role].cells[row] if role in self.by_role else ""

    def give(self, role: str, candidates: Sequence[Column]) -> None:
        if candidates and role not in self.by_role:
            self.by_role[role] = candidates[0]
            candidates[0].role = role

    def give_agreed(
        self, role: str, twins: Sequence[Column], read: Callable[[str], object]
    ) -> None:
        """Several columns may give one thing, if they say the same."""
        if len({tuple(read(cell) or cell.lower() for cell in c.cells) for c in twins}) > 1:
            names = some(column.shown for column in twins)
            raise InputError(f"the columns {names} each give the {role}; keep one, or rename one")
        self.give(role, twins)
        for twin in twins:
            twin.role = role

    @property
    def has_playing_cards(self) -> bool:
        """Whether the cards have ranks, unlike those of a trading-card game."""
        titles = (self.by_role.get(role) for role in ("card", "name"))
        return "rank" in self.by_role or any(c and c.has_cards for c in titles)
