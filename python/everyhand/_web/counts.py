"""The table of `count`, to show or to download, and the route of the edits that improve it."""

from itertools import accumulate

from everyhand import CountTable, count
from everyhand._base.wording import one_in, percent
from everyhand._base.work import Progress
from everyhand._cards.category import title
from everyhand._cards.rules import brief_rules
from everyhand._web.decks import DECK_KEYS, any_deck_of, draw_of
from everyhand._web.downloads import table_file
from everyhand._web.improve import best_edits
from everyhand._web.protocol import Fields, Reply, Route

_KEYS = (*DECK_KEYS, "draw")


def routes() -> list[Route]:
    return [
        Route("/count", _for_page, _KEYS),
        Route("/download", _file, (*_KEYS, "format")),
        Route("/improve", best_edits, (*_KEYS, "improve", "tarot")),
    ]


def _counted(fields: Fields, progress: Progress) -> CountTable:
    return count(any_deck_of(fields), draw_of(fields), progress=progress)


def _for_page(fields: Fields, progress: Progress) -> object:
    table = _counted(fields, progress)
    first, (view,) = next(iter(table)), table._views()
    rows = [
        {
            "category": row.category,
            "title": title(row.category),
            "best": figure(row.count, row.total),
            "or_better": figure(or_better, row.total),
            "contains": figure(row.contains, row.total),
        }
        for row, or_better in zip(table, accumulate(row.count for row in table), strict=True)
    ]
    about = ("job", "deck", "deck_seed", "deck_size", "draw", "total")
    return {
        **{name: getattr(first, name) for name in about},
        "rules": brief_rules(first.rules),
        "rows": rows,
        "remarks": view.remarks,
    }


def figure(part: int, total: int) -> dict[str, object]:
    """Rounded here, so that the page and the terminal agree to the digit."""
    return {
        "count": part,
        "probability": part / total,
        "percent": percent(part, total),
        "one_in": one_in(part, total),
    }


def _file(fields: Fields, progress: Progress) -> Reply:
    return table_file(_counted(fields, progress), fields.get("format"))
