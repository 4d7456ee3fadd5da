"""Measures bots against each other."""

import time
import warnings
from contextlib import ExitStack, closing
from pathlib import Path

from everyhand._base.files import FilePath, writing_whole
from everyhand._base.work import Progress, Run
from everyhand.holdem._commands.match.entrants import BotSource
from everyhand.holdem._commands.match.history import checked_history
from everyhand.holdem._commands.match.plan import MatchPlan, Tournament
from everyhand.holdem._commands.match.pool import TICK_SECONDS, results
from everyhand.holdem._commands.match.scores import WARNING, DuplicateScore, TournamentScore
from everyhand.holdem._commands.match.table import MatchTable


def match(
    *bots: BotSource,
    hands: int | None = None,
    seed: int = 0,
    tournament: bool = False,
    games: int | None = None,
    chips: int | None = None,
    ante: int | None = None,
    rise_every: int | None = None,
    history: FilePath | None = None,
    overwrite: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> MatchTable:
    """Plays 2 to 10 bots against each other, with every deal played from every seat.

    A bot that raises an exception or acts illegally folds. Each such bot gets one `RuntimeWarning`,
    which is also in the table's `notes`.

    Args:
        bots: Each is a name in `BOTS`, `"module:name"`, `"file.py:name"`, a class of bots,
            a bot to copy, or a function from a `SeatView` to an `Action`.
        hands: The hands to play in all, by default 10,000. It is rounded up to whole deals, or
            in a tournament to whole games.
        seed: Repeats the match, on any number of threads.
        tournament: Plays to the last chip. Otherwise each hand starts with 100 big blinds a seat.
        games: The number of tournaments. By default 1.
        chips: What each seat starts a tournament with, by default 1,000. Blinds start at 5 and 10.
        ante: The first ante of a tournament. By default none.
        rise_every: Doubles a tournament's blinds and ante after this many hands. By default 20.
        history: A `.phhs` file to write every hand to.
        overwrite: Let `history` replace a file that holds something else.
        threads: The processes that play. By default, one for each usable core.
        progress: Called every 50 ms with the share done. An exception from it stops the match.
    """
    rules = Tournament.of(tournament, hands, games, chips, ante, rise_every)
    run = Run.of(threads, progress=progress)
    file = checked_history(history, overwrite=overwrite)
    table = run_match(MatchPlan.of(bots, hands, seed, rules, keeps_history=bool(file)), run, file)
    for note in table.notes:
        warnings.warn(note.removeprefix(WARNING), RuntimeWarning, stacklevel=2)
    return table


def run_match(plan: MatchPlan, run: Run, history: Path | None) -> MatchTable:
    score = TournamentScore(plan, plan.tournament) if plan.tournament else DuplicateScore(plan)
    reported = 0.0

    def tick() -> None:
        nonlocal reported
        if run.progress and time.monotonic() - reported >= TICK_SECONDS:
            reported = time.monotonic()
            run.progress(score.share_done())

    with ExitStack() as stack:
        write = stack.enter_context(writing_whole(history)) if history else None
        for result in stack.enter_context(closing(results(plan, run.threads, tick))):
            if write:
                numbered = enumerate(result.histories, score.hands + 1)
                write("".join([f"[{number}]\n{text}\n" for number, text in numbered]).encode())
            score.add(result)
            if score.share_done() == 1:
                break
            tick()
        if run.progress:
            run.progress(1.0)
    return score.table()
