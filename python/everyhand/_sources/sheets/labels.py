"""Works out a sheet's ranks and suits: the usual ones, or its own."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from everyhand._base.errors import Fix, InputError, located, quoted
from everyhand._base.values import near_miss
from everyhand._cards.scheme import (
    MAX_RANKS,
    MAX_SUITS,
    RANK_SPELLINGS,
    SUIT_NAMES,
    SUIT_SPELLINGS,
    USUAL,
    Scheme,
    are_usual_ranks,
    label_of,
    ranks_text,
    scheme_of,
)
from everyhand._sources.named import Shape
from everyhand._sources.names import is_slip
from everyhand._sources.sheets.entries import Entry, Sheet


@dataclass(frozen=True)
class _Seen:
    """A label as it was first spelt, where that was, and how many rows have it."""

    label: str
    line: int
    rows: int


def sheet_scheme(sheet: Sheet, entries: list[Entry], shape: Shape) -> Scheme:
    if sheet.scheme and shape.ranks is None and shape.suits is None:
        return sheet.scheme
    ranks, suits = (_seen(kind, entries, sheet) for kind in ("rank", "suit"))
    own = sheet.scheme or USUAL
    listed_suits = _first(shape.suits, own.has_own_suits and own.suits, sheet.suits)
    listed_ranks = _first(shape.ranks, own.has_own_ranks and own.ranks, sheet.ranks)
    if listed_suits is None:
        listed_suits = _own_suits(suits, sheet)
    if listed_ranks is None:
        listed_ranks = _own_ranks(ranks, sheet, scheme_of(None, listed_suits)[0].has_own_suits)
    with located(sheet.path):
        scheme, allowed_ranks, allowed_suits = scheme_of(listed_ranks, listed_suits)
    for option, given, seen, read, allowed in (
        ("ranks", shape.ranks, ranks, scheme.rank, allowed_ranks),
        ("suits", shape.suits, suits, scheme.suit, allowed_suits),
    ):
        if given is not None and not seen and scheme == USUAL:
            raise InputError(f"{sheet.path} has no column of {option}", Fix("leave out {}", option))
        for one in seen if given is not None else ():
            with sheet.at(one.line):
                if read(one.label) not in allowed:
                    raise InputError(
                        f"{quoted(one.label)} is not among the {option} given",
                        Fix("add it to {}", option),
                    )
    if scheme.has_own_suits:
        sheet.describe("the deck has its own", f"suits ({','.join(scheme.suits)})")
    if scheme.has_own_ranks:
        sheet.describe("the deck has its own", f"ranks ({ranks_text(scheme.ranks)})")
    return scheme


def _first(option: object, *from_file: object) -> object:
    return next(filter(None, from_file), None) if option is None else option


def _seen(kind: str, entries: list[Entry], sheet: Sheet) -> list[_Seen]:
    first: dict[str, tuple[str, int]] = {}
    rows: Counter[str] = Counter()
    for entry in entries:
        if cell := getattr(entry, kind):
            with sheet.at(entry.line):
                label = label_of(kind, cell)
                first.setdefault(label.lower(), (label, entry.line))
                # Twice the limit, since a usual rank or suit may be spelt in several ways.
                if len(first) > 2 * MAX_RANKS:
                    raise InputError(
                        f"a deck has at most {MAX_RANKS if kind == 'rank' else MAX_SUITS} {kind}s; "
                        "use fewer, or keep them in a column with another name"
                    )
            rows[label.lower()] += 1
    return [_Seen(*place, rows[key]) for key, place in first.items()]


def _as_value(labels: str) -> str:
    """An underscore reads as a space, and needs no quotes in a shell."""
    return labels.replace(" ", "_")


def _own_suits(seen: list[_Seen], sheet: Sheet) -> list[str] | None:
    own = [one for one in seen if one.label.lower() not in SUIT_SPELLINGS]
    if not own:
        return None
    distinct = {SUIT_SPELLINGS.get(one.label.lower(), one.label): one.label for one in seen}
    listing = Fix(
        "list the deck's own suits with {}", "suits", _as_value(",".join(distinct.values()))
    )
    for one in sorted(own, key=lambda one: (one.rows, -one.line)) if own == seen else own:
        word = one.label.lower()
        guess = next((name for name in SUIT_NAMES.values() if is_slip(word, name)), None)
        with sheet.at(one.line):
            if guess or own != seen:
                guess = guess or near_miss(word, SUIT_NAMES.values())
                fix = f"write {guess}" if guess else "correct it"
                raise InputError(f"{quoted(one.label)} is not a playing-card suit", fix, listing)
            if twin := next((other for other in own if _is_slip_of(one, other)), None):
                raise InputError(
                    f"the suit {quoted(one.label)} is nearly {quoted(twin.label)}",
                    "spell them alike",
                    listing,
                )
    return [one.label for one in own]


def _is_slip_of(one: _Seen, other: _Seen) -> bool:
    word, usual = one.label.lower(), other.label.lower()
    is_rare = 3 * one.rows <= other.rows
    # Team A and Team B, or Suit9 and Suit10, differ on purpose.
    stems = {w.rstrip("0123456789") if w[-2:-1] != " " else w[:-1] for w in (word, usual)}
    if len(stems) == 1 or max(len(word), len(usual)) < 3:
        return False
    if is_slip(word, usual):
        return is_rare or max(len(word), len(usual)) > 3 or sorted(word) == sorted(usual)
    return is_rare and near_miss(word, [usual]) is not None


def _own_ranks(seen: list[_Seen], sheet: Sheet, has_own_suits: bool) -> list[str] | None:
    labels = [one.label for one in seen]
    if not seen or are_usual_ranks(labels, has_own_suits=has_own_suits):
        return None
    numbers = sorted((one for one in seen if _is_number(one.label)), key=lambda o: int(o.label))
    names = [one for one in seen if one not in numbers]
    listed = _as_value(ranks_text(one.label for one in (*numbers, *names)))
    if odd := _stray(numbers, has_own_suits) if not names else None:
        with sheet.at(odd.line):
            raise InputError(
                f"only this row has the rank {odd.label}",
                "correct it",
                Fix("confirm it with {}", "ranks", listed),
            )
    if not names:
        return [one.label for one in numbers]
    unknown = [one for one in (*names, *numbers) if one.label.lower() not in RANK_SPELLINGS]
    odd = min(unknown or numbers[-1:], key=lambda one: (one in numbers, one.rows))
    guess = _guess(odd.label, [*(one.label for one in names), *RANK_SPELLINGS])
    with sheet.at(odd.line):
        raise InputError(
            f"{quoted(odd.label)} is not a usual rank{'' if unknown else ' beside J, Q or K'}",
            f"write {guess}" if guess else "correct it",
            Fix("list the ranks lowest first, as in {}", "ranks", listed),
        )


def _is_number(label: str) -> bool:
    return label.isascii() and label.isdigit() and not label[9:]


def _stray(numbers: list[_Seen], has_own_suits: bool) -> _Seen | None:
    """A number in one row only, that stands apart from ranks which fill several."""
    values = {int(one.label) for one in numbers}
    if median(one.rows for one in numbers) < 3:
        return None
    for one in (one for one in numbers if one.rows == 1):
        value = int(one.label)
        are_usual = not has_own_suits and values - {value} <= set(range(2, 15))
        if are_usual or not values & {value - 1, value + 1}:
            return one
    return None


def _guess(label: str, known: Iterable[str]) -> str | None:
    return next((word for word in known if word[2:] and is_slip(label.lower(), word.lower())), None)
