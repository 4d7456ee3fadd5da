"""Draws a match: the running winnings, and each bot's rate with its interval."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from everyhand._tables.plot_style import FAINT, GRID, INK, Picture, handles, looks, shortened
from everyhand.holdem._commands.match.plan import BIG_BLIND
from everyhand.holdem._commands.match.rows import MatchRow, Point
from everyhand.holdem._commands.match.view import matches, title

_CURVE_HEIGHT = 4.2
_LONGEST_NAME = 32


def picture_of(rows: Sequence[MatchRow], curve: Sequence[Point]) -> Picture:
    styles = looks(len(rows))
    heights, margins = [min(0.3 + 0.26 * len(rows), 40)], 1.5
    if curve:
        heights.insert(0, _CURVE_HEIGHT)
        margins += 0.5
    picture = Picture(sum(heights) + margins)
    panels = picture.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    count = len(matches(rows))
    picture.entitle(title(rows) if count == 1 else f"{count} matches")
    if curve:
        _draw_curve(panels[0], curve, styles)
        picture.key(handles(styles), list(map(_label, rows)))
    _draw_rates(panels[-1], rows, styles)
    return picture


def _draw_curve(axes: Axes, curve: Sequence[Point], styles: Sequence[dict[str, Any]]) -> None:
    hands = [played for played, _ in curve]
    for entrant, style in enumerate(styles):
        won = [totals[entrant] / BIG_BLIND for _, totals in curve]
        stagger = 0.2 * (entrant + 1) / len(styles)
        axes.plot(hands, won, linewidth=1.4, markevery=(stagger, 0.2), **style)
    axes.axhline(0, color=FAINT, linewidth=0.8, zorder=1)
    axes.set_xlim(0, hands[-1])
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(_tick))
    axes.set_ylabel("Big blinds won", fontsize=9, color=INK)
    axes.grid(axis="y", color=GRID)
    _finish(axes, "Hands")


def _draw_rates(axes: Axes, rows: Sequence[MatchRow], styles: Sequence[dict[str, Any]]) -> None:
    for line, (row, style) in enumerate(zip(rows, styles, strict=True)):
        axes.plot([row.low, row.high], [line, line], color=style["color"], linewidth=2)
        axes.plot(row.bb_per_100, line, **style)
    axes.axvline(0, color=FAINT, linewidth=0.8, zorder=1)
    axes.set_yticks(range(len(rows)), list(map(_label, rows)), parse_math=False, usetex=False)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.grid(axis="x", color=GRID)
    _finish(axes, "Big blinds won in 100 hands: an estimate, with its 95% interval")


def _finish(axes: Axes, label: str) -> None:
    axes.xaxis.set_major_formatter(FuncFormatter(_tick))
    axes.set_xlabel(label, fontsize=9, color=INK)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=8.5, colors=INK, pad=5)


def _tick(value: float, _: object) -> str:
    return f"{round(value, 6) + 0:,.10g}"


def _label(row: MatchRow) -> str:
    name = row.bot if len(row.bot) <= _LONGEST_NAME else f"...{row.bot[3 - _LONGEST_NAME :]}"
    return shortened(f"{row.seat} {name}")
