"""The ranks and suits that a deck's cards can have: the usual ones, or its own."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from unicodedata import normalize

from everyhand._base.errors import InputError, located, quoted
from everyhand._base.values import is_list, near_miss, plain_name, whole_number
from everyhand._base.wording import some

RANKS = "23456789TJQKA"
SUITS = "shdcuvyz"
MAX_RANKS = 32
MAX_SUITS = 16

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_SPELLINGS = {
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    "deuce": "2",
    **{str(number): rank for number, rank in enumerate(RANKS, start=2)},
    **{rank.lower(): rank for rank in RANKS},
}
SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
SUIT_SPELLINGS = {
    **{name: suit for suit, name in SUIT_NAMES.items()},
    **{name.removesuffix("s"): suit for suit, name in SUIT_NAMES.items()},
    **dict(zip("♠♥♦♣♤♡♢♧❤", "shdcshdch", strict=True)),
    **{suit: suit for suit in SUITS},
}

_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
# These signs mean something in a list of cards.
_RESERVED = re.compile(r'[,;:*"{}=#\\]')
_LONGEST_LABEL = 40


@dataclass(frozen=True)
class Scheme:
    """Labels of ranks, lowest first, and of suits. A playing-card suit is its letter."""

    ranks: tuple[str, ...] = tuple(RANKS)
    suits: tuple[str, ...] = tuple(SUITS)

    def __post_init__(self) -> None:
        for kind, labels, most in (
            ("rank", self.ranks, MAX_RANKS),
            ("suit", self.suits, MAX_SUITS),
        ):
            if len(labels) > most:
                raise InputError(
                    f"that makes {len(labels):,} {kind}s, but a deck has at most {most}; "
                    "use fewer, or keep them in a column with another name"
                )
            folded = [label.lower() for label in labels]
            if twice := [label for label in labels if folded.count(label.lower()) > 1]:
                raise InputError(f"the {kind} {quoted(twice[0])} is listed twice; keep one")

    @property
    def has_own_ranks(self) -> bool:
        return self.ranks != USUAL.ranks

    @property
    def has_own_suits(self) -> bool:
        return self.suits != USUAL.suits

    @property
    def has_ace_on_top(self) -> bool:
        return self.ranks[-1].lower() in ("a", "ace")

    @cached_property
    def values(self) -> dict[str, int]:
        """Each rank as a number. A named rank is its place, or one above the number before it."""
        values, last = {}, 0 if self.has_own_ranks else 1
        for place, rank in enumerate(self.ranks, start=1):
            values[rank] = last = int(rank) if _NUMBER.fullmatch(rank) else max(place, last + 1)
        return values

    @cached_property
    def rank_spellings(self) -> dict[str, str]:
        if not self.has_own_ranks:
            return RANK_SPELLINGS
        # A rank that is listed as King may be typed as K.
        usual = {RANK_SPELLINGS.get(r.lower()): r for r in self.ranks if not r.isdigit()}
        others = {k: usual[r] for k, r in RANK_SPELLINGS.items() if r in usual and k.isalpha()}
        return others | {rank.lower(): rank for rank in self.ranks}

    @cached_property
    def suit_spellings(self) -> dict[str, str]:
        usual = {k: suit for k, suit in SUIT_SPELLINGS.items() if suit in self.suits}
        own = {suit.lower(): suit for suit in self.suits}
        return {k[:-1]: suit for k, suit in own.items() if k[1:].endswith("s")} | usual | own

    @property
    def notes(self) -> tuple[str, ...]:
        """Says so where ranks that are next to each other have numbers that are not."""
        numbers = ((a, b) for a, b in pairwise(self.ranks) if a.isdigit() and b.isdigit())
        gaps = [f"{a} and {b}" for a, b in numbers if self.values[b] != self.values[a] + 1]
        if not gaps:
            return ()
        return (f"In a run, these ranks are next to each other: {some(gaps)}.",)

    def rank(self, text: str) -> str:
        advice = some(self.ranks, 16) if self.has_own_ranks else "2 to 10, J, Q, K or A"
        return _looked_up("rank", text, self.rank_spellings, advice)

    def suit(self, text: str) -> str:
        usual = f"its name or one of {' '.join(SUITS)}"
        advice = some(self.suits, MAX_SUITS) if self.has_own_suits else usual
        return _looked_up("suit", text, self.suit_spellings, advice)

    @cached_property
    def text(self) -> str:
        """What stands before a list of cards that are not the usual ones. Jobs depend on it."""
        listed = {
            "ranks": self.has_own_ranks and ranks_text(self.ranks),
            "suits": self.has_own_suits and ",".join(self.suits),
        }
        words = [f"{key}={labels.replace(' ', '_')}" for key, labels in listed.items() if labels]
        return f"{{{' '.join(words)}}}" if words else ""

    @classmethod
    def parse(cls, text: str) -> "Scheme":
        """Undoes `text`."""
        match = re.fullmatch(r"\{ *(?:ranks=([^ }]+) *)?(?:suits=([^ }]+) *)?\}", text)
        if not match:
            raise InputError(
                f"{quoted(text)} is not understood; write it as {{ranks=1-9 suits=Cups,Coins}}"
            )
        return cls(
            listed_ranks(match[1]) if match[1] else USUAL.ranks,
            _read_suits(match[2].split(",")) if match[2] else USUAL.suits,
        )


USUAL = Scheme()


def scheme_of(ranks: object = None, suits: object = None) -> tuple[Scheme, list[str], list[str]]:
    """What `--ranks` and `--suits` say: the scheme, and which of its labels they list."""
    suit_labels = USUAL.suits[:4] if suits is None else _read_suits(suits)
    has_own_suits = not set(suit_labels) <= set(SUITS)
    all_suits = suit_labels if has_own_suits else USUAL.suits
    if ranks is None:
        return Scheme(suits=all_suits), list(RANKS), list(suit_labels)
    with located(f"ranks {quoted(ranks)}"):
        labels = listed_ranks(ranks)
    if are_usual_ranks(labels, has_own_suits=has_own_suits):
        chosen = {RANK_SPELLINGS[label.lower()] for label in labels}
        return Scheme(suits=all_suits), [r for r in RANKS if r in chosen], list(suit_labels)
    return Scheme(labels, all_suits), list(labels), list(suit_labels)


def are_usual_ranks(labels: Iterable[str], *, has_own_suits: bool) -> bool:
    """Beside a deck's own suits, ranks that are all numbers are its own too."""
    spellings = [label.lower() for label in labels]
    are_own_numbers = has_own_suits and all(map(str.isdigit, spellings))
    # Some decks have an 11 as well as a jack.
    faces = {RANK_SPELLINGS.get(spelling) for spelling in spellings if not spelling.isdigit()}
    is_doubled = any(RANK_SPELLINGS[s] in faces for s in ("11", "12", "13") if s in spellings)
    return not (are_own_numbers or is_doubled) and all(s in RANK_SPELLINGS for s in spellings)


