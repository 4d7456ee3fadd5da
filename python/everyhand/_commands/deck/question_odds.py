"""Counts the edited decks for a target that needs the language of questions."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace

from everyhand._base.errors import InputError
from everyhand._base.work import Method, Run
from everyhand._cards.card import Card, in_order
from everyhand._cards.job import Job
from everyhand._cards.target import Target
from everyhand._commands.deck.edits import Edit, question_edits
from everyhand._commands.deck.symmetry import Symmetry
from everyhand._questions.solving import Inquiry


class QuestionOdds:
    def __init__(self, job: Job, target: Target, size: int) -> None:
        self._job, self._target, self._size = job, target, size
        # Compiled first without new cards, so that a mistake is reported as `odds` would.
        self._compiled([])
        self.edits = list(question_edits(job))
        pool = {edit.given._full: edit.given for edit in self.edits if edit.given}
        try:
            inquiry, roots = self._compiled(pool.values())
        except InputError:
            # A wild twin of every card can pass a limit that no edited deck does.
            inquiry, roots = self._compiled(card for card in pool.values() if not card.wild)
        self._symmetry = Symmetry(inquiry.checker, roots, job.pile)
        self.notes = inquiry.notes(roots)

    def keys(self, edits: Sequence[Edit]) -> list[Hashable]:
        return self._symmetry.keys(edits)

    def count(self, edit: Edit, run: Run) -> tuple[int, int]:
        # The card that goes is compiled too, since the question may name it.
        inquiry, roots = self._compiled([edit.given] if edit.given else [])
        if edit.taken:
            forms = inquiry.checker._forms
            gone = [card._full for card in forms.job.pile].index(edit.taken._full)
            forms.kinds = [
                kind._replace(positions=[at - (at > gone) for at in kind.positions if at != gone])
                for kind in forms.kinds
            ]
        try:
            [[found]], _ = inquiry.solve([roots], [self._size], Method(), run)
        except InputError as error:
            # `deck` has no such flag: one count that costly would be repeated for every edit.
            raise InputError(str(error).removesuffix(", or add --force")) from None
        return (
            sum(count for [_, hits], count in found if hits),
            sum(count for [counts, _], count in found if counts),
        )

    def _compiled(self, added: Iterable[Card]) -> tuple[Inquiry, list[int]]:
        """With two answers: whether a draw meets the condition, and whether it also hits.

        The condition is an answer because an edit may leave no draw that meets it.
        """
        job = self._job
        wider = replace(job, pile=in_order([*job.pile, *added]), rules=replace(job.rules, given=""))
        inquiry = Inquiry(wider, [self._size])
        checker, program = inquiry.checker, inquiry.checker.program
        given = checker.test(job.rules.given, "given: ") if job.rules.given else program.constant(1)
        checker.name_categories()
        hits = program.apply("if", given, checker.target(self._target), program.constant(0))
        return inquiry, [given, hits]
