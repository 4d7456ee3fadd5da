"""Reads cards in every form that people type them."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cached_property, lru_cache
from unicodedata import normalize

from everyhand._base.errors import InputError, MissingCardError, NotACardError, located, quoted
from everyhand._base.values import choose, is_list, near_miss
from everyhand._base.wording import harmless
from everyhand._cards.card import (
    JOKER,
    MAX_CARDS,
    MODIFIERS,
    PLAIN_CARDS,
    QUOTED,
    STONE,
    Card,
    Traits,
    Value,
    card_of,
    changed,
    check_size,
    modifier_kind,
    scheme_in,
    with_modifier,
)
from everyhand._cards.scheme import SUIT_NAMES, USUAL, Scheme

EXAMPLES = "As, 10h, Kh:wild or As*3"

Cards = str | Iterable[str]


_MODIFIERS = {word: word for words in MODIFIERS.values() for word in words}
_MODIFIERS |= {"holo": "holographic", "poly": "polychrome", "debuff": "debuffed"}
_CHIPS = re.compile(r"\+[0-9]{1,9}")
_SPECIAL = re.compile(r"(?P<special>stone|joker)s?(?: cards?)?(?![a-wyz])", re.IGNORECASE)
COLOURED_JOKER = re.compile(
    r"(?P<coloured>(?:red|black|big|little|small)[ _-]joker)s?(?![a-wyz])", re.IGNORECASE
)
_HOLDING = r"(-|(?:[2-9tjqka]|10){0,20}+)"
_BRIDGE_HAND = re.compile(r"\.".join([_HOLDING] * 4) + "(?: |$)", re.IGNORECASE | re.ASCII)
_BRIDGE_SIZE = 13
_NAME = re.compile(rf"(?P<name>{QUOTED})")
_DETAIL = re.compile(
    rf" ?: ?(?:(?P<key>\w+|{QUOTED})=(?P<value>{QUOTED}|-?[0-9]+(?:\.[0-9]+)?(?!\w)|\w+)"
    r"|(?P<modifier>\+[0-9]{1,9}|[a-z]+(?:[ _-]seal)?)(?: card\b)?)",
    re.IGNORECASE,
)
_ITEM = re.compile(rf'(?:{QUOTED}?|[^,;\r\n"])++')
_SPACES = re.compile(rf"({QUOTED}?)|\s+")
_COPIES_BEFORE = re.compile(r"([0-9]+) ?[x*\u00d7] ?", re.IGNORECASE)
# A count may touch the next card only where that starts with a letter of rank.
_COPIES_AFTER = re.compile(r" ?[x*\u00d7] ?([0-9]+)(?=$|[ tjqka])(?! [x*\u00d7])", re.IGNORECASE)
_TIMES = re.compile(r" ?[x*\u00d7](?![^\W\d_]{3})", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"([0-9]+) ?[x\u00d7]? (.+)", re.IGNORECASE)
_INVISIBLE = [
    0,
    0xAD,
    *range(0x200B, 0x2010),
    *range(0x202A, 0x202F),
    0x2060,
    0xFE0E,
    0xFE0F,
    0xFEFF,
]
# Unicode's own folding goes too far: it would turn a footnote mark into one more digit of a count.
_TIDIED = {
    **dict.fromkeys(_INVISIBLE),
    **{0xFEE0 + code: code for code in range(ord("!"), ord("~") + 1)},
    0xA0: ord(" "),
}


def read_cards(cards: Cards, deck: Sequence[Card] = (), scheme: Scheme | None = None) -> list[Card]:
    """The cards in a text or a list of texts, with each copy on its own.

    `deck` supplies the ranks, suits and names that may be used, unless the text lists its own.
    """
    reader = _Reader(scheme or scheme_in(deck), deck)
    found: list[Card] = []
    for text in cards if is_list(cards) else [cards]:
        if not isinstance(text, str):
            raise InputError(f"cards are text such as 'As Kh', not {quoted(text)}")
        for card, copies in (
            [(reader.own(text), 1)] if isinstance(text, Card) else reader.read(text)
        ):
            check_size(len(found) + copies)
            found += [card] * copies
    return found


def tidy(text: str) -> str:
    """Text without the invisible and full-width characters that copying brings along."""
    return _plain(text).strip()


def _plain(text: str) -> str:
    return normalize("NFC", text.translate(_TIDIED))


def modified(card: Card, word: str) -> Card:
    """The card with one of Balatro's modifiers, however it is spelt."""
    modifier = f"+{int(word)}" if _CHIPS.fullmatch(word) else choose("modifier", word, _MODIFIERS)
    kind = modifier_kind(modifier)
    other = next((had for had in card.modifiers if modifier_kind(had) == kind), modifier)
    if (other, modifier) == ("stone", "wild"):
        raise InputError("a stone has no rank, so it cannot be wild; write Kh:wild or stone")
    if other == modifier or modifier in ("wild", "stone"):
        return with_modifier(card, modifier)
    if other in ("wild", "stone"):
        return card
    raise InputError(f"a card cannot be both {other} and {modifier}; keep one")


