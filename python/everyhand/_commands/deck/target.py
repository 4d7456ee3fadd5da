"""Reads what `--improve` aims at: a category, a category or better, or a question."""

import keyword
import re
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import choose, plain_name
from everyhand._cards.category import Category
from everyhand._cards.naming import named_texts
from everyhand._cards.rules import SettledRules

_WORDS = re.compile(r"\w+(?:[ -]+\w+)*")


class Target(NamedTuple):
    """A draw hits it by containing any of the categories, or by passing any of the questions."""

    label: str
    categories: tuple[Category, ...] = ()
    questions: tuple[str, ...] = ()


def read_target(target: object, rules: SettledRules) -> Target:
    """The deck's own categories hide its definitions, which hide the usual categories."""
    if not isinstance(target, str | Category):
        raise InputError(
            f'improve takes a category or a question, such as "flush", not {quoted(target)}'
        )
    text = str(target).strip()
    name = text.removesuffix("+").rstrip()
    plus = "+" * (name != text)
    own = dict(rules.categories)
    defined = [] if plus else [word for word, _ in rules.define]
    known = [*own, *defined, *map(str, reversed(Category))]
    is_known = plain_name(name) in map(plain_name, known)
    if not is_known and (not _WORDS.fullmatch(name) or any(map(keyword.iskeyword, name.split()))):
        if plus:
            raise InputError(f"only a category takes a +, as in full-house+, not {quoted(name)}")
        [(label, question)] = named_texts(text, "question")
        return Target(f"{label}={question}" if label else question, questions=(question,))
    try:
        name = choose("category", name, {word: word for word in known})
    except InputError as error:
        if str(error).endswith("?"):
            raise
        raise InputError(f'{error}, or ask a question such as "count(hearts) >= 3"') from None
    if name in own:
        names = list(own)[: list(own).index(name) + 1] if plus else [name]
        return Target(name + plus, questions=tuple(own[each] for each in names))
    if name in defined:
        return Target(name, questions=(name,))
    if (category := Category[name.upper()]) not in rules.order:
        raise InputError(
            f"the {rules.rule_set.name} rules have no {category}; "
            "improve another category, or use the balatro rules"
        )
    stronger = rules.order[: rules.order.index(category)] if plus else ()
    return Target(name + plus, categories=(*stronger, category))
