"""What a deck keeps of each card's record.

Every word in a kept cell becomes a word of the question language. Rules text would make `land` and
`creature` mean two things, and links and prices would swell every stored row, so they are left out.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from everyhand._base.values import plain_name
from everyhand._cards.card import Value
from everyhand._cards.notation import number_in
from everyhand._sources.card_data.index import Record
from everyhand._sources.names import tidied
from everyhand._sources.sheets.cells import is_blank, number_readings

NAME_HEADINGS = ("name", "cardname", "card", "title")

# Of these sources, only what is true of every printing of a card is kept.
_SCRYFALL = (
    *("type_line", "mana_cost", "cmc", "colors", "color_identity", "produced_mana"),
    *("power", "toughness", "loyalty", "defense", "keywords"),
)
_YGOPRODECK = ("type", "race", "attribute", "level", "atk", "def", "scale", "linkval", "archetype")
# In theirs, these are blank where a card has `*`, `X` or `?`.
_NUMBERS = {"power", "toughness", "loyalty", "defense", "atk", "def"}
# Their values match only whole, so that `Basic landcycling` makes no card basic.
_TERMS = {"keywords", "archetype", "race"}
# The layouts whose cards can be played as either face.
_EITHER_FACE = ("split", "modal_dfc")

# In any other file, a heading with one of these words is left out.
_UNASKED = {
    *("text", "oracle", "rules", "ruling", "flavor", "flavour", "desc", "description", "reminder"),
    *("uri", "url", "image", "img", "artist", "illustrator", "legalities", "id", "uuid"),
}
# A lone `price` stays, since it is a cost in many games.
_UNASKED_HEADINGS = {"setname", "printedname", "prices", "passcode"}
# The list says how many copies there are.
_UNASKED_HEADINGS |= {"count", "qty", "quantity", "copies"}
_LONGEST_VALUE = 100
# A card has these of its own.
_RENAMED = {"rank": "card_rank", "suit": "card_suit"}
_NUMBER = re.compile(r"-?[0-9]{1,18}(?:\.[0-9]{1,18})?")


class Described(NamedTuple):
    cells: dict[str, Value]
    tags: tuple[str, ...]
    # Whether its faces have different types, which both count.
    is_modal: bool


class LeftOut(NamedTuple):
    """The headings of the columns that no card keeps."""

    unasked: list[str]
    # Each with a name whose records disagree in it.
    unsure: dict[str, str]


def is_unasked(heading: str) -> bool:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+s?(?![a-z])", heading)
    plain = plain_name(heading)
    return plain in _UNASKED_HEADINGS or any(
        word.lower() in _UNASKED or word.lower().removesuffix("s") in _UNASKED for word in words
    )


def described(records: Mapping[str, list[Record]]) -> tuple[dict[str, Described], LeftOut]:
    """What is kept for each name. It has several records where printings may be different cards."""
    fields = {name: list(map(_fields, own)) for name, own in records.items()}
    cells: dict[str, dict[str, Value]] = {name: {} for name in records}
    left_out = LeftOut([], {})
    for key in dict.fromkeys(key for own in fields.values() for each in own for key in each):
        heading = _RENAMED.get(plain_name(key), tidied(key))
        if plain_name(key) == "tags" or not heading:
            continue
        given = {name: [each.get(key) for each in own] for name, own in fields.items()}
        if is_unasked(key) or any(_is_bulky(value) for own in given.values() for value in own):
            left_out.unasked.append(heading)
            continue
        agreed = {name: _agreed(values) for name, values in given.items()}
        if unsure := [name for name, values in agreed.items() if len(values) > 1]:
            left_out.unsure[heading] = unsure[0]
            continue
        for name, cell in _column({n: values[0] for n, values in agreed.items() if values}).items():
            cells[name][heading] = cell
    found = {n: Described(cells[n], _tags(fields[n][0]), _is_modal(records[n][0])) for n in records}
    return found, left_out


def _agreed(values: list[Any]) -> list[Any]:
    """The different values that are not blank. Lists agree on the items that they all have."""
    by_text = {text: value for value in values if not is_blank(text := _text(value))}
    different = list(by_text.values())
    if different and all(isinstance(value, list) for value in different):
        shared = [item for item in different[0] if all(item in value for value in different)]
        return [shared] if shared else different
    return different


def lands_without_mana(found: Mapping[str, Described]) -> list[str]:
    """Scryfall gives a land that fetches another no `produced_mana`, though players count it."""
    if not any("produced_mana" in data.cells for data in found.values()):
        return []
    return [
        name
        for name, data in found.items()
        if "Land" in str(data.cells.get("type_line")).split() and "produced_mana" not in data.cells
    ]


def _fields(record: Record) -> Record:
    fields = _in_hand(record)
    if "oracle_id" in fields or fields.get("object") in ("card", "card_face"):
        known: tuple[str, ...] = _SCRYFALL
    elif "frameType" in fields or "card_images" in fields:
        known = _YGOPRODECK
    else:
        # In a column of its own, so that `basic` cannot quietly mean Energy as well as Pokémon.
        renamed = {"subtypes": "energy_subtypes"} if fields.get("supertype") == "Energy" else {}
        return {renamed.get(k, k): value for k, value in fields.items() if plain_name(k) != "name"}
    return {key: _known_value(key, fields[key]) for key in known if key in fields}


def _faces(record: Record) -> list[Record]:
    faces = record.get("card_faces")
    return [face for face in faces if isinstance(face, dict)] if isinstance(faces, list) else []


def _types(record: Record) -> list[str]:
    return list(dict.fromkeys(str(f["type_line"]) for f in _faces(record) if "type_line" in f))


def _is_modal(record: Record) -> bool:
    return record.get("layout") == "modal_dfc" and len(_types(record)) > 1


def _in_hand(record: Record) -> Record:
    """A card that only turns into a land is no land in hand, so a card is its front face."""
    if not (faces := _faces(record)):
        return record
    if record.get("layout") not in _EITHER_FACE:
        return record | faces[0]
    fields = faces[0] | record
    return fields | {"type_line": " // ".join(_types(record))} if _types(record) else fields


def _known_value(key: str, value: Any) -> Any:
    if key in _NUMBERS:
        is_unknown = not _NUMBER.fullmatch(str(value)) or (key in ("atk", "def") and value == -1)
        return None if is_unknown else value
    if key in _TERMS and value is not None:
        terms = value if isinstance(value, list) else [value]
        return [str(term).replace(" ", "-") for term in terms]
    return value


def _tags(fields: Record) -> tuple[str, ...]:
    listed = (_text(value) for key, value in fields.items() if plain_name(key) == "tags")
    return tuple(tag for text in listed for tag in re.findall(r"[^\s,;/|#]+", text))


def _is_bulky(value: Any) -> bool:
    if isinstance(value, list):
        return any(isinstance(item, list) or _is_bulky(item) for item in value)
    if isinstance(value, str):
        return len(value) > _LONGEST_VALUE or value.startswith(("http://", "https://"))
    return isinstance(value, dict)


def _column(values: Mapping[str, Any]) -> dict[str, Value]:
    """The cells that are not blank. They are numbers if they all can be."""
    texts = {name: text for name, value in values.items() if not is_blank(text := _text(value))}
    if all(map(_NUMBER.fullmatch, texts.values())):
        return {name: number_in(text) for name, text in texts.items()}
    has_lists = any(isinstance(value, list) for value in values.values())
    readings = [] if has_lists else number_readings(set(texts.values()))
    numbers = readings[0] if len(readings) == 1 else {}
    return {name: numbers.get(text, text) for name, text in texts.items()}


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{Decimal(str(value)):f}"
    return "" if value is None else tidied(str(value))
