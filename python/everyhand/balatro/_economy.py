"""How a run pays for a round: hands, discards and interest."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import floor, isfinite

from everyhand._sources.backs import Back
from everyhand._sources.saved import SaveTables
from everyhand._sources.saves.lua import at
from everyhand.balatro._jokers import Joker

_DOLLARS_FOR_INTEREST = 5
_USUAL_SLOTS = 2
_DELAYED_GRATIFICATION = 2


@dataclass(frozen=True)
class Economy:
    """The engine reads these fields. The defaults are those of a new run."""

    # For each hand and each discard that is left.
    hand_pay: float = 1
    discard_pay: float = 0
    # More for each discard, if none was used.
    patience_pay: float = 0
    # For each $5 that is held, up to the cap.
    interest: float = 1
    interest_cap: float = 25
    # The Planets and Tarots that there is room for.
    free_slots: float = _USUAL_SLOTS

    def interest_on(self, money: float) -> float:
        return self.interest * floor(min(max(money, 0), self.interest_cap) / _DOLLARS_FOR_INTEREST)

    def with_jokers(self, jokers: Iterable[Joker]) -> "Economy":
        """From the run's own, which has none of their effects."""
        keys = [joker.key for joker in jokers if not joker.debuffed]
        return replace(
            self,
            patience_pay=_DELAYED_GRATIFICATION * keys.count("delayed_grat"),
            interest=self.interest and self.interest + keys.count("to_the_moon"),
        )


NEW_RUN = Economy()


def starting_economy(back: Back) -> Economy:
    return Economy(
        hand_pay=back.hand_pay,
        discard_pay=back.discard_pay,
        interest=NEW_RUN.interest if back.pays_interest else 0,
        free_slots=back.consumable_slots,
    )


def saved_economy(tables: SaveTables, jokers: Iterable[Joker]) -> Economy:
    """Without the jokers' effects. The save's own rate of interest has To the Moon's in it."""
    game, usual = tables.game, NEW_RUN
    modifiers = at(game, "modifiers")
    moons = sum(joker.key == "to_the_moon" and not joker.debuffed for joker in jokers)
    interest = max(_amount(at(game, "interest_amount"), usual.interest) - moons, usual.interest)
    hand_pay = _amount(at(modifiers, "money_per_hand"), usual.hand_pay)
    held = at(tables.consumables, "cards")
    slots = _amount(at(tables.consumables, "config", "card_limit"), _USUAL_SLOTS)
    return Economy(
        hand_pay=0 if at(modifiers, "no_extra_hand_money") else hand_pay,
        discard_pay=_amount(at(modifiers, "money_per_discard"), 0),
        interest=0 if at(modifiers, "no_interest") else interest,
        interest_cap=_amount(at(game, "interest_cap"), usual.interest_cap),
        free_slots=max(0, slots - (len(held) if isinstance(held, dict) else 0)),
    )


def _amount(value: object, default: float) -> float:
    return value if isinstance(value, float) and isfinite(value) and value >= 0 else default
