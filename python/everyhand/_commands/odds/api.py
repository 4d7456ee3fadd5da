"""Answers any question about a draw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, Unpack, overload

from everyhand._base.errors import Fix, InputError, TooCostlyError, located
from everyhand._base.files import FilePath, as_path
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import Numbers, read_seed, whole_number
from everyhand._base.work import DEFAULT_MEMORY, Method, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import DEFAULT_DRAW, Job
from everyhand._cards.naming import items_of
from everyhand._cards.notation import Cards
from everyhand._cards.rules import Rules
from everyhand._commands.odds.answering import Questions
from everyhand._commands.odds.table import OddsTable
from everyhand._sources.keywords import DeckKeywords, load_source
from everyhand._tables.table import joined_methods

if TYPE_CHECKING:
    from everyhand._commands.count.api import CountingKeywords
    from everyhand._commands.odds.estimates import EstimateTable
    from everyhand._commands.odds.examples import Examples
    from everyhand._commands.odds.varying import Vary, Varying

    class _Keywords(CountingKeywords, total=False):
        deck: DeckSource
        draw: Numbers | None
        vary: Vary | None
        fill: str | None
        target: str | float | None
        examples: int
        seed: int
        matches: FilePath | None
        limit: int | None
        overwrite: bool


_DEFAULT_LIMIT = 1_000_000
_MOST_EXAMPLES = 100
_SMALLEST_TRADING_DECK = 30


@overload
def odds(
    *questions: str, estimate: Literal[False] = False, **options: "Unpack[_Keywords]"
) -> OddsTable: ...
@overload
def odds(
    *questions: str, estimate: bool, **options: "Unpack[_Keywords]"
) -> "OddsTable | EstimateTable": ...
def odds(
    *questions: str,
    deck: DeckSource = "standard",
    draw: Numbers | None = None,
    rules: Rules | str | None = None,
    hold: Cards | None = None,
    vary: "Vary | None" = None,
    fill: str | None = None,
    target: str | float | None = None,
    examples: int = 0,
    seed: int = 0,
    matches: FilePath | None = None,
    limit: int | None = None,
    overwrite: bool = False,
    method: str = "auto",
    verify: bool = False,
    force: bool = False,
    estimate: bool = False,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[DeckKeywords],
) -> "OddsTable | EstimateTable":
    """The exact joint distribution of the answers to some questions.

    Args:
        questions: Each is `QUESTION` or `NAME=QUESTION`. By default those of the deck file.
        deck: A `Deck`, or anything that `Deck.load` takes.
        draw: The cards drawn: `8`, `"5-13"` or `[5, 7]`. By default the deck's own, or 5.
        rules: `Rules`, or the name of a rule set. What is unset takes the deck's default.
        hold: Cards taken out of the deck and added to every draw.
        vary: A card, tag or word with its numbers of copies: `"land=20-28"`, or a dict of one.
        fill: The card that comes and goes to keep the deck's size. By default, blanks.
        target: A chance, as `"90%"` or `0.9`. The table's `fewest` copies reach it.
        examples: How many random draws to show for each row.
        seed: Picks the examples, a sample of the matches, and the deals of an estimate.
        matches: A Parquet file for the draws for which every yes-or-no question holds.
        limit: The most draws to write, by default a million. Past it, they are a uniform sample.
        overwrite: Let `matches` replace a file that holds something else.
        method: `auto`, `grouped` or `enumerate`. All give the same counts.
        verify: Run both methods, and raise `Error` if they differ.
        force: Allow work that would be refused as too costly.
        estimate: Where the exact work is too large, give an `EstimateTable` from random deals.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The deck and rule options, such as `define=`, `given=`, `deal=` or `add=`.
    """
    loaded = load_source(deck, {"rules": rules, **options}, odds)
    job = Job.of(loaded.deck, None, hold)
    run, how = Run.of(threads, max_memory, progress), Method.of(method, verify, force, estimate)
    examples, seed = whole_number("examples", examples, 0, _MOST_EXAMPLES), read_seed(seed)
    if matches is None and limit is not None:
        raise InputError("a limit only applies to matches", Fix("add {}", "matches", "FILE"))
    limit = whole_number("limit", _DEFAULT_LIMIT if limit is None else limit, 1, 10**12)
    sizes = job.sizes(draw)
    if draw is None:
        job = _with_draw_note(job)
    listed = [item for each in questions for item in items_of(each)]
    if (vary, fill, target) != (None, None, None):
        from everyhand._commands.odds.varying import Varying, refuse_beside_vary

        varying = Varying.of(vary, fill, target)
        refuse_beside_vary(estimate=estimate, examples=examples, matches=matches)
        return _by_copies(job, sizes, listed or loaded.questions, varying, how, run)
    asked = Questions(job, sizes, listed or loaded.questions)
    if matches is not None:
        # Imported here, since it loads numpy and pyarrow.
        from everyhand._commands.odds.matches import check_matches_target, write_matches

        check_matches_target(as_path(matches), overwrite=overwrite)
        if sizes[1:]:
            raise InputError(
                f"matches are written for one draw size; name one, such as {sizes[-1]}"
            )

    def examples_of(size: int) -> "Examples":
        from everyhand._commands.odds import examples as picking

        wanted = examples, seed
        return picking.examples(asked.inquiry, asked.ids, size, wanted, how, run.part(1, 1))

    try:
        table = asked.table(sizes, how, run, examples_of if examples else None)
    except TooCostlyError:
        # Matches are picked from all the draws, which no estimate has.
        if not how.estimate or matches is not None:
            raise
        return asked.estimate(sizes, seed, examples, run)
    if matches is None:
        return table
    listing = asked.inquiry.listing(asked.ids, sizes[0], how, run.part(0, 0))
    note = write_matches(as_path(matches), asked, listing, limit, seed, run)
    return OddsTable(table, method=table.method, notes=[*table.notes, note])


def _with_draw_note(job: Job) -> Job:
    """The default draw is a poker hand, which a list of names is seldom meant to give."""
    deck = job.deck
    if deck.draw or deck.hand_size or job.rules.deal or len(deck) < _SMALLEST_TRADING_DECK:
        return job
    if not all(card.name and card.labels == (None, None) for card in deck):
        return job
    fix = Fix("for an opening hand of 7, add {}", "draw", "7")
    note = Note(f"The draw is {DEFAULT_DRAW} cards by default", NoteKind.REMARK, fix)
    return replace(job, deck=replace(deck, notes=(*deck.notes, note)))


def _by_copies(
    job: Job, sizes: Sequence[int], questions: object, varying: "Varying", how: Method, run: Run
) -> OddsTable:
    from everyhand._commands.odds.variants import Variants
    from everyhand._commands.odds.varying import TARGET_NEEDS_A_CHANCE

    variants = Variants(job, varying, lambda own: Questions(own, sizes, questions).inquiry.checker)
    rows, tables, steps = [], [], len(variants.jobs)
    for step, (copies, own) in enumerate(variants.jobs.items()):
        asked = Questions(own, sizes, questions)
        if varying.target is not None and [value.type for value in asked.values] != ["bool"]:
            raise InputError(
                TARGET_NEEDS_A_CHANCE, 'ask one yes-or-no question, such as "count(land) >= 3"'
            )
        part = run.equal_part(step, steps)
        with located(f"with {varying.name}={copies}"):
            tables.append(asked.table(sizes, how._replace(estimate=None), part))
        cell = varying.cell(copies)
        rows += [replace(row, varied=cell) for row in tables[-1]]
    method = joined_methods(table.method for table in tables)
    notes = variants.notes(note for table in tables for note in table.notes)
    return OddsTable(rows, method=method, notes=notes)
