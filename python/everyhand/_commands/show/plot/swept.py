"""Pictures of counts by what a sweep varied."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

from matplotlib.colors import LogNorm

from everyhand._base.wording import counted
from everyhand._cards.category import title
from everyhand._commands.show.plot import bars, lines
from everyhand._commands.show.varied import FEWEST_FOR_A_LINE, labels, number_line
from everyhand._tables.plot_style import COLOURS, INK, Picture, brief_percent, shortened

# A setting and a draw size.
Point = tuple[str, int]
# The probability of each category.
Odds = Mapping[str, float]

_MOST_LABELLED = 40
_LONGEST_LABEL = 40


def along_a_line(
    points: Sequence[Point], most_lines: int
) -> tuple[str, dict[Point, tuple[str, int]]] | None:
    """The title of the bottom axis, and each point's line and place, if lines suit them."""
    settings, sizes = (list(dict.fromkeys(column)) for column in zip(*points, strict=True))
    options = []
    if line := number_line(settings):
        # A size that follows from the setting, as that of a deal does, starts no line of its own.
        named = sizes if len(points) > len(settings) else []
        places = {
            p: (_with_size(line.others[p[0]], p[1], named), line.numbers[p[0]]) for p in points
        }
        options.append((line.title, places))
    if len(sizes) >= FEWEST_FOR_A_LINE:
        names = labels(settings)
        options.append(("Cards drawn", {p: (names[p[0]], p[1]) for p in points}))
    for name, places in options:
        number = len({label for label, _ in places.values()})
        if number <= most_lines and number < len(set(places.values())) == len(points):
            return name, places
    return None


def point_labels(points: Sequence[Point]) -> list[str]:
    names, sizes = labels(setting for setting, _ in points), list({size for _, size in points})
    texts = (shortened(_with_size(names[setting], size, sizes)) for setting, size in points)
    half = _LONGEST_LABEL // 2
    return [t if len(t) <= _LONGEST_LABEL else f"{t[: half - 3]}...{t[-half:]}" for t in texts]


def _with_size(label: str, size: int, sizes: Sequence[int]) -> str:
    return ", ".join(filter(None, [label, counted(size, "card") if sizes[1:] else ""]))


def swept_picture(odds: Mapping[Point, Odds], measure: str, about: str) -> Picture:
    points = list(odds)
    fullest_first = sorted(odds.values(), key=len, reverse=True)
    categories = list(dict.fromkeys(name for own in fullest_first for name in own))
    made = [name for name in categories if any(own.get(name) for own in odds.values())]
    if line := along_a_line(points, len(COLOURS)):
        picture = _lines(odds, made, *line)
    elif len(points) <= len(COLOURS):
        own = ({name: p for name, p in each.items() if name in made} for each in odds.values())
        picture = bars.bars(list(zip(point_labels(points), own, strict=True)), made)
    else:
        picture = _grid(odds, made)
    picture.head(measure, about, [title(name) for name in categories if name not in made])
    return picture


def _lines(
    odds: Mapping[Point, Odds],
    categories: Sequence[str],
    across: str,
    places: Mapping[Point, tuple[str, int]],
) -> Picture:
    curves: dict[str, dict[str, dict[int, float]]] = {c: defaultdict(dict) for c in categories}
    for point, (label, x) in places.items():
        for name in filter(odds[point].__contains__, categories):
            curves[name][label][x] = odds[point][name]
    names = list(dict.fromkeys(label for label, _ in places.values()))
    if names[1:]:
        return lines.several_decks(curves, names, across)
    return lines.one_deck({name: curves[name][names[0]] for name in curves}, across)


def _grid(odds: Mapping[Point, Odds], categories: Sequence[str]) -> Picture:
    """A row for each point and a column for each category, darker where it is likelier."""
    cells = [[own.get(name) or math.nan for name in categories] for own in odds.values()]
    step = math.ceil(len(cells) / _MOST_LABELLED)
    picture = Picture(2.4 + 0.26 * len(cells) / step)
    axes, norm = picture.add_subplot(), LogNorm(vmax=1)
    image = axes.imshow(cells, "Blues", norm, aspect="auto", interpolation="nearest")
    names = point_labels(list(odds))[::step]
    axes.set_yticks(range(0, len(cells), step), names, parse_math=False)
    axes.set_xticks(range(len(categories)), list(map(title, categories)), rotation=35, ha="right")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=8.5, colors=INK)
    if step > 1:
        picture.colorbar(image, label="Share of draws")
        return picture
    for y, own in enumerate(odds.values()):
        for x, name in enumerate(categories):
            value = own.get(name)
            colour = "white" if value and norm(value) > 0.6 else INK
            text = "-" if value is None else brief_percent(value)
            axes.text(x, y, text, size=6.5, color=colour, ha="center", va="center")
    return picture
