"""What to throw away, and the odds with best play."""

from dataclasses import replace
from typing import Unpack

from everyhand import _core
from everyhand._base.errors import Error, InputError
from everyhand._base.intervals import wilson_interval
from everyhand._base.values import Numbers, memory_text
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.card import printed
from everyhand._cards.category import Category
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job, JobSpec
from everyhand._cards.notation import Cards
from everyhand._cards.rules import Rules
from everyhand._commands.discard.outcomes import also_makes, chances
from everyhand._commands.discard.position import Position
from everyhand._commands.discard.question import Question, Targets
from everyhand._commands.discard.rows import DiscardRow
from everyhand._commands.discard.table import DiscardTable
from everyhand._commands.discard.view import notes
from everyhand._sources.keywords import DeckKeywords, load_deck


def discard(
    deck: DeckSource = "standard",
    hand: Cards | None = None,
    *,
    discards: Numbers | None = None,
    target: Targets | None = None,
    top: int = 3,
    hand_size: int | None = None,
    rules: Rules | str | None = None,
    budget: float = 10,
    seed: int = 0,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[DeckKeywords],
) -> DiscardTable:
    """Ranks the discards by their chance of making each target, with best play from then on.

    Args:
        deck: A `Deck`, or anything that `Deck.load` takes. A save in mid-round supplies the hand
            (its face-up cards), the pile and the discards left.
        hand: The cards in hand, taken out of the deck. Without one, the odds before the deal.
        discards: The discards left: `2`, `"0-3"` or `[1, 3]`. By default the save's, or 1.
        target: A category, or several. By default all that the cards can make, except high card.
        top: The most choices to list for each target.
        hand_size: What the hand refills to, or without a hand the cards dealt. By default the
            save's; otherwise the length of the hand, or 8.
        rules: `Rules`, or the name of a rule set. What is unset takes the deck's default.
        budget: The work allowed for exact search, in units of about a second of one core.
            What does not fit is simulated, and its rows have `exact` false.
        seed: Repeats a simulation, on any number of threads.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The deck and rule options, such as `add="Kh:wild"` or `four_fingers=True`.
    """
    question = Question.of(target, discards, top, budget, seed)
    run = Run.of(threads, max_memory, progress)
    loaded = load_deck(deck, {"rules": rules, **options}, discard)
    return advise(Position.of(loaded, hand, hand_size), question, run)


def advise(position: Position, question: Question, run: Run) -> DiscardTable:
    job = position.job
    targets = _targets(job, question.targets)
    asked = [
        (t, discards) for discards in question.discards or [position.discards] for t in targets
    ]
    try:
        answers = _core.advise(
            JobSpec.of(job),
            position.hand_size,
            asked,
            question.top,
            question.budget,
            question.seed,
            run,
        )
    except MemoryError:
        raise Error(
            f"the search needs more than {memory_text(run.max_memory)} of memory; "
            "raise --max-memory, or lower --budget to simulate sooner"
        ) from None
    # The pile lists the deck's own ranks and suits even if only the hand has such cards.
    hand, pile = printed(job.held), f"{job.deck._scheme.text} {printed(job.pile)}".strip()
    rows = []
    for (target, discards), choices in zip(asked, answers, strict=True):
        for choice, (thrown, probability, trials) in enumerate(choices, start=1):
            low, high = (None, None) if trials is None else wilson_interval(probability, trials)
            cards = [job.held[index] for index in thrown]
            is_best_single = (discards, choice) == (1, 1) and cards
            row = DiscardRow(
                target=str(target),
                discards=discards,
                choice=choice,
                discard=printed(cards),
                probability=probability,
                exact=trials is None,
                low=low,
                high=high,
                deck=job.deck.name,
                hand=hand,
                hand_size=position.hand_size,
                pile=pile,
                rules=job.rules.text,
                also_makes=also_makes(job, position.hand_size, cards, str(target))
                if is_best_single
                else None,
            )
            rows.append(row)
    methods = {"exact" if row.exact else "simulated" for row in rows}
    return DiscardTable(
        rows,
        method=", ".join(sorted(methods)),
        notes=[*job.deck.notes, *position.notes, *notes(rows)],
    )


def _targets(job: Job, named: frozenset[Category]) -> list[Category]:
    """Strongest first. By default, all that the hand and the pile together can make."""
    if lacking := named - set(job.rules.order):
        raise InputError(
            f"the {job.rules.rule_set.name} rules have no {max(lacking)}; "
            "name another target, or use the balatro rules"
        )
    if not named:
        possible = chances(replace(job, held=job.held + job.pile, pile=()), 0)
        named = frozenset(possible) - {Category.HIGH_CARD} or frozenset(possible)
    return [category for category in job.rules.order if category in named]
