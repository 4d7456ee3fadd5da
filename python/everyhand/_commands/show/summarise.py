"""Summarises any number of counts, a batch of rows at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import reduce
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from everyhand._commands.show.labels import TRAITS, Origin, names
from everyhand._commands.show.pooling import Pooling
from everyhand._commands.show.rows import (
    BINS_PER_DECADE,
    Histograms,
    SummaryRow,
)
from everyhand._commands.show.runs import differences, extended
from everyhand._commands.show.varied import SweepOrder

_ORIGIN = [column.name for column in fields(Origin)]
_GROUP = ("pool", "draw", "category")
COLUMNS = [*_ORIGIN, "cards", "category", "place"]

# Makes a whole number of any probability from 10^-38 up, so that sums are exact.
_SCALE = 2**180


@dataclass
class _Tally:
    """One category at one draw size and one setting of a sweep."""

    jobs: int = 0
    zeros: int = 0
    places: int = 0
    scaled_sum: int = 0
    bins: Counter[int] = field(default_factory=Counter)
    # The least and the most so far, each with its count.
    extremes: tuple[tuple[float, Origin], ...] = ()

    def add(self, rows: pa.Table, column: str) -> None:
        """`rows` are in the order of `column`, then of `_precedence`."""
        odds = rows[column].to_numpy()
        self.jobs += len(odds)
        self.zeros += int(np.count_nonzero(odds == 0))
        self.places += pc.sum(rows["place"]).as_py()
        self.scaled_sum += sum(map(int, (odds * float(_SCALE)).tolist()))
        bins = np.ceil(np.log10(odds[odds > 0]) * BINS_PER_DECADE).astype(int)
        self.bins.update(bins.tolist())
        rivals = self.extremes + tuple(
            (float(odds[index]), Origin(**rows.slice(index, 1).select(_ORIGIN).to_pylist()[0]))
            for index in (0, int(odds.argmax()))
        )
        self.extremes = (
            min(rivals, key=lambda rival: (rival[0], _precedence(rival[1]))),
            min(rivals, key=lambda rival: (-rival[0], _precedence(rival[1]))),
        )


def _precedence(origin: Origin) -> tuple[bool, int, str]:
    """Settles which of equal counts is named, whatever order they were stored in."""
    return origin.deck_seed is None, origin.deck_seed or 0, origin.job


def summarise(
    batches: Iterable[pa.Table], pooling: Pooling, column: str, measure: str, order: SweepOrder
) -> tuple[list[SummaryRow], Histograms]:
    """Each batch has `COLUMNS` and the probabilities in `column`, and came through `pooling`."""
    tallies: dict[tuple[int, int, str], _Tally] = defaultdict(_Tally)
    examples: dict[str, set[object]] = {trait: set() for trait in TRAITS}
    sorting = [(name, "ascending") for name in (*_GROUP, column, "deck_seed", "job")]
    for batch in filter(len, batches):
        for trait, values in examples.items():
            if len(values) < 2:
                values.update(pc.unique(batch[trait])[:2].to_pylist())
        rows = batch.sort_by(sorting)
        for start, end in pairwise([0, *_group_starts(rows), len(rows)]):
            pool, draw, category = (rows[name][start].as_py() for name in _GROUP)
            tallies[pool, draw, category].add(rows[start:end], column)
    varying = [trait for trait, values in examples.items() if len(values) > 1]
    named = list({origin for tally in tallies.values() for _, origin in tally.extremes})
    labels = {o: name or o.deck for o, name in zip(named, names(named, varying), strict=True)}

    settings = [extended(pool.setting, more) for pool, more in differences(pooling.pools).items()]

    def row(pool: int, draw: int, category: str) -> SummaryRow:
        tally, setting = tallies[pool, draw, category], settings[pool]
        (least, low), (most, high) = tally.extremes
        mean = tally.scaled_sum / (tally.jobs * _SCALE)
        extremes = least, labels[low], low.job, most, labels[high], high.job
        varied = None if setting == "{}" else setting
        return SummaryRow(draw, category, measure, tally.jobs, tally.zeros, mean, *extremes, varied)

    places = list(map(order.key, settings))
    keys = sorted(
        tallies, key=lambda k: (k[1], places[k[0]], tallies[k].places / tallies[k].jobs, k)
    )
    # Only a picture of a single setting shows these.
    histograms = {key[1:]: tally.bins for key, tally in tallies.items()}
    return [row(*key) for key in keys], histograms


def _group_starts(rows: pa.Table) -> list[int]:
    changes = reduce(pc.or_, (pc.not_equal(rows[n][1:], rows[n][:-1]) for n in _GROUP))
    return [int(index) + 1 for index in np.flatnonzero(changes.to_numpy())]
