"""Splits a line of a list into entries, each with its count, name and tags."""

import re
from collections.abc import Iterable

from everyhand._cards.card import QUOTED, merged_tags
from everyhand._sources.sections import COMMANDER, LEADER, section_named, section_of_category
from everyhand._sources.trading.entries import ListEntry

_LONGEST_LINE = 100_000
_LONGEST_ENTRY = 500
COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,18})(?: ?[x*\u00d7])? (?P<rest>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<rest>.+) [x\u00d7](?P<count>[0-9]{1,18})(?P<tags> #.*)?")
_PREFIX = re.compile(r"(sb|commander|companion|leader): ?(?=[^\d ]|\d+x? )", re.IGNORECASE)
_ENCLOSED = rf"{QUOTED}|\[[^][]*+\]|\^[^^]*+\^"
_TYPED_ENTRY = re.compile(rf"(?:{_ENCLOSED}|[^,;])+")
# In a file, a comma is part of a name unless a count follows.
_WRITTEN_ENTRY = re.compile(rf"(?:{_ENCLOSED}|[^,;]|(?<=\d),(?=\d{{3}})|[,;](?! ?\d+ ?x? |$))+")
_LABEL = re.compile(r" \^[^^]*\^| \*[A-Z]{1,6}\*| <[^<>]*>")
_COMMANDER_MARK = re.compile(r" \*CMDR\*| # ?!Commander(?: #|$)")
_CATEGORIES = re.compile(r" \[([^][]*)\]")
# A number such as #2 is no tag, and nor is anything in brackets.
_TAG_START = re.compile(r" #(?=\S)(?![0-9]+(?: |$)|[^ ()]*\))")
_SET_FIRST = re.compile(r"^\[[\w#:]*\] ")
# `(M10) 146`, `[M10] 146` or `(Set1 #193)`.
_SET_AND_NUMBER = re.compile(
    r" (?:(?:\(\w*\)|\[\w+\]) \S*\d\S*|\(\w+ #\w+\)|\(\))(?: \([FE]\))?(?= \[|$)"
)


def has_counts_last(lines: Iterable[str]) -> bool:
    """Whether `7 Colored Fish x2` is two cards, as the list's other lines show."""
    first = last = 0
    for line in lines:
        if len(line) <= _LONGEST_ENTRY:
            first += COUNT_FIRST.fullmatch(line) is not None
            last += _COUNT_LAST.fullmatch(line) is not None
    return last > first


def entries_on(
    number: int, line: str, *, is_typed: bool, counts_last: bool = False
) -> list[ListEntry]:
    pattern = _TYPED_ENTRY if is_typed else _WRITTEN_ENTRY
    texts = filter(None, map(str.strip, pattern.findall(line[:_LONGEST_LINE])))
    entries = [_entry(number, text, counts_last=counts_last) for text in texts]
    if len(line) > _LONGEST_LINE:
        entries.append(ListEntry(number, line))
    return entries


def _entry(line: int, written: str, *, counts_last: bool) -> ListEntry:
    text, section = written, None
    if prefix := _PREFIX.match(text):
        text, section = text[prefix.end() :], section_named(prefix[1]) or LEADER
        text = text if COUNT_FIRST.match(text) else f"1 {text}"
    if len(text) > _LONGEST_ENTRY:
        return ListEntry(line, written)
    usual, other = (_COUNT_LAST, COUNT_FIRST) if counts_last else (COUNT_FIRST, _COUNT_LAST)
    match = usual.fullmatch(text) or other.fullmatch(text)
    if not match:
        return ListEntry(line, written)
    rest = match["rest"] + (match.groupdict().get("tags") or "")
    if _COMMANDER_MARK.search(rest):
        section = COMMANDER
    return _described(ListEntry(line, written, int(match["count"]), section=section), rest)


def _described(entry: ListEntry, text: str) -> ListEntry:
    """With the name, tags and categories in the text beside its count."""
    quotation = re.match(QUOTED, text)
    in_quotes = quotation[0] if quotation else ""
    rest, *tag_lists = _TAG_START.split(_LABEL.sub("", text[len(in_quotes) :]))
    rest = re.split(" # | #$", rest)[0]
    rest, printings = _SET_AND_NUMBER.subn("", _SET_FIRST.sub("", rest))
    brackets = [listed.split(",") for listed in _CATEGORIES.findall(rest)]
    categories = _words([re.sub(r"\{\w*\}", "", word) for listed in brackets for word in listed])
    tags = [tag for listed in tag_lists for tag in _tags(listed)]
    sections = filter(None, (section_of_category(listed[0]) for listed in brackets))
    name_text = _CATEGORIES.sub("", rest)
    if in_quotes:
        name_text = re.sub(r" \(\w+\)$| #[0-9]+$", "", name_text)
    return entry._replace(
        name=in_quotes + name_text,
        tags=merged_tags(categories, _words(tags)),
        category=categories[0] if categories else "",
        section=next(sections, entry.section),
        had_set_and_number=printings > 0,
    )


def _tags(text: str) -> list[str]:
    """Those before any comment, where `#!ramp` is the same as `#ramp`."""
    return [tag.lstrip("!") for tag in re.split(",| #", text.split(" # ")[0])]


def _words(texts: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, texts)))
