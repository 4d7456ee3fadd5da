"""Tells the name of a card from a playing card, and from a typo for one."""

import re
from collections.abc import Collection
from functools import lru_cache

from everyhand._base.errors import InputError
from everyhand._cards.card import JOKER, MODIFIERS, STONE, Card
from everyhand._cards.notation import COLOURED_JOKER, read_cards, tidy
from everyhand._cards.scheme import RANK_SPELLINGS, SUIT_NAMES, SUIT_SPELLINGS, USUAL, Scheme

_JOKER_OR_STONE = re.compile(r"(joker|stone)s?(?: cards?)?", re.IGNORECASE)
_BRIEF = re.compile(r"(?:[0-9]{1,2}|[tjqka])[a-z♠♥♦♣]|[shdc♠♥♦♣][0-9]{1,2}", re.IGNORECASE)
_LONGEST_TESTED = 99
_SPELT_OUT = re.compile(r"(\w+) of (\w+)")


def tidied(text: str) -> str:
    """With single spaces between its words, and none around them."""
    return " ".join(tidy(text).split())


def cards_in(text: str, scheme: Scheme = USUAL) -> tuple[Card, ...]:
    """The cards that a text lists, or none if it holds anything else."""
    return (_remembered if len(text) < 100 else _remembered_briefly)(text, scheme)


def _cards_in(text: str, scheme: Scheme) -> tuple[Card, ...]:
    # Among names it is one, so the other cards must decide.
    if COLOURED_JOKER.fullmatch(text):
        return ()
    try:
        return tuple(read_cards(text, scheme=scheme)) if text else ()
    except InputError:
        return ()


_remembered = lru_cache(maxsize=4096)(_cards_in)
_remembered_briefly = lru_cache(maxsize=16)(_cards_in)


def joker_or_stone(text: str) -> Card | None:
    match = _JOKER_OR_STONE.fullmatch(text)
    if not match:
        return None
    return JOKER if match[1].lower() == "joker" else STONE


def is_playing_card(text: str, scheme: Scheme = USUAL) -> bool:
    """Whether the text lists a card with a rank and a suit. `Cast` is a word, not `Ca St`."""
    cards = cards_in(text, scheme)
    is_word = len(cards) > 1 and text.isalpha() and text.istitle()
    return not is_word and any(None not in card.labels for card in cards)


def is_cardlike(text: str) -> bool:
    """Whether the text is a playing card, or was probably meant as one."""
    if is_playing_card(text):
        return True
    face = re.split(r" ?[:*]", text.lower(), maxsplit=1)[0]
    has_details = face != text.lower()
    if _is_misspelt_in_full(face):
        return True
    words = [word for word in face.split()[:50] if word not in MODIFIERS["enhancement"]]
    if not words:
        return False
    are_brief_cards = all(_BRIEF.fullmatch(word) or len(cards_in(word)) == 1 for word in words)
    if are_brief_cards and not joker_or_stone(face):
        return True
    return has_details and is_playing_card(face)


def is_nearly_cards(line: str) -> bool:
    """A wider test than `is_cardlike`, for a line that has no count to mark it as a name."""
    line = line[:_LONGEST_TESTED].partition("#")[0].strip()
    if joker_or_stone(line):
        return False
    if cards_in(line) or is_cardlike(line) or len(cards_in(re.sub(r"[-_./ ]", "", line))) == 1:
        return True
    if any(is_playing_card(part.strip()) for part in re.split("[,;]", line)):
        return True
    words = re.findall(r"[\w♠♥♦♣]+", line.lower())
    cards = sum(len(word) < 4 and is_playing_card(word) for word in words)
    if 2 * cards > len(words) or (cards and all(len(word) < 4 for word in words)):
        return True
    return _is_nearly_rank_and_suit([word for word in words if word != "of"])


def _is_nearly_rank_and_suit(words: list[str]) -> bool:
    """Whether there are only such words, as in `Spade Ace` and `kng harts`."""
    ranks = [word for word in words if _is_nearly_among(word, RANK_SPELLINGS)]
    suits = [word for word in words if _is_nearly_among(word, SUIT_SPELLINGS)]
    return bool(ranks and suits) and len(words) > 1 and {*ranks, *suits} == set(words)


def _is_nearly_among(word: str, spellings: Collection[str]) -> bool:
    return word in spellings or any(is_typo(word, known) for known in spellings if len(known) > 2)


def _is_misspelt_in_full(text: str) -> bool:
    """As `ace of spadez` and `kng of hearts` are."""
    match = _SPELT_OUT.fullmatch(text)
    if not match:
        return False
    rank, suit = match.groups()
    if rank in RANK_SPELLINGS and any(is_typo(suit, name) for name in SUIT_NAMES.values()):
        return True
    rank_words = (word for word in RANK_SPELLINGS if len(word) > 2)
    is_near_rank = rank.isdigit() or any(is_typo(rank, word) for word in rank_words)
    return suit in SUIT_SPELLINGS and is_near_rank


def is_typo(one: str, other: str) -> bool:
    """Whether one wrong, missing or swapped letter turns one word into the other."""
    if one == other or abs(len(one) - len(other)) > 1:
        return False
    pairs = enumerate(zip(one, other, strict=False))
    at = next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
    one, other = one[at:], other[at:]
    is_swap = one[:2] == other[:2][::-1] and one[2:] == other[2:]
    return is_swap or one[1:] in (other, other[1:]) or one == other[1:]
