"""Measures bots against each other."""

import warnings

from everyhand._base.files import FilePath
from everyhand._base.work import Progress, Run
from everyhand.holdem._commands.match.entrants import BotSource
from everyhand.holdem._commands.match.plan import Plan, Tournament
from everyhand.holdem._commands.match.running import checked_history, run_match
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
    threads: int | None = None,
    progress: Progress | None = None,
) -> MatchTable:
    """Plays 2 to 10 bots against each other, with every deal played from every seat.

    A bot that raises an exception or acts illegally folds, and gets one `RuntimeWarning`.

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
        rise_every: Doubles a tournament's blinds and ante after so many hands. By default 20.
        history: A `.phhs` file to write every hand to.
        threads: The processes that play. By default, one for each usable core.
        progress: Called every 50 ms with the share done. An exception from it stops the match.
    """
    rules = Tournament.of(tournament, hands, games, chips, ante, rise_every)
    run = Run.of(threads, progress=progress)
    file = checked_history(history)
    score = run_match(Plan.of(bots, hands, seed, rules, keeps_history=bool(file)), run, file)
    for warning in score.warnings():
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return score.table()
