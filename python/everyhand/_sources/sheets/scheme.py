"""Works out a sheet's ranks and suits: the usual ones, or its own."""

from collections.abc import Callable, Collection, Sequence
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
from everyhand._sources.names import is_typo
from everyhand._sources.sheets.entries import Sheet, SheetEntry


@dataclass
class _Label:
    """A rank or suit as it was first spelt, where that was, and how many rows have it."""

    text: str
    line: int
    rows: int = 0


def sheet_scheme(sheet: Sheet, entries: list[SheetEntry], shape: Shape) -> Scheme:
    """The options come first, then what the file lists, and then what its cards have."""
    if sheet.scheme and shape.ranks is None and shape.suits is None:
        return sheet.scheme
    ranks = _labels("rank", [(entry.line, entry.rank) for entry in entries], sheet)
    suits = _labels("suit", [(entry.line, entry.suit) for entry in entries], sheet)
    listed_suits = _listed_suits(suits, sheet) if shape.suits is None else shape.suits
    listed_ranks = _listed_ranks(ranks, listed_suits, sheet) if shape.ranks is None else shape.ranks
    with located(sheet.path):
        scheme, allowed_ranks, allowed_suits = scheme_of(listed_ranks, listed_suits)
    if shape.ranks is not None:
        _check_option("ranks", ranks, scheme, scheme.rank, allowed_ranks, sheet=sheet)
    if shape.suits is not None:
        _check_option("suits", suits, scheme, scheme.suit, allowed_suits, sheet=sheet)
    if scheme.has_own_suits:
        sheet.describe("the deck has its own", f"suits ({','.join(scheme.suits)})")
    if scheme.has_own_ranks:
        sheet.describe("the deck has its own", f"ranks ({ranks_text(scheme.ranks)})")
    return scheme


def _labels(kind: str, cells: list[tuple[int, str]], sheet: Sheet) -> list[_Label]:
    """The different ranks or suits in `cells`, each of which comes with its line."""
    labels: dict[str, _Label] = {}
    for line, cell in cells:
        if not cell:
            continue
        with sheet.at(line):
            text = label_of(kind, cell)
        labels.setdefault(text.lower(), _Label(text, line)).rows += 1
        # Twice the limit, since a usual rank or suit may be spelt in several ways.
        if len(labels) > 2 * MAX_RANKS:
            raise sheet.error(
                line,
                f"a deck has at most {MAX_RANKS if kind == 'rank' else MAX_SUITS} {kind}s; "
                "use fewer, or keep them in a column with another name",
            )
    return list(labels.values())


def _check_option(
    option: str,
    labels: list[_Label],
    scheme: Scheme,
    read: Callable[[str], object],
    allowed: Collection[object],
    *,
    sheet: Sheet,
) -> None:
    """Ranks or suits that are given as an option must include all those of the sheet."""
    if not labels and scheme == USUAL:
        raise InputError(f"{sheet.path} has no column of {option}", Fix("leave out {}", option))
    for label in labels:
        with sheet.at(label.line):
            if read(label.text) not in allowed:
                raise InputError(
                    f"{quoted(label.text)} is not among the {option} given",
                    Fix("add it to {}", option),
                )


def _as_value(labels: str) -> str:
    """An underscore reads as a space, and needs no quotes in a shell."""
    return labels.replace(" ", "_")


def _listed_suits(labels: list[_Label], sheet: Sheet) -> Sequence[str] | None:
    """None for the usual suits."""
    if sheet.scheme and sheet.scheme.has_own_suits:
        return sheet.scheme.suits
    if sheet.suits:
        return sheet.suits
    own = [label for label in labels if label.text.lower() not in SUIT_SPELLINGS]
    if not own:
        return None
    _refuse_misspelt_suits(own, labels, sheet)
    return [label.text for label in own]


