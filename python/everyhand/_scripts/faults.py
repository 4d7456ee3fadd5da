"""Words what the engine finds wrong with a script."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from everyhand import _core
from everyhand._base.errors import Error, Field, Fix, InputError, TooCostlyError
from everyhand._base.work import Run
from everyhand._scripts.compiling import Compiled
from everyhand._scripts.steps import Choose, Fail, Pick, Redeal, Return, Step

_TOO_COSTLY = "the script is too costly to solve exactly, above all here"
_SIMPLIFY = "deal fewer cards, or ask less about them"
_OF_KNOWN_PARTS = ("cards missing", "cards left over", "card unavailable")
KNOWN = Field("known")


@contextmanager
def worded_faults(
    compiled: Compiled, run: Run, fixes: Sequence[Fix] = (), *, is_replay: bool = False
) -> Iterator[None]:
    """`fixes` are for a script that is too costly. A replay is of cards that the player knows."""
    try:
        yield
    except MemoryError:
        raise run.memory_error("the script", _SIMPLIFY) from None
    except _core.ScriptError as fault:
        index, kind, number = fault.args
        step = compiled.steps[index]
        if isinstance(step, Fail):
            raise compiled.outline.placed(step.error, step.node) from None
        if kind == "too costly":
            error: Error = TooCostlyError(_TOO_COSTLY, _SIMPLIFY, *fixes)
        elif kind in _OF_KNOWN_PARTS:
            error = _of_known_part(kind, compiled.outline.parts[number])
        elif kind == "no choice left":
            problem = "with these cards and choices the game ends here, with no choice left"
            error = InputError(
                problem, Fix("check {} and the earlier choices", "known"), field=KNOWN
            )
        elif kind == "never holds" and is_replay:
            problem = "the known cards would be dealt again here"
            error = InputError(problem, Fix("give {} the deal that is kept", "known"), field=KNOWN)
        else:
            error = InputError(_problem(kind, step))
        node = _loop_around(compiled, step) if kind == "endless" else step.node
        raise compiled.outline.placed(error, node) from None


def _of_known_part(kind: str, part: str) -> InputError:
    match kind:
        case "cards missing":
            problem = f"by the next choice the player has seen more cards of {part} than are known"
            fix = Fix("list them all, in the order dealt, with {}", "known", f'"{part}=..."')
        case "cards left over":
            problem = f"{part} has not got all of its known cards by this choice"
            fix = Fix("list fewer, or give the earlier choices with {}", "made")
        case _:
            problem = f"the next known card of {part} is not there to be dealt"
            fix = Fix("check the cards of {} and their order", "known")
    return InputError(problem, fix, field=KNOWN)


def _problem(kind: str, step: Step) -> str:
    match kind:
        case "endless":
            return (
                "this loop may never end, or takes over 2,500 deals and choices; to deal again "
                "until a test holds, write deal(hand=7, until=QUESTION), or else limit the loop"
            )
        case "never holds" if isinstance(step, Redeal):
            return "in some games no deal can pass this until; loosen it, or change the deck"
        case "no such option" if isinstance(step, Choose):
            return (
                f"in some games the strategy for {step.name} gives none of these options; mend it"
            )
        case "too many results" if isinstance(step, Pick):
            return "this pick has too many options to list; pick fewer cards at a time"
        case "too many results":
            return "the table would have over 50,000 rows; round the result, or split it by less"
    what = "this or the given condition" if isinstance(step, Return) else "this"
    return (
        f"in some games {what} divides by zero, overflows, or uses a variable that is not set; "
        "guard it with if, or set the variable earlier"
    )


def _loop_around(compiled: Compiled, step: Step) -> ast.stmt | ast.expr:
    """The head of the outermost `while` that has the step, or else of any loop."""
    loops = compiled.outline.loops_around(step.node.lineno)
    return min(loops, key=lambda loop: isinstance(loop, ast.For), default=step.node)
