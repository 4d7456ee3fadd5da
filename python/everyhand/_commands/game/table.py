"""The tables of `game`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError
from everyhand._base.values import choose
from everyhand._cards.category import Category
from everyhand._commands.game.effects import WithEffects
from everyhand._commands.game.rows import GameRow, HoldRow, by_pay_table
from everyhand._commands.game.view import game_views, hold_views
from everyhand._tables.table import KeyedTable, PlottedTable, RankedTable
from everyhand._tables.view import Brief, View

if TYPE_CHECKING:
    from everyhand._tables.plot_style import Picture


class GameTable(WithEffects, PlottedTable[GameRow], KeyedTable[GameRow, Category | str]):
    """A row for each category of each pay table. Look one up as `table["flush"]`."""

    _kind = "game"
    _row_type = GameRow

    @property
    def payback(self) -> Fraction:
        """The exact mean return on a stake of 1, if there is only one pay table."""
        if len(tables := by_pay_table(self)) != 1:
            raise InputError(f"there are {len(tables)} pay tables; read payback from the rows")
        return Fraction(tables[0][0].payback_fraction)

    @property
    def house_edge(self) -> Fraction:
        """1 minus the payback."""
        return 1 - self.payback

    def _matching(self, key: object) -> list[GameRow]:
        name = str(key) if isinstance(key, Category) else key
        category = choose("category", name, {row.category: row.category for row in self})
        return [row for row in self if row.category == category]

    def _picture(self) -> "Picture":
        from everyhand._commands.game.plot import picture_of

        return picture_of(list(self))

    def _brief(self) -> Brief:
        from everyhand._commands.game.brief import game_brief

        return game_brief(by_pay_table(self), self._removal)

    def _views(self) -> Iterator[View]:
        return game_views(self)


class HoldTable(RankedTable[HoldRow]):
    """A row for each hold of a hand, best first. `table[0]` is the best."""

    _kind = "holds"
    _row_type = HoldRow

    def _views(self) -> Iterator[View]:
        return hold_views(self)