def listed_ranks(ranks: object) -> tuple[str, ...]:
    """Reads `7-A`, `A-5`, `1-15` or `1-7,Knave,Knight,King`."""
    text = ",".join(map(str, ranks)) if is_list(ranks) else str(ranks)
    labels: list[str] = []
    for item in re.sub(r"\s*[-\u2013]\s*", "-", text).split(","):
        words = item.split()
        # Spaces separate ranks too, except within a name in a list with commas.
        are_ranks = "-" in item or all(word.lower() in RANK_SPELLINGS for word in words)
        is_name = ("," in text or is_list(ranks)) and not are_ranks
        for word in [item] if not words or (is_name and not words[0].isdigit()) else words:
            labels += _run(*word.split("-", 1)) if "-" in word else [label_of("rank", word)]
            if len(labels) > 1_000:
                raise InputError(f"a deck has at most {MAX_RANKS} ranks; list fewer")
    return tuple(labels)


def _run(first: str, last: str) -> list[str]:
    if _NUMBER.fullmatch(first) and _NUMBER.fullmatch(last):
        run = [str(number) for number in range(int(first), int(last) + 1)[:1_001]]
    else:
        low, high = USUAL.rank(first), USUAL.rank(last)
        ladder = "A" + RANKS if low == "A" else RANKS
        run = list(ladder[ladder.index(low) : ladder.rindex(high) + 1])
        run = ["10" if rank == "T" else rank for rank in dict.fromkeys(run)]
    if not run:
        raise InputError(f"it runs backwards; write it as {last}-{first}")
    return run


def ranks_text(ranks: Iterable[str]) -> str:
    """As `listed_ranks` reads them, with numbers in a row as `1-7`."""
    keyed = [(int(r) - at if _NUMBER.fullmatch(r) else r, r) for at, r in enumerate(ranks)]
    runs = ([rank for _, rank in run] for _, run in groupby(keyed, key=lambda pair: pair[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if run[2:] else ",".join(run) for run in runs)


def _read_suits(suits: object) -> tuple[str, ...]:
    """Reads `6` or `Cups,Coins,Swords,Wands`."""
    if isinstance(suits, str) and not re.fullmatch(r"\s*[-+]?[0-9.]{1,19}\s*", suits):
        suits = re.split("[,;]", suits) if re.search("[,;]", suits) else suits.split() or [""]
    if is_list(suits):
        labels = [label_of("suit", str(name)) for name in suits]
        listed = tuple(SUIT_SPELLINGS.get(label.lower(), label) for label in labels)
        return Scheme(suits=listed or (label_of("suit", ""),)).suits
    is_digits = isinstance(suits, str) and suits.strip().isdigit()
    number = whole_number("suits", int(str(suits)) if is_digits else suits, 1, MAX_SUITS)
    return (*SUITS, *(f"Suit{place}" for place in range(len(SUITS) + 1, number + 1)))[:number]


def label_of(kind: str, text: str) -> str:
    """The name of a rank or suit of a deck's own, if it can stand in a list of cards."""
    # A dash between ranks makes a range.
    label = " ".join(
        re.sub("[_\u2013-]" if kind == "rank" else "_", " ", normalize("NFC", text)).split()
    )
    if not label:
        raise InputError(f"a {kind} has no name; write one between each two commas")
    is_negative = text.strip().startswith("-")
    if _RESERVED.search(label) or is_negative or not label.isprintable() or label[_LONGEST_LABEL:]:
        raise InputError(
            f"{quoted(text)} cannot be a {kind}; use a whole number from 0, or up to "
            f"{_LONGEST_LABEL} letters, digits and spaces"
        )
    return label.lstrip("0") or "0" if label.isascii() and label.isdigit() else label


def _looked_up(kind: str, text: str, spellings: dict[str, str], advice: str) -> str:
    if label := spellings.get(" ".join(text.lower().replace("_", " ").split())):
        return label
    words = [spelling for spelling in spellings if spelling[2:] and not spelling.isdigit()]
    guess = near_miss(text, words) if plain_name(text)[2:] else None
    fix = f"did you mean {guess}?" if guess else f"write {advice}"
    raise InputError(f"{quoted(text)} is not a {kind}; {fix}")
