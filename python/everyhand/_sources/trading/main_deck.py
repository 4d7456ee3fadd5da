"""Works out which groups of a list are its main deck."""

import re
from itertools import accumulate
from typing import NoReturn

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import plain_name
from everyhand._base.wording import counted
from everyhand._cards.card import MAX_CARDS
from everyhand._sources.sections import (
    ABOUT,
    BOARDS,
    COMMANDER,
    MAIN,
    SHORT_SECTIONS,
    SIDEBOARD,
    TOKENS,
    board_hinted_by,
    is_type_heading,
)
from everyhand._sources.text import Locate
from everyhand._sources.trading.entries import WITH_COMMANDERS, ListEntry, copies_in, is_singleton
from everyhand._sources.trading.groups import Group, Start
from everyhand._sources.trading.leaders import MOST_COMMANDERS, place_leaders

# The sizes that trading-card games set.
_LIMITED, _CONSTRUCTED, _ENLARGED = 40, 60, 80
_CONSTRUCTED_SIZES = (_CONSTRUCTED, _ENLARGED, 98, 99, WITH_COMMANDERS)
_FULL_SIZES = (_LIMITED, *_CONSTRUCTED_SIZES)
_FULL_SIDEBOARD = 15
_CARDS = re.compile(r"(?:total )?cards?(?: total| in deck)?(?: \(.*\))?", re.IGNORECASE)


def placed_entries(groups: list[Group], at: Locate) -> list[ListEntry]:
    """The entries that are cards, each with its section."""
    place_leaders(groups, at)
    _drop_totals(groups, at)
    doubtful = _follow_headings(groups)
    _drop_counted_headings([group for group in groups if group.section == MAIN], at)
    _place_after_board(doubtful, groups, at)
    _check_hinted_boards([group for group in groups if group.section == MAIN], at)
    _place_tokens(groups)
    if not any(SIDEBOARD in (g.section, e.section) for g in groups for e in g.entries):
        _place_after_blank([g for g in groups if g.section == MAIN], at)
    return [e._replace(section=e.section or g.section) for g in groups for e in g.entries]


def _drop_totals(groups: list[Group], at: Locate) -> None:
    """Lines such as `60 cards`, and headings such as `24 Lands` above that many lands."""
    entries = [entry for group in groups for entry in group.entries]
    if len({entry.line for entry in entries}) < len(entries):
        return
    # Imported here, since a list that is typed on one line never needs it.
    from everyhand._sources.subtotals import CountedRow, find_subtotals

    cards = [entry for entry in entries if not _CARDS.fullmatch(entry.name)]
    sums = set(list(accumulate(entry.count or 0 for entry in cards))[1:])
    lines = {e.line for e in entries if _CARDS.fullmatch(e.name) and e.count in sums}
    rows = [CountedRow(e.line, e.name, e.count or 0) for e in entries if e.line not in lines]
    _drop_lines(groups, lines | find_subtotals(rows, at, are_usual=False))


def _drop_lines(groups: list[Group], lines: set[int]) -> None:
    for group in groups:
        group.entries = [entry for entry in group.entries if entry.line not in lines]


def _drop_counted_headings(groups: list[Group], at: Locate) -> None:
    """Lines such as `24 Lands` above that many cards, where the main deck alone shows them.

    `24 Land` may as well be 24 cards, so the sum is never the only sign.
    """
    entries = [entry for group in groups for entry in group.entries if entry.section is None]
    if copies_in(entries) > 2 * MAX_CARDS or len({entry.line for entry in entries}) < len(entries):
        return
    headings = _sums_above(entries, only_types=False)
    types = [heading for heading in headings if is_type_heading(heading.name)]
    head_every_card = 2 * copies_in(headings) == copies_in(entries)
    has_second_sign = copies_in(headings) in _FULL_SIZES or len(types) == len(headings) > 1
    if types and head_every_card and has_second_sign:
        _drop_lines(groups, {heading.line for heading in headings})
    else:
        _check_not_headings(_sums_above(entries, only_types=True), copies_in(entries), at)


