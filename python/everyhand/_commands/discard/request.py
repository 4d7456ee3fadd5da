"""A position and the options together, checked and ready to search."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from everyhand._cards.target import Target
from everyhand._commands.discard.options import DiscardOptions
from everyhand._commands.discard.outcomes import stronger_in_hand
from everyhand._commands.discard.position import DiscardPosition
from everyhand._commands.discard.targets import targets_of

if TYPE_CHECKING:
    from everyhand._questions.solving import Inquiry


@dataclass(frozen=True)
class Request:
    position: DiscardPosition
    options: DiscardOptions
    targets: list[Target]
    # Those that are known before the search, the most pressing first.
    notes: list[str]
    # The targets that are asked as questions, compiled. Without any, there may be no inquiry.
    tests: dict[Target, int]
    inquiry: "Inquiry | None"

    @classmethod
    def of(cls, position: DiscardPosition, options: DiscardOptions) -> "Request":
        job = position.job
        targets = targets_of(job, options.targets)
        notes = [*stronger_in_hand(job, (target.categories for target in targets)), *position.notes]
        # Only the search for questions knows the bosses.
        questions = [target for target in targets if target.question or position.boss]
        # A fault in a definition or a category is reported even if no target uses it.
        if not (questions or job.rules.define or job.rules.categories):
            return cls(position, options, targets, notes, {}, None)
        # Imported here, since the usual categories start sooner without the language.
        from everyhand._questions.solving import Inquiry

        largest = position.largest_hand(max(options.discards or [position.discards]))
        inquiry = Inquiry(job, [largest - len(job.held)])
        inquiry.checker.name_categories()
        tests = {target: inquiry.checker.target(target) for target in questions}
        notes += inquiry.notes(list(tests.values()))
        return cls(position, options, targets, notes, tests, inquiry)

    @property
    def asked(self) -> list[tuple[Target, int]]:
        """Each target with each number of discards, in the order of the rows."""
        numbers = self.options.discards or [self.position.discards]
        return [(target, discards) for discards in numbers for target in self.targets]
