"""After the flop: which cards improve the hand, and the odds of the draw."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import combinations
from math import fsum

from everyhand import _core
from everyhand._cards.category import Category
from everyhand.holdem._cards import DECK, STREETS, category_of
from everyhand.holdem._commands.outs.opponents import Opposition
from everyhand.holdem._commands.outs.rows import OutsRow
from everyhand.holdem._commands.outs.spot import OutsSpot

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


def draw_rows(spot: OutsSpot, field: Opposition) -> list[OutsRow]:
    if not spot.to_come:
        return [OutsRow("hit", "river", 0.0)]
    draw = Draw(spot.cards, spot.board, spot.targets)
    cards = dict(_cards(spot, field, draw))
    outs = {card for card, row in cards.items() if row.out}
    rows = list(cards.values())
    for count in range(1, spot.to_come + 1):
        runouts = _runouts(spot, field, count)
        street = STREETS[len(spot.board) + count]
        hit = OutsRow("hit", street, _chance(runouts, lambda new: not outs.isdisjoint(new)))
        rows += [
            _with_rules(hit, len(outs), count),
            OutsRow("make", street, _chance(runouts, draw.succeeds)),
        ]
    return rows


def _cards(spot: OutsSpot, field: Opposition, draw: Draw) -> Iterator[tuple[int, OutsRow]]:
    runouts = _runouts(spot, field, 1)
    total, street = fsum(runouts.values()), STREETS[len(spot.board) + 1]
    leads_now = field.lead(b"").standing == "ahead"
    for new, weight in runouts.items():
        row = OutsRow(
            "card",
            street,
            weight / total,
            card=str(DECK[new[0]]),
            makes=str(draw.makes(new)),
            improves=draw.improves(new),
            out=draw.succeeds(new),
        )
        if spot.opponents:
            lead = field.lead(new)
            takes_lead = lead.standing == "ahead" and not leads_now
            out = takes_lead and (row.out or not spot.targets)
            row = replace(row, out=out, result=lead.standing, ahead=lead.ahead, tied=lead.tied)
        yield new[0], row


def _runouts(spot: OutsSpot, field: Opposition, count: int) -> dict[bytes, float]:
    """Every set of `count` more board cards that can come, with its weight."""
    runouts = list(map(bytes, combinations(spot.unseen, count)))
    weighted = zip(runouts, field.weights(runouts), strict=True)
    return {new: weight for new, weight in weighted if weight}


def _chance(runouts: dict[bytes, float], happens: Callable[[bytes], bool]) -> float:
    return fsum(weight for new, weight in runouts.items() if happens(new)) / fsum(runouts.values())


def _with_rules(row: OutsRow, outs: int, cards: int) -> OutsRow:
    """The rule of 2 for one card to come, and of 4 for two."""
    plain, refined = (2 * outs, 2 * outs + 1) if cards == 1 else (4 * outs, 4 * outs - 1)
    return replace(
        row,
        rule_of_thumb=min(plain, 100) / 100,
        refined_rule=min(refined, 100) / 100 if outs else 0.0,
    )
