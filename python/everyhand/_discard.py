"""What to throw away, and the odds with best play."""

from everyhand._decks.deck import DeckSource
from everyhand._discards.advice import advise
from everyhand._discards.position import Position
from everyhand._discards.question import Question, Targets
from everyhand._engine import DEFAULT_MEMORY, Progress, Run
from everyhand._notation import Cards
from everyhand._rules import Rules
from everyhand._tables.discards import DiscardTable
from everyhand._values import Numbers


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
) -> DiscardTable:
    """Ranks the discards by their chance of making each target, with best play from then on.

    Args:
        deck: A `Deck`, or anything that `Deck.load` takes. A save in mid-round supplies the hand
            (its face-up cards), the pile and the discards left.
        hand: The cards in hand, taken out of the deck. Without one, the odds before the deal.
        discards: The discards left: `2`, `"0-3"` or `[1, 3]`. By default the save's, or 1.
        target: A category, or several. By default all that the cards can make, bar high card.
        top: The most choices to list for each target.
        hand_size: Asks for the odds before a deal of so many cards. By default the deck's, or 8.
        rules: `Rules`, or the name of a rule set. What is unset takes the deck's default.
        budget: The work allowed for exact search, in units of about a second of one core.
            What does not fit is simulated, and its rows have `exact` false.
        seed: Repeats a simulation, on any number of threads.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
    """
    question = Question.of(target, discards, top, budget, seed)
    run = Run.of(threads, max_memory, progress)
    return advise(Position.of(deck, rules, hand, hand_size), question, run)
