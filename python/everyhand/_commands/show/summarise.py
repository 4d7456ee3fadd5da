"""Summarises any number of counts, a batch of rows at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from everyhand._commands.show.labels import TRAITS, Origin, names
from everyhand._commands.show.rows import (
    BINS_PER_DECADE,
    Histograms,
    SummaryRow,
)

_ORIGIN = [column.name for column in fields(Origin)]
COLUMNS = [*_ORIGIN, "category", "place"]

# Makes a whole number of any probability from 10^-38 up, so that sums are exact.
_SCALE = 2**180


@dataclass
class _Tally:
    """One category at one draw size."""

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
    batches: Iterable[pa.Table], column: str, measure: str
) -> tuple[list[SummaryRow], Histograms]:
    """`column` holds the probabilities. Each batch has it and `COLUMNS`."""
    tallies: dict[tuple[int, str], _Tally] = defaultdict(_Tally)
    examples: dict[str, set[object]] = {trait: set() for trait in TRAITS}
    order = [(name, "ascending") for name in ("draw", "category", column, "deck_seed", "job")]
    for batch in filter(len, batches):
        for trait, values in examples.items():
            if len(values) < 2:
                values.update(pc.unique(batch[trait])[:2].to_pylist())
        rows = batch.sort_by(order)
        for start, end in pairwise([0, *_group_starts(rows), len(rows)]):
            key = rows["draw"][start].as_py(), rows["category"][start].as_py()
            tallies[key].add(rows[start:end], column)
    varying = [trait for trait, values in examples.items() if len(values) > 1]
    named = list({origin for tally in tallies.values() for _, origin in tally.extremes})
    labels = {o: name or o.deck for o, name in zip(named, names(named, varying), strict=True)}

    def row(draw: int, category: str) -> SummaryRow:
        tally = tallies[draw, category]
        (least, low), (most, high) = tally.extremes
        mean = tally.scaled_sum / (tally.jobs * _SCALE)
        extremes = least, labels[low], low.job, most, labels[high], high.job
        return SummaryRow(draw, category, measure, tally.jobs, tally.zeros, mean, *extremes)

    keys = sorted(tallies, key=lambda key: (key[0], tallies[key].places / tallies[key].jobs, key))
    histograms = {key: tally.bins for key, tally in tallies.items()}
    return [row(*key) for key in keys], histograms


def _group_starts(rows: pa.Table) -> list[int]:
    draws, categories = (pc.not_equal(rows[n][1:], rows[n][:-1]) for n in ("draw", "category"))
    return [int(index) + 1 for index in np.flatnonzero(pc.or_(draws, categories).to_numpy())]
