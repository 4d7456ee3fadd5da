"""Reads the calls in a question: its measures, groups and functions.

To add a measure, give it a row in `SIGNATURES` and a function here, which reads its arguments and
asks `Measures` for its expression.
"""

import ast
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from everyhand._base.errors import quoted
from everyhand._base.values import plain_name
from everyhand._questions import advice, ambiguities, infinity, showdown, unknown
from everyhand._questions.forms import Cells, members
from everyhand._questions.measures import CATEGORIES, SIGNATURES
from everyhand._questions.patterns import ACES, Patterns
from everyhand._questions.splitting import by_cases
from everyhand._questions.values import Column, Constant, Measured, Range, Typed, Word

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader, Value

# These give a group, or a value of the same kind as their arguments.
_NOT_MEASURES = ("cards", "set", "run", "min", "max", "abs")
_FOR_RUN = "in a sheet, put the numbers in a column headed Rank"


class Call(NamedTuple):
    name: str
    node: ast.Call
    args: list[ast.expr]
    options: dict[str, ast.expr]


def call(reader: "Reader", node: ast.Call, name: str) -> "Value":
    if name in _READERS:
        read = partial(_READERS[name], reader, _checked(reader, node, name))
    elif name in reader.definitions or name == "best" or plain_name(name) in CATEGORIES:
        read = partial(_of_some_cards, reader, Call(name, node, node.args, {}))
    else:
        fix = unknown.for_function(reader, node, name)
        reader.fail(node.func, f"unknown function {quoted(name)}; {fix}")
    if name in _NOT_MEASURES:
        return read()
    value = by_cases(reader, read)
    if isinstance(value, Measured):
        reader.program.texts.setdefault(value.id, reader.source.of(node))
    return value


def _checked(reader: "Reader", node: ast.Call, name: str) -> Call:
    signature = SIGNATURES[name]
    options: dict[str, ast.expr] = {}
    for keyword in node.keywords:
        option = (keyword.arg or "**").lower()
        if option not in signature.options or option in options:
            fault = f"{name} takes no such option, or takes it once"
            reader.fail(keyword, f"{fault}; write {signature.usage}")
        options[option] = keyword.value
    if name in ("count", "longest_run"):
        _refuse_listed_parts(reader, Call(name, node, node.args, options))
    if not signature.least <= len(node.args) <= signature.most:
        reader.fail(node, f"{name} has the wrong number of arguments; write {signature.usage}")
    return Call(name, node, node.args, options)


def _of_some_cards(reader: "Reader", call: Call) -> "Value":
    """A category, `best` or a defined question, asked of the cards that pass a test."""
    name, is_best = call.name, call.name == "best" and "best" not in reader.definitions
    values = [reader.visit(arg) for arg in call.args]
    if is_best and not call.node.keywords and any(isinstance(v, Patterns) for v in values):
        return showdown.best_of_groups(reader, list(map(reader.as_group, values, call.args)))
    _refuse_listed_parts(reader, call)
    if len(values) != 1 or call.node.keywords or isinstance(values[0], Patterns):
        reader.fail(
            call.node,
            f"{name} takes one test of a card, as in {name}(mine or board); "
            "only best and strength take groups",
        )
    mask = reader.whole_cards(call.args[0])
    reader.matches.add_measure(reader.source.of(call.node), mask)
    with reader.within(mask):
        value = reader.defined(name) if name in reader.definitions else reader.category(name)
        if isinstance(value, Word):
            value = reader.as_typed(value, call.node.func)
    if not isinstance(value, Measured | Patterns | Constant):
        test = reader.source.of(call.args[0])
        is_test = isinstance(value, Column) and value.type == "bool"
        fix = f"count({name} and {test})" if is_test else f"sum({name}, {test})"
        reader.fail(call.node, f"{name} is about one card; put it in a measure, such as {fix}")
    return value


def _refuse_listed_parts(reader: "Reader", call: Call) -> None:
    """`strength(me, board)` and `count(hearts, north)` each need one test."""
    if len(call.args) > 1 and (test := advice.as_one_test(reader, call.args)):
        options = "".join(f", {name}={reader.source.of(v)}" for name, v in call.options.items())
        fix = f"{call.name}({test}{options})"
        reader.fail(call.node, f"{call.name} takes one test of a card; write {fix}")


def _strength(reader: "Reader", call: Call) -> Measured:
    _refuse_listed_parts(reader, call)
    return showdown.strength(reader, call.node, call.args, call.options.get("order"))


def _extreme(reader: "Reader", call: Call) -> Typed:
    """`min` or `max`."""
    values = reader.with_ranks_as_numbers([reader.visit(arg) for arg in call.args])
    typed = showdown.comparable(reader, list(map(reader.as_typed, values, call.args)))
    if typed[0].type != "strength":
        typed = reader.alike(list(map(reader.as_number, typed, call.args)), call.args)
    return reader.arithmetic.fold(call.name, typed)


def _abs(reader: "Reader", call: Call) -> Typed:
    number = reader.number(call.args[0])
    return reader.arithmetic.fold("max", [number, reader.arithmetic.negative(number)])


