"""Completes the jokers that the user typed with what the deck and the save say of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from everyhand._base.errors import InputError
from everyhand._sources.loaded import Loaded
from everyhand.balatro._joker_notation import PARAMETERS, WrittenJoker, read_jokers
from everyhand.balatro._jokers import KNOWN, Joker, new_joker, stencil_value, swashbuckler_value
from everyhand.balatro._saved import SavedRun, tarots_used, with_rounds_card

# Their values follow from the deck, the run or the other jokers.
WORKED_OUT = (
    *("stencil", "swashbuckler", "fortune_teller"),
    *("steel_joker", "stone", "drivers_license", "erosion"),
)


def typed_jokers(typed: object, loaded: Loaded, saved: SavedRun) -> tuple[Joker, ...]:
    """Each as it would be bought now, except for what is written."""
    return tuple(joker for joker, _ in _completed(typed, loaded, saved))


def held_jokers(typed: object, loaded: Loaded, saved: SavedRun) -> tuple[Joker, ...]:
    """The typed jokers as the run's own, in place of the save's."""
    written = _completed(typed, loaded, saved)
    jokers = [
        _as_saved(each, own) if own else each.joker
        for each, own in zip(written, _namesakes(written, saved.build.jokers), strict=True)
    ]
    for place, (joker, is_value_written) in enumerate(written):
        if joker.key == "swashbuckler" and not is_value_written:
            others = jokers[:place] + jokers[place + 1 :]
            jokers[place] = replace(jokers[place], value=_sell_values(others))
    check_suits(jokers)
    return tuple(jokers)


def dropped_marks(typed: object, loaded: Loaded, saved: SavedRun) -> Iterator[str]:
    """A note for each joker that is typed without the edition or debuff that the save gives it."""
    written = _completed(typed, loaded, saved)
    for (joker, _), own in zip(written, _namesakes(written, saved.build.jokers), strict=True):
        if own is None or saved.are_jokers_face_down:
            continue
        marks = []
        if own.edition and not joker.edition:
            marks.append(own.edition)
        if own.debuffed and not joker.debuffed:
            marks.append("debuffed")
        if marks:
            yield (
                f"The save's {own.name} is {' and '.join(marks)}, but the typed one is not; "
                f"to keep that, write {':'.join([own.typed_name, *marks])}."
            )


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


def _namesakes(written: Sequence[WrittenJoker], saved: Sequence[Joker]) -> list[Joker | None]:
    """For each typed joker, the one in the save that it stands for.

    Exact likenesses are paired first, and a name without a value takes what is left.
    """
    unmatched = list(saved)
    found: list[Joker | None] = [None] * len(written)
    places = sorted(range(len(written)), key=lambda place: not written[place].is_value_written)
    for likeness in (str, attrgetter("key", "edition"), attrgetter("key")):
        for place in places:
            alike = [own for own in unmatched if likeness(own) == likeness(written[place].joker)]
            if alike and found[place] is None:
                found[place] = alike[0]
                unmatched.remove(alike[0])
    return found


def _as_saved(written: WrittenJoker, own: Joker) -> Joker:
    """It keeps the save's figures, where none are typed, and what cannot be typed."""
    joker = written.joker
    if not written.is_value_written and joker.key not in WORKED_OUT:
        joker = replace(joker, value=own.value)
    return replace(
        joker,
        category=own.category if joker.category is None else joker.category,
        countdown=joker.countdown or own.countdown,
        sell_value=own.sell_value,
        is_eternal=joker.is_eternal or own.is_eternal,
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
