"""A process that plays tables. It is sent a plan and then table numbers, and replies to each."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Thread
from typing import IO

from everyhand._base.errors import Error
from everyhand.holdem._commands.match.importing import importing_bots
from everyhand.holdem._commands.match.play import play_table
from everyhand.holdem._commands.match.user_code import pipe_safe_stderr


def serve() -> None:
    requests, replies = _take_pipes()
    inbox: SimpleQueue[object] = SimpleQueue()
    Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    def reply(message: object) -> None:
        sys.stderr.flush()
        try:
            pickle.dump(message, replies)
            replies.flush()
        except OSError:
            os._exit(0)

    try:
        with importing_bots():
            plan = pickle.loads(inbox.get())  # type: ignore[arg-type]
    except (Exception, SystemExit):
        # The parent has these bots, and will play them itself.
        reply(False)
        os._exit(0)
    reply(True)
    while isinstance(table := inbox.get(), int):
        try:
            reply(play_table(plan, table))
        except Error as error:
            reply(error)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the pipes out of the way of bots that read or print."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    os.dup2(sys.stderr.fileno(), 1)
    sys.stdout = sys.stderr = pipe_safe_stderr()
    return requests, replies


def _listen(requests: IO[bytes], inbox: SimpleQueue[object]) -> None:
    """Ends the process once the parent is gone, even in the middle of a table."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    finally:
        os._exit(0)