def _refuse_misspelt_suits(own: list[_Label], labels: list[_Label], sheet: Sheet) -> None:
    """An unusual suit may be a typo if it is beside usual ones, or is nearly another suit."""
    distinct = {SUIT_SPELLINGS.get(label.text.lower(), label.text): label.text for label in labels}
    listed = _as_value(",".join(distinct.values()))
    list_them = Fix("list the deck's own suits with {}", "suits", listed)
    has_usual = len(own) < len(labels)
    # Of two that are nearly the same, the rarer and later one is blamed.
    for label in own if has_usual else sorted(own, key=lambda label: (label.rows, -label.line)):
        word = label.text.lower()
        guess = next((name for name in SUIT_NAMES.values() if is_typo(word, name)), None)
        if guess or has_usual:
            guess = guess or near_miss(word, SUIT_NAMES.values())
            problem = f"{quoted(label.text)} is not a playing-card suit"
            raise sheet.error(label.line, problem, _correction(guess), list_them)
        if other := next((other for other in own if _is_typo_for(label, other)), None):
            problem = f"the suit {quoted(label.text)} is nearly {quoted(other.text)}"
            raise sheet.error(label.line, problem, "spell them alike", list_them)


def _correction(guess: str | None) -> str:
    return f"write {guess}" if guess else "correct it"


def _is_typo_for(label: _Label, other: _Label) -> bool:
    word, meant = label.text.lower(), other.text.lower()
    length = max(len(word), len(meant))
    if _stem(word) == _stem(meant) or length < 3:
        return False
    is_rare = 3 * label.rows <= other.rows
    if is_typo(word, meant):
        return is_rare or length > 3 or sorted(word) == sorted(meant)
    return is_rare and near_miss(word, [meant]) is not None


def _stem(word: str) -> str:
    """Team A and Team B, or Suit9 and Suit10, differ on purpose."""
    return word[:-1] if word[-2:-1] == " " else word.rstrip("0123456789")


def _listed_ranks(labels: list[_Label], suits: object, sheet: Sheet) -> Sequence[str] | None:
    """Lowest first, or None for the usual ranks."""
    if sheet.scheme and sheet.scheme.has_own_ranks:
        return sheet.scheme.ranks
    if sheet.ranks:
        return sheet.ranks
    has_own_suits = scheme_of(None, suits)[0].has_own_suits
    if not labels or are_usual_ranks([label.text for label in labels], has_own_suits=has_own_suits):
        return None
    numbers = sorted(filter(_is_number, labels), key=lambda label: int(label.text))
    names = [label for label in labels if not _is_number(label)]
    listed = _as_value(ranks_text(label.text for label in (*numbers, *names)))
    if names:
        raise _unordered_ranks(names, numbers, listed, sheet)
    if stray := _stray_number(numbers, has_own_suits=has_own_suits):
        problem = f"only this row has the rank {stray.text}"
        confirm = Fix("confirm it with {}", "ranks", listed)
        raise sheet.error(stray.line, problem, "correct it", confirm)
    return [label.text for label in numbers]


def _is_number(label: _Label) -> bool:
    return label.text.isascii() and label.text.isdigit() and len(label.text) < 10


def _unordered_ranks(
    names: list[_Label], numbers: list[_Label], listed: str, sheet: Sheet
) -> InputError:
    """Names have no order of their own. The error blames the rank most likely to be a typo."""
    unknown = [label for label in (*names, *numbers) if label.text.lower() not in RANK_SPELLINGS]
    if unknown:
        blamed = min(unknown, key=lambda label: (_is_number(label), label.rows))
        problem = f"{quoted(blamed.text)} is not a usual rank"
    else:
        blamed = numbers[-1]
        problem = f"{quoted(blamed.text)} is not a usual rank beside J, Q or K"
    words = [word for word in (*(name.text for name in names), *RANK_SPELLINGS) if len(word) > 2]
    guess = next((word for word in words if is_typo(blamed.text.lower(), word.lower())), None)
    list_them = Fix("list the ranks lowest first, as in {}", "ranks", listed)
    return sheet.error(blamed.line, problem, _correction(guess), list_them)


def _stray_number(numbers: list[_Label], *, has_own_suits: bool) -> _Label | None:
    """A number in one row only, that stands apart from ranks which fill several."""
    if median(label.rows for label in numbers) < 3:
        return None
    values = {int(label.text) for label in numbers}
    for label in numbers:
        value = int(label.text)
        are_others_usual = not has_own_suits and values - {value} <= set(range(2, 15))
        has_neighbour = value - 1 in values or value + 1 in values
        if label.rows == 1 and (are_others_usual or not has_neighbour):
            return label
    return None
