"""Notes, tables and progress bars on a terminal."""

import errno
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from everyhand._base.wording import harmless
from everyhand._base.work import Progress
from everyhand._tables.view import View

_BOLD, _FAINT = "bold", "dim"
_QUIET_SECONDS = 0.5


def say(message: str) -> None:
    # A note that nobody reads must not stop the work.
    with suppress(OSError):
        print(harmless(message), file=sys.stderr)


def print_views(views: Iterable[View]) -> None:
    width = shutil.get_terminal_size().columns
    encoding = sys.stdout.encoding or "ascii"
    write = _line_writer()
    for index, view in enumerate(views):
        if index:
            write("", "")
        for line, style in _lines(view, width, "─" if "utf" in encoding else "-"):
            write(harmless(line).encode(encoding, "replace").decode(encoding), style)


def _line_writer() -> Callable[[str, str], None]:
    """Prints a line in a style. Rich is slow to import, so it is kept for terminals."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return lambda line, _: print(line)
    from rich.console import Console

    console = Console(highlight=False)
    return lambda line, style: console.out(line, style=style)


def clear_screen() -> None:
    """Where the screen cannot be cleared, a blank line parts the old from the new."""
    from rich.console import Console

    console = Console()
    if not sys.stdout.isatty() or console.is_dumb_terminal:
        print(flush=True)
    elif console.legacy_windows:
        # Rich's `clear` does nothing in the classic console.
        os.system("cls")
    else:
        console.clear()


def is_closed_pipe(error: BaseException | None) -> bool:
    """Whether the reader of the output has gone, which Windows calls an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")


def _lines(view: View, width: int, rule: str) -> Iterator[tuple[str, str]]:
    """Each line with its style. Set here, as importing a table library outlasts most counts."""
    yield from ((line, _BOLD) for line in _wrapped(view.title, width))
    for matched in view.matched_lines():
        yield from ((line, "") for line in _wrapped(matched, width))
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


@contextmanager
def checked_progress(
    label: str, check: Callable[[], None], above: Sequence[View] = ()
) -> Iterator[Progress]:
    """As `progress_bar`, but `check` is called at each report and at the end, and may raise."""
    with progress_bar(label, above) as show:

        def progress(share: float) -> None:
            check()
            if show:
                show(share)

        yield progress
    check()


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
            for line in lines[-max(console.height - 3, 1) :]:
                yield Text(harmless(line), no_wrap=True)
            if lines:
                yield Text()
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
