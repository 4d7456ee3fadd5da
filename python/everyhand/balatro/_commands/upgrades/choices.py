"""Lists the changes to weigh: what is on offer, each sale, and each Planet and Tarot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from everyhand.balatro._categories import PLANETS
from everyhand.balatro._commands.upgrades import changes, limits
from everyhand.balatro._commands.upgrades.arranging import Arranger
from everyhand.balatro._commands.upgrades.changes import Change
from everyhand.balatro._commands.upgrades.tarots import EDITORS
from everyhand.balatro._jokers import Joker
from everyhand.balatro._shop import Offer


@dataclass(frozen=True)
class Choices:
    start: Change
    measure: str
    arranger: Arranger
    # The best use of each card that edits others: in a round, and on the hand of an open pack.
    edits: Mapping[str, Change]
    pack_edits: Mapping[str, Change]
    spendable: float

    def all(self, offers: Sequence[Offer]) -> list[Change]:
        offered = {offer.name for offer in offers}
        planets = (changes.planet(self.start, name) for name in PLANETS if name not in offered)
        tarots = (c for name, c in self.edits.items() if c.kind == "tarot" and name not in offered)
        sales = (self._arranged(sale) for _, sale in changes.sales(self.start, self.measure))
        taken = (replace(self._taken(offer), offer=offer) for offer in offers)
        return [*map(self._after_growth, [*taken, *planets, *tarots]), *sales]

    def _after_growth(self, change: Change) -> Change:
        """A joker that did nothing, such as a new Constellation, may now need another place."""
        if change.kind == "joker":
            return change
        pairs = zip(self.start.build.jokers, change.build.jokers, strict=True)
        has_woken = any(old.value <= 1 and new.value > old.value for old, new in pairs)
        return self._ordered(change) if has_woken else change

    def _ordered(self, change: Change) -> Change:
        ordered = self.arranger.in_best_order(change)
        return replace(ordered, is_reordered=ordered is not change)

    def _arranged(self, change: Change) -> Change:
        return self.arranger.with_best_habit(self._ordered(change))

    def _taken(self, offer: Offer) -> Change:
        if offer.joker:
            return self._bought_joker(offer, offer.joker)
        return _paid(self._used(offer), offer)

    def _used(self, offer: Offer) -> Change:
        start, name = self.start, offer.name
        edits = self.pack_edits if offer.source == "pack" else self.edits
        if offer.card:
            change = changes.new_card(start, offer.card)
            return replace(change, unmeasured=limits.missed_of_card(offer.card))
        if offer.kind == "planet":
            return changes.planet(start, name, is_held=offer.source == "held")
        if name == "Black Hole":
            return changes.black_hole(start)
        if name in changes.VOUCHERS:
            change, missed = changes.voucher(start, name), limits.missed_of_good(name)
            if self.measure == "mean" and change.hand_size == start.hand_size:
                missed = missed or limits.AFTER_OPENING
            return replace(change, unmeasured=missed)
        if name in edits:
            return edits[name]
        if name in EDITORS:
            return self._without_figure(offer, name, "a use, as it finds no card to change")
        return self._without_figure(offer, name, limits.why_unmeasured(offer.kind, name))

    def _without_figure(self, offer: Offer, words: str, why: str) -> Change:
        return replace(self.start, kind=offer.kind, words=words, unmeasured=why, has_figure=False)

    def _bought_joker(self, offer: Offer, joker: Joker) -> Change:
        """If the slots are full, for the joker that is least missed among the sales that pay."""
        words = _buying_words(offer, joker)
        if limits.is_modded(joker):
            return self._without_figure(offer, words, limits.MODDED)
        rooms: list[tuple[str | None, Change]] = [(None, self.start)]
        if not changes.has_room(self.start, joker):
            sales = changes.sales(self.start, self.measure)
            rooms = [(sold, sale) for sold, sale in sales if changes.has_room(sale, joker)]
        if not rooms:
            return self._without_figure(offer, words, "the sale that would make room")
        paying = [room for room in rooms if is_affordable(offer, room[1].proceeds, self.spendable)]
        ways = [
            self._placed(_paid(run, offer), joker, words, sold) for sold, run in paying or rooms
        ]
        best = self.arranger.with_best_habit(max(ways, key=self.arranger.score))
        missed = limits.missed_of_joker(joker, self.measure)
        return replace(best, unmeasured=missed, cannot_gain=False)

    def _placed(self, run: Change, joker: Joker, buying: str, sold: str | None) -> Change:
        placings = list(_placings(run, joker, buying, sold))
        placed = self.arranger.best_placing(placings)
        ordered = self.arranger.in_best_order(placed)
        if ordered is placed:
            return placed
        # The whole order is given, so the words name no place.
        return replace(ordered, words=placings[0].words, is_reordered=True)


def is_affordable(offer: Offer, proceeds: float, spendable: float) -> bool | None:
    """None without a price. What is free can be had even in debt."""
    if offer.price is None:
        return None
    return offer.price <= 0 or offer.price <= spendable + proceeds


def _paid(change: Change, offer: Offer) -> Change:
    """Bull and Bootstraps score by the money that is left."""
    return change.with_money(change.build.money - offer.price) if offer.price else change


def _buying_words(offer: Offer, joker: Joker) -> str:
    words = f"{'Take' if offer.source == 'pack' else 'Buy'} {joker.name}"
    marks = ", ".join(filter(None, [joker.edition, joker.modded_edition, *offer.stickers]))
    return f"{words} ({marks})" if marks else words


def _placings(run: Change, joker: Joker, buying: str, sold: str | None) -> Iterator[Change]:
    """The joker in each place, starting from the right, where the game puts it."""
    held = run.build.jokers
    for place in range(len(held), -1, -1):
        words = buying
        if place < len(held):
            words += f", left of {held[place].name}"
        if sold:
            words += f", and sell {sold}"
        yield run.then("joker", words, jokers=[*held[:place], joker, *held[place:]])
