"""Ranks the edits by their exact odds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from everyhand._base.errors import InputError
from everyhand._base.values import Numbers
from everyhand._base.work import Run
from everyhand._cards.card import Card, printed
from everyhand._cards.job import Job
from everyhand._cards.notation import Cards
from everyhand._cards.target import Target
from everyhand._commands.deck.advice import Tie, edit_ties, namer, tarot_ties, within_limits
from everyhand._commands.deck.category_odds import CategoryOdds
from everyhand._commands.deck.counting import Counting, Odds, merit
from everyhand._commands.deck.edit_table import EditRow, EditTable
from everyhand._commands.deck.edits import Edit, category_edits, question_edits
from everyhand._commands.deck.hand import read_hand
from everyhand._commands.deck.phrases import Phrases
from everyhand._commands.deck.search import Search
from everyhand._commands.deck.tarots import Tarot, Uses, outcome
from everyhand._sources.loaded import Round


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
    is_asked = bool(target.question or job.rules.given or job.rules.deal)
    cards, notes = (job.pile, []) if hand is None else read_hand(hand, job.deck, round_)
    edits = [] if tarots else list((question_edits if is_asked else category_edits)(job))
    if hand is not None:
        edits = _in_hand(edits, cards, is_asked)
    new = [card for edit in edits for card in edit.given]
    new += [outcome(tarot, card, job) for tarot in tarots for card in cards]
    odds = _odds(job, target, size, new if is_asked else None)
    counting = Counting(odds, run)
    [unedited] = counting.one_by_one([Edit("")], 0)
    if not unedited[1]:
        raise InputError(
            f"no draw of {size} meets the given condition; loosen it, or change the draw"
        )
    brought = namer([*job.pile, *new] if is_asked else [])
    # The cards that a Tarot takes need only be told from the deck's own.
    listed = namer(job.pile) if tarots and is_asked else brought
    own, search = Phrases(map(listed, cards)), Search(counting)
    ties = [] if tarots else [*edit_ties(within_limits(job, edits, size), counting, listed, own)]
    for done, tarot in enumerate(tarots, start=1):
        uses = Uses(tarot, cards, odds.look, job, size)
        ties += tarot_ties(uses, search, done / len(tarots), unedited, (listed, brought), own)
    before = Fraction(*unedited)
    rows = (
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
            hand=None if hand is None else printed(cards, in_full=is_asked),
            **advice._asdict(),
        )
        for place, tie in _listed(ties, top)
        for advice in tie.advice()
    )
    return EditTable(rows, method="grouped", notes=[*job.deck.notes, *notes, *odds.notes])


def _checked_size(job: Job, draw: Numbers | None) -> int:
    size, *others = job.sizes(draw)
    if others:
        raise InputError(
            f"edits are ranked for one draw size, not {len(others) + 1}; "
            f"name one, as in --draw {others[-1]}"
        )
    return size


def _in_hand(edits: Iterable[Edit], hand: Sequence[Card], is_asked: bool) -> list[Edit]:
    def text(card: Card) -> str:
        return card.full_text if is_asked else card

    held = set(map(text, hand))
    return [edit for edit in edits if edit.taken and text(edit.taken[0]) in held]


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
