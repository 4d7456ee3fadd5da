"""Reads comparisons, in which a word takes its meaning from the other side."""

import ast
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._base.wording import counted, some
from everyhand._questions import advice, showdown
from everyhand._questions.arithmetic import COMPARISONS, shape_code
from everyhand._questions.operators import all_of, any_of
from everyhand._questions.syntax import SIGNS
from everyhand._questions.values import BLANK, Column, Constant, Measured, Range, Typed, Word
from everyhand._questions.words import COLOURS, typed

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader, Value

_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_MOST_LISTED = 8
_EMPTY = Word("", is_quoted=True)


class Side(NamedTuple):
    value: "Value"
    node: ast.expr


def comparison(reader: "Reader", node: ast.Compare) -> Typed:
    sides = [Side(reader.visit(each), each) for each in (node.left, *node.comparators)]
    if any(type(op) not in SIGNS for op in node.ops):
        raise InputError("questions have no is; write == or !=")
    _refuse_uncounted_chain(reader, node, sides)
    tests: list[Typed] = []
    follows_in = False
    for op, (left, right) in zip(node.ops, pairwise(sides), strict=True):
        # In `land in type in hand`, it is the whole of `land in type` that is in the hand.
        subject = Side(tests.pop(), node.left) if follows_in else left
        _refuse_shape_of_other_size(reader, left, right)
        _refuse_shape_of_other_size(reader, right, left)
        if not advice.is_in(op):
            if follows_in:
                _refuse_uncounted(reader, node)
            tests.append(_compared(reader, SIGNS[type(op)], left, right))
            continue
        tests.append(_membership(reader, subject, right, is_negated=isinstance(op, ast.NotIn)))
        follows_in = isinstance(tests[-1], Column)
    test = tests[0] if len(tests) == 1 else all_of(reader, tests, node.comparators)
    if isinstance(test, Column):
        reader.add_match(reader.source.of(node), test)
    return test


def _refuse_uncounted_chain(reader: "Reader", node: ast.Compare, sides: list[Side]) -> None:
    """`spades in north >= 5` would compare `north` alone with 5."""
    if all(map(advice.is_in, node.ops)):
        return
    for op, (left, right) in zip(node.ops, pairwise(sides), strict=True):
        if advice.is_in(op) and _are_tests(reader, left, right):
            _refuse_uncounted(reader, node)


def _refuse_uncounted(reader: "Reader", node: ast.Compare) -> NoReturn:
    fix = advice.around_tests("count", reader, node)
    raise InputError(f"in gives a test of one card; count the cards, as in {fix}")


def _membership(reader: "Reader", left: Side, right: Side, *, is_negated: bool) -> Typed:
    column = _own_meaning(reader, right) if isinstance(right.value, Word) else None
    if isinstance(left.value, Word) and isinstance(column, Column) and column.type == "text":
        test = _word_in_column(reader, left.value.text, column, right.node)
        return reader.arithmetic.negated(test) if is_negated else test
    items = right.value if isinstance(right.value, list) else [right.value]
    if not items:
        reader.fail(right.node, "the list is empty; put values in it")
    # A definition may stand for the list.
    nodes = getattr(right.node, "elts", [right.node] * len(items))
    listed = list(map(Side, items, nodes))
    if any(_are_tests(reader, left, item) for item in listed):
        return _among(reader, left, listed, is_negated=is_negated)
    subject = _own_meaning(reader, left)
    if isinstance(subject, Column) and subject.text is not None:
        words = [item.value for item in listed if isinstance(item.value, Word)]
        _refuse_whole_or_word(reader, "!=" if is_negated else "==", subject, words, left.node)
    tests = []
    for item in listed:
        if isinstance(item.value, Range):
            tests.append(_within(reader, left, item.value, item.node, is_negated=is_negated))
        else:
            tests.append(_compared(reader, "!=" if is_negated else "==", left, item))
    return all_of(reader, tests, nodes) if is_negated else any_of(reader, tests, nodes)


def _are_tests(reader: "Reader", left: Side, item: Side) -> bool:
    """Whether `in` has a test after it, as in `A in me`, and not a value, as in `rank in (A, K)`.

    Anything but a test of a card on either side is then refused.
    """
    if isinstance(item.value, Range | Constant) or item.value == _EMPTY:
        return False
    if _is_yes_or_no(left.value):
        return False
    meaning = _own_meaning(reader, item)
    if meaning is None:
        assert isinstance(item.value, Word)
        subject = _own_meaning(reader, left) or reader.as_typed(*left)
        if subject.type == "text":
            return False
        meaning = _word_beside(reader, subject, item.value, item.node)
    if meaning.type != "bool" or isinstance(meaning, Constant):
        return False
    if isinstance(left.value, Constant) or not isinstance(meaning, Measured):
        return True
    return reader.as_typed(*left).type == "bool"


