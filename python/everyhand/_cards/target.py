"""Reads what a command aims at: a category, a category or better, or a yes-or-no question."""

import re
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import choose, near_miss, plain_name
from everyhand._cards.category import Category
from everyhand._cards.rules import SettledRules

_USUAL = {plain_name(str(category)): category for category in Category}
_QUOTED = r""""[^"]*"|'[^']*'"""
# `full-house` and `Full House`, longest first so that a straight flush stays whole.
_SPELLINGS = "|".join(
    str(category).replace("_", "[ _-]?")
    for category in sorted(Category, key=lambda c: -len(str(c)))
)
_CATEGORY = re.compile(rf"({_QUOTED})|\b(?:{_SPELLINGS})\b", re.IGNORECASE)
# A plus that has nothing to add.
_OR_BETTER = re.compile(
    rf"({_QUOTED})|\b(\w++)\s*+\+(?=\s*+(?:$|[),]|(?:or|and)\b))", re.IGNORECASE
)
_IN_WORDS = re.compile(r"(?<=\w)(?:\s++or\s++|-or-)better$", re.IGNORECASE)
_ONE_NAME = re.compile(r"(?!.*\b(?:and|or|not|in|if)\b)([\w -]+)(\+?)", re.IGNORECASE)
_MISPLACED_PLUS = "only a category takes a +, as in full-house+, not {}"


class Target(NamedTuple):
    """Either some of the usual categories, any one of which will do, or a question."""

    name: str | None
    # As it was typed, except that a lone name is spelt as the tables have it.
    text: str
    categories: tuple[Category, ...] = ()
    # In the language proper, which has neither `full-house` nor `flush+`.
    question: str = ""

    @classmethod
    def of(cls, category: Category) -> "Target":
        return cls(None, str(category), (category,))

    @property
    def label(self) -> str:
        return self.name or self.text


def read_target(name: str | None, text: str, rules: SettledRules) -> Target:
    """The deck's own categories hide its definitions, which hide the usual categories."""
    if not text:
        raise InputError('the target is empty; write a category or a question, as in "goal=flush"')
    names = _Names(rules)
    own = {plain_name(word) for word, _ in (*rules.define, *rules.categories)}
    # Video poker has a category called `jacks_or_better`.
    if own.isdisjoint(("better", plain_name(text))):
        text = _IN_WORDS.sub("+", text)
    if one := _ONE_NAME.fullmatch(text):
        text = names.spelt(one[1].strip(), is_ranked=bool(one[2])) + one[2]
    question = names.written_out(text)
    if question.endswith("+"):
        raise InputError(_MISPLACED_PLUS.format(quoted(text[:-1])))
    if categories := names.union(question):
        return Target(name, text, categories)
    return Target(name, text, question=question)


class _Names:
    def __init__(self, rules: SettledRules) -> None:
        self._rules = rules
        self._own = {plain_name(name): (name, text) for name, text in rules.categories}
        self._defined = {plain_name(name): name for name, _ in rules.define}

    def spelt(self, word: str, *, is_ranked: bool) -> str:
        known = [name for name, _ in self._own.values()]
        known += [] if is_ranked else self._defined.values()
        known += map(str, reversed(Category))
        if plain_name(word) not in map(plain_name, known) and not near_miss(word, known):
            if is_ranked:
                raise InputError(_MISPLACED_PLUS.format(quoted(word)))
            raise InputError(
                f"unknown category {quoted(word)}; choose from {', '.join(dict.fromkeys(known))}, "
                'or ask a question such as "count(hearts) >= 3"'
            )
        return choose("category", word, {name: name for name in known})

    def written_out(self, text: str) -> str:
        def joined(match: re.Match[str]) -> str:
            return match[1] or re.sub("[ -]", "_", match[0])

        def or_better(match: re.Match[str]) -> str:
            if match[1]:
                return match[1]
            name = self.spelt(match[2], is_ranked=True)
            if plain_name(name) in self._own:
                order = [own for own, _ in self._own.values()]
            else:
                self._check_in_force(_USUAL[plain_name(name)])
                order = list(map(str, self._rules.order))
            return f"({' or '.join(map(self._word, order[: order.index(name) + 1]))})"

        if plain_name(text) in self._own:
            return self._word(self._own[plain_name(text)][0])
        return _OR_BETTER.sub(or_better, _CATEGORY.sub(joined, text))

    def union(self, question: str) -> tuple[Category, ...]:
        """The usual categories, strongest first, if the question only joins some with `or`."""
        flat = re.sub(r"\(([\w ]+)\)(?=\s*(?:$|or\b))", r" \1 ", question)
        names = [plain_name(name) for name in re.split(r"\s+or\s+", flat, flags=re.IGNORECASE)]
        if not all(map(self._is_usual, names)):
            return ()
        categories = [_USUAL[name] for name in names]
        for category in categories:
            self._check_in_force(category)
        return tuple(category for category in self._rules.order if category in categories)

    def _word(self, name: str) -> str:
        """A category's name may start with a digit, which no word of a question can."""
        return name if name.isidentifier() else f"({self._own[plain_name(name)][1]})"

    def _is_usual(self, name: str) -> bool:
        means = plain_name(self._own[name][1]) if name in self._own else name
        return name in _USUAL and means == name and name not in self._defined

    def _check_in_force(self, category: Category) -> None:
        if category not in self._rules.order:
            raise InputError(
                f"the {self._rules.rule_set.name} rules have no {category}; "
                "name another target, or use the balatro rules"
            )