def _count(reader: "Reader", call: Call) -> Measured:
    if len(call.args) > 1:
        reader.fail(call.node, "count takes one test; for the cards that pass either, use or")
    return reader.measures.count(_measured_cards(reader, call, _test(reader, call, 0)))


def _total(reader: "Reader", call: Call) -> Measured:
    """`sum`, `highest` or `lowest`."""
    number = call.args[0]
    value = reader.typed(number)
    ambiguities.refuse_lost_amount(reader, call.name, call.args, value)
    _refuse_test_as_number(reader, call, value)
    cells = reader.cells(reader.as_number(value, number), number)
    if call.name == "sum" and len(call.args) > 1 and _is_whole_number(call.args[1]):
        fix = f"sum({reader.source.of(number)}, top={reader.source.of(call.args[1])})"
        reader.fail(
            call.args[1], f"a number is no test; compare it, or for the largest write {fix}"
        )
    test = _test(reader, call, 1)
    if test is not None and call.name == "sum":
        ambiguities.refuse_two_words(reader, call.args, value, test)
    mask = _measured_cards(reader, call, test, cells)
    top = call.options.get("top")
    largest = None if top is None else reader.as_size(reader.visit(top), top)
    return infinity.total(reader, call.name, cells, mask, 1 if call.name == "highest" else largest)


def _is_whole_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _refuse_test_as_number(reader: "Reader", call: Call, value: Typed) -> None:
    """The sum of a test counts cards or mentions, but `sum(north)` was meant to add something."""
    if not isinstance(value, Column) or value.type != "bool":
        return
    node, text = call.args[0], reader.source.of(call.args[0])
    if call.name == "sum" and reader.is_part(value):
        fix = advice.for_test_as_value(reader, call.name, call.args)
        count = f"count({advice.all_of(reader, call.args)})"
        reader.fail(node, f"{text} picks cards, and is no number; write {fix}, or {count}")
    if call.name != "sum" and max(value.mentions or [1]) <= 1:
        fix = advice.for_test_as_value(reader, call.name, call.args)
        reader.fail(node, f"{text} picks cards, and is no number; write {fix}")


def _statistic(reader: "Reader", call: Call) -> Measured:
    """`distinct`, `most` or `shape`."""
    node = call.args[0]
    _refuse_key_in_part(reader, call)
    members_of_key = _members(reader, node)
    if len(members_of_key) == 1 and reader.is_part(members_of_key[0]):
        fix = advice.for_test_as_value(reader, call.name, call.args)
        reader.fail(node, f"{reader.source.of(node)} picks cards, and is no key; write {fix}")
    if len(members_of_key) == 1 and call.name != "shape":
        ambiguities.refuse_test_as_key(reader, call.name, call.args, members_of_key[0])
    one_value_for = "shape" if call.name == "shape" else None
    key = _joined(_key(reader, node, members_of_key, one_value_for))
    test = _test(reader, call, 1)
    mask = _measured_cards(reader, call, test)
    found = reader.measures.statistic(call.name, key, mask)
    if call.name != "shape":
        return found
    most = min(reader.most_cards, reader.forms.most_dealt(mask) or reader.most_cards)
    is_whole_part = (
        reader.is_part(test)
        and reader.sees_whole_draw
        and all(key[form] is not None for form in members(mask))
    )
    return found._replace(sizes=range(most if is_whole_part else 0, most + 1))


def _refuse_key_in_part(reader: "Reader", call: Call) -> None:
    """`distinct(suit in me)` and `most(suit and me)`."""
    match call.args:
        case [ast.Compare(ast.Name() as key, [ast.In()], [part])]:
            pass
        case [ast.BoolOp(ast.And(), [ast.Name() as key, part])]:
            pass
        case _:
            return
    if reader.attribute_named(Word(key.id, is_quoted=False)) and advice.is_part(reader, part):
        fix = f"{call.name}({key.id}, {reader.source.of(part)})"
        reader.fail(call.node, f"{call.name} takes its key and its test apart; write {fix}")


def _longest_run(reader: "Reader", call: Call) -> Measured:
    reader.words.require_ranks("a run", _FOR_RUN)
    mask = _measured_cards(reader, call, _test(reader, call, 0))
    longest = reader.measures.longest_run(mask, _same(reader, call), _ace(reader, call))
    return Measured(longest, "number")


def _has(reader: "Reader", call: Call) -> Measured:
    return Measured(reader.measures.has(_groups(reader, call), _same(reader, call)), "bool")


def _ways(reader: "Reader", call: Call) -> Measured:
    [group] = _groups(reader, call)
    return Measured(reader.program.ways(group), "number")


