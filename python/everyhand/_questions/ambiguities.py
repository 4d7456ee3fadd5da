"""Refuses wording that is sound Python, but means something else when it is read as English.

Each error spells out both meanings. The checks look at values that have been read already, so a
question that passes is read only once.
"""

import ast
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from everyhand._base.errors import InputError
from everyhand._base.values import plain_name
from everyhand._base.wording import either
from everyhand._questions import advice, analysis
from everyhand._questions.measures import CATEGORIES
from everyhand._questions.syntax import SIGNS, without_last_comparison
from everyhand._questions.values import BLANK, Column, Measured, Typed
from everyhand._questions.words import PART

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader


def is_amount(value: Typed) -> bool:
    """Whether it is a card's number, or its mentions of a word, and says more than yes or no."""
    if not isinstance(value, Column):
        return False
    if value.type == "number":
        return any(cell not in (0, 1, None, BLANK) for cell in value.cells)
    return max(value.mentions or [1]) > 1 or value.numbered_cell is not None


def refuse_half_comparison(reader: "Reader", node: ast.BoolOp, tests: Sequence[Typed]) -> None:
    """`count(A) and count(K) >= 2` and `sum(x) > sum(y) and sum(z)` compare only one of the two."""
    for (first, second), values in zip(pairwise(node.values), pairwise(tests), strict=True):
        if not all(isinstance(value, Measured) for value in values):
            continue
        if values[0].type == "number" and isinstance(second, ast.Compare):
            bare, comparison, beside = first, second, second.left
            # Without a measure's brackets, as in `lives and total < 21`, the two are not alike.
            if not isinstance(bare, ast.Call) or _asks_for_any(comparison):
                continue
        elif values[1].type == "number" and isinstance(first, ast.Compare):
            bare, comparison, beside = second, first, first.comparators[-1]
        else:
            continue
        if _are_alike(reader, bare, beside) and not reader.source.is_bracketed(comparison):
            text = reader.source.of(bare)
            whole = reader.source.with_other(comparison, beside, text)
            reader.fail(bare, f"{text} is compared with nothing; write {whole}, or {text} != 0")


def _asks_for_any(node: ast.Compare) -> bool:
    """Such a comparison is the same as the bare number."""
    match node:
        case ast.Compare(_, [op], [ast.Constant(bound)]):
            return (SIGNS.get(type(op)), bound) in ((">=", 1), (">", 0), ("!=", 0))
    return False


def _are_alike(reader: "Reader", one: ast.expr, other: ast.expr) -> bool:
    match one, other:
        case ast.Call(ast.Name(name)), ast.Call(ast.Name(other_name)):
            return name.lower() == other_name.lower()
        case ast.Name(name), ast.Name(other_name):
            return {name.lower(), other_name.lower()} <= reader.definitions.keys()
    return False


def refuse_loose_part(reader: "Reader", node: ast.BoolOp, tests: Sequence[Typed]) -> None:
    """In `A or K in me` and `A and me or you`, the `or` reaches past the part or the kind."""
    if not reader.forms.parts or not all(isinstance(test, Column) for test in tests):
        return
    operands = zip(node.values, tests, strict=True)
    paired = [each for each, test in operands if _is_kind_in_part(reader, each, test)]
    if len(paired) == len(tests) or all(map(reader.source.is_bracketed, paired)):
        return
    parts: list[ast.expr] = []
    kinds: list[str] = []
    for operand in node.values:
        pieces = _pieces(operand) if operand in paired else [operand]
        own_parts, others = advice.parts_and_others(reader, pieces)
        parts += own_parts
        if others:
            kinds.append(advice.all_of(reader, others))
    as_read = " or ".join(
        f"({reader.source.of(each)})" if each in paired else advice.operand(reader, each)
        for each in node.values
    )
    places = [reader.source.of(part) for part in parts]
    shared = " and ".join(_any_in_brackets(texts) for texts in (kinds, places) if texts)
    raise InputError(f"this or can be read two ways; write {shared}, or {as_read}")


