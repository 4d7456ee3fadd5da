"""Whether new board cards improve the player's own hand, and not just everyone's."""

from collections import Counter
from collections.abc import Collection

from everyhand import _core
from everyhand._cards.category import Category
from everyhand.holdem._cards import category_of

# The categories that leave room for a kicker: how many ranks make each, and the copies of those.
_MATCHES = {
    Category.PAIR: (1, 2),
    Category.TWO_PAIR: (2, 2),
    Category.THREE_OF_A_KIND: (1, 3),
    Category.FOUR_OF_A_KIND: (1, 4),
}
# An ace is rank 12, and also starts the lowest straight.
_STRAIGHTS = [frozenset(rank % 13 for rank in range(low, low + 5)) for low in range(-1, 9)]


def has_straight(ranks: Collection[int]) -> bool:
    return any(map(set(ranks).issuperset, _STRAIGHTS))


class Draw:
    """Two cards on a flop or a turn, and what the cards to come can do for them."""

    def __init__(self, cards: bytes, board: bytes, targets: Collection[Category]) -> None:
        self._cards, self._board = cards, board
        self._category = self.makes(b"")
        self._targets = targets

    def makes(self, new: bytes) -> Category:
        return category_of(_core.holdem_rank(self._cards + self._board + new))

    def improves(self, new: bytes) -> bool:
        """Whether the hand gains more than a kicker, and the player's cards have a part in that."""
        strength = _core.holdem_rank(self._cards + self._board + new)
        category = category_of(strength)
        # Two pair can also trade one of its pairs for a higher one.
        if category == self._category != Category.TWO_PAIR:
            return False
        if category in _MATCHES:
            return self._matches(category, new)
        return len(self._board + new) < 5 or strength > _core.holdem_rank(self._board + new)

    def succeeds(self, new: bytes) -> bool:
        """Whether the hand improves, and if there are targets, to one that it lacks."""
        wanted = (target for target in self._targets if target > self._category)
        return self.improves(new) and (
            not self._targets or any(self._contains(target, new) for target in wanted)
        )

    def _contains(self, target: Category, new: bytes) -> bool:
        if target in _MATCHES:
            return self._matches(target, new)
        cards = self._cards + self._board + new
        if target == Category.STRAIGHT:
            return has_straight([card // 4 for card in cards])
        if target == Category.FLUSH:
            return max(Counter(card % 4 for card in cards).values()) >= 5
        if target == Category.FULL_HOUSE:
            (_, most), (_, second) = Counter(card // 4 for card in cards).most_common(2)
            return most >= 3 and second >= 2
        return self.makes(new) >= target

    def _matches(self, category: Category, new: bytes) -> bool:
        """Whether the category is there, with a rank that a new card shares with the player."""
        ranks, copies = _MATCHES[category]
        counts = Counter(card // 4 for card in self._cards + self._board + new)
        made = sorted(rank for rank, count in counts.items() if count >= copies)[-ranks:]
        matched = {card // 4 for card in self._cards} & {card // 4 for card in new}
        return len(made) == ranks and not matched.isdisjoint(made)