def _check_not_headings(doubtful: list[ListEntry], size: int, at: Locate) -> None:
    """Refuses them if the deck has a likelier size without them."""
    is_usual = size in _FULL_SIZES and size != _ENLARGED
    if doubtful and not is_usual and size - copies_in(doubtful) in _FULL_SIZES:
        first = doubtful[0]
        with at(first.line):
            raise InputError(
                f"{quoted(first.text)} may be cards, or the heading of the lines below it; write "
                f'a heading as {first.name} ({first.count}), or put the name in "double quotes"'
            )


def _sums_above(entries: list[ListEntry], *, only_types: bool) -> list[ListEntry]:
    """Those that sum the next ones. Empty unless one sums several, or stands out in capitals."""
    running = list(accumulate(entry.count or 0 for entry in entries))
    last_with = {copies: index for index, copies in enumerate(running)}
    sums, index, has_group = [], 0, False
    while index < len(entries):
        entry = entries[index]
        end = last_with.get(running[index] + (entry.count or 0), index)
        if end > index and (not only_types or is_type_heading(entry.name)):
            sums.append(entry)
            stands_out = entry.name.isupper() and not entries[end].name.isupper()
            has_group = has_group or end > index + 1 or stands_out
            index = end
        index += 1
    return sums if has_group else []


def _follow_headings(groups: list[Group]) -> list[Group]:
    """Gives each group a section. Returns those after a board that may not be part of it."""
    doubtful: list[Group] = []
    section, is_empty, has_parts, is_doubtful = MAIN, True, False, False
    for group in groups:
        if group.section in (None, TOKENS) and _is_category(group):
            section, is_doubtful = MAIN, False
        elif group.section:
            section, is_empty, has_parts, is_doubtful = group.section, True, False, False
        elif group.start is Start.BLANK_LINE:
            section = MAIN if section in SHORT_SECTIONS else section
        elif section == ABOUT:
            section = MAIN
        elif is_empty and (section in BOARDS or not group.follows_blank):
            # A group right under `Sideboard` is part of it, and so are the groups after that one.
            has_parts = True
        elif section not in BOARDS:
            section = MAIN
        elif not has_parts and (group.start is Start.HEADING or group.follows_blank):
            is_doubtful = True
        group.section = section
        is_empty = is_empty and not group.entries
        if is_doubtful:
            doubtful.append(group)
    return doubtful


def _is_category(group: Group) -> bool:
    """Whether its cards have its heading as their first category, which then decides."""
    heading = plain_name(re.sub(r"\(\d+\)|[/#:]", "", group.heading))
    categories = {plain_name(entry.category.replace("/", "")) for entry in group.entries}
    return bool(heading) and categories == {heading}


def _size(groups: list[Group], section: str) -> int:
    return sum(group.size for group in groups if group.section == section)


def _place_after_board(doubtful: list[Group], groups: list[Group], at: Locate) -> None:
    """Some sites sort Sideboard among the deck's own headings, and some people divide it."""
    main, more = _size(groups, MAIN), sum(group.size for group in doubtful)
    if not more or (main in _FULL_SIZES and main + more not in _FULL_SIZES):
        return
    first = doubtful[0]
    if first.start is Start.COMMENT and main and main + more not in _FULL_SIZES:
        with at(first.line):
            raise InputError(
                f"the cards under {quoted(first.heading)} may be in the deck or in the "
                f"{first.section}; put the heading Deck or {first.section} above them"
            )
    for group in doubtful:
        group.section = MAIN


