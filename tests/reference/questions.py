"""The question language, read the slow and obvious way: one hand at a time, trying everything.

Nothing here comes from the package. Questions must be valid, and about the usual thirteen ranks.
"""

import ast
import math
import operator
from collections import Counter
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from tests.reference import categories
from tests.reference.categories import CATEGORIES

RANKS = dict(zip("23456789TJQKA", range(2, 15), strict=True))
ACE = RANKS["A"]

SUITS = {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c"}
COLOURS = {"s": "black", "c": "black", "h": "red", "d": "red"}
LETTERS = {rank: letter for letter, rank in RANKS.items()}
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda value, values: value in values,
    ast.NotIn: lambda value, values: value not in values,
}
FUNCTIONS = {"min": min, "max": max, "abs": abs}
EVERY_CARD = ast.Constant(True)


class Card(NamedTuple):
    """`kind` is plain, wild, joker or stone. A card is `fixed` once it has adapted."""

    rank: int | None = None
    suit: str | None = None
    kind: str = "plain"
    tags: tuple = ()
    points: int | None = None
    fixed: bool = False

    @property
    def adapts(self):
        return self.kind in ("wild", "joker") and not self.fixed

    @property
    def printed(self):
        if self.rank is None:
            return self.kind
        return LETTERS[self.rank] + self.suit + ":wild" * self.adapts


class Blank:
    """An empty cell, which is 0 only in + and -."""

    def __bool__(self):
        return False


BLANK = Blank()


def lacks(value):
    if isinstance(value, tuple):
        return any(map(lacks, value))
    return value is None or value is BLANK


def keywords(call):
    return {keyword.arg: keyword.value for keyword in call.keywords}


def picks(cards, size):
    """Each way to take `size` of the cards, with those left."""
    for places in combinations(range(len(cards)), size):
        left = tuple(card for place, card in enumerate(cards) if place not in places)
        yield tuple(cards[place] for place in places), left


