"""Completes the jokers that the user typed with what the deck and the save say of them."""

from collections.abc import Sequence
from dataclasses import replace

from everyhand._base.errors import InputError
from everyhand._sources.loaded import Loaded
from everyhand.balatro._joker_notation import PARAMETERS, WrittenJoker, read_jokers
from everyhand.balatro._jokers import KNOWN, Joker, new_joker, stencil_value, swashbuckler_value
from everyhand.balatro._saved import SavedRun, tarots_used, with_rounds_card


def typed_jokers(typed: object, loaded: Loaded, saved: SavedRun) -> tuple[Joker, ...]:
    """Each as it would be bought now, except for what is written."""
    return tuple(joker for joker, _ in _completed(typed, loaded, saved))


def held_jokers(typed: object, loaded: Loaded, saved: SavedRun) -> tuple[Joker, ...]:
    """The typed jokers as the run's own, in place of the save's."""
    written = _completed(typed, loaded, saved)
    jokers = _matched([joker for joker, _ in written], saved.build.jokers)
    for place, (joker, is_value_written) in enumerate(written):
        if joker.key == "swashbuckler" and not is_value_written:
            others = jokers[:place] + jokers[place + 1 :]
            jokers[place] = replace(jokers[place], value=_sell_values(others))
    check_suits(jokers)
    return tuple(jokers)


def lacks_suit(joker: Joker) -> bool:
    """Whether it scores by a suit that neither the user nor the save has named."""
    return joker.key in ("ancient", "idol") and joker.suit is None and not joker.debuffed


def check_suits(jokers: Sequence[Joker]) -> None:
    if joker := next(filter(lacks_suit, jokers), None):
        kind, example = PARAMETERS[joker.key]
        raise InputError(
            f"{joker.name} names a new {kind} each round",
            f"give the one on its card, as in {joker.typed_name}={example}",
        )


def _completed(typed: object, loaded: Loaded, saved: SavedRun) -> list[WrittenJoker]:
    game = loaded.tables.game if loaded.tables else None
    written = read_jokers(typed, (j.key for j in saved.build.jokers if j.key not in KNOWN))

    def unwritten_value(key: str) -> float:
        if key == "stencil":
            return stencil_value([joker for joker, _ in written], saved.slots)
        if key == "fortune_teller":
            return tarots_used(game)
        return new_joker(key, loaded.deck.cards, saved.first_deck_size).value

    def completed(joker: Joker, is_value_written: bool) -> WrittenJoker:
        if joker.key in KNOWN and not is_value_written:
            joker = replace(joker, value=unwritten_value(joker.key))
        return WrittenJoker(with_rounds_card(joker, game), is_value_written)

    return [completed(*each) for each in written]


def _matched(typed: Sequence[Joker], saved: Sequence[Joker]) -> list[Joker]:
    """Those that the save has too keep what cannot be typed."""
    unmatched, jokers = list(saved), []
    for joker in typed:
        namesakes = [own for own in unmatched if own.key == joker.key]
        if namesakes:
            own = next((own for own in namesakes if str(own) == str(joker)), namesakes[0])
            unmatched.remove(own)
            jokers.append(_as_saved(joker, own))
        else:
            jokers.append(joker)
    return jokers


def _as_saved(joker: Joker, own: Joker) -> Joker:
    return replace(
        joker,
        sell_value=own.sell_value,
        is_eternal=own.is_eternal,
        has_perished=own.has_perished and joker.debuffed,
        modded_edition="" if joker.edition else own.modded_edition,
    )


def _sell_values(others: Sequence[Joker]) -> float:
    value = swashbuckler_value(others)
    if value is None:
        raise InputError(
            "Swashbuckler adds the other jokers' sell values, which only a save has",
            "give the figure on its card, as in swashbuckler=9",
        )
    return value
