"""The effects of removal of a script whose result is a wager."""

from collections.abc import Iterator
from dataclasses import replace

from everyhand._base.work import Run
from everyhand._cards.job import Job
from everyhand._commands.deck.symmetry import Symmetry
from everyhand._commands.game.removal import BEST_PLAY, Wager, removal_of
from everyhand._commands.solve.asking import Game
from everyhand._commands.solve.brief import fair_result
from everyhand._commands.solve.table import ResultTable


def with_effects(table: ResultTable, game: Game, run: Run, *, force: bool) -> ResultTable:
    """The table itself, if it is not of a wager."""
    fair = fair_result(list(table))
    if fair is None:
        return table
    game = replace(game, by=())

    def edge_of(job: Job, steps: int | None, run: Run) -> float:
        found = replace(game, job=job).solver().results(run, force=force, most_steps=steps)
        return fair - found.mean

    solver = game.solver()
    symmetry = Symmetry(*solver.read_of_cards(), game.job.pile)
    play = tuple(_play(game, has_open_choice=solver.has_open_choice))
    wager = Wager(game.job, symmetry, fair - table.mean, edge_of, play)
    removal, notes = removal_of(wager, run, force=force)
    table = ResultTable(table, method=table.method, notes=[*table.notes, *notes])
    table._removal = removal
    return table


def _play(game: Game, *, has_open_choice: bool) -> Iterator[str]:
    if has_open_choice:
        yield BEST_PLAY
    if game.strategy:
        yield "A choice that has a rule follows that rule."
