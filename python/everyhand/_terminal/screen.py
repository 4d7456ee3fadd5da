"""Notes, tables and progress bars on a terminal."""

import shutil
import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from os import environ

from everyhand._base.wording import harmless
from everyhand._base.work import Progress
from everyhand._tables.view import View

_BOLD, _FAINT = "1", "2"
_QUIET_SECONDS = 0.5


def say(message: str) -> None:
    # A note that nobody reads must not stop the work.
    with suppress(OSError):
        print(harmless(message), file=sys.stderr)


def print_views(views: Iterable[View]) -> None:
    width = shutil.get_terminal_size().columns
    encoding = sys.stdout.encoding or "ascii"
    styled = sys.stdout.isatty() and not environ.get("NO_COLOR") and environ.get("TERM") != "dumb"
    for index, view in enumerate(views):
        lines = [("", "")] * bool(index) + list(
            _lines(view, width, "─" if "utf" in encoding else "-")
        )
        for line, style in lines:
            text = harmless(line).encode(encoding, "replace").decode(encoding)
            print(f"\x1b[{style}m{text}\x1b[0m" if styled and style else text)


def _lines(view: View, width: int, rule: str) -> Iterator[tuple[str, str]]:
    """Each line with its style. Set here, as importing a table library outlasts most counts."""
    yield from ((line, _BOLD) for line in _wrapped(view.title, width))
    widths = view.widths()
    for panel in view.panels(width):
        header = view.line(view.headers, panel, widths)
        yield "", ""
        yield header, _BOLD
        yield view.line([rule * size for size in widths], panel, widths), _FAINT
        for index, cells in enumerate(view.rows):
            yield view.line(cells, panel, widths), _FAINT if index in view.faint else ""
    if view.remarks and widths:
        yield "", ""
    yield from ((line, "") for remark in view.remarks for line in _wrapped(remark, width))


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(
        text, max(width, 20), subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )


@contextmanager
def progress_bar(label: str, above: Sequence[View] = ()) -> Iterator[Progress | None]:
    """A callback that shows a bar once the work has gone on for a while, on a terminal only.

    The views `above` it come and go with the bar, and the caller may change them meanwhile.
    """
    started = time.monotonic()
    update: Progress | None = None

    def report(share: float) -> None:
        nonlocal update
        if update is None and time.monotonic() - started > _QUIET_SECONDS:
            update = _start_bar(label, above, stack)
        if update:
            update(share)

    with ExitStack() as stack:
        yield report if sys.stderr.isatty() else None


def _start_bar(label: str, above: Sequence[View], stack: ExitStack) -> Progress:
    from rich import progress
    from rich.console import Console, RenderableType
    from rich.text import Text

    console = Console(stderr=True)

    class Bar(progress.Progress):
        def get_renderables(self) -> Iterable[RenderableType]:
            rule = "─" if "utf" in console.encoding else "-"
            lines = [line for view in list(above) for line, _ in _lines(view, console.width, rule)]
            # What scrolls off the screen could not be erased.
            for line in lines[-max(console.height - 3, 1) :] + [""] * bool(lines):
                yield Text(harmless(line), no_wrap=True)
            yield from super().get_renderables()

    bar = Bar(
        progress.TextColumn(label, markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn("ETA"),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
    )
    task = stack.enter_context(bar).add_task(label, total=1)
    return lambda share: bar.update(task, completed=share)
