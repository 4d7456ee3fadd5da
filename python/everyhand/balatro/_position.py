"""Where the player stands: a save, or a new run, with the options on top."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from sys import float_info
from typing import Any

from everyhand._base.errors import InputError, quoted
from everyhand._base.intervals import wilson_interval
from everyhand._base.values import near_miss, switch, whole_number
from everyhand._base.wording import counted, either
from everyhand._cards.card import Card
from everyhand._cards.category import Category
from everyhand._cards.deck import USUAL_HAND, Deck, DeckSource, without
from everyhand._cards.notation import Cards, read_cards
from everyhand._cards.rules import given
from everyhand._sources.debuffs import without_debuffs
from everyhand._sources.keywords import DeckKeywords, KeywordError, load_source
from everyhand._sources.loaded import Loaded, Round
from everyhand._sources.saves.blinds import BLINDS
from everyhand.balatro._blinds import FEWER_DISCARDS_STAKE, blind_named
from everyhand.balatro._build import MOST_MOVES, Build, specs
from everyhand.balatro._categories import NAMES, ByCategory, numbers_by_category, place_of
from everyhand.balatro._jokers import KNOWN, Joker, Jokers, read_jokers, stencil_value
from everyhand.balatro._saved import Saved, saved_run, tarots_used, with_rounds_card
from everyhand.balatro._setup import Setup
from everyhand.balatro._wording import amount

Interval = tuple[float, float] | tuple[None, None]

LARGEST_HAND = 40
_SWITCHES = ("four_fingers", "shortcut", "smeared")


class RunKeywords(DeckKeywords, total=False):
    joker: Jokers | None
    level: ByCategory | None
    times_played: ByCategory | None
    played_this_round: ByCategory | None
    planet: ByCategory | None
    blind: str | None
    hands: int | None
    discards: int | None
    money: int | None
    plasma: bool | None
    most_played: Category | str | None
    rules: str | None


_OWN = [
    key
    for key in RunKeywords.__annotations__
    if key not in {*DeckKeywords.__annotations__, "rules"}
]


@dataclass(frozen=True)
class Position:
    loaded: Loaded
    build: Build
    saved: Saved
    hand_size: int
    # Between rounds, the next one's setup before jokers and the boss.
    bare: Setup
    notes: tuple[str, ...]
    # What could change a score but is not modelled.
    unknown: tuple[str, ...]

    @classmethod
    def of(
        cls,
        source: DeckSource,
        keywords: Mapping[str, Any],
        caller: Callable[..., object],
        *,
        stake: int | None = None,
        starts_next_blind: bool = False,
        leaves_round: bool = False,
    ) -> "Position":
        for key in keywords:
            if key not in _OWN and (guess := near_miss(key, _OWN)) and guess[:4] == key[:4]:
                raise KeywordError(
                    f"{caller.__name__}() has no keyword {key!r}; did you mean {guess}?"
                )
        options = {key: keywords[key] for key in _OWN if keywords.get(key) is not None}
        loaded = load_source(source, {k: v for k, v in keywords.items() if k not in _OWN}, caller)
        loaded = _between_rounds(loaded) if leaves_round else loaded
        blind = blind_named(options["blind"]) if "blind" in options else None
        saved = saved_run(loaded)
        if blind and loaded.round and blind != saved.build.blind:
            loaded = without_debuffs(loaded)
            saved = replace(saved_run(loaded), target=None)
        deck = loaded.deck
        specs(deck.cards)
        build = replace(saved.build, **_switches(deck, saved.build))
        if blind := blind or (saved.next_blind if starts_next_blind else None):
            is_disabled = build.is_blind_disabled and blind == build.blind
            build = replace(build, blind=blind, is_blind_disabled=is_disabled)
        if "joker" in options:
            build = replace(build, jokers=_held_jokers(options["joker"], loaded, saved))
        hand_size = deck.hand_size or USUAL_HAND
        lost = loaded.tables is None and (stake or 1) >= FEWER_DISCARDS_STAKE
        bare = Setup(hand_size, build.hands, build.discards - lost).plus(saved.build.jokers, -1)
        if not loaded.round:
            build, hand_size = _set_up(build, bare)
        build = _with_options(build, options)
        unknown = _unknown(build, saved, has_own_jokers="joker" in options)
        read = _what_was_read(loaded, saved, has_own_jokers="joker" in options)
        notes = [*deck.notes, *read, *_assumptions(build, deck)]
        if unknown:
            notes.append(f"Every figure leaves out {either(unknown, 'and')}.")
        jokers = tuple(map(_with_default_aim, build.jokers))
        build = replace(build, jokers=jokers)
        return cls(loaded, build, saved, hand_size, bare, tuple(notes), unknown)

    @property
    def deck(self) -> Deck:
        return self.loaded.deck

    @property
    def round(self) -> Round | None:
        return self.loaded.round

    @property
    def label(self) -> str:
        """The `deck` column."""
        return self.deck.name + ("" if self.deck.seed is None else f", seed {self.deck.seed}")

    @property
    def left_out(self) -> str | None:
        return ", ".join(self.unknown) or None

    def interval(self, chance: float, trials: int | None) -> Interval:
        """None if it is exact. What is left out could make a chance anything."""
        if self.unknown:
            return 0.0, 1.0
        return (None, None) if trials is None else wilson_interval(chance, trials)

    @property
    def face_up(self) -> list[Card]:
        """The cards that the player can see in a save's hand."""
        return self.round.face_up if self.round else []

    def forced(self, hand: Sequence[Card]) -> int | None:
        """The place in `hand` of the card that Cerulean Bell has chosen, if it is there."""
        round_, texts = self.round, [card.full_text for card in hand]
        card = round_.forced if round_ and self.build.boss == "final_bell" else None
        return texts.index(card.full_text) if card and card.full_text in texts else None

    def needed(self, chips: object) -> float | None:
        """The score still to make: as given, or the rest of the save's target."""
        if chips is None:
            target = self.saved.target
            return None if target is None else max(0, target - self.saved.scored)
        most = float_info.max
        if isinstance(chips, bool) or not isinstance(chips, int | float) or not 0 < chips <= most:
            raise InputError(f"chips is a score above 0, such as 600 or 1.2e9, not {quoted(chips)}")
        return float(chips)

    def cards(self, text: Cards, own: Sequence[Card] = ()) -> list[Card]:
        """Typed cards, in order. One without modifiers stands for its like among `own`."""
        typed = read_cards(text, self.deck.cards)
        left, spare = without(own, typed), Counter(card.full_text for card in own)
        for at, card in enumerate(typed):
            spare[card.full_text] -= 1
            if spare[card.full_text] < 0 and card.full_text == card.short_text and card in left:
                typed[at] = left.pop(left.index(card))
        specs(typed)
        return typed