def _groups(reader: "Reader", call: Call) -> list[Patterns]:
    values = [reader.visit(arg) for arg in call.args]
    is_two_tests = len(values) == 2 and not any(isinstance(v, Patterns) for v in values)
    if is_two_tests and (test := advice.as_one_test(reader, call.args)):
        reader.fail(call.node, f"{call.name} takes groups; write {call.name}(cards(1, {test}))")
    groups = list(map(reader.as_group, values, call.args))
    if len(reader.forms.parts) > 1:
        for group, node in zip(groups, call.args, strict=True):
            reader.matches.add_measure(reader.source.of(node), group.forms)
    return groups


def _group(reader: "Reader", call: Call) -> Patterns:
    """`cards`, `set` or `run`. Only `cards` may leave out its size."""
    if call.name == "set":
        reader.words.require_ranks("a set", "write cards(n, same=KEY), or most(name) >= 2")
    elif call.name == "run":
        reader.words.require_ranks("a run", _FOR_RUN)
    size = None
    if call.args:
        first = reader.visit(call.args[0])
        if call.name != "cards" or len(call.args) > 1 or isinstance(first, Constant | Range):
            size = reader.as_size(first, call.args[0])
    mask = _passing(reader, _test(reader, call, 0 if size is None else 1))
    return reader.measures.group(
        call.name,
        size,
        mask,
        same=_same(reader, call),
        different=_different(reader, call),
        where=_where(reader, call, mask),
        ace=_ace(reader, call),
    )


def _test(reader: "Reader", call: Call, place: int) -> Column | Constant | None:
    """The argument that picks the cards, which may be left out."""
    if len(call.args) <= place:
        return None
    node = call.args[place]
    value = reader.typed(node)
    if place or call.name != "cards":
        ambiguities.refuse_value_as_test(reader, call.name, call.args, value)
    return reader.of_card(reader.as_condition(value, node), node)


def _passing(reader: "Reader", test: Column | Constant | None) -> int:
    """The forms that pass."""
    if test is None:
        return reader.scope
    return reader.scope & reader.forms.mask(reader.arithmetic.cells(test))


def _measured_cards(
    reader: "Reader", call: Call, test: Column | Constant | None, numbers: Cells | None = None
) -> int:
    """As `_passing`, and notes which parts of the deal the measure pools."""
    mask = _passing(reader, test)
    counting = mask if numbers is None else mask & reader.forms.mask(numbers)
    reader.matches.add_measure(reader.source.of(call.node), counting)
    return mask


def _ace(reader: "Reader", call: Call) -> str | None:
    node = call.options.get("ace")
    if node is None:
        return None
    value = reader.visit(node)
    if not isinstance(value, Word) or value.text.lower() not in ACES:
        reader.fail(node, 'ace is "both", "high", "low" or "wrap"')
    return value.text.lower()


def _same(reader: "Reader", call: Call) -> Cells | None:
    node = call.options.get("same")
    return None if node is None else _joined(_key(reader, node, _members(reader, node)))


def _different(reader: "Reader", call: Call) -> list[Cells]:
    node = call.options.get("different")
    return [] if node is None else _key(reader, node, _members(reader, node), "different")


def _where(reader: "Reader", call: Call, among: int) -> int | None:
    node = call.options.get("where")
    if node is None:
        return None
    where = reader.of_chosen_cards(node)
    ambiguities.refuse_unseen_part(reader, node, where, among)
    return where


def _members(reader: "Reader", node: ast.expr) -> list[Typed]:
    """Of a key, which is one value or a tuple."""
    value = reader.visit(node)
    items = value if isinstance(value, list) and value else [value]
    return [reader.as_typed(item, node) for item in items]


def _key(
    reader: "Reader", node: ast.expr, values: list[Typed], one_value_for: str | None = None
) -> list[Cells]:
    """The cells of each member. Where cells hold several values, each card has a set of them."""
    members: list[Cells] = []
    for member in values:
        text = member.text if isinstance(member, Column) else None
        if text is None or text.cell_with_several_values is None:
            members.append(reader.cells(member, node))
        elif one_value_for is None:
            members.append(text.value_sets())
        else:
            reader.fail(
                node,
                f"{one_value_for} needs one value on each card, but the cell "
                f"{quoted(text.cell_with_several_values)} holds several; use distinct or most",
            )
    return members


def _joined(key: list[Cells]) -> Cells:
    """Several keys as one, which a card lacks if it lacks any."""
    if len(key) == 1:
        return key[0]
    joined: list[object] = []
    for cells in zip(*key, strict=True):
        if None in cells:
            joined.append(None)
        elif any(isinstance(cell, frozenset) for cell in cells):
            choices = (cell if isinstance(cell, frozenset) else [cell] for cell in cells)
            joined.append(frozenset(product(*choices)))
        else:
            joined.append(cells)
    return joined


_READERS: dict[str, Callable[["Reader", Call], "Value"]] = {
    "count": _count,
    "sum": _total,
    "highest": _total,
    "lowest": _total,
    "distinct": _statistic,
    "most": _statistic,
    "shape": _statistic,
    "longest_run": _longest_run,
    "has": _has,
    "ways": _ways,
    "strength": _strength,
    "cards": _group,
    "set": _group,
    "run": _group,
    "min": _extreme,
    "max": _extreme,
    "abs": _abs,
}
