"""The words that a question about one deck may use, and some questions to start from."""

from collections import Counter
from collections.abc import Iterable, Iterator
from keyword import iskeyword

from everyhand import Card, Category, Deck
from everyhand._base.work import Progress
from everyhand._cards.card import JOKER, STONE
from everyhand._cards.scheme import RANK_SPELLINGS, SUIT_NAMES
from everyhand._questions.measures import SIGNATURES
from everyhand._questions.text_columns import TextColumn
from everyhand._questions.words import in_quotes
from everyhand._web.decks import any_deck_of
from everyhand._web.protocol import Fields

# A column with more values than this is prose, such as a card's rules text.
_MOST_VALUES = 30
_MOST_EXAMPLES = 6


def offered(fields: Fields, _progress: Progress) -> object:
    deck = any_deck_of(fields)
    meanings: dict[str, str] = {}
    for word, meaning in (*_of_deck(deck), *_built_in(deck)):
        meanings.setdefault(word, meaning)
    return {
        "words": [{"word": word, "meaning": meaning} for word, meaning in meanings.items()],
        "examples": list(_examples(deck))[:_MOST_EXAMPLES],
    }


def _of_deck(deck: Deck) -> Iterator[tuple[str, str]]:
    yield from ((suit, "suit") for suit in _suits(deck))
    yield from ((rank, "rank") for rank in _ranks(deck))
    yield from ((tag, "tag") for tag in _tags(deck))
    for column, cells in _columns(deck).items():
        yield column, "column"
        texts = TextColumn([cell for cell in cells if isinstance(cell, str)]).values
        if len(texts) <= _MOST_VALUES:
            yield from ((as_word(text), f"in the column {column}") for text in texts)
    yield from ((name, "card") for name in _names(deck))
    modifiers = (word for card in deck for word in card.modifiers if not word.startswith("+"))
    yield from ((word.replace("-", "_"), "modifier") for word in dict.fromkeys(modifiers))


def _built_in(deck: Deck) -> Iterator[tuple[str, str]]:
    yield from ((f"{name}(", each.usage.split(", or ")[0]) for name, each in SIGNATURES.items())
    yield "name", "a card's name"
    yield from ((str(card), "kind of card") for card in (JOKER, STONE) if card in deck.cards)
    if any(card.suit is not None for card in deck):
        yield from ((word, f"a card's {word}") for word in ("suit", "colour"))
        yield from ((word, "kind of card") for word in ("red", "black"))
    if any(card.rank is not None for card in deck):
        yield "rank", "a card's rank"
        yield "face", "kind of card"
        yield from ((str(category), "the draw contains it") for category in Category)
        yield "best", "the strongest category"


def _examples(deck: Deck) -> Iterator[str]:
    suits, ranks, tags = _suits(deck), _ranks(deck), _tags(deck)
    is_ranked = any(card.rank is not None for card in deck)
    yield from (f"count({tag}) >= 2" for tag in tags[:1])
    yield from (f"count({suit}) >= 3" for suit in suits[:1])
    yield from (f"count({word})" for word in ranks[:1] or _names(deck)[:1])
    columns = _columns(deck).items()
    whole = [column for column, cells in columns if all(type(cell) is int for cell in cells)]
    yield from (f"sum({column})" for column in whole[:1])
    yield from ("has(set(2), run(3))", "longest_run()") if is_ranked else ("distinct(name)",)
    if suits:
        yield "shape(suit)"
    if is_ranked:
        yield "best"


def _suits(deck: Deck) -> list[str]:
    present = {card.suit_label for card in deck}
    return [as_word(SUIT_NAMES.get(suit, suit)) for suit in deck.scheme.suits if suit in present]


def _ranks(deck: Deck) -> list[str]:
    """Highest first. A numbered rank has no word, unless it is a playing card's."""
    scheme, present = deck.scheme, {card.rank_label for card in deck}
    ranks = [rank for rank in reversed(scheme.ranks) if rank in present]
    if scheme.has_own_ranks:
        return [as_word(rank) for rank in ranks if not rank.isdigit()]
    return [next(word for word in RANK_SPELLINGS if RANK_SPELLINGS[word] == r) for r in ranks]


def _tags(deck: Deck) -> list[str]:
    return _commonest(tag for card in deck for tag in card.tags)


def _names(deck: Deck) -> list[str]:
    return _commonest(card.name for card in deck if card.name)


def _columns(cards: Iterable[Card]) -> dict[str, list[object]]:
    """Only those whose headings can be typed as a word, since one in quotes is no column."""
    columns: dict[str, list[object]] = {}
    for card in cards:
        for heading, cell in card.attributes.items():
            if _is_bare(word := column_word(heading)):
                columns.setdefault(word, []).append(cell)
    return columns


def _commonest(texts: Iterable[str]) -> list[str]:
    return [as_word(text) for text, _ in Counter(texts).most_common()]


def as_word(text: str) -> str:
    return text if _is_bare(text) else in_quotes(text)


def column_word(heading: str) -> str:
    return heading.replace(" ", "_").replace("-", "_")


def _is_bare(text: str) -> bool:
    return text.isidentifier() and not iskeyword(text.lower()) and not iskeyword(text)
