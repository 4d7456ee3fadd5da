"""The language of several hands, read the slow way, and seeded random questions in it."""

import ast
import copy
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from tests.reference import categories
from tests.reference.categories import CATEGORIES
from tests.reference.question_strategies import COMPARISONS, Questions
from tests.reference.questions import ACE, RANKS, Card, Interpreter, keywords, lacks, picks

MEASURES = ("count", "sum", "highest", "distinct")
NO_HAND = (-1, [])


def in_no_part(cards):
    """No order asks about the parts, so without them far more plays are the same."""
    own = (card._replace(tags=tuple(set(card.tags) & {"land", "ramp"})) for card in cards)
    return tuple(sorted(own, key=repr))


class Bound(ast.NodeTransformer):
    """Puts its value in place of each measure within a test of a card."""

    def __init__(self, interpreter, hand):
        self.interpreter, self.hand = interpreter, hand

    def visit_keyword(self, node):
        return node

    def visit_Call(self, node):
        if node.func.id in MEASURES:
            return ast.Constant(self.interpreter.value(node, self.hand))
        return self.generic_visit(node)


class Referee(Interpreter):
    """`definitions` may be asked of some cards, as the categories may."""

    def __init__(self, deck, rules, definitions):
        super().__init__(deck, rules)
        self.definitions = definitions
        self.ranking = categories.ranking(rules)
        self.of_play, self.value = cache(self.of_play), cache(self.value)

    def value(self, node, of):
        match node:
            case ast.BinOp(left, ast.Div(), right):
                top, bottom = self.value(left, of), self.value(right, of)
                return Fraction(top) / bottom if not lacks((top, bottom)) else top
            case ast.Name(name) if name in self.definitions:
                return self.value(self.parse(self.definitions[name]), of)
            case ast.Call(ast.Name("strength"), args):
                return self.strength(args, keywords(node).get("order"), of)
            case ast.Call(ast.Name("best"), args) if self.are_groups(args):
                level, _ = self.strength(args, None, of)
                return "nothing" if level < 0 else self.ranking[-level]
            case ast.Call(ast.Name(name), [test]) if name in (
                *CATEGORIES,
                "best",
                *self.definitions,
            ):
                return self.value(self.parse(name), self.passing(test, of))
            case ast.Call(ast.Name(name), args) if name in (*MEASURES, "has"):
                bound = [Bound(self, of).visit(copy.deepcopy(arg)) for arg in args]
                text = ast.unparse(ast.Call(node.func, bound, node.keywords))
                return self.measure(self.parse(text), of)
        return super().value(node, of)

    def passing(self, test, hand):
        return tuple(card for card in hand if self.of_card(test, card))

    def are_groups(self, args):
        return any(isinstance(arg, ast.Call) and arg.func.id in ("cards", "set") for arg in args)

    def strength(self, args, order, hand):
        if isinstance(args[0], ast.Constant):
            cards = [Card(RANKS[text[0]], text[1]) for text in args[0].value.split()]
            choices = [cards]
        elif self.are_groups(args):
            choices = self.made(args, hand, ())
        else:
            cards = self.passing(args[0], hand)
            plays = combinations(cards, min(5, len(cards)))
            choices = (become for play in plays for become in product(*map(self.forms, play)))
        return max((self.of_play(in_no_part(play), order) for play in choices), default=NO_HAND)

    def made(self, groups, cards, set_ranks):
        """Every way to make the groups, as the cards that have been chosen have become."""
        if not groups:
            yield ()
            return
        group, *others = groups
        size, test = group.args
        for picked, left in picks(cards, size.value):
            for become in product(*map(self.forms, picked)):
                ranks = {card.rank for card in become}
                is_set = group.func.id == "set"
                if is_set and (None in ranks or len(ranks) > 1 or ranks <= set(set_ranks)):
                    continue
                if all(self.of_card(test, card) for card in become):
                    taken = (*set_ranks, *ranks) if is_set else set_ranks
                    yield from ((*become, *rest) for rest in self.made(others, left, taken))

    def of_play(self, cards, order):
        ranks = [card.rank for card in cards if card.rank]
        if order is None:
            best = self.word("best", cards)
            level = len(self.ranking) - self.ranking.index(best)
            high = replace(self.rules, low_ace=False)
            is_low = best in ("straight", "straight_flush") and "straight" not in (
                categories.contained([card.printed for card in cards], high)
            )
        else:
            fits = [self.holds(question, cards) for question in order.elts]
            level = len(fits) - fits.index(True) if True in fits else 0
            is_run = sorted(ranks) == [*range(2, len(cards) + 1), ACE]
            is_low = self.rules.low_ace and is_run and len(cards) >= 3
        ranks = [1 if is_low and rank == ACE else rank for rank in ranks]
        copies = Counter(ranks)
        return level, sorted(ranks, key=lambda rank: (copies[rank], rank), reverse=True)


