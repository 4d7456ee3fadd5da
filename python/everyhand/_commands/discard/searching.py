"""Puts each target to the engine that suits it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from everyhand import _core
from everyhand._base.errors import Fix, InputError
from everyhand._base.work import Run
from everyhand._cards.job import JobSpec
from everyhand._cards.target import Target
from everyhand._commands.discard.request import Request

# A target and a number of discards.
Goal = tuple[Target, int]
# The places in the hand to throw, the probability, and the games where it is simulated.
Throw = tuple[list[int], float, int | None]

# Is told all the answers so far whenever there are more, on the caller's thread.
Listener = Callable[[dict[Goal, list[Throw]]], object]

# The share of the progress bar for counts, when searches follow them.
_COUNTING = 0.1
# One discard for a category is counted whatever the budget.
_CATEGORY_SECONDS = 60


def choices(
    request: Request, run: Run, listener: Listener | None = None
) -> dict[Goal, list[Throw]]:
    """The best choices for each, ranked. The two engines share the budget by their targets."""
    position, options, asked = request.position, request.options, request.asked
    categories = [each for each in asked if each[0] not in request.tests]
    questions = [each for each in asked if each[0] in request.tests]
    share = len(categories) / len(asked)
    found: dict[Goal, list[Throw]] = {}
    # The engine's threads add to this as they go: a place in `categories`, and its answer.
    early: list[tuple[int, list[Throw]]] = []

    def found_so_far() -> dict[Goal, list[Throw]]:
        return {categories[at]: ranked for at, ranked in list(early)} | found

    if listener:
        run = _telling(listener, found_so_far, options.top, run)
    try:
        if categories:
            answers = _core.advise(
                JobSpec.of(position.job),
                position.hand_size,
                [(bytes(target.categories), discards) for target, discards in categories],
                options.top,
                options.budget * share,
                options.seed,
                run.part(0, share),
                early if listener else None,
            )
            found |= zip(categories, answers, strict=True)
        if questions:
            _add_questions(found, request, questions, 1 - share, run.part(share, 1))
    except MemoryError:
        raise run.memory_error("the search", Fix("lower {} to simulate sooner", "budget")) from None
    return _never_falling(found, options.top)


def _telling(
    listener: Listener, found_so_far: Callable[[], dict[Goal, list[Throw]]], top: int, run: Run
) -> Run:
    """The same run, which at each report of progress also tells `listener` of any new answers."""
    told = 0

    def progress(done: float) -> None:
        nonlocal told
        if len(known := found_so_far()) > told:
            told = len(known)
            listener(_never_falling(known, top))
        if run.progress:
            run.progress(done)

    return run._replace(progress=progress)


def _never_falling(found: Mapping[Goal, list[Throw]], top: int) -> dict[Goal, list[Throw]]:
    """Raises each estimate to what its choice achieves with fewer discards.

    A hand that meets the target at any point counts, so a further discard cannot hurt.
    """
    raised: dict[Goal, list[Throw]] = {}
    fewer: dict[Target, list[Throw]] = {}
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
    found: dict[Goal, list[Throw]],
    request: Request,
    asked: Sequence[Goal],
    share: float,
    run: Run,
) -> None:
    from everyhand._questions.planning import QUESTION_STEPS_A_SECOND
    from everyhand._questions.solving import UNDEFINED

    position, options, tests = request.position, request.options, request.tests
    assert request.inquiry
    engine = request.inquiry.compiled(list(tests.values()))
    round_ = position.hand_size, options.top, position.boss, position.forced
    # What takes only one draw can be counted: a hand's last discard, or the deal alone.
    countable = 1 if position.job.held else 0
    single = [each for each in asked if each[1] == countable]
    counting = 1 if len(single) == len(asked) else _COUNTING
    try:
        for at, each in enumerate(single):
            part = run.part(0, counting).equal_part(at, len(single))
            seconds = (
                max(options.budget, _CATEGORY_SECONDS) if each[0].categories else options.budget
            )
            limit = int(seconds * QUESTION_STEPS_A_SECOND)
            # A count that is too costly is left to the search.
            with suppress(_core.TooCostly):
                found[each] = engine.count_discards(tests[each[0]], round_, limit, part)
        if left := [each for each in asked if each not in found]:
            answers = engine.search_discards(
                [(tests[target], discards) for target, discards in left],
                round_,
                options.budget * share,
                options.seed,
                run.part(_COUNTING, 1),
            )
            found |= zip(left, answers, strict=True)
    except ZeroDivisionError:
        raise InputError(UNDEFINED) from None
