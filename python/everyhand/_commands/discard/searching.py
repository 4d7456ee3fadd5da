"""Puts each target to the engine that suits it."""

from collections.abc import Sequence
from contextlib import suppress

from everyhand import _core
from everyhand._base.errors import Error, InputError
from everyhand._base.work import Run
from everyhand._cards.job import JobSpec
from everyhand._cards.target import Target
from everyhand._commands.discard.request import Request

# A target and a number of discards.
Asked = tuple[Target, int]
# The places in the hand to throw, the probability, and the games where it is simulated.
Choice = tuple[list[int], float, int | None]

# The share of the progress bar for counts, when searches follow them.
_COUNTING = 0.1


def choices(request: Request, run: Run) -> dict[Asked, list[Choice]]:
    """The best choices for each, ranked. The two engines share the budget by their targets."""
    position, question, asked = request.position, request.question, request.asked
    usual = [each for each in asked if each[0].categories]
    others = [each for each in asked if not each[0].categories]
    share, found = len(usual) / len(asked), {}
    try:
        if usual:
            answers = _core.advise(
                JobSpec.of(position.job),
                position.hand_size,
                [(bytes(target.categories), discards) for target, discards in usual],
                question.top,
                question.budget * share,
                question.seed,
                run.part(0, share),
            )
            found = dict(zip(usual, answers, strict=True))
        if others:
            found |= _of_questions(request, others, 1 - share, run.part(share, 1))
    except MemoryError:
        raise Error(
            f"the search needs {run.more_memory}, or lower --budget to simulate sooner"
        ) from None
    return found


def _of_questions(
    request: Request, asked: Sequence[Asked], share: float, run: Run
) -> dict[Asked, list[Choice]]:
    from everyhand._questions.solving import STEPS_A_SECOND, UNDEFINED

    position, question, tests = request.position, request.question, request.tests
    assert request.inquiry
    engine = request.inquiry.compiled(list(tests.values()))
    round_, limit = (position.hand_size, question.top), int(question.budget * STEPS_A_SECOND)
    single = [each for each in asked if each[1] == bool(position.job.held)]
    counting = 1 if len(single) == len(asked) else _COUNTING
    found: dict[Asked, list[Choice]] = {}
    try:
        for at, each in enumerate(single):
            part = run.part(counting * at / len(single), counting * (at + 1) / len(single))
            # A count that is too costly is left to the search.
            with suppress(OverflowError):
                found[each] = engine.count_discards(tests[each[0]], round_, limit, part)
        if left := [each for each in asked if each not in found]:
            answers = engine.search_discards(
                [(tests[target], discards) for target, discards in left],
                round_,
                question.budget * share,
                question.seed,
                run.part(_COUNTING, 1),
            )
            found |= zip(left, answers, strict=True)
    except ZeroDivisionError:
        raise InputError(UNDEFINED) from None
    return found
