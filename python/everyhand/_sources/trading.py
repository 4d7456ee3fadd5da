"""Reads lists of named cards, as trading-card sites export them and as people type them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from everyhand._base.errors import InputError, quoted
from everyhand._base.wording import counted, some
from everyhand._cards.card import QUOTED, Card, Traits, card_of, changed, check_size
from everyhand._cards.notation import read_cards, tidy
from everyhand._sources.names import cards_in, is_cardlike, is_playing_card, special_in
from everyhand._sources.sections import BRIEF, MAIN, is_type_heading, section_named, section_under
from everyhand._sources.text import MAX_ROWS

# Puts a line's place in front of an error.
Locate = Callable[[int], AbstractContextManager[None]]

_LONGEST_ENTRY = 500
_AFTER_BLANK = "after the blank line"
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,18})(?: ?[x*\u00d7])? (?P<rest>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<rest>.+) [x\u00d7](?P<count>[0-9]{1,18})(?P<tags> #.*)?")
_PREFIX = re.compile(r"(sb|commander|companion): ?(?=[^\d ]|\d+x? )", re.IGNORECASE)
_ENCLOSED = rf"{QUOTED}|\[[^][]*+\]|\^[^^]*+\^"
_TYPED_ENTRY = re.compile(rf"(?:{_ENCLOSED}|[^,;])+")
# In a file, a comma is part of a name unless a count follows.
_WRITTEN_ENTRY = re.compile(rf"(?:{_ENCLOSED}|[^,;]|(?<=\d),(?=\d{{3}})|[,;](?! ?\d+ ?x? |$))+")
_LABEL = re.compile(r" \^[^^]*\^| \*[A-Z]{1,6}\*| <[^<>]*>")
_GROUPS = re.compile(r" \[([^][]*)\]")
_SET_FIRST = re.compile(r"^\[[\w#:]*\] ")
_SET_LAST = re.compile(
    r" (?:\((?:[A-Z0-9_]{2,7}|[a-z0-9]{3,4}|)\)(?: \S*\d\S*)?|(?:\(\w+\)|\[\w+\]) \S*\d\S*)"
    r"(?: \([FE]\))?(?= \[|$)"
)


@dataclass(frozen=True)
class NameList:
    cards: tuple[Card, ...]
    # How many cards of each other section were left out.
    left_out: Counter[str]

    @property
    def summary(self) -> str:
        read = f"{counted(len(self.cards), 'card')} by name, without ranks or suits"
        parts = (f"{copies:,} {where}" for where, copies in self.left_out.items())
        return f"{read}; left out {some(parts)}" if self.left_out else read


@dataclass(frozen=True)
class _Entry:
    line: int
    text: str
    section: str
    count: int | None = None
    name: str = ""
    tags: tuple[str, ...] = ()

    @property
    def is_named(self) -> bool:
        """Whether it has a count and a name that cannot be taken for cards."""
        if self.count is None or is_playing_card(self.text.partition(" #")[0]):
            return False
        if self.name.startswith('"'):
            return re.fullmatch(QUOTED, self.name) is not None
        is_notation = bool(cards_in(self.name)) and not self.name.isalpha()
        is_word = re.search(r"[^\W\d_]", self.name) is not None
        return is_word and not (is_notation or special_in(self.name) or is_cardlike(self.name))


def read_names(text: str, at: Locate, *, is_typed: bool = False) -> NameList | None:
    """None if the text is not meant as a list of names."""
    lines = [" ".join(tidy(line).split()) for line in text.split("\n")]
    found = _entries(lines, _TYPED_ENTRY if is_typed and not lines[1:] else _WRITTEN_ENTRY)
    entries = list(islice(found, MAX_ROWS + 1))
    named = [entry for entry in entries if entry.is_named]
    tags = {tag.lower() for entry in named for tag in entry.tags}
    odd = [e for e in entries if not (e.is_named or special_in(e.name) or e.text.lower() in tags)]
    if len(named) < max(len(odd), 1) or (odd and all(e.name.startswith('"') for e in named)):
        return None
    for entry in entries[MAX_ROWS:]:
        with at(entry.line):
            raise InputError(f"a list has at most {MAX_ROWS:,} entries; delete some")
    for entry in odd[:1]:
        with at(entry.line):
            raise InputError(_mixture(entry, named[0]))
    return _main_deck([entry for entry in entries if entry.count is not None], at)


def _mixture(odd: _Entry, named: _Entry) -> str:
    if odd.count is None and not is_cardlike(odd.text):
        return (
            f"{quoted(odd.text)} has no count, which each entry in a list of names needs; add one, "
            'or put a name that has a comma in "double quotes"'
        )
    return (
        f"{quoted(odd.text)} looks like a playing card, but {quoted(named.name)} is not a card; "
        'correct it, or put each name in "double quotes" after its count'
    )


def _entries(lines: list[str], pattern: re.Pattern[str]) -> Iterator[_Entry]:
    first = next((at for at, line in enumerate(lines) if _COUNT_FIRST.match(line)), 0)
    has_headings = any(
        _is_heading(line) or (at > first and line.startswith("//")) for at, line in enumerate(lines)
    )
    # Some programs double every line end.
    is_spaced = sum(map(bool, lines)) > 2 and not any(map(all, pairwise(lines)))
    section, is_empty, has_groups = MAIN, True, False
    for number, line in enumerate(lines, start=1):
        if not line:
            if not is_empty and not is_spaced:
                section = MAIN if section in BRIEF else section if has_headings else _AFTER_BLANK
        elif started := section_under(line):
            section, is_empty, has_groups = started, True, False
        elif _is_heading(line) or line.startswith("//"):
            # A group right under `Sideboard` is part of it, and so are the groups after that one.
            has_groups = has_groups or is_empty
            if _is_heading(line) and not has_groups:
                section = MAIN
        elif section == "About" and not _COUNT_FIRST.match(line):
            is_empty = False
        elif not re.match(r"#|total(?: cards)?:? ?\d+$", line, re.IGNORECASE):
            is_empty = False
            for text in filter(None, map(str.strip, pattern.findall(line[:100_000]))):
                yield _entry(_Entry(number, text, MAIN if section == "About" else section))
            if line[100_000:]:
                yield _Entry(number, line, section)


def _is_heading(line: str) -> bool:
    is_marked = re.fullmatch(r"[^\W\d][\w &/-]{2,40}(?::| \(\d+\):?)", line) is not None
    return is_marked or is_type_heading(line) or section_under(line) is not None


def _entry(entry: _Entry) -> _Entry:
    text, section = entry.text, entry.section
    if prefix := _PREFIX.match(text):
        text, section = text[prefix.end() :], section_named(prefix[1]) or section
        text = text if _COUNT_FIRST.match(text) else f"1 {text}"
    if text[_LONGEST_ENTRY:] or not (
        match := _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    ):
        return entry
    rest = match["rest"] + (match.groupdict().get("tags") or "")
    in_quotes = name[0] if (name := re.match(QUOTED, rest)) else ""
    if " *CMDR*" in rest:
        section = "Commander"
    rest, *hashed = re.split(r" #(?=\S)", _LABEL.sub("", rest[len(in_quotes) :]))
    rest = _SET_LAST.sub("", _SET_FIRST.sub("", re.split(" # | #$", rest)[0]))
    groups = [group.strip() for listed in _GROUPS.findall(rest) for group in listed.split(",")]
    tags = [re.sub(r"\{\w*\}", "", group) for group in groups]
    if aside := [s for s in map(section_named, tags) if s in (*BRIEF, "Sideboard", "Maybeboard")]:
        section = aside[0] or section
    elif any("{nodeck}" in group.lower() for group in groups):
        section = "{noDeck}"
    tags += [tag.lstrip("!") for listed in hashed for tag in listed.split(" # ")[0].split(",")]
    return replace(
        entry,
        section=section,
        count=int(match["count"]),
        name=in_quotes + _GROUPS.sub("", rest),
        tags=tuple(filter(None, map(str.strip, tags))),
    )


def _main_deck(entries: list[_Entry], at: Locate) -> NameList:
    copies: Counter[str] = Counter()
    left_out: Counter[str] = Counter()
    cards: dict[str, Card] = {}
    for entry in (entry for entry in entries if entry.count):
        if entry.section != MAIN:
            where = entry.section if entry.section == _AFTER_BLANK else f"in {entry.section}"
            left_out[where] += entry.count or 0
            continue
        with at(entry.line):
            card = special_in(entry.name) or _named(entry.name)
            card = cards.get(key := card.lower(), card)
            cards[key] = changed(card, tags=tuple(dict.fromkeys(card.tags + entry.tags)))
            copies[key] += entry.count or 0
            check_size(copies.total())
    if not cards and left_out:
        with at(entries[0].line):
            raise InputError("no card is in the main deck; put the heading Deck above its cards")
    return NameList(tuple(cards[key] for key in copies.elements()), left_out)


def _named(name: str) -> Card:
    return read_cards(name)[0] if name.startswith('"') else card_of(Traits(name=name))
