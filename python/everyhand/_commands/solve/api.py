"""Solves a script."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack, overload

from everyhand._base.errors import Fix, InputError, TooCostlyError, located, quoted
from everyhand._base.values import read_seed, switch
from everyhand._base.work import DEFAULT_MEMORY, Method, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.naming import Named, read_definitions
from everyhand._cards.notation import Cards
from everyhand._cards.pays import changed_pays, read_pays
from everyhand._cards.rules import Rules
from everyhand._commands.game.effects import WHOLE_DECK
from everyhand._commands.solve.answering import Answers
from everyhand._commands.solve.asking import Game, read_by, read_known, read_made, read_strategy
from everyhand._commands.solve.changes import Changes
from everyhand._commands.solve.loading import ScriptSource, load_game, redefined, undefined_in
from everyhand._commands.solve.rows import ChartRow, ResultRow
from everyhand._commands.solve.table import ChartTable, OptionTable, ResultTable
from everyhand._sources.keywords import DeckKeywords, options_of
from everyhand._sources.options import numbers_as_text

# A mapping of parts to their cards, or `PART=CARDS` texts.
KnownCards = Mapping[str, Cards] | str | Iterable[str]
Made = str | float | Iterable[str | float]

if TYPE_CHECKING:
    from everyhand._commands.game.paytables import Number
    from everyhand._commands.odds.varying import Vary, Varying

    PayChanges = Mapping[str, Number] | str | Iterable[str]

    class _Keywords(DeckKeywords, total=False):
        deck: DeckSource | None
        pay: PayChanges | None
        by: Named | None
        strategy: Named | None
        vary: Vary | None
        fill: str | None
        target: str | float | None
        rules: Rules | str | None
        estimate: bool
        verify: bool
        effects: bool
        seed: int
        force: bool
        threads: int | None
        max_memory: int | str
        progress: Progress | None


@overload
def solve(source: ScriptSource, **options: "Unpack[_Keywords]") -> ResultTable: ...
@overload
def solve(source: ScriptSource, *, chart: str, **options: "Unpack[_Keywords]") -> ChartTable: ...
@overload
def solve(
    source: ScriptSource,
    *,
    known: KnownCards,
    made: Made | None = None,
    **options: "Unpack[_Keywords]",
) -> OptionTable: ...
@overload
def solve(
    source: ScriptSource,
    *,
    known: KnownCards | None = None,
    made: Made | None = None,
    chart: str | None = None,
    **options: "Unpack[_Keywords]",
) -> ResultTable | OptionTable | ChartTable: ...
def solve(
    source: ScriptSource,
    *,
    deck: DeckSource | None = None,
    pay: "PayChanges | None" = None,
    by: Named | None = None,
    strategy: Named | None = None,
    known: KnownCards | None = None,
    made: Made | None = None,
    chart: str | None = None,
    vary: "Vary | None" = None,
    fill: str | None = None,
    target: str | float | None = None,
    rules: Rules | str | None = None,
    estimate: bool = False,
    verify: bool = False,
    effects: bool = False,
    seed: int = 0,
    force: bool = False,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[DeckKeywords],
) -> ResultTable | OptionTable | ChartTable:
    """The results of a script under best play; or the options of a choice; or a strategy chart.

    Args:
        source: A bundled script's name, a `.toml` file, or a dict of such a file's keys.
        deck: Cards in place of the file's own, and of its `copies`, `add` and `remove`.
        pay: Pays in place of the file's own, as `{"flush": 5}`.
        by: Variables, or `NAME=QUESTION`, by which to split the results or the chart.
        strategy: Rules that make choices, as `{"keep": "count(hand and land) >= 2"}`.
        known: The cards seen so far, as `{"hand": "Ts 6s"}`. It gives an `OptionTable`.
        made: The choices made so far, in order.
        chart: The name of a choice. It gives a `ChartTable`.
        vary: A card, tag or word with its numbers of copies: `"land=20-28"`, or a dict of one.
        fill: The card that comes and goes to keep the deck's size. By default, blanks.
        target: A chance, as `"90%"` or `0.9`. The table's `fewest` copies reach it.
        rules: `Rules`, or the name of a rule set. What is unset takes the file's default.
        estimate: Where the exact work is too large and no choice is open, play random games.
        verify: Play the solution in random games, and raise `Error` if their mean is far off.
        effects: For a wager, also work out each card's effect of removal, for its report.
        seed: Picks the games of an estimate or a verification.
        force: Allow work that would be refused as too costly.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The deck and rule options, such as `define=`, `given=` or `add=`.
    """
    keys = options_of({"rules": rules, **options}, solve)
    definitions = read_definitions(numbers_as_text(keys.pop("define", ())))
    pays = read_pays(() if pay is None else pay)
    own = load_game(source, deck, keys)
    loaded = replace(redefined(own, definitions), pays=changed_pays(own.pays, pays))
    run, how = Run.of(threads, max_memory, progress), Method.of("auto", verify, force, estimate)
    seed, is_position = read_seed(seed), known is not None or made is not None
    columns = read_by(by, (ResultRow if chart is None else ChartRow).__slots__)
    _check_together(how, chart, is_position=is_position, is_split=bool(columns))
    game = Game.of(loaded, columns, read_strategy(strategy), chart)
    names = [name for name, _ in definitions]
    if (vary, fill, target) != (None, None, None):
        from everyhand._commands.odds.varying import Varying, refuse_beside_vary

        varying = Varying.of(vary, fill, target)
        refuse_beside_vary(known=known, made=made, chart=chart, by=columns, estimate=estimate)
        # A new definition may serve only to say which cards to vary.
        changes = Changes(names, (), pays)
        return _by_copies(game, varying, changes, run, force, seed if verify else None)
    answers = Changes(names, undefined_in(own, names), pays).answers(game)
    if is_position:
        return answers.options(read_known(known, game.job), read_made(made), run, force=force)
    if chart is not None:
        return answers.chart(run, force=force)
    return _results(game, answers, how, seed, run, effects=switch("effects", effects))


def _results(
    game: Game, answers: Answers, how: Method, seed: int, run: Run, *, effects: bool
) -> ResultTable:
    force, verify_seed = bool(how.force), seed if how.verify else None
    try:
        own = run.part(0, WHOLE_DECK if effects else 1)
        table = answers.results(own, force=force, verify_seed=verify_seed, compares=True)
    except TooCostlyError:
        if not how.estimate or answers.solver.has_open_choice:
            raise
        return answers.estimate(seed, run)
    if not effects:
        return table
    from everyhand._commands.solve.par_sheet import with_effects

    return with_effects(table, game, run.part(WHOLE_DECK, 1), force=force)


def _by_copies(
    game: Game,
    varying: "Varying",
    changes: Changes,
    run: Run,
    force: bool,
    verify_seed: int | None,
) -> ResultTable:
    from everyhand._commands.odds.variants import Variants
    from everyhand._commands.odds.varying import TARGET_NEEDS_A_CHANCE
    from everyhand._commands.solve.view import is_yes_or_no

    variants = Variants(game.job, varying, lambda job: replace(game, job=job).solver().checker)
    rows, notes, steps = list[ResultRow](), list[str](), len(variants.jobs)
    for step, (copies, job) in enumerate(variants.jobs.items()):
        answers = changes.answers(replace(game, job=job))
        part = run.equal_part(step, steps)
        with located(f"with {varying.name}={copies}"):
            table = answers.results(part, force=force, verify_seed=verify_seed)
        rows += [replace(row, varied=varying.cell(copies)) for row in table]
        notes += table.notes
        if varying.target is not None and not is_yes_or_no(rows):
            raise InputError(TARGET_NEEDS_A_CHANCE, Fix("leave out {}", "target"))
    return ResultTable(rows, method=table.method, notes=variants.notes(notes))


def _check_together(how: Method, chart: object, *, is_position: bool, is_split: bool) -> None:
    if not isinstance(chart, str | None):
        raise InputError(f"chart is the name of a choice, such as act, not {quoted(chart)}")
    if is_position:
        table = "the options of one choice"
        others = {"chart": chart is not None, "by": is_split}
    elif chart is not None:
        table, others = "a chart", {}
    else:
        return
    for option, is_set in (others | {"estimate": how.estimate, "verify": how.verify}).items():
        if is_set:
            raise InputError(f"{option} does not apply to {table}", Fix("leave out {}", option))
