"""Reads what everyhand itself writes: a deck as a terminal shows it, and its own CSV columns."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from typing import NamedTuple

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._cards.card import JOKER, PLAIN_CARDS, STONE, Card, Traits, card_of, with_modifier
from everyhand._cards.notation import read_cards, tidy
from everyhand._cards.rules import DEFAULT_RULE_SET
from everyhand._cards.scheme import USUAL, Scheme
from everyhand._sources.rule_text import read_rules
from everyhand._sources.sheets.cells import Row, filled, label_in, read_count
from everyhand._sources.sheets.columns import Columns
from everyhand._sources.sheets.entries import NO_CARD, Sheet, SheetEntry

# The columns of `everyhand deck --format csv`.
_CSV_HEADER = ["card", "rank", "suit", "count", "deck", "rules", "details", "scheme"]
_ODDS_HEADINGS = {"cards", "rules", "draw", "category", "total"}
_SEVERAL_DECKS = "the rows have different {}, as if from several decks; keep one deck's rows"

_TITLE = re.compile(r": ([0-9,]{1,9}) cards? \(((?:balatro|poker|short-deck)[^()]*)\)$")
# A title leaves out the default rule set, and names only its options.
_SHORT_TITLE = re.compile(r"(.*: [0-9,]{1,9} cards?)(?: \(((?!balatro|poker|short-deck)[^()]*)\))?")
_TERMINAL_HEADER = re.compile(r"\s*+(?:Suit|Rank|Card)  [^\t;|,]+")
_UNDERLINE = re.compile(r"\s*+[─-]++(?:\s++[─-]++)++\s*")
_GAP = re.compile(r"\s{2,}|\t")


class Title(NamedTuple):
    """The line that `everyhand deck` prints above a deck, such as `red: 52 cards (poker)`."""

    line: int
    size: str
    rules: str


def title_in(rows: list[Row]) -> Title | None:
    """A title may have been split at its commas, or wrapped over several rows."""
    match = _TITLE.search(" ".join(",".join(filled(row.cells)) for row in rows))
    return Title(rows[0].line, match[1], match[2]) if match else None


def apply_title(title: Title, sheet: Sheet) -> None:
    """Takes its rules, and checks that the sheet has all the cards that it promises."""
    with sheet.at(title.line):
        sheet.rules = read_rules(title.rules)
        found = f"{sum(entry.count for entry in sheet.entries):,}"
        if found != title.size:
            raise InputError(f"the title says {title.size} cards, but {found} follow; fix one")


def terminal_rows(text: str) -> list[Row]:
    """The rows of a table that is lined up with spaces, if the text is one."""
    lines = text.replace("\xa0", " ").split("\n")
    headers = [at for at, line in enumerate(lines[:20]) if _TERMINAL_HEADER.fullmatch(line)]
    if not headers:
        return []
    lines[: headers[0]] = _with_rule_set(lines[: headers[0]])
    rows: list[Row] = []
    spans: list[tuple[int, int | None]] = []
    for number, (line, below) in enumerate(pairwise([*lines, ""]), start=1):
        if _UNDERLINE.fullmatch(below) and line.lstrip().startswith("Card"):
            # Among named cards a cell may be empty, so only its place tells its column.
            starts = [dashes.start() for dashes in re.finditer(r"\S+", below)][:5]
            spans = list(zip_longest(starts, starts[1:]))
        if _UNDERLINE.fullmatch(line):
            continue
        pieces = [line[start:end] for start, end in spans] if spans else _GAP.split(line.strip())
        if any(cells := list(map(tidy, pieces))):
            rows.append(Row(number, cells))
    return _side_by_side(rows)


def _with_rule_set(above: list[str]) -> list[str]:
    """Spells out a short title. Only here is it known to be ours, and not any sheet's heading."""
    match = _SHORT_TITLE.fullmatch(" ".join(" ".join(above).split()))
    if not match:
        return above
    rules = " ".join(filter(None, [DEFAULT_RULE_SET, match[2]]))
    return [f"{match[1]} ({rules})", *[""] * len(above[1:])]


def _side_by_side(rows: list[Row]) -> list[Row]:
    """Joins the panels into which a narrow terminal splits a list of names."""
    starts = [index for index, row in enumerate(rows) if row.cells[0] == "Card"]
    panels = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    names = {tuple(row.cells[0] for row in panel[1:]) for panel in panels}
    if len(names) != 1:
        return rows
    joined = rows[: starts[0]]
    for first, *others in zip(*panels, strict=True):
        further = [cell for row in others for cell in row.cells[1:]]
        joined.append(Row(first.line, first.cells + further))
    return joined


