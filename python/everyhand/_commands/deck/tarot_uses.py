"""The Tarots that `deck --improve` ranks, and the ways to use one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations_with_replacement, permutations
from math import comb

from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.values import choose, is_list, plain_name
from everyhand._cards.card import Card
from everyhand._cards.job import Job
from everyhand._cards.scheme import SUIT_NAMES
from everyhand._commands.deck.edits import Edit
from everyhand._commands.deck.tarots import DEATH, HANGED_MAN, STRENGTH, TAROTS, Tarot

# Those that change which ranks and suits the deck has.
_RANKED = [HANGED_MAN, STRENGTH, DEATH, *(tarot for tarot in TAROTS.values() if tarot.suit)]

# For each card that a Tarot takes, the index of its pick. Death's are the card lost, then the copy.
Use = tuple[int, ...]


def read_tarots(names: str | Iterable[str], job: Job) -> list[Tarot]:
    texts = list(names) if is_list(names) else [names]
    if not texts or not all(isinstance(text, str) for text in texts):
        raise InputError(f'tarot takes names, such as "death" or "all", not {quoted(names)}')
    possible = [t for t in _RANKED if t.suit in (None, *job.deck.scheme.suits)]
    choices = {"all": possible} | {t.name.replace("_", "-"): [t] for t in _RANKED}
    chosen = []
    for name in (name.strip() for text in texts for name in str(text).split(",")):
        bare = plain_name(name).removeprefix("the")
        if bare in ("lovers", "tower"):
            raise InputError(
                f"{TAROTS[bare].full_title} is the one-card edit {TAROTS[bare].enhancement}",
                Fix("leave out {} to see it", "tarot"),
            )
        chosen += choose("Tarot", bare if plain_name(name) != bare else name, choices)
    for tarot in chosen:
        if tarot not in possible:
            raise InputError(
                f"{tarot.full_title} makes {SUIT_NAMES[tarot.suit or '']}, which this deck cannot "
                "have; name another Tarot, or all"
            )
    return [tarot for tarot in possible if tarot in chosen]


def outcome(tarot: Tarot, card: Card, job: Job) -> Card:
    """The card with its new rank or suit, or the same card if it has none to change."""
    rank, suit = card.labels
    # A Stone Card hides its rank and suit, so changing them changes no odds.
    is_shown = suit if tarot.suit else rank
    return tarot.edited(card, job.ranks) if is_shown else card


class Uses:
    """Cards that look alike to the target, both before and after, make one *pick*."""

    def __init__(
        self,
        tarot: Tarot,
        cards: Sequence[Card],
        look: Callable[[Card], Hashable],
        job: Job,
        size: int,
    ) -> None:
        self.tarot, self._name = tarot, tarot.name
        self._most = min(tarot.most, len(job.pile) - size) if tarot == HANGED_MAN else tarot.most
        alike: dict[Hashable, list[tuple[Card, Card]]] = {}
        for card in cards:
            after = outcome(tarot, card, job)
            if tarot in (HANGED_MAN, DEATH) or look(after) != look(card):
                alike.setdefault((look(card), look(after)), []).append((card, after))
        self.picks = [[card for card, _ in pairs] for pairs in alike.values()]
        self._outcomes = [[after for _, after in pairs] for pairs in alike.values()]

    def at_most(self) -> int:
        """A bound on how many there are, which is quick to find."""
        picks = len(self.picks)
        return picks * (picks - 1) if self.tarot == DEATH else comb(picks + self._most, picks) - 1

    def __iter__(self) -> Iterator[Use]:
        picks = range(len(self.picks))
        if self.tarot == DEATH:
            return permutations(picks, 2)
        sizes = range(1, self._most + 1)
        uses = (use for size in sizes for use in combinations_with_replacement(picks, size))
        return filter(self._has_cards, uses)

    def steps(self) -> int:
        """How many times a search asks for `near`."""
        return 4 if self.tarot == DEATH else self._most

    def near(self, use: Use, step: int) -> Iterator[Use]:
        """The uses with one more card. For Death, those that differ in one of its two, in turn."""
        picks = range(len(self.picks))
        if self.tarot != DEATH:
            return filter(self._has_cards, (tuple(sorted((*use, pick))) for pick in picks))
        lost, copied = use or (0, 0)
        pairs = ((pick, copied) if step % 2 else (lost, pick) for pick in picks)
        return (pair for pair in pairs if pair[0] != pair[1])

    def edit(self, use: Use) -> Edit:
        name, picks = self._name, self.picks
        if self.tarot == DEATH and use:
            return Edit(name, (picks[use[0]][0],), (picks[use[1]][0],))
        places = [(pick, at - use.index(pick)) for at, pick in enumerate(use)]
        taken = tuple([picks[pick][copy] for pick, copy in places])
        if self.tarot == HANGED_MAN:
            return Edit(name, taken)
        return Edit(name, taken, tuple([self._outcomes[pick][copy] for pick, copy in places]))

    def _has_cards(self, use: Use) -> bool:
        if len(set(use)) == len(use):
            return True
        return all(cards <= len(self.picks[pick]) for pick, cards in Counter(use).items())
