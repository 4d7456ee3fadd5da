"""The best scores of opening hands, as bars on a log scale."""

from math import ceil, floor, log10

from everyhand import balatro
from everyhand._base.intervals import wilson_interval
from everyhand._base.work import Progress
from everyhand._web.balatro.figures import brief
from everyhand._web.balatro.run import PageRun
from everyhand._web.protocol import Fields
from everyhand.balatro._wording import amount, chance_text, interval_text

# In seconds of one core: enough to count every hand of a standard deck.
_BUDGET = 2
_BARS = 32
_MOST_TICKS = 5
_LARGEST = 1e300


def spread(fields: Fields, progress: Progress) -> object:
    run = PageRun.of(fields)
    draw = min(run.hand_size, len(run.deck))
    table = balatro.count(run.deck, draw, budget=_BUDGET, progress=progress, **run.in_round)
    rows, hands = list(table), run.position.build.hands
    first = rows[0]
    marks = {} if first.target is None else {"target": first.target}
    if first.target is not None and hands > 1:
        marks["pace"] = first.target / hands
    # The rarest scores join the bars at the ends, or they would squeeze the rest.
    logs = list(map(_log, (table.percentile(0.1), table.percentile(99.9), *marks.values())))
    margin = max(0.05 * (max(logs) - min(logs)), 0.05)
    start, width = min(logs) - margin, (max(logs) - min(logs) + 2 * margin) / _BARS
    # The target falls between two bars.
    start += (_log(first.target) - start) % width if first.target else 0
    shares = [0.0] * _BARS
    for row in rows:
        bar = floor((_log(row.score) - start) / width + 1e-9)
        shares[min(max(bar, 0), _BARS - 1)] += row.probability

    def place(score: float) -> float:
        return (_log(score) - start) / width / _BARS

    def mark(kind: str, score: float) -> object:
        share = table.at_least(score)
        ends = wilson_interval(share, first.total) if table._has_interval else (None, None)
        return {
            "kind": kind,
            "score": amount(score, 0),
            "place": place(score),
            "chance": chance_text(share, exact=first.exact),
            "interval": interval_text(*ends),
        }

    marks |= {"median": table.median, "top": table.percentile(90)}
    return {
        "exact": first.exact,
        "is_sample": table._is_sample,
        "total": first.total,
        "draw": draw,
        "hands": hands,
        "bars": shares,
        "marks": [mark(*pair) for pair in sorted(marks.items(), key=lambda pair: pair[1])],
        "ticks": [
            {"label": brief(score), "place": place(score)}
            for score in _round_scores(start, start + width * _BARS)
        ],
    }


def _log(score: float) -> float:
    return log10(min(max(score, 1), _LARGEST))


def _round_scores(low: float, high: float) -> list[float]:
    """A few, whose logarithms lie in this range."""
    powers = range(max(0, floor(low)), min(ceil(high), 300) + 1)
    for digits in ((1, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,)):
        scores = [d * 10.0**p for p in powers for d in digits if low <= log10(d) + p <= high]
        if len(scores) <= _MOST_TICKS + 1:
            return scores
    return scores[:: ceil(len(scores) / _MOST_TICKS)]
