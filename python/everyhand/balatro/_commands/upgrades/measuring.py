"""What a run is worth after each change: a round's score, an opening hand's, or a blind's chance.

Each measure takes the run as it stands first, and gives every change the same shuffles.
"""

from collections.abc import Callable, Iterator, Sequence
from math import fsum, hypot, inf, isfinite
from typing import NamedTuple

from everyhand import _core
from everyhand._base.intervals import mean_margin
from everyhand._base.work import Run
from everyhand.balatro._build import luck_error, specs
from everyhand.balatro._commands.upgrades.changes import Change
from everyhand.balatro._round import RoundSpec
from everyhand.balatro._steady import games_within, mean_of, play

# What is on offer gets so many times the games of what is not.
_OFFER_WEIGHT = 3


class Figure(NamedTuple):
    value: float
    # The 95% interval of an estimate.
    low: float | None = None
    high: float | None = None
    # That of its ratio to the first figure, where the two were paired game by game.
    ratio_interval: tuple[float, float] | None = None

    @classmethod
    def within(cls, value: float, margin: float) -> "Figure":
        if not isfinite(margin + value):
            return cls(value, 0.0, inf)
        return cls(value, max(0.0, value - margin), value + margin)

    @property
    def margin(self) -> float:
        return 0 if self.high is None else self.high - self.value


def _in_parts(changes: Sequence[Change], run: Run) -> Iterator[tuple[Change, Run]]:
    for place, change in enumerate(changes):
        part = run.equal_part(place, len(changes))
        yield change, part
        if part.progress:
            part.progress(1)


def round_scores(
    changes: Sequence[Change], cost: float, budget: float, seed: int, run: Run
) -> list[Figure]:
    """The mean total of a whole round. `cost` is the seconds that one game takes."""
    weights = [_OFFER_WEIGHT if change.offer or not change.kind else 1 for change in changes]
    games = games_within(budget / sum(weights), cost)
    first, *others = (
        play(change.steady_round, weight * games, seed, part).totals
        for weight, (change, part) in zip(weights, _in_parts(changes, run), strict=True)
    )
    before = _sample_mean(first)
    return [before, *(_paired(before, first[: len(totals)], totals) for totals in others)]


def _sample_mean(totals: Sequence[float]) -> Figure:
    mean = mean_of(totals)
    if not 0 < mean < inf:
        return Figure.within(mean, 0)
    return Figure.within(mean, mean * _margin([total / mean - 1 for total in totals]))


def _paired(before: Figure, old: Sequence[float], new: Sequence[float]) -> Figure:
    """The ratio of two means on the same games, with its interval by the delta method."""
    old_mean, new_mean = mean_of(old), mean_of(new)
    if not (0 < old_mean < inf and 0 < new_mean < inf):
        return _sample_mean(new)
    ratio = new_mean / old_mean
    spread = ratio * _margin([b / new_mean - a / old_mean for a, b in zip(old, new, strict=True)])
    figure = Figure.within(
        ratio * before.value, hypot(ratio * before.margin, spread * before.value)
    )
    return figure._replace(ratio_interval=(max(0.0, ratio - spread), ratio + spread))


def _margin(errors: Sequence[float]) -> float:
    return mean_margin(fsum(error * error for error in errors) / (len(errors) - 1), len(errors))


def chances(
    changes: Sequence[Change], target: Callable[[Change], float], budget: float, seed: int, run: Run
) -> list[Figure]:
    figures = []
    for change, part in _in_parts(changes, run):
        round_ = RoundSpec(change.build, change.cards, change.dealt, target(change))
        [move] = _core.balatro_advise(round_, 1, budget / len(changes), seed, part)
        figures.append(Figure(move.chance, *(move.interval or (None, None))))
    return figures


def opening_scores(changes: Sequence[Change], budget: float, seed: int, run: Run) -> list[Figure]:
    """The mean best score of an opening hand, which is counted exactly where the budget allows."""
    figures: list[Figure] = []
    hands = None
    for change, part in _in_parts(changes, run.part(0, 0.5)):
        # As many hands as the first had, so that they are the same ones.
        figure, sampled = _opening_score(change, budget / 2 / len(changes), seed, hands, part)
        hands = hands if figures else sampled
        figures.append(figure)
    if hands is None:
        return figures
    counted, _ = _opening_score(changes[0], budget, seed, None, run.part(0.5, 1))
    first, *others = figures
    if not isfinite(first.value + counted.value):
        return figures
    # The samples give each change's difference, and the count gives what it is added to.
    return [
        counted,
        *(_moved(figure, first, counted) if figure.margin else figure for figure in others),
    ]


def _moved(figure: Figure, sampled: Figure, counted: Figure) -> Figure:
    value = max(0.0, counted.value + (figure.value - sampled.value))
    return Figure.within(value, hypot(figure.margin, sampled.margin, counted.margin))


def _opening_score(
    change: Change, budget: float, seed: int, hands: int | None, run: Run
) -> tuple[Figure, int | None]:
    """Also gives the number of hands, if they were a sample."""
    # A count gives half its budget to a sample.
    scores, is_whole, is_luck_exact = _core.balatro_count(
        change.build, specs(change.cards), change.dealt, (2 * budget, seed, hands), run
    )
    total = sum(number for _, number in scores)
    mean = fsum(score * (number / total) for score, number in scores)
    if is_whole and is_luck_exact:
        return Figure(mean), None
    if is_whole:
        return Figure.within(mean, luck_error(change.build, mean)), None
    # An infinite score may equal the mean, and their difference is no number.
    squares = ((score - mean) * (score - mean) * n for score, n in scores if score != mean)
    return Figure.within(mean, mean_margin(sum(squares) / total, total)), total