def _check_hinted_boards(groups: list[Group], at: Locate) -> None:
    """Refuses a heading that is nearly a board's, below what could be the whole deck."""
    total, above = _size(groups, MAIN), 0
    if total in _CONSTRUCTED_SIZES:
        return
    for group in groups:
        is_below_a_deck = _LIMITED <= above < total
        if is_below_a_deck and (board := board_hinted_by(group.heading)):
            with at(group.line):
                raise InputError(
                    f"{quoted(group.heading)} may start the {board.lower()}; "
                    f"change it to {board}, or delete it"
                )
        above += group.size


def _place_tokens(groups: list[Group]) -> None:
    """Tokens may head the cards that make them, which the deck needs to reach its size."""
    main = _size(groups, MAIN) + _size(groups, COMMANDER)
    if main not in _FULL_SIZES and main + _size(groups, TOKENS) in (_CONSTRUCTED, WITH_COMMANDERS):
        for group in groups:
            if group.section == TOKENS:
                group.section = MAIN


def _place_after_blank(groups: list[Group], at: Locate) -> None:
    """Blank lines part a deck into groups, unless the sizes show a sideboard or commanders."""
    groups = [group for group in groups if group.size]
    if len(groups) < 2:
        return
    total = sum(group.size for group in groups)
    has_headings = any(group.start is not Start.BLANK_LINE for group in groups[1:])
    has_headings = has_headings or groups[0].start in (Start.HEADING, Start.SECTION)
    if total == WITH_COMMANDERS and not has_headings:
        _place_commanders(groups, at)
    if total in _CONSTRUCTED_SIZES:
        return
    if not has_headings and _may_be_extra_and_side([group.size for group in groups]):
        _refuse(groups[1].line, total - groups[0].size, SIDEBOARD, at)
    is_pair = len(groups) == 2 and not has_headings
    unclear = None
    for cut, main in enumerate(accumulate(group.size for group in groups[:-1]), start=1):
        if groups[cut].start is not Start.BLANK_LINE:
            continue
        if _is_sideboard(main, total - main, is_pair=is_pair):
            for group in groups[cut:]:
                group.section = SIDEBOARD
            return
        if not has_headings and _may_be_sideboard(main, total - main, is_pair=is_pair):
            unclear = groups[cut].line, total - main
    if unclear:
        _refuse(*unclear, SIDEBOARD, at)


def _is_sideboard(main: int, rest: int, *, is_pair: bool) -> bool:
    if is_pair:
        return rest <= _FULL_SIDEBOARD and (main == _LIMITED or main >= _CONSTRUCTED)
    return rest == _FULL_SIDEBOARD and main in (_CONSTRUCTED, _CONSTRUCTED + 1, _ENLARGED)


def _may_be_extra_and_side(sizes: list[int]) -> bool:
    """Yu-Gi-Oh! has two boards after its main deck."""
    main, *boards = sizes
    are_full = len(boards) == 2 and boards[0] == _FULL_SIDEBOARD >= boards[1]
    return are_full and _LIMITED <= main <= _CONSTRUCTED


def _may_be_sideboard(main: int, rest: int, *, is_pair: bool) -> bool:
    if is_pair:
        return main in _FULL_SIZES or (rest <= _FULL_SIDEBOARD and main + rest > _CONSTRUCTED)
    return main in _CONSTRUCTED_SIZES and rest <= _FULL_SIDEBOARD


def _place_commanders(groups: list[Group], at: Locate) -> None:
    has_single_copies = is_singleton([entry for group in groups for entry in group.entries])
    for group in (groups[0], groups[-1]):
        if group.size <= MOST_COMMANDERS and len(groups) == 2:
            group.section = COMMANDER
        elif group.size <= MOST_COMMANDERS and has_single_copies:
            _refuse(group.line, group.size, COMMANDER, at)


def _refuse(line: int, cards: int, section: str, at: Locate) -> NoReturn:
    with at(line):
        raise InputError(
            f"the {counted(cards, 'card')} from here may be in the deck or a {section.lower()}; "
            f"put the heading Deck or {section} above this line"
        )
