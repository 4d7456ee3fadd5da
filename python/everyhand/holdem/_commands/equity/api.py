"""`equity`."""

from collections.abc import Iterator, Sequence

from everyhand import _core
from everyhand._base.errors import Fix, InputError
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import switch
from everyhand._base.wording import marked_percent, percent
from everyhand._base.work import Progress, Run
from everyhand._cards.notation import Cards
from everyhand._tables.table import joined_methods
from everyhand.holdem._cards import STREETS
from everyhand.holdem._commands.equity.method import EquityMethod
from everyhand.holdem._commands.equity.rows import EquityRow
from everyhand.holdem._commands.equity.spot import EquitySpot
from everyhand.holdem._commands.equity.table import EquityTable
from everyhand.holdem._estimates import Shares
from everyhand.holdem._price import Price
from everyhand.holdem._ranges.range import RangeSource


def equity(
    *players: RangeSource,
    board: Cards | None = None,
    dead: Cards | None = None,
    opponents: int = 0,
    pot: float | None = None,
    call: float | None = None,
    method: str = "auto",
    trials: int | None = None,
    precision: float | str | None = None,
    seed: int = 0,
    by_street: bool = False,
    force: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> EquityTable:
    """How often each player wins or ties at a showdown, and each one's share of the pot.

    Args:
        players: For each, two cards or a range: `"AhKh"`, `"QQ+,AKs"`, `"random"` or a `Range`.
        board: The 3, 4 or 5 cards dealt so far, in order.
        dead: Cards that nobody holds and that cannot come.
        opponents: Adds this many random hands, for 2 to 10 players in all.
        pot: With `call`, adds a note on whether player 1 should call. It includes the bet.
        call: What it costs player 1 to call.
        method: `"exact"`, `"monte-carlo"`, or `"auto"`, which is exact up to about 2 s of work.
        trials: The deals of a simulation, if there is one. By default 10 million, or what fits 2 s.
        precision: Instead of `trials`, the largest margin of error of an equity, at 95%:
            `0.001` or `"0.1%"`.
        seed: Repeats a simulation, on any number of threads.
        by_street: Gives rows for the deal and for each street of the board.
        force: Allows work of over an hour.
        threads: By default, all usable cores.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
    """
    how = EquityMethod.of(method, trials, precision, seed, force)
    run = Run.of(threads, progress=progress)
    spot, price = EquitySpot.of(players, opponents, board, dead), Price.of(pot, call)
    spots = spot.streets() if switch("by_street", by_street) else [spot]
    return equity_of(spots, how, run, price)


def equity_of(
    spots: Sequence[EquitySpot], how: EquityMethod, run: Run, price: Price | None = None
) -> EquityTable:
    """One table for the same players on each of these boards."""
    try:
        rows = list(_all_rows(spots, how, run))
    except ValueError as error:
        # The engine finds the ranges that cannot be dealt together.
        if type(error) is not ValueError:
            raise
        raise InputError(str(error)) from None
    methods = {"exact" if row.exact else "monte-carlo" for row in rows}
    notes = [note for player in spots[0].players for note in player.notes]
    if methods == {"exact"} and (how.trials or how.precision):
        fix = Fix("to simulate anyway, use {}", "method", "monte-carlo")
        notes.append(Note("The exact answer was quick", NoteKind.REMARK, fix))
    if price:
        on_last_street = next(row for row in reversed(rows) if row.player == 1)
        notes.append(_pot_odds(price, on_last_street))
    return EquityTable(rows, method=joined_methods(methods), notes=notes)


def _pot_odds(price: Price, row: EquityRow) -> str:
    return (
        f"Pot odds: player 1 has {marked_percent(row.equity, exact=row.exact)} and needs "
        f"{percent(price.needed)}. Verdict: {price.verdict_on(row.equity, row.low, row.high)}, "
        "if no more betting follows."
    )


def _all_rows(spots: Sequence[EquitySpot], how: EquityMethod, run: Run) -> Iterator[EquityRow]:
    plans = [how.plan(spot, run.part(0, 0)) for spot in spots]
    done, whole = 0.0, sum(plan.seconds for plan in plans) or 1
    for spot, plan in zip(spots, plans, strict=True):
        part = run.part(done, done := min(done + plan.seconds / whole, 1))
        yield from _rows(spot, plan.trials, how.seed, part)


def _rows(spot: EquitySpot, trials: int | None, seed: int, run: Run) -> Iterator[EquityRow]:
    if trials is None:
        results, deals = _core.holdem_exact(spot.for_engine(), run)
    else:
        results, deals = _core.holdem_simulate(spot.for_engine(), trials, seed, run), trials
    for index, shares in enumerate(map(Shares._make, results)):
        low, high = (None, None) if trials is None else shares.interval(trials)
        yield EquityRow(
            player=index + 1,
            range=str(spot.players[index]),
            combos=spot.players[index].combos,
            win=shares.win,
            tie=shares.tie,
            equity=shares.equity,
            deals=deals,
            exact=trials is None,
            low=low,
            high=high,
            street=STREETS[len(spot.board)],
            board=" ".join(spot.board),
            dead=" ".join(spot.dead),
        )
