"""The starting hands as a heat map."""

import math
from collections.abc import Iterable

from matplotlib.ticker import PercentFormatter

from everyhand._base.errors import InputError
from everyhand._tables.plot_style import FAINT, INK, Picture
from everyhand.holdem._commands.starting_hands.rows import StartingHandRow
from everyhand.holdem._commands.starting_hands.view import GRID, heading, jobs, remarks

# The part of the scale on which white text reads better than black.
_DARK_PART = 0.45


def picture_of(rows: Iterable[StartingHandRow]) -> Picture:
    job, *others = jobs(rows)
    if others:
        raise InputError("the table holds several sets of starting hands; plot each on its own")
    picture = Picture(8.2)
    axes = picture.add_subplot()
    equities = [[job[hand].equity if hand in job else math.nan for hand in line] for line in GRID]
    # Viridis grows steadily lighter, so it reads with any colour vision, and in grey.
    cells = axes.pcolormesh(equities, cmap="viridis", edgecolors="white", lw=1)
    least, most = cells.get_clim()
    for y, line in enumerate(GRID):
        for x, hand in enumerate(line):
            if row := job.get(hand):
                ink = "black" if row.equity > least + _DARK_PART * (most - least) else "white"
                look = {"color": ink, "ha": "center", "va": "center"}
                axes.text(x + 0.5, y + 0.35, hand, look | {"size": 9, "weight": "bold"})
                axes.text(x + 0.5, y + 0.7, f"{100 * row.equity:.1f}", look | {"size": 8.5})
    axes.set(aspect="equal", ylim=(len(GRID), 0))
    axes.set_axis_off()
    scale = picture.colorbar(cells, shrink=0.6, aspect=30, pad=0.02, format=PercentFormatter(1))
    scale.ax.spines[:].set_visible(False)
    scale.ax.tick_params(length=0, labelsize=8.5, colors=INK)
    picture.entitle(heading(job))
    picture.supxlabel("\n".join(remarks(job)), fontsize=9, color=FAINT, linespacing=1.5)
    return picture
