"""The table of `count`, to show or to download."""

from collections.abc import Callable
from itertools import accumulate

from starlette.responses import Response
from starlette.routing import Route

from everyhand import CountTable, count
from everyhand._base.values import choose, whole_number
from everyhand._base.wording import one_in, percent
from everyhand._base.work import Progress
from everyhand._cards.card import MAX_CARDS
from everyhand._cards.category import title
from everyhand._tables.text import as_csv
from everyhand._web.decks import DECK_KEYS, deck_of, number
from everyhand._web.jobs import MAX_MEMORY, Jobs
from everyhand._web.protocol import Fields

_KEYS = (*DECK_KEYS, "draw")


def routes(jobs: Jobs) -> list[Route]:
    return [
        jobs.route("/count", _for_page, _KEYS),
        jobs.route("/download", _file, (*_KEYS, "format")),
    ]


def _counted(fields: Fields, progress: Progress) -> CountTable:
    draw = whole_number("draw", number(fields.get("draw", 5)), 1, MAX_CARDS)
    return count(deck_of(fields), draw, max_memory=MAX_MEMORY, progress=progress)


def _for_page(fields: Fields, progress: Progress) -> object:
    table = _counted(fields, progress)
    first, (view,) = next(iter(table)), table._views()
    rows = [
        {
            "category": row.category,
            "title": title(row.category),
            "best": _figure(row.count, row.total),
            "or_better": _figure(or_better, row.total),
            "contains": _figure(row.contains, row.total),
        }
        for row, or_better in zip(table, accumulate(row.count for row in table), strict=True)
    ]
    about = ("job", "deck", "deck_seed", "deck_size", "draw", "rules", "total")
    return {**{name: getattr(first, name) for name in about}, "rows": rows, "remarks": view.remarks}


def _figure(part: int, total: int) -> object:
    """Rounded here, so that the page and the terminal agree to the digit."""
    return {
        "count": part,
        "probability": part / total,
        "percent": percent(part, total),
        "one_in": one_in(part, total),
    }


def _parquet(table: CountTable) -> Response:
    from everyhand._tables.parquet import to_bytes

    return Response(to_bytes(table.to_arrow()), media_type="application/vnd.apache.parquet")


def _csv(table: CountTable) -> Response:
    return Response(as_csv(table._columns()), media_type="text/csv")


def _file(fields: Fields, progress: Progress) -> Response:
    writers: dict[str, Callable[[CountTable], Response]] = {"parquet": _parquet, "csv": _csv}
    return choose("format", fields.get("format"), writers)(_counted(fields, progress))
