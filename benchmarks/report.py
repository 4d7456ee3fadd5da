"""Rows of measurements, and the Markdown table that shows them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from benchmarks.measure import Measurement

LEGEND = (
    "Each time is the best of several runs in fresh processes. MB is the peak memory of our\n"
    "process. A ratio is the peer's time for the same job divided by ours, so higher is better."
)
# Each heading, with its alignment.
COLUMNS = {"Work": "---", "Time": "--:", "MB": "--:"}
PEER_COLUMNS = {"Peer": "---", "Ratio": "--:"}
TIMES = "\N{MULTIPLICATION SIGN}"


@dataclass(frozen=True)
class Row:
    """`ours` is None for work that did not finish. A `peer` must have done the same job."""

    work: str
    ours: Measurement | None
    peer: Measurement | None = None

    def cells(self) -> dict[str, str]:
        cells = {"Work": self.work}
        if self.ours is None:
            return cells
        cells["Time"] = format_seconds(self.ours.seconds)
        cells["MB"] = format_megabytes(self.ours.peak_bytes)
        if self.peer is not None:
            cells["Peer"] = f"{self.peer.name}: {format_seconds(self.peer.seconds)}"
            cells["Ratio"] = format_number(self.peer.seconds / self.ours.seconds) + TIMES
        return cells


def format_number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.{1 if value >= 10 else 2}f}"


def format_seconds(seconds: float) -> str:
    return f"{format_number(seconds)} s" if seconds >= 1 else f"{format_number(seconds * 1e3)} ms"


def format_megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f}"


def markdown_table(rows: Sequence[Row]) -> str:
    columns = COLUMNS | PEER_COLUMNS if any(row.peer for row in rows) else COLUMNS
    lines = [markdown_line(columns), markdown_line(columns.values())]
    for row in rows:
        cells = row.cells()
        lines.append(markdown_line(cells.get(heading, "") for heading in columns))
    return "\n".join(lines)


def markdown_line(cells: Iterable[str]) -> str:
    return f"|{'|'.join(cells)}|"
