"""`everyhand holdem match`."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Annotated

import typer

from everyhand._base.work import Progress, Run
from everyhand._terminal.options import OUTPUT, Seed, Threads, option
from everyhand._terminal.output import SaveAndPlotOptions
from everyhand._terminal.screen import progress_bar
from everyhand.holdem._commands.match.user_code import pipe_safe_stderr

_TOURNAMENT = "Tournament"
_BOTS = (
    "2 to 10 of everyhand, tight-aggressive, tight-passive, loose-aggressive, loose-passive, "
    "rate-of-return, groups, caller and random, or your own as module:Name or file.py:Name."
)


def match(
    bots: Annotated[list[str], typer.Argument(help=_BOTS, metavar="BOT...")],
    *,
    hands: Annotated[
        int | None, option(None, "Hands to play in all (default 10,000).", metavar="N")
    ] = None,
    tournament: Annotated[
        bool, option(_TOURNAMENT, "Play to the last chip, with rising blinds.", "--tournament")
    ] = False,
    games: Annotated[
        int | None, option(_TOURNAMENT, "Tournaments to play (default 1).", metavar="N")
    ] = None,
    chips: Annotated[
        int | None,
        option(_TOURNAMENT, "Chips for each seat, at blinds 5/10 (default 1,000).", metavar="N"),
    ] = None,
    ante: Annotated[
        int | None, option(_TOURNAMENT, "The first ante (default 0).", metavar="N")
    ] = None,
    rise_every: Annotated[
        int | None,
        option(_TOURNAMENT, "Double the blinds every N hands (default 20).", metavar="N"),
    ] = None,
    output: SaveAndPlotOptions,
    history: Annotated[
        str | None, option(OUTPUT, "Write every hand to a .phhs file.", metavar="FILE")
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
) -> None:
    """Play bots against each other at no-limit, and measure their winnings."""
    # The bots load numpy.
    from everyhand.holdem._commands.match.api import run_match
    from everyhand.holdem._commands.match.history import checked_history
    from everyhand.holdem._commands.match.plan import MatchPlan, Tournament
    from everyhand.holdem._commands.match.table import MatchTable

    rules = Tournament.of(tournament, hands, games, chips, ante, rise_every)
    run = Run.of(threads)
    hands_file = checked_history(history, overwrite=output.overwrite)
    output.check_for(MatchTable)
    with _printing_to_stderr():
        plan = MatchPlan.of(bots, hands, seed, rules, keeps_history=bool(hands_file))
        with progress_bar("Playing") as show, _reraising_ctrl_c(show) as progress:
            table = run_match(plan, run._replace(progress=progress), hands_file)
    output.deliver(table, lambda: [f"Wrote {hands_file}"] if hands_file else [])


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """Keeps what bots print out of the result, even if they bypass `sys.stdout`."""
    stdout = sys.stdout.fileno()
    kept = os.dup(stdout)
    os.dup2(sys.stderr.fileno(), stdout)
    stream = pipe_safe_stderr()
    try:
        with redirect_stdout(stream), redirect_stderr(stream):
            yield
    finally:
        stream.flush()
        sys.stdout.flush()
        os.dup2(kept, stdout)
        os.close(kept)


@contextmanager
def _reraising_ctrl_c(show: Progress | None) -> Iterator[Progress]:
    """A callback that raises Ctrl-C again, as a bot's bare `except` may swallow it."""
    is_interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal is_interrupted
        is_interrupted = True
        raise KeyboardInterrupt

    def progress(share: float) -> None:
        if is_interrupted:
            raise KeyboardInterrupt
        if show:
            show(share)

    # A background job is started with Ctrl-C ignored.
    if (usual := signal.getsignal(signal.SIGINT)) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield progress
    finally:
        signal.signal(signal.SIGINT, usual)
