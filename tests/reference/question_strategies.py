"""Seeded random decks and questions, in the terms of the reference."""

from tests.reference.categories import CATEGORIES, Rules
from tests.reference.questions import LETTERS, RANKS, SUITS, Card, Interpreter

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def random_rules(random):
    return Rules(
        random.choice(["balatro", "balatro", "poker"]),
        four_fingers=random.random() < 0.3,
        shortcut=random.random() < 0.2,
        smeared=random.random() < 0.2,
        low_ace=random.random() < 0.8,
    )


def random_deck(random, size):
    """Cards from a few ranks and suits: a small deck of any cards would seldom make a group."""
    start = random.choice([random.randrange(13), 9, 11, 12])
    ranks = [*RANKS.values(), *RANKS.values()][start : start + random.choice([2, 3, 4, 5, 7])]
    suits = random.sample(random.choice(["shdc"] * 5 + ["shdcuv"]), random.randint(1, 4))
    has_tags, has_points = random.random() < 0.4, random.random() < 0.4
    kinds = ["wild"] * random.choice([0, 0, 1, 2]) + ["stone"] * random.choice([0, 0, 0, 1, 2])
    kinds += ["joker"] * random.choice([0, 0, 0, 1, 1, 1, 2])

    def card(kind):
        tags = tuple(tag for tag in ("land", "ramp") if has_tags and random.random() < 0.4)
        points = random.choice([None, -2, 0, 1, 1, 5]) if has_points else None
        if kind in ("joker", "stone"):
            return Card(kind=kind, tags=tags, points=points)
        return Card(random.choice(ranks), random.choice(suits), kind, tags, points)

    cards = [card(kind) for kind in [*kinds, *["plain"] * size][: size - 1]]
    # A third joker would take the reference minutes.
    copied = [each for each in cards if each.kind != "joker"]
    return [*cards, random.choice([random.choice(copied), card("plain")])]


def written(card):
    """As the package reads it."""
    tags = f':tags="{",".join(card.tags)}"' * bool(card.tags)
    return card.printed + tags + f":points={card.points}" * (card.points is not None)


