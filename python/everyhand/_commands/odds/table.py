"""The table of `odds`."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from everyhand._base.errors import InputError
from everyhand._commands.odds.rows import Answer, OddsRow, answer_types
from everyhand._commands.odds.view import views
from everyhand._tables.columns import Cell, declared_types, from_stored
from everyhand._tables.table import KeyedTable, PlottedTable
from everyhand._tables.view import View

if TYPE_CHECKING:
    from everyhand._tables.plot_style import Picture

_TYPES = {bool: "bool", int: "int64", type(None): "int64", str: "string"}


class OddsTable(PlottedTable[OddsRow], KeyedTable[OddsRow, Answer | tuple[Answer, ...]]):
    """A row for each draw size and outcome that can occur. A lone yes-or-no question has both.

    Look one up by its answers, as `table[True]` or `table[15, "4-3-3-3"]`. With several draw
    sizes, put the size first.
    """

    _kind = "odds"
    _row_type = OddsRow

    def _matching(self, key: object) -> list[OddsRow]:
        answers = key if isinstance(key, tuple) else (key,)
        found = []
        for row in self:
            own = [answer for _, answer in row._answers]
            if list(answers) not in (own, [row.draw, *own]):
                continue
            # In Python, True equals 1.
            if not any(map(_is_truth_for_number, reversed(answers), reversed(own))):
                found.append(row)
        if not found and self and answer_types(self._rows[0]) == [int] and isinstance(key, bool):
            raise InputError(
                f"the answer is a number, so no row is {key}; look one up as table[1], "
                'or ask a yes-or-no question, such as "count(A) >= 1"'
            )
        return found

    def _how_to_narrow(self, rows: list[OddsRow]) -> str | None:
        if len({row.draw for row in rows}) == 1:
            return None
        key = ", ".join(map(repr, (rows[0].draw, *(answer for _, answer in rows[0]._answers))))
        return f"the table has several draw sizes; name one, as in table[{key}]"

    def _declared(self) -> dict[str, str]:
        answers: dict[str, str] = {}
        for name, answer in (pair for row in self for pair in row._answers):
            column = _TYPES[type(answer)]
            if answers.setdefault(name, column) != column:
                raise InputError(
                    f"the column {name} has answers of different types in these tables; "
                    "read one at a time, or give the questions different names"
                )
        fixed = declared_types(OddsRow)
        return {"draw": fixed["draw"]} | answers | fixed

    def _columns(self) -> dict[str, list[Cell]]:
        return {name: [getattr(row, name, None) for row in self] for name in self._declared()}

    @classmethod
    def _from_stored(cls, columns: dict[str, list[Any]]) -> Iterable[OddsRow]:
        names = {text: list(json.loads(text)) for text in set(columns["questions"])}
        answers = [
            tuple((name, columns[name][at]) for name in names[text])
            for at, text in enumerate(columns["questions"])
        ]
        return map(OddsRow, *from_stored(declared_types(OddsRow), columns).values(), answers)

    def _picture(self) -> "Picture":
        from everyhand._commands.odds.plot import picture_of

        return picture_of(list(self))

    def _views(self) -> Iterator[View]:
        return views(self)


def _is_truth_for_number(key: object, answer: Answer) -> bool:
    return isinstance(key, bool) and not isinstance(answer, bool)
