"""`everyhand.odds`, and `everyhand.count` with categories of one's own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from benchmarks.workloads import Timing, time_call


def odds(questions: Sequence[str], options: Mapping[str, Any]) -> Timing:
    """The first call after import. Reading the deck and compiling the questions are included."""
    from everyhand import odds

    named = {f"answer_{place}": question for place, question in enumerate(questions)}
    asked = [f"{name}={question}" for name, question in named.items()]
    seconds, table = time_call(lambda: odds(*asked, **options))
    counts = {" ".join(str(getattr(row, name)) for name in named): row.count for row in table}
    return Timing(seconds, {str(next(iter(table)).draw): counts})


def count(categories: Mapping[str, str], options: Mapping[str, Any]) -> Timing:
    """The first call after import, as in `odds`."""
    from everyhand import count

    seconds, table = time_call(lambda: count(categories=categories, **options))
    counts = {row.category: row.count for row in table if row.count}
    return Timing(seconds, {str(next(iter(table)).draw): counts})


def estimate(questions: Sequence[str], options: Mapping[str, Any]) -> Timing:
    """With the attempt at an exact count that comes first."""
    from everyhand import EstimateTable, odds

    seconds, table = time_call(lambda: odds(*questions, estimate=True, **options))
    assert isinstance(table, EstimateTable)
    assert all(row.high - row.low <= 0.002 for row in table)
    return Timing(seconds, {})


def refusal(questions: Sequence[str], options: Mapping[str, Any]) -> Timing:
    """How long a question that is too costly keeps its user waiting."""
    from everyhand import odds
    from everyhand._base.errors import TooCostlyError

    def refused() -> None:
        with suppress(TooCostlyError):
            odds(*questions, **options)
            raise AssertionError("the question was answered")

    return Timing(time_call(refused)[0], {})
