"""Odds as people read them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from heapq import nlargest
from itertools import accumulate, groupby
from math import sqrt
from typing import NamedTuple

from everyhand._base.wording import counted, one_in, percent
from everyhand._cards.card import QUOTED
from everyhand._cards.rules import rules_in_title
from everyhand._commands.odds.rows import (
    Answer,
    OddsRow,
    WithAnswers,
    answer_types,
    by_job,
    yes_count,
)
from everyhand._tables.view import View

_NAME_AND_CELLS = re.compile(
    rf"(?P<face>{QUOTED}(?::(?:rank|suit)=\w+)*)(?::(?:\w+|{QUOTED})=(?:{QUOTED}|[\w.-]+))*"
)
_LONGEST_HEADER = 24
_MOST_ROWS = 1_000
_ROWS_OF_A_LONG_TABLE = 50


def views(rows: Iterable[OddsRow]) -> Iterator[View]:
    def question(job: Sequence[OddsRow]) -> object:
        return job[0].questions, job[0].deck, job[0].cards, job[0].held, job[0].rules

    for _, run in groupby(by_job(rows), question):
        sizes = list(run)
        first = sizes[0][0]
        is_test = answer_types(first) == [bool]
        if is_test and len({job[0].draw for job in sizes}) > 1 and not first.examples:
            yield _by_size(sizes)
        else:
            yield from map(_outcomes, sizes)


def labels(row: WithAnswers) -> tuple[list[str], list[str]]:
    """A short label for each question, and lines that give the text of those that it hides."""
    short, legend = [], []
    for name, text in json.loads(row.questions).items():
        is_unnamed = name.partition("_")[0] == "value"
        short.append(text if is_unnamed and len(text) <= _LONGEST_HEADER else name)
        if short[-1] != text:
            legend.append(f"{name}: {text}")
    return short, legend


def answer_text(answer: Answer) -> str:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    if isinstance(answer, int):
        return f"{answer:,}"
    if isinstance(answer, float):
        return f"{answer:,.10g}" if (answer * 10**6).is_integer() else f"{answer:,.6g}"
    return answer or "(none)"


def title_of(row: WithAnswers, size: str) -> str:
    seed = "" if row.deck_seed is None else f", seed {row.deck_seed}"
    held = f", holding {_without_cells(row.held)}" if row.held else ""
    return f"{row.deck}{seed}: {size}{held}{_without_cells(rules_in_title(row.rules))}"


def _without_cells(cards: str) -> str:
    """Card data would fill a title with the columns of each named card."""
    return _NAME_AND_CELLS.sub(lambda card: card["face"], cards)


def _by_size(sizes: Sequence[Sequence[OddsRow]]) -> View:
    first = sizes[0][0]
    lines = []
    for job in sizes:
        count, total = yes_count(job), job[0].total
        lines.append([str(job[0].draw), f"{count:,}", percent(count, total), one_in(count, total)])
    [question] = json.loads(first.questions).values()
    return View(
        title_of(first, counted(first.deck_size, "card")),
        ["Draw", "Count", "Percent", "1 in"],
        lines,
        remarks=[f"These are the draws for which {question}."],
        left=(),
    )


def _outcomes(rows: Sequence[OddsRow]) -> View:
    first = rows[0]
    headers, remarks = labels(first)
    questions, types = len(headers), answer_types(first)
    headers += ["Count", "Percent", "1 in"]
    shown, cut = shown_rows(rows)
    lines = [_cells(rows[at]) for at in shown]
    if types in ([int], [float]):
        summary = Summary.of(rows)
        headers += ["At least", "At most"]
        for line, at in zip(lines, shown, strict=True):
            line += summary.tails(at)
        remarks += summary.remarks
    size = f"{first.draw} of {counted(first.deck_size, 'card')}, {counted(first.total, 'draw')}"
    left = {at for at, kind in enumerate(types) if kind in (bool, str)}
    view = View(
        title_of(first, size), headers, lines, [*remarks, *cut], left=left, labels=questions
    )
    return with_examples(view, [rows[at] for at in shown])


def shown_rows(rows: Sequence[WithAnswers]) -> tuple[list[int], list[str]]:
    """The places of the rows to show, in order, and a remark if they are not all."""
    places = range(len(rows))
    if len(rows) <= _MOST_ROWS:
        return list(places), []
    likeliest = nlargest(_ROWS_OF_A_LONG_TABLE, places, key=lambda at: rows[at].probability)
    remark = (
        f"These are the {len(likeliest)} likeliest of {len(rows):,} outcomes. "
        "A saved table, and every other format, has them all."
    )
    return sorted(likeliest), [remark]


def answer_cells(row: WithAnswers) -> list[str]:
    return [answer_text(answer) for _, answer in row._answers]


def outcome_text(row: WithAnswers) -> str:
    return ", ".join(answer_cells(row))


def _cells(row: OddsRow) -> list[str]:
    figures = [f"{row.count:,}", percent(row.count, row.total), one_in(row.count, row.total)]
    return [*answer_cells(row), *figures]


def with_examples(view: View, rows: Sequence[WithAnswers]) -> View:
    """With a line for each example, if there are any. Only the first has the row's figures."""
    if not rows[0].examples:
        return view
    lines = []
    for cells, row in zip(view.rows, rows, strict=True):
        first, *others = json.loads(row.examples or "[]") or [""]
        lines.append([*cells, first])
        lines += ([*[""] * len(cells), example] for example in others)
    headers, left = [*view.headers, "Examples"], {*view.left, len(view.headers)}
    return replace(view, headers=headers, rows=lines, left=left)


class Summary(NamedTuple):
    """The tails and moments of one number. A draw without a number is in none of them."""

    numbers: list[float]
    # For each number, the draws that have it or a smaller one.
    at_most: list[int]
    total: int
    mean: str | None
    deviation: str | None

    @classmethod
    def of(cls, rows: Sequence[OddsRow]) -> "Summary":
        pairs = [(row._answers[0][1], row.count) for row in rows]
        counts = {number: count for number, count in pairs if isinstance(number, int | float)}
        if not counts:
            return cls([], [], rows[0].total, None, None)
        draws = sum(counts.values())
        exact = [(n if isinstance(n, int) else Fraction(n), count) for n, count in counts.items()]
        mean = Fraction(sum(number * count for number, count in exact), draws)
        square = Fraction(sum(number**2 * count for number, count in exact), draws)
        moments = f"{float(mean):,.6g}", f"{sqrt(square - mean**2):,.6g}"
        return cls(list(counts), list(accumulate(counts.values())), rows[0].total, *moments)

    def tails(self, row: int) -> list[str]:
        """The shares of the draws with at least and at most this row's number."""
        if row >= len(self.numbers):
            return ["", ""]
        below = self.at_most[row - 1] if row else 0
        at_least = self.at_most[-1] - below
        return [percent(at_least, self.total), percent(self.at_most[row], self.total)]

    @property
    def remarks(self) -> list[str]:
        if self.mean is None:
            return []
        which = "" if self.at_most[-1] == self.total else ", among the draws that have a number"
        return [f"Mean {self.mean}, standard deviation {self.deviation}{which}."]
