"""Parses a script without running it, finds its parts, and points at its lines."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NoReturn, TypeVar

from everyhand._base.errors import Error, Field, InputError, Span, quoted
from everyhand._base.values import near_miss, plain_name
from everyhand._base.wording import either
from everyhand._cards.script import Script
from everyhand._questions import syntax
from everyhand._scripts.steps import DECK

SCRIPT = Field("script")
MAX_LENGTH = 20_000
MAX_STATEMENTS = 500
MAX_NESTING = 12
MAX_PARTS = 14

Node = ast.stmt | ast.expr | ast.keyword
_E = TypeVar("_E", bound=Error)


class Outline:
    """A script's tree, and what can be told of it without a deck."""

    def __init__(self, script: Script) -> None:
        self.script = script
        if len(script.text) > MAX_LENGTH:
            self._refuse(f"a script has at most {MAX_LENGTH:,} characters; shorten it")
        lines = map(syntax.as_python, re.split(r"\r\n?|\n", script.text))
        self.lines = textwrap.dedent("\n".join(lines)).split("\n")
        self.tree = self._parsed()
        # Walking the tree is slow, so it is done once.
        self.nodes = list(ast.walk(self.tree))
        self._loops = [node for node in self.nodes if isinstance(node, ast.While | ast.For)]
        self._calls = [node for node in self.nodes if isinstance(node, ast.Call)]
        self._check_size()
        # By plain name. The deck comes first.
        self._parts = {"deck": "deck"}
        # Each deal, move or pick, with a part to which it gives cards.
        self.gifts: list[tuple[ast.Call, int]] = []
        self._find_parts()
        self.seen = self._seen_parts()

    @property
    def parts(self) -> list[str]:
        return list(self._parts.values())

    def part_named(self, name: str) -> int | None:
        plain = plain_name(name)
        return list(self._parts).index(plain) if plain in self._parts else None

    def calls(self, *names: str) -> list[ast.Call]:
        return [call for call in self._calls if name_called(call) in names]

    def loops_around(self, line: int) -> list[ast.While | ast.For]:
        """The outermost comes first."""
        return [loop for loop in self._loops if loop.lineno <= line <= (loop.end_lineno or 0)]

    def text_of(self, node: Node) -> str:
        """On one line."""
        if node.lineno != node.end_lineno:
            return ast.unparse(node).split("\n")[0]
        line = self.lines[node.lineno - 1].encode()
        return line[node.col_offset : node.end_col_offset].decode(errors="ignore")

    def _span(self, node: Node) -> Span:
        line = self.lines[node.lineno - 1]
        start = len(line.encode()[: node.col_offset].decode(errors="ignore"))
        is_one_line = node.lineno == node.end_lineno
        end = start + len(self.text_of(node)) if is_one_line else len(line.rstrip())
        return _without_indent(line, start, end)

    def placed(self, error: _E, node: Node) -> _E:
        """The error with the node's line. It points at the node, or at its own place within it."""
        if error.places:
            return error
        error = self._on_line(error, node.lineno)
        whole, own = self._span(node), error.span
        if own is None:
            error.field, error.span = error.field or SCRIPT, whole
        elif error.field == SCRIPT and own.text == whole.text[whole.start : whole.end]:
            error.span = Span(whole.text, whole.start + own.start, whole.start + own.end)
        return error

    def _on_line(self, error: _E, line: int) -> _E:
        error = error.found_in(self.script.place(line))
        error.script_line = line
        return error

    def fail(self, node: Node, problem: str) -> NoReturn:
        raise self.placed(InputError(problem), node)

    @contextmanager
    def at(self, node: Node) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.placed(error, node) from None

    def _refuse(self, problem: str, field: Field = SCRIPT) -> NoReturn:
        error = InputError(problem, field=field)
        raise error.found_in(self.script.file) if self.script.file else error

    def _parsed(self) -> ast.Module:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse("\n".join(self.lines))
        except SyntaxError as error:
            raise self._syntax_error(error) from None
        except (RecursionError, MemoryError):
            self._refuse(f"a script has at most {MAX_NESTING} levels of nesting; simplify it")
        except ValueError:
            self._refuse("the script has a null character; remove it")

    def _syntax_error(self, error: SyntaxError) -> InputError:
        number = min(error.lineno or 1, len(self.lines))
        line = self.lines[number - 1]
        start = min((error.offset or 1) - 1, len(line))
        words = line.split("#")[0].split()
        opens_block = bool(words) and re.fullmatch(r"(if|elif|else|while|for)\b.*", words[0])
        if isinstance(error, IndentationError):
            start = len(line) - len(line.lstrip())
            problem = (
                "this line is indented wrongly; indent the lines below an if, a for or a while "
                "alike, and no others"
            )
        elif words[:2] == ["else", "if"]:
            problem = "write elif for else if"
        elif opens_block and ":" not in line:
            start, problem = len(line.split("#")[0].rstrip()), "end this line with a colon"
        else:
            start, problem = syntax.fault_in_line(line, error, is_test=bool(opens_block))
        span = _without_indent(line, start, start + 1)
        return self._on_line(InputError(problem, field=SCRIPT, span=span), number)

    def _check_size(self) -> None:
        waiting = [(statement, 0) for statement in self.tree.body]
        statements = 0
        while waiting:
            statement, depth = waiting.pop()
            statements += 1
            if depth > MAX_NESTING:
                self.fail(statement, f"a script has at most {MAX_NESTING} levels; simplify it")
            if statements > MAX_STATEMENTS:
                self._refuse(f"a script has at most {MAX_STATEMENTS} statements; shorten it")
            waiting += [(inner, depth + 1) for inner in getattr(statement, "body", [])]
            others = getattr(statement, "orelse", [])
            waiting += [(inner, depth if is_elif(others) else depth + 1) for inner in others]
        if not any(isinstance(node, ast.Return) for node in self.nodes):
            self._refuse("the script has no return; end it with one, such as return count(hand)")

    def _find_parts(self) -> None:
        named: list[tuple[str, Node, ast.Call]] = []
        for call in self.calls("deal", "move", "pick"):
            for keyword in call.keywords:
                option = (keyword.arg or "").lower()
                if name_called(call) == "deal":
                    if keyword.arg and option != "until":
                        named.append((keyword.arg, keyword, call))
                elif option == "to" and isinstance(keyword.value, ast.Name):
                    named.append((keyword.value.id, keyword.value, call))
        named.sort(key=lambda each: (each[1].lineno, each[1].col_offset))
        for name, node, call in named:
            if not plain_name(name):
                self.fail(node, f"{name} cannot name a part; use letters")
            self._parts.setdefault(plain_name(name), name)
            if len(self._parts) > MAX_PARTS + 1:
                self.fail(node, f"a script has at most {MAX_PARTS} parts; merge some")
            self.gifts.append((call, list(self._parts).index(plain_name(name))))

    def _seen_parts(self) -> frozenset[int]:
        own, seen = self.parts[DECK + 1 :], set()
        for name in self.script.sees or ():
            part = self.part_named(name)
            if part == DECK:
                self._refuse("nobody sees the deck; take it out of sees", Field("sees"))
            if part is None:
                guess = near_miss(name, own)
                fix = f"its parts are {either(own, 'and')}" if own else "deal to it"
                fix = f"did you mean {guess}?" if guess else fix
                problem = f"sees has {quoted(name)}, but the script has no such part; {fix}"
                self._refuse(problem, Field("sees"))
            seen.add(part)
        return frozenset(seen)


def outline_of(script: Script) -> Outline:
    """A sweep or a par sheet compiles one script for many decks, so they share its outline."""
    return _outline(script, script.file, script.first_line)


@lru_cache(maxsize=16)
def _outline(script: Script, *_place: object) -> Outline:
    """Scripts from different places are equal, but their errors are not."""
    return Outline(script)


def _without_indent(line: str, start: int, end: int) -> Span:
    indent = len(line) - len(line.lstrip())
    return Span(line.strip(), max(start - indent, 0), max(end - indent, 0))


def is_elif(block: Sequence[ast.stmt]) -> bool:
    return len(block) == 1 and isinstance(block[0], ast.If)


def name_called(node: ast.AST) -> str | None:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return node.func.id.lower()
    return None
