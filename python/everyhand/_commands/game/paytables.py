"""The pay tables that were asked for: the game's own, with changes, ranges or one pay to find."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice, product
from math import ceil, floor, prod

from everyhand._base.errors import Fix, InputError, located, quoted
from everyhand._base.values import choose, is_list, plain_name
from everyhand._base.wording import percent
from everyhand._cards.pays import Pays, named_values, read_number, read_pay
from everyhand._commands.game.outcomes import NOTHING, payback_of

Number = float | Fraction | Decimal | str
# Each category's pay, or several to try; or texts such as `flush=6` and `flush=5-8`.
PayChanges = Mapping[str, Number | Iterable[Number]] | str | Iterable[str]
# Gives the counts of the categories at some pays.
Counter = Callable[[Sequence[Fraction]], Sequence[int]]

_MOST_TABLES = 10_000
_RANGE = re.compile(r"([0-9]{1,12}) *(?:-|\u2013|\.\.) *([0-9]{1,12})")
_THOUSANDS = re.compile(r"[0-9],[0-9]{3}(?![0-9])")


def read_changes(items: PayChanges | None) -> dict[str, list[Fraction]]:
    changes = {}
    for name, value in named_values(() if items is None else items):
        with located(f"pay of {name}"):
            pays = list(dict.fromkeys(islice(_pays(value), _MOST_TABLES + 1)))
            if not pays:
                raise InputError(f"{quoted(value)} names no pay; write 6, 5-8 or 5,7.5")
        changes[name] = pays
    if prod(map(len, changes.values())) > _MOST_TABLES:
        raise InputError(f"that makes over {_MOST_TABLES:,} pay tables; try fewer pays")
    return changes


def _pays(value: object) -> Iterator[Fraction]:
    if isinstance(value, str) and _THOUSANDS.search(value):
        raise InputError(
            f"{quoted(value)} reads two ways; write thousands without a comma, "
            "and a space after a comma that separates pays"
        )
    for item in (
        value.split(",") if isinstance(value, str) else value if is_list(value) else [value]
    ):
        if isinstance(item, str) and (span := _RANGE.fullmatch(item.strip())):
            yield from map(Fraction, range(int(span[1]), int(span[2]) + 1))
        else:
            yield read_pay(item)


def place_of(name: str, names: Sequence[str]) -> int:
    if plain_name(name) == NOTHING:
        raise InputError("nothing always pays 0; add a last category, such as rest=count() > 0")
    return choose("category", name, {known: place for place, known in enumerate(names[:-1])})


def pay_tables(
    names: Sequence[str], own: Pays, changes: Mapping[str, list[Fraction]], solved: int | None
) -> tuple[list[list[Fraction]], list[int]]:
    """Every table, and the places of the pays that differ between them."""
    choices = {len(names) - 1: [Fraction(0)]}
    if solved is not None:
        choices[solved] = [Fraction(0)]
    choices |= {place_of(name, names): [pay] for name, pay in own}
    for name, pays in changes.items():
        if place_of(name, names) == solved:
            raise InputError(f"the pay of {name} is both given and to be solved for; keep one")
        choices[place_of(name, names)] = pays
    if unpaid := [name for place, name in enumerate(names) if place not in choices]:
        raise InputError(
            f"the category {unpaid[0]} has no pay",
            "give it one in the file, as pays = 2",
            Fix("with {}", "pay", f"{unpaid[0]}=2"),
        )
    ordered = [choices[place] for place in range(len(names))]
    varied = [place for place, pays in enumerate(ordered) if pays[1:]]
    if varied and solved is not None:
        varied.append(solved)
    return list(map(list, product(*ordered))), varied


def read_payback(value: Number) -> Fraction:
    is_percent = isinstance(value, str) and value.strip().endswith("%")
    number = read_number(str(value).strip()[:-1] if is_percent else value, "payback")
    if number > 2 and not is_percent:
        raise InputError(f"payback {quoted(value)} reads two ways; write it with %, as in 99.5%")
    if not 0 <= (share := number / 100 if is_percent else number) <= 1_000:
        raise InputError(f"payback {quoted(value)} is out of range; give one such as 99.5%")
    return share


def solve(
    pays: Sequence[Fraction], place: int, name: str, wanted: Fraction, count: Counter
) -> tuple[list[Fraction], Sequence[int]]:
    """The table whose pay at `place` gives the payback wanted, and its counts.

    Each way of holding has a payback that is linear in the pay, and the best is their maximum. On
    such a convex curve Newton's method ends at the exact root, usually in three or four steps.
    """
    pays = list(pays)
    while True:
        counts = count(pays)
        surplus = payback_of(pays, counts) - wanted
        if not surplus:
            return pays, counts
        if surplus > 0 and not (pays[place] and counts[place]):
            raise InputError(
                f"the game pays back {percent(float(surplus + wanted))} even if {name} pays 0; "
                "lower another pay, or ask for more"
            )
        if counts[place]:
            pays[place] = max(Fraction(), pays[place] - surplus * sum(counts) / counts[place])
        elif pays[place] < 10**12:
            # The best holds may avoid a category that pays too little.
            pays[place] = 100 * (pays[place] + 1)
        else:
            raise InputError(f"{name} is never paid, so its pay changes nothing; solve for another")


def whole_pays_note(pays: Sequence[Fraction], place: int, name: str, count: Counter) -> str:
    def payback(pay: int) -> str:
        table = [*pays[:place], Fraction(pay), *pays[place + 1 :]]
        return f"{pay:,} gives {percent(float(payback_of(table, count(table))))}"

    pay = pays[place]
    if pay.denominator == 1:
        return f"{name} must pay exactly {int(pay):,}."
    nearest = f"{payback(floor(pay))}, and {payback(ceil(pay))}"
    return f"{name} must pay {float(pay):,.4f}. Of whole pays, {nearest}."
