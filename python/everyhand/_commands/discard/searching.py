"""Puts each target to the engine that suits it."""

from collections.abc import Callable, Mapping, Sequence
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

# Is told all the answers so far whenever there are more, on the caller's thread.
Listener = Callable[[dict[Asked, list[Choice]]], object]

# The share of the progress bar for counts, when searches follow them.
_COUNTING = 0.1
# One discard for a category is counted whatever the budget.
_CATEGORY_SECONDS = 60


def choices(
    request: Request, run: Run, listener: Listener | None = None
) -> dict[Asked, list[Choice]]:
    """The best choices for each, ranked. The two engines share the budget by their targets."""
    position, question, asked = request.position, request.question, request.asked
    usual = [each for each in asked if each[0] not in request.tests]
    others = [each for each in asked if each[0] in request.tests]
    share = len(usual) / len(asked)
    found: dict[Asked, list[Choice]] = {}
    # The engine's threads add to this as they go.
    early: list[tuple[int, list[Choice]]] = []
    if listener:
        report, told = run.progress, 0

        def progress(done: float) -> None:
            nonlocal told
            known = {usual[at]: ranked for at, ranked in list(early)} | found
            if len(known) > told:
                told = len(known)
                listener(_never_falling(known, question.top))
            if report:
                report(done)

        run = run._replace(progress=progress)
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
                early if listener else None,
            )
            found |= zip(usual, answers, strict=True)
        if others:
            _add_questions(found, request, others, 1 - share, run.part(share, 1))
    except MemoryError:
        raise Error(
            f"the search needs {run.more_memory}, or lower --budget to simulate sooner"
        ) from None
    return _never_falling(found, question.top)


def _never_falling(found: Mapping[Asked, list[Choice]], top: int) -> dict[Asked, list[Choice]]:
    """Raises each estimate to what its choice achieves with fewer discards.

    A hand that meets the target at any point counts, so a further discard cannot hurt.
    """
    raised: dict[Asked, list[Choice]] = {}
    fewer: dict[Target, list[Choice]] = {}
    for target, discards in sorted(found, key=lambda asked: asked[1]):
        ranked = found[target, discards]
        if trials := ranked[0][2]:
            chances = {tuple(thrown): chance for thrown, chance, _ in ranked}
            for thrown, chance, _ in fewer.get(target, []):
                if chance > chances.get(tuple(thrown), ranked[-1][1]):
                    chances[tuple(thrown)] = chance
            best = sorted(chances, key=chances.__getitem__, reverse=True)[:top]
            ranked = [(list(thrown), chances[thrown], trials) for thrown in best]
        raised[target, discards] = fewer[target] = ranked
    return raised


def _add_questions(
    found: dict[Asked, list[Choice]],
    request: Request,
    asked: Sequence[Asked],
    share: float,
    run: Run,
) -> None:
    from everyhand._questions.solving import STEPS_A_SECOND, UNDEFINED

    position, question, tests = request.position, request.question, request.tests
    assert request.inquiry
    engine = request.inquiry.compiled(list(tests.values()))
    round_ = position.hand_size, question.top, position.boss, position.forced
    single = [each for each in asked if each[1] == bool(position.job.held)]
    counting = 1 if len(single) == len(asked) else _COUNTING
    try:
        for at, each in enumerate(single):
            part = run.part(counting * at / len(single), counting * (at + 1) / len(single))
            seconds = (
                max(question.budget, _CATEGORY_SECONDS) if each[0].categories else question.budget
            )
            limit = int(seconds * STEPS_A_SECOND)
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