class Questions:
    """Makes valid questions about a deck, which may be dealt into `parts`."""

    def __init__(self, random, deck, parts=()):
        self.random = random
        self.ranks = sorted({card.rank for card in deck if card.rank}) or [2]
        self.tags = sorted({tag for card in deck for tag in card.tags}) + list(parts)
        self.cards = [c.printed[:2] for c in deck if c.rank] or ["As"]
        self.numbers = ["rank"] + ["points"] * any(card.points is not None for card in deck)
        self.answer = Interpreter(deck, Rules("balatro")).answer
        self.dealt = [c._replace(tags=(*c.tags, part)) for c in deck for part in parts] or deck
        self.jokers = sum(card.kind == "joker" for card in deck)

    def pick(self, *choices):
        """One of the choices, called if it is a function."""
        choice = self.random.choice(choices)
        return str(choice() if callable(choice) else choice)

    def call(self, name, *args, **options):
        """`options` has, for each keyword, its chance and what makes its value."""
        given = [f"{k}={make()}" for k, (p, make) in options.items() if self.random.random() < p]
        return f"{name}({', '.join([*filter(None, args), *given])})"

    def card_test(self, depth=1):
        pick, rank = self.pick, self.random.choice(self.ranks)
        if depth and self.random.random() < 0.35:
            a, b = self.card_test(depth - 1), self.card_test(depth - 1)
            both = f"({a} and {b})" if self.some_card_passes(f"{a} and {b}") else a
            return pick(both, f"({a} or {b})", f"({a} or {b})", f"(not {a})")
        return pick(
            pick(*SUITS),
            pick("red", "black", "face", "A", "K"),
            pick("wild", "joker", "stone", f'"{pick(*self.cards)}"'),
            pick(*self.tags or ["red"]),
            pick(*self.tags or ["black"]),
            f"(rank {pick(*COMPARISONS)} {LETTERS[rank] if rank > 10 else rank})",
            f"({rank - 1} <= rank < {rank + 2})",
            f"(suit {pick('in', 'not in')} ({pick(*SUITS)}, {pick(*SUITS)}))",
            pick(f"(suit != {pick(*SUITS)})", "(colour == red)", f"(rank in (2, {rank}, A))"),
            lambda: f"({self.card_number(0)} + 0 {pick(*COMPARISONS)} {pick(0, 1, 2, rank)})",
            lambda: f"({self.card_number(0)} {pick(*COMPARISONS)} {pick(2, 5, rank)})",
        )

    def some_card_passes(self, test):
        """A test that no card could pass is refused."""
        return any(self.answer(f"count({test})", [card]) for card in self.dealt)

    def card_number(self, depth=1):
        pick, number = self.pick, self.pick(*self.numbers)
        simple = [number, number, f"({number} % {pick(2, 3)})", f"({number} // 3)"]
        simple += [f"min({number}, 10)", f"max({number} - 10, 0)", f"abs({number} - 8)"]
        return pick(
            *simple,
            *[
                lambda: f"(-{number})",
                lambda: f"({number} {pick('+', '-', '*')} {self.card_number(0)})",
                lambda: (
                    f"({pick(1, 11, number)} if {self.card_test(0)} else {self.card_number(0)})"
                ),
                lambda: f"({pick(2, number)} + (not {self.card_test(0)}))",
            ]
            * depth,
        )

    def key(self, test="{}"):
        def single():
            return self.pick(
                "rank",
                "suit",
                "suit",
                "colour",
                self.card_number,
                lambda: test.format(self.card_test()),
            )

        first, second = single(), single()
        return self.pick(first, first, first, "rank", "suit", f"({first}, {second})")

    def narrowing(self):
        return self.pick("", "", self.card_test)

    def ace(self):
        return self.pick('"both"', '"high"', '"low"', '"wrap"')

    def where(self, depth):
        """Simpler with jokers, since the reference asks it of 52 cards for each."""
        if self.jokers > 1:
            return f"(sum({self.card_number()}) {self.pick(*COMPARISONS)} {self.pick(2, 9, 20)})"
        return self.test(0 if self.jokers else depth)

    def simple_group(self, depth, largest, is_sized=True):
        name = self.pick("cards", "set", "run") if is_sized else "cards"
        return self.call(
            name,
            str(self.random.randint(1, largest)) if is_sized else "",
            self.narrowing(),
            same=(0.3, self.key),
            different=(0.2, self.key),
            ace=(0.5 * (name == "run"), self.ace),
            where=(0.25 * bool(depth), lambda: self.where(depth - 1)),
        )

    def group(self, depth, largest):
        def simple(largest=largest):
            return self.simple_group(depth, largest)

        return self.pick(
            *[simple] * 5,
            lambda: f"({simple()} or {simple()})",
            lambda: f"{self.pick(2, 2, 3)} * {simple(2)}",
            lambda: f"2 * ({simple(2)} or {simple(2)})",
        )

    def has(self, depth):
        number = self.random.choice([1, 1, 2, 2, 3])
        groups = [self.group(depth, 4 if number == 1 else 2) for _ in range(number)]
        return self.call("has", *groups, same=(0.25, self.key))

    def measure(self, depth):
        call, pick = self.call, self.pick
        return pick(
            lambda: call("count", pick("", self.card_test, self.card_test, self.card_test)),
            lambda: call(
                "sum", self.card_number(), self.narrowing(), top=(0.4, lambda: pick(1, 2, 3))
            ),
            lambda: call("highest", self.card_number(), self.narrowing()),
            lambda: f"min({call('lowest', self.card_number(), self.narrowing())}, 99)",
            lambda: call("distinct", self.key("(1 if {} else 0)"), self.narrowing()),
            lambda: call("most", self.key("(1 if {} else 0)"), self.narrowing()),
            lambda: call(
                "longest_run", self.narrowing(), same=(0.4, self.key), ace=(0.5, self.ace)
            ),
            lambda: call(
                "ways",
                pick(
                    self.group(depth, 3), self.group(depth, 3), self.simple_group(depth, 0, False)
                ),
            ),
        )

    def number(self, depth):
        pick = self.pick
        if not depth or self.random.random() < 0.55:
            return self.measure(depth)
        a, b = self.number(depth - 1), pick(lambda: self.number(depth - 1), 2, 3, -2)
        return pick(
            f"({a} {pick('+', '-', '*')} {b})",
            f"({a} {pick('//', '%')} {pick(2, 3, -2)})",
            f"({a} {pick('//', '%')} {b} if {b} != 0 else 7)",
            f"{pick('min', 'max')}({a}, {b})",
            pick(f"abs({a} - {b})", f"(-{a})", f"({b} - {a})"),
            lambda: f"({a} if {self.test(depth - 1)} else {b})",
            lambda: f"({a} + {self.test(depth - 1)})",
        )

    def test(self, depth):
        pick = self.pick
        bound = pick(0, 1, 1, 2, 2, 3, 4, *self.random.choices(self.ranks), 20)
        return pick(
            *[lambda: self.has(depth)] * 4,
            *[lambda: f"({self.number(depth)} {pick(*COMPARISONS)} {bound})"] * 2,
            lambda: f"({self.number(depth)} {pick(*COMPARISONS)} {self.number(0)})",
            lambda: pick(f"(1 <= {self.number(0)} < 3)", f"({self.number(0)} in (0, 2, {bound}))"),
            lambda: pick(
                pick(*CATEGORIES[2:]),
                pick("pair", "straight", "flush", '(best == "pair")'),
                f'(shape({self.key()}) in ("2-1", "1-1", "2-1-1", "2-2", "3-1-1"))',
            ),
            *[
                lambda: f"({self.test(depth - 1)} {pick('and', 'or')} {self.test(depth - 1)})",
                lambda: f"(not {pick(self.test(depth - 1), self.number(0))})",
            ]
            * bool(depth),
        )

    def question(self):
        return self.pick(
            *[lambda: self.test(self.random.choice([1, 1, 2]))] * 5,
            *[lambda: self.number(self.random.choice([1, 1, 2]))] * 5,
            lambda: self.pick("best", *[self.call("shape", self.key(), self.narrowing())] * 2),
        )
