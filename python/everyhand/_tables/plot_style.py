"""What all pictures share: the figure, colours, markers and the axis of probabilities."""

import io
import math
import textwrap
from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator

from everyhand._base.wording import harmless

# The palette of Okabe and Ito, made for colour-blind readers. Its yellow, too faint on white,
# gives way to grey.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#222222", "#999999")
MARKERS = "osD^vPX*<>hpd"
INK, FAINT, GRID = "#222222", "#707070", "#e4e4e4"
_WIDTH = 8.5
LONGEST_TEXT = 90

_TITLES = {"best": "Best hand of a draw", "contains": "Hands that a draw contains"}
_MOST_TICKS = 9


class Picture(Figure):
    """A figure that needs no pyplot, even to show in a notebook."""

    def __init__(self, height: float = 6) -> None:
        super().__init__(figsize=(_WIDTH, height), dpi=130, layout="constrained", facecolor="white")

    def head(self, measure: str, about: str, never: Sequence[str] = ()) -> None:
        """`never` names the categories that are left out, for being zero throughout."""
        zeros = textwrap.wrap(f"Never: {', '.join(never)}", LONGEST_TEXT) if never else []
        self.entitle(f"{_TITLES[measure]}: {about}".strip(": "), *zeros)

    def entitle(self, *lines: str) -> None:
        """The lines may hold users' text, so none is read as mathematics or TeX."""
        text = "\n".join(map(shortened, filter(None, lines)))
        self.suptitle(
            text, fontsize=10.5, color=INK, linespacing=1.5, parse_math=False, usetex=False
        )

    def plain_axes(self, across: str, up: str) -> Axes:
        axes = self.add_subplot()
        axes.set_xlabel(shortened(across), size=9, color=FAINT, parse_math=False)
        axes.set_ylabel(shortened(up), size=9, color=FAINT, parse_math=False)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=8.5, colors=INK)
        axes.set_axisbelow(True)
        return axes

    def key(self, handles: Sequence[Artist], labels: Sequence[str]) -> None:
        longest = max(len(shortened(label)) for label in labels)
        legend = self.legend(
            handles,
            ["-"] * len(labels),
            loc="outside lower center",
            ncols=max(1, min(4, LONGEST_TEXT // (longest + 8))),
            frameon=False,
            fontsize=9,
        )
        # Set afterwards, since a legend drops labels that start with an underscore.
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set(text=shortened(label), parse_math=False, usetex=False)

    def to_bytes(self, form: str) -> bytes:
        content = io.BytesIO()
        self.savefig(content, format=form, metadata={"Date": None} if form == "svg" else None)
        return content.getvalue()

    def _repr_png_(self) -> bytes:
        return self.to_bytes("png")


def looks(number: int) -> list[dict[str, Any]]:
    """Each series has a marker of its own, so colour never has to tell two apart."""
    pairs = zip(range(number), cycle(COLOURS), cycle(MARKERS), strict=False)
    return [{"color": colour, "marker": marker, "markersize": 5} for _, colour, marker in pairs]


def handles(styles: Iterable[dict[str, Any]]) -> list[Line2D]:
    return [Line2D([], [], **style) for style in styles]


def shortened(text: str) -> str:
    text = harmless(text)
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."


def brief_percent(probability: float) -> str:
    """Three digits, but never a 100% that is not exact."""
    value = 100 * probability
    if 99.95 <= value < 100:
        return ">99.9%"
    if 0 < value < 1e-6:
        return f"{value:.3g}%"
    return f"{float(f'{value:.3g}'):.8f}".rstrip("0").rstrip(".") + "%"


class Scale:
    """A logarithmic axis of probabilities. Zero has a place of its own, below the lowest tick."""

    def __init__(self, probabilities: Iterable[float], most_ticks: int = _MOST_TICKS) -> None:
        values = list(probabilities)
        made = [value for value in values if value] or [1.0]
        self._highest = math.ceil(math.log10(max(made)))
        decades = max(self._highest - math.floor(math.log10(min(made))), 1)
        self._step = math.ceil(decades / (most_ticks - 1))
        self._lowest = self._highest - self._step * math.ceil(decades / self._step)
        self._span = self._highest - self._lowest
        self._has_zero = 0 in values
        self.zero = self.beyond(10.0**self._lowest, -0.8 / most_ticks)

    def place(self, probability: float) -> float:
        return probability or self.zero

    def beyond(self, value: float, share: float) -> float:
        """The value that lies a share of the axis further on."""
        return float(value * 10 ** (share * self._span))

    def fit(self, axes: Axes, direction: Literal["x", "y"], room: float = 0.03) -> None:
        """`room` is the share of the axis to add at its top, for labels."""
        ticks = [10.0**power for power in range(self._lowest, self._highest + 1, self._step)]
        labels = list(map(brief_percent, ticks))
        if self._has_zero:
            ticks, labels = [self.zero, *ticks], ["0", *labels]
        limits = self.beyond(ticks[0], -0.03), self.beyond(ticks[-1], room)
        axes.set(**{f"{direction}scale": "log", f"{direction}lim": limits})
        axis = axes.xaxis if direction == "x" else axes.yaxis
        axis.set_ticks(ticks, labels)
        axis.set_minor_locator(NullLocator())
        axis.grid(color=GRID)
        if self._has_zero:
            shade = axes.axvspan if direction == "x" else axes.axhspan
            shade(limits[0], self.beyond(self.zero, 0.03), color="#f1f1f1", lw=0, zorder=0)
        axes.set_axisbelow(True)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=8.5, colors=INK, pad=5)
