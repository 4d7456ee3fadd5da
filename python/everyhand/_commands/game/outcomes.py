"""How often a game ends as each category. The hands are classified once, whatever they pay."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from math import comb, lcm
from typing import TYPE_CHECKING

from everyhand import _core
from everyhand._base.errors import InputError, TooCostlyError
from everyhand._base.values import plain_name
from everyhand._base.wording import either
from everyhand._base.work import Method, Run
from everyhand._cards.card import JOKER, Card
from everyhand._cards.deck import take
from everyhand._cards.job import Job
from everyhand._cards.scheme import RANKS, SUITS
from everyhand._cards.short_hands import shorter_form, usual_length
from everyhand._commands.count.asked import Categories
from everyhand._questions.exact import most_steps
from everyhand._questions.measures import CATEGORIES
from everyhand._questions.solving import UNDEFINED

if TYPE_CHECKING:
    from everyhand._commands.deck.symmetry import Symmetry

NOTHING = "nothing"
# A hand of n cards has 2^n holds.
_LARGEST_REDRAW = 13
_MOST_SUITS_SWAPPED = 5
_HOLDS_A_STEP = 3
_USUAL_CARDS = {f"{rank}{suit}" for rank in RANKS for suit in SUITS[:4]}


class Outcomes:
    """Lists of counts and of pays follow `names`, whose last is `nothing`."""

    def __init__(
        self, job: Job, size: int, *, redraw: bool, force: bool, steps: int | None = None
    ) -> None:
        """`steps` lowers the limit on the work."""
        job.rules.refuse("a game", "order rarity")
        if redraw:
            job.rules.refuse("a game with a redraw", "given", "deal")
            if size > _LARGEST_REDRAW:
                raise InputError(
                    f"a game with a redraw deals at most {_LARGEST_REDRAW} cards, not {size}; "
                    "lower the draw"
                )
        categories = Categories(job, [size])
        self.job, self.size, self.redraw = job, size, redraw
        self.names = [*categories.tests, NOTHING]
        self._inquiry, self._tests = categories.inquiry, list(categories.tests.values())
        self._first = self._inquiry.checker.measures.first(self._tests)
        self._method = Method(force=force, most_steps=steps)
        self._steps = most_steps(self._method)
        self._dealt: list[int] = []
        self._tables: _core.Redraw | None = None

    def counts(self, pays: Sequence[Fraction], run: Run) -> list[int]:
        """With a redraw, they are for the holds that are best at these pays."""
        if not self.redraw:
            if not self._dealt:
                [[found]], _ = self._inquiry.solve([[self._first]], [self.size], self._method, run)
                counts = {place: count for [place], count in found}
                self._dealt = [counts.get(place, 0) for place in range(len(self.names))]
            return self._dealt
        with _refusals(run):
            if self._tables is None:
                swaps = _suit_swaps(self.job.pile)
                self._check_cost(len(swaps))
                self._tables = _core.Redraw.of(self._game(), swaps, self._steps, run.part(0, 0.7))
                run = run.part(0.7, 1)
            if self._tables is None:
                raise InputError(UNDEFINED)
            unit = lcm(*(pay.denominator for pay in pays))
            return self._tables.price([int(pay * unit) for pay in pays], run)

    def symmetry(self) -> "Symmetry":
        from everyhand._commands.deck.symmetry import Symmetry

        return Symmetry(self._inquiry.checker, [self._inquiry.given, self._first], self.job.pile)

    def _check_cost(self, swaps: int) -> None:
        """The engine's own limit covers classifying the hands, but not weighing their holds."""
        if self._method.most_steps is None:
            return
        kinds = len(set(map(self.symmetry().look, self.job.pile)))
        holds = comb(kinds + self.size - 1, self.size) * 2**self.size // swaps
        if holds > _HOLDS_A_STEP * self._method.most_steps:
            raise _core.TooCostly(None)

    def holds(self, hand: Sequence[Card], run: Run) -> Iterator[tuple[list[Card], list[int]]]:
        """Each different hold that the deck can fill up again, and what its draws end as."""
        stand_ins = [card for card in hand if self.is_played_by_joker(card)]
        if len(set(stand_ins)) < len(stand_ins):
            raise InputError(f"the hand has {max(stand_ins, key=stand_ins.count)} twice; keep one")
        own, _ = take(self.job.pile, [JOKER if c in stand_ins else c for c in hand], "deal")
        texts: list[str | None] = [card.full_text for card in self.job.pile]
        positions = []
        for card in own:
            positions.append(texts.index(card.full_text))
            texts[positions[-1]] = None
        with _refusals(run):
            found = _core.Redraw.holds(self._game(), positions, self._steps, run)
        if found is None:
            raise InputError(UNDEFINED)
        holds = ([c for at, c in enumerate(own) if mask >> at & 1] for mask in range(len(found)))
        pairs = (pair for pair in zip(holds, found, strict=True) if any(pair[1]))
        different = {tuple(card.full_text for card in cards): (cards, n) for cards, n in pairs}
        return ((_as_typed(cards, stand_ins), counts) for cards, counts in different.values())

    def is_played_by_joker(self, card: Card) -> bool:
        """Whether the deck is the usual 52, with jokers in place of some, and this is one."""
        cards = self.job.deck.cards
        is_usual = len(cards) == len(_USUAL_CARDS) and all(
            c in _USUAL_CARDS or c == JOKER for c in cards
        )
        has_no_copies = len(set(cards) - {JOKER}) == len(cards) - cards.count(JOKER)
        return is_usual and has_no_copies and card in _USUAL_CARDS and card not in cards

    def notes(self, counts: Sequence[int], run: Run) -> list[str]:
        """Points out each category that can never be paid."""
        notes = self._inquiry.notes(self._tests)
        unpaid = [place for place in range(len(self._tests)) if not counts[place]]
        if not unpaid:
            return notes
        queries = [[self._tests[place], self._first] for place in unpaid]
        [found], _ = self._inquiry.solve(queries, [self.size], self._method, run)
        for place, distribution in zip(unpaid, found, strict=True):
            name = self.names[place]
            paid_as = [self.names[first] for [fits, first], _ in distribution if fits == 1]
            if not paid_as:
                notes.append(f"{name} is never paid: {self._why_none_fits(name)}.")
            elif name not in paid_as:
                notes.append(
                    f"{name} is never paid: every such hand is paid as {either(paid_as)} first. "
                    f"Move it above {paid_as[-1]}, or narrow that."
                )
        return notes

    def _why_none_fits(self, name: str) -> str:
        rules = self.job.rules
        category = CATEGORIES.get(plain_name(dict(rules.categories)[name]))
        if category is not None and (form := shorter_form(category, self.size, rules)):
            needs = f"the usual one needs {usual_length(rules)} cards"
            return f'{needs}. For {self.size}, give it when = "{form}"'
        return "no hand of this deck fits it"

    def _game(self) -> tuple[_core.Question, tuple[int, int], int, int]:
        inquiry = self._inquiry
        query = inquiry.given, self._first
        return inquiry.compiled([self._first]), query, len(self.names), self.size


