"""Pictures of a script: its results, the options of a choice, and a strategy chart."""

from collections.abc import Sequence
from itertools import cycle
from math import fsum

from matplotlib.colors import to_rgb
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from everyhand._base.errors import InputError
from everyhand._commands.odds.view import answer_cells, answer_text, labels
from everyhand._commands.solve.charts import MIXED, Grid, chart_title, is_mixed
from everyhand._commands.solve.rows import ChartRow, OptionRow, ResultRow, Row
from everyhand._commands.solve.view import (
    condition_lines,
    figure,
    lead,
    option_text,
    position,
    subject,
)
from everyhand._tables.plot_style import (
    COLOURS,
    FAINT,
    GRID,
    INK,
    Picture,
    brief_percent,
    shortened,
)

_MOST_LABELLED_BARS = 16
_MOST_NAMED_BARS = 24
_MOST_OPTIONS = 20
_MOST_LINES, _MOST_COLUMNS = 80, 30
# About so many letters fit across a chart.
_LETTERS_ACROSS = 105


def _only(jobs: Sequence[Sequence[Row]]) -> Sequence[Row]:
    if len(jobs) > 1:
        raise InputError("the table has several games; plot each on its own")
    return jobs[0]


def results_picture(jobs: Sequence[Sequence[ResultRow]]) -> Picture:
    rows = _only(jobs)
    first, picture = rows[0], Picture(4.8)
    estimated = "" if first.exact else f"Estimated from {first.games:,} random games"
    summary = lead(rows)
    picture.entitle(
        subject(first), summary[0].upper() + summary[1:], *condition_lines(first), estimated
    )
    results = sorted({row.result for row in rows})
    if first._answers and len(results) <= len(COLOURS):
        _stacked(picture, rows, results)
    else:
        _distribution(picture, rows, results)
    return picture


def _distribution(picture: Picture, rows: Sequence[ResultRow], results: list[float]) -> None:
    chances = dict.fromkeys(results, 0.0)
    for row in rows:
        chances[row.result] += row.probability
    heights = list(chances.values())
    axes = picture.plain_axes("Result", "Share of games")
    if len(results) > _MOST_NAMED_BARS:
        axes.vlines(results, 0, heights, color=COLOURS[0], lw=max(1, 200 / len(results)))
        axes.set_ylim(bottom=0)
    else:
        # Evenly spaced, since a rare jackpot would crowd all the others together.
        bars = axes.bar(range(len(results)), heights, color=COLOURS[0])
        axes.set_xticks(range(len(results)), list(map(answer_text, results)))
        if len(results) <= _MOST_LABELLED_BARS:
            mark = "" if rows[0].exact else "~"
            axes.bar_label(bars, [mark + brief_percent(h) for h in heights], padding=3, size=7.5)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=GRID)


def _stacked(picture: Picture, rows: Sequence[ResultRow], results: list[float]) -> None:
    """A bar for each answer, made up of its results."""
    names = [", ".join(answer_cells(row)) for row in rows]
    places = {name: place for place, name in enumerate(dict.fromkeys(names))}
    axes = picture.plain_axes(", ".join(labels(rows[0])[0]), "Share of games")
    tops = [0.0] * len(places)
    for result, colour in zip(reversed(results), COLOURS, strict=False):
        heights = [0.0] * len(places)
        for name, row in zip(names, rows, strict=True):
            if row.result == result:
                heights[places[name]] = row.probability
        axes.bar(range(len(places)), heights, bottom=tops, color=colour)
        tops = list(map(fsum, zip(tops, heights, strict=True)))
    step = 1 + len(places) // _MOST_NAMED_BARS
    ticks = [shortened(name) for name in places][::step]
    is_crowded = sum(map(len, ticks)) > _LETTERS_ACROSS * 0.7
    angle, side = (45, "right") if is_crowded else (0, "center")
    axes.set_xticks(range(0, len(places), step), ticks, parse_math=False, rotation=angle, ha=side)
    axes.set_ylim(0, 1.05 * max(tops))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=GRID)
    patches = [Patch(color=colour) for colour in COLOURS[: len(results)]]
    picture.key(patches, [f"Result {answer_text(result)}" for result in reversed(results)])


def options_picture(jobs: Sequence[Sequence[OptionRow]]) -> Picture:
    every = _only(jobs)
    rows = every[:_MOST_OPTIONS]
    picture = Picture(1.7 + 0.32 * len(rows))
    cut = f"The best {len(rows)} of {len(every):,} options" if len(every) > len(rows) else ""
    picture.entitle(subject(rows[0]), f"Position: {position(rows[0])}", cut)
    axes = picture.plain_axes("Mean result", "")
    colours = [COLOURS[0] if row.place == 1 else COLOURS[-1] for row in rows]
    bars = axes.barh(range(len(rows)), [row.mean for row in rows], color=colours)
    axes.bar_label(bars, [figure(row.mean) for row in rows], padding=4, size=8)
    axes.set_yticks(range(len(rows)), [shortened(option_text(r)) for r in rows], parse_math=False)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.margins(x=0.15)
    axes.axvline(0, color=FAINT, lw=0.8)
    axes.grid(axis="x", color=GRID)
    return picture


def chart_picture(jobs: Sequence[Sequence[ChartRow]]) -> Picture:
    rows = _only(jobs)
    grid = Grid.of(rows)
    grid.check_size(_MOST_LINES, _MOST_COLUMNS)
    options = grid.options
    colours = {option: _pale(colour) for option, colour in zip(options, cycle(COLOURS))}
    marks = grid.marks(_LETTERS_ACROSS // len(grid.across) - 2)
    picture = Picture(1.9 + 0.25 * len(grid.down))
    has_mixed = any(map(is_mixed, grid.best.values()))
    picture.entitle(chart_title(rows[0]), MIXED if has_mixed else "")
    axes = picture.plain_axes(grid.across_name, ", ".join(grid.down_names))
    for y, down in enumerate(grid.down):
        for x, across in enumerate(grid.across):
            if row := grid.best.get(down + across):
                axes.barh(y, 1, 1, x - 0.5, color=colours[row.option], edgecolor="white", lw=1.2)
                mark = shortened(marks[row.option]) + ("*" if is_mixed(row) else "")
                axes.text(x, y, mark, ha="center", va="center", size=8, c=INK, parse_math=False)
    for axis, keys in ((axes.xaxis, grid.across), (axes.yaxis, grid.down)):
        ticks = [shortened(", ".join(map(answer_text, key))) for key in keys]
        axis.set_ticks(range(len(keys)), ticks, parse_math=False)
    axes.xaxis.set(ticks_position="top", label_position="top")
    axes.tick_params(length=0)
    axes.set(xlim=(-0.5, len(grid.across) - 0.5), ylim=(len(grid.down) - 0.5, -0.5))
    names = [o if marks[o] == o else f"{marks[o]}: {o}" for o in options]
    picture.key([Patch(color=colours[option]) for option in options], names)
    return picture


def _pale(colour: str) -> tuple[float, float, float]:
    """Light enough for dark letters."""
    red, green, blue = (0.5 + part / 2 for part in to_rgb(colour))
    return red, green, blue
