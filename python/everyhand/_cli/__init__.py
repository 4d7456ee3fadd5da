"""The `everyhand` command. Nothing outside this package prints."""

import gc
import os
import sys
from typing import NoReturn

BAD_INPUT = 2
FAILED = 1
INTERRUPTED = 130


def main() -> NoReturn:
    # Imports make many objects and no garbage; looking for some took a tenth of a typical run.
    gc.set_threshold(200_000)
    try:
        # Imported here, so that Ctrl-C during start-up is as quiet as at any other time.
        from everyhand._cli.app import run

        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        # The reader has had enough. Without this, Python complains as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    gc.freeze()
    sys.exit(status)