class Interpreter:
    """Answers questions about hands from `deck`."""

    def __init__(self, deck, rules):
        self.deck, self.rules = deck, rules
        self.ranks = list(range(6 if rules.rule_set == "short-deck" else 2, ACE + 1))
        self.suits = sorted({*"shdc", *(card.suit for card in deck if card.suit)})
        self.parse = cache(lambda text: ast.parse(text, mode="eval").body)
        self.forms, self.readings = cache(self.forms), cache(self.readings)
        self.of_card, self.measure = cache(self.value), cache(self.measure)

    def answer(self, question, hand):
        return self.value(self.parse(question), tuple(hand))

    def value(self, node, of):
        """Of a `Card`, or of a hand. None stands for a value that a card lacks."""
        match node:
            case ast.Constant(str(word)) | ast.Name(word):
                return self.word(word, of)
            case ast.Constant(number):
                return number
            case ast.Tuple(items):
                return tuple(self.value(item, of) for item in items)
            case ast.BoolOp(op, items):
                return (all if isinstance(op, ast.And) else any)(self.value(i, of) for i in items)
            case ast.UnaryOp(ast.Not(), item):
                return not self.value(item, of)
            case ast.UnaryOp(ast.USub(), item):
                return self.apply(operator.neg, [item], of)
            case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
                terms = [self.value(left, of), self.value(right, of)]
                terms = [0 if term is BLANK else term for term in terms]
                return None if None in terms else OPERATORS[type(op)](*terms)
            case ast.BinOp(left, op, right):
                return self.apply(OPERATORS[type(op)], [left, right], of)
            case ast.IfExp(test, yes, no):
                return self.value(yes if self.value(test, of) else no, of)
            case ast.Compare(first, ops, rest):
                sides = (self.compared(side, of) for side in (first, *rest))
                left = next(sides)
                for op, right in zip(ops, sides, strict=True):
                    if lacks(left) or lacks(right) or not OPERATORS[type(op)](left, right):
                        return False
                    left = right
                return True
            case ast.Call(ast.Name(name), items) if name in FUNCTIONS:
                return self.apply(FUNCTIONS[name], items, of)
        return self.measure(node, of)

    def apply(self, function, nodes, of):
        values = tuple(self.value(node, of) for node in nodes)
        if lacks(values):
            return None if None in values else BLANK
        return function(*values)

    def compared(self, node, of):
        """In a comparison, a word such as `hearts` or `J` is that value, and not a test."""
        match node:
            case ast.Tuple(items):
                return tuple(self.compared(item, of) for item in items)
            case ast.Constant(str(text)):
                return text
            case ast.Name(word) if word in (*RANKS, *SUITS, "red", "black"):
                return (RANKS | SUITS).get(word, word)
        return self.value(node, of)

    def word(self, word, of):
        if not isinstance(of, Card):
            found = categories.contained([card.printed for card in of], self.rules)
            best = min(found, key=categories.ranking(self.rules).index)
            return {"best": best, **{name: name in found for name in CATEGORIES}}[word]
        colour = COLOURS.get(of.suit)
        points = BLANK if of.points is None else of.points
        values = {"rank": of.rank, "suit": of.suit, "colour": colour, "points": points}
        if word in values:
            return values[word]
        if word in (*SUITS, "red", "black") and of.kind == "wild" and of.adapts:
            return True
        if word == "face":
            return of.rank in (11, 12, 13)
        rank = LETTERS.get(of.rank, "")
        return SUITS.get(word, word) in (
            rank,
            of.suit,
            f"{rank}{of.suit}",
            colour,
            of.kind,
            *of.tags,
        )

    def measure(self, call, hand):
        name, args, options = call.func.id, call.args, keywords(call)
        if name == "has":
            return any(self.can_make(g, hand, options.get("same")) for g in self.choices(args))
        if name == "ways":
            subsets = (cards for n in range(len(hand)) for cards in combinations(hand, n + 1))
            choices = self.choices(args)
            return sum(
                any(self.can_make(groups, cards, None, use_all=True) for groups in choices)
                for cards in subsets
            )
        if name in ("most", "longest_run"):
            given = [ast.unparse(each) for each in (*args, *call.keywords)]
            if name == "most":
                given = [*given[1:], f"same={given[0]}"]
            question = f"has({'cards' if name == 'most' else 'run'}(%d, {{}}))"
            asked = ((question % n).format(", ".join(given)) for n in range(1, len(hand) + 1))
            return max((n for n, text in enumerate(asked, 1) if self.answer(text, hand)), default=0)
        key, test, *_ = [*[EVERY_CARD] * (name == "count"), *args, EVERY_CARD]
        values = [self.of_card(key, card) for card in hand if self.of_card(test, card)]
        values = sorted((value for value in values if not lacks(value)), reverse=True)
        match name:
            case "count" | "sum":
                return sum(values[: options["top"].value] if options else values)
            case "highest":
                return int(max(values, default=0))
            case "lowest":
                return int(min(values)) if values else math.inf
            case "distinct":
                return len(set(values))
            case "shape":
                return "-".join(str(size) for _, size in Counter(values).most_common())
        raise ValueError(f"no measure is called {name}")

    def choices(self, nodes):
        """Every list of simple groups that would do for all of `nodes`."""
        if len(nodes) != 1:
            each = product(*(self.choices([node]) for node in nodes))
            return [[group for groups in lists for group in groups] for lists in each]
        match nodes[0]:
            case ast.BoolOp(ast.Or(), items):
                return [groups for item in items for groups in self.choices([item])]
            case ast.BinOp(ast.Constant(times), ast.Mult(), item):
                return self.choices([item] * times)
        return [nodes]

    def can_make(self, groups, cards, same, use_all=False, shared=None, set_ranks=()):
        if not groups:
            return not (use_all and cards)
        group, *others = groups
        is_sized = group.args and type(getattr(group.args[0], "value", None)) is int
        return any(
            self.can_make(others, left, same, use_all, value, (*set_ranks, rank))
            for picked, left in picks(cards, group.args[0].value if is_sized else len(cards))
            for value, rank in self.readings(group, bool(is_sized), picked, same)
            if shared in (None, value) and (rank is None or rank not in set_ranks)
        )

    def readings(self, group, is_sized, cards, same):
        """For each way in which `cards` are the group: their value of `same`, and a set's rank."""
        test, *_ = [*group.args[is_sized:], EVERY_CARD]
        name, options, found = group.func.id, keywords(group), set()
        forms = [[form for form in self.forms(card) if self.of_card(test, form)] for card in cards]
        for become in product(*forms):
            ranks = [card.rank for card in become]
            if name == "set" and (None in ranks or len(set(ranks)) > 1):
                continue
            if name == "run" and not self.is_run(ranks, options.get("ace")):
                continue
            if not all(self.distinct(key, become) == 1 for key in (same, options.get("same"))):
                continue
            if key := options.get("different"):
                members = key.elts if isinstance(key, ast.Tuple) else [key]
                if any(self.distinct(member, become) != len(become) for member in members):
                    continue
            reading = (
                self.of_card(same or EVERY_CARD, become[0]),
                ranks[0] if name == "set" else None,
            )
            if reading not in found and self.holds(options.get("where", EVERY_CARD), become):
                found.add(reading)
        return found

    def distinct(self, key, cards):
        """How many values the cards have, or None if one of them has none."""
        values = {self.of_card(key or EVERY_CARD, card) for card in cards}
        return None if any(map(lacks, values)) else len(values)

    def holds(self, where, cards):
        try:
            return self.value(where, cards)
        except ZeroDivisionError:
            return False

    def is_run(self, ranks, ace):
        if None in ranks or len(set(ranks)) < len(ranks):
            return False
        high, low = self.ranks, [ACE, *self.ranks[:-1]]
        orders = {"high": [high], "low": [low], "both": [high, low], "wrap": [high * 2]}
        return any(
            sorted(order[start : start + len(ranks)]) == sorted(ranks)
            for order in orders[ace.value if ace else "both" if self.rules.low_ace else "high"]
            for start in range(len(order))
        )

    def forms(self, card):
        """Every card that this one can become. A joker gains the tags and points of its card."""
        if not card.adapts:
            return [card]
        if card.kind == "wild":
            return [card._replace(suit=suit, fixed=True) for suit in self.suits]
        forms = []
        for rank, suit in product(self.ranks, self.suits):
            twins = {(c.tags, c.points) for c in self.deck if (c.rank, c.suit) == (rank, suit)}
            for tags, points in twins or [((), None)]:
                own = not tags and points is None
                details = (*card.tags, *tags), card.points if own else points
                forms.append(Card(rank, suit, card.kind, *details, fixed=True))
        return forms


def deals(cards, parts):
    """Every way to fill the parts. Each card gets the name of its part as a tag."""
    if not parts:
        yield ()
        return
    (name, size), *others = parts
    for picked, left in picks(cards, size):
        named = tuple(card._replace(tags=(*card.tags, name)) for card in picked)
        yield from ((*named, *rest) for rest in deals(left, others))