def _is_yes_or_no(value: "Value") -> bool:
    if isinstance(value, Word):
        return plain_name(value.text) in ("yes", "no", "true", "false")
    return isinstance(value, Constant) and value.type == "bool"


def _among(reader: "Reader", left: Side, items: list[Side], *, is_negated: bool) -> Column:
    """`A in (me, board)` is `A and (me or board)`."""
    nodes = [item.node for item in items]
    places = [reader.as_condition(*item) for item in items]
    for place, node in zip(places, nodes, strict=True):
        if not isinstance(place, Column):
            reader.fail(
                node,
                f"{reader.source.of(node)} is no test of one card, so nothing is in it; join two "
                "questions with and, or describe the cards with has",
            )
    subject = reader.as_typed(*left)
    if not isinstance(subject, Column) or subject.type != "bool":
        fix = advice.for_value_in_test(reader, subject, left.node, nodes, is_negated=is_negated)
        raise InputError(f"{reader.source.of(left.node)} is no test of one card; {fix}")
    place = any_of(reader, places, nodes)
    if is_negated:
        place = reader.arithmetic.negated(place)
    test = all_of(reader, [subject, place], [left.node, nodes[0]])
    assert isinstance(test, Column)
    if not any(test.cells) and not all(test.requires.values()) and not reader.assumed:
        both = reader.source.of(left.node), advice.any_of(reader, nodes)
        raise InputError(
            f"no card can be {both[0]} and {both[1]} at once; for any of them write "
            f"{both[0]} or {both[1]}"
        )
    if subject.mentions is None:
        return test
    pairs = zip(subject.mentions, test.cells, strict=True)
    mentions = [count if passes else 0 for count, passes in pairs]
    return test._replace(mentions=mentions, numbered_cell=subject.numbered_cell)


def _word_in_column(reader: "Reader", word: str, column: Column, node: ast.expr) -> Typed:
    heading = reader.source.of(node)
    if column.text is not None:
        test = reader.words.word_in(column, word)
        if not any(test.cells):
            raise _no_such_value(reader, column, word)
        return test
    value = reader.words.whole_value(column, word)
    wider = [
        cell for cell in reader.words.spellings(column) if plain_name(word) in plain_name(cell)
    ]
    if value is not None and (column.attribute != "name" or len(wider) <= 1):
        return _tested(reader, "==", column, Constant(value, "text"))
    if not wider:
        raise _no_such_value(reader, column, word)
    listed = [f'"{cell}"' for cell in wider[:_MOST_LISTED]]
    if len(wider) > _MOST_LISTED:
        listed.append("...")
    raise InputError(
        f"a {column.attribute or 'value'} matches only whole; "
        f"list them, as in {heading} in ({', '.join(listed)})"
    )


def _within(
    reader: "Reader", left: Side, ends: Range, node: ast.expr, *, is_negated: bool
) -> Typed:
    low, high = ends.low, ends.high
    if low.value > high.value:
        reader.fail(node, "this range runs backwards; put its lower end first, or list the values")
    if is_negated:
        is_above = _compared(reader, ">", left, Side(high, node))
        is_below = _tested(reader, "<", reader.as_number(*left), low)
        return any_of(reader, [is_below, is_above], [node, node])
    tests = [
        _compared(reader, ">=", left, Side(low, node)),
        _compared(reader, "<=", left, Side(high, node)),
    ]
    return all_of(reader, tests, [node, node])


