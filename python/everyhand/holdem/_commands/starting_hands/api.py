"""`starting_hands`."""

from collections.abc import Iterator

from everyhand import _core
from everyhand._base.errors import Fix
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import read_seed, whole_number
from everyhand._base.work import Progress, Run
from everyhand.holdem._cards import MOST_PLAYERS, STARTING_HANDS
from everyhand.holdem._commands.equity.spot import Weighted
from everyhand.holdem._commands.starting_hands.rows import StartingHandRow
from everyhand.holdem._commands.starting_hands.table import StartingHandTable
from everyhand.holdem._estimates import Shares, default_trials, derived_seed
from everyhand.holdem._preflop import DEALS, heads_up, position_for, sklansky_group
from everyhand.holdem._ranges.terms import Shape

_MOST_TRIALS = 100_000_000
# The part of the progress bar that the exact table takes when a simulation follows.
_EXACT_PART = 0.1
_NO_TRIALS = Note(
    "The table against one opponent is exact", NoteKind.REMARK, Fix("{} was not needed", "trials")
)


def starting_hands(
    opponents: int = 1,
    *,
    trials: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> StartingHandTable:
    """The 169 starting hands against random hands, each with its group and position.

    Args:
        opponents: 1, which is exact, or 2 to 9, which are simulated.
        trials: The deals simulated for each hand. By default, about 2 s of work in all.
        seed: Repeats a simulation, on any number of threads.
        threads: By default, all usable cores.
        progress: Called with the share done. An exception from it stops the job.
    """
    opponents = whole_number("opponents", opponents, 1, MOST_PLAYERS - 1)
    trials = None if trials is None else whole_number("trials", trials, 1, _MOST_TRIALS)
    seed, run = read_seed(seed), Run.of(threads, progress=progress)
    if opponents == 1:
        rows = [_row(hand, shares, 1, None) for hand, shares in heads_up(run).items()]
        return StartingHandTable(rows, method="exact", notes=[_NO_TRIALS] if trials else [])
    heads_up(run.part(0, _EXACT_PART))
    if trials is None:
        _, seconds = _core.holdem_costs(_spot("AA", opponents), run.part(_EXACT_PART, _EXACT_PART))
        trials = default_trials(seconds * len(STARTING_HANDS))
    rows = list(_simulated(opponents, trials, seed, run.part(_EXACT_PART, 1)))
    return StartingHandTable(rows, method="monte-carlo")


def _simulated(opponents: int, trials: int, seed: int, run: Run) -> Iterator[StartingHandRow]:
    for index, hand in enumerate(STARTING_HANDS):
        part = run.equal_part(index, len(STARTING_HANDS))
        own = _core.holdem_simulate(_spot(hand, opponents), trials, derived_seed(seed, hand), part)
        # One hand may be done before the engine first reports.
        if part.progress:
            part.progress(1)
        yield _row(hand, Shares._make(own[0]), opponents, trials)


def _spot(hand: str, opponents: int) -> tuple[list[Weighted | None], bytes, bytes]:
    """Against random hands the suits do not matter, so one holding stands for all."""
    high, low = Shape.named(hand).holdings()[0]
    return [[(high, low, 1.0)], *[None] * opponents], b"", b""


def _row(hand: str, shares: Shares, opponents: int, trials: int | None) -> StartingHandRow:
    low, high = (None, None) if trials is None else shares.interval(trials)
    return StartingHandRow(
        hand=hand,
        win=shares.win,
        tie=shares.tie,
        equity=shares.equity,
        exact=trials is None,
        low=low,
        high=high,
        sklansky_group=sklansky_group(hand),
        position=position_for(heads_up()[hand].equity),
        opponents=opponents,
        deals=trials or DEALS,
    )
