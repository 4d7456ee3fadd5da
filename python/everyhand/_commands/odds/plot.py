"""Pictures of odds: a histogram, a heat map for two questions, or lines over the draw size."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from matplotlib.colors import LogNorm
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from everyhand._base.errors import InputError
from everyhand._base.wording import counted
from everyhand._commands.odds.rows import Answer, WithAnswers, answer_types
from everyhand._commands.odds.view import answer_text, labels, outcome_text, title_of
from everyhand._tables.plot_style import (
    COLOURS,
    FAINT,
    GRID,
    INK,
    Picture,
    brief_percent,
    handles,
    looks,
    shortened,
)

_MOST_BARS = 30
_MOST_TICKS = 40
_MOST_CELLS_LABELLED = 120
_PERCENT = FuncFormatter(lambda share, _: brief_percent(share))


def picture_of(rows: Sequence[WithAnswers], *remarks: str) -> Picture:
    # A folder may hold a job twice.
    once = {(row.draw, row._answers): row for row in rows}.values()
    jobs, first = [list(job) for _, job in groupby(once, lambda row: row.draw)], rows[0]
    if len({(row.questions, row.cards, row.held, row.rules) for row in rows}) > 1:
        raise InputError(
            "the table has several decks or questions; plot each on its own, or a sweep with show"
        )
    names, legend = labels(first)
    if len({job[0].draw for job in jobs}) > 1:
        picture, size = _lines(jobs, names), counted(first.deck_size, "card")
    else:
        draw = _heat_map if len(names) == 2 else _histogram
        picture, size = draw(jobs[0], names), f"{first.draw} of {counted(first.deck_size, 'card')}"
    picture.entitle(title_of(first, size), *remarks, *legend[:3])
    return picture


def _histogram(rows: Sequence[WithAnswers], names: Sequence[str]) -> Picture:
    values: list[Any] = [
        answer for row in rows for _, answer in row._answers if type(answer) in (int, float)
    ]
    if len(names) == 1 and len(values) == len(rows):
        picture = Picture(4.6)
        axes = picture.plain_axes(names[0], "Share of draws")
        width = 0.85 * min((b - a for a, b in pairwise(values)), default=1)
        shares = [row.probability for row in rows]
        axes.bar(values, shares, width, color=COLOURS[0], edgecolor=COLOURS[0], linewidth=0.5)
        axes.xaxis.set_major_locator(
            MaxNLocator("auto", integer=type(values[0]) is int, min_n_ticks=1)
        )
        axes.yaxis.set_major_formatter(_PERCENT)
        axes.grid(axis="y", color=GRID)
        return picture
    kept = set(sorted(rows, key=lambda row: -row.probability)[:_MOST_BARS])
    bars = [(outcome_text(row), row.probability) for row in rows if row in kept]
    if rest := [row.probability for row in rows if row not in kept]:
        bars.append((counted(len(rest), "other"), sum(rest)))
    picture = Picture(1.8 + 0.24 * len(bars))
    axes = picture.plain_axes("Share of draws", ", ".join(names))
    drawn = axes.barh(range(len(bars)), [share for _, share in bars], color=COLOURS[0])
    axes.bar_label(drawn, [brief_percent(share) for _, share in bars], padding=4, size=8, color=INK)
    axes.set_yticks(range(len(bars)), [shortened(text) for text, _ in bars], parse_math=False)
    axes.set_ylim(len(bars) - 0.4, -0.6)
    axes.margins(x=0.1)
    axes.xaxis.set_major_formatter(_PERCENT)
    axes.grid(axis="x", color=GRID)
    return picture


def _heat_map(rows: Sequence[WithAnswers], names: Sequence[str]) -> Picture:
    """Outcomes that never occur stay white."""
    across, down = (_answers(rows, column) for column in (0, 1))
    shares = [[float("nan")] * len(across) for _ in down]
    for row in rows:
        shares[down[row._answers[1][1]]][across[row._answers[0][1]]] = row.probability
    picture = Picture(min(2.6 + 0.3 * len(down), 8.5))
    axes = picture.plain_axes(*names)
    highest = max(row.probability for row in rows)
    scale = LogNorm(
        max(min(min(row.probability for row in rows), highest / 10), highest / 1e6), highest
    )
    image = axes.imshow(
        shares, aspect="auto", cmap="viridis_r", norm=scale, interpolation="nearest"
    )
    for axis, answers in ((axes.xaxis, across), (axes.yaxis, down)):
        most = _MOST_TICKS if isinstance(next(iter(answers)), str) else _MOST_TICKS // 2
        ticks = list(answers)[:: -(-len(answers) // most)]
        texts = [shortened(answer_text(answer)) for answer in ticks]
        is_crowded = axis is axes.xaxis and len(texts) * max(map(len, texts)) > 80
        axis.set_ticks(
            [answers[a] for a in ticks], texts, parse_math=False, rotation=90 if is_crowded else 0
        )
    if len(across) * len(down) <= _MOST_CELLS_LABELLED and len(across) <= 12:
        for row in rows:
            place = across[row._answers[0][1]], down[row._answers[1][1]]
            colour = "white" if scale(row.probability) > 0.4 else INK
            axes.text(
                *place, brief_percent(row.probability), ha="center", va="center", size=7.5, c=colour
            )
    bar = picture.colorbar(image, format=_PERCENT, aspect=30)
    bar.ax.yaxis.set_minor_formatter(NullFormatter())
    bar.ax.tick_params(labelsize=8.5)
    bar.set_label("Share of draws (logarithmic)", size=9, color=FAINT)
    return picture


def _answers(rows: Sequence[WithAnswers], column: int) -> dict[Answer, int]:
    """The place of each answer: numbers ascend, and text keeps the table's order."""
    found = list(dict.fromkeys(row._answers[column][1] for row in rows))
    ordered = found if isinstance(found[0], str) else sorted(found, key=_none_last)
    return {answer: place for place, answer in enumerate(ordered)}


def _none_last(answer: Answer) -> tuple[bool, Answer]:
    return answer is None, answer


def _lines(jobs: Sequence[Sequence[WithAnswers]], names: Sequence[str]) -> Picture:
    """A line for each of the commonest outcomes. A lone yes-or-no question has only its yes."""
    by_size = {job[0].draw: {outcome_text(row): row.probability for row in job} for job in jobs}
    weights: Counter[str] = Counter()
    for job in jobs:
        weights.update({outcome_text(row): round(row.probability * 10**9) for row in job})
    commonest = dict(weights.most_common(len(COLOURS)))
    is_test = answer_types(jobs[0][0]) == [bool]
    outcomes = ["yes"] if is_test else [outcome for outcome in weights if outcome in commonest]
    picture, sizes, styles = Picture(5), sorted(by_size), looks(len(outcomes))
    hidden = 0 if is_test else len(weights) - len(outcomes)
    up = "Share of draws"
    if hidden:
        up += f" ({counted(hidden, 'rarer outcome')} left out)"
    axes = picture.plain_axes("Cards drawn", up)
    for outcome, style in zip(outcomes, styles, strict=True):
        axes.plot(sizes, [by_size[size].get(outcome, 0) for size in sizes], lw=1.2, **style)
    axes.update_datalim([(sizes[0], 0)])
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
    axes.yaxis.set_major_formatter(_PERCENT)
    axes.grid(axis="y", color=GRID)
    picture.key(handles(styles), [f"{', '.join(names)}: {outcome}" for outcome in outcomes])
    return picture
