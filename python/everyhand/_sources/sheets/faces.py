"""Finds the columns that say which card a row is, by their headings and their cells."""

from collections import Counter

from everyhand._base.errors import InputError
from everyhand._base.wording import some
from everyhand._cards.scheme import MAX_RANKS, SUIT_SPELLINGS
from everyhand._sources.sheets.cells import flag_in, label_in, usual_rank
from everyhand._sources.sheets.columns import Column, Columns


def find_faces(columns: Columns) -> None:
    """Gives the roles card, name, rank and suit."""
    roles = columns.by_role
    columns.give_agreed("card", _preferred(columns.free("card"), "card"), str.lower)
    columns.give("name", sorted(columns.free("name"), key=lambda c: "title" in c.heading.lower()))
    columns.give_agreed("suit", _preferred(columns.free("suit"), "suit"), _suit)
    # Beside names alone, codes such as S2 and C3 are not cards.
    may_list = "suit" in roles or "name" not in roles
    if (
        may_list
        and not columns.has_playing_cards
        and not (columns.free("rank") and "suit" in roles)
    ):
        columns.give("card", [column for column in columns.free() if column.has_cards])
    are_whole = columns.has_playing_cards
    if not are_whole:
        columns.give("suit", [c for c in columns.free() if _has_suits(c, columns)])
    if "suit" in roles or not are_whole:
        columns.give_agreed("rank", _preferred(columns.free("rank"), "rank"), usual_rank)
    if "rank" not in roles and not are_whole:
        _find_rank(columns)
    if "rank" in roles and not are_whole:
        columns.give("suit", columns.free("colour"))
    if not {"card", "name"} & set(roles) and not {"rank", "suit"} <= set(roles):
        lacking = "suit" if "rank" in roles else "rank"
        raise InputError(f"no column gives the {lacking}; head one {lacking}, or add a name column")


def _preferred(columns: list[Column], word: str) -> list[Column]:
    """Those that have exactly this heading, if any do."""
    return [c for c in columns if c.heading.lower().rstrip(":.*") == word] or columns


def _suit(cell: str) -> str | None:
    return SUIT_SPELLINGS.get(cell.lower())


def _has_suits(column: Column, columns: Columns) -> bool:
    """A single letter may be a rarity or a colour, unless ranks stand beside it."""
    has_ranks = columns.free("rank") or any(c.has_faces for c in columns.all)
    is_spelt = column.mostly(lambda cell: _suit(cell) and (cell[1:] or not cell.isascii()))
    return is_spelt or bool(has_ranks and column.mostly(lambda c: c.lower() in tuple("shdc")))


def _find_rank(columns: Columns) -> None:
    """The rank under another heading. Faces such as `king` come before numbers."""
    roles = columns.by_role
    suit = roles.get("suit") or next(iter(columns.free("colour")), None)
    if suit is None:
        return
    titles = [roles[role] for role in ("card", "name") if role in roles]
    headed = columns.free("face", "value", "number")
    unknown = [column for column in columns.free(None, "attribute") if column.filled[1:]]
    faces = [column for column in (*titles, *headed, *unknown) if column.has_faces]
    headed = [c for c in headed if c.filled and not (c.kind == "face" and c.mostly(_is_answer))]
    if titles:
        # Beside names, a number is a rank only if suits share it: it may be a price or a code.
        headed = [c for c in headed if c.mostly(_is_number) and not c.filled[MAX_RANKS:]]
        if "suit" not in roles:
            headed = [c for c in headed if _is_grid(c, suit)]
    if headed[1:] and not faces and len({tuple(c.cells) for c in headed}) > 1:
        headed = [c for c in headed if c.kind != "number" or not c.is_serial]
        if headed[1:] and headed[0].kind != "face" and not columns.free("count"):
            names = some(column.shown for column in headed)
            raise InputError(f"the columns {names} could each give the rank; head one rank")
    numbered = [column for column in titles if column.mostly(_is_number)]
    for column in [*faces, *numbered, *headed][:1]:
        roles.pop(column.role or "", None)
        columns.give("rank", [column])
    if "rank" not in roles and "suit" in roles:
        for column in columns.free(None):
            if column.mostly(_is_number) and _is_grid(column, suit):
                raise InputError(
                    f"column {column.shown} looks like ranks; head it rank if so, "
                    "or else add an empty rank column"
                )


def _is_number(cell: str) -> bool:
    return label_in(cell).isdigit()


def _is_answer(cell: str) -> bool:
    return flag_in(cell) is not None or cell.lower() in ("up", "down")


def _is_grid(ranks: Column, suits: Column) -> bool:
    """Whether the values come once in each of several suits, as ranks do."""
    pairs = [pair for pair in zip(ranks.cells, suits.cells, strict=True) if all(pair)]
    shared = [rank for rank, seen in Counter(rank for rank, _ in set(pairs)).items() if seen > 1]
    return len(set(pairs)) > 0.8 * len(pairs) and 2 * len(shared) > len(ranks.filled) > 1
