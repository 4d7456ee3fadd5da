"""Where a sweep's results go: at once to the journal, and from time to time into a new part."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from everyhand._base.errors import Error
from everyhand._base.files import reason
from everyhand._commands.sweep.folder import locked, make, parts, survey
from everyhand._commands.sweep.journal import Journal
from everyhand._commands.sweep.layout import Layout
from everyhand._commands.sweep.ledger import Ledger
from everyhand._commands.sweep.part import Part
from everyhand._commands.sweep.tasks import TaskOutcome

_FIRST_PART_SECONDS = 1.0


class Dataset:
    """Parts are never changed, as someone may be reading them. To keep them few, each is due when
    the run is twice as old as at the last.
    """

    def __init__(
        self, folder: Path, ledger: Ledger, journal: Journal, new_part: Callable[[], Part]
    ) -> None:
        self.ledger = ledger
        self._folder = folder
        self._journal = journal
        self._new_part = new_part
        self._part = new_part()
        self._started = time.monotonic()
        self._due = _FIRST_PART_SECONDS

    def recover(self) -> None:
        """Publishes what an earlier run finished and left in the journal."""
        if found := parts(self._folder):
            self._journal.anchor = found[0].name
            for result in self._journal.results():
                identity = result.shared["job"], result.shared["varied"]
                if not self.ledger.holds(*identity):
                    self.ledger.add(*identity)
                    self._part.add(result)
        self.publish(even_if_empty=not found)

    def add(self, outcome: TaskOutcome) -> None:
        with _uninterrupted(), _writing(self._folder):
            for result in outcome.results:
                self._part.add(result)
            self._journal.append(outcome.results)

    def publish_if_due(self) -> None:
        age = time.monotonic() - self._started
        if self._part.is_full or (age >= self._due and not self._part.is_empty):
            self._due = 2 * age
            self.publish()

    def publish(self, *, even_if_empty: bool = False) -> None:
        """After a failure the journal alone has the results, and must be left as it is."""
        with _uninterrupted(), _writing(self._folder):
            part, self._part = self._part, self._new_part()
            if even_if_empty or not part.is_empty:
                spare = self._journal.path.with_suffix(".part")
                part.publish(self._folder, len(parts(self._folder)), spare)
            self._journal.clear()
            self._journal.anchor = parts(self._folder)[0].name

    def rescue(self) -> None:
        """Publishes what it can as a sweep is cut short."""
        if not self._part.is_empty:
            with suppress(Error):
                self.publish()


@contextmanager
def opened_dataset(folder: Path, layout: Layout, order: str) -> Iterator[Dataset]:
    new_part = partial(Part, layout, order)
    with ExitStack() as stack:
        with _writing(folder):
            make(folder, new_part)
            stack.enter_context(locked(folder))
            ledger = survey(folder, layout)
            journal = stack.enter_context(closing(Journal(folder)))
            dataset = Dataset(folder, ledger, journal, new_part)
            dataset.recover()
        try:
            yield dataset
            dataset.publish()
        except BaseException:
            dataset.rescue()
            raise


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Error(
            f"cannot write {error.filename or folder}: {reason(error)}; "
            "finished jobs are kept, so fix that and run the sweep again"
        ) from None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Puts off Ctrl-C, which between two steps of a write could lose a result or double it."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda *arguments: pressed.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            handler(*pressed[0])
