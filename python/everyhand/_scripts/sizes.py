"""What a script's text alone tells of the cards in its parts."""

import ast
from collections.abc import Collection
from math import prod

from everyhand._base.values import plain_name
from everyhand._scripts.outline import Outline, name_called
from everyhand._scripts.steps import DECK


def most_cards_dealt(outline: Outline) -> int | None:
    """The most cards that a measure can see, if the script spells that out in plain numbers."""
    keywords = (keyword for call in outline.calls("move", "pick") for keyword in call.keywords)
    targets = {keyword.value for keyword in keywords if keyword.arg == "to"}
    if any(_names_deck(node) and node not in targets for node in outline.nodes):
        return None
    return _dealt_to(outline, range(len(outline.parts)))


def most_cards_in(outline: Outline, parts: Collection[int]) -> int | None:
    """The same for some parts together."""
    if DECK in parts:
        return None
    if any(part in parts and name_called(call) != "deal" for call, part in outline.gifts):
        return most_cards_dealt(outline)
    return _dealt_to(outline, parts)


def first_lines_with_cards(outline: Outline) -> dict[int, int]:
    """For each part, a line above which it is empty in every game."""
    found = {DECK: 1}
    for call, part in outline.gifts:
        start, *_ = *outline.loops_around(call.lineno), call
        found.setdefault(part, start.lineno)
    return found


def _names_deck(node: ast.AST) -> bool:
    match node:
        case ast.Name(id=word) | ast.Constant(value=str(word)):
            return plain_name(word) == "deck"
    return False


def _dealt_to(outline: Outline, parts: Collection[int]) -> int | None:
    total = 0
    for call in outline.calls("deal"):
        keywords = (each for each in call.keywords if outline.part_named(each.arg or "") in parts)
        repeats = list(map(_rounds, outline.loops_around(call.lineno)))
        for size in (_literal(keyword.value) for keyword in keywords):
            if size is None or None in repeats:
                return None
            total += size * prod(max(times or 0, 1) for times in repeats)
    return total


def _rounds(loop: ast.For | ast.While) -> int | None:
    match loop:
        case ast.For(iter=ast.Call(args=[end])):
            return _literal(end)
    return None


def _literal(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, int) else None
