"""Sorts the rows of counts into the pools that a summary averages, each job once."""

from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa

from everyhand._commands.show.runs import Pool, without_seed
from everyhand._commands.show.varied import setting_of

_TRAITS = ["job", "varied", "deck", "held", "rules", "deck_seed", "cards"]
_DOUBLED = -1


class Pooling:
    """Takes batches in their stored order. One may start among the rows of a job."""

    def __init__(self) -> None:
        # Each with its number.
        self.pools: dict[Pool, int] = {}
        # By the number of their pool.
        self._jobs: dict[int, set[str]] = defaultdict(set)
        self._last = _DOUBLED

    def numbered(self, batch: pa.RecordBatch, *, is_one_run: bool = False) -> pa.RecordBatch:
        """The batch with `pool` in place of `cards`, and without the jobs that came before."""
        starts = np.flatnonzero(batch["place"].to_numpy() == 1)
        names = [name for name in _TRAITS if name in batch.schema.names]
        heads = batch.select(names).take(starts)
        numbers = [self._last]
        # The decks of one run differ only by their seeds, so one of them speaks for all.
        known: dict[Pool, int] = {}
        for head in heads.to_pylist():
            if not is_one_run:
                known.clear()
            number = self._number(head, known)
            numbers.append(_DOUBLED if head["job"] in self._jobs[number] else number)
            self._jobs[number].add(head["job"])
        self._last = numbers[-1]
        column = np.repeat(numbers, np.diff(starts, prepend=0, append=len(batch)))
        kept = [name for name in batch.schema.names if name != "cards"]
        columns = [*batch.select(kept).columns, pa.array(column, pa.int64())]
        batch = pa.RecordBatch.from_arrays(columns, [*kept, "pool"])
        if _DOUBLED in column:
            return batch.take(np.flatnonzero(column != _DOUBLED))
        return batch

    def _number(self, head: dict[str, Any], known: dict[Pool, int]) -> int:
        if head["varied"] is None:
            return self.pools.setdefault(Pool(), len(self.pools))
        labels = Pool(setting_of(head["varied"]), head["deck"], head["held"], head["rules"])
        if labels not in known:
            pool = labels._replace(cards=without_seed(head.get("cards", ""), head["deck_seed"]))
            known[labels] = self.pools.setdefault(pool, len(self.pools))
        return known[labels]