def _as_typed(cards: Sequence[Card], stand_ins: Sequence[Card]) -> list[Card]:
    """With the cards that were typed in place of their jokers."""
    waiting = iter(stand_ins)
    return [next(waiting, card) if card == JOKER else card for card in cards]


def with_categories(job: Job, names: Sequence[str]) -> Job:
    """The job with some of the thirteen as its own categories, in their usual order."""
    rules = job.rules
    chosen = tuple((str(c), str(c)) for c in rules.order if str(c) in names)
    rules = replace(rules, categories=chosen, order=rules.rule_set.order)
    return replace(job, rules=rules, is_asked=True)


def _suit_swaps(cards: Sequence[Card]) -> list[list[int]]:
    """For each order of the suits that leaves the deck as it is, where each card goes."""
    suits = sorted({card.suit_label or "" for card in cards} - {""})[:_MOST_SUITS_SWAPPED]
    seen: Counter[object] = Counter()
    places = {}
    for place, card in enumerate(cards):
        seen[face := (*card.labels, card.wild)] += 1
        places[*face, seen[face]] = place
    swaps = []
    for order in permutations(suits):
        swap = dict(zip(suits, order, strict=True))
        images = [(rank, swap.get(suit or "", suit), *rest) for rank, suit, *rest in places]
        if set(images) == set(places):
            swaps.append([places[image] for image in images])  # type: ignore[index]
    return swaps


@contextmanager
def _refusals(run: Run) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise run.memory_error("this redraw", "deal fewer cards", "use a smaller deck") from None
    except _core.TooCostly:
        raise TooCostlyError(
            "this redraw is too large to price exactly; deal fewer cards, use a smaller deck or "
            "simpler categories, or round the pays"
        ) from None


def payback_of(pays: Sequence[Fraction], counts: Sequence[int]) -> Fraction:
    return sum((p * n for p, n in zip(pays, counts, strict=True)), Fraction()) / sum(counts)
