"""Splits a list into groups, at its headings, comments and blank lines."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from everyhand._sources.sections import ABOUT, is_leader_heading, is_type_heading, section_under
from everyhand._sources.text import MAX_ROWS
from everyhand._sources.total_words import says_only_total
from everyhand._sources.trading.entries import ListEntry, copies_in
from everyhand._sources.trading.lines import COUNT_FIRST, entries_on, has_counts_last

_MARKED_HEADING = re.compile(r"[^\W\d][\w &/-]{2,40}(?::| \(\d+\):?)")


class Start(Enum):
    BLANK_LINE = auto()
    # `// Ramp` or `# Ramp`, which may be a heading or a remark.
    COMMENT = auto()
    # `Ramp:` or `Creatures (12)`.
    HEADING = auto()
    # `Deck` or `Sideboard`.
    SECTION = auto()


@dataclass
class Group:
    line: int
    start: Start
    heading: str = ""
    follows_blank: bool = False
    # The section that its heading names, until the others have been given theirs.
    section: str | None = None
    entries: list[ListEntry] = field(default_factory=list)

    @property
    def size(self) -> int:
        """The cards that do not name a section of their own."""
        return copies_in(entry for entry in self.entries if entry.section is None)


def read_groups(lines: list[str], *, is_typed: bool) -> list[Group]:
    """Stops once there are too many entries."""
    filled = [(number, line) for number, line in enumerate(lines, start=1) if line]
    # Some programs double every line end.
    steps = [b - a for (a, _), (b, _) in pairwise(filled)]
    spacing = min(steps) if len(steps) > 1 else 1
    counts_last = has_counts_last(line for _, line in filled[:MAX_ROWS])
    groups = [Group(1, Start.BLANK_LINE)]
    entries = 0
    for index, (number, line) in enumerate(filled):
        follows_blank = index > 0 and steps[index - 1] > spacing
        below = filled[index + 1][1] if index + 1 < len(filled) else ""
        if start := _start(line, below):
            if start is Start.COMMENT and groups[-1].start is start and not groups[-1].entries:
                continue
            groups.append(Group(number, start, line, follows_blank, section_under(line)))
        elif groups[-1].section == ABOUT and not COUNT_FIRST.match(line):
            continue
        elif not (line[-1].isdigit() and says_only_total(line)):
            if (follows_blank and groups[-1].entries) or groups[-1].section == ABOUT:
                groups.append(Group(number, Start.BLANK_LINE, follows_blank=True))
            found = entries_on(number, line, is_typed=is_typed, counts_last=counts_last)
            groups[-1].entries += found
            entries += len(found)
            if entries > MAX_ROWS:
                break
    return groups


def _start(line: str, below: str) -> Start | None:
    if section_under(line):
        return Start.SECTION
    if _MARKED_HEADING.fullmatch(line) or is_type_heading(line) or _is_tag_below(line, below):
        return Start.HEADING
    if line.startswith(("//", "#")):
        return Start.COMMENT
    return Start.HEADING if is_leader_heading(line) else None


def _is_tag_below(line: str, below: str) -> bool:
    """Archidekt puts a category's bare name above its cards."""
    if " [" not in below and " #" not in below:
        return False
    if COUNT_FIRST.match(line) or line.lower() not in below.lower():
        return False
    tags = (tag for entry in entries_on(0, below, is_typed=False) for tag in entry.tags)
    return line.lower() in map(str.lower, tags)
