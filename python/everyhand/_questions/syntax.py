"""Parses questions and definitions, without running them, and points at their faults."""

import ast
import re
import warnings
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from everyhand._base.errors import Field, InputError, Span
from everyhand._cards.notation import tidy

MAX_LENGTH = 10_000
MAX_DEPTH = 50
SIGNS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}

_QUOTED = r""""[^"]*"|'[^']*'"""
_KEYWORD = re.compile(rf"({_QUOTED})|\b(?:and|or|not|in|if|else)\b", re.IGNORECASE)
_QUOTED_TEXT = re.compile(_QUOTED)
_TYPOGRAPHY = {0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'", 0x2212: "-", 0x2013: "-"}
_SIGNS = {0x2265: ">=", 0x2264: "<=", 0x2260: "!=", 0xD7: "*"}
_ONE_LINE = {9: " ", 10: " ", 13: " "}
_SLIP = re.compile(r"&&?|\|\|?|!(?!=)|=>|=<|<>|#")
_INSTEAD_OF_SLIP = {
    "&": "and",
    "&&": "and",
    "|": "or",
    "||": "or",
    "!": "not",
    "=>": ">=",
    "=<": "<=",
    "<>": "!=",
    "#": "a tag without its #",
}
_PERCENTAGE = r"\b([0-9.]+)%(?=\s*(?:[-+*/),:<>=!]|$|(?:if|else|and|or|of)\b))"
_THOUSANDS = r"\b[0-9]{1,3}(?:,[0-9]{3})*,0[0-9]{2}(?:,[0-9]{3})*\b"
_LONGEST_PART = 40
_TOO_DEEP = f"a question has at most {MAX_DEPTH} levels of nesting; simplify it"


class Source(NamedTuple):
    """The text of one expression, its tree, and the option that it came from."""

    text: str
    tree: ast.expr
    field: Field

    def span(self, node: ast.expr | ast.keyword) -> Span:
        # Python counts columns in bytes.
        start, end = (
            len(self.text.encode()[:offset].decode(errors="ignore"))
            for offset in (node.col_offset, node.end_col_offset)
        )
        return Span(self.text, start, end)

    def whole_of(self, node: ast.expr) -> str:
        return self.text.encode()[node.col_offset : node.end_col_offset].decode(errors="ignore")

    def of(self, node: ast.expr) -> str:
        """A part of the text, as it can stand in a message."""
        part = self.whole_of(node)
        return part if len(part) <= _LONGEST_PART else f"{part[: _LONGEST_PART - 3]}..."

    def with_other(self, node: ast.expr, old: ast.expr, new: str) -> str:
        """The text of a node, with another in place of one of its own."""
        data = self.text.encode()
        before = data[node.col_offset : old.col_offset].decode()
        return before + new + data[old.end_col_offset : node.end_col_offset].decode()

    def is_bracketed(self, operand: ast.expr) -> bool:
        """The tree keeps no brackets, so the text must tell."""
        data = self.text.encode()
        before, after = data[: operand.col_offset], data[operand.end_col_offset :]
        return before.rstrip().endswith(b"(") and after.lstrip().startswith(b")")


class Size(NamedTuple):
    """Of an expression with its definitions written out."""

    length: int
    depth: int


# A sweep reads the same questions for each of its decks.
@lru_cache(maxsize=1024)
def parse(text: str, field: Field) -> Source:
    if len(text) > MAX_LENGTH:
        raise InputError(
            f"a question has at most {MAX_LENGTH:,} characters; shorten it", field=field
        )
    text = as_python(tidy(text).translate(_ONE_LINE))
    if not text:
        raise InputError(
            'the question is empty; write one, such as "count(hearts) >= 3"', field=field
        )
    unquoted = _QUOTED_TEXT.sub(_blanked, text)
    if found := _slip(unquoted):
        slip, problem = found
        raise InputError(problem, field=field, span=Span(text, *slip.span()))
    try:
        with warnings.catch_warnings(action="ignore"):
            return Source(text, ast.parse(text, mode="eval").body, field)
    except SyntaxError as error:
        if "nested" in error.msg:
            raise InputError(_TOO_DEEP, field=field) from None
        start, problem = _fault(text, unquoted, error)
        raise InputError(problem, field=field, span=Span(text, start, start + 1)) from None
    except (RecursionError, MemoryError):
        raise InputError(_TOO_DEEP, field=field) from None


def as_python(line: str) -> str:
    """With Python's own signs and keywords. The line keeps its indent."""
    indent = line[: len(line) - len(line.lstrip())].replace("\xa0", " ").expandtabs(4)
    line = tidy(line).translate(_TYPOGRAPHY | _SIGNS).encode(errors="replace").decode()
    return indent + _KEYWORD.sub(lambda match: match[1] or match[0].lower(), line)


def fault_in_line(line: str, error: SyntaxError, *, is_test: bool) -> tuple[int, str]:
    """As for a question, but in a script's line `=` is a slip only in a test."""
    unquoted = _QUOTED_TEXT.sub(_blanked, line).split("#")[0]
    if found := _slip(unquoted):
        slip, problem = found
        return slip.start(), problem
    return _fault(line, unquoted if is_test else unquoted.replace("=", "_"), error)


def _slip(unquoted: str) -> tuple[re.Match[str], str] | None:
    """A sign from another language, or a number that Python would read as something else."""
    if slip := _SLIP.search(unquoted):
        return slip, f"{slip[0]} has no meaning here; write {_INSTEAD_OF_SLIP[slip[0]]}"
    if "%" in unquoted and (slip := re.search(_PERCENTAGE, unquoted)):
        return slip, f"% gives a remainder; for a percentage, write {slip[1]} / 100"
    if ",0" in unquoted and (slip := re.search(_THOUSANDS, unquoted)):
        return slip, f"write a number without commas, as {slip[0].replace(',', '')}"
    return None


def _blanked(match: re.Match[str]) -> str:
    return "_" * len(match[0])


def _fault(text: str, unquoted: str, error: SyntaxError) -> tuple[int, str]:
    """Where the mistake is, and what to say of it. Python gives its kind only in words."""
    start = min((error.offset or len(text) + 1) - 1, len(text))
    if "never closed" in error.msg or "unterminated" in error.msg:
        return start, f"this {text[start : start + 1]} is never closed; add its partner"
    if "unmatched" in error.msg or "does not match" in error.msg:
        return start, "this bracket closes nothing; remove it, or open one"
    if card := re.search(r"(?i)\b(?:10|[2-9])[shdc]\b", unquoted):
        return card.start(), f'put a card in quotes, as in "{card[0]}"'
    if odds := re.search(r"\b([0-9]+)(?::| to )([0-9]+)\b", unquoted):
        low, high = odds.groups()
        return odds.start(), f"write odds as {low}/{high}, or a range as in ({low}-{high})"
    rightly_used = r"(?i)\b(?:top|same|different|where|ace|order)\s*=|[=!<>]="
    if equals := re.search("=", re.sub(rightly_used, _blanked, unquoted)):
        return equals.start(), "write == to compare two values"
    if "follows keyword" in error.msg:
        return start, "options such as same= come last; move this before them"
    if start >= len(text):
        return start, "the question ends too soon; finish it"
    return start, "this is not understood; check for a missing comma or operator, or quote a name"


def operands(node: ast.expr) -> list[ast.expr]:
    """The nodes below this one. A chain such as `a + b - c` is one level, however long."""
    if not isinstance(node, ast.BinOp):
        below = (c.value if isinstance(c, ast.keyword) else c for c in ast.iter_child_nodes(node))
        return [child for child in below if isinstance(child, ast.expr)]
    chain = []
    while isinstance(node, ast.BinOp):
        chain.append(node.right)
        node = node.left
    return [node, *reversed(chain)]


def without_last_comparison(node: ast.Compare) -> ast.expr:
    """Of `a in b in c`, it is `a in b`."""
    if len(node.ops) == 1:
        return node.left
    shorter = ast.copy_location(ast.Compare(node.left, node.ops[:-1], node.comparators[:-1]), node)
    shorter.end_col_offset = node.comparators[-2].end_col_offset
    return shorter


def checked_size(source: Source, definitions: Mapping[str, Size]) -> Size:
    length, deepest = len(source.text), 0
    waiting: list[tuple[ast.expr, int]] = [(source.tree, 0)]
    while waiting:
        node, depth = waiting.pop()
        if isinstance(node, ast.Name) and (size := definitions.get(node.id.lower())):
            length, depth = length + size.length - len(node.id), depth + size.depth
        deepest = max(deepest, depth)
        waiting += ((child, depth + 1) for child in operands(node))
    if deepest > MAX_DEPTH:
        raise InputError(_TOO_DEEP, field=source.field)
    if length > MAX_LENGTH:
        raise InputError(
            f"with its definitions written out, the question has over {MAX_LENGTH:,} characters; "
            "simplify it",
            field=source.field,
        )
    return Size(length, deepest)
