"""Tries the edits of one card, or the uses of Tarots, and gathers those that are equally good."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from everyhand._cards.card import MAX_CARDS, STONE, Card
from everyhand._cards.job import DRAW_LIMIT, Job
from everyhand._commands.deck.actions import edit_action, tarot_action
from everyhand._commands.deck.counting import Count, Counting
from everyhand._commands.deck.edits import Edit
from everyhand._commands.deck.phrases import Phrases
from everyhand._commands.deck.search import UseSearch
from everyhand._commands.deck.tarot_uses import Use, Uses

# Enough for every use of a Tarot on a hand of eight.
_MOST_TIED_ROWS = 100

Namer = Callable[[Card], str]


class Advice(NamedTuple):
    """The columns of a row that say what to do."""

    cards: str
    becomes: str | None
    action: str
    ties: int | None = None
    exhaustive: bool = True


class Tie(NamedTuple):
    """Edits of one kind with the same counts. Only those listed are put in words."""

    kind: str
    found: Count
    advice: Callable[[], Iterable[Advice]]


def namer(cards: Iterable[Card]) -> Namer:
    """Writes a card's details only if one of these other cards prints as it does."""
    variants: dict[str, set[str]] = defaultdict(set)
    for card in cards:
        variants[card.short_text].add(card.full_text)
    return lambda card: card.full_text if len(variants[card.short_text]) > 1 else card.short_text


def within_limits(job: Job, edits: Iterable[Edit], size: int) -> list[Edit]:
    piles = {-1: job.pile[1:], 0: job.pile, 1: (*job.pile, STONE)}
    allowed = {
        growth
        for growth, pile in piles.items()
        if size <= len(pile) <= MAX_CARDS and replace(job, pile=pile).total(size) < DRAW_LIMIT
    }
    return [edit for edit in edits if edit.growth in allowed]


def edit_ties(
    edits: Sequence[Edit], counting: Counting, listed: Namer, own: Phrases
) -> Iterator[Tie]:
    alike: dict[tuple[str, Count], list[Edit]] = defaultdict(list)
    for edit, count in zip(edits, counting.every(edits), strict=True):
        alike[edit.kind, count].append(edit)
    brought = (edit.given[0] for edit in edits if edit.kind in ("add", "change"))
    new = Phrases(map(listed, sorted({card.full_text: card for card in brought}.values())))

    def advice(same: Sequence[Edit]) -> Iterator[Advice]:
        for cards, becomes in _together(same, listed):
            action = edit_action(same[0].kind, cards, becomes, own, new)
            yield Advice(" ".join(cards), " ".join(becomes) or None, action)

    return (Tie(kind, count, partial(advice, same)) for (kind, count), same in alike.items())


def _together(
    edits: Sequence[Edit], listed: Namer
) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Edits of one kind as lists of cards. Changes share a list if they share their outcomes."""
    if edits[0].kind != "change":
        yield [listed((edit.taken or edit.given)[0]) for edit in edits], ()
        return
    outcomes: dict[str, list[str]] = defaultdict(list)
    for edit in edits:
        outcomes[listed(edit.taken[0])].append(listed(edit.given[0]))
    sources: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for card, into in outcomes.items():
        sources[tuple(into)].append(card)
    yield from ((cards, into) for into, cards in sources.items())


def tarot_ties(
    uses: Uses,
    search: UseSearch,
    until: float,
    unedited: Count,
    names: tuple[Namer, Namer],
    own: Phrases,
) -> Iterator[Tie]:
    """`names` writes the cards that go, and those that come."""
    listed, brought = names
    counts, is_exhaustive = search.counts(uses, until)
    alike: dict[Count, list[Use]] = defaultdict(list)
    for use, count in counts.items():
        if count[1]:
            alike[count].append(use)
    picks = [list(map(listed, cards)) for cards in uses.picks]

    def advice(same: Sequence[Use]) -> Iterator[Advice]:
        for use in sorted(same, key=lambda use: (len(use), use))[:_MOST_TIED_ROWS]:
            _, taken, given = uses.edit(use)
            yield Advice(
                " ".join(map(listed, taken)),
                " ".join(map(brought, given)) or None,
                tarot_action(uses.tarot, use, picks, own),
                len(same),
                is_exhaustive,
            )

    ties = alike or {unedited: [()]}
    return (Tie(uses.tarot.name, count, partial(advice, same)) for count, same in ties.items())
