"""Reads `and` and `or`, arithmetic, ranges and `a if c else b`.

A test keeps what it requires of a card's attributes, which shows up a contradiction.
"""

import ast
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError
from everyhand._base.values import plain_name
from everyhand._questions import advice, ambiguities, patterns, showdown, syntax
from everyhand._questions.arithmetic import COMPARISONS
from everyhand._questions.patterns import Patterns
from everyhand._questions.values import Column, Constant, Measured, Range, Typed, Word
from everyhand._questions.words import COLOURS

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader, Value

OPERATORS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}


def logic(reader: "Reader", node: ast.BoolOp) -> "Value":
    values = [reader.visit(operand) for operand in node.values]
    if any(isinstance(value, Patterns) for value in values):
        if advice.is_and(node):
            raise InputError("separate the groups of one has with commas, or put each in has()")
        return patterns.any_of(list(map(reader.as_group, values, node.values)))
    tests = list(map(reader.as_condition, values, node.values))
    ambiguities.refuse_half_comparison(reader, node, tests)
    test = _and(reader, node, tests) if advice.is_and(node) else _or(reader, node, tests)
    if not isinstance(test, Column):
        return test
    for operand, each in zip(node.values, tests, strict=True):
        if ambiguities.is_amount(each):
            return test._replace(lost_amount=reader.source.of(operand))
    return test


def _and(reader: "Reader", node: ast.BoolOp, tests: Sequence[Typed]) -> Typed:
    ambiguities.refuse_pooled_question(reader, node, tests)
    test = all_of(reader, tests, node.values)
    if isinstance(test, Column) and not any(test.cells) and not reader.assumed:
        _refuse_contradiction(reader, test, node)
        reader.matches.add_test(reader.source.of(node), test)
    return test


def _or(reader: "Reader", node: ast.BoolOp, tests: Sequence[Typed]) -> Typed:
    ambiguities.refuse_loose_part(reader, node, tests)
    return any_of(reader, tests, node.values)


def negation(reader: "Reader", operand: ast.expr) -> Typed:
    test = reader.condition(operand)
    ambiguities.refuse_loose_not(reader, operand, test)
    return reader.arithmetic.negated(test)


def all_of(reader: "Reader", tests: Sequence[Typed], nodes: Sequence[ast.expr]) -> Typed:
    joined = reader.arithmetic.all_of(reader.alike(tests, nodes))
    if not isinstance(joined, Column):
        return joined
    requires: dict[str, frozenset[Hashable]] = {}
    for test in tests:
        for attribute, values in _requirements(test).items():
            requires[attribute] = requires.get(attribute, values) & values
    return joined._replace(requires=requires)


def any_of(reader: "Reader", tests: Sequence[Typed], nodes: Sequence[ast.expr]) -> Typed:
    joined = reader.arithmetic.any_of(reader.alike(tests, nodes))
    if not isinstance(joined, Column):
        return joined
    each = [_requirements(test) for test in tests]
    shared = [attribute for attribute in each[0] if all(attribute in own for own in each)]
    requires = {name: frozenset().union(*(own[name] for own in each)) for name in shared}
    return joined._replace(requires=requires)


def tested(reader: "Reader", op: str, left: Typed, right: Typed) -> Typed:
    """The comparison, with what it requires of an attribute."""
    test = reader.arithmetic.compare(op, left, right)
    if not (isinstance(left, Column) and left.attribute and isinstance(right, Constant)):
        return test
    assert isinstance(test, Column)
    if left is reader.words.rank:
        holds = COMPARISONS[op]
        ranks = (rank for rank in reader.words.rank_values if holds(rank, right.value))
        return test._replace(requires={"rank": frozenset(ranks)})
    if op != "==":
        return test
    if left.attribute == "colour" and left.text is None:
        suits = (suit for suit, colour in COLOURS.items() if colour == right.value)
        return test._replace(requires={"suit": frozenset(suits)})
    return test._replace(requires={left.attribute: frozenset([right.value])})


def _refuse_contradiction(reader: "Reader", test: Column, node: ast.BoolOp) -> None:
    """A card that this deck merely lacks is no contradiction."""
    if all(test.requires.values()):
        return
    operands = [reader.source.of(operand) for operand in node.values]
    fixes = [f"for any of them write {' or '.join(advice.separate_cards(reader, node))}"]
    if all(any(reader.cells(reader.condition(each), each)) for each in node.values):
        fixes.append(f"for one card of each {advice.one_of_each(reader, node)}")
    raise InputError(f"no card can be {' and '.join(operands)} at once; {', and '.join(fixes)}")


