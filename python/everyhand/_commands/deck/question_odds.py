"""Counts the edited decks for a target that needs the language of questions."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from everyhand import _core
from everyhand._base.errors import InputError
from everyhand._base.notes import is_remark
from everyhand._base.work import Method, Run
from everyhand._cards.card import STONE, Card, in_order
from everyhand._cards.job import Job
from everyhand._cards.target import Target
from everyhand._commands.deck.edits import Edit
from everyhand._commands.deck.symmetry import Symmetry
from everyhand._questions.checking import GIVEN
from everyhand._questions.solving import Inquiry


class QuestionOdds:
    def __init__(self, job: Job, target: Target, size: int, new: Iterable[Card]) -> None:
        self._job, self._target, self._size = job, target, size
        # Compiled first without new cards, so that a mistake is reported as `odds` would.
        inquiry, roots = self._compiled([])
        self.notes = inquiry.notes(roots)
        pool = list({card.full_text: card for card in new}.values())
        # A twin of every card, above all a wild one, can pass a limit that no edited deck does.
        for added in (pool, [card for card in pool if not card.wild]):
            with suppress(InputError):
                inquiry, roots = self._compiled(added)
                break
        self._symmetry = Symmetry(inquiry.checker, roots, job.pile)
        # New wild cards may call for a caution, but words are matched with the deck as it is.
        cautions = (note for note in inquiry.notes(roots) if is_remark(note))
        self.notes = list(dict.fromkeys([*self.notes, *cautions]))

    def look(self, card: Card) -> Hashable:
        return self._symmetry.look(card)

    def keys(self, edits: Sequence[Edit]) -> list[Hashable]:
        return self._symmetry.keys(edits)

    def count(self, edit: Edit, run: Run) -> tuple[int, int]:
        # The cards that go are compiled too, since the question may name them.
        inquiry, roots = self._compiled(edit.given)
        forms = inquiry.checker.forms
        texts = [card.full_text for card in forms.job.pile]
        for card in edit.taken:
            del texts[gone := texts.index(card.full_text)]
            forms.kinds = [
                kind._replace(positions=[at - (at > gone) for at in kind.positions if at != gone])
                for kind in forms.kinds
            ]
        # `deck` has no --force: one count that costly would be repeated for every edit.
        [[found]], _ = inquiry.solve([roots], [self._size], Method(force=None), run)
        return (
            sum(count for [_, hits], count in found if hits),
            sum(count for [counts, _], count in found if counts),
        )

    def count_together(
        self, edits: Sequence[Edit], limits: tuple[int, int], run: Run
    ) -> list[tuple[int, int]] | None:
        job, size = self._job, self._size
        # Each new card, as many times as one edit brings it.
        added = {
            (card.full_text, [c.full_text for c in edit.given[:at]].count(card.full_text)): card
            for edit in edits
            for at, card in enumerate(edit.given)
        }
        try:
            inquiry, roots = self._compiled(added.values())
        except InputError:
            return None
        positions = {card.full_text: at for at, card in enumerate(inquiry.job.pile)}

        def placed(cards: Iterable[Card]) -> list[int]:
            return [positions[card.full_text] for card in cards]

        totals = {
            growth: replace(job, pile=(STONE,) * (len(job.pile) + growth)).total(size)
            for growth in {edit.growth for edit in edits}
        }
        found = _core.count_asked_edits(
            inquiry.compiled(roots),
            (roots if job.rules.given else roots[1:], job.parts(size)),
            (
                placed(job.pile),
                [(placed(edit.taken), placed(edit.given)) for edit in edits],
                max(totals.values()),
            ),
            limits,
            run,
        )
        if found is None:
            return None
        draws = found[0] if job.rules.given else [totals[edit.growth] for edit in edits]
        return list(zip(found[-1], draws, strict=True))

    def _compiled(self, added: Iterable[Card]) -> tuple[Inquiry, list[int]]:
        """With two answers: whether a draw meets the condition, and whether it also hits.

        The condition is an answer because an edit may leave no draw that meets it.
        """
        job = self._job
        wider = replace(job, pile=in_order([*job.pile, *added]), rules=replace(job.rules, given=""))
        inquiry = Inquiry(wider, [self._size])
        checker, program = inquiry.checker, inquiry.checker.program
        given = checker.test(job.rules.given, GIVEN) if job.rules.given else program.constant(1)
        checker.name_categories()
        hits = program.apply("if", given, checker.target(self._target), program.constant(0))
        return inquiry, [given, hits]
