"""Reads `strength`, by which hands are compared, and `best` of some groups."""

import ast
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from everyhand._base.errors import InputError
from everyhand._base.work import Run
from everyhand._cards.card import Card, in_order
from everyhand._cards.notation import read_cards
from everyhand._questions import patterns
from everyhand._questions.patterns import Patterns
from everyhand._questions.syntax import Source
from everyhand._questions.values import Measured, Typed, Word

if TYPE_CHECKING:
    from everyhand._questions.reader import Definition, Reader

# A strength spells no more ranks than this.
_MOST_CHOSEN = 16


class Order(NamedTuple):
    """An `order=` as it was written, so that a typed hand can be ranked by it too."""

    node: ast.expr
    source: Source
    definitions: Mapping[str, "Definition"]


def strength(
    reader: "Reader", node: ast.Call, args: Sequence[ast.expr], order: ast.expr | None
) -> Measured:
    reader.words.require_ranks("strength")
    tests = () if order is None else _tests_of(reader, order)
    if order is not None:
        reader.orders[tests] = Order(order, reader.source, reader.definitions)
    values = [reader.visit(arg) for arg in args]
    if len(args) == 1 and (cards := _typed_hand(reader, values[0])):
        return _of_typed_hand(reader, cards, tests)
    if len(args) > 1 or any(isinstance(value, Patterns) for value in values):
        groups = list(map(reader.as_group, values, args))
        return Measured(
            reader.program.strength(_joined(reader, groups), tests), "strength", order=tests
        )
    mask = reader.whole_cards(args[0]) if args else reader.scope
    reader.matches.add_measure(reader.source.of(node), mask)
    return Measured(reader.program.strength(mask, tests), "strength", order=tests)


def best_of_groups(reader: "Reader", groups: Sequence[Patterns]) -> Measured:
    reader.words.require_ranks("best")
    code = reader.measures.category_of(reader.program.strength(_joined(reader, groups), ()))
    return Measured(code, "text", measure="best")


def _joined(reader: "Reader", groups: Sequence[Patterns]) -> Patterns:
    if any(group.is_open for group in groups):
        raise InputError("here, cards needs its number of cards; write cards(2, ...)")
    whole = patterns.all_of([(1, group) for group in groups], reader.most_cards)
    if whole.most_cards > _MOST_CHOSEN:
        raise InputError(f"a strength is of at most {_MOST_CHOSEN} cards; use smaller groups")
    return whole


def _tests_of(reader: "Reader", order: ast.expr) -> tuple[int, ...]:
    questions = order.elts if isinstance(order, ast.Tuple | ast.List) else [order]
    if isinstance(order, ast.Name) and (definition := reader.definitions.get(order.id.lower())):
        with reader.reading(definition.source, definition.earlier):
            return _tests_of(reader, definition.source.tree)
    if not questions:
        reader.fail(order, "the order is empty; list its questions, strongest first")
    return tuple(map(reader.of_chosen_cards, questions))


def _typed_hand(reader: "Reader", value: object) -> tuple[Card, ...] | None:
    """One card in quotes is a test, as everywhere else."""
    if not isinstance(value, Word) or not value.is_quoted or len(value.text) < 4:
        return None
    if reader.words.own(value.text, is_quoted=True) is not None:
        return None
    with suppress(InputError):
        cards = in_order(read_cards(value.text, reader.forms.job.deck.cards))
        return cards if len(cards) > 1 else None
    if len(value.text.split()) > 1 and reader.words.other(value.text, is_quoted=True) is None:
        # Its own error names the card at fault.
        read_cards(value.text, reader.forms.job.deck.cards)
    return None


def _of_typed_hand(reader: "Reader", cards: tuple[Card, ...], tests: tuple[int, ...]) -> Measured:
    """The cards need not be in the deck, so they are judged as a pile of their own."""
    job = reader.forms.job
    if low := [card for card in cards if card.rank_label and card.rank_label not in job.ranks]:
        raise InputError(f"these rules have no {low[0]}; use a card of the deck's ranks")
    pile = replace(job, pile=cards, held=(), known=(), rules=replace(job.rules, deal=()))
    own = type(reader)(pile, len(cards))
    own_tests: tuple[int, ...] = ()
    if tests:
        order = reader.orders[tests]
        with own.reading(order.source, order.definitions):
            own_tests = _tests_of(own, order.node)
    query = own.program.constant(1), [own.program.strength(own.scope, own_tests)]
    engine = own.program.compiled([query[0], *query[1]])
    [([value], _, _)] = engine.sample(query, [len(cards)], (0, 1, 0), Run.of(threads=1))
    return Measured(reader.program.constant(value), "strength", order=tests, typed_hand=cards)


def comparable(reader: "Reader", values: Sequence[Typed]) -> Sequence[Typed]:
    """Strengths go only with strengths in the same order. A typed hand takes that of the others."""
    strengths = [value for value in values if value.type == "strength"]
    if not strengths:
        return values
    if len(strengths) < len(values):
        raise InputError(
            'a strength goes only with another, such as strength("Qs 3h 2d"); for a category, '
            "write best(mine) >= flush"
        )
    measured = [value for value in values if isinstance(value, Measured)]
    orders = {value.order for value in measured if value.order or not value.typed_hand}
    if len(orders) > 1:
        raise InputError("these strengths are in different orders; give each the same order=")
    order = orders.pop() if orders else ()
    return [
        value if value.order == order else _of_typed_hand(reader, value.typed_hand, order)
        for value in measured
    ]
