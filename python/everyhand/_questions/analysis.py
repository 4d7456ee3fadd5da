"""Says what a program's expressions depend on, without running them."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import islice

from everyhand._questions.patterns import Patterns
from everyhand._questions.program import OF_CELLS, OPERATORS, Program

_STRENGTHS = ("best five", "best groups")


def free_of_variables(program: Program, roots: Iterable[int]) -> list[int]:
    """The largest parts of these expressions that depend on the cards alone."""
    found, seen, waiting = set[int](), set[int](), list(roots)
    while waiting:
        if (at := waiting.pop()) in seen:
            continue
        seen.add(at)
        op, operands, *_ = program.exprs[at]
        within = program.needed([at], with_conditions=True)
        if all(program.exprs[inner][0] != "variable" for inner in within):
            found.add(at)
        elif op in OPERATORS:
            waiting += operands
        else:
            found |= within
    return sorted(found)


def forms_seen(program: Program, roots: Iterable[int]) -> dict[int, int]:
    """Each measure that these ask of the whole draw, with the forms that it looks at."""
    found, groups = {}, list(program.group_numbers)
    for at in sorted(program.needed(roots, with_conditions=False)):
        op, first, *_ = program.exprs[at]
        if op in OF_CELLS:
            found[at] = program.forms.mask(cell is not None for cell in first)
        elif op == "best five":
            found[at] = first
        elif op in ("has", "ways", "best groups"):
            options = (tuple(groups[g] for g in pattern) for each in first for pattern in each)
            found[at] = Patterns(tuple(options)).forms
    return found


def looks(program: Program) -> list[Hashable]:
    """For each form, all that the engine is told of it. Forms that agree give equal answers."""
    cells = [expr[1] for expr in program.exprs if expr[0] in OF_CELLS]
    masks = {expr[1] for expr in program.exprs if expr[0] == "best five"}
    for takes, rank, _ in (way for group in program.group_numbers for way in group):
        masks |= {rank or 0, *(mask for _, mask in takes)}
    sees_faces = any(expr[0] in _STRENGTHS for expr in program.exprs)
    return [
        (
            tuple(column[at] for column in cells),
            tuple(mask >> at & 1 for mask in masks),
            program.forms.job.kind_of(form.card) if sees_faces else None,
        )
        for at, form in enumerate(program.forms.all)
    ]


def has_strength(program: Program, roots: Iterable[int]) -> bool:
    needed = program.needed(roots, with_conditions=True)
    return any(program.exprs[at][0] in _STRENGTHS for at in needed)


def texts_within(program: Program, roots: Sequence[int]) -> list[str]:
    """The user's words for the outermost measures in these expressions, or around them."""
    found, waiting, seen = [], list(reversed(roots)), set()
    while waiting:
        at = waiting.pop()
        if at in program.texts:
            found.append(program.texts[at])
        elif at not in seen and program.exprs[at][0] in OPERATORS:
            waiting += reversed(program.exprs[at][1])
        seen.add(at)
    around = (
        text
        for at, text in program.texts.items()
        if set(roots) <= program.needed([at], with_conditions=True)
    )
    return list(dict.fromkeys(found)) or list(islice(around, 1))


def takes_wilds_as_printed(program: Program, roots: Iterable[int]) -> bool:
    """Whether a measure in which wild cards do not adapt would gain if they did."""
    if not program.forms.has_wilds:
        return False
    exprs = (program.exprs[at] for at in program.needed(roots, with_conditions=False))
    columns = [expr[1] for expr in exprs if expr[0] in ("sum", "distinct", "shape")]
    return any(
        cells[other] not in (None, cells[form])
        for cells in columns
        for form, choices in enumerate(program.forms.choices)
        for other in choices
    )