def typed_jokers(
    typed: object, loaded: Loaded, saved: Saved, values: Mapping[str, float] | None = None
) -> tuple[Joker, ...]:
    game = loaded.tables.game if loaded.tables else None
    # A Stencil's value depends on the others, so it waits at 0.
    values = {"stencil": 0, "fortune_teller": tarots_used(game), **(values or {})}
    modded = [joker.key for joker in saved.build.jokers if joker.key not in KNOWN]
    jokers = read_jokers(typed, loaded.deck.cards, saved.first_deck_size, values, modded)
    empty = stencil_value(jokers, saved.slots)
    jokers = [replace(j, value=j.value or empty) if j.key == "stencil" else j for j in jokers]
    return tuple(with_rounds_card(joker, game) for joker in jokers)


def _held_jokers(typed: object, loaded: Loaded, saved: Saved) -> tuple[Joker, ...]:
    """Those that the save has too keep what cannot be typed."""
    unused, jokers = list(saved.build.jokers), []
    # A Swashbuckler's value depends on the others, so it waits below 0.
    for joker in typed_jokers(typed, loaded, saved, {"swashbuckler": -1}):
        alike = [own for own in unused if own.key == joker.key]
        own = next((own for own in alike if str(own) == str(joker)), alike[0] if alike else None)
        if own:
            unused.remove(own)
        jokers.append(_as_saved(joker, own) if own else joker)
    return tuple(_with_sell_values(joker, jokers) for joker in jokers)


def _as_saved(joker: Joker, own: Joker) -> Joker:
    return replace(
        joker,
        sell_value=own.sell_value,
        is_eternal=own.is_eternal,
        has_perished=own.has_perished and joker.debuffed,
        modded_edition="" if joker.edition else own.modded_edition,
    )


def _with_sell_values(joker: Joker, jokers: Sequence[Joker]) -> Joker:
    if joker.key != "swashbuckler" or joker.value >= 0:
        return joker
    values = [other.sell_value for other in jokers if other is not joker]
    if not all(values):
        raise InputError(
            "Swashbuckler adds the other jokers' sell values, which only a save has; "
            "give the figure on its card, as in swashbuckler=9"
        )
    return replace(joker, value=sum(values) if values else KNOWN[joker.key].first_value)


def _between_rounds(loaded: Loaded) -> Loaded:
    lifted = without_debuffs(loaded)
    if lifted.save is None or lifted.round is None:
        return loaded
    now, size = saved_run(loaded).build, loaded.deck.hand_size or USUAL_HAND
    if now.boss == "manacle":
        size += 1
    # Crimson Heart may have debuffed a joker that changes the hand's size.
    size = Setup(size, 0, 0).plus(now.jokers, -1).plus(saved_run(lifted).build.jokers).cards
    return replace(
        lifted,
        deck=replace(lifted.deck, hand_size=max(1, size)),
        save=replace(lifted.save, round=None, has_left_round=True),
    )


