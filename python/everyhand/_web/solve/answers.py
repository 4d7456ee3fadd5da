"""What `solve` finds, in the command line's words: results, a chart, and a choice's options."""

from collections.abc import Sequence

from everyhand._base.errors import Fix, TooCostlyError
from everyhand._base.notes import NoteKind, kind_of, matched_words
from everyhand._base.values import switch
from everyhand._base.work import Progress, Run
from everyhand._commands.odds.view import answer_text, labels, shown_rows
from everyhand._commands.solve.answering import Answers
from everyhand._commands.solve.api import solve
from everyhand._commands.solve.asking import Game, read_strategy
from everyhand._commands.solve.charts import MIXED, Grid, is_mixed
from everyhand._commands.solve.rows import ChartRow
from everyhand._commands.solve.table import ResultTable
from everyhand._commands.solve.view import (
    as_move,
    chance,
    figure,
    main_figure,
    options_view,
    result_views,
    subject,
)
from everyhand._tables.view import View
from everyhand._web.protocol import Fields
from everyhand._web.solve.games import game_of
from everyhand._web.wording import error_as_data, notes_for_page

_MOST_LINES, _MOST_COLUMNS = 200, 40
# About so many letters fit across a chart.
_LETTERS_ACROSS = 60


def results(fields: Fields, progress: Progress) -> object:
    """A script that is too costly is no mistake, so its refusal comes as an answer."""
    try:
        table = _result_table(fields, progress)
    except TooCostlyError as error:
        offered = [fix.option for fix in error.fixes if isinstance(fix, Fix)]
        return {"refusal": error_as_data(error), "can_estimate": "estimate" in offered}
    rows = list(table)
    [view] = result_views(rows)
    name, value = main_figure(rows)
    shown, _ = shown_rows(rows)
    return {
        "exact": rows[0].exact,
        "name": name,
        "figure": value,
        "subject": subject(rows[0]),
        "shares": [rows[at].probability for at in shown],
        "matched": matched_words(table.notes),
        **_table(view, table.notes),
    }


def _result_table(fields: Fields, progress: Progress) -> ResultTable:
    game, strategy = game_of(fields), fields.get("strategy")
    if switch("estimate", fields.get("estimate", False)):
        # `solve` would first try the exact work again, which may use up a job's time.
        answers = Answers(Game.of(game, strategy=read_strategy(strategy)))
        return answers.estimate(seed=0, run=Run.of(None, progress=progress))
    return solve(game.as_deck(), strategy=strategy, progress=progress)


def options(fields: Fields, progress: Progress) -> object:
    """The best comes first."""
    table = solve(
        game_of(fields).as_deck(),
        known=fields.get("known", ()),
        made=fields.get("made"),
        progress=progress,
    )
    rows = list(table)
    return {"best": as_move(rows[0]), **_table(options_view(rows), table.notes)}


def _table(view: View, notes: Sequence[str]) -> dict[str, object]:
    unsaid = [note for note in notes if kind_of(note) != NoteKind.IN_VIEW]
    remarks = [*view.remarks, *notes_for_page(unsaid)]
    return {"headers": view.headers, "rows": view.rows, "remarks": remarks}


def chart(fields: Fields, progress: Progress) -> object:
    table = solve(
        game_of(fields).as_deck(),
        chart=fields.get("chart", ""),
        by=fields.get("by"),
        progress=progress,
    )
    rows, notes = list(table), notes_for_page(table.notes)
    if not rows:
        return {"lines": [], "remarks": notes}
    grid = Grid.of(rows)
    grid.check_size(_MOST_LINES, _MOST_COLUMNS)
    marks = grid.marks(_LETTERS_ACROSS // len(grid.across) - 2)
    mixed = [MIXED] if any(map(is_mixed, grid.best.values())) else []
    return {
        "options": [{"option": option, "mark": marks[option]} for option in grid.options],
        "down_names": grid.down_names,
        "across_name": grid.across_name,
        "across": [", ".join(map(answer_text, across)) for across in grid.across],
        "lines": [
            {
                "answers": list(map(answer_text, down)),
                "cells": [_cell(grid, grid.best.get(down + across)) for across in grid.across],
            }
            for down in grid.down
        ],
        "remarks": [*labels(rows[0])[1], *mixed, *notes],
    }


def _cell(grid: Grid, best: ChartRow | None) -> object:
    """None where no game has those answers."""
    if best is None:
        return None
    return {
        "option": grid.options.index(best.option),
        "is_mixed": is_mixed(best),
        "detail": f"{best.option}: best in {chance(best.best_share)}, mean {figure(best.mean)}",
    }