def number_in(text: str) -> int | Decimal:
    whole, _, decimals = text.partition(".")
    return Decimal(text.rstrip("0")) if decimals.strip("0") else int(whole)


def _plain_cards(text: str) -> list[Card]:
    """Nothing, unless all are written as in `AhKh Qs`.

    Compiling the patterns for every other spelling takes longer than many a whole answer.
    """
    pairs = [word[at : at + 2] for word in text.split(" ") for at in range(0, len(word), 2)]
    if all(pair in PLAIN_CARDS for pair in pairs):
        return [PLAIN_CARDS[pair] for pair in pairs]
    return []


@lru_cache(maxsize=16)
def _forms(scheme: Scheme) -> tuple[re.Pattern[str], ...]:
    """The ways to write a rank and a suit. The last has the suit first."""
    ranks, suits = scheme.rank_spellings, scheme.suit_spellings
    rank, suit = f"(?P<rank>{_any_of(ranks)})", f"(?P<suit>{_any_of(suits)})"
    brief_rank = f"(?P<rank>{_any_of(r for r in ranks if r.isdigit() or not r[1:])})"
    if scheme == USUAL:
        brief_suit = f"(?P<suit>{_any_of(s for s in suits if not s[1:])})"
        named_suit = f"(?P<suit>{_any_of(s for s in suits if s[1:] or not s.isascii())})"
        # In the singular it is more often a name, as Diamond Jack is.
        plural_suit = f"(?P<suit>{_any_of(SUIT_NAMES.values())})"
        forms = [
            rf"{rank}(?:[ _-]of[ _-]|[ _]){named_suit}(?![a-wyz0-9])",
            rf"{plural_suit}[ _-]{rank}(?![a-wyz0-9])",
            rf"{brief_rank}_?{brief_suit}",
            # In `9 C`, nothing may follow that could make a card of the C.
            rf"{rank} {brief_suit}(?=$|[ :*])",
            rf"{brief_suit}_?{brief_rank}",
        ]
    else:
        end = r"(?!(?!x[0-9])\w)"
        forms = [rf"{rank}(?:[ _-]of[ _-]|[ _-])?{suit}{end}", rf"{suit}[ _-]?{rank}{end}"]
    flags = re.IGNORECASE | re.ASCII if scheme == USUAL else re.IGNORECASE
    return tuple(re.compile(form, flags) for form in forms)


def _any_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(re.escape(word).replace(r"\ ", "[ _]") for word in longest_first) or "(?!)"


