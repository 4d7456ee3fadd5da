"""Reads what a game's categories pay. A pay is for one, with the stake included."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from numbers import Real

from everyhand._base.errors import Field, InputError, in_field, located, quoted
from everyhand._base.values import plain_name
from everyhand._cards.naming import category_table, items_of, read_categories

Pays = tuple[tuple[str, Fraction], ...]

_LARGEST = 10**12
_FINEST = 10**9
_NUMBER = r"(-?[0-9]{1,15}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_RATIO = re.compile(rf"{_NUMBER}(?: *(/|:|to|for) *{_NUMBER})?", re.IGNORECASE)


def read_number(value: object, what: str) -> Fraction:
    """A number, or text such as `1.5` or `3/2`. A float is taken as it prints."""
    number, word = _ratio(value, what)
    if word not in ("", "/"):
        raise InputError(f"{what} is a number, such as 1.5 or 3/2, not {quoted(value)}")
    return number


def read_pay(value: object, key: str = "pays") -> Fraction:
    """`key` is `pays` or `wins`. Text such as `3 to 2` or `5 for 1` says itself which it is."""
    number, word = _ratio(value, key)
    excludes_stake = word in (":", "to") or (key == "wins" and word != "for")
    pay = number + 1 if excludes_stake else number
    if not 0 <= pay <= _LARGEST:
        raise InputError(
            f"cannot pay {quoted(value)}; a pay includes the stake, so it runs from 0, "
            f"for a loss, to {_LARGEST:,}"
        )
    if pay.denominator > _FINEST:
        raise InputError(f"{quoted(value)} has too many decimals; round it, or write it as 4/3")
    return pay


def _ratio(value: object, what: str) -> tuple[Fraction, str]:
    is_number = isinstance(value, Real | Decimal) and not isinstance(value, bool)
    if is_number and value == value and abs(value) < 1e18:  # type: ignore[arg-type]
        return Fraction(str(value)), ""
    match = _RATIO.fullmatch(value.strip()) if isinstance(value, str) else None
    if match and (below := Fraction(match[3] or 1)):
        return Fraction(match[1]) / below, (match[2] or "").lower()
    raise InputError(f"{what} is a number, such as 9, 1.5 or 3/2, not {quoted(value)}")


def named_values(items: object) -> list[tuple[str, object]]:
    """A mapping of categories to their pays, or `NAME=PAY` texts."""
    found: dict[str, tuple[str, object]] = {}
    for item in items_of(items):
        pair = item.split("=", 1) if isinstance(item, str) else item
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise InputError(f"the pay {quoted(item)} names no category; write it as flush=6")
        name = str(pair[0]).strip()
        if plain_name(name) in found:
            raise InputError(f"{quoted(name)} is given two pays; keep one")
        found[plain_name(name)] = name, pair[1]
    return list(found.values())


def read_pays(items: object) -> Pays:
    pays = []
    for name, value in named_values(items):
        with in_field(Field("pay", name, name)):
            pays.append((name, read_pay(value)))
    return tuple(pays)


def pays_of_categories(items: object, earlier: Pays) -> Pays:
    """The pays in `[[category]]` tables, and earlier ones whose categories are still there."""
    items = items_of(items)
    names = [name for name, _ in read_categories(items)]
    pays = []
    for name, item in zip(names, items, strict=True):
        table = category_table(item) if isinstance(item, Mapping) else {}
        keys = [key for key in ("pays", "wins") if key in table]
        with located(f"category {name}"):
            if keys[1:]:
                raise InputError("wins = 40 is the same as pays = 41; keep one of the two")
            pays += [(name, read_pay(table[key], key)) for key in keys]
    kept = set(map(plain_name, names))
    return changed_pays(tuple(pair for pair in earlier if plain_name(pair[0]) in kept), tuple(pays))


def changed_pays(pays: Pays, changes: Pays) -> Pays:
    return tuple({plain_name(name): (name, pay) for name, pay in (*pays, *changes)}.values())
