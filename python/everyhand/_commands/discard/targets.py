"""Which targets a position is asked about, and in what order."""

from collections.abc import Sequence
from dataclasses import replace

from everyhand._base.errors import InputError
from everyhand._cards.category import Category
from everyhand._cards.job import Job
from everyhand._cards.target import Target, read_target
from everyhand._commands.discard.options import Typed
from everyhand._commands.discard.outcomes import chances


def targets_of(job: Job, typed: Sequence[Typed]) -> list[Target]:
    """Each once: as they were given, or strongest first if all are plain categories."""
    rules = job.rules
    if rules.categories and rules.order != rules.rule_set.order:
        raise InputError("order ranks the usual categories; list your own strongest first instead")
    if not typed and not rules.categories:
        return list(map(Target.of, _possible(job)))
    found: dict[str, Target] = {}
    for name, text in typed or [(None, name) for name, _ in rules.categories]:
        target = read_target(name, text, rules)
        if found.setdefault(target.label, target) != target:
            raise InputError(f"{target.label} names more than one target; rename one")
    plain = [target for target in map(Target.of, rules.order) if target in found.values()]
    return plain if len(plain) == len(found) and not rules.categories else list(found.values())


def _possible(job: Job) -> list[Category]:
    """All that the hand and the pile together can make, and high card only if that is all."""
    possible = chances(replace(job, held=job.held + job.pile, pile=()), 0)
    wanted = set(possible) - {Category.HIGH_CARD} or set(possible)
    return [category for category in job.rules.order if category in wanted]
