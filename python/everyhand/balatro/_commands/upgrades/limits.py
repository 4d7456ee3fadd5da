"""What a round's score does not show of a joker, a consumable or a voucher."""

from collections.abc import Iterable

from everyhand._cards.card import Card
from everyhand.balatro._jokers import KNOWN, Joker

MODDED = "what a mod adds"
MONEY = "money"
_LATER_SHOPS = "later shops"
_NEW_CARDS = "the cards that it makes"
_LUCK = "a random effect"
AFTER_OPENING = "what follows the opening hand"
_GROWTH = "growth between rounds"
_BOSSES = "its help against bosses"


def _by_key(reasons: dict[str, str]) -> dict[str, str]:
    return {key: reason for reason, keys in reasons.items() for key in keys.split()}


# Jokers that are held for something besides this round's score. No sale of one is suggested.
_HELD_FOR = _by_key(
    {
        MONEY: "rough_gem ticket business reserved_parking todo_list matador faceless mail trading "
        "midas_mask credit_card delayed_grat egg cloud_9 rocket gift to_the_moon golden satellite",
        _NEW_CARDS: "marble certificate 8_ball superposition seance vagabond riff_raff dna perkeo "
        "hallucination cartomancer sixth_sense invisible",
        _LATER_SHOPS: "chaos diet_cola ring_master astronomer",
        _BOSSES: "luchador chicot",
        "the lost round that it saves": "mr_bones",
        _GROWTH: "hologram constellation campfire madness throwback ceremonial red_card flash "
        "fortune_teller glass caino hiker yorick steel_joker stone erosion drivers_license "
        "lucky_cat vampire",
        "its effect on other chances": "oops",
    }
)
# Jokers that one round measures, but that will not be the same in the next.
_CHANGING = _by_key(
    {
        "growth after one round": "green_joker ride_the_bus trousers runner square obelisk wee "
        "castle supernova space burnt",
        "decay after one round": "ice_cream ramen selzer popcorn turtle_bean",
        "the chance that it is destroyed": "gros_michel cavendish",
        "what it names in later rounds": "ancient idol",
    }
)
# Jokers that do their work after the first hand.
_ACT_LATER = _by_key(
    {
        AFTER_OPENING: "card_sharp burglar acrobat dusk mystic_summit loyalty_card drunkard "
        "merry_andy hit_the_road castle burnt obelisk"
    }
)
# Jokers that take something away or change a rule, and those that a sale or its money helps.
_MAY_HARM = (
    *("stuntman", "troubadour", "merry_andy", "burglar", "blueprint", "brainstorm"),
    *("four_fingers", "shortcut", "smeared", "splash", "pareidolia", "juggler", "turtle_bean"),
    "drunkard",
)
_PROFIT_BY_SALES = ("stencil", "campfire", "bull", "bootstraps")
_OF_GOODS = {
    **dict.fromkeys(("The Hermit", "Temperance", "The Devil", "Talisman"), MONEY),
    **dict.fromkeys(("Seed Money", "Money Tree"), MONEY),
    **dict.fromkeys(("The Fool", "The High Priestess", "The Emperor", "Judgement"), _NEW_CARDS),
    **dict.fromkeys(("Trance", "Medium"), _NEW_CARDS),
    **dict.fromkeys(("Hieroglyph", "Petroglyph"), "the lower ante"),
    **dict.fromkeys(("Director's Cut", "Retcon"), _BOSSES),
    **dict.fromkeys(("Antimatter", "Crystal Ball"), "an empty slot"),
    "Observatory": "the Planets that you will hold",
}
_OF_KINDS = {"voucher": _LATER_SHOPS, "pack": "what it holds", "modded": MODDED}
_OF_MODIFIERS = {
    "gold": MONEY,
    "gold-seal": MONEY,
    "blue-seal": _NEW_CARDS,
    "purple-seal": _NEW_CARDS,
}


def is_modded(joker: Joker) -> bool:
    return joker.key not in KNOWN or bool(joker.modded_edition)


def held_for(joker: Joker, measure: str) -> str | None:
    """What the measure misses of it, where that may be the reason to keep it."""
    if is_modded(joker):
        return MODDED
    if joker.has_perished:
        return None
    return _HELD_FOR.get(joker.key) or (_ACT_LATER.get(joker.key) if measure == "mean" else None)


def may_gain_by_selling(joker: Joker, others: Iterable[Joker]) -> bool:
    return joker.key in _MAY_HARM or any(other.key in _PROFIT_BY_SALES for other in others)


def missed_of_joker(joker: Joker, measure: str) -> str | None:
    return held_for(joker, measure) or _CHANGING.get(joker.key)


def missed_of_card(card: Card) -> str | None:
    return next(filter(None, map(_OF_MODIFIERS.get, card.modifiers)), None)


def missed_of_good(name: str) -> str | None:
    """For a consumable or a voucher whose effect on the run is known."""
    return _OF_GOODS.get(name)


def why_unmeasured(kind: str, name: str) -> str:
    """For one that has no known effect on the next round."""
    return _OF_GOODS.get(name) or _OF_KINDS.get(kind, _LUCK)
