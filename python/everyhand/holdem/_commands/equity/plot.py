"""Equity as bars, or as lines from street to street."""

import textwrap
from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from everyhand._base.errors import InputError
from everyhand._tables.plot_style import (
    COLOURS,
    FAINT,
    GRID,
    INK,
    LONGEST_TEXT,
    Picture,
    brief_percent,
    handles,
    looks,
)
from everyhand.holdem._commands.equity.rows import EquityRow
from everyhand.holdem._commands.equity.view import Job, Street, accuracy, heading, jobs, label

# Past this many lines, figures beside the markers would run into one another.
_MOST_LABELLED = 3
_ABOVE, _BELOW, _BESIDE = ((0, 11), "center"), ((0, -12), "center"), ((8, 0), "left")


def picture_of(rows: Iterable[EquityRow]) -> Picture:
    job, *others = jobs(rows)
    if others:
        raise InputError("the table holds several questions of equity; plot each on its own")
    picture = _bars(job[0]) if len(job) == 1 else _lines(job)
    picture.entitle(heading(job), *textwrap.wrap(accuracy(job), LONGEST_TEXT))
    return picture


def _bars(rows: Street) -> Picture:
    picture = Picture(1.5 + 0.45 * len(rows))
    axes = _framed(picture)
    places, wins = range(len(rows)), [row.win for row in rows]
    axes.barh(places, wins, 0.6, color=COLOURS[0])
    axes.barh(places, [row.equity - row.win for row in rows], 0.6, left=wins, color=COLOURS[1])
    for place, row in enumerate(rows):
        if row.low is not None and row.high is not None:
            axes.hlines(place, row.low, row.high, color=INK, lw=1.2)
        end = row.equity if row.high is None else row.high
        axes.text(end + 0.01, place, _figure(row), va="center", size=9, color=INK)
    axes.set_yticks(places, list(map(label, rows)), parse_math=False)
    axes.set(xlim=(0, 1.09), ylim=(len(rows) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.xaxis.grid(color=GRID)
    picture.key([Patch(color=colour) for colour in COLOURS[:2]], ["won alone", "share of ties"])
    return picture


def _lines(job: Job) -> Picture:
    picture, styles = Picture(5.2), looks(len(job[0]))
    axes, places = _framed(picture), range(len(job))
    for rows, style in zip(zip(*job, strict=True), styles, strict=True):
        axes.plot(places, [row.equity for row in rows], lw=1.6, **style)
        for place, row in enumerate(rows):
            if row.low is not None and row.high is not None:
                axes.vlines(place, row.low, row.high, color=style["color"], lw=1.2)
    if len(styles) <= _MOST_LABELLED:
        for place, street in enumerate(job):
            _label_street(axes, place, street)
    axes.set_xticks(places, [f"{row.street.title()}\n{row.board}" for row, *_ in job])
    axes.set(xlim=(-0.25, len(job) - 0.75), ylim=(-0.08, 1.09))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.grid(color=GRID)
    axes.set_ylabel("Share of the pot", size=9, color=FAINT)
    picture.key(handles(styles), [label(row).replace(" ", ": ", 1) for row in job[0]])
    return picture


def _label_street(axes: Axes, place: int, rows: Street) -> None:
    """The highest figure stands above its marker, the lowest below, and a third beside it."""
    backing = {"facecolor": "white", "alpha": 0.8, "lw": 0, "pad": 0.5}
    figures = {_figure(row): row.equity for row in sorted(rows, key=lambda row: -row.equity)}
    spots = [_ABOVE, _BESIDE, _BELOW] if len(figures) == 3 else [_ABOVE, _BELOW]
    for (figure, equity), (offset, side) in zip(figures.items(), spots, strict=False):
        axes.annotate(
            figure,
            (place, equity),
            offset,
            textcoords="offset points",
            ha=side,
            va="center",
            size=8.5,
            color=INK,
            bbox=backing,
        )


def _framed(picture: Picture) -> Axes:
    axes = picture.add_subplot()
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=9, colors=INK, pad=5)
    return axes


def _figure(row: EquityRow) -> str:
    figure = brief_percent(row.equity)
    return figure if row.exact else f"~{figure}"
