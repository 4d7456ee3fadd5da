"""The table of `odds`."""

import json
from collections.abc import Iterable, Iterator
from math import fsum
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

from everyhand._base.errors import InputError, quoted
from everyhand._commands.odds.curve import fewest, point_of
from everyhand._commands.odds.odds_curve import curve_of, curve_views
from everyhand._commands.odds.rows import Answer, OddsRow, WithAnswers, answer_types, by_job
from everyhand._commands.odds.view import views
from everyhand._tables.columns import Cell, declared_types, from_stored
from everyhand._tables.table import KeyedTable, PlottedTable
from everyhand._tables.varied import varied_columns
from everyhand._tables.view import Brief, View

if TYPE_CHECKING:
    from everyhand._tables.plot_style import Picture

Row = TypeVar("Row", bound=WithAnswers)

_TYPES = {bool: "bool", int: "int64", float: "float64", str: "string"}


class AnswerTable(PlottedTable[Row], KeyedTable[Row, Answer | tuple[Answer, ...]]):
    """A table that has a column for each question, after `draw` if it has that."""

    def _matching(self, key: object) -> list[Row]:
        answers = key if isinstance(key, tuple) else (key,)
        found = []
        for row in self:
            own = [answer for _, answer in row._answers]
            copies = copies_in(row)
            if list(answers) not in (own, [*copies, *own], [*copies, row.draw, *own]):
                continue
            # In Python, True equals 1.
            if not any(map(_is_truth_for_number, reversed(answers), reversed(own))):
                found.append(row)
        if isinstance(key, bool) and self and answer_types(self._rows[0]) in ([int], [float]):
            raise InputError(
                f"the answer is a number, so no row is {key}; look one up as table[1], "
                'or ask a yes-or-no question, such as "count(A) >= 1"'
            )
        return found

    def _how_to_narrow(self, rows: list[Row]) -> str | None:
        first, has_sizes = rows[0], len({row.draw for row in rows}) > 1
        leading = [*copies_in(first), first.draw] if has_sizes else copies_in(first)
        if not leading:
            return None
        key = ", ".join(map(repr, (*leading, *(answer for _, answer in first._answers))))
        several = "draw sizes" if has_sizes else "numbers of copies"
        return f"the table has several {several}; name one, as in table[{key}]"

    def _declared(self) -> dict[str, str]:
        columns: dict[str, str | None] = {}
        for name, answer in (pair for row in self for pair in row._answers):
            own = _TYPES.get(type(answer))
            if own and columns.get(name) not in (None, own):
                raise InputError(
                    f"the column {name} has answers of different types in these tables; "
                    "read one at a time, or give the questions different names"
                )
            columns[name] = own or columns.get(name)
        answers = {name: own or "int64" for name, own in columns.items()}
        fixed = declared_types(self._row_type)
        leading = {"draw": fixed["draw"]} if "draw" in fixed else {}
        return leading | answers | fixed

    def _columns(self) -> dict[str, list[Cell]]:
        columns = {name: [getattr(row, name, None) for row in self] for name in self._declared()}
        return columns | varied_columns(columns.get("varied", ()), columns)

    @classmethod
    def _from_stored(cls, columns: dict[str, list[Any]]) -> Iterable[Row]:
        names = {text: list(json.loads(text)) for text in set(columns["questions"])}
        answers = [
            tuple((name, columns[name][at]) for name in names[text])
            for at, text in enumerate(columns["questions"])
        ]
        fixed = from_stored(declared_types(cls._row_type), columns)
        return map(cls._row_type, *fixed.values(), answers)


def _is_truth_for_number(key: object, answer: Answer) -> bool:
    return isinstance(key, bool) and not isinstance(answer, bool)


def copies_in(row: WithAnswers) -> list[int]:
    """The row's number of copies, if it is from `vary`. That comes first in its key."""
    point = point_of(getattr(row, "varied", None))
    return [point[1]] if point else []


def checked_number(method: str, number: object) -> float:
    if not isinstance(number, Real):
        raise InputError(f"{method} takes a number, not {quoted(number)}")
    return number  # type: ignore[return-value]


class NumberTable(AnswerTable[Row]):
    """A table of draws, which has summaries if it answers one question with a number."""

    @property
    def mean(self) -> float:
        """The mean answer, among the draws that have one. For yes or no, that is its chance."""
        chances = self._chances()
        if not chances:
            raise InputError("no draw has a number, so there is no mean")
        return fsum(n * chance for n, chance in chances.items()) / fsum(chances.values())

    def at_least(self, number: float) -> float:
        """The chance that the answer is this number or more."""
        least = checked_number("at_least", number)
        return min(1.0, fsum(chance for n, chance in self._chances().items() if n >= least))

    def _chances(self) -> dict[float, float]:
        if any(answer_types(row) not in ([int], [float], [bool]) for row in self):
            raise InputError("mean and at_least need one question whose answer is a number")
        chances = {row._answers[0][1]: row.probability for row in self}
        if len({row.job for row in self}) != 1 or len(chances) < len(self):
            raise InputError(
                "mean and at_least need one deck and one draw size; ask for one, or use to_pandas()"
            )
        return {n: chance for n, chance in chances.items() if isinstance(n, int | float)}


class OddsTable(NumberTable[OddsRow]):
    """A row for each draw size and outcome that can occur. A lone yes-or-no question has both.

    Look one up by its answers, as `table[True]` or `table[15, "4-3-3-3"]`. With several draw
    sizes, put the size first. With `vary`, the number of copies comes before all else.
    """

    _kind = "odds"
    _row_type = OddsRow

    @property
    def fewest(self) -> int | None:
        """With `vary` and `target`, the fewest copies that reach it. None if none do."""
        return fewest(curve_of(self._rows))

    def _picture(self) -> "Picture":
        from everyhand._commands.odds.curve_plot import curve_picture
        from everyhand._commands.odds.plot import picture_of

        curve = curve_of(self._rows)
        return curve_picture(curve) if curve else picture_of(self._rows)

    def _brief(self) -> Brief | None:
        from everyhand._commands.odds.brief import odds_brief

        # A command without `vary` would not repeat a curve of one point.
        return self._brief_of_several() or odds_brief(list(by_job(self)))

    def _brief_of_several(self) -> Brief | None:
        from everyhand._commands.odds.brief import curve_brief

        return curve_brief(curve_of(self._rows))

    def _views(self) -> Iterator[View]:
        curve = curve_of(self._rows)
        return curve_views(curve, self._rows) if curve else views(self)