def _compared(reader: "Reader", op: str, left: Side, right: Side) -> Typed:
    if _clarity(reader, right) > _clarity(reader, left):
        left, right, op = right, left, _MIRRORED[op]
    first = _own_meaning(reader, left) or reader.as_typed(*left)
    if isinstance(right.value, Range):
        _refuse_range(reader, op, first, left.node, right.value, right.node)
    if isinstance(first, Column) and first.attribute and right.value == _EMPTY:
        return _is_blank(op, first)
    second = _own_meaning(reader, right)
    if second is None and isinstance(right.value, Word):
        if isinstance(first, Column) and first.type == "text":
            with reader.at(right.node):
                return _has_value(reader, op, first, right.value, left.node)
        second = _word_beside(reader, first, right.value, right.node)
    second = second or reader.as_typed(*right)
    first, second = showdown.comparable(reader, [first, second])
    first, second = reader.alike([first, second], [left.node, right.node])
    _check_types(reader, op, Side(first, left.node), Side(second, right.node))
    if isinstance(first, Column) and isinstance(second, Constant) and not reader.assumed:
        _refuse_misreading(reader, op, Side(first, left.node), second, right.node)
    if "number" in (first.type, second.type):
        first, second = reader.as_number(first, left.node), reader.as_number(second, right.node)
    return _tested(reader, op, first, second)


def _is_blank(op: str, column: Column) -> Column:
    """`colors == ""`, or with `!=` the opposite."""
    if op not in ("==", "!="):
        raise InputError("a blank has no order; compare it with == or !=")
    are_blank = (cell is None or cell is BLANK for cell in column.cells)
    return Column([is_blank == (op == "==") for is_blank in are_blank], "bool")


def _clarity(reader: "Reader", side: Side) -> int:
    """The clearer side of a comparison says how to read the other."""
    if _own_meaning(reader, side) is not None:
        return 2
    return 1 if isinstance(side.value, Word) else 0


def _own_meaning(reader: "Reader", side: Side) -> Typed | None:
    """None for a side that is only a value of the other: a word, a range or a constant."""
    value, node = side
    if isinstance(value, Range | Constant):
        return None
    if not isinstance(value, Word):
        return reader.as_typed(value, node)
    return reader.attribute_named(value)


def _word_beside(reader: "Reader", other: Typed, word: Word, node: ast.expr) -> Typed:
    plain = plain_name(word.text)
    if other.type == "bool" and plain in ("yes", "no"):
        return Constant(plain == "yes", "bool")
    if other.type == "number" and not isinstance(other, Constant):
        return reader.as_rank(word) or reader.as_typed(word, node)
    if other.type != "text":
        return reader.as_typed(word, node)
    measure = other.measure if isinstance(other, Measured) else None
    with reader.at(node):
        if measure == "best":
            return Constant(str(reader.measures.in_force(word.text)), "text")
        if measure == "shape" and shape_code(word.text) is None:
            raise InputError('a shape has its sizes largest first and no zeros, as in "5-4-4"')
    return Constant(word.text, "text")


def _has_value(reader: "Reader", op: str, column: Column, word: Word, node: ast.expr) -> Typed:
    """`type == creature`, which may mean the whole cell or one of its words."""
    if op not in ("==", "!="):
        fix = advice.for_stray_cell(column) or "compare it with == or in"
        raise InputError(f"text has no order; {fix}")
    value = reader.words.whole_value(column, word.text)
    if column.text is None or (word.is_quoted and value is not None):
        if value is None:
            raise _no_such_value(reader, column, word.text)
        return _tested(reader, op, column, Constant(value, "text"))
    test = reader.words.word_in(column, word.text)
    if not any(test.cells):
        raise _no_such_value(reader, column, word.text)
    _refuse_whole_or_word(reader, op, column, [word], node)
    if op == "==":
        return test
    pairs = zip(column.cells, test.cells, strict=True)
    return Column([cell is not None and not passes for cell, passes in pairs], "bool")


def _refuse_whole_or_word(
    reader: "Reader", op: str, column: Column, words: list[Word], node: ast.expr
) -> None:
    """A bare word that is one card's whole cell, and only a part of another's, has two meanings."""
    unclear = next((word for word in words if _is_whole_and_part(reader, column, word)), None)
    if unclear is None:
        return
    heading = reader.source.of(node)
    among, joiner = ("in", " or ") if op == "==" else ("not in", " and ")
    by_word = joiner.join(f"{typed(word.text)} {among} {heading}" for word in words)
    cells = ", ".join(f'"{word.text}"' for word in words)
    by_cell = f"{op} {cells}" if len(words) == 1 else f"{among} ({cells})"
    raise InputError(
        f"some cells of {heading} hold {unclear.text} and more; for those too, write {by_word}, "
        f"and for the whole cell {heading} {by_cell}"
    )


def _is_whole_and_part(reader: "Reader", column: Column, word: Word) -> bool:
    value = None if word.is_quoted else reader.words.whole_value(column, word.text)
    if value is None:
        return False
    return [cell == value for cell in column.cells] != reader.words.word_in(column, word.text).cells


