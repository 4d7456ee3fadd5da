"""Tells the player what was taken from a save, and what was not."""

from pathlib import Path

from everyhand._cards import STONE, Card
from everyhand._decks.saves.cards import some_of


def taken(path: Path, cards: tuple[Card, ...], switches: dict[str, bool], hand_size: int) -> str:
    special = {"wild": sum(card.wild for card in cards), "stone": cards.count(STONE)}
    kinds = ", ".join(f"{number} {kind}" for kind, number in special.items() if number)
    deck = f"{len(cards):,} card{'s' * (len(cards) > 1)}" + (f" ({kinds})" if kinds else "")
    jokers = ", ".join(_joker(switch) for switch, works in switches.items() if works)
    return f"Read {path}: {deck}, {jokers or 'no joker that changes hands'}, hand size {hand_size}."


def caveats(
    *,
    debuffed_wilds: int,
    switches: dict[str, bool],
    modded: set[str],
    is_size_assumed: bool,
    blind: str,
) -> list[str]:
    """One sentence, or none where everything was taken as it stands."""
    parts = [f"{_joker(switch)} is debuffed" for switch, works in switches.items() if not works]
    if debuffed_wilds == 1:
        parts.append("1 debuffed Wild Card has only its printed suit")
    elif debuffed_wilds:
        parts.append(f"{debuffed_wilds} debuffed Wild Cards have only their printed suits")
    if modded:
        parts.append(f"modded enhancements are ignored ({some_of(modded)})")
    if is_size_assumed:
        parts.append("the hand size is assumed, as the save has no usable one")
    if blind == "The Serpent":
        parts.append("The Serpent's draw of three cards is not modelled")
    sentence = "; ".join(parts)
    return [f"{sentence[0].upper()}{sentence[1:]}."] if parts else []


def _joker(switch: str) -> str:
    return switch.replace("_", " ").title()
