"""Finds the column of counts, by its heading and its cells."""

from everyhand._base.errors import InputError
from everyhand._cards.card import MAX_CARDS
from everyhand._sources.names import cards_in
from everyhand._sources.sheets.cells import count_in, flag_in, is_blank, usual_rank
from everyhand._sources.sheets.columns import Column, Columns
from everyhand._sources.sheets.headings import kinds_in

# No deck has more copies of a card, in a column that nothing else marks as counts.
_MOST_COPIES = 60


def find_count(columns: Columns) -> None:
    """Gives the role count, and refuses a column that might be one."""
    columns.give_agreed("count", columns.free("count"), count_in)
    if "count" in columns.by_role:
        return
    amounts = [c for c in columns.free("amount") if c.mostly(_is_count)]
    in_deck = [c for c in columns.free("include") if c.mostly(_is_count) and not _is_flag(c)]
    columns.give_agreed("count", amounts or in_deck, count_in)
    if "count" in columns.by_role:
        return
    for column in columns.free("number", None, "card"):
        if _looks_like_counts(column, columns):
            raise InputError(
                f"column {column.shown} looks like counts; head it count if so, "
                "or else add a count column"
            )


def _is_count(cell: str) -> bool:
    return count_in(cell) is not None


def _is_flag(column: Column) -> bool:
    return all(flag_in(cell) is not None for cell in column.filled)


def _looks_like_counts(column: Column, columns: Columns) -> bool:
    counts = [count_in(cell) for cell in column.cells if not is_blank(cell)]
    numbers = [count for count in counts if count is not None]
    if 4 * len(numbers) < 3 * len(counts) or set(numbers) <= {1} or sum(numbers) > MAX_CARDS:
        return False
    if {"count", "amount"} & set(kinds_in(column.heading)):
        return True
    if max(numbers) > _MOST_COPIES or column.is_serial:
        return False
    if set(numbers) <= {0, 1} and column.kind is None:
        return False
    faces = [columns.by_role[r] for r in ("card", "name", "rank", "suit") if r in columns.by_role]
    rows = list(zip(*(face.cells for face in faces), strict=True))
    # A sheet that repeats rows has no need of counts.
    return len(set(rows)) > 0.8 * len(rows) and not _follows_rank(column, columns)


def _follows_rank(column: Column, columns: Columns) -> bool:
    """Whether each rank has one value and they vary as points do, or the values are the ranks."""
    roles = columns.by_role
    if not columns.has_playing_cards:
        return False
    if "rank" in roles:
        ranks = [usual_rank(cell) or cell for cell in roles["rank"].cells]
    else:
        title = roles.get("card") or roles["name"]
        ranks = [next((c[0] for c in cards_in(cell)), "") for cell in title.cells]
    pairs = {(rank, cell) for rank, cell in zip(ranks, column.cells, strict=True) if rank and cell}
    if all(usual_rank(cell) == rank for rank, cell in pairs):
        return True
    return len(pairs) == len(dict(pairs)) < len(ranks) / 1.5 and len(column.filled) > 3
