"""The columns of `odds`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING

from everyhand._tables.columns import Exact, Int32

# None comes of the lowest of no cards.
Answer = int | float | bool | str | None


class WithAnswers:
    """A row that has an attribute for each question."""

    __slots__ = ()
    if TYPE_CHECKING:
        # At run time these would come first among the columns of each subclass.
        draw: Int32
        probability: float
        examples: str | None
        questions: str
        job: str
        deck: str
        cards: str
        deck_seed: int | None
        deck_size: Int32
        held: str
        rules: str
        _answers: tuple[tuple[str, Answer], ...]

    def __getattr__(self, name: str) -> Answer:
        for column, answer in () if name.startswith("_") else self._answers:
            if column == name:
                return answer
        raise AttributeError(f"the row has no column {name!r}")


@dataclass(frozen=True, slots=True)
class OddsRow(WithAnswers):
    """One outcome. After `draw` comes a column for each question, which is an attribute too.

    `questions` is a JSON object of each such column's question.
    """

    draw: Int32
    count: Exact
    total: Exact
    probability: float
    examples: str | None
    questions: str
    job: str
    deck: str
    cards: str
    deck_seed: int | None
    varied: str | None
    deck_size: Int32
    held: str
    rules: str
    _answers: tuple[tuple[str, Answer], ...] = field(repr=False)


def answer_types(row: WithAnswers) -> list[type]:
    return [int if answer is None else type(answer) for _, answer in row._answers]


def yes_count(job: Iterable[OddsRow]) -> int:
    """The draws for which a lone yes-or-no question holds."""
    return sum(row.count for row in job if row._answers[0][1])


def by_job(rows: Iterable[OddsRow]) -> Iterator[list[OddsRow]]:
    """The rows of each distribution. A folder may hold one twice."""
    for _, run in groupby(rows, lambda row: (row.job, row.varied)):
        outcomes: dict[object, OddsRow] = {}
        for row in run:
            if row._answers in outcomes:
                yield list(outcomes.values())
                outcomes = {}
            outcomes[row._answers] = row
        yield list(outcomes.values())
