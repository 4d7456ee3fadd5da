"""The strings, numbers and booleans of a save, as Python values."""

import math
import re

Scalar = str | float | bool

_ESCAPE = re.compile(rb"\\(?:([0-9]{1,3})|(\r\n?|\n\r?)|(.))", re.DOTALL)
_CONTROLS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
_BOOLEANS = {b"true": True, b"false": False}
_LAYER = re.compile(rb"\[([0-9]+)\]\s*=\s*([^\s,}]+)")
# Only names and small numbers are ever needed, so the rest of a longer literal is not decoded.
LONGEST_LITERAL = 256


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
