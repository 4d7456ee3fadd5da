"""Answers any question about a draw."""

from typing import Unpack

from everyhand import _core
from everyhand._base.errors import InputError
from everyhand._base.files import FilePath, as_path
from everyhand._base.values import Numbers, read_seed, whole_number
from everyhand._base.work import DEFAULT_MEMORY, Method, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job
from everyhand._cards.naming import items_of
from everyhand._cards.notation import Cards
from everyhand._cards.rules import Rules
from everyhand._commands.odds import draws
from everyhand._commands.odds.answering import Questions
from everyhand._commands.odds.table import OddsTable
from everyhand._sources.keywords import DeckKeywords, load_source

_DEFAULT_LIMIT = 1_000_000
_MOST_EXAMPLES = 100


def odds(
    *questions: str,
    deck: DeckSource = "standard",
    draw: Numbers | None = None,
    rules: Rules | str | None = None,
    hold: Cards | None = None,
    examples: int = 0,
    seed: int = 0,
    matches: FilePath | None = None,
    limit: int | None = None,
    overwrite: bool = False,
    method: str = "auto",
    verify: bool = False,
    force: bool = False,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[DeckKeywords],
) -> OddsTable:
    """The exact joint distribution of the answers to some questions.

    Args:
        questions: Each is `QUESTION` or `NAME=QUESTION`. By default those of the deck file.
        deck: A `Deck`, or anything that `Deck.load` takes.
        draw: The cards drawn: `8`, `"5-13"` or `[5, 7]`. By default the deck's own, or 5.
        rules: `Rules`, or the name of a rule set. What is unset takes the deck's default.
        hold: Cards taken out of the deck and added to every draw.
        examples: How many random draws to show for each row.
        seed: Picks the examples, and a sample of the matches.
        matches: A Parquet file for the draws for which every yes-or-no question holds.
        limit: The most draws to write, by default a million. Past it, they are a uniform sample.
        overwrite: Let `matches` replace a file that holds something else.
        method: `auto`, `grouped` or `enumerate`. All give the same counts.
        verify: Run both methods, and raise `Error` if they differ.
        force: Allow work that would be refused as too costly.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The deck and rule options, such as `define=`, `given=`, `deal=` or `add=`.
    """
    loaded = load_source(deck, {"rules": rules, **options}, odds)
    job = Job.of(loaded.deck, None, hold)
    run, how = Run.of(threads, max_memory, progress), Method.of(method, verify, force)
    examples, seed = whole_number("examples", examples, 0, _MOST_EXAMPLES), read_seed(seed)
    if matches is None and limit is not None:
        raise InputError("--limit only applies to --matches; add --matches FILE")
    limit = whole_number("limit", _DEFAULT_LIMIT if limit is None else limit, 1, 10**12)
    sizes = job.sizes(draw)
    listed = [item for each in questions for item in items_of(each)]
    asked = Questions(job, sizes, listed or loaded.questions)
    if matches is not None:
        # Imported here, since it loads numpy and pyarrow.
        from everyhand._commands.odds.matches import check_matches_target, write_matches

        check_matches_target(as_path(matches), asked, overwrite=overwrite)
        if sizes[1:]:
            raise InputError(
                f"matches are written for one draw size; name one, such as {sizes[-1]}"
            )

    def listing(size: int) -> _core.Listing:
        return asked.inquiry.listing(asked.ids, size, run.part(0, 0), force=how.force)

    samples = {
        size: list(draws.examples(asked.inquiry, listing(size), size, examples, seed))
        for size in sizes
        if examples
    }
    table = asked.table(sizes, how, run, samples)
    if matches is None:
        return table
    note = write_matches(as_path(matches), asked, listing(sizes[0]), limit, seed, run)
    return OddsTable(table, method=table.method, notes=[*table.notes, note])
