"""Ranks the edits by their exact odds, and lists equal ones together."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from math import comb

from everyhand._cards import MAX_CARDS
from everyhand._category import Category
from everyhand._engine import Run
from everyhand._errors import InputError
from everyhand._improve.counting import count_containing
from everyhand._improve.edits import KINDS, Edit, Likeness, edits_of
from everyhand._job import DRAW_LIMIT, Job
from everyhand._tables.edits import EditRow, EditTable
from everyhand._values import Numbers

_NO_EDIT = Edit("", None, None)


def best_edits(job: Job, category: Category, draw: Numbers | None, top: int, run: Run) -> EditTable:
    """The edits in the `top` best places, and the best of each kind wherever it stands."""
    size = _checked_size(job, category, draw)
    odds = _odds(job, category, size, run)
    before = odds.pop(_NO_EDIT)
    ties: dict[Fraction, dict[str, list[Edit]]] = defaultdict(lambda: defaultdict(list))
    for edit, after in odds.items():
        ties[after][edit.kind].append(edit)
    rows: list[EditRow] = []
    unseen = set(KINDS)
    for place, after in enumerate(sorted(ties, reverse=True), start=1):
        for kind, edits in ties[after].items():
            if place > top and kind not in unseen:
                continue
            unseen.discard(kind)
            total = comb(len(job.pile) + edits[0].growth, size)
            rows += (
                EditRow(
                    place=place,
                    edit=kind,
                    cards=cards,
                    becomes=into,
                    deck=job.deck.name,
                    deck_seed=job.deck.seed,
                    rules=job.rules.text,
                    draw=size,
                    category=str(category),
                    contains=int(after * total),
                    total=total,
                    before=float(before),
                    after=float(after),
                    ratio=float(after / before) if before else None,
                )
                for cards, into in _together(edits)
            )
    return EditTable(rows, method="grouped")


def _checked_size(job: Job, category: Category, draw: Numbers | None) -> int:
    if category not in job.rules.order:
        raise InputError(
            f"the {job.rules.rule_set.name} rules have no {category}; "
            "improve another category, or use the balatro rules"
        )
    size, *others = job.sizes(draw)
    if others:
        raise InputError(
            f"edits are ranked for one draw size, not {len(others) + 1}; "
            f"name one, as in --draw {others[-1]}"
        )
    return size


def _odds(job: Job, category: Category, size: int, run: Run) -> dict[Edit, Fraction]:
    """The odds after each edit that leaves a deck within the limits."""
    lengths = {growth: len(job.pile) + growth for growth in (-1, 0, 1)}
    totals = {growth: comb(n, size) for growth, n in lengths.items() if n <= MAX_CARDS}
    edits = [e for e in (_NO_EDIT, *edits_of(job)) if 0 < totals.get(e.growth, 0) < DRAW_LIMIT]
    likeness = Likeness(job, category)
    examples: dict[Hashable, Edit] = {}
    twins = {edit: examples.setdefault(likeness.key(edit), edit) for edit in edits}
    distinct = list(examples.values())
    counts = zip(distinct, count_containing(job, category, size, distinct, run), strict=True)
    odds = {edit: Fraction(count, totals[edit.growth]) for edit, count in counts}
    return {edit: odds[twin] for edit, twin in twins.items()}


def _together(edits: Sequence[Edit]) -> Iterator[tuple[str, str | None]]:
    """Edits of one kind as lists of cards. Changes share a list if they share their outcomes."""
    if edits[0].kind != "change":
        yield " ".join(str(edit.taken or edit.given) for edit in edits), None
        return
    outcomes: dict[str, list[str]] = defaultdict(list)
    for edit in edits:
        outcomes[str(edit.taken)].append(str(edit.given))
    sources: dict[str, list[str]] = defaultdict(list)
    for card, into in outcomes.items():
        sources[" ".join(into)].append(card)
    yield from ((" ".join(cards), into) for into, cards in sources.items())
