"""Makes a deck for each number of copies of some cards, and keeps its size.

A word such as `land` stands for many cards. It can be varied only if the question cannot tell them
apart, since then it does not matter which of them come and go.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from everyhand._base.errors import Field, Fix, InputError, quoted
from everyhand._base.notes import NoteKind, kind_of
from everyhand._base.values import Numbers, near_miss, plain_name, ranges, whole_number
from everyhand._base.wording import counted, some
from everyhand._cards.card import MAX_CARDS, Card, Traits, card_of, in_order
from everyhand._cards.deck import without
from everyhand._cards.job import Job
from everyhand._cards.notation import read_cards
from everyhand._questions.checking import Checker
from everyhand._questions.words import typed
from everyhand._tables.varied import COPIES_KEY

# `NAME=3-9`, or a dict of one name and its numbers.
Vary = str | Mapping[str, Numbers]
# By each card's full text: all that a question can see of it.
Looks = Mapping[str, Hashable]

TARGET_NEEDS_A_CHANCE = "a target is a chance of yes, but the answer is not yes or no"

_SHARE = re.compile(r"\s*([0-9]{0,3}[.,]?[0-9]{1,12})\s*(%?)\s*")
_VARY, _FILL = Field("vary", label="vary"), Field("fill", label="fill")


class Varying(NamedTuple):
    """What `vary`, `fill` and `target` ask for."""

    name: str
    copies: list[int]
    fill: str | None
    target: float | None

    @classmethod
    def of(cls, vary: object, fill: object, target: object) -> "Varying":
        if vary is None:
            given = "target" if fill is None else "fill"
            raise InputError(f"{given} needs a card to vary", Fix("add {}", "vary", "NAME=3-9"))
        if not isinstance(fill, str | None) or fill == "":
            raise InputError(f"fill names a card, a tag or a word, not {quoted(fill)}")
        name, numbers = _name_and_numbers(vary)
        spans = ranges("vary", numbers)
        whole_number("vary", max(span[-1] for span in spans), 0, MAX_CARDS)
        whole_number("vary", min(span[0] for span in spans), 0, MAX_CARDS)
        copies = sorted(set().union(*spans))
        return cls(name, copies, fill, None if target is None else _share(target))

    def cell(self, copies: int) -> str:
        """The `varied` column. With the fill and the target, a stored table prints as it did."""
        setting = {COPIES_KEY: {self.name: copies}, "fill": self.fill, "target": self.target}
        return json.dumps({k: v for k, v in setting.items() if v is not None}, ensure_ascii=False)


def refuse_beside_vary(**options: object) -> None:
    for option, is_set in options.items():
        if is_set:
            raise InputError(f"vary and {option} do not go together", Fix("leave out {}", option))


def _name_and_numbers(vary: object) -> tuple[str, object]:
    name, numbers = None, None
    if isinstance(vary, str):
        name, _, numbers = vary.rpartition("=")
    elif isinstance(vary, Mapping) and len(vary) == 1:
        [(name, numbers)] = vary.items()
    if not isinstance(name, str) or not name.strip():
        raise InputError(
            f"vary takes one name and its numbers of copies, as land=20-28, not {quoted(vary)}"
        )
    return name.strip(), numbers


def _share(target: object) -> float:
    text = f"{float(target):.12f}" if isinstance(target, float | Fraction) else quoted(target)
    if match := _SHARE.fullmatch(target if isinstance(target, str) else text):
        share = Fraction(match[1].replace(",", ".")) / (100 if match[2] else 1)
        if 0 < share <= 1:
            return float(share)
    raise InputError(f"target is a chance, such as 90% or 0.9, not {quoted(target)}")


class Variants:
    """The job with each number of copies.

    Attributes:
        jobs: By the number of copies.
        matched: What the question's words match in the deck as it was given.
    """

    def __init__(self, job: Job, varying: Varying, read: Callable[[Job], Checker]) -> None:
        """`read` compiles the questions or the script for a job."""
        self._job, self._varying = job, varying
        whole = _whole_deck(job)
        self._varied = _Named.of(varying.name, whole, _VARY)
        self._blank = _blank(job.deck.cards)
        self._fill = _filler(varying.fill, whole)
        fillers = self._fill.kinds if self._fill else [self._blank]
        self._kinds = _kinds([*job.deck.cards, *self._varied.kinds, *fillers])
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

    def _check_alike(self, named: "_Named", option: str) -> None:
        by_look = {self._looks[card.full_text]: card for card in reversed(named.kinds)}
        if len(by_look) > 1:
            choices = [card for card in named.kinds if by_look[self._looks[card.full_text]] is card]
            names = some(dict.fromkeys(card.short_text for card in choices))
            raise InputError(
                f"{quoted(named.name)} stands for cards that the question tells apart",
                Fix(f"give {{}} one card, such as one of {names}", option),
                field=Field(option),
            )

    def _check_apart(self, fill: "_Named") -> None:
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
        choices = some(card.short_text for card in _kinds(others))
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


class _Named(NamedTuple):
    """The cards that a name stands for."""

    name: str
    # Those in the deck.
    cards: list[Card]
    # One of each, the commonest first. A card that the deck lacks is here too.
    kinds: list[Card]

    @classmethod
    def of(cls, name: str, job: Job, field: Field) -> "_Named":
        deck = job.deck.cards
        cards = [card for card in deck if card.name and plain_name(card.name) == plain_name(name)]
        words = {*(tag for card in deck for tag in card.tags), *dict(job.rules.define)}
        is_word = plain_name(name) in map(plain_name, words)
        if cards and not is_word:
            return cls(name, cards, _kinds(cards))
        written = _one_card(name, deck)
        try:
            cards = _passing(name, job, field)
        except InputError:
            if written is None and _is_plain(name):
                _check_about_cards(name, job, field)
            if written is None or is_word:
                raise
            cards = [card for card in deck if card == written]
        if cards:
            return cls(name, cards, _kinds(cards))
        if written is None:
            raise InputError(f"no card of the deck is {quoted(name)}; add one first", field=field)
        if written.name and not written.attributes and any(card.attributes for card in deck):
            raise InputError(
                f"{written.short_text} is new, so it has none of the deck's columns",
                Fix("put a copy in with {}, and remove another card", "add"),
                field=field,
            )
        return cls(name, [], [written])

    def has(self, card: Card) -> bool:
        return any(card.full_text == kind.full_text for kind in self.kinds)


def _whole_deck(job: Job) -> Job:
    """A plain draw from all the cards, less the definitions that need a part or a variable."""
    whole = Job(job.deck, (), job.deck.cards, replace(job.rules, deal=(), define=()), is_asked=True)
    for definition in job.rules.define:
        wider = replace(whole, rules=replace(whole.rules, define=(*whole.rules.define, definition)))
        with suppress(InputError):
            Checker(wider, len(wider.pile))
            whole = wider
    return whole


def _filler(name: str | None, job: Job) -> _Named | None:
    """None for blanks, unless the deck has cards of that name."""
    own = {plain_name(word) for card in job.deck.cards for word in (card, *card.tags)}
    if name is None or plain_name(name) in {"blank", "blanks"} - own:
        return None
    return _Named.of(name, job, _FILL)


def _one_card(text: str, deck: Sequence[Card]) -> Card | None:
    with suppress(ValueError):
        [card] = read_cards(text, deck)
        return card
    return None


def _check_about_cards(name: str, job: Job, field: Field) -> None:
    """For a name that failed as a test, where the language's own advice would not help."""
    deck, sweep = job.deck.cards, "use a sweep to vary anything but copies"
    if plain_name(name) in (plain_name(word) for word, _ in job.rules.define):
        raise InputError(f"the definition {name} picks no cards", sweep, field=field)
    if any(plain_name(name) in plain_name(card.full_text) for card in deck):
        return
    words = {word for card in deck for word in (str(card), *re.findall(r"\w+", card.full_text))}
    if not near_miss(name, sorted(words)):
        add = Fix("put a new card in with {}", "add")
        raise InputError(f"no card of the deck is {quoted(name)}", add, sweep, field=field)


def _is_plain(test: str) -> bool:
    """Whether it is only words, which are taken together as one name or tag."""
    has_operator = not {"and", "or", "not", "in"}.isdisjoint(test.split())
    return re.fullmatch(r"[\w ,'\u2019/-]+", test) is not None and not has_operator


def _passing(test: str, job: Job, field: Field) -> list[Card]:
    if _is_plain(test):
        test = typed(test)
    checker = Checker(job, len(job.pile))
    count = checker.question(f"count({test})", field)
    seen = checker.program.forms_seen([count.id]).values()
    return [
        job.pile[position]
        for kind in checker.forms.kinds
        if any(mask >> kind.forms[0] & 1 for mask in seen)
        for position in kind.positions
    ]


def _kinds(cards: Sequence[Card]) -> list[Card]:
    by_text = {card.full_text: card for card in cards}
    return [by_text[text] for text, _ in Counter(card.full_text for card in cards).most_common()]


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
    for form, look in zip(forms.all, checker.program.looks(), strict=True):
        if form.part in drawn:
            looks[form.origin.full_text] = (*looks.get(form.origin.full_text, ()), look)
    return looks
