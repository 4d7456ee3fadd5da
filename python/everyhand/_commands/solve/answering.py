"""Runs the solver, and makes rows of its answers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from math import fsum, sqrt
from typing import TYPE_CHECKING, Any

from everyhand._base.errors import Error, TooCostlyError
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import as_json, counted, either
from everyhand._base.work import Run
from everyhand._cards.card import Card, printed
from everyhand._commands.game.view import amount
from everyhand._commands.odds.rows import Answer
from everyhand._commands.solve.asking import Game, Known
from everyhand._commands.solve.ordering import natural
from everyhand._commands.solve.rows import ChartRow, NamedAnswers, OptionRow, ResultRow
from everyhand._commands.solve.table import ChartTable, OptionTable, ResultTable
from everyhand._commands.solve.view import is_wager

if TYPE_CHECKING:
    from everyhand._scripts.solving import Solver

_TYPES = {"bool": bool, "int": int, "float": float, "text": str}
_OF_ESTIMATES = ("low", "high", "mean_low", "mean_high", "games", "seed")


class Answers:
    """A compiled game, and the tables that it can give."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.solver: Solver = game.solver()
        self.notes: list[str] = [*game.job.deck.notes, *self.solver.notes]

    def results(
        self, run: Run, *, force: bool, verify_seed: int | None = None, compares: bool = False
    ) -> ResultTable:
        """With `compares`, the rules of a strategy are set beside best play."""
        compares = compares and bool(self._game.strategy)
        own = run.part(0, 0.5) if compares else run
        found = self.solver.results(own, force=force, verify_seed=verify_seed)
        mean, deviation = _moments([(each.result, each.probability) for each in found.outcomes])
        best_mean = self._best_mean(run.part(0.5, 1), force=force) if compares else None
        shared: dict[str, Any] = self._shared() | dict.fromkeys(_OF_ESTIMATES)
        rows = [
            ResultRow(
                result=each.result,
                probability=each.probability,
                exact=True,
                mean=mean,
                deviation=deviation,
                best_mean=best_mean,
                given_probability=found.share if self._game.job.rules.given else None,
                _answers=self._labelled(each.labels),
                **shared,
            )
            for each in _in_order(found.outcomes)
        ]
        notes = [*self.notes, *self._pay_notes(rows)]
        if verify_seed is not None:
            notes.append(f"{counted(found.verified_games, 'random game')} agree with the mean.")
        method = "exact" if verify_seed is None else "verified"
        return ResultTable(rows, method=method, notes=notes)

    def _pay_notes(self, rows: Sequence[ResultRow]) -> list[str]:
        """A net win that has the stake in it makes another game, and no error."""
        if not self.solver.uses_pays or not is_wager(rows) or self.solver.subtracts_from_pays:
            return []
        pays = either([f"{amount(float(pay))} for {name}" for name, pay in self._game.pays], "and")
        return [
            f"pays() gives {pays or 0}. A pay written with wins, or as odds, includes the stake."
        ]

    def _best_mean(self, run: Run, *, force: bool) -> float | None:
        try:
            found = replace(self._game, by=(), strategy=()).solver().results(run, force=force)
        except TooCostlyError:
            self.notes.append("Best play is too costly to solve, so the rule stands alone.")
            return None
        except Error as error:
            self.notes.append(f"The rule is not compared with best play: {error.worded()}.")
            return None
        return found.mean

    def estimate(self, seed: int, run: Run) -> ResultTable:
        from everyhand._base.intervals import mean_margin, wilson_interval

        sampled = self.solver.estimate(seed, run)
        games = sum(each.games for each in sampled)
        mean, deviation = _moments([(each.result, each.games / games) for each in sampled])
        if all(each.result in (0, 1) for each in sampled):
            mean_low, mean_high = wilson_interval(mean, games)
        else:
            margin = mean_margin(deviation**2, games)
            mean_low, mean_high = mean - margin, mean + margin
        shared, rows = self._shared(), []
        for each in _in_order(sampled):
            low, high = wilson_interval(each.games / games, games)
            row = ResultRow(
                result=each.result,
                probability=each.games / games,
                exact=False,
                low=low,
                high=high,
                mean=mean,
                deviation=deviation,
                mean_low=mean_low,
                mean_high=mean_high,
                best_mean=None,
                given_probability=None,
                games=games,
                seed=seed,
                _answers=self._labelled(each.labels),
                **shared,
            )
            rows.append(row)
        note = Note(f"These are estimates from {counted(games, 'random game')}.", NoteKind.IN_VIEW)
        return ResultTable(rows, method="estimated", notes=[*self.notes, note])

    def options(self, known: Known, made: Sequence[Any], run: Run, *, force: bool) -> OptionTable:
        from everyhand._scripts.replaying import ranked_options

        found = ranked_options(self.solver, known, made, run, force=force)
        cards = {part: _as_dealt(own) for part, own in known}
        asked = {"known": as_json(cards), "made": as_json(list(map(str, made)))}
        shared: dict[str, Any] = self._game.columns(self.solver, *asked.values()) | asked
        best = found.rows[0][1]
        rows = [
            OptionRow(text, mean, max(0.0, best - mean), place, found.name, found.line, **shared)
            for place, (text, mean) in enumerate(found.rows, start=1)
        ]
        return OptionTable(rows, method="exact", notes=self._notes_without_given())

    def chart(self, run: Run, *, force: bool) -> ChartTable:
        from everyhand._scripts.charting import chart_cells

        game = self._game
        shared: dict[str, Any] = game.columns(self.solver) | {"questions": as_json(dict(game.by))}
        cells = chart_cells(self.solver, run, force=force)
        rows = [
            ChartRow(
                option=cell.option,
                arises=cell.arises,
                best_share=cell.best_share,
                mean=cell.mean,
                choice_name=str(game.chart),
                _answers=self._labelled(cell.labels),
                **shared,
            )
            for cell in sorted(cells, key=lambda cell: _place(cell.labels))
        ]
        notes = self._notes_without_given()
        if not rows:
            notes.append(f"No game comes to the choice {game.chart}.")
        return ChartTable(rows, method="exact", notes=notes)

    def _notes_without_given(self) -> list[str]:
        if self._game.job.rules.given:
            return [*self.notes, "These means are of all games: given does not change the play."]
        return list(self.notes)

    def _shared(self) -> dict[str, Any]:
        questions = as_json(dict(self._game.by))
        return self._game.columns(self.solver) | {"questions": questions, "varied": None}

    def _labelled(self, labels: Sequence[Answer]) -> NamedAnswers:
        """Each of a column's answers has the one type, so that tables can be joined."""
        columns = zip(self._game.by, self.solver.label_types, labels, strict=True)
        return tuple(
            (name, None if label is None else _TYPES[kind](label))
            for (name, _), kind, label in columns
        )


def _as_dealt(cards: Sequence[Card]) -> str:
    """In their order, with copies that follow each other written once."""
    return " ".join(printed(run) for _, run in groupby(cards))


def _place(labels: Sequence[Answer]) -> list[tuple[object, str]]:
    """Texts that sort alike, such as `a` and `A`, must still keep their rows apart."""
    return [(natural(label), str(label)) for label in labels]


def _in_order(outcomes: Iterable[Any]) -> list[Any]:
    return sorted(outcomes, key=lambda each: (_place(each.labels), each.result))


def _moments(chances: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """The mean and the standard deviation of results, each with its chance."""
    mean = fsum(result * chance for result, chance in chances)
    return mean, sqrt(fsum((result - mean) ** 2 * chance for result, chance in chances))
