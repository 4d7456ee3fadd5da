"""The words that head a sheet's columns, and which rows are headers."""

import re
from functools import lru_cache

from everyhand._sources.names import is_playing_card
from everyhand._sources.sheets.cells import NUMBER, first_filled, starts_comment

# The columns of `everyhand deck --format csv`.
PRINTED = ("card", "rank", "suit", "count", "deck", "rules", "details", "scheme")

_KINDS = {
    "card": "card",
    "name": "name title",
    "rank": "rank",
    "face": "face denomination",
    "value": "value val",
    "number": "number num no nr #",
    "suit": "suit suite",
    "colour": "colour color",
    "count": "count qty quantity quantities copies",
    # These count only where no column above does.
    "amount": "amount amt n cnt qnt qnty quant frequency freq multiplicity many times duplicate "
    "anzahl menge cantidad quantité quantite quantidade quantità aantal antal",
    "enhancement": "enhancement enhanced",
    "edition": "edition",
    "seal": "seal",
    "wild": "wild wildcard",
    "joker": "joker",
    "stone": "stone",
    "debuffed": "debuff debuffed",
    "tags": "tag",
    "include": "include included active enabled use used keep main maindeck mainboard indeck play",
    "exclude": "exclude excluded remove removed cut disabled skip omit ignore destroyed deleted "
    "banned inactive",
    "sideboard": "sideboard sideboarded side sb maybeboard",
    "section": "section board zone",
    # Numbers under these are never counts.
    "attribute": "point pt pip score cost price id index idx order sort position pos row key code "
    "power toughness attack atk defence defense def health hp life strength damage speed level "
    "tier rarity mana cmc mv energy chip mult weight worth vp hcp year set page image img art "
    "note comment text description type x y penalty bonus gold coin rating priority unnamed",
}
_WORDS = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_FILLERS = {"card", "cards", "is", "of", "the", "a", "how", "per", "in", "my", "to", "total"}
_COPIES = {"qty", "quantity", "copies", "amount"}
_COUNTING = {"count", "amount", "number"}


def words_of(heading: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80].replace("(s)", ""))
    return re.findall(r"[^\W_]+|#", spaced.lower())


def kinds_in(heading: str) -> list[str | None]:
    """The kind of each word in a heading."""
    return [_WORDS.get(word) or _WORDS.get(word.removesuffix("s")) for word in words_of(heading)]


@lru_cache(maxsize=1024)
def kind_of(heading: str) -> str | None:
    """What a heading says that its column holds. The cells have the last word."""
    words = words_of(heading)
    if len(whole := kinds_in("".join(words).removeprefix("is"))) == 1 and whole[0]:
        return whole[0]
    kinds = [k for w, k in zip(words, kinds_in(heading), strict=True) if w not in _FILLERS]
    if kinds and {"deck", "main"} & set(words):
        rest = [_WORDS.get(w) for w in words if w not in {*_FILLERS, "deck", "main"}]
        if set(rest) <= _COUNTING:
            return "amount" if rest else "include"
    if kinds and set(kinds) <= _COUNTING and (kinds != ["number"] or {"of", "cards"} & set(words)):
        return "amount"
    if kinds in (["face", "value"], ["rank", "name"], ["suit", "name"]):
        return kinds[0]
    if len(kinds) == 1 and {"card", "is"} >= set(words) & _FILLERS:
        return kinds[0]
    # A point count is no count of cards, but copies per set may be.
    is_about_card = {"attribute", "value"} & set(kinds) and not _COPIES & set(words)
    return "attribute" if is_about_card else None


def header_strength(cells: list[str]) -> int:
    """2 for a row that is surely a header, 1 for one that may be a title instead, else 0."""
    if starts_comment(first := first_filled(cells)) and kind_of(first) not in _COUNTING:
        return 0
    kinds = {kind_of(cell) for cell in cells if cell}
    has_rank, has_suit = kinds & {"rank", "face", "value", "number"}, kinds & {"suit", "colour"}
    if not kinds & {"card", "name", "rank", "suit"} and not (has_rank and has_suit):
        return 0
    is_card = "card" in (cell.lower().rstrip(":.*") for cell in cells)
    if has_rank and has_suit:
        return 2
    if any(NUMBER.fullmatch(cell) or is_playing_card(cell) for cell in cells):
        return int(is_card)
    return 2 if is_card or (kinds & {"card", "name"} and kinds & {"count", "amount"}) else 1


def is_comment(cells: list[str]) -> bool:
    return starts_comment(first_filled(cells)) and not header_strength(cells)
