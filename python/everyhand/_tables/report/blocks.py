"""What a report is made of, whatever its format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import TYPE_CHECKING, Any, TypeVar

from everyhand._tables.view import View

if TYPE_CHECKING:
    from everyhand._tables.plot_style import Picture

_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Facts:
    """Names with their values. `is_code` is for values in the language of questions."""

    title: str
    pairs: Sequence[tuple[str, str]]
    is_code: bool = False


@dataclass(frozen=True)
class Plot:
    picture: "Picture"


Block = View | Paragraph | Code | Facts | Plot


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    title: str
    answer: str
    # Whether it is exact, in a word or two, and what made it.
    byline: str
    figures: Sequence[tuple[str, str]]
    sections: Sequence[Section]


def with_texts(part: _Part, change: Callable[[str], str]) -> _Part:
    """The same part of a report, with every text in it changed."""
    changed: Any = part
    if isinstance(part, str):
        changed = change(part)
    elif isinstance(part, list | tuple):
        changed = [with_texts(each, change) for each in part]
    elif is_dataclass(part) and not isinstance(part, type):
        values = {each.name: with_texts(getattr(part, each.name), change) for each in fields(part)}
        changed = replace(part, **values)
    return changed  # type: ignore[no-any-return]
