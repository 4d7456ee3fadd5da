"""Reads the options that give things names: `NAME=EXPRESSION`, and the parts of a deal."""

import keyword
import re
from collections.abc import Iterable, Mapping

from everyhand._base.errors import InputError, quoted
from everyhand._base.values import choose, is_list, plain_name, whole_number
from everyhand._cards.card import MAX_CARDS, QUOTED, Card

# A mapping of names to expressions, one `NAME=EXPRESSION`, or a list of those or of pairs.
Named = Mapping[str, str] | str | Iterable[str | tuple[str, str]]
# A name, with a number of cards to deal or the cards themselves.
Part = tuple[str, int | str]
Deal = Mapping[str, int | str | Iterable[str]] | str | Iterable[str | Part]

_NAMED = re.compile(r"\s*+(\w[\w -]{0,80}+)=(?!=)(.*)", re.DOTALL)
_MOST_PARTS = 16


def named_texts(items: object, what: str) -> list[tuple[str | None, str]]:
    """Each name, or None where it is left out, with its text. No name may come twice."""
    found = [_named(item, what) for item in items_of(items)]
    _check_distinct([name for name, _ in found if name], what)
    return found


def read_definitions(items: object) -> tuple[tuple[str, str], ...]:
    found = named_texts(items, "definition")
    if unnamed := [text for name, text in found if name is None]:
        if call := re.match(r"(\w{1,60}) ?\([^()]*\)\s*=(?!=)", unnamed[0]):
            raise InputError(
                f"a definition has no parameters; define {call[1]} without naming a part, "
                f"and ask it of one as {call[1]}(me)"
            )
        raise InputError(f"the definition {quoted(unnamed[0])} has no name; write NAME=EXPRESSION")
    return tuple((str(name), text) for name, text in found)


def read_categories(items: object) -> tuple[tuple[str, str], ...]:
    """A category without a name is one word, such as `flush`, and is named after it."""
    found = []
    for name, text in named_texts(items, "category"):
        if name is None and not re.fullmatch(r"[\w -]+", text):
            raise InputError(f"the category {quoted(text)} has no name; write NAME=QUESTION")
        found.append((name or _checked_name(text.lower(), "category"), text))
    _check_distinct([name for name, _ in found], "category")
    if "nothing" in (plain_name(name) for name, _ in found):
        raise InputError("nothing names the draws that fit no category; choose another name")
    return tuple(found)


def read_deal(deal: object) -> tuple[Part, ...]:
    parts: list[tuple[object, object]] = []
    for item in items_of(deal):
        if isinstance(item, str):
            parts += _parts_in(item)
        elif isinstance(item, tuple | list) and len(item) == 2:
            parts.append((item[0], item[1]))
        else:
            parts.append((item, None))
    if len(parts) > _MOST_PARTS:
        raise InputError(f"a deal has at most {_MOST_PARTS} parts; merge some")
    names = [_checked_name(name, "part") for name, _ in parts]
    _check_distinct(names, "part")
    return tuple(
        (name, _content(name, value)) for name, (_, value) in zip(names, parts, strict=True)
    )


def _parts_in(text: str) -> list[tuple[str, str]]:
    """A part starts at each `NAME=` that is not within quotes or a card, as `Kh:points=5` is."""
    if re.fullmatch(r"(?:[\s,;]*+\w++\s*+[=:]\s*+[0-9]{1,9}+)++[\s,;]*", text):
        return re.findall(r"(\w+)\s*[=:]\s*([0-9]+)", text)
    found = re.finditer(rf"{QUOTED}|(?<![^\s,;])(\w++)\s*+=", text)
    starts = [start for start in found if start[1]]
    if not starts or text[: starts[0].start()].strip(" ,;"):
        raise InputError(
            f"deal {quoted(text)} is not understood; write it as hand=4,starter=1, "
            'or with known cards as "mine=Ah Kh,board=5"'
        )
    ends = [*(start.start() for start in starts[1:]), len(text)]
    return [(s[1], text[s.end() : end].strip(" ,;")) for s, end in zip(starts, ends, strict=True)]


def _content(name: str, value: object) -> int | str:
    """A part's size, or the text of its cards."""
    if is_list(value):
        value = " ".join(card.full_text if isinstance(card, Card) else str(card) for card in value)
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,19}\s*", value):
        value = int(value)
    if isinstance(value, str) and value.strip():
        return value.strip()
    return whole_number(f"the part {name}", value, 1, MAX_CARDS)


def category_table(table: Mapping[str, object]) -> dict[str, object]:
    """A `[[category]]` table, under the usual spellings of its keys."""
    keys = {key: key for key in ("name", "when", "pays", "wins")}
    return {choose("key", key, keys): value for key, value in table.items()}


def items_of(items: object) -> list[object]:
    if isinstance(items, Mapping):
        return list(items.items())
    return list(items) if is_list(items) else [items]


def _named(item: object, what: str) -> tuple[str | None, str]:
    if isinstance(item, Mapping) and what == "category":
        table = category_table(item)
        item = table.get("name", ""), table.get("when", table.get("name"))
    if isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], str):
        return None if item[0] is None else _checked_name(item[0], what), item[1].strip()
    if not isinstance(item, str):
        raise InputError(f'a {what} is text, such as "big=count(A) >= 2", not {quoted(item)}')
    match = _NAMED.fullmatch(item)
    # In `rank = 5` or `pair and x = 5`, a comparison was meant.
    if not match or (any(map(keyword.iskeyword, match[1].split()[1:-1])) and what == "question"):
        return None, item.strip()
    return _checked_name(match[1], what), match[2].strip()


def _checked_name(name: object, what: str) -> str:
    word = re.sub("[ -]+", "_", name.strip()) if isinstance(name, str) else ""
    # Other names stand in questions, or become attributes of rows.
    is_word = word.isidentifier() and not keyword.iskeyword(word.lower())
    if not re.fullmatch(r"\w{1,60}", word) or (what != "category" and not is_word):
        raise InputError(
            f"{quoted(name)} cannot name a {what}; use up to 60 letters, digits and underscores, "
            "starting with a letter"
        )
    return word


def _check_distinct(names: list[str], what: str) -> None:
    folded = list(map(plain_name, names))
    if len(set(folded)) < len(names):
        twice = next(name for at, name in enumerate(names) if folded[at] in folded[:at])
        raise InputError(f"{twice} names more than one {what}; rename one")