def _no_such_value(reader: "Reader", column: Column, word: str) -> InputError:
    values = reader.words.spellings(column)
    guess = near_miss(word, [*values, *column.text.words] if column.text else values)
    fix = f"did you mean {typed(guess)}?" if guess else f"choose from {some(values, _MOST_LISTED)}"
    if not values:
        fix = "give the cards some"
    return InputError(f"no card has the {column.attribute or 'value'} {quoted(word)}; {fix}")


def _tested(reader: "Reader", op: str, left: Typed, right: Typed) -> Typed:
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


def _check_types(reader: "Reader", op: str, left: Side, right: Side) -> None:
    first, second = left.value, right.value
    assert isinstance(first, Typed)
    assert isinstance(second, Typed)
    measures = [value.measure for value in (first, second) if isinstance(value, Measured)]
    if (first.type == "text") != (second.type == "text"):
        text, number = (left, right) if first.type == "text" else (right, left)
        fix = 'write a shape as "4-4-3-2"' if "shape" in measures else "put text in quotes"
        raise InputError(
            f"{reader.source.of(text.node)} is text, but {reader.source.of(number.node)} is a "
            f"number; {advice.for_stray_cell(first, second) or fix}"
        )
    if first.type == "text" and op not in ("==", "!=") and "best" not in measures:
        raise InputError("text has no order; compare it with == or in")


def _refuse_shape_of_other_size(reader: "Reader", measure: Side, other: Side) -> None:
    possible = measure.value.sizes if isinstance(measure.value, Measured) else None
    # A file's definitions and categories serve draws of any size.
    if possible is None or not (reader.forms.parts or reader.source.field.option == "question"):
        return
    items = other.value if isinstance(other.value, list) else [other.value]
    shapes = [item.text for item in items if isinstance(item, Word) and shape_code(item.text)]
    sizes = {shape: sum(map(int, shape.split("-"))) for shape in shapes}
    # One slip makes two sizes. A list with more is written to serve several draws.
    if len(set(sizes.values())) > 2:
        return
    for shape, size in sizes.items():
        if size not in possible:
            limit = f"{'' if len(possible) == 1 else 'at most '}{possible[-1]}"
            reader.fail(
                other.node,
                f'"{shape}" has {counted(size, "card")}, but {reader.source.of(measure.node)} has '
                f"{limit}; correct its sizes",
            )


def _refuse_range(
    reader: "Reader", op: str, other: Typed, other_node: ast.expr, ends: Range, node: ast.expr
) -> None:
    """Only `>= 60 - 7` and its like are plainly subtractions."""
    is_subtraction = isinstance(ends.difference, Constant) and ends.low.value >= ends.high.value
    if other.type == "text" or (is_subtraction and op not in ("==", "!=")):
        return
    low, high = sorted([ends.low.value, ends.high.value])
    subject = reader.source.of(other_node)
    reader.fail(
        node,
        f"{reader.source.of(node)} reads as a range or as a subtraction; write "
        f"{float(low):g} <= {subject} <= {float(high):g}, or the one number that you mean",
    )


def _refuse_misreading(
    reader: "Reader", op: str, left: Side, constant: Constant, node: ast.expr
) -> None:
    """Comparisons that no card passes, and that were surely meant otherwise."""
    column, number = left.value, constant.value
    assert isinstance(column, Column)
    if constant.type != "number":
        return
    subject = reader.source.of(left.node)
    most = max(column.mentions or [1])
    if column.type == "bool" and most <= 1 and (number > 1 or (number == 1 and op in (">", "<="))):
        raise InputError(
            f"{subject} is a test of one card, so it is never above 1; to count the cards that "
            f"pass, write count({subject}) {op} {reader.source.of(node)}"
        )
    asks_for_zero = (op, number) in (("==", 0), ("<=", 0), ("<", 1))
    if asks_for_zero and BLANK in column.cells:
        holds = COMPARISONS[op]
        if not any(holds(c, number) for c in column.cells if c is not None and c is not BLANK):
            raise InputError(
                f"no card has 0 for {subject}, but some have a blank, which no comparison "
                f"passes; to count those, write not {subject}"
            )
    if column is reader.words.rank and (op, number) == ("==", 1):
        ace = reader.words.rank_value("ace")
        if ace and ace in column.cells and 1 not in reader.words.rank_values:
            raise InputError(f"no rank is 1, since an ace is {ace}; write A")