def _switches(deck: Deck, saved: Build) -> dict[str, Any]:
    """The rules that hold without a joker. A save's deck also has those of its jokers."""
    options = given(deck.rules)
    usual = {"rule_set": "balatro", "low_ace": True}
    for name, value in options.items():
        if name in ("rule_set", "low_ace", "order", "given", "deal") and usual.get(name) != value:
            flag = {"rule_set": "rules", "low_ace": "no-low-ace"}.get(name, name)
            fix = "use --rules balatro" if name == "rule_set" else "leave it out"
            raise InputError(
                f"scores follow Balatro's own rules, and the option {flag} differs; {fix}"
            )
    held = {joker.key for joker in saved.jokers}
    return {name: options.get(name) is True and name not in held for name in _SWITCHES}


def _set_up(build: Build, bare: Setup) -> tuple[Build, int]:
    """With a new round's hands and discards, and its hand size."""
    setup = bare.under(build)
    return replace(build, hands=min(setup.hands, MOST_MOVES), discards=setup.discards), setup.cards


def _with_options(build: Build, options: Mapping[str, Any]) -> Build:
    def numbers(option: str, old: Sequence[int], lowest: int = 0) -> tuple[int, ...]:
        new = numbers_by_category(option.replace("_", "-"), options.get(option), lowest)
        return tuple(new.get(place, number) for place, number in enumerate(old))

    def whole(option: str, lowest: int, highest: int) -> dict[str, Any]:
        return {
            key: whole_number(key, options[key], lowest, highest) for key in {option} & {*options}
        }

    levels = numbers("level", [level.level for level in build.levels], 1)
    this_round = numbers("played_this_round", build.played_this_round)
    build = replace(
        build,
        levels=tuple(old.at(new) for old, new in zip(build.levels, levels, strict=True)),
        times_played=tuple(map(max, numbers("times_played", build.times_played), this_round)),
        played_this_round=this_round,
        planets=numbers("planet", build.planets),
        plasma=switch("plasma", options.get("plasma", build.plasma)),
        **whole("hands", 1, MOST_MOVES),
        **whole("discards", 0, MOST_MOVES),
        **whole("money", -(10**9), 10**15),
    )
    if "most_played" in options:
        build = replace(build, most_played=place_of(options["most_played"]))
    elif build.most_played is None:
        most = max(range(len(NAMES)), key=build.times_played.__getitem__)
        build = replace(build, most_played=most)
    if build.first_played is None and any(this_round):
        typed = numbers_by_category("played-this-round", options.get("played_this_round"))
        first = next(place for place in (*typed, *range(len(NAMES))) if this_round[place])
        build = replace(build, first_played=first)
    return build


def _with_default_aim(joker: Joker) -> Joker:
    if joker.key in ("ancient", "idol", "castle") and joker.suit is None:
        return replace(joker, suit=0, rank=14 if joker.key == "idol" else None)
    return joker


def _assumptions(build: Build, deck: Deck) -> Iterable[str]:
    for joker in build.jokers:
        if (aimed := _with_default_aim(joker)) != joker and (
            joker.key != "castle" or build.discards
        ):
            yield f"{joker.name} names no suit, so it is taken to be {aimed}."
    for name in _SWITCHES:
        if getattr(deck.rules, name) is False and build.has(name):
            flag = f"--no-{name.replace('_', '-')}"
            raise InputError(
                f"{KNOWN[name].name} is among the jokers; leave out {flag}, "
                "or list the others with --joker"
            )


def _unknown(build: Build, saved: Saved, *, has_own_jokers: bool) -> tuple[str, ...]:
    modded = (j.key for j in build.jokers if j.key not in KNOWN and not j.debuffed)
    names = [f"the joker {key}" for key in dict.fromkeys(modded)]
    editions = {joker.modded_edition for joker in build.jokers if not joker.debuffed} - {""}
    names += [f"the edition {name}" for name in sorted(editions)]
    names += () if has_own_jokers else saved.unknown_of_jokers
    names += [f"the boss {build.blind.name}"] * (build.boss not in (*BLINDS, ""))
    return (*names, *saved.unknown_cards, *saved.unusable)


def _what_was_read(loaded: Loaded, saved: Saved, *, has_own_jokers: bool) -> Iterable[str]:
    if loaded.save is None or loaded.tables is None:
        return
    build = saved.build
    if not has_own_jokers:
        yield f"Jokers: {', '.join(map(str, build.jokers)) or 'none'}."
    yield f"Levels: {', '.join(build.raised_levels()) or 'all 1'}."
    facts = [f"${amount(build.money)}", *["Plasma Deck"] * build.plasma]
    facts += [f"{counted(sum(build.planets), 'Planet')} held for the Observatory"] * any(
        build.planets
    )
    if loaded.round:
        target = "an unknown target" if saved.target is None else amount(saved.target)
        moves = f"{counted(build.hands, 'hand')} and {counted(build.discards, 'discard')} left"
        name = (build.blind.name or "In a round") + " (disabled)" * build.is_blind_disabled
        yield f"{name}: {amount(saved.scored)} of {', '.join([target, moves, *facts])}."
    else:
        when = "For a new round" if loaded.save.has_left_round else "Between rounds"
        yield f"{when}: {', '.join(facts)}."
    if saved.version.startswith("1.0.0"):
        yield "The save is from version 1.0.0, but jokers are scored as in 1.0.1."
