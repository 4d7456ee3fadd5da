"""Makes a deck for each number of copies of some cards, and keeps its size.

A word such as `land` stands for many cards. It can be varied only if the question cannot tell them
apart, since then it does not matter which of them come and go.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from everyhand._base.errors import Field, Fix, InputError, quoted
from everyhand._base.notes import NoteKind, kind_of
from everyhand._base.values import plain_name
from everyhand._base.wording import counted, some
from everyhand._cards.card import Card, Traits, card_of, in_order
from everyhand._cards.deck import without
from everyhand._cards.job import Job
from everyhand._commands.odds.named_cards import NamedCards, kinds_of, whole_deck
from everyhand._commands.odds.varying import Varying
from everyhand._questions import analysis
from everyhand._questions.checking import Checker

# By each card's full text: all that a question can see of it.
Looks = Mapping[str, Hashable]

_VARY, _FILL = Field("vary", label="vary"), Field("fill", label="fill")


class Variants:
    """The job with each number of copies.

    Attributes:
        jobs: By the number of copies.
        matched: What the question's words match in the deck as it was given.
    """

    def __init__(self, job: Job, varying: Varying, read: Callable[[Job], Checker]) -> None:
        """`read` compiles the questions or the script for a job."""
        self._job, self._varying = job, varying
        whole = whole_deck(job)
        self._varied = NamedCards.of(varying.name, whole, _VARY)
        self._blank = _blank(job.deck.cards)
        self._fill = _filler(varying.fill, whole)
        fillers = self._fill.kinds if self._fill else [self._blank]
        self._kinds = kinds_of([*job.deck.cards, *self._varied.kinds, *fillers])
        checker = read(self._with_pile(job.pile))
        self.matched = checker.matches.notes
        self._looks = _looks(checker)
        self._check_alike(self._varied, "vary")
        if self._fill:
            self._check_apart(self._fill)
            self._check_alike(self._fill, "fill")
        self.jobs = {copies: self._with_copies(copies) for copies in varying.copies}

    def notes(self, of_jobs: Iterable[str]) -> list[str]:
        """What the words matched differs from job to job, so it is said of the deck as given."""
        return [*self.matched, *(note for note in of_jobs if kind_of(note) is not NoteKind.MATCH)]

    def _check_alike(self, named: NamedCards, option: str) -> None:
        by_look = {self._looks[card.full_text]: card for card in reversed(named.kinds)}
        if len(by_look) > 1:
            choices = [card for card in named.kinds if by_look[self._looks[card.full_text]] is card]
            names = some(dict.fromkeys(card.short_text for card in choices))
            raise InputError(
                f"{quoted(named.name)} stands for cards that the question tells apart",
                Fix(f"give {{}} one card, such as one of {names}", option),
                field=Field(option),
            )

    def _check_apart(self, fill: NamedCards) -> None:
        if shared := [card for card in fill.kinds if self._varied.has(card)]:
            raise InputError(
                f"{shared[0].short_text} is both varied and the fill",
                Fix("name another card with {}", "fill"),
            )

    def _with_copies(self, copies: int) -> Job:
        more = copies - len(self._varied.cards)
        if more >= 0:
            added, removed = self._varied.kinds[0], self._making_room(more)
        else:
            added = self._fill.kinds[0] if self._fill else self._blank
            removed = [card for card in self._job.pile if self._varied.has(card)][:-more]
            if len(removed) < -more:
                held = len(self._varied.cards) - len(removed)
                raise InputError(
                    f"{held} of {quoted(self._varied.name)} are held or dealt; vary from {held} up"
                )
        return self._with_pile([*without(self._job.pile, removed), *[added] * len(removed)])

    def _making_room(self, places: int) -> list[Card]:
        """The fill's copies, or without one, cards that are as good as blanks to the question."""
        others = [card for card in self._job.pile if not self._varied.has(card)]
        if self._fill:
            spare = list(filter(self._fill.has, others))
        else:
            blank = self._looks[self._blank.full_text]
            spare = [card for card in others if self._looks[card.full_text] == blank]
        if len(spare) >= places:
            return spare[:places]
        most = f"{len(self._varied.cards) + len(spare):,}"
        if self._fill:
            cause = f"the deck has only {len(spare):,} of {quoted(self._fill.name)}"
        else:
            cause = f"the question ignores only {counted(len(spare), 'other card')}"
        choices = some(card.short_text for card in kinds_of(others))
        raise InputError(
            f"{quoted(self._varied.name)} cannot go past {most} copies, since {cause} to make room",
            "vary it less",
            *([Fix(f"name the card to cut with {{}}: {choices}", "fill")] if others else []),
        )

    def _with_pile(self, pile: Sequence[Card]) -> Job:
        job, present = self._job, {card.full_text for card in pile}
        return replace(
            job,
            deck=replace(job.deck, cards=(*pile, *job.placed)),
            pile=in_order(pile),
            absent=tuple(card for card in self._kinds if card.full_text not in present),
        )


def _filler(name: str | None, job: Job) -> NamedCards | None:
    """None for blanks, unless the deck has cards of that name."""
    own = {plain_name(word) for card in job.deck.cards for word in (card, *card.tags)}
    if name is None or plain_name(name) in {"blank", "blanks"} - own:
        return None
    return NamedCards.of(name, job, _FILL)


def _blank(deck: Sequence[Card]) -> Card:
    """A card that has nothing but a name that no other has."""
    name, taken = "Blank", {plain_name(word) for card in deck for word in (card, *card.tags)}
    while plain_name(name) in taken:
        name += " card"
    return card_of(Traits(name=name))


def _looks(checker: Checker) -> Looks:
    """Of each card in each part that it can be dealt to, and in each form that it can take."""
    forms, looks = checker.forms, dict[str, tuple[Hashable, ...]]()
    drawn = list(forms.job.rules.drawn_parts) or [""]
    for form, look in zip(forms.all, analysis.looks(checker.program), strict=True):
        if form.part in drawn:
            looks[form.origin.full_text] = (*looks.get(form.origin.full_text, ()), look)
    return looks
