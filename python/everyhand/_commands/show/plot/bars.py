"""Pictures with a row for each category: bars, and distributions."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from everyhand._cards.category import title
from everyhand._commands.show.rows import (
    BINS_PER_DECADE,
    Histograms,
    SummaryRow,
)
from everyhand._tables.plot_style import (
    COLOURS,
    FAINT,
    INK,
    Picture,
    Scale,
    brief_percent,
    handles,
    looks,
)

_MEAN: dict[str, Any] = {"marker": "D", "color": COLOURS[5], "markersize": 4.5, "linestyle": "none"}


def bars(counts: Sequence[tuple[str, Mapping[str, float]]], categories: Sequence[str]) -> Picture:
    """`counts` holds a label and the probability of each category."""
    picture = Picture(1.7 + len(categories) * (0.15 * len(counts) + 0.13))
    scale = Scale(value for _, odds in counts for value in odds.values())
    axes = _rows(picture, categories, scale, room=0.09)
    styles, thickness = looks(len(counts)), 1 / (len(counts) + 0.87)
    start = axes.get_xlim()[0]
    for index, ((_, odds), style) in enumerate(zip(counts, styles, strict=True)):
        for category, value in odds.items():
            y = categories.index(category) + (index - (len(counts) - 1) / 2) * thickness
            if value:
                look = {"color": style["color"], "alpha": 0.55 if counts[1:] else 1}
                axes.barh(y, value - start, thickness * 0.85, start, **look)
            if counts[1:]:
                axes.plot(scale.place(value), y, **style)
            _note(
                axes, brief_percent(value) if value else "never", scale.place(value), y, value > 0
            )
    if counts[1:]:
        picture.key(handles(styles), [label for label, _ in counts])
    return picture


def distributions(rows: Sequence[SummaryRow], histograms: Histograms) -> Picture:
    picture = Picture(1.7 + len(rows) * 0.4)
    scale = Scale(
        [
            *(value for row in rows for value in (row.least, row.most, row.mean)),
            *(_edge(number - 1) for bins in histograms.values() for number in bins),
        ]
    )
    axes = _rows(picture, [row.category for row in rows], scale, room=0.03)
    for place, row in enumerate(rows):
        y = place + 0.25
        if bins := histograms.get((row.draw, row.category)):
            numbers = range(min(bins), max(bins) + 1)
            tallest = max(bins.values())
            heights = [y - 0.7 * bins.get(number, 0) / tallest for number in numbers]
            edges = [_edge(number) for number in (numbers[0] - 1, *numbers)]
            axes.stairs(heights, edges, baseline=y, fill=True, color=COLOURS[0], alpha=0.75)
        if row.most:
            ends = [scale.place(row.least), row.most]
            axes.plot(ends, [y, y], color=INK, lw=0.7, marker="|", markersize=6)
            axes.plot(row.mean, y, **_MEAN)
        if row.zeros:
            text = f"never in {row.zeros:,}" if row.most else "never"
            axes.text(scale.zero, place, text, size=8, color=FAINT, va="center")
    key = {
        "least to most": Line2D([], [], color=INK, lw=0.7),
        "mean": Line2D([], [], **_MEAN),
        **({"how many decks": Patch(color=COLOURS[0], alpha=0.75)} if histograms else {}),
    }
    picture.key(list(key.values()), list(key))
    return picture


def _edge(number: int) -> float:
    """The highest probability in a bin."""
    return float(10 ** (number / BINS_PER_DECADE))


def _rows(picture: Picture, categories: Sequence[str], scale: Scale, room: float) -> Axes:
    axes = picture.add_subplot()
    scale.fit(axes, "x", room)
    axes.set_yticks(range(len(categories)), list(map(title, categories)), size=9.5)
    axes.set_ylim(len(categories) - 0.4, -0.6)
    axes.set_xlabel("Share of draws (logarithmic)", size=9, color=FAINT, labelpad=6)
    return axes


def _note(axes: Axes, text: str, x: float, y: float, strong: bool) -> None:
    colour = INK if strong else FAINT
    axes.annotate(text, (x, y), (6, 0), textcoords="offset points", va="center", size=8, c=colour)
