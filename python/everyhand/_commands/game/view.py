"""Priced games and ranked holds as people read them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from everyhand._base.wording import counted, one_in, percent
from everyhand._cards.category import title
from everyhand._commands.game.rows import GameRow, HoldRow, by_pay_table
from everyhand._tables.view import View

_HOLDS_IN_DETAIL = 4


def game_views(rows: Iterable[GameRow]) -> Iterator[View]:
    for tables in sweeps(rows):
        yield _swept(tables) if tables[1:] else _pay_table(tables[0])


def sweeps(rows: Iterable[GameRow]) -> Iterator[list[list[GameRow]]]:
    """Pay tables that differ only in what was varied go together."""

    def sweep(table: Sequence[GameRow]) -> object:
        first, varied = table[0], settings(table)
        fixed = [row.pays for row in table if row.category not in varied]
        return (first.game, first.cards, first.rules, list(varied), fixed) if varied else object()

    return (list(tables) for _, tables in groupby(by_pay_table(rows), sweep))


def settings(table: Sequence[GameRow]) -> dict[str, float]:
    return dict(json.loads(table[0].varied or "{}"))


def heading(row: GameRow) -> str:
    holds = ", with best holds" if row.redraw else ""
    return f"{row.game}: {row.draw} of {counted(row.deck_size, 'card')}{holds}"


def amount(pay: float) -> str:
    return f"{pay:,.4f}".rstrip("0").rstrip(".")


def share(value: float) -> str:
    """A payback, which unlike a chance may pass 100% or fall below 0."""
    return f"{value:,.4%}"


def _pay_table(rows: Sequence[GameRow]) -> View:
    first = rows[0]
    # With a redraw the counts are weights of 14 digits, which tell a reader nothing.
    counts = [] if first.redraw else ["Count"]
    edge = f"house edge {share(first.house_edge)}"
    if first.house_edge < 0:
        edge = f"player's edge {share(-first.house_edge)}"
    return View(
        heading(first) if first.redraw else f"{heading(first)}, {counted(first.total, 'draw')}",
        ["Hand", "Pays", *counts, "Percent", "1 in", "Contribution"],
        [
            [
                title(row.category),
                amount(row.pays),
                *(f"{row.count:,}" for _ in counts),
                percent(row.count, row.total),
                one_in(row.count, row.total),
                share(row.contribution),
            ]
            for row in rows
        ],
        remarks=[
            f"Payback {share(first.payback)}, {edge}.",
            f"Hit rate {percent(first.hit_rate)}, standard deviation {first.deviation:,.4f}.",
            "Pays are for one, with the stake included.",
        ],
        faint={index for index, row in enumerate(rows) if not row.count},
    )


def _swept(tables: Sequence[Sequence[GameRow]]) -> View:
    names = list(settings(tables[0]))
    return View(
        heading(tables[0][0]),
        [*map(title, names), "Payback", "House edge", "Hit rate", "Deviation"],
        [
            [
                *map(amount, settings(table).values()),
                share(table[0].payback),
                share(table[0].house_edge),
                percent(table[0].hit_rate),
                f"{table[0].deviation:,.4f}",
            ]
            for table in tables
        ],
        left=(),
        labels=len(names),
    )


def hold_views(rows: Iterable[HoldRow]) -> Iterator[View]:
    for _, run in groupby(rows, lambda row: (row.game, row.hand, row.pays, row.cards, row.rules)):
        holds = list(run)
        yield _ranking(holds)
        yield _endings(holds[:_HOLDS_IN_DETAIL])


def _ranking(rows: Sequence[HoldRow]) -> View:
    best = rows[0]
    advice = f"hold {best.hold}" if best.hold else "replace every card"
    return View(
        f"{best.game}: with {best.hand}, {advice if best.discard else 'keep every card'}",
        ["", "Hold", "Payback", "Hit rate"],
        [[str(r.choice), _label(r), share(r.payback), percent(r.hit_rate)] for r in rows],
        left=(1,),
        labels=2,
    )


def _endings(rows: Sequence[HoldRow]) -> View:
    outcomes = [json.loads(row.outcomes) for row in rows]
    lines = [
        [
            title(name),
            amount(pay),
            *(f"{each[name]:,}" if name in each else "" for each in outcomes),
        ]
        for name, pay in json.loads(rows[0].pays).items()
        if any(name in each for each in outcomes)
    ]
    return View(
        "What the best holds can end as, in draws",
        ["Hand", "Pays", *map(_label, rows)],
        [*lines, ["All", "", *(f"{row.total:,}" for row in rows)]],
    )


def _label(row: HoldRow) -> str:
    return row.hold or "(none)"
