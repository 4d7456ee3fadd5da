"""What each bot wins from each other, and at two mixed tables, as Markdown tables."""

import sys
from collections.abc import Iterator, Sequence
from itertools import combinations

from benchmarks.measure import BenchmarkError
from benchmarks.workloads.playing import SEED
from everyhand import holdem

SIX = (
    "everyhand",
    "tight-aggressive",
    "loose-aggressive",
    "loose-passive",
    "rate-of-return",
    "groups",
)
TEN = (*holdem.BOTS, "tight-aggressive")
HANDS = 10_000


def heads_up() -> Iterator[str]:
    """Each pair appears once, since one bot's gain is the other's loss."""
    names, cells = list(holdem.BOTS), {}
    for pair in combinations(names, 2):
        cells[pair[::-1]] = interval(played(pair)[1])
    columns = names[:-1]
    yield line("", *columns)
    yield "|---" + "|--:" * len(columns) + "|"
    for index, name in enumerate(names[1:], start=1):
        yield line(name, *(cells[name, other] for other in names[:index]))


def mixed(bots: Sequence[str]) -> Iterator[str]:
    yield line(f"{len(bots)} seats", "bb/100", "Hands played", "Hands raised")
    yield "|---|--:|--:|--:|"
    for row in sorted(played(bots), key=lambda row: -row.bb_per_100):
        yield line(row.bot, interval(row), f"{row.vpip:.0%}", f"{row.pfr:.0%}")


def played(bots: Sequence[str]) -> list:
    """Fails if a bot misbehaved."""
    print(" ".join(bots), file=sys.stderr)
    rows = list(holdem.match(*bots, hands=HANDS, seed=SEED))
    for row in rows:
        if row.faults:
            raise BenchmarkError(f"a bot made faults at the table of {', '.join(bots)}: {row}")
    return rows


def interval(row) -> str:
    return f"{row.bb_per_100:+z.0f} ± {(row.high - row.low) / 2:.0f}"


def line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def tables() -> str:
    return "\n\n".join("\n".join(lines) for lines in (heads_up(), mixed(SIX), mixed(TEN)))


if __name__ == "__main__":
    print(tables())
