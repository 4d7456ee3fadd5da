"""Rule sets and their options."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import cached_property
from typing import Any

from everyhand._base.errors import Field, InputError, quoted
from everyhand._base.values import choose, is_list, near_miss, plain_name, switch
from everyhand._base.wording import as_json
from everyhand._cards.card import QUOTED
from everyhand._cards.category import Category, category_named
from everyhand._cards.naming import Deal, Named, Part, read_categories, read_deal, read_definitions


@dataclass(frozen=True)
class RuleSet:
    name: str
    order: tuple[Category, ...]
    # An ace that plays low stands one below this.
    lowest_rank: int = 2


_BALATRO = tuple(reversed(Category))
_POKER = tuple(c for c in _BALATRO if c not in (Category.FLUSH_FIVE, Category.FLUSH_HOUSE))
_SWAP = {Category.FLUSH: Category.FULL_HOUSE, Category.FULL_HOUSE: Category.FLUSH}
_RULE_SETS = {
    rule_set.name: rule_set
    for rule_set in (
        RuleSet("balatro", _BALATRO),
        RuleSet("poker", _POKER),
        RuleSet("short-deck", tuple(_SWAP.get(c, c) for c in _POKER), lowest_rank=6),
    )
}
DEFAULT_RULE_SET = "balatro"
_RARITY = "rarity"
# The words that may come several times in the text of rules, and their fields.
_REPEATED = {"define": "define", "category": "categories"}
SWITCH_DEFAULTS = {"four_fingers": False, "shortcut": False, "smeared": False, "low_ace": True}


@dataclass(frozen=True)
class Rules:
    """A rule set and its options. A field left as None takes the deck's default.

    Attributes:
        rule_set: `balatro` (the default), `poker` or `short-deck`. Options may follow the name,
            as in a table's `rules` column; the fields below override them.
        four_fingers: Flushes and straights need four cards.
        shortcut: Each step of a straight is one or two ranks.
        smeared: Hearts and diamonds are one suit, and so are spades and clubs.
        low_ace: The top rank may also start a straight. By default it may if it is an ace.
        order: Categories that rank first, in this order; the rest follow as usual. Or `"rarity"`.
        define: Names for parts of questions, as `{"high": "rank >= J"}`.
        categories: Questions by name, strongest first, in place of the thirteen categories.
        given: A question. Only the draws for which it holds are counted.
        deal: In place of one draw, several parts, each with its size or its cards:
            `{"mine": "Ah Kh", "board": 5}`.
    """

    rule_set: str | None = None
    _: KW_ONLY
    four_fingers: bool | None = None
    shortcut: bool | None = None
    smeared: bool | None = None
    low_ace: bool | None = None
    order: str | Iterable[Category | str] | None = None
    define: Named | None = None
    categories: Named | None = None
    given: str | None = None
    deal: Deal | None = None

    def __post_init__(self) -> None:
        if self.rule_set is not None:
            name, options = _name_and_options(self.rule_set)
            options["rule_set"] = choose("rule set", name, _RULE_SETS).name
            for field, value in options.items():
                if field == "rule_set" or getattr(self, field) is None:
                    object.__setattr__(self, field, value)
        for field in SWITCH_DEFAULTS:
            if (value := getattr(self, field)) is not None:
                switch(option_name(field), value)
        for field, read in _READERS.items():
            if (value := getattr(self, field)) is not None:
                object.__setattr__(self, field, read(value))

    def __repr__(self) -> str:
        values = given(self)
        if self.order:
            values["order"] = tuple(map(str, self.order))
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in values.items())})"


def _name_and_options(text: object) -> tuple[object, dict[str, object]]:
    """Undoes `SettledRules.text`."""
    words = re.findall(rf"(?:{QUOTED}|\S)+", text) if isinstance(text, str) else []
    if not words[1:] or plain_name(words[0]) not in map(plain_name, _RULE_SETS):
        return text, {}
    settings = {
        ("" if on else "no-") + option_name(field): (field, on)
        for field in SWITCH_DEFAULTS
        for on in (True, False)
    }
    options: dict[str, Any] = {}
    for word in words[1:]:
        key, _, rest = word.partition("=")
        if key in _REPEATED:
            options.setdefault(_REPEATED[key], []).append(_unquoted(rest))
            continue
        has_value = key in ("order", "given", "deal")
        field, value = (key, _unquoted(rest)) if has_value else choose("option", word, settings)
        if field in options:
            raise InputError(f"the rules {quoted(text)} set {option_name(field)} twice; keep one")
        options[field] = value
    return words[0], options


def _unquoted(text: str) -> str:
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        raise InputError(
            f"the quotes of {quoted(text)} do not pair up; copy the rules whole"
        ) from None


def brief_rules(text: str) -> str:
    """The `rules` column for a title: without definitions and categories."""
    wording = {"deal": ", dealing {}", "given": ", given {}", "define": "", "category": ""}
    option = rf" (deal|given|define|category)=({QUOTED}|\S+)"
    return re.sub(option, lambda match: wording[match[1]].format(_unquoted(match[2])), text)


def chosen_rules(text: str) -> str:
    """The brief rules without the default rule set, which goes without saying."""
    return re.sub(rf"^{DEFAULT_RULE_SET}\b,? ?", "", brief_rules(text))


def rules_in_title(text: str) -> str:
    """The chosen rules in brackets, to end a title."""
    return f" ({chosen})" if (chosen := chosen_rules(text)) else ""


def switched_on(switches: Iterable[str]) -> Rules:
    values: dict[str, Any] = dict.fromkeys(switches, True)
    return Rules(**values)


def question_words(rules: "Rules | SettledRules") -> list[str]:
    """The deal, definitions, categories and condition, as the text of rules has them."""
    words = []
    if parts := read_deal(rules.deal or ()):
        deal = ",".join(f"{name}={content}" for name, content in parts)
        has_cards = any(isinstance(content, str) for _, content in parts)
        words.append(f"deal={_in_quotes(deal) if has_cards else deal}")
    for name, text in read_definitions(rules.define or ()):
        words.append(f"define={_in_quotes(f'{name}={text}')}")
    for name, text in read_categories(rules.categories or ()):
        words.append(f"category={_in_quotes(name if name == text else f'{name}={text}')}")
    if rules.given:
        words.append(f"given={_in_quotes(rules.given)}")
    return words


def _in_quotes(text: str) -> str:
    return as_json(text)


def option_name(field: str) -> str:
    return field.replace("_", "-")


def given(rules: Rules) -> dict[str, object]:
    """The fields that are set."""
    values = {field.name: getattr(rules, field.name) for field in fields(rules)}
    return {name: value for name, value in values.items() if value is not None}


def overridden(defaults: Rules, rules: Rules | str | None) -> Rules:
    if not isinstance(rules, Rules):
        rules = Rules(rules)
    values: dict[str, Any] = given(rules)
    if defaults.define and rules.define:
        # A definition that is given again keeps its place, so that those after it see the change.
        both = (*read_definitions(defaults.define), *read_definitions(rules.define))
        values["define"] = list({name.lower(): (name, text) for name, text in both}.values())
    return replace(defaults, **values)


def read_order(order: object) -> tuple[Category | str, ...]:
    if isinstance(order, str):
        order = [name for name in re.split("[,;]", order) if name.strip()]
    if isinstance(order, set | frozenset):
        raise InputError("a set has no order; give the categories as a list")
    names = list(order) if is_list(order) else [order]
    if len(names) == 1 and isinstance(names[0], str) and near_miss(names[0], [_RARITY]):
        return (choose("order", names[0], {_RARITY: _RARITY}),)
    categories = tuple(map(category_named, names))
    for place, category in enumerate(categories):
        if category in categories[:place]:
            raise InputError(f"the order names {category} twice; name each category once")
    return categories


def _read_given(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f'given is a question, such as "count(A) >= 1", not {quoted(text)}')
    return text.strip()


_READERS: dict[str, Callable[[object], object]] = {
    "order": read_order,
    "define": read_definitions,
    "categories": read_categories,
    "given": _read_given,
    "deal": read_deal,
}


@dataclass(frozen=True)
class SettledRules:
    """Rules with nothing left open."""

    rule_set: RuleSet
    four_fingers: bool
    shortcut: bool
    smeared: bool
    low_ace: bool
    order: tuple[Category, ...]
    # Whether the deck's top rank is an ace, which plays low by default.
    has_ace: bool = True
    by_rarity: bool = False
    define: tuple[tuple[str, str], ...] = ()
    categories: tuple[tuple[str, str], ...] = ()
    given: str = ""
    deal: tuple[Part, ...] = ()

    @classmethod
    def of(cls, rules: Rules, *, has_ace: bool = True) -> "SettledRules":
        rule_set = _RULE_SETS[rules.rule_set or DEFAULT_RULE_SET]
        order = read_order(rules.order or ())
        first = tuple(category for category in order if isinstance(category, Category))
        for category in first:
            if category not in rule_set.order:
                raise InputError(
                    f"the {rule_set.name} rules have no {category}; "
                    "take it out of the order, or use the balatro rules"
                )
        values = given(rules)
        switches = {name: bool(values.get(name, on)) for name, on in _defaults(has_ace).items()}
        return cls(
            rule_set,
            **switches,
            order=_ranked(first, rule_set),
            has_ace=has_ace,
            by_rarity=_RARITY in order,
            define=read_definitions(rules.define or ()),
            categories=read_categories(rules.categories or ()),
            given=rules.given or "",
            deal=read_deal(rules.deal or ()),
        )

    @property
    def drawn_parts(self) -> dict[str, int]:
        """The parts of the deal whose cards are not known, with their sizes."""
        return {name: size for name, size in self.deal if isinstance(size, int)}

    @property
    def has_questions(self) -> bool:
        """Whether a count needs more than the kernels of the thirteen categories."""
        return bool(self.categories or self.given or self.deal)

    def refuse(self, command: str, *options: str) -> None:
        """Fails if one of these options is set, which the command would otherwise ignore."""
        values = {
            "order rarity": self.by_rarity,
            "category": self.categories,
            "given": self.given,
            "deal": self.deal,
        }
        if option := next(filter(values.__getitem__, options or values), None):
            raise InputError(
                f"{option} does not apply to {command}; leave it out",
                field=Field(option.split()[0]),
            )

    @cached_property
    def text(self) -> str:
        """The `rules` column. Rules that act alike read alike, as fingerprints depend on it."""
        words = [self.rule_set.name]
        for field, default in _defaults(self.has_ace).items():
            if getattr(self, field) != default:
                words.append(("no-" if default else "") + option_name(field))
        prefixes = (self.order[:length] for length in range(len(self.order)))
        if first := next(p for p in prefixes if _ranked(p, self.rule_set) == self.order):
            words.append(f"order={','.join(map(str, first))}")
        if self.by_rarity:
            words.append(f"order={_RARITY}")
        return " ".join([*words, *question_words(self)])


def _defaults(has_ace: bool) -> dict[str, bool]:
    return SWITCH_DEFAULTS | {"low_ace": has_ace}


def _ranked(first: tuple[Category, ...], rule_set: RuleSet) -> tuple[Category, ...]:
    return first + tuple(category for category in rule_set.order if category not in first)