def without_details(rows: list[Row], sheet: Sheet) -> list[Row]:
    """A printed list of names. Its details are cut short, and mix those of a card's copies."""
    header, *body = rows
    width = len(header.cells)
    if "Details" in header.cells:
        width = header.cells.index("Details")
        sheet.remark("did not read the summary in column", "'Details'")
    headings = ["Name" if heading == "Card" else heading for heading in header.cells]
    return [Row(line, cells[:width]) for line, cells in (Row(header.line, headings), *body)]


def read_settings(columns: Columns, sheet: Sheet) -> None:
    """Takes the columns `rules` and `scheme`, unless they hold a card's own text."""
    by_heading = {column.heading.lower(): column for column in columns.all}
    if by_heading.keys() >= _ODDS_HEADINGS:
        raise InputError(
            "this is a table of odds, not a deck",
            Fix("save the deck with everyhand deck {}", "out", "FILE.csv"),
        )
    if (rules := by_heading.get("rules")) and rules.mostly(_starts_with_rule_set):
        for text in rules.values:
            _set_rules(text, sheet)
        rules.role = "settings"
        if "deck" in by_heading:
            by_heading["deck"].role = "settings"
    if (scheme := by_heading.get("scheme")) and scheme.mostly(_is_scheme):
        for text in scheme.values:
            _set_scheme(text, sheet)
        scheme.role = "settings"


def _starts_with_rule_set(cell: str) -> bool:
    try:
        read_rules(cell.split(maxsplit=1)[0])
    except InputError:
        return False
    return True


def _is_scheme(cell: str) -> bool:
    return cell.startswith(("{ranks=", "{suits="))


def _set_rules(text: str, sheet: Sheet) -> None:
    rules = read_rules(text)
    if sheet.rules not in (None, rules):
        raise InputError(_SEVERAL_DECKS.format("rules"))
    sheet.rules = rules


def _set_scheme(text: str, sheet: Sheet) -> None:
    scheme = Scheme.parse(text)
    if sheet.scheme not in (None, scheme):
        raise InputError(_SEVERAL_DECKS.format("ranks or suits"))
    sheet.scheme = scheme


def is_csv_header(cells: list[str]) -> bool:
    return bool(cells[0]) and [cell.lower() for cell in filled(cells)] == _CSV_HEADER


def read_csv_rows(rows: list[Row], sheet: Sheet) -> None:
    """The rows under our own header, in which a name is never a comment or a total."""
    records = [(line, dict(zip_longest(_CSV_HEADER, cells, fillvalue=""))) for line, cells in rows]
    for line, record in records:
        with sheet.at(line):
            if record["rules"]:
                _set_rules(record["rules"], sheet)
            if record["scheme"]:
                _set_scheme(record["scheme"], sheet)
    sheet.scheme = sheet.scheme or USUAL
    for line, record in records:
        with sheet.at(line):
            copies = _copies(record, sheet.scheme)
        sheet.entries += [SheetEntry(line, count, card=text) for text, count in copies.items()]


def _copies(record: dict[str, str], scheme: Scheme) -> dict[str, int]:
    """The count of each version of the row's card, by its full text."""
    card, count = _card(record, scheme), read_count(record["count"])
    listed = read_cards(record["details"], scheme=scheme) or [card]
    if any(other != card for other in listed):
        raise InputError(
            f"the card is {quoted(card)}, but its details say {quoted(record['details'])}; fix one"
        )
    copies = Counter(other.full_text for other in listed)
    if len(copies) == 1:
        return {listed[0].full_text: count}
    if len(listed) != count:
        raise InputError(f"the count is {count:,}, but the details list {len(listed):,}; fix one")
    return copies


def _card(record: dict[str, str], scheme: Scheme) -> Card:
    text = record["card"]
    rank = scheme.rank(label_in(record["rank"])) if record["rank"] else None
    suit = scheme.suit(record["suit"]) if record["suit"] else None
    if text in (JOKER, STONE):
        return Card(text)
    if rank and suit:
        card = card_of(Traits(rank, suit, scheme=scheme))
        listed = read_cards(text, scheme=scheme) if text else [card]
        if [other.labels for other in listed] != [card.labels]:
            raise InputError(
                f"the card is {quoted(text)}, but its rank and suit say {card}; fix one"
            )
        return listed[0]
    if not text:
        raise InputError(NO_CARD)
    if rank or suit:
        name = text.rpartition(":rank=" if rank else ":suit=")[0] or text
        card = card_of(Traits(rank, suit, name, scheme=scheme))
        return with_modifier(card, "wild") if rank and text.endswith(":wild") else card
    if scheme == USUAL and text in PLAIN_CARDS:
        return Card(text)
    return card_of(Traits(name=text, scheme=scheme))
