"""Writes the draws that match some questions, or a uniform sample of them."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from everyhand import _core
from everyhand._base.files import write_whole, writing_errors
from everyhand._base.targets import check_target
from everyhand._base.wording import counted
from everyhand._base.work import Run
from everyhand._commands.odds.answering import Questions
from everyhand._commands.odds.draw_table import ALL, SAMPLE, DrawTable
from everyhand._tables.parquet import footer_metadata
from everyhand._tables.targets import lost_by_table

# Bounds both the memory and the wait for Ctrl-C.
_BATCH_DRAWS = 1 << 15
_BATCH_CARDS = 1 << 19
_BATCH_STEPS = 1 << 21


def check_matches_target(path: Path, *, overwrite: bool) -> None:
    check_target(path, partial(lost_by_table, kind=DrawTable), overwrite=overwrite)


def _parts(asked: Questions) -> list[str]:
    return list(asked.job.rules.drawn_parts) or ["cards"]


def write_matches(
    path: Path, asked: Questions, listing: _core.Listing, limit: int, seed: int, run: Run
) -> str:
    """Returns a note of what was written. Without a match, that is a file of no rows."""
    draws = _MatchingDraws(asked, listing)
    number, is_sample = min(limit, draws.matching), draws.matching > limit
    footer = {
        "format_version": str(DrawTable._version()),
        "table": DrawTable._kind,
        "method": SAMPLE if is_sample else ALL,
        "matching": str(draws.matching),
        **({"seed": str(seed)} if is_sample else {}),
        "deck": asked.job.deck.name,
        "job": asked.fingerprint(draws.size),
        "questions": asked.text,
        "columns": json.dumps([*_parts(asked), *asked.texts]),
    }
    schema = draws.batch(0, 0, None).schema.with_metadata(footer_metadata(footer))
    # Beside the target, since the system's temporary folder may be held in memory.
    with writing_errors(path), TemporaryFile(dir=path.resolve().parent) as file:
        with pq.ParquetWriter(file, schema, compression="zstd", write_page_checksum=True) as writer:
            for first, count in draws.spans(number):
                writer.write_table(draws.batch(first, count, seed if is_sample else None))
                if run.progress:
                    run.progress((first + count) / number)
        file.flush()
        write_whole(path, file)
    matching = counted(draws.matching, "matching draw")
    if is_sample:
        return f"Wrote a uniform sample of {number:,} from {matching} to {path}"
    return f"Wrote {matching} to {path}"


class _MatchingDraws:
    """The draws for which no answer is no."""

    def __init__(self, asked: Questions, listing: _core.Listing) -> None:
        job, [self.size], rows = asked.job, asked.inquiry.sizes, listing.rows
        answers = [asked.answers(codes) for codes, _ in rows]
        self._listing = listing
        self._rows = [
            at for at, each in enumerate(answers) if all(a is not False for a in each.values())
        ]
        self.matching = sum(rows[at][1] for at in self._rows)
        # Without a match, any outcome gives the columns their types.
        kept = [answers[at] for at in self._rows] or answers[:1]
        self._answers = {name: pa.array([each[name] for each in kept]) for name in asked.texts}
        self._names = pa.array([card.full_text for card in job.pile], pa.string())
        ends = pairwise(accumulate(job.parts(self.size), initial=0))
        self._parts = dict(zip(_parts(asked), ends, strict=True))

    def spans(self, number: int) -> Iterator[tuple[int, int]]:
        """The first draw of each batch, and how many it has."""
        steps = len(self._names) * len(self._parts) // 4 + 1
        most = min(_BATCH_DRAWS, _BATCH_CARDS // max(self.size, 1), _BATCH_STEPS // steps)
        return ((first, min(most, number - first)) for first in range(0, number, most))

    def batch(self, first: int, count: int, seed: int | None) -> pa.Table:
        """With a seed, the draws are counted off in a random order."""
        drawn, outcomes = self._listing.draws_among(self._rows, first, count, seed)
        positions = np.frombuffer(drawn, np.uint16).reshape(count, self.size)
        cards = {
            part: pa.ListArray.from_arrays(
                np.arange(count + 1) * (end - start),
                self._names.take(positions[:, start:end].ravel()),
            )
            for part, (start, end) in self._parts.items()
        }
        rows = np.frombuffer(outcomes, np.uint64)
        return pa.table(cards | {name: cells.take(rows) for name, cells in self._answers.items()})
