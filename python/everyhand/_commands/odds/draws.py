"""The draws behind the odds: a few examples of each outcome, or all that match."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random

from everyhand import _core
from everyhand._base.files import write_whole, writing_errors
from everyhand._base.work import Run
from everyhand._cards.card import Card, printed
from everyhand._commands.odds.rows import Answer
from everyhand._questions.solving import Inquiry

_BATCH_DRAWS = 1 << 15


def examples(
    inquiry: Inquiry, listing: _core.Listing, size: int, number: int, seed: int
) -> Iterator[str]:
    """For each of the listing's rows, a JSON list of different draws, picked at random."""
    job, random = inquiry.job, Random(seed)
    ends = list(pairwise(accumulate(job.parts(size), initial=0)))
    faces = Counter(short for short, _ in {(card._short, card._full) for card in job.deck})

    def text(cards: Sequence[Card]) -> str:
        """In full if a card has modifiers, or shares its face with a different one."""
        return printed(cards, in_full=any(c.modifiers or faces[c._short] > 1 for c in cards))

    for row, (_, count) in enumerate(listing.rows):
        picked: dict[int, None] = {}
        while len(picked) < min(number, count):
            picked[random.randrange(count)] = None
        draws = ([job.pile[at] for at in array("H", listing.draws(row, n, 1))] for n in picked)
        hands = [" | ".join(text(cards[start:end]) for start, end in ends) for cards in draws]
        hands = [f"{text(job.held)} + {hand}" if job.held else hand for hand in hands]
        yield json.dumps(hands, ensure_ascii=False)


def write_draws(
    path: Path,
    inquiry: Inquiry,
    listing: _core.Listing,
    rows: Sequence[tuple[int, dict[str, Answer]]],
    limit: int,
    run: Run,
) -> tuple[int, int]:
    """Streams the draws of some rows to Parquet. Returns how many it wrote, and how many match."""
    from tempfile import TemporaryFile

    import numpy as np
    import pyarrow as pa
    import pyarrow.parquet as pq

    job, [size], counts = inquiry.job, inquiry.sizes, [count for _, count in listing.rows]
    matching, written = sum(counts[row] for row, _ in rows), 0
    names = pa.array([card._full for card in job.pile], pa.string())
    parts = [name for name, _ in job.rules.deal] or ["cards"]
    ends = list(pairwise(accumulate(job.parts(size), initial=0)))

    def batch(row: int, answers: dict[str, Answer], first: int, count: int) -> pa.Table:
        positions = np.frombuffer(listing.draws(row, first, count), np.uint16).reshape(count, size)
        cards = {
            part: pa.ListArray.from_arrays(
                np.arange(count + 1) * (end - start), names.take(positions[:, start:end].ravel())
            )
            for part, (start, end) in zip(parts, ends, strict=True)
        }
        return pa.table(cards | {name: pa.repeat(a, count) for name, a in answers.items()})

    # Beside the target, since the system's temporary folder may be held in memory.
    with writing_errors(path), TemporaryFile(dir=path.resolve().parent) as file:
        with pq.ParquetWriter(file, batch(*rows[0], 0, 0).schema, compression="zstd") as writer:
            for row, answers in rows:
                for first in range(0, min(counts[row], limit - written), _BATCH_DRAWS):
                    count = min(_BATCH_DRAWS, counts[row] - first, limit - written)
                    writer.write_table(batch(row, answers, first, count))
                    written += count
                    if run.progress:
                        run.progress(written / min(limit, matching))
        file.flush()
        write_whole(path, file)
    return written, matching
