"""Makes tags of a list's headings, such as `// Lands`, `Energy: 6` and `Creatures (12)`."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from everyhand._base.values import plain_name
from everyhand._cards.card import merged_tags
from everyhand._sources.sections import LEADER, is_type_heading, section_named
from everyhand._sources.total_words import says_only_total
from everyhand._sources.trading.entries import ListEntry, copies_in

_HEADING = re.compile(
    r"(?P<mark>[/#!\[*= -]*+)(?:(?P<before>[0-9]{1,4})x? )?"
    r"(?P<label>[^\W\d_][^\W_]*(?:[ &/'-]{1,3}[^\W\d_]+){0,3}?)(?: cards)?"
    r"[]*=:(/# -]*+(?:(?P<after>[0-9]{1,4})(?: cards)?[]):*= -]*+)?",
    re.IGNORECASE,
)
_LONGEST_HEADING = 100
# No real list has more headings, and the search for nested ones is quadratic.
_MOST_NESTED = 100
_CARD_IN_COMMENT = re.compile(r"[/#]+ ?[1-4]x? (.+)")
# Each is the ending of a singular and of its plural. The first that fits is used.
_ENDINGS = (
    *(("mbie", "mbies"), ("erie", "eries"), ("rgie", "rgies"), ("lf", "lves"), ("rf", "rves")),
    *(("hero", "heroes"), ("ss", "sses"), ("us", "uses"), ("ch", "ches"), ("sh", "shes")),
    *(("x", "xes"), ("ay", "ays"), ("ey", "eys"), ("oy", "oys"), ("y", "ies"), ("", "s")),
)


@dataclass
class _Block:
    """Some lines that are no cards, and the entries from there to the next such line."""

    headings: list[re.Match[str]] = field(default_factory=list)
    entries: list[ListEntry] = field(default_factory=list)

    @property
    def heading(self) -> re.Match[str] | None:
        return self.headings[-1] if self.headings else None

    @property
    def size(self) -> int:
        return copies_in(self.entries)


def tags_of(label: str) -> tuple[str, ...]:
    """The label as it is written, and then in the other number."""
    word = label.lower()
    if word in ("pokémon", "pokemon"):
        return "Pokémon", "Pokemon"
    for one, several in (("sorcery", "sorceries"), *_ENDINGS):
        for ending, other in ((several, one), (one, several)):
            if word.endswith(ending):
                changed = word.removesuffix(ending) + other
                return label, changed.capitalize() if label[0].isupper() else changed
    return (label,)


def tagged_by_headings(
    entries: list[ListEntry], lines: list[str], after_blanks: Collection[int]
) -> list[ListEntry]:
    """`after_blanks` are the lines on which a group starts without a heading."""
    blocks = _blocks(entries, lines)
    headed = [block for block in blocks if _label(block)]
    # A question could not tell a tag from a card of the same name.
    names = {plain_name(entry.name) for entry in entries}
    reaches = list(_outer_reaches(blocks[:_MOST_NESTED]))
    for block in headed:
        is_title = len(headed) == 1 and block is blocks[0] and not _is_plainly_heading(block)
        if not is_title:
            reach = _reach(block, after_blanks, is_alone=len(headed) == 1)
            reaches.append((_label(block), list(reach)))
    tags: dict[int, tuple[str, ...]] = {}
    for label, reached in reaches:
        found = tuple(tag for tag in tags_of(label) if plain_name(tag) not in names)
        for entry in reached:
            tags[entry.line] = merged_tags(tags.get(entry.line, ()), found)
    return [e._replace(tags=merged_tags(e.tags, tags.get(e.line, ()))) for e in entries]


def _blocks(entries: list[ListEntry], lines: list[str]) -> list[_Block]:
    on_line: dict[int, list[ListEntry]] = {}
    for entry in entries:
        on_line.setdefault(entry.line, []).append(entry)
    blocks = [_Block()]
    for number, line in enumerate(lines, start=1):
        if number in on_line:
            blocks[-1].entries += on_line[number]
        elif line and not _is_card_in_comment(line):
            if blocks[-1].entries:
                blocks.append(_Block())
            if heading := _HEADING.fullmatch(line[:_LONGEST_HEADING]):
                blocks[-1].headings.append(heading)
    return [block for block in blocks if block.entries]


def _is_card_in_comment(line: str) -> bool:
    card = _CARD_IN_COMMENT.fullmatch(line)
    return card is not None and not is_type_heading(card[1])


def _label(block: _Block) -> str:
    """Empty unless the block's first line names a kind of card."""
    heading = block.heading
    if not heading or not _names_a_kind(heading) or block.entries[0].section == LEADER:
        return ""
    # A bare `24 Lands` may be the total of the lines above it.
    if heading["before"] and not heading["mark"] and int(heading["before"]) != block.size:
        return ""
    return heading["label"]


def _names_a_kind(heading: re.Match[str]) -> bool:
    return not (section_named(heading["label"]) or says_only_total(heading["label"]))


def _stated_size(heading: re.Match[str] | None) -> int | None:
    stated = heading and (heading["before"] or heading["after"])
    return int(stated) if stated else None


def _outer_reaches(blocks: list[_Block]) -> Iterator[tuple[str, list[ListEntry]]]:
    """`Lands (24)` reaches past comments and smaller headings, if that gives it 24 cards."""
    running = list(accumulate((block.size for block in blocks), initial=0))
    end_with = {size: end for end, size in enumerate(running)}
    for start, block in enumerate(blocks):
        for heading in block.headings[-2:]:
            end = end_with.get(running[start] + (_stated_size(heading) or 0), start)
            may_be_total = heading["before"] and not heading["mark"]
            if end > start + 1 and _names_a_kind(heading) and not may_be_total:
                inner = blocks[start:end]
                # A size that is out of date must not take in the next type of card.
                if not any(is_type_heading(_label(other)) for other in inner[1:]):
                    yield heading["label"], [entry for other in inner for entry in other.entries]


def _is_plainly_heading(block: _Block) -> bool:
    is_comment = bool(block.heading and block.heading["mark"])
    return not is_comment or is_type_heading(_label(block))


def _reach(block: _Block, after_blanks: Collection[int], *, is_alone: bool) -> Iterator[ListEntry]:
    """A blank line ends a heading that has its stated size, or that is the list's only one."""
    stated, size = _stated_size(block.heading), 0
    for entry in block.entries:
        is_complete = is_alone if stated is None else size == stated
        if size and entry.line in after_blanks and is_complete:
            return
        size += entry.count or 0
        yield entry
