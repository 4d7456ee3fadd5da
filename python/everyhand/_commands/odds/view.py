"""Odds as people read them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from math import sqrt

from everyhand._base.wording import counted, one_in, percent
from everyhand._cards.rules import brief_rules
from everyhand._commands.odds.rows import Answer, OddsRow, answer_types, by_job, yes_count
from everyhand._tables.view import View

_LONGEST_HEADER = 24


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


def labels(row: OddsRow) -> tuple[list[str], list[str]]:
    """A short label for each question, and lines that give the text of those that it hides."""
    short, legend = [], []
    for name, text in json.loads(row.questions).items():
        is_unnamed = name.partition("_")[0] == "value"
        short.append(text if is_unnamed and len(text) <= _LONGEST_HEADER else name)
        legend += [f"{name}: {text}"] * (short[-1] != text)
    return short, legend


def answer_text(answer: Answer) -> str:
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    return answer or "(none)" if isinstance(answer, str) else f"{answer:,}"


def _title(row: OddsRow, size: str) -> str:
    seed = "" if row.deck_seed is None else f", seed {row.deck_seed}"
    held = f", holding {row.held}" if row.held else ""
    return f"{row.deck}{seed}: {size}{held} ({brief_rules(row.rules)})"


def _by_size(sizes: Sequence[Sequence[OddsRow]]) -> View:
    first = sizes[0][0]
    lines = []
    for job in sizes:
        count, total = yes_count(job), job[0].total
        lines.append([str(job[0].draw), f"{count:,}", percent(count, total), one_in(count, total)])
    [question] = json.loads(first.questions).values()
    return View(
        _title(first, counted(first.deck_size, "card")),
        ["Draw", "Count", "Percent", "1 in"],
        lines,
        remarks=[f"These are the draws for which {question}."],
        left=(),
    )


def _outcomes(rows: Sequence[OddsRow]) -> View:
    first, total = rows[0], rows[0].total
    headers, remarks = labels(first)
    columns = [[answer_text(row._answers[at][1]) for row in rows] for at in range(len(headers))]
    counts = [row.count for row in rows]
    figures = {
        "Count": [f"{count:,}" for count in counts],
        "Percent": [percent(count, total) for count in counts],
        "1 in": [one_in(count, total) for count in counts],
    }
    if answer_types(first) == [int]:
        at_most = list(accumulate(counts))
        pairs = zip(at_most, counts, strict=True)
        figures["At least"] = [percent(total - up_to + count, total) for up_to, count in pairs]
        figures["At most"] = [percent(up_to, total) for up_to in at_most]
        mean, deviation = moments([int(row._answers[0][1]) for row in rows], counts)
        remarks.append(f"Mean {mean}, standard deviation {deviation}.")
    lines = [list(cells) for cells in zip(*columns, *figures.values(), strict=True)]
    if first.examples:
        lines = [
            [*(cells if index == 0 else [""] * len(cells)), example]
            for cells, row in zip(lines, rows, strict=True)
            for index, example in enumerate(json.loads(row.examples or "[]"))
        ]
    texts = {at for at, (_, answer) in enumerate(first._answers) if type(answer) is not int}
    return View(
        _title(
            first, f"{first.draw} of {counted(first.deck_size, 'card')}, {counted(total, 'draw')}"
        ),
        [*headers, *figures, *["Examples"] * bool(first.examples)],
        lines,
        remarks=remarks,
        left={*texts, len(headers) + len(figures)},
        labels=len(headers),
    )


def moments(values: Sequence[int], counts: Sequence[int]) -> tuple[str, str]:
    """The mean and the standard deviation."""
    mean, square = (
        Fraction(sum(v**power * n for v, n in zip(values, counts, strict=True)), sum(counts))
        for power in (1, 2)
    )
    return f"{float(mean):,.6g}", f"{sqrt(square - mean**2):,.6g}"