def _is_kind_in_part(reader: "Reader", node: ast.expr, test: Typed) -> bool:
    is_pair = advice.is_and(node) or isinstance(node, ast.Compare)
    return is_pair and isinstance(test, Column) and PART in test.requires


def _pieces(node: ast.expr) -> list[ast.expr]:
    """The tests that an `and` or an `in` joins."""
    if isinstance(node, ast.BoolOp):
        return node.values
    assert isinstance(node, ast.Compare)
    place = node.comparators[-1]
    return [without_last_comparison(node), *getattr(place, "elts", [place])]


def _any_in_brackets(tests: Sequence[str]) -> str:
    first, *others = dict.fromkeys(tests)
    return f"({' or '.join([first, *others])})" if others else first


def refuse_loose_not(reader: "Reader", node: ast.expr, test: Typed) -> None:
    """`not A in me` would pass every card of the other parts too."""
    if not isinstance(node, ast.Compare) or not _is_kind_in_part(reader, node, test):
        return
    if not reader.source.is_bracketed(node):
        kind = advice.operand(reader, without_last_comparison(node))
        place = advice.operand(reader, node.comparators[-1])
        raise InputError(
            f"this not can be read two ways; for the other cards of {place} write "
            f"(not {kind}) in {place}, and for all other cards not ({reader.source.of(node)})"
        )


def refuse_pooled_question(reader: "Reader", node: ast.BoolOp, tests: Sequence[Typed]) -> None:
    """`flush and me` would ask for a flush among the cards of every part."""
    parts = reader.forms.parts.values()
    if len(parts) < 2:
        return
    for operand, test in zip(node.values, tests, strict=True):
        if not isinstance(operand, ast.Name) or not isinstance(test, Measured):
            continue
        name = operand.id
        if name.lower() not in reader.definitions and plain_name(name) not in CATEGORIES:
            continue
        seen = analysis.forms_seen(reader.program, [test.id]).values()
        pools_all = any(seen) and all(forms & part for forms in seen if forms for part in parts)
        places = (each for each, own in zip(node.values, tests, strict=True) if reader.is_part(own))
        if pools_all and (place := next(places, None)):
            reader.fail(
                operand,
                f"{name} would pool every part; to ask it of some cards, write "
                f"{name}({reader.source.of(place)}), and to pool them "
                f"{name}({' or '.join(filter(None, reader.forms.parts))})",
            )


def refuse_unseen_part(reader: "Reader", node: ast.expr, where: int, among: int) -> None:
    """A `where` sees only its group's cards, which are `among` some forms."""
    parts = reader.forms.parts
    if len(parts) < 2:
        return
    own = sum(forms for forms in parts.values() if forms & among)
    for seen in analysis.forms_seen(reader.program, [where]).values():
        unseen = [name for name, forms in parts.items() if forms & seen]
        if own and unseen and not seen & own:
            reader.fail(
                node,
                f"where sees only the group's cards, and none is in {either(unseen)}; ask that "
                "in the group's test, or outside the group",
            )


def refuse_difference_as_test(reader: "Reader", node: ast.expr, test: Typed) -> None:
    """`count(T-A)` and `sum(cost, me - you)` would take the cards that pass just one of the two."""
    if not (isinstance(test, Column) and isinstance(node, ast.BinOp)):
        return
    if not isinstance(node.op, ast.Sub):
        return
    text, left, right = map(reader.source.of, (node, node.left, node.right))
    if reader.words.rank_value(left) and reader.words.rank_value(right):
        fix = f"for a range of ranks, write rank in ({text})"
    elif advice.is_part(reader, node.left):
        fix = "measure each part, and subtract the results"
    elif advice.names_test(reader, node.left):
        fix = f"write {left} and not {right}, or subtract their counts"
    else:
        fix = f"compare it, as in {text} > 0"
    reader.fail(node, f"{text} is a difference, not a test; {fix}")


