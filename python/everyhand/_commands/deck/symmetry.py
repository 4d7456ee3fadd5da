"""Finds the edits that a compiled question cannot tell apart.

Forms that every measure treats alike share a look, and cards whose forms look alike are of one
sort. Swapping two suits or two ranks renames the looks. If that changes neither the question nor
the deck, each edit is as good as its image.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property

from everyhand._cards.card import Card
from everyhand._commands.deck.edits import Edit
from everyhand._questions import analysis
from everyhand._questions.checking import Checker

# For each part of the deal, a card's printed look and the looks that it may take.
Sort = tuple[tuple[int, frozenset[int]], ...]
# The new number of each look.
Renaming = Sequence[int]
# The numbers of the sorts that an edit takes and gives. A card that was not compiled is negative.
_Sides = tuple[tuple[int, ...], tuple[int, ...]]


class Symmetry:
    def __init__(self, checker: Checker, roots: Sequence[int], pile: Iterable[Card]) -> None:
        self._forms, self._roots = checker.forms, roots
        self._engine, self._order = checker.program.compiled(roots), checker.program.order(roots)
        self._looks = [0] * len(self._order)
        for form, look in zip(self._order, self._engine.partition(roots), strict=True):
            self._looks[form] = look
        # A strength tells every rank from every other, although no column says so.
        self._sides = [1] if analysis.has_strength(checker.program, roots) else [0, 1]
        self._sorts: dict[str, Sort] = {
            self._forms.all[kind.forms[0]].origin.full_text: tuple(
                (self._looks[form], frozenset(self._looks[c] for c in self._forms.choices[form]))
                for form in kind.forms
            )
            for kind in self._forms.kinds
        }
        self._deck = Counter(self._sorts[card.full_text] for card in pile)

    def look(self, card: Card) -> Hashable:
        """A card that was not compiled is like no other."""
        return self._sorts.get(card.full_text, card.full_text)

    def keys(self, edits: Sequence[Edit]) -> list[Hashable]:
        """Edits with one key have the same counts."""
        number = {sort: at for at, sort in enumerate(dict.fromkeys(self._sorts.values()))}
        of_card = {card: number[sort] for card, sort in self._sorts.items()}
        swaps = [
            [number.get(_renamed(sort, renaming), at) for sort, at in number.items()]
            for renaming in self._renamings
        ]

        def sides(edit: Edit) -> _Sides:
            taken, given = (
                tuple(sorted(of_card.setdefault(c.full_text, -len(of_card)) for c in cards))
                for cards in (edit.taken, edit.given)
            )
            return ((), ()) if taken == given else (taken, given)

        def images(found: _Sides) -> Iterator[_Sides]:
            taken, given = found
            for swap in swaps if min(taken + given, default=0) >= 0 else ():
                yield tuple(sorted(swap[n] for n in taken)), tuple(sorted(swap[n] for n in given))

        every = list(map(sides, edits))
        # An orbit may be vast, so it is followed only through the edits themselves.
        unseen = set(every)
        leaders: dict[_Sides, Hashable] = {}
        for first in every:
            reached = [first]
            while reached:
                if (found := reached.pop()) in unseen:
                    unseen.remove(found)
                    leaders[found] = first
                    reached += images(found)
        return [leaders[each] for each in every]

    @cached_property
    def _renamings(self) -> list[Renaming]:
        return list(self._symmetries())

    def _symmetries(self) -> Iterator[Renaming]:
        """Enough swaps to generate all that hold."""
        unchanged = self._signature(range(max(self._looks) + 1))
        sorts = set(self._sorts.values())
        for side in self._sides:
            leaders: list[str] = []
            labels = (form.card.labels[side] for form in self._forms.all)
            for label in filter(None, dict.fromkeys(labels)):
                for leader in leaders:
                    swap = self._swap(side, {leader: label, label: leader})
                    if (
                        swap
                        and {_renamed(sort, swap): n for sort, n in self._deck.items()}
                        == self._deck
                        and {_renamed(sort, swap) for sort in sorts} == sorts
                        and self._signature(swap) == unchanged
                    ):
                        yield swap
                        break
                else:
                    leaders.append(label)

    def _swap(self, side: int, labels: dict[str, str]) -> Renaming | None:
        """Only a guess, for the caller to check. `side` is 0 for ranks and 1 for suits."""

        def face(card: Card, swapped: dict[str, str]) -> Hashable:
            label = card.labels[side]
            return card.labels[1 - side], label and swapped.get(label, label), card.wild

        forms = list(zip(self._forms.all, self._looks, strict=True))
        looks: dict[Hashable, int] = {}
        for (card, origin, part), look in forms:
            looks.setdefault((face(card, {}), face(origin, {}), part), look)
        images: dict[int, int] = {}
        for (card, origin, part), look in forms:
            if card.labels[side] in labels or origin.labels[side] in labels:
                image = face(card, labels), face(origin, labels), part
                images.setdefault(look, looks.get(image, look))
        renaming = [images.get(look, look) for look in range(max(self._looks) + 1)]
        return renaming if len(set(renaming)) == len(renaming) else None

    def _signature(self, renaming: Renaming) -> list[int]:
        """A number for each answer, which is the same only for the same function of the looks."""
        names = [renaming[self._looks[form]] for form in self._order]
        return self._engine.signature(self._roots, names)


def _renamed(sort: Sort, renaming: Renaming) -> Sort:
    return tuple((renaming[own], frozenset(renaming[c] for c in choices)) for own, choices in sort)
