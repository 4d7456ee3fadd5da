"""Ranks the edits by their exact odds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from everyhand._base.errors import Fix, InputError
from everyhand._base.values import Numbers
from everyhand._base.work import Run
from everyhand._cards.card import Card, printed
from everyhand._cards.job import Job
from everyhand._cards.notation import Cards
from everyhand._cards.target import Target
from everyhand._commands.deck.advice import (
    Namer,
    Tie,
    allowed_growths,
    edit_ties,
    namer,
    tarot_ties,
)
from everyhand._commands.deck.category_odds import CategoryOdds
from everyhand._commands.deck.counting import Count, Counting, Odds, merit
from everyhand._commands.deck.edit_table import EditRow, EditTable
from everyhand._commands.deck.edits import Edit, Edits, category_edits, question_edits
from everyhand._commands.deck.hand import read_hand
from everyhand._commands.deck.phrases import Phrases
from everyhand._commands.deck.search import UseSearch
from everyhand._commands.deck.tarot_uses import Uses, outcome
from everyhand._commands.deck.tarots import Tarot
from everyhand._sources.saved import Round


def best_edits(
    job: Job,
    target: Target,
    tarots: Sequence[Tarot],
    hand: Cards | None,
    round_: Round | None,
    draw: Numbers | None,
    top: int,
    run: Run,
) -> EditTable:
    """The edits in the `top` best places, and the best of each kind wherever it stands."""
    size = _checked_size(job, draw)
    # A question can see a card's details, where a usual category sees only its face.
    is_question = bool(target.question or job.rules.given or job.rules.deal)
    cards, notes = (job.pile, []) if hand is None else read_hand(hand, job.deck, round_)
    edits = Edits() if tarots else (question_edits if is_question else category_edits)(job)
    if hand is not None:
        edits = edits.in_hand(cards)
    new = [card for edit in edits.singles for card in edit.given] + edits.outcomes()
    new += [outcome(tarot, card, job) for tarot in tarots for card in cards]
    odds = _odds(job, target, size, new if is_question else None)
    counting = Counting(odds, run, len(set(job.pile)))
    [unedited] = counting.one_by_one([Edit("")], 0)
    if not unedited[1]:
        raise InputError(
            f"no draw of {size} meets the given condition; loosen it, or change the draw"
        )
    name_new = namer([*job.pile, *new] if is_question else [])
    if tarots:
        # The cards that a Tarot takes need only be told from the deck's own.
        name_own = namer(job.pile) if is_question else name_new
        uses = [Uses(tarot, cards, odds.look, job, size) for tarot in tarots]
        ties = _ties_of_tarots(uses, cards, counting, unedited, name_own, name_new)
    else:
        own = Phrases(map(name_new, cards))
        ties = edit_ties(edits, allowed_growths(job, size), counting, name_new, own)
    in_hand = None if hand is None else printed(cards, in_full=is_question)
    rows = _rows(job, target, size, in_hand, Fraction(*unedited), _listed(ties, top))
    return EditTable(rows, method="grouped", notes=[*job.deck.notes, *notes, *odds.notes])


def _ties_of_tarots(
    all_uses: Sequence[Uses],
    cards: Sequence[Card],
    counting: Counting,
    unedited: Count,
    name_own: Namer,
    name_new: Namer,
) -> list[Tie]:
    own, search = Phrases(map(name_own, cards)), UseSearch(counting)
    ties: list[Tie] = []
    for done, uses in enumerate(all_uses, start=1):
        ties += tarot_ties(uses, search, done / len(all_uses), unedited, (name_own, name_new), own)
    return ties


def _rows(
    job: Job,
    target: Target,
    size: int,
    hand: str | None,
    before: Fraction,
    placed: Iterable[tuple[int, Tie]],
) -> Iterator[EditRow]:
    return (
        EditRow(
            place=place,
            edit=tie.kind,
            deck=job.deck.name,
            deck_seed=job.deck.seed,
            rules=job.rules.text,
            draw=size,
            category=f"{target.name}={target.text}" if target.name else target.text,
            contains=tie.found[0],
            total=tie.found[1],
            before=float(before),
            after=float(Fraction(*tie.found)),
            ratio=float(Fraction(*tie.found) / before) if before else None,
            hand=hand,
            **advice._asdict(),
        )
        for place, tie in placed
        for advice in tie.advice()
    )


def _checked_size(job: Job, draw: Numbers | None) -> int:
    size, *others = job.sizes(draw)
    if others:
        raise InputError(
            f"edits are ranked for one draw size, not {len(others) + 1}",
            Fix("name one, as in {}", "draw", str(others[-1])),
        )
    return size


def _odds(job: Job, target: Target, size: int, new: Sequence[Card] | None) -> Odds:
    """A question must be told of the `new` cards that edits may bring."""
    if new is None:
        return CategoryOdds(job, target.categories, size)
    # Imported here, so that a usual category starts no slower for it.
    from everyhand._commands.deck.question_odds import QuestionOdds

    return QuestionOdds(job, target, size, new)


def _listed(ties: Iterable[Tie], top: int) -> Iterator[tuple[int, Tie]]:
    by_merit: dict[int, list[Tie]] = defaultdict(list)
    kinds: dict[str, int] = {}
    for tie in ties:
        if tie.found[1]:
            by_merit[merit(tie.found)].append(tie)
            kinds.setdefault(tie.kind, len(kinds))
    seen: set[str] = set()
    for place, best in enumerate(sorted(by_merit, reverse=True), start=1):
        equal = [tie for tie in by_merit[best] if place <= top or tie.kind not in seen]
        seen.update(tie.kind for tie in equal)
        yield from ((place, tie) for tie in sorted(equal, key=lambda tie: kinds[tie.kind]))
