"""The curve that the odds of several numbers of copies make."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from everyhand._base.wording import counted, percent
from everyhand._commands.odds.curve import Curve, copies_of, shared_setting
from everyhand._commands.odds.rows import OddsRow, answer_types, by_job, yes_count
from everyhand._commands.odds.view import answer_text, outcome_text, title_of, views
from everyhand._tables.view import View

_MOST_OUTCOMES = 8


def curve_of(rows: Sequence[OddsRow]) -> Curve | None:
    """None unless the rows are those of one use of `vary`."""
    if not (setting := shared_setting(row.varied for row in rows)):
        return None
    jobs, first = list(by_job(rows)), rows[0]
    asked = {(row.questions, row.deck, row.deck_size, row.held, row.rules) for row in rows}
    if len(asked) > 1 or len({(job[0].varied, job[0].draw) for job in jobs}) < len(jobs):
        return None
    has_sizes = len({row.draw for row in rows}) > 1
    lines: dict[str, dict[int, Fraction | float]] = defaultdict(dict)
    outcomes = _commonest(rows)
    for job in jobs:
        for label, figure in _figures(job, outcomes).items():
            if has_sizes:
                size = counted(job[0].draw, "card")
                label = size if _is_test(first) or _is_number(first) else f"{label} in {size}"
            lines[label][copies_of(job[0].varied)] = figure
    size = counted(first.deck_size, "card")
    title = title_of(first, size if has_sizes else f"{first.draw} of {size}")
    what = "The mean of" if _is_number(first) else "The chance of"
    remark = f"{what}: {'; '.join(json.loads(first.questions).values())}"
    return Curve(setting, title, lines, not _is_number(first), [remark])


def _is_test(row: OddsRow) -> bool:
    return answer_types(row) == [bool]


def _is_number(row: OddsRow) -> bool:
    return answer_types(row) in ([int], [float])


def _commonest(rows: Sequence[OddsRow]) -> list[str]:
    weights: Counter[str] = Counter()
    for row in rows:
        weights[outcome_text(row)] += row.count
    return [outcome for outcome, _ in weights.most_common(_MOST_OUTCOMES)]


def _numbers(job: Sequence[OddsRow]) -> dict[float, int]:
    """The draws that have each number."""
    pairs = ((row._answers[0][1], row.count) for row in job)
    return {number: count for number, count in pairs if isinstance(number, int | float)}


def _figures(job: Sequence[OddsRow], outcomes: Sequence[str]) -> dict[str, Fraction]:
    total = job[0].total
    if _is_test(job[0]):
        return {"Chance": Fraction(yes_count(job), total)}
    if _is_number(job[0]):
        counts = _numbers(job)
        summed = sum(Fraction(number) * count for number, count in counts.items())
        return {"Mean": Fraction(summed, sum(counts.values()))} if counts else {}
    by_outcome = {outcome_text(row): row.count for row in job}
    return {outcome: Fraction(by_outcome.get(outcome, 0), total) for outcome in outcomes}


def curve_views(curve: Curve, rows: Sequence[OddsRow]) -> Iterator[View]:
    """One view where a line for each number of copies can say it all, and else one for each."""
    jobs = list(by_job(rows))
    if _is_test(rows[0]):
        yield curve.view()
        return
    if _is_number(rows[0]) and curve.lines:
        numbers = sorted(_numbers(rows))
        if len(curve.lines) == 1 and len(numbers) <= _MOST_OUTCOMES + 1:
            yield curve.view({f"{answer_text(n)}+": _at_least(jobs, n) for n in numbers[1:]})
            return
        yield curve.view()
    for job in jobs:
        copies = f"{curve.setting.name}={copies_of(job[0].varied)}"
        yield from (replace(view, title=f"[{copies}] {view.title}") for view in views(job))


def _at_least(jobs: Sequence[Sequence[OddsRow]], least: float) -> dict[int, str]:
    cells = {}
    for job in jobs:
        count = sum(count for number, count in _numbers(job).items() if number >= least)
        cells[copies_of(job[0].varied)] = percent(count, job[0].total)
    return cells