class _Reader:
    def __init__(self, scheme: Scheme, deck: Sequence[Card]) -> None:
        self._scheme, self._deck = scheme, deck

    @cached_property
    def _named(self) -> dict[str, dict[Card, None]]:
        """The deck's cards by name, and by name and suit."""
        named: dict[str, dict[Card, None]] = {}
        for card in self._deck:
            if name := card.name:
                rank, suit = card.labels
                aliases = [name] if rank else [name, f"{suit} {name}", f"{name} {suit}"]
                for alias in aliases:
                    named.setdefault(alias.lower(), {}).setdefault(card)
        return named

    @cached_property
    def _known_name(self) -> re.Pattern[str]:
        return re.compile(rf"(?P<known>{_any_of(self._named)})(?=$|[ :*])", re.IGNORECASE)

    def own(self, card: Card) -> Card:
        """A card of any deck as a card of this one."""
        traits, scheme = card.traits, self._scheme
        if not self._deck or traits.scheme == scheme or card.labels == (None, None):
            return card
        rank, suit = (
            traits.rank and scheme.rank(traits.rank),
            traits.suit and scheme.suit(traits.suit),
        )
        return changed(card, rank=rank, suit=suit, scheme=scheme)

    def read(self, text: str) -> Iterator[tuple[Card, int]]:
        text = tidy(text)
        if self._scheme == USUAL and not self._named and (cards := _plain_cards(text)):
            yield from ((card, 1) for card in cards)
            return
        if text.startswith("{"):
            heading, brace, text = text.partition("}")
            scheme = Scheme.parse(heading + brace)
            self._scheme = self._scheme if self._deck else scheme
        # A name may have a comma in it.
        is_one_name = _COUNT_FIRST.sub(r"\2", text[:300]).lower() in self._named
        for item in [text] if is_one_name else _ITEM.findall(text):
            yield from self._item(_SPACES.sub(lambda match: match[1] or " ", item).strip())

    def _item(self, item: str) -> list[tuple[Card, int]]:
        try:
            return list(self._scan(item))
        except InputError:
            # A bare count comes only before a lone card, or `2 3h 4h` would hide a slip.
            if not (counted := _COUNT_FIRST.fullmatch(item)):
                raise
            self._check_count(item, counted)
            with suppress(InputError, ValueError):
                [(card, copies)] = self._scan(counted[2])
                if copies == 1:
                    return [(card, _copies(counted[1]))]
            if not self._deck or any(card.rank is not None for card in self._deck):
                raise
        return [(self._new_name(counted[2]), _copies(counted[1]))]

    def _check_count(self, item: str, counted: re.Match[str]) -> None:
        """In `9 Hearts 10`, the number may be a count, or the last card may have lost its suit."""
        rank_first, suit_first, *_ = _forms(self._scheme)
        if self._scheme == USUAL and rank_first.match(item) and suit_first.fullmatch(counted[2]):
            raise InputError(
                f"the {counted[1]} in {quoted(item)} may be a rank or a count; "
                f"write {counted[1]}x for copies, or give each rank its suit"
            ) from None

    def _new_name(self, text: str) -> Card:
        """A card to add to a deck of named cards."""
        name, *tags = (part.strip() for part in text.split(" #"))
        if guess := near_miss(name, filter(None, (card.name for card in self._deck))):
            raise MissingCardError(
                f"the deck has no {quoted(name)}; did you mean {guess}? "
                'Put a new name in "double quotes"'
            )
        return card_of(Traits(name=name, tags=tuple(tags)))

    def _scan(self, item: str) -> Iterator[tuple[Card, int]]:
        """The cards of text that has no commas, and only single spaces."""
        faces = _forms(self._scheme)
        forms = [_SPECIAL, _NAME, *faces, COLOURED_JOKER]
        if self._named:
            forms.insert(0, self._known_name)
        position = 0
        touching: re.Match[str] | None = None
        while position < len(item):
            before = None if touching else _COPIES_BEFORE.match(item, position)
            start = before.end() if before else position
            matches = filter(None, (form.match(item, start) for form in forms))
            match = max(matches, key=lambda match: match.end(), default=None)
            if not (match or touching) and (hand := _BRIDGE_HAND.match(item, position)):
                yield from ((self.own(card), 1) for card in _bridge_hand(hand))
                position = hand.end()
                continue
            # Cards that run together keep to one order, or "cats" would be two of them.
            if not match or (touching and (touching.re is faces[-1]) != (match.re is faces[-1])):
                raise self._not_a_card(item, min(start, len(item) - 1))
            card, end = self._detailed(match)
            after = _COPIES_AFTER.match(item, end)
            if (before and after) or (not after and _TIMES.match(item, end)):
                raise InputError(
                    f"the copies in {quoted(item[position:])} are unclear; write them as As*2 Kh*3"
                )
            copies = before or after
            yield card, _copies(copies[1]) if copies else 1
            position = after.end() if after else end
            if item.startswith(" ", position):
                touching = None
                position += 1
            else:
                touching = match

    def _detailed(self, match: re.Match[str]) -> tuple[Card, int]:
        """The card with the details that follow it, and where they end."""
        end, modifiers, pairs = match.end(), [], {}
        while detail := _DETAIL.match(match.string, end):
            end = detail.end()
            if detail["modifier"]:
                modifiers.append(detail["modifier"])
            else:
                pairs[_unquoted(detail["key"])] = _value(detail["value"])
        with located(harmless(match.string[match.start() : end][:40])):
            traits = self._face(match, pairs)
            if "name" in pairs:
                traits = traits._replace(name=str(pairs.pop("name")))
            if "tags" in pairs:
                traits = traits._replace(
                    tags=tuple(filter(None, str(pairs.pop("tags")).split(",")))
                )
            card = card_of(
                traits._replace(attributes=(*(dict(traits.attributes) | pairs).items(),))
            )
            for word in modifiers:
                card = modified(card, word)
        return card, end

    def _face(self, match: re.Match[str], pairs: dict[str, Value]) -> Traits:
        parts, scheme = match.groupdict(), self._scheme
        if special := parts.get("special"):
            return (JOKER if special.lower() == "joker" else STONE).traits
        if coloured := parts.get("coloured"):
            return JOKER.traits._replace(name=re.sub("[_-]", " ", coloured).title())
        if "rank" in parts:
            return Traits(scheme.rank(parts["rank"]), scheme.suit(parts["suit"]), scheme=scheme)
        if not (name := parts.get("known") or " ".join(_unquoted(parts["name"]).split())):
            raise InputError("the name is empty; write one between the quotes")
        rank = scheme.rank(str(pairs.pop("rank"))) if "rank" in pairs else None
        suit = scheme.suit(str(pairs.pop("suit"))) if "suit" in pairs else None
        known = self._named.get(name.lower()) or self._named.get(name.lower().replace("_", " "), {})
        fitting = [
            c for c in known if rank in (None, c.rank_label) and suit in (None, c.suit_label)
        ]
        if fitting[1:]:
            raise InputError(f"several cards have this name; write one as {fitting[0].short_text}")
        return fitting[0].traits if fitting else Traits(rank, suit, name, scheme=scheme)

    def _not_a_card(self, item: str, position: int) -> InputError:
        word = _word_at(item, position)
        if guess := near_miss(item[position:], filter(None, (card.name for card in self._deck))):
            missing = quoted(item[position:])
            return MissingCardError(f"the deck has no {missing}; did you mean {guess}?")
        if self._deck and (self._scheme != USUAL or self._named):
            examples = f"one as {self._deck[0].short_text}, or a new card's name in double quotes"
            return InputError(f"{quoted(word)} is not a card of this deck; write {examples}")
        return NotACardError(f"{quoted(word)} is not a card", f"write {EXAMPLES}")