def refuse_lost_amount(
    reader: "Reader", measure: str, args: Sequence[ast.expr], value: Typed
) -> None:
    """`sum(cost and me)` would count cards, since `and` gives only true or false."""
    if not isinstance(value, Column) or value.lost_amount is None:
        return
    node, amount = args[0], value.lost_amount
    operands = node.values if isinstance(node, ast.BoolOp) else []
    are_amounts = all(is_amount(reader.typed(each)) for each in operands)
    if operands and (are_amounts or not advice.is_and(node)):
        amount = " + ".join(advice.term(reader, each) for each in operands)
        tests = list(args[1:])
    else:
        tests = [each for each in operands or [node] if reader.source.of(each) != amount]
        tests += args[1:]
    narrowed = f", {' and '.join(advice.operand(reader, t) for t in tests)}" if tests else ""
    cards = " and ".join(advice.operand(reader, each) for each in args)
    reader.fail(
        node,
        f"{reader.source.of(node)} is only true or false; write {measure}({amount}{narrowed}), "
        f"or for the number of cards count({cards if args[1:] else reader.source.of(node)})",
    )


def refuse_test_as_key(
    reader: "Reader", measure: str, args: Sequence[ast.expr], key: Typed
) -> None:
    """`distinct(hero)` would be 2 for any heroes among other cards."""
    if isinstance(key, Column) and key.type == "bool":
        text = reader.source.of(args[0])
        reader.fail(
            args[0],
            f"{text} picks cards, and is no key; write "
            f"{advice.for_test_as_value(reader, measure, args)}, or for the cards that pass and "
            f"those that fail {measure}(1 if {text} else 0)",
        )


def refuse_value_as_test(
    reader: "Reader", measure: str, args: Sequence[ast.expr], test: Typed
) -> None:
    """The last argument of `sum(wood, ore)` or `set(2, cost)` would only pick cards."""
    if not isinstance(test, Column) or not test.attribute or measure == "count":
        return
    is_of_ranks = measure in ("set", "run", "longest_run")
    if test.type != "text" and (not is_amount(test) or (is_of_ranks and test is reader.words.rank)):
        return
    # As in `cards(2, gold)`, where only some cards have gold.
    if measure == "cards" and test.type != "text" and not all(test.cells):
        return
    first, text = reader.source.of(args[0]), reader.source.of(args[-1])
    if measure in ("cards", "set"):
        meant = f"for equal values write cards({first}, same={text})"
    elif is_of_ranks:
        meant = "a run is always of ranks"
        if test.type == "text":
            meant = f"for a run within one value write same={text}"
    elif measure in ("distinct", "most", "shape"):
        meant = f"for both as one key write {measure}(({first}, {text}))"
    elif test.type == "text":
        return
    else:
        both = {"highest": "max({}, {})", "lowest": "min({}, {})"}.get(measure, "{} + {}")
        meant = f"for both write {measure}({both.format(first, text)})"
    has_one = f'{text} != ""' if test.type == "text" else f"{text} != 0"
    reader.fail(args[-1], f"{text} is no test; {meant}, and to pick cards write {has_one}")


def refuse_two_words(reader: "Reader", args: Sequence[ast.expr], word: Typed, test: Typed) -> None:
    """`sum(wood, ore)` would add only the wood, on the cards that have ore."""
    if not (isinstance(word, Column) and isinstance(test, Column) and word.word_of):
        return
    is_never_both = not any(a and b for a, b in zip(word.cells, test.cells, strict=True))
    # Tags are of all sorts, so one may well pick the cards on which another is added up.
    if word.word_of == test.word_of and (word.word_of != "tags" or is_never_both):
        first, second = (advice.term(reader, arg) for arg in args)
        fix = f"for both write sum({first} + {second})"
        if not is_never_both:
            fix += f", and for the cards that have it sum({first}, {second} > 0)"
        reader.fail(args[1], f"{second} would only pick cards here; {fix}")
