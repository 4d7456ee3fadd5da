"""Rows of measurements, and the Markdown table that shows them."""

from collections.abc import Iterable
from dataclasses import dataclass

from benchmarks.measure import Measurement

LEGEND = (
    "Each time is the best of several runs in fresh processes. The ratio is the peer's time over\n"
    "ours, so higher is better. Memory is the peak of our whole process, interpreter included."
)
HEADER = "| Work | Time | Memory | Peer | Ratio |\n|---|--:|--:|---|--:|"
TIMES = "\N{MULTIPLICATION SIGN}"


@dataclass(frozen=True)
class Row:
    """One comparison. `ours` is None for work that did not finish, and `peer` if there is none."""

    work: str
    ours: Measurement | None
    peer: Measurement | None

    def cells(self, peer_above: Measurement | None) -> tuple[str, ...]:
        if self.ours is None:
            return (self.work, "", "", "", "")
        peer = ratio = ""
        if self.peer is not None:
            peer = f"{self.peer.name}: {format_seconds(self.peer.seconds)}"
            peer = "same" if self.peer == peer_above else peer
            ratio = format_number(self.peer.seconds / self.ours.seconds) + TIMES
        time, memory = format_seconds(self.ours.seconds), format_bytes(self.ours.peak_bytes)
        return (self.work, time, memory, peer, ratio)


def format_number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.{1 if value >= 10 else 2}f}"


def format_seconds(seconds: float) -> str:
    return f"{format_number(seconds)} s" if seconds >= 1 else f"{format_number(seconds * 1e3)} ms"


def format_bytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def markdown_table(rows: Iterable[Row]) -> str:
    lines, peer_above = [HEADER], None
    for row in rows:
        lines.append(f"| {' | '.join(row.cells(peer_above))} |")
        peer_above = row.peer if row.ours else None
    return "\n".join(lines)