def as_range(reader: "Reader", node: ast.BinOp) -> Range | None:
    is_plain = all(isinstance(end, ast.Name) or _is_literal(end) for end in (node.left, node.right))
    if not isinstance(node.op, ast.Sub) or not is_plain:
        return None
    if isinstance(node.left, ast.UnaryOp) and reader.source.is_bracketed(node.left):
        return None
    low, high = _end_of_range(reader, node.left), _end_of_range(reader, node.right)
    if low is None or high is None:
        return None
    # The ranks are tests only in the difference, which a comparison does not use.
    with reader.matches.aside():
        return Range(low, high, reader.as_typed(chain(reader, node), node))


def _is_literal(node: ast.expr) -> bool:
    match node:
        case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant()):
            return True
    return False


def _end_of_range(reader: "Reader", node: ast.expr) -> Constant | None:
    value = reader.visit(node)
    if _is_literal(node) and isinstance(value, Constant):
        return value
    return reader.as_rank(value) if any(reader.words.rank_labels) else None


def chain(reader: "Reader", node: ast.BinOp) -> "Value":
    """`a + b - c`, in a loop, since a long one would recurse too deep."""
    links = [node]
    while isinstance(links[-1].left, ast.BinOp):
        links.append(links[-1].left)
    value = reader.visit(links[-1].left)
    # What has yet to be added to a value of the draw. Adding it all at once keeps the engine's
    # expression shallow.
    terms: list[Typed] = []
    depth = 0
    for link in reversed(links):
        op, right = _operator(reader, link), reader.visit(link.right)
        if op == "*" and (isinstance(value, Patterns) or isinstance(right, Patterns)):
            value = _repeated_group(reader, link, value, right)
            continue
        sides = [value, right]
        if op in ("+", "-"):
            sides = reader.with_ranks_as_numbers(sides)
        nodes = [link.left, link.right]
        value, operand = map(reader.as_number, sides, nodes)
        if terms and isinstance(operand, Column):
            value, terms = reader.arithmetic.fold("+", [value, *terms]), []
        value, operand = reader.alike([value, operand], nodes)
        if isinstance(value, Measured) and op in ("+", "-"):
            terms.append(operand if op == "+" else reader.arithmetic.negative(operand))
            continue
        depth += 1
        if isinstance(value, Measured) and depth > syntax.MAX_DEPTH:
            reader.fail(link, "too many operators in a row; simplify the question")
        if terms:
            value, terms = reader.arithmetic.fold("+", [value, *terms]), []
        value = reader.arithmetic.fold(op, [value, operand])
    return reader.arithmetic.fold("+", [reader.as_number(value, node), *terms]) if terms else value


def _operator(reader: "Reader", node: ast.BinOp) -> str:
    if type(node.op) not in OPERATORS:
        reader.fail(node, "questions lack this operator; use + - * / // or %")
    return OPERATORS[type(node.op)]


def _repeated_group(reader: "Reader", node: ast.BinOp, left: "Value", right: "Value") -> Patterns:
    if isinstance(left, Patterns):
        times, group = reader.as_size(right, node.right), left
    else:
        times, group = reader.as_size(left, node.left), reader.as_group(right, node.right)
    return patterns.all_of([(times, group)], reader.most_cards)


def choice(reader: "Reader", node: ast.IfExp) -> Typed:
    condition, nodes = reader.condition(node.test), [node.body, node.orelse]
    branches = [reader.visit(branch) for branch in nodes]
    # Quoted text is a test, such as "Qh", only where the other branch is no text.
    is_text = all(
        _is_quoted(branch) or reader.as_typed(branch, place).type == "text"
        for branch, place in zip(branches, nodes, strict=True)
    )
    values: list[Typed] = []
    for branch, place in zip(branches, nodes, strict=True):
        if is_text and isinstance(branch, Word) and branch.is_quoted:
            is_of_card = isinstance(condition, Column)
            values.append(Constant(plain_name(branch.text) if is_of_card else branch.text, "text"))
        else:
            values.append(reader.as_typed(branch, place))
    if not is_text and any(value.type == "text" for value in values):
        raise InputError("one branch is text and the other a number; make them alike")
    values = list(showdown.comparable(reader, values))
    if any(value.type == "number" or ambiguities.is_amount(value) for value in values):
        values = list(map(reader.as_number, values, nodes))
    return reader.arithmetic.choose(*reader.alike([condition, *values], [node.test, *nodes]))


def _requirements(test: Typed) -> dict[str, frozenset[Hashable]]:
    return dict(test.requires) if isinstance(test, Column) else {}


def _is_quoted(value: "Value") -> bool:
    return isinstance(value, Word) and value.is_quoted
