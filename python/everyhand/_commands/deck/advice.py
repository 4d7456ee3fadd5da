"""Tries the edits of one card, or the uses of Tarots, and gathers those that are equally good."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from everyhand._cards.card import MAX_CARDS, STONE, Card
from everyhand._cards.job import DRAW_LIMIT, Job
from everyhand._commands.deck.actions import edit_action, tarot_action
from everyhand._commands.deck.counting import Count, Counting
from everyhand._commands.deck.edits import KINDS, Edit, Edits
from everyhand._commands.deck.phrases import Phrases
from everyhand._commands.deck.search import UseSearch
from everyhand._commands.deck.tarot_uses import Use, Uses

# Enough for every use of a Tarot on a hand of eight.
_MOST_TIED_ROWS = 100
# Past this, alike cards share one row of changes, though it has each card among its own outcomes.
_MOST_ALIKE_APART = 100

Namer = Callable[[Card], str]
# The positions of cards that the target cannot tell apart.
_Group = tuple[int, ...]
# The `cards` and `becomes` of a row.
_Lists = tuple[Sequence[str], Sequence[str]]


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


def allowed_growths(job: Job, size: int) -> set[int]:
    """The numbers of cards that an edit may add, within the limits on decks and draws."""
    piles = {-1: job.pile[1:], 0: job.pile, 1: (*job.pile, STONE)}
    return {
        growth
        for growth, pile in piles.items()
        if size <= len(pile) <= MAX_CARDS and replace(job, pile=pile).total(size) < DRAW_LIMIT
    }


def edit_ties(
    edits: Edits, growths: set[int], counting: Counting, listed: Namer, own: Phrases
) -> list[Tie]:
    singles = [edit for edit in edits.singles if edit.growth in growths]
    changes = _changes_by_look(edits, counting.odds.look) if 0 in growths else {}
    counts = counting.every([*singles, *changes.values()])
    alike_singles: dict[tuple[str, Count], list[Edit]] = defaultdict(list)
    for edit, count in zip(singles, counts[: len(singles)], strict=True):
        alike_singles[edit.kind, count].append(edit)
    alike_changes: dict[Count, list[tuple[_Group, _Group]]] = defaultdict(list)
    for groups, count in zip(changes, counts[len(singles) :], strict=True):
        alike_changes[count].append(groups)
    brought = [*(edit.given[0] for edit in singles if edit.kind == "add"), *edits.outcomes()]
    new = Phrases(map(listed, sorted({card.full_text: card for card in brought}.values())))

    def advice(kind: str, cards: Sequence[str], becomes: Sequence[str]) -> Advice:
        action = edit_action(kind, cards, becomes, own, new)
        return Advice(" ".join(cards), " ".join(becomes) or None, action)

    def of_singles(same: Sequence[Edit]) -> list[Advice]:
        return [advice(same[0].kind, [listed((e.taken or e.given)[0]) for e in same], ())]

    def of_changes(same: Sequence[tuple[_Group, _Group]]) -> list[Advice]:
        return [advice("change", *lists) for lists in _change_lists(edits, same, listed)]

    ties = [Tie(*key, partial(of_singles, same)) for key, same in alike_singles.items()]
    ties += [Tie("change", key, partial(of_changes, same)) for key, same in alike_changes.items()]
    return sorted(ties, key=lambda tie: KINDS.index(tie.kind))


def _changes_by_look(
    edits: Edits, look: Callable[[Card], Hashable]
) -> dict[tuple[_Group, _Group], Edit]:
    """One change to stand for all those from a group of own cards into a group of new ones."""
    sources, outcomes = _groups(edits.own, look), _groups(edits.new, look)
    return {
        (source, outcome): edit
        for source, cards in sources.items()
        for outcome, into in outcomes.items()
        if (edit := edits.some_change(cards, into))
    }


def _groups(cards: Sequence[Card], look: Callable[[Card], Hashable]) -> dict[_Group, list[Card]]:
    positions: dict[Hashable, list[int]] = defaultdict(list)
    for position, card in enumerate(cards):
        positions[look(card)].append(position)
    return {tuple(group): [cards[at] for at in group] for group in positions.values()}


def _change_lists(
    edits: Edits, changes: Iterable[tuple[_Group, _Group]], listed: Namer
) -> list[_Lists]:
    """Equally good changes as lists of cards. Cards share a list if they share their outcomes."""
    outcomes: dict[_Group, list[int]] = defaultdict(list)
    for source, outcome in changes:
        outcomes[source] += outcome
    names, texts = list(map(listed, edits.new)), list(map(edits.text, edits.new))
    sources: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for source, positions in outcomes.items():
        positions.sort()
        if len(source) > _MOST_ALIKE_APART:
            sources[tuple(names[at] for at in positions)] += source
            continue
        for card in source:
            itself = edits.text(edits.own[card])
            if into := tuple(names[at] for at in positions if texts[at] != itself):
                sources[into].append(card)
    in_order = sorted((sorted(cards), into) for into, cards in sources.items())
    return [([listed(edits.own[at]) for at in cards], into) for cards, into in in_order]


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
