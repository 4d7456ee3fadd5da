"""Tells the rows that add up other rows from those that are cards.

Counts add up by chance all the time (2, 2, 4), so arithmetic alone never drops a row. It takes a
second sign: a word for a total, a missing name, a word that the sums share, or a grand total.

A sum stands below its rows, or above them as their heading. So each search is made twice, the
second time on the rows in reverse.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from everyhand._base.errors import InputError, quoted
from everyhand._cards.card import MAX_CARDS
from everyhand._sources.sections import is_type_heading
from everyhand._sources.text import Locate
from everyhand._sources.total_words import has_total_word, is_total_label

# Smaller sums than this come about by chance too often to be doubted.
_LARGE = 10
# The most copies of a card that most games allow.
_PLAYSET = 4
# Subtotals and a grand total count each card three times, and there may be a sideboard.
_MOST_COUNTED = 4 * MAX_CARDS


@dataclass(frozen=True)
class CountedRow:
    """A row of a sheet or a line of a list, which may be a card or a sum."""

    line: int
    name: str
    count: int
    # It has a rank and a suit, or is marked as a card in some other way.
    is_card: bool = False
    # Its further cells are empty, unlike those of most rows.
    is_bare: bool = False
    # Its further cells are all filled in, and not only with numbers.
    is_described: bool = False

    @cached_property
    def may_be_sum(self) -> bool:
        return not (self.is_card or self.name.startswith('"'))

    @cached_property
    def has_total_word(self) -> bool:
        return has_total_word(self.name)


class _Sum(NamedTuple):
    row: CountedRow
    # How many rows it adds up.
    size: int


def find_subtotals(
    rows: Sequence[CountedRow], at: Locate, *, totals: Collection[int] = (), are_usual: bool = True
) -> set[int]:
    """The lines that are sums. Refuses one that may as well be a card.

    `totals` are the counts of rows that are already known as totals. `are_usual` says that this
    kind of file often has sums, so that large ones are doubted without a second sign.
    """
    rows = [row for row in rows if row.count]
    if sum(row.count for row in rows) > _MOST_COUNTED:
        return set()
    labelled = [row for row in rows if row.may_be_sum and is_total_label(row.name)]
    lines = {row.line for row in labelled}
    stated = {*totals, *(row.count for row in labelled)}
    others = [row for row in rows if row.line not in lines]
    lines |= {row.line for row in _unlabelled(others, stated, at, are_usual=are_usual)}
    _check_labelled(labelled, [row for row in rows if row.line not in lines], at)
    return lines


def _check_labelled(labelled: list[CountedRow], cards: list[CountedRow], at: Locate) -> None:
    """Each must add up some rows next to it, or all of them."""
    running = list(accumulate((card.count for card in cards), initial=0))
    for row in labelled:
        above = running[sum(card.line < row.line for card in cards)]
        if row.count != running[-1] and not {above - row.count, above + row.count} & set(running):
            with at(row.line):
                raise InputError(
                    f"{quoted(row.name)} looks like a total, but the rows beside it do not add up "
                    f'to {row.count:,}; delete it, or put the name of a card in "double quotes"'
                )


def _unlabelled(
    rows: list[CountedRow], stated: set[int], at: Locate, *, are_usual: bool
) -> list[CountedRow]:
    """The sums whose names do not end in a word for a total. The surest signs are tried first."""
    whole = sum(row.count for row in rows)
    if whole in stated:
        return []
    both_ways = (rows, rows[::-1])
    conspicuous = [_sums(order, _stands_out) for order in both_ways]
    large = [_sums(order, _is_more_than_playset) for order in both_ways]
    partitions = [_partition(order) for order in both_ways]
    for sums in (*conspicuous, *partitions, *large):
        if whole - _copies(sums) in stated and _has_group(sums):
            return _rows_of(sums)
    if found := _with_grand_total(rows):
        return found
    for sums in partitions:
        if len(sums) > 1 and _has_group(sums) and _are_alike(sums, rows):
            return _rows_of(sums)
    for sums in conspicuous:
        if _has_group(sums) and _are_plainly_sums(sums):
            return _rows_of(sums)
    doubtful = _doubtful(conspicuous, partitions) if are_usual else None
    if doubtful and (doubtful.row.has_total_word or not doubtful.row.is_described):
        with at(doubtful.row.line):
            raise InputError(
                f"{quoted(doubtful.row.name)} may be a card, or the total of the "
                f"{doubtful.size:,} rows beside it; delete the totals, or end with a row Total "
                "that counts the whole deck"
            )
    return []


def _rows_of(sums: list[_Sum]) -> list[CountedRow]:
    return [one.row for one in sums]


def _copies(sums: list[_Sum]) -> int:
    return sum(one.row.count for one in sums)


def _stands_out(one: _Sum) -> bool:
    return one.row.has_total_word or one.row.is_bare or not one.row.name


def _is_more_than_playset(one: _Sum) -> bool:
    return one.size > 1 and one.row.count > _PLAYSET


def _sums(rows: list[CountedRow], is_taken: Callable[[_Sum], bool]) -> list[_Sum]:
    """Each adds up the rows since the start, an earlier sum or an empty row."""
    sums: list[_Sum] = []
    copies = cards = 0
    # The number of cards' rows before each such place, by their copies.
    starts = {0: 0}
    for index, row in enumerate(rows):
        start = starts.get(copies - row.count)
        if row.may_be_sum and start is not None and is_taken(one := _Sum(row, cards - start)):
            sums.append(one)
            starts[copies] = cards
            continue
        if index and abs(row.line - rows[index - 1].line) > 1:
            starts[copies] = cards
        copies, cards = copies + row.count, cards + 1
    return sums


def _partition(rows: list[CountedRow]) -> list[_Sum]:
    """Sums that cut all the rows into groups, each followed by its own. Empty if there are none."""
    running = list(accumulate((row.count for row in rows), initial=0))
    index_of = {copies: index for index, copies in enumerate(running)}
    # For each place where a partition can end, where its last group starts.
    starts = {0: 0}
    for index, row in enumerate(rows):
        start = index_of.get(running[index] - row.count, -1)
        if row.may_be_sum and start in starts:
            starts[index + 1] = start
    sums: list[_Sum] = []
    end = len(rows)
    while end and end in starts:
        sums.append(_Sum(rows[end - 1], end - 1 - starts[end]))
        end = starts[end]
    return sums[::-1]


def _with_grand_total(rows: list[CountedRow]) -> list[CountedRow]:
    if not rows or not rows[-1].may_be_sum:
        return []
    *body, last = rows
    for sums in (_partition(body), _partition(body[::-1])):
        is_total = _copies(sums) == last.count
        if not (is_total and len(sums) > 1 and _has_group(sums)):
            continue
        if _are_alike(sums, body) or _are_unlikely_by_chance(sums):
            return [*_rows_of(sums), last]
    return []


def _has_group(sums: list[_Sum]) -> bool:
    """Any two rows with one count look like a row and its sum."""
    return any(one.size > 1 for one in sums)


def _are_unlikely_by_chance(sums: list[_Sum]) -> bool:
    large = list(filter(_is_more_than_playset, sums))
    return 2 * len(large) >= len(sums) > 0


def _are_alike(sums: list[_Sum], rows: list[CountedRow]) -> bool:
    """Whether the sums have something in common that no card has."""
    lines = {one.row.line for one in sums}
    shared = set.intersection(*(_features(one.row) for one in sums))
    return bool(shared.difference(*(_features(row) for row in rows if row.line not in lines)))


def _features(row: CountedRow) -> set[str]:
    """The words of its name, and marks in brackets, which no word can equal."""
    name = row.name.lower()
    features = set(re.findall(r"[^\W\d_]{3,}", name))
    if not name.isascii():
        # Some scripts put no space between words.
        features |= {name[:2], name[-2:]}
    if is_type_heading(name):
        features.add("(card type)")
    if row.is_bare:
        features.add("(empty cells)")
    return features


def _are_plainly_sums(sums: list[_Sum]) -> bool:
    if all(not one.row.name for one in sums):
        return True
    return len(sums) > 1 and all(one.row.has_total_word for one in sums)


def _doubtful(conspicuous: list[list[_Sum]], partitions: list[list[_Sum]]) -> _Sum | None:
    """A sum that is unlikely by chance, but has no second sign. Sums below their rows are first."""
    for one in conspicuous[0]:
        if one.size > 1 and (one.row.has_total_word or one.row.count >= _LARGE):
            return one
    for sums in (*conspicuous, *partitions):
        large = sum(map(_is_more_than_playset, sums))
        are_all_large = all(one.row.count > _PLAYSET for one in sums)
        if large > 1 or (large and len(sums) > 1 and are_all_large):
            return max(sums, key=lambda one: one.size)
    match partitions[0]:
        case [last] if last.size > 2 and last.row.count >= _LARGE:
            return last
    return None
