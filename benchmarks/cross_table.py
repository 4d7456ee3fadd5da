"""What each bot wins from each other, and at two mixed tables, as Markdown tables."""

import sys
from collections.abc import Iterator, Sequence
from itertools import combinations

from benchmarks.measure import BenchmarkError
from benchmarks.workloads.playing import SEED
from everyhand import holdem

OURS = "everyhand"
SIX = (OURS, "tight-aggressive", "loose-aggressive", "loose-passive", "rate-of-return", "groups")
TEN = (*holdem.BOTS, "tight-aggressive")
HANDS = 10_000


def heads_up() -> Iterator[str]:
    names, cells = list(holdem.BOTS), {}
    for pair in combinations(names, 2):
        first, second = played(pair)
        cells[pair], cells[pair[::-1]] = interval(first), interval(second)
    yield line("", *names)
    yield "|---" + "|--:" * len(names) + "|"
    for name in names:
        yield line(name, *(cells.get((name, other), "") for other in names))


def mixed(bots: Sequence[str]) -> Iterator[str]:
    yield line(f"{len(bots)} seats", "bb/100", "Hands played", "Hands raised")
    yield "|---|--:|--:|--:|"
    for row in sorted(played(bots), key=lambda row: -row.bb_per_100):
        yield line(row.bot, interval(row), f"{row.vpip:.0%}", f"{row.pfr:.0%}")


def played(bots: Sequence[str]) -> list:
    """Fails if a bot misbehaved, or if ours did not win with its whole interval."""
    print(" ".join(bots), file=sys.stderr)
    rows = list(holdem.match(*bots, hands=HANDS, seed=SEED))
    for row in rows:
        if row.faults or (row.bot == OURS and row.low <= 0):
            raise BenchmarkError(f"a target is missed at the table of {', '.join(bots)}: {row}")
    return rows


def interval(row) -> str:
    return f"{row.bb_per_100:+z.0f} ± {(row.high - row.low) / 2:.0f}"


def line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def tables() -> str:
    return "\n\n".join("\n".join(lines) for lines in (heads_up(), mixed(SIX), mixed(TEN)))


if __name__ == "__main__":
    print(tables())
