"""What to throw away, and the odds with best play."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Unpack

from everyhand._base.intervals import wilson_interval
from everyhand._base.values import Numbers, plain_name
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.card import printed
from everyhand._cards.deck import DeckSource
from everyhand._cards.notation import Cards
from everyhand._cards.rules import Rules, SettledRules
from everyhand._commands.discard.options import DiscardOptions, Targets
from everyhand._commands.discard.outcomes import also_makes
from everyhand._commands.discard.position import DiscardPosition
from everyhand._commands.discard.request import Request
from everyhand._commands.discard.rows import ANY_CHANCE, DiscardRow
from everyhand._commands.discard.searching import Goal, Throw, choices
from everyhand._commands.discard.table import DiscardTable
from everyhand._commands.discard.view import notes
from everyhand._sources.keywords import DeckKeywords, load_source
from everyhand._tables.table import joined_methods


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
        target: A category, `"flush+"` for that or better, a yes-or-no question, `"NAME=QUESTION"`,
            or several of these. By default the deck's own categories, or else all that the cards
            can make, except high card.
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
    asked = DiscardOptions.of(target, discards, top, budget, seed)
    run = Run.of(threads, max_memory, progress)
    loaded = load_source(deck, {"rules": rules, **options}, discard)
    return advise(Request.of(DiscardPosition.of(loaded, hand, hand_size), asked), run)


def advise(
    request: Request, run: Run, show: Callable[[list[DiscardRow]], object] | None = None
) -> DiscardTable:
    """While the work goes on, `show` gets the rows so far, without `also_makes`."""
    listener = (lambda known: show(_rows(request, known))) if show else None
    rows = _rows(request, choices(request, run, listener), is_final=True)
    methods = {"exact" if row.exact else "simulated" for row in rows}
    return DiscardTable(
        rows,
        method=joined_methods(methods),
        notes=[*request.notes, *request.position.job.deck.notes, *notes(rows)],
    )


def _rows(
    request: Request, found: Mapping[Goal, list[Throw]], *, is_final: bool = False
) -> list[DiscardRow]:
    position, job = request.position, request.position.job
    # A question may ask about tags and modifiers, so asking it again takes the cards in full.
    in_full = not all(target.categories for target in request.targets)
    hand = printed(job.held, in_full=in_full)
    # The pile lists the deck's own ranks and suits even if only the hand has such cards.
    pile = f"{job.deck.scheme.text} {printed(job.pile, in_full=in_full)}".strip()
    has_twins = len({card.full_text for card in job.held}) > len(
        {card.short_text for card in job.held}
    )
    rules = _rules_text(job.rules, request.options)
    rows = []
    for target, discards in (each for each in request.asked if each in found):
        for choice, (thrown, probability, trials) in enumerate(found[target, discards], start=1):
            low, high = _interval(position, probability, trials)
            cards = [job.held[index] for index in thrown]
            others = None
            if is_final and (discards, choice) == (1, 1) and cards:
                others = also_makes(job, position.size_after(len(cards)), cards, target.label)
            row = DiscardRow(
                target=target.label,
                discards=discards,
                choice=choice,
                discard=printed(cards, in_full=in_full and has_twins),
                probability=probability,
                exact=low is None,
                low=low,
                high=high,
                deck=job.deck.name,
                hand=hand,
                hand_size=position.hand_size,
                pile=pile,
                rules=rules,
                also_makes=others,
            )
            rows.append(row)
    return rows


def _interval(
    position: DiscardPosition, probability: float, trials: int | None
) -> tuple[float, float] | tuple[None, None]:
    if position.is_modded:
        return ANY_CHANCE
    return (None, None) if trials is None else wilson_interval(probability, trials)


def _rules_text(rules: SettledRules, options: DiscardOptions) -> str:
    """A named target is recorded as a category, since its column has only the name."""
    named = [(name, text) for name, text in options.targets if name]
    categories = {plain_name(name): (name, text) for name, text in (*rules.categories, *named)}
    return replace(rules, categories=tuple(categories.values())).text
