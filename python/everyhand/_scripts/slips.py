"""Finds scripts that could be solved, but are not what their writers meant."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from everyhand._base.errors import InputError
from everyhand._cards.category import Category
from everyhand._cards.rules import SettledRules
from everyhand._cards.short_hands import shorter_form, usual_length
from everyhand._questions.syntax import Source
from everyhand._scripts.outline import Outline, name_called
from everyhand._scripts.sizes import most_cards_in
from everyhand._scripts.steps import Deal, Step


def refuse_dead_lines(outline: Outline) -> None:
    """They are indented wrongly, or in the wrong order. A last return is a harmless fallback."""
    statements = (node for node in outline.nodes if isinstance(node, ast.Module | ast.stmt))
    for block in (getattr(node, key, []) for node in statements for key in ("body", "orelse")):
        for before, statement in pairwise(block):
            is_fallback = statement is outline.tree.body[-1] and isinstance(statement, ast.Return)
            if isinstance(before, ast.Return | ast.Break | ast.Continue) and not is_fallback:
                word = type(before).__name__.lower()
                problem = f"no game gets past the {word} above; move this line, or indent it less"
                outline.fail(statement, problem)


def refuse_misspelt_parts(outline: Outline, steps: Sequence[Step]) -> None:
    """An unread part may be burnt cards. With a name like another's, it is a slip."""
    used = outline.seen.union(*(step.parts_read for step in steps))
    others = [outline.parts[part] for part in sorted(used)]
    for step in steps:
        if isinstance(step, Deal) and step.part not in used:
            name = outline.parts[step.part]
            if meant := _meant(name, others):
                fix = f"did you mean {meant}? If not, call it burnt"
                outline.fail(step.node, f"nothing reads the part {name}; {fix}")


def refuse_misspelt_variables(outline: Outline, mentions: Iterable[str]) -> None:
    """An unread variable may be there to split the results. `mentions` are the options' texts."""
    names = [node for node in outline.nodes if isinstance(node, ast.Name)]
    read = {node.id.lower() for node in names if isinstance(node.ctx, ast.Load)}
    read.update(word for text in mentions for word in re.findall(r"\w+", text.lower()))
    targets = [node for node in names if isinstance(node.ctx, ast.Store)]
    others = [node.id for node in targets if node.id.lower() in read]
    counters = {node.target for node in outline.nodes if isinstance(node, ast.For)}
    for node in targets:
        is_unread = node.id.lower() not in read and node not in counters
        if is_unread and (meant := _meant(node.id, others)):
            fix = f"did you mean {meant}? If not, give it a name that differs more"
            outline.fail(node, f"nothing reads the variable {node.id}; {fix}")


def _meant(name: str, others: Iterable[str]) -> str | None:
    """One that differs only in the order of its letters, or by one letter more or less."""
    own = Counter(name.lower())
    for other in others:
        letters = Counter(other.lower())
        extra = (own - letters) + (letters - own)
        # Seats such as player1 and player2 are no slips of each other.
        is_numbered = name[-1].isdigit() or other[-1].isdigit()
        if min(len(name), len(other)) > 2 and extra.total() <= 1 and not is_numbered:
            return other
    return None


def short_hand_notes(
    outline: Outline, rules: SettledRules, asked: Mapping[Category, Collection[frozenset[int]]]
) -> Iterator[str]:
    """In games of three cards, people take a flush or a straight to be three cards long."""
    for category, choices in asked.items():
        sizes = [most_cards_in(outline, parts) for parts in choices]
        if None in sizes:
            continue
        size = max(size or 0 for size in sizes)
        if form := shorter_form(category, size, rules):
            yield (
                f"No game has a {category}: the usual one needs {usual_length(rules)} cards. "
                f'For {size}, define your own as "{form}".'
            )


def refuse_other_order(outline: Outline, rule: Source) -> None:
    """Where a script ranks hands its own way, a plain strength in a rule ranks them wrongly."""
    orders = {_order_of(call) for call in outline.calls("strength")}
    if len(orders) != 1 or None in orders:
        return
    for node in ast.walk(rule.tree):
        if isinstance(node, ast.Call) and name_called(node) == "strength" and not _order_of(node):
            raise InputError(
                "the script ranks hands in its own order, and this strength does not; "
                f"add order={orders.pop()} to each strength",
                field=rule.field,
                span=rule.span(node),
            )


def _order_of(call: ast.Call) -> str | None:
    orders = (keyword.value for keyword in call.keywords if (keyword.arg or "").lower() == "order")
    return next(map(ast.unparse, orders), None)
