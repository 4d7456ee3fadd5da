"""Parses questions and definitions, without running them, and points at their faults."""

import ast
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NoReturn

from everyhand._base.errors import InputError
from everyhand._base.wording import harmless
from everyhand._cards.notation import tidy

MAX_LENGTH = 10_000
MAX_DEPTH = 50

_TEXT = r""""[^"]*"|'[^']*'"""
_KEYWORD = re.compile(rf"({_TEXT})|\b(?:and|or|not|in|if|else)\b", re.IGNORECASE)
_TYPOGRAPHY = {0x201C: '"', 0x201D: '"', 0x2018: "'", 0x2019: "'", 0x2212: "-", 0x2013: "-"}
_SIGNS = {0x2265: ">=", 0x2264: "<=", 0x2260: "!=", 0xD7: "*", 9: " ", 10: " ", 13: " "}
_SLIPS = {
    r"&&?": "write and",
    r"\|\|?": "write or",
    r"!(?!=)": "write not",
    r"=>": "write >=",
    r"=<": "write <=",
    r"<>": "write !=",
    r"#": "write a tag without its #",
}
_SHOWN = 72
_TOO_DEEP = f"a question has at most {MAX_DEPTH} levels of nesting; simplify it"


@dataclass(frozen=True, eq=False)
class Source:
    """The text of one expression, and its tree."""

    text: str
    tree: ast.expr
    # Says which question or definition it is, where that is not plain.
    label: str = ""

    def pointing(self, node: ast.expr | ast.keyword, message: str) -> str:
        """The message, then the text with marks under the node."""
        # Python counts columns in bytes.
        start, end = (
            len(self.text.encode()[:offset].decode(errors="ignore"))
            for offset in (node.col_offset, node.end_col_offset)
        )
        return _pointing(self.text, start, end, f"{self.label}{message}")

    def whole_of(self, node: ast.expr) -> str:
        return self.text.encode()[node.col_offset : node.end_col_offset].decode(errors="ignore")

    def of(self, node: ast.expr) -> str:
        """A part of the text, as it can stand in a message."""
        part = self.whole_of(node)
        return part if len(part) <= 40 else f"{part[:37]}..."


def parse(text: str, label: str = "") -> Source:
    if len(text) > MAX_LENGTH:
        raise InputError(f"{label}a question has at most {MAX_LENGTH:,} characters; shorten it")
    text = tidy(text).translate(_TYPOGRAPHY | _SIGNS).encode(errors="replace").decode()
    text = _KEYWORD.sub(lambda match: match[1] or match[0].lower(), text)
    if not text:
        raise InputError(f'{label}the question is empty; write one, such as "count(hearts) >= 3"')
    unquoted = re.sub(_TEXT, lambda match: "_" * len(match[0]), text)
    for pattern, fix in _SLIPS.items():
        if slip := re.search(pattern, unquoted):
            raise InputError(
                _pointing(text, *slip.span(), f"{label}{slip[0]} has no meaning here; {fix}")
            )
    try:
        with warnings.catch_warnings(action="ignore"):
            return Source(text, ast.parse(text, mode="eval").body, label)
    except SyntaxError as error:
        if "nested" not in error.msg:
            _explain(text, unquoted, error, label)
    except (RecursionError, MemoryError):
        pass
    except ValueError:
        raise InputError(f"{label}the question has a null character; remove it") from None
    raise InputError(f"{label}{_TOO_DEEP}")


def _explain(text: str, unquoted: str, error: SyntaxError, label: str) -> NoReturn:
    start = min((error.offset or len(text) + 1) - 1, len(text))
    card = re.search(r"\b(?:10|[2-9])[shdc]\b", unquoted, re.IGNORECASE)
    options = r"\b(?:top|same|different|where|ace)\s*=|[=!<>]="
    equals = re.search("=", re.sub(options, lambda m: "_" * len(m[0]), unquoted, flags=re.I))
    if "never closed" in error.msg or "unterminated" in error.msg:
        message = f"this {text[start : start + 1]} is never closed; add its partner"
    elif "unmatched" in error.msg or "does not match" in error.msg:
        message = "this bracket closes nothing; remove it, or open one"
    elif card:
        start, message = card.start(), f'put a card in quotes, as in "{card[0]}"'
    elif equals:
        start, message = equals.start(), "write == to compare two values"
    elif "follows keyword" in error.msg:
        message = "options such as same= come last; move this before them"
    elif start >= len(text):
        message = "the question ends too soon; finish it"
    else:
        message = "this is not understood; check for a missing comma or operator, or quote a name"
    raise InputError(_pointing(text, start, start + 1, f"{label}{message}")) from None


def _pointing(text: str, start: int, end: int, message: str) -> str:
    first = max(0, min(start - _SHOWN // 3, len(text) - _SHOWN))
    before = "..." * bool(first) + harmless(text[first:start])
    line = before + harmless(text[start : first + _SHOWN]) + "..." * bool(text[first + _SHOWN :])
    marks = "^" * max(1, min(end, first + _SHOWN) - start)
    return f"{message}\n  {line}\n  {' ' * len(before)}{marks}"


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


def measured(source: Source, sizes: Mapping[str, tuple[int, int]]) -> tuple[int, int]:
    """The length and depth with definitions written out, which `sizes` gives for each."""
    length, deepest = len(source.text), 0
    waiting: list[tuple[ast.expr, int]] = [(source.tree, 0)]
    while waiting:
        node, depth = waiting.pop()
        if isinstance(node, ast.Name) and (size := sizes.get(node.id.lower())):
            length, depth = length + size[0] - len(node.id), depth + size[1]
        deepest = max(deepest, depth)
        waiting += ((child, depth + 1) for child in operands(node))
    if deepest > MAX_DEPTH:
        raise InputError(f"{source.label}{_TOO_DEEP}")
    if length > MAX_LENGTH:
        raise InputError(
            f"{source.label}with its definitions written out, the question has over "
            f"{MAX_LENGTH:,} characters; simplify it"
        )
    return length, deepest
