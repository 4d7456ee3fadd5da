"""Pictures of a game: where its payback comes from, or how that moves with the pays."""

from collections.abc import Sequence
from itertools import groupby

from matplotlib.ticker import PercentFormatter

from everyhand._base.errors import InputError
from everyhand._cards.category import title
from everyhand._commands.game.rows import GameRow
from everyhand._commands.game.view import amount, heading, settings, share, sweeps
from everyhand._tables.plot_style import COLOURS, FAINT, GRID, Picture, handles, looks, shortened

_MOST_LINES = 12


def picture_of(rows: Sequence[GameRow]) -> Picture:
    tables, *others = sweeps(rows)
    if others:
        raise InputError("the table has several games; plot each on its own")
    return _lines(tables) if tables[1:] else _bars(tables[0])


def _bars(rows: Sequence[GameRow]) -> Picture:
    paid = [row for row in rows if row.pays] or list(rows)
    picture = Picture(1.8 + 0.28 * len(paid))
    picture.entitle(heading(rows[0]), f"Payback {share(rows[0].payback)}")
    axes = picture.plain_axes("Contribution to the payback", "")
    bars = axes.barh(range(len(paid)), [row.contribution for row in paid], color=COLOURS[0])
    axes.bar_label(bars, [f"{row.contribution:.2%}" for row in paid], padding=4, size=8)
    labels = [shortened(f"{title(row.category)}, pays {amount(row.pays)}") for row in paid]
    axes.set_yticks(range(len(paid)), labels, parse_math=False)
    axes.set_ylim(len(paid) - 0.4, -0.6)
    axes.margins(x=0.1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color=GRID)
    return picture


def _lines(tables: Sequence[Sequence[GameRow]]) -> Picture:
    names = list(settings(tables[0]))
    across = max(names, key=lambda name: len({settings(table)[name] for table in tables}))

    def others(table: Sequence[GameRow]) -> list[tuple[str, float]]:
        return [pair for pair in settings(table).items() if pair[0] != across]

    lines = [(key, list(run)) for key, run in groupby(sorted(tables, key=others), others)]
    if lines[_MOST_LINES:]:
        raise InputError(f"a picture has at most {_MOST_LINES} lines; vary fewer pays")
    picture, styles = Picture(5), looks(len(lines))
    picture.entitle(heading(tables[0][0]))
    axes = picture.plain_axes(f"Pay of {title(across)}", "Payback")
    for (_, line), style in zip(lines, styles, strict=True):
        points = sorted((settings(table)[across], table[0].payback) for table in line)
        axes.plot(*zip(*points, strict=True), lw=1.2, **style)
    low, high = axes.get_ylim()
    if low < 1 < high:
        axes.axhline(1, color=FAINT, lw=0.8, ls="--")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=GRID)
    if names[1:]:
        labels = [", ".join(f"{title(n)} {amount(pay)}" for n, pay in key) for key, _ in lines]
        picture.key(handles(styles), labels)
    return picture