class DealQuestions(Questions):
    """Makes valid questions about the parts of a deal."""

    def __init__(self, random, deck, parts):
        super().__init__(random, deck, parts)
        self.parts = parts
        self.plain = plain = Questions(random, deck)
        self.definitions = {"big": plain.test(0), "size": plain.measure(0)}

    def some_parts(self):
        return " or ".join(self.random.sample(self.parts, self.random.choice([1, 1, 1, 2])))

    def groups(self):
        first, second = self.random.sample(self.parts, 2)
        return self.pick(
            f"cards(1, {first}), cards({self.pick(1, 2)}, {second})",
            f"cards(2, {first} or {second}), cards(1, {self.pick(first, 'red')})",
            f"set(2, {first} or {second})",
        )

    def showdown(self):
        order = self.pick("", "", ", order=(has(run(3)), most(suit) >= 2, pair)", ", order=(big,)")

        def strength():
            typed = f'"{self.pick("Qs 3h 2d", "As 2s 3d", "9c 9d")}"'
            return f"strength({self.pick(*[self.some_parts] * 4, self.groups, typed)}{order})"

        others = self.pick(
            strength, lambda: f"{self.pick('min', 'max')}({strength()}, {strength()})"
        )
        return f"(strength({self.some_parts()}{order}) {self.pick(*COMPARISONS)} {others})"

    def part_number(self):
        parts, number = self.some_parts(), self.pick(*self.numbers)
        inner = self.pick(f"count({self.some_parts()})", "highest(rank)", "count(red) + 5")
        return self.pick(
            f"sum({number}, {parts})",
            f"highest({number}, {parts})",
            f"count(({parts}) and {self.plain.card_test(0)})",
            f"distinct(suit, {parts})",
            f"size({parts})",
            f"(sum({number}, {parts}) / {self.pick(2, 3, 'count()', '(1 + count(red))')})",
            f"count(({parts}) and {number} {self.pick(*COMPARISONS)} {inner})",
        )

    def part_test(self, depth=1):
        pick, number = self.pick, self.part_number
        if depth and self.random.random() < 0.4:
            return f"({self.part_test(0)} {pick('and', 'or')} {self.part_test(0)})"
        return pick(
            *[self.showdown] * 4,
            lambda: f"({number()} {pick(*COMPARISONS)} {number()})",
            lambda: f"({number()} {pick('<', '>=')} {pick('min', 'max')}({number()}, {number()}))",
            lambda: f"{pick('pair', 'flush', 'straight', 'big')}({self.some_parts()})",
            lambda: f"has(cards(2, rank >= highest(rank, {self.some_parts()})))",
        )

    def question(self):
        return self.pick(
            *[self.part_test] * 4,
            self.part_number,
            lambda: f"({self.showdown()} - {self.showdown()})",
            lambda: f"best({self.pick(self.some_parts, self.groups)})",
        )
