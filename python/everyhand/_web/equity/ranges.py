"""Turns the text of a range into its grid, and strokes on the grid back into text."""

from collections.abc import Mapping

from everyhand import InputError, holdem
from everyhand._base.errors import quoted
from everyhand._base.work import Progress
from everyhand._web.bodies import Fields
from everyhand.holdem._cards import HOLDINGS
from everyhand.holdem._ranges.writing import written


def painted(fields: Fields, _progress: Progress) -> object:
    """`range`, with the hands of `add` and without those of `remove`. Any of them may be blank."""
    text, add, remove = (_text_in(fields, key) for key in ("range", "add", "remove"))
    if add or remove:
        text = written({**_weights(text), **_weights(add), **dict.fromkeys(_weights(remove), 0)})
    hands = holdem.Range(text) if text else None
    combos = hands.combos if hands else 0
    return {
        "text": text,
        "grid": hands.grid() if hands else {},
        "combos": combos,
        "share": combos / len(HOLDINGS),
        "notes": hands.notes if hands else [],
    }


def _text_in(fields: Fields, key: str) -> str:
    text = fields.get(key, "")
    if not isinstance(text, str):
        raise InputError(f"{key} is text such as 'QQ+,AKs', not {quoted(text)}")
    return text.strip()


def _weights(text: str) -> Mapping[str, float]:
    return holdem.Range(text).weights if text else {}
