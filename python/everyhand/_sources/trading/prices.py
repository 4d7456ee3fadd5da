"""Drops the prices that come along when a list is copied from a shop or a deck builder."""

import re

from everyhand._base.errors import InputError, quoted
from everyhand._cards.card import QUOTED
from everyhand._sources.text import MAX_ROWS, Locate

_AMOUNT = r"[0-9]{1,6}(?:[.,][0-9]{3})?(?:[.,][0-9]{2})?"
_MONEY = rf"(?:(?:US|CA|AU|[ACR])?[$€£] ?{_AMOUNT}|{_AMOUNT} ?(?:[$€£]|USD|EUR|GBP|tix|TIX))"
# A line may give the price of one copy and of them all. Text in quotes is passed over.
_PRICE = rf"{QUOTED}?|(?P<price>(?: (?:[-\u2013@|] )?\(?{_MONEY}\)?){{1,3}})(?=$|[,;] | [#\[*])"
_CURRENCIES = ("$", "€", "£", "USD", "EUR", "GBP", "tix", "TIX")
_LONGEST_NAME = 200
# A list with more than this is refused for its length, so it need not be searched.
_MOST_PRICES = 3 * MAX_ROWS


def without_prices(lines: list[str], at: Locate) -> list[str]:
    """Only cents show that a list has prices, since `Collect $200` is a name."""
    if not 0 < sum(map("\n".join(lines).count, _CURRENCIES)) <= _MOST_PRICES:
        return lines
    found = {number: _prices_on(line) for number, line in enumerate(lines, start=1)}
    prices = [price for on_line in found.values() for price in on_line]
    if not any(re.search(r"[.,][0-9]{2}(?![0-9])", price[0]) for price in prices):
        return lines
    _check_one_price_each(found, at)
    return [_without(line, found[number]) for number, line in enumerate(lines, start=1)]


def _prices_on(line: str) -> list[re.Match[str]]:
    return [match for match in re.finditer(_PRICE, line) if match["price"] and _name(match)]


def _name(price: re.Match[str]) -> str:
    """What stands between the count and the price. It is empty in `4 $1.50`, a banknote."""
    before = price.string[max(0, price.start() - _LONGEST_NAME) : price.start()]
    return re.split(r"(?:^|[,;] )[0-9]+x?(?: |$)", before)[-1].lower()


def _check_one_price_each(found: dict[int, list[re.Match[str]]], at: Locate) -> None:
    """`Coin $0.25` and `Coin $0.10` may be different cards."""
    first: dict[str, str] = {}
    for number, prices in found.items():
        for price in prices:
            if first.setdefault(_name(price), price[0]) != price[0]:
                with at(number):
                    raise InputError(
                        f"{quoted(price[0].strip())} may be a price, or tell two cards apart; "
                        'delete it, or put the whole name in "double quotes"'
                    )


def _without(line: str, prices: list[re.Match[str]]) -> str:
    starts = [0, *(price.end() for price in prices)]
    ends = [*(price.start() for price in prices), len(line)]
    return "".join(line[start:end] for start, end in zip(starts, ends, strict=True))
