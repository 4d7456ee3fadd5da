"""Rows, their targets, and the Markdown table that shows them."""

from collections.abc import Iterable
from dataclasses import dataclass

from benchmarks.measure import Measurement

LEGEND = (
    "Each time is the best of several runs in fresh processes. The ratio is the peer's time over\n"
    "ours, so higher is better. Peak memory is our whole process, interpreter included."
)
HEADINGS = ("Work", "Ours", "Peer", "Peer's time", "Ratio", "Peak memory", "Target", "Met")
ALIGNMENTS = ("---", "--:", "---", "--:", "--:", "--:", "---", "---")
TIMES = "\N{MULTIPLICATION SIGN}"


@dataclass(frozen=True)
class Row:
    """One comparison. `ours` is None for work that did not finish, and `peer` if it was not run."""

    work: str
    ours: Measurement | None
    peer: Measurement | None
    min_ratio: float | None = None
    max_seconds: float | None = None
    max_megabytes: float | None = None

    def cells(self) -> tuple[str, ...]:
        time = ratio = memory = ""
        if self.ours is not None:
            time = format_seconds(self.ours.seconds)
            memory = f"{self.ours.peak_bytes / 1e6:,.0f} MB"
        if self.ours is not None and self.peer is not None:
            ratio = format_number(self.peer.seconds / self.ours.seconds) + TIMES
        target = self.target()
        verdict = "yes" if self.is_met() else "**no**"
        peer = (self.peer.name, format_seconds(self.peer.seconds)) if self.peer else ("", "")
        return (self.work, time, *peer, ratio, memory, target, verdict if target else "")

    def target(self) -> str:
        parts = []
        if self.min_ratio is not None:
            parts.append(f"≥ {self.min_ratio:.3g}{TIMES}")
        if self.max_seconds is not None:
            parts.append(f"≤ {self.max_seconds:g} s")
        if self.max_megabytes is not None:
            parts.append(f"< {self.max_megabytes:,g} MB")
        return ", ".join(parts)

    def is_met(self) -> bool:
        ours = self.ours
        return (
            ours is not None
            and (self.min_ratio is None or self.peer.seconds / ours.seconds >= self.min_ratio)
            and (self.max_seconds is None or ours.seconds <= self.max_seconds)
            and (self.max_megabytes is None or ours.peak_bytes / 1e6 < self.max_megabytes)
        )


def format_number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.{1 if value >= 10 else 2}f}"


def format_seconds(seconds: float) -> str:
    return f"{format_number(seconds)} s" if seconds >= 1 else f"{format_number(seconds * 1e3)} ms"


def markdown_table(rows: Iterable[Row]) -> str:
    lines = [HEADINGS, ALIGNMENTS, *(row.cells() for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
