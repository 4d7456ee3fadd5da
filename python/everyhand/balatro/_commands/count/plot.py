"""The chance that an opening hand reaches each score."""

from collections.abc import Sequence
from math import isfinite
from textwrap import shorten
from typing import TYPE_CHECKING

from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, PercentFormatter

from everyhand._base.errors import InputError
from everyhand._tables.plot_style import COLOURS, FAINT, GRID, LONGEST_TEXT, Picture, brief_percent
from everyhand.balatro._wording import amount, left_out_remarks

if TYPE_CHECKING:
    from everyhand.balatro._commands.count.table import ScoreRow


def picture_of(rows: "Sequence[ScoreRow]", heading: str, median: float) -> Picture:
    first, shown = rows[0], [row for row in rows if row.score > 0 and isfinite(row.score)]
    if not shown:
        raise InputError("every score is 0 or infinite, so there is nothing to draw")
    picture = Picture(5)
    lines = filter(None, [first.build, *left_out_remarks(first.left_out)])
    picture.entitle(heading, *(shorten(line, LONGEST_TEXT, placeholder=" ...") for line in lines))
    axes = picture.plain_axes("Score", "Hands that reach it")
    scores, shares = [row.score for row in shown], [row.at_least for row in shown]
    axes.step(scores, shares, where="pre", color=COLOURS[0], lw=1.4)
    axes.fill_between(scores, shares, step="pre", color=COLOURS[0], alpha=0.12, lw=0)
    marks = [(median, f"median {amount(median)}", FAINT, 0.97)]
    if (target := first.target) is not None:
        share = next((row.at_least for row in rows if row.score >= target), 0)
        marks.append((target, f"target {amount(target)}: {brief_percent(share)}", COLOURS[1], 0.9))
    axes.set_xscale("log")
    for score, label, colour, height in marks:
        if score > 0 and isfinite(score):
            axes.axvline(score, color=colour, lw=0.9, ls="--")
            is_left = score > (scores[0] * scores[-1]) ** 0.5 * 3
            place = {"transform": axes.get_xaxis_transform(), "ha": "right" if is_left else "left"}
            axes.text(score, height, f" {label} ", color=colour, size=9, **place)  # type: ignore[arg-type]
    low, high = axes.get_xlim()
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 2_000 * low else (1,)))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda score, _: amount(score)))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.set_ylim(0, 1.04)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=GRID)
    return picture
