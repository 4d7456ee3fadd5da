"""Keeps the player from peeking, and decides when face-down cards are turned up.

The order of unseen cards changes no chance. So a card that the player does not need for a choice
stays face down, as a mere number, until something reads it. Most are then never dealt at all.
"""

from collections.abc import Callable, Iterable
from typing import NoReturn, TypeVar

from everyhand._base.wording import either
from everyhand._scripts.outline import Outline
from everyhand._scripts.steps import DECK, Choose, Deal, Move, Pick, Redeal, Reveal, Step

Parts = frozenset[int]
_T = TypeVar("_T")

_LATER = "after the last choice"


def with_reveals(steps: list[Step], outline: Outline) -> list[Step]:
    """The same steps, with each reveal in its place. Fails if the script peeks."""
    choices = [step for step in steps if isinstance(step, Choose | Pick)]
    if choices and outline.script.sees is None:
        example = ", ".join(f'"{part}"' for part in outline.parts[DECK + 1 : DECK + 2])
        outline.fail(
            choices[0].node,
            f"a script with a choice must say what the player sees; "
            f"add sees = [{example}] to the file",
        )
    choices_ahead = _from_each_on(steps, lambda step: [step] if step in choices else [])
    used_later = _from_each_on(steps, _parts_used)
    redeals = {step.node for step in steps if isinstance(step, Redeal)}
    hidden = hidden_parts(steps, outline)

    def reveals(index: int, face_down: Parts) -> Parts:
        step = steps[index]
        if not face_down or _needs_whole_deck(step):
            return face_down
        if _shuffles(step) and any(used_later[at] & (face_down | {DECK}) for at in step.next):
            return face_down
        if isinstance(step, Redeal):
            return Parts()
        # Nothing is seen between a deal with `until` and its test, not even by that test's guards.
        is_dealing = step.node in redeals
        shown = outline.seen if choices_ahead[index] and not is_dealing else Parts()
        return face_down & (step.parts_read | shown)

    face_down = _face_down_before(steps, reveals)
    for index, step in enumerate(steps):
        if choices_ahead[index]:
            _refuse_peeking(step, hidden, face_down[index] & hidden, outline)
    deals = {step.part: step for step in reversed(steps) if isinstance(step, Deal)}
    return _inserted(steps, [reveals(*pair) for pair in enumerate(face_down)], deals, hidden)


def hidden_parts(steps: list[Step], outline: Outline) -> Parts:
    return Parts(step.part for step in steps if isinstance(step, Deal)) - outline.seen


def _parts_used(step: Step) -> Iterable[int]:
    return step.parts_read | {DECK} if isinstance(step, Deal) else step.parts_read


def _needs_whole_deck(step: Step) -> bool:
    """Whether it matters to the step which cards have left the deck."""
    if isinstance(step, Redeal):
        return False
    return DECK in step.parts_read or (isinstance(step, Deal) and step.may_shuffle)


def _shuffles(step: Step) -> bool:
    return isinstance(step, Move | Pick) and step.to == DECK


def _from_each_on(steps: list[Step], own: Callable[[Step], Iterable[_T]]) -> list[frozenset[_T]]:
    """For each step, all that `own` gives for it and for any step that can follow."""
    found = [frozenset(own(step)) for step in steps]
    has_changed = True
    while has_changed:
        has_changed = False
        for index in reversed(range(len(steps))):
            more = found[index].union(*(found[following] for following in steps[index].next))
            has_changed |= more != found[index]
            found[index] = more
    return found


def _face_down_before(steps: list[Step], reveals: Callable[[int, Parts], Parts]) -> list[Parts]:
    """For each step, the parts that may have face-down cards when a game comes to it."""
    found: dict[int, Parts] = {0: Parts()}
    waiting = [0]
    while waiting:
        index = waiting.pop()
        step = steps[index]
        after = found[index] - reveals(index, found[index])
        if isinstance(step, Deal):
            after |= {step.part}
        elif isinstance(step, Redeal):
            after -= set(step.parts)
        for following in step.next:
            if following not in found or not after <= found[following]:
                found[following] = after | found.get(following, Parts())
                waiting.append(following)
    return [found[index] for index in range(len(steps))]


def _refuse_peeking(step: Step, hidden: Parts, face_down: Parts, outline: Outline) -> None:
    """For a step from which a choice can follow."""

    def refuse(problem: str, parts: Parts, fix: str) -> NoReturn:
        names = either([outline.parts[part] for part in sorted(parts)], "and")
        problem = f"{problem.format(names)}, and a choice can still follow"
        outline.fail(step.node, f"{problem}; {fix}, or add {names} to sees")

    if peeked := step.parts_read & hidden:
        if isinstance(step, Move | Pick):
            refuse("this moves or asks about {}, which is face down", peeked, f"do so {_LATER}")
        refuse("this asks about {}, which is face down", peeked, f"ask {_LATER}")
    shuffles = _shuffles(step) or (isinstance(step, Deal) and step.may_shuffle)
    if face_down and (shuffles or DECK in step.parts_read):
        verb = "shuffles into" if shuffles else "looks at"
        refuse(f"this {verb} the deck while {{}} is face down", face_down, f"do so {_LATER}")
    if isinstance(step, Move) and step.count is not None:
        # The player can tell which cards went by seeing where they came from, or where they go.
        unseen = step.sources - outline.seen
        most_unseen = 1 if step.to in outline.seen else 0
        if len(unseen) > most_unseen:
            parts = (unseen | {step.to}) - outline.seen - {DECK}
            refuse("the player cannot see which cards this moves", parts, f"do so {_LATER}")


def _inserted(
    steps: list[Step], reveals: list[Parts], deals: dict[int, Deal], hidden: Parts
) -> list[Step]:
    """Each reveal points at a deal to its part, since that is where its cost comes from."""
    steps = list(steps)
    for index, parts in enumerate(reveals):
        for part in reversed(_in_order(parts, steps[index], hidden)):
            steps.append(steps[index])
            node = _deal_before(steps, index, deals[part]).node
            steps[index] = Reveal(part, node=node, next=[len(steps) - 1], reads=steps[-1].reads)
    return steps


def _deal_before(steps: list[Step], index: int, first: Deal) -> Deal:
    """The nearest deal to the same part that stands above a step."""
    line = steps[index].node.lineno
    deals = (step for step in steps if isinstance(step, Deal) and step.part == first.part)
    above = [deal for deal in deals if deal.node.lineno <= line]
    return max(above, key=lambda deal: deal.node.lineno, default=first)


def _in_order(parts: Parts, step: Step, hidden: Parts) -> list[int]:
    """As a showdown has them: a holding, then the cards that all share, and last a rival's."""
    ordered = sorted(parts, key=lambda part: (part in hidden, part))
    shared = [part for part in ordered if all(part in read for read in step.reads)]
    private = [part for part in ordered if part not in shared]
    return [*private[:-1], *shared, *private[-1:]]
