"""A process that plays tables. It is sent a plan and then table numbers, and answers each."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Thread
from typing import IO

from everyhand._base.errors import Error
from everyhand.holdem._commands.match.importing import importing_bots
from everyhand.holdem._commands.match.play import play_table
from everyhand.holdem._commands.match.user_code import forgiving_stderr


def serve() -> None:
    orders, answers = _take_pipes()
    inbox: SimpleQueue[object] = SimpleQueue()
    Thread(target=_listen, args=(orders, inbox), daemon=True).start()

    def answer(message: object) -> None:
        sys.stderr.flush()
        try:
            pickle.dump(message, answers)
            answers.flush()
        except OSError:
            os._exit(0)

    try:
        with importing_bots():
            plan = pickle.loads(inbox.get())  # type: ignore[arg-type]
    except (Exception, SystemExit):
        # The parent has these bots, and will play them itself.
        answer(False)
        os._exit(0)
    answer(True)
    while isinstance(table := inbox.get(), int):
        try:
            answer(play_table(plan, table))
        except Error as error:
            answer(error)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the pipes out of the way of bots that read or print."""
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    os.dup2(sys.stderr.fileno(), 1)
    sys.stdout = sys.stderr = forgiving_stderr()
    return orders, answers


def _listen(orders: IO[bytes], inbox: SimpleQueue[object]) -> None:
    """Ends the process once the parent is gone, even in the middle of a table."""
    try:
        while True:
            inbox.put(pickle.load(orders))
    finally:
        os._exit(0)
