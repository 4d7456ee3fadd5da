"""The `everyhand` command. Only this, `_terminal` and the `cli` modules print."""

import gc
import os
import sys
from typing import NoReturn

INTERRUPTED = 130


def main() -> NoReturn:
    # Imports make many objects and no garbage; not looking for any saves 0.02 s of CPU time.
    gc.set_threshold(200_000)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
    try:
        # Imported here, so that Ctrl-C during start-up is as quiet as at any other time.
        from everyhand._cli.app import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Or Python would complain, and change the status, as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    # Python then skips its last search for garbage: 0.05 s of the CPU time of `count --out`.
    gc.freeze()
    sys.exit(status)
