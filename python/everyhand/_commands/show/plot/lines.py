"""Pictures with the draw size, or another number, along the bottom."""

import math
from collections.abc import Iterator, Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from everyhand._cards.category import title
from everyhand._commands.show.rows import (
    SummaryRow,
)
from everyhand._tables.plot_style import (
    COLOURS,
    FAINT,
    INK,
    Picture,
    Scale,
    handles,
    looks,
    shortened,
)

# The probability by draw size.
Points = Mapping[int, float]

_SIZES = "Cards drawn"
_LABEL_GAP = 0.036
_PANELS_ACROSS = 3
_MOST_MARKERS = 16


def one_deck(curves: Mapping[str, Points], across: str = _SIZES) -> Picture:
    """A line for each category, named at its end."""
    picture = Picture(6.2)
    axes = picture.add_subplot()
    scale = Scale(value for curve in curves.values() for value in curve.values())
    _frame(axes, scale)
    styles = dict(zip(curves, looks(len(curves)), strict=True))
    for name, curve in curves.items():
        _line(axes, curve, scale, styles[name])
    bottom, top = map(math.log10, axes.get_ylim())
    ends = {name: (max(curve), scale.place(curve[max(curve)])) for name, curve in curves.items()}
    ceiling = 1.0
    for name in sorted(ends, key=lambda name: -ends[name][1]):
        # Each label gives way to those above, and leaves room for those below.
        below = sum(end[1] < ends[name][1] for end in ends.values())
        level = (math.log10(ends[name][1]) - bottom) / (top - bottom)
        level = min(max(level, below * _LABEL_GAP), ceiling)
        ceiling = level - _LABEL_GAP
        leader = {"arrowstyle": "-", "color": styles[name]["color"], "lw": 0.7, "ls": ":"}
        axes.annotate(
            title(name),
            ends[name],
            (1.03, level),
            textcoords="axes fraction",
            arrowprops=leader | {"relpos": (0, 0.5), "shrinkB": 4},
            va="center",
            size=9,
            color=INK,
        )
    axes.set_xlabel(shortened(across), parse_math=False, size=9, color=FAINT)
    axes.set_ylabel("Share of draws (logarithmic)", size=9, color=FAINT)
    return picture


def several_decks(
    curves: Mapping[str, Mapping[str, Points]], labels: Sequence[str], across: str = _SIZES
) -> Picture:
    """A panel for each category, and in it a line for each label."""
    picture, styles = _panelled(len(curves)), dict(zip(labels, looks(len(labels)), strict=True))
    # Open markers leave a line in sight where another lies on top of it.
    styles = {label: style | {"markerfacecolor": "none"} for label, style in styles.items()}
    for axes, by_label in zip(_panels(picture, list(curves), across), curves.values(), strict=True):
        scale = _panel_scale(axes, [p for curve in by_label.values() for p in curve.values()])
        for label, curve in by_label.items():
            _line(axes, curve, scale, styles[label])
    picture.key(handles(styles.values()), labels)
    return picture


def bands(rows: Sequence[SummaryRow]) -> Picture:
    """A panel for each category: the mean, within the least and the most."""
    categories = list(dict.fromkeys(row.category for row in rows))
    picture, [style] = _panelled(len(categories)), looks(1)
    for axes, category in zip(_panels(picture, categories), categories, strict=True):
        own = [row for row in rows if row.category == category]
        scale = _panel_scale(axes, [p for row in own for p in (row.least, row.mean, row.most)])
        lows, highs = ([scale.place(getattr(r, end)) for r in own] for end in ("least", "most"))
        axes.fill_between([row.draw for row in own], lows, highs, color=COLOURS[4], alpha=0.4, lw=0)
        _line(axes, {row.draw: row.mean for row in own}, scale, style | {"markersize": 4})
    picture.key([*handles([style]), Patch(color=COLOURS[4], alpha=0.4)], ["mean", "least to most"])
    return picture


def _panelled(categories: int) -> Picture:
    return Picture(1.2 + 1.75 * math.ceil(categories / _PANELS_ACROSS))


def _panels(picture: Picture, categories: Sequence[str], across: str = _SIZES) -> Iterator[Axes]:
    for index, category in enumerate(categories):
        rows = math.ceil(len(categories) / _PANELS_ACROSS)
        axes = picture.add_subplot(rows, _PANELS_ACROSS, index + 1)
        axes.set_title(title(category), size=9.5, color=INK)
        if index >= len(categories) - _PANELS_ACROSS:
            axes.set_xlabel(shortened(across), parse_math=False, size=8.5, color=FAINT)
        yield axes


def _panel_scale(axes: Axes, values: Sequence[float]) -> Scale:
    scale = Scale(values, most_ticks=5)
    _frame(axes, scale, room=0.06)
    return scale


def _frame(axes: Axes, scale: Scale, room: float = 0.03) -> None:
    scale.fit(axes, "y", room)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def _line(axes: Axes, curve: Points, scale: Scale, style: Mapping[str, object]) -> None:
    sizes = sorted(curve)
    places = [scale.place(curve[size]) for size in sizes]
    [line] = axes.plot(sizes, places, lw=1.2, markevery=math.ceil(len(sizes) / _MOST_MARKERS))
    line.set(**style)