def _bridge_hand(hand: re.Match[str]) -> list[Card]:
    """Spades, hearts, diamonds and clubs, between dots."""
    holdings = (holding.strip("-").upper().replace("10", "T") for holding in hand.groups())
    pairs = zip(holdings, SUIT_NAMES, strict=True)
    cards = [PLAIN_CARDS[rank + suit] for ranks, suit in pairs for rank in ranks]
    if not len(cards) == len(set(cards)) == _BRIDGE_SIZE:
        raise InputError(
            f"{quoted(hand[0].strip())} is no bridge hand; give {_BRIDGE_SIZE} different cards, "
            "as in AKQ72.A93.K4.862"
        )
    return cards


def _unquoted(text: str) -> str:
    try:
        unquoted = str(json.loads(text, strict=False)) if text.startswith('"') else text
        # An escape may bring in half a character, or one that tidying would take out later.
        return _plain(unquoted.encode().decode())
    except ValueError:
        raise InputError(f"{quoted(text)} has a stray backslash; write it twice") from None


def _value(text: str) -> Value:
    is_number = re.fullmatch(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?", text)
    return number_in(text) if is_number else _unquoted(text)


def _copies(digits: str) -> int:
    if len(digits) > 18:
        raise InputError(f"{quoted(digits)} copies are too many; a deck holds {MAX_CARDS:,} cards")
    return int(digits)


def _word_at(item: str, position: int) -> str:
    """The word at a position, or the whole phrase if it reads like `Ace of Spadez`."""
    words = item[item.rfind(" ", 0, position) + 1 :].split(" ", 3)
    return " ".join(words[:3]) if [word.lower() for word in words[1:2]] == ["of"] else words[0]
