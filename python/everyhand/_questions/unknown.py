"""Guesses what was meant by a word, a function or a piece of syntax that the language lacks."""

import ast
from typing import TYPE_CHECKING

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._base.wording import some
from everyhand._cards.category import Category
from everyhand._questions import advice
from everyhand._questions.measures import SIGNATURES
from everyhand._questions.values import Word
from everyhand._questions.words import typed

if TYPE_CHECKING:
    from everyhand._questions.reader import Reader

_MOST_NAMES = 4
# Functions of Python and of spreadsheets, and how to write each around its argument.
_FUNCTIONS = {
    "any": "count({0}) >= 1",
    "all": "count({0}) == count()",
    "none": "count({0}) == 0",
    "len": "count({0})",
    "countif": "count({0})",
    "total": "sum({0})",
    "unique": "distinct({0})",
    **dict.fromkeys(("average", "avg", "mean"), "sum({0}) / count()"),
}


def word_error(reader: "Reader", word: str) -> InputError:
    problem = f"unknown word {quoted(word)}"
    if guess := _guess(reader, word):
        return InputError(f"{problem}; {guess}")
    if not reader.words.has_only_names:
        return InputError(f"{problem}; name a rank, suit, tag or column, or define it")
    return InputError(
        f"{problem}, and the cards have only names",
        Fix("give them columns with {}", "card-data"),
        f"tag some in the list with #{plain_name(word)}",
        Fix("list them with {}", "define", f'"{plain_name(word)}=CARD or CARD"'),
    )


def _guess(reader: "Reader", word: str) -> str | None:
    plain = plain_name(word)
    if signature := SIGNATURES.get(plain):
        return f"write {signature.usage}"
    if plain in ("yes", "no"):
        return "write true or false"
    if plain in ("value", "number") and any(reader.words.rank_labels):
        return "for a card's rank as a number, write rank"
    known = _known_words(reader)
    for each in known:
        if plain in (f"non{plain_name(each)}", f"not{plain_name(each)}"):
            return f"did you mean not {each}?"
    names = [typed(name) for name in reader.words.names_with(word)]
    if len(names) > 1:
        return f"a name matches only whole, so choose from {some(names, _MOST_NAMES)}"
    alike = [each for each in known if not _is_longer_word(plain, plain_name(each))]
    guess = names[0] if names else near_miss(word, alike)
    return guess and f"did you mean {guess}?"


def _is_longer_word(word: str, known: str) -> bool:
    """`Island` is another word than `land`, and no slip for it."""
    return word.endswith(known) and len(word) > len(known) + 1


def _known_words(reader: "Reader") -> list[str]:
    known = [*reader.words.suggestions(), *reader.definitions]
    # A definition is mostly asked of a part, and so has no need to name one.
    if reader.definitions_open:
        known = [word for word in known if word not in reader.forms.parts]
    if any(reader.words.rank_labels):
        known += [*map(str, Category), "best"]
    return known


def for_function(reader: "Reader", node: ast.Call, name: str) -> str:
    if len(node.args) == 1:
        if fix := _for_attribute_of(reader, name, node.args[0]):
            return fix
        if name in _FUNCTIONS:
            return f"write {_FUNCTIONS[name].format(reader.source.of(node.args[0]))}"
    if name == "range":
        return "write a range with both its ends, as in (2-4)"
    guess = near_miss(name, [*SIGNATURES, *reader.definitions, *map(str, Category), "best"])
    return f"did you mean {guess}?" if guess else f"the functions are {', '.join(SIGNATURES)}"


def for_syntax(reader: "Reader", node: ast.expr) -> str:
    fix = None
    match node:
        case ast.Attribute(cards, name) | ast.Subscript(ast.Name(name), cards):
            fix = _for_attribute_of(reader, name, cards)
    return fix or "use measures, arithmetic and comparisons"


def _for_attribute_of(reader: "Reader", name: str, cards: ast.expr) -> str | None:
    """For `rank(me)`, `me.rank` and `rank[me]`."""
    attribute = reader.attribute_named(Word(name, is_quoted=False))
    if attribute is None or not advice.names_test(reader, cards):
        return None
    test = reader.source.of(cards)
    if attribute.type == "number":
        return f"write sum({name}, {test}) or highest({name}, {test})"
    return f"write distinct({name}, {test}), or count({name} == VALUE and {test})"
