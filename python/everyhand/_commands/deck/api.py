"""Lists the cards of a deck, or the edits that would improve it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack, overload

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.notes import Note, NoteKind
from everyhand._base.values import Numbers, whole_number
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.category import Category
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job
from everyhand._cards.naming import named_texts
from everyhand._cards.notation import Cards
from everyhand._cards.rules import Rules
from everyhand._cards.target import read_target
from everyhand._commands.deck.edit_table import EditTable
from everyhand._commands.deck.table import DeckTable
from everyhand._commands.deck.tarot_uses import read_tarots
from everyhand._sources.debuffs import is_debuffed, without_debuffs
from everyhand._sources.keywords import DeckKeywords, load_source
from everyhand._tables.deck_listing import deck_rows

_DEFAULT_TOP = 5
_LIFTED_NOTE = Note(
    "An edit outlasts the boss, so the edits are ranked without its debuffs",
    NoteKind.REMARK,
    Fix("{} keeps them", "debuffs"),
)


@overload
def deck(
    deck: DeckSource = ..., *, rules: Rules | str | None = ..., **options: Unpack[DeckKeywords]
) -> DeckTable: ...
@overload
def deck(
    deck: DeckSource = ...,
    *,
    rules: Rules | str | None = ...,
    improve: Category | str,
    tarot: str | Iterable[str] | None = ...,
    hand: Cards | None = ...,
    draw: Numbers | None = ...,
    top: int | None = ...,
    threads: int | None = ...,
    max_memory: int | str = ...,
    progress: Progress | None = ...,
    **options: Unpack[DeckKeywords],
) -> EditTable: ...
def deck(
    deck: DeckSource = "standard",
    *,
    rules: Rules | str | None = None,
    improve: Category | str | None = None,
    tarot: str | Iterable[str] | None = None,
    hand: Cards | None = None,
    draw: Numbers | None = None,
    top: int | None = None,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[DeckKeywords],
) -> DeckTable | EditTable:
    """Each distinct card of a deck with its number of copies, or the edits that improve it.

    Args:
        deck: A `Deck`, or anything that `Deck.load` takes.
        rules: `Rules`, or the name of a rule set. What is unset takes the deck's default.
        improve: Rank every edit of one card by the odds that a draw hits this target: a category,
            `"full-house+"` for that or any stronger one, or a yes-or-no question.
            An edit outlasts a boss, so debuffs are taken off unless `debuffs=True`.
        tarot: Rank the uses of these Tarots instead: `"hanged-man"`, `"strength"`, `"death"`,
            `"world"`, `"sun"`, `"star"`, `"moon"`, several of them, or `"all"`.
        hand: Edit only these cards of the deck. `"save"` is the face-up hand of a save.
        draw: The size of that draw. By default the deck's own, or 5.
        top: How many places to list, 5 by default. The best edit of each kind is always listed.
        threads: By default, all usable cores.
        max_memory: The most that the counts may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the work.
        options: The deck and rule options, such as `add="Kh:wild"` or `four_fingers=True`.
    """
    loaded = load_source(deck, {"rules": rules, **options}, _deck)
    if improve is not None and options.get("debuffs") is None and is_debuffed(loaded):
        loaded = without_debuffs(loaded)
        loaded = loaded.with_deck(replace(loaded.deck, notes=(*loaded.deck.notes, _LIFTED_NOTE)))
    job = Job.of(loaded.deck, None)
    if not job.pile:
        raise InputError("the deck has no cards left; remove fewer, or add some")
    if improve is None:
        refuse_without_improve(draw=draw, top=top, tarot=tarot, hand=hand)
        return DeckTable(deck_rows(job), method="listed", notes=job.deck.notes)

    job.rules.refuse("improve", "order rarity")
    # Imported here, as its thread pool is slow to load.
    from everyhand._commands.deck.improve import best_edits

    places = whole_number("top", _DEFAULT_TOP if top is None else top, 1, 1_000_000)
    run = Run.of(threads, max_memory, progress)
    if not isinstance(improve, str | Category):
        raise InputError(
            f'improve takes a category or a question, such as "flush", not {quoted(improve)}'
        )
    [(name, text)] = named_texts(str(improve), "question")
    tarots = [] if tarot is None else read_tarots(tarot, job)
    target = read_target(name, text, job.rules)
    return best_edits(job, target, tarots, hand, loaded.round, draw, places, run)


# Within the function, its parameter hides this name.
_deck = deck


def refuse_without_improve(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise InputError(f"{name} only applies to improve", Fix("add {}", "improve", "flush"))
