"""Parses the Lua table of a save, without running it.

Only the wanted entries are built. Other tables, nine tenths of a modded save, are passed over
by matching their braces.
"""

import math
import re
from collections.abc import Mapping

from everyhand._base.errors import InputError, quoted
from everyhand._base.wording import harmless

Scalar = str | float | bool
Table = dict[Scalar, "Scalar | Table"]
# The keys to keep, each with the keys to keep below it. `EACH` stands for any key.
Wanted = Mapping[Scalar, "Wanted"]
EACH = "*"

# Lua itself loads nothing deeper.
MAX_DEPTH = 200
# A step is a brace, an entry or an escape. A heavily modded save takes about 30,000.
MAX_STEPS = 1_000_000

_FIX = "let the game save again, or use a backup"
# Each is a problem and its fix.
CUT_OFF = ("the save is cut off", _FIX)
NOT_A_SAVE = ("this is not a Balatro save, or it is damaged", "name the save.jkr of a profile")

# Possessive repeats never backtrack, so time is linear and memory constant.
_STRING = rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_WORD = rb"[-+.#\w]++"
_LITERAL = rb"%b|%b(?:\([^()]*+\))?+" % (_STRING, _WORD)
_ENTRY = re.compile(
    rb"\s*+(?:\}|\[\s*+(%b|%b)\s*+\]\s*+=\s*+(?:\{|(%b)\s*+(?:,|(?=\}))))"
    % (_STRING, _WORD, _LITERAL),
    re.DOTALL,
)
_AFTER_TABLE = re.compile(rb"\s*+(?:,|(?=\}))")
_NEXT_BRACE = re.compile(rb'[^{}"]*+(?:%b[^{}"]*+)*+[{}]' % _STRING, re.DOTALL)
_GUARD = re.compile(rb"\s*+if\b[^{}]{1,200}?\bthen\s++return\s*+\{")
_GUARD_END = re.compile(rb"\s*+end\b")
_RETURN = re.compile(rb"\s*+return\s*+\{")
# Old editors end a file with Ctrl-Z.
_END = re.compile(rb"[\s;\x1a]*+\Z")

_ESCAPE = re.compile(rb"\\(?:([0-9]{1,3})|(\r\n?|\n\r?)|(.))", re.DOTALL)
_CONTROLS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
_BOOLEANS = {b"true": True, b"false": False}
_LAYER = re.compile(rb"\[([0-9]+)\]\s*=\s*([^\s,}]+)")
# Only names and small numbers are ever needed, so the rest of a longer literal is not decoded.
LONGEST_LITERAL = 256


def parse(text: bytes, wanted: Wanted) -> Table:
    """The wanted part of the table that `text` returns."""
    reader = _LuaReader(text)
    # Big-number mods first return a stand-in, for a game that lacks the mod.
    while reader.take(_GUARD):
        reader.skip_table(depth=1)
        reader.expect(_GUARD_END)
    if not reader.take(_RETURN):
        raise InputError(*(CUT_OFF if reader.position or _is_opening(text) else NOT_A_SAVE))
    table = reader.table(wanted, depth=1)
    reader.expect(_END)
    return table


def _is_opening(text: bytes) -> bool:
    """Whether it could be a save that ends before its first table."""
    words = text[:200].split()
    return b"{" not in text and (not words or words[0] == b"if" or b"return".startswith(words[0]))


def _is_unfinished(text: bytes) -> bool:
    return text.count(b"{") > text.count(b"}") or not _END.match(text, text.rfind(b"}") + 1)


class _LuaReader:
    """A place in the text. A table is read or skipped from just after its opening brace."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self.position = 0
        self.steps = 0

    def take(self, pattern: re.Pattern[bytes]) -> re.Match[bytes] | None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise InputError("the save has far more entries than a run makes", _FIX)
        if match := pattern.match(self.text, self.position):
            self.position = match.end()
        return match

    def expect(self, pattern: re.Pattern[bytes]) -> re.Match[bytes]:
        if match := self.take(pattern):
            return match
        rest = self.text[self.position :].strip()
        if pattern is not _END and (not rest or _is_unfinished(self.text)):
            raise InputError(*CUT_OFF)
        found = rest[:30].decode(errors="replace")
        raise InputError(f"the save is damaged at {quoted(found)}", _FIX)

    def table(self, wanted: Wanted, depth: int) -> Table:
        table: Table = {}
        while (entry := self.expect(_ENTRY))[1]:
            key, literal = self._scalar(entry[1]), entry[2]
            below = wanted.get(key, wanted.get(EACH))
            if literal is None:
                if below is None:
                    self.skip_table(depth + 1)
                else:
                    table[key] = self.table(below, depth + 1)
                self.expect(_AFTER_TABLE)
            elif below is not None:
                table[key] = self._scalar(literal)
        return table

    def skip_table(self, depth: int) -> None:
        outside = depth - 1
        while depth > outside:
            if depth > MAX_DEPTH:
                raise InputError(f"the save nests tables more than {MAX_DEPTH} deep", _FIX)
            if not self.take(_NEXT_BRACE):
                raise InputError(*CUT_OFF)
            depth += 1 if self.text[self.position - 1] == ord("{") else -1

    def _scalar(self, literal: bytes) -> Scalar:
        self.steps += literal.count(b"\\", 0, LONGEST_LITERAL)
        return scalar(literal)


def at(value: object, *keys: str) -> object:
    """What lies under `keys`, or None where the way ends early."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: object, *keys: str) -> str:
    """The text under `keys`, safe to print. It is empty if anything else lies there."""
    found = at(value, *keys)
    return harmless(found) if isinstance(found, str) else ""


def center_of(entry: object) -> str:
    """The game's word for what kind of card an entry is, as in `j_blueprint`."""
    return text_at(entry, "save_fields", "center")


def scalar(literal: bytes) -> Scalar:
    """The value of a literal. Whatever is not understood, such as `-nan(ind)`, is NaN."""
    if literal.startswith(b'"'):
        text = literal[1:-1][:LONGEST_LITERAL]
        return _ESCAPE.sub(_unescaped, text).decode(errors="replace")
    if len(literal) > LONGEST_LITERAL:
        return math.nan
    if literal.startswith(b"to_big("):
        return _big_number(literal.removeprefix(b"to_big(").removesuffix(b")"))
    return _BOOLEANS[literal] if literal in _BOOLEANS else _number(literal)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    code, line_end, letter = escape.groups()
    if code:
        return bytes([min(int(code), 255)])
    return b"\n" if line_end else bytes([_CONTROLS.get(letter[0], letter[0])])


def _number(literal: bytes) -> float:
    try:
        return float(literal)
    except ValueError:
        return math.nan


def _big_number(arguments: bytes) -> float:
    """Mods write `{[1] = value, [2] = layers of exponents}, sign` or `mantissa, exponent`."""
    first, _, last = arguments.rpartition(b",")
    if not first.startswith(b"{"):
        return _number(first.strip() + b"e" + last.strip())
    layers = {int(place): _number(number) for place, number in _LAYER.findall(first)}
    value = layers.pop(1, 0.0)
    return (math.inf if any(layers.values()) else value) * _number(last)
