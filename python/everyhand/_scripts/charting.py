"""Sums up the best play at one choice, for a strategy chart."""

from collections import defaultdict
from math import fsum
from typing import NamedTuple

from everyhand._base.work import Run
from everyhand._scripts.solving import Labels, Solver, step_limit
from everyhand._scripts.steps import Choose, option_text


class ChartCell(NamedTuple):
    """One option, where a choice arises with these labels."""

    labels: Labels
    option: str
    # The mean number of times in a game.
    arises: float
    # The share of those in which the option is taken, and its mean where it is offered.
    best_share: float
    mean: float


def chart_cells(solver: Solver, run: Run, *, force: bool) -> list[ChartCell]:
    """The options of each set of labels are together, in the order of the script."""
    with solver.worded(run, force=force):
        _, tallies, _ = solver.compiled.engine.solve(step_limit(force), None, run)
    totals: dict[Labels, dict[str, dict[str, float]]] = defaultdict(dict)
    places: dict[str, int] = {}
    for (codes, index, option, value, tally), weight in tallies:
        step = solver.compiled.steps[index]
        assert isinstance(step, Choose)
        text = option_text(solver.checker.arithmetic.decoded(step.options[option], value))
        places[text] = max(option, places.get(text, 0))
        options = totals[solver.decoded(step.labels or [], codes)]
        options.setdefault(text, defaultdict(float))[tally] += weight
    cells = []
    for labels, options in totals.items():
        arises = fsum(own["taken"] for own in options.values())
        for text in sorted(options, key=places.__getitem__):
            own = options[text]
            mean = own["means"] / own["offered"]
            cells.append(ChartCell(labels, text, arises, own["taken"] / arises, mean))
    return cells
