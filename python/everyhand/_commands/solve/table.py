"""The tables of `solve`."""

from collections.abc import Iterator
from math import fsum
from typing import TYPE_CHECKING, TypeVar

from everyhand._base.errors import InputError
from everyhand._commands.game.effects import WithEffects
from everyhand._commands.odds.curve import Curve, fewest
from everyhand._commands.odds.table import AnswerTable, checked_number, copies_in
from everyhand._commands.solve.rows import ChartRow, OptionRow, ResultRow, by_job, labels_of
from everyhand._tables.table import KeyedTable, PlottedTable
from everyhand._tables.view import Brief, View

if TYPE_CHECKING:
    from everyhand._tables.plot_style import Picture

Row = TypeVar("Row", ResultRow, ChartRow)


class _SplitTable(AnswerTable[Row]):
    """A table that starts with a column for each `by`."""

    def _how_to_narrow(self, rows: list[Row]) -> str | None:
        return None


def _parts(key: object) -> tuple[object, ...]:
    return key if isinstance(key, tuple) else (key,)


class ResultTable(WithEffects, _SplitTable[ResultRow]):
    """A row for each result that can occur, and each answer to the `by` questions.

    Look one up as `table[1]`, or with the answers first, as `table[4, 1]`. With `vary`, the
    number of copies comes before all else.
    """

    _kind = "results"
    _row_type = ResultRow

    @property
    def mean(self) -> float:
        """The mean result. For a yes-or-no result, that is its chance."""
        return self._only_game().mean

    @property
    def deviation(self) -> float:
        """The standard deviation of the result."""
        return self._only_game().deviation

    def at_least(self, result: float) -> float:
        """The chance of this result or a higher one."""
        least = checked_number("at_least", result)
        self._only_game()
        return min(1.0, fsum(row.probability for row in self if row.result >= least))

    @property
    def fewest(self) -> int | None:
        """With `vary` and `target`, the fewest copies that reach it. None if none do."""
        return fewest(self._curve())

    def _curve(self) -> Curve | None:
        from everyhand._commands.solve.curve import curve_of

        return curve_of(self._rows)

    def _only_game(self) -> ResultRow:
        if len(jobs := by_job(self)) != 1:
            raise InputError(f"the table has {len(jobs)} games; read each one's from its rows")
        return jobs[0][0]

    def _matching(self, key: object) -> list[ResultRow]:
        return [
            row for row in self if (*copies_in(row), *labels_of(row), row.result) == _parts(key)
        ]

    def _picture(self) -> "Picture":
        from everyhand._commands.odds.curve_plot import curve_picture
        from everyhand._commands.solve.plot import results_picture

        curve = self._curve()
        return curve_picture(curve) if curve else results_picture(by_job(self))

    def _brief(self) -> Brief | None:
        from everyhand._commands.solve.brief import results_brief

        rows, *others = by_job(self)
        return None if others else results_brief(rows, self._removal)

    def _brief_of_several(self) -> Brief | None:
        from everyhand._commands.odds.brief import curve_brief

        return curve_brief(self._curve())

    def _views(self) -> Iterator[View]:
        from everyhand._commands.solve.view import result_views

        if curve := self._curve():
            yield curve.view()
            return
        for rows in by_job(self):
            yield from result_views(rows)


class OptionTable(PlottedTable[OptionRow], KeyedTable[OptionRow, int | str]):
    """A row for each option of a choice. `table[0]` is the best, and `table["fold"]` is by name."""

    _kind = "options"
    _row_type = OptionRow

    def _matching(self, key: object) -> list[OptionRow]:
        if type(key) is int:
            return self._at(key)
        return [row for row in self if row.option == str(key)]

    def _picture(self) -> "Picture":
        from everyhand._commands.solve.plot import options_picture

        return options_picture(by_job(self))

    def _views(self) -> Iterator[View]:
        from everyhand._commands.solve.view import options_view

        return map(options_view, by_job(self))


class ChartTable(_SplitTable[ChartRow]):
    """A row for each cell of a strategy chart, and each option in it.

    Look one up by the answers and the option, as `table[16, 10, "hit"]`. The answers alone give
    the option that is best most often.
    """

    _kind = "chart"
    _row_type = ChartRow

    def _matching(self, key: object) -> list[ChartRow]:
        parts = _parts(key)
        if cell := [row for row in self if labels_of(row) == parts]:
            return [max(rows, key=lambda row: row.best_share) for rows in by_job(cell)]
        asked = [*parts[:-1], *map(str, parts[-1:])]
        return [row for row in self if [*labels_of(row), row.option] == asked]

    def _picture(self) -> "Picture":
        from everyhand._commands.solve.plot import chart_picture

        return chart_picture(by_job(self))

    def _brief(self) -> Brief:
        from everyhand._commands.solve.brief import chart_brief

        return chart_brief(by_job(self)[0])

    def _views(self) -> Iterator[View]:
        from everyhand._commands.solve.charts import chart_view

        return map(chart_view, by_job(self))
