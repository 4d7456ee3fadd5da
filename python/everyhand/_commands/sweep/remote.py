"""What runs on a Dask worker."""

import pickle
import time
from collections.abc import Callable
from concurrent.futures import CancelledError

from everyhand._commands.sweep.tasks import perform

# A batch that turns out slow hands back the rest, to be shared among the workers.
_LONGEST_BATCH_SECONDS = 1.0

# The worker's address, its version of the package, and the answer of `count_batch` if it ran.
Reply = tuple[str, str | None, bytes | None]


def entry_point() -> Callable[..., Reply]:
    """An inner function travels as code. So it runs on a worker that has another version of the
    package or none, and the scheduler needs none.
    """

    def enter(version: str, batch: bytes | None = None, key: str = "") -> Reply:
        from distributed import get_worker

        address = get_worker().address if batch else ""
        try:
            from everyhand import __version__ as found
        except ImportError:
            return address, None, None
        if found != version or batch is None:
            return address, found, None

        return address, found, count_batch(batch, key)

    return enter


def count_batch(batch: bytes, key: str) -> bytes:
    """The outcomes of the first tasks, at least one, and the seconds that they took."""
    from distributed import get_worker

    states = get_worker().state.tasks

    def watch(_share: float) -> None:
        # Dask cannot stop a thread, so a heavy job would outlast its sweep.
        if key not in states or states[key].state == "cancelled":
            raise CancelledError

    tasks, run = pickle.loads(batch)
    started, outcomes = time.monotonic(), []
    for task in tasks:
        outcomes.append(perform(task, run._replace(progress=watch)))
        if (seconds := time.monotonic() - started) > _LONGEST_BATCH_SECONDS:
            break
    return pickle.dumps((outcomes, seconds))
