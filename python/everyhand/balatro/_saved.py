"""The run in a save: its jokers, levels, blind and counters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import isfinite, isnan
from sys import float_info

from everyhand._base.errors import Fix, InputError
from everyhand._cards.card import Card
from everyhand._cards.category import title
from everyhand._sources.loaded import Loaded
from everyhand._sources.saved import Save, SaveTables
from everyhand._sources.saves.blinds import BLINDS, NO_BLIND, Blind
from everyhand._sources.saves.lua import at, center_of, text_at
from everyhand.balatro._blinds import DEBUFFING, STAKES
from everyhand.balatro._build import MOST_MOVES, Build
from everyhand.balatro._categories import FIRST_LEVELS, NAMES, NONE_OF_EACH, Level
from everyhand.balatro._consumables import Consumable, consumable_with_key
from everyhand.balatro._economy import NEW_RUN, Economy, saved_economy
from everyhand.balatro._jokers import (
    EDITIONS,
    HIGHEST_VALUES,
    KNOWN,
    MOST_JOKERS,
    SUITS,
    USUAL_SLOTS,
    Joker,
    new_joker,
)

# An ante's blinds, as a save names them.
PLACES = ("Small", "Big", "Boss")
_TITLES = [title(name) for name in NAMES]
_USUAL_DECK = 52
_LEVEL_KEYS = ("chips", "mult", "l_chips", "l_mult")


@dataclass(frozen=True)
class SavedRun:
    """What a save says. Without one, the defaults are those of a new run."""

    build: Build
    # The round's target, and the score so far.
    target: float | None = None
    scored: float = 0
    # Between rounds, the blind that comes next.
    next_blind: Blind | None = None
    ante: int | None = None
    stake: int = 1
    # Without those that negative jokers bring.
    slots: int = USUAL_SLOTS
    first_deck_size: int = _USUAL_DECK
    consumables: tuple[Consumable, ...] = ()
    has_observatory: bool = False
    # Without what the jokers add.
    economy: Economy = NEW_RUN
    # Those on its cards that are not the game's own.
    modded_modifiers: tuple[str, ...] = ()
    # Then `build` has them sorted, since their true order is a secret.
    are_jokers_face_down: bool = False
    # Numbers that a double cannot hold, or that the rules have no place for.
    unusable: tuple[str, ...] = ()
    version: str = ""


def saved_run(loaded: Loaded) -> SavedRun:
    deck, save, tables = loaded.deck, loaded.save, loaded.tables
    if save is None or tables is None:
        return SavedRun(Build(), first_deck_size=min(len(deck), _USUAL_DECK))
    game, in_round = tables.game, save.round is not None
    first_deck_size = _whole(at(game, "starting_deck_size"), _USUAL_DECK)
    read_joker = partial(_joker, game=game, deck=deck.cards, first_deck_size=first_deck_size)
    entries = _held_entries(tables)
    jokers = [read_joker(e, in_round=in_round, debuffs=save.keeps_debuffs) for e in entries]
    are_face_down = _was_in_round(save) and any(at(e, "facing") == "back" for e in entries)
    if are_face_down:
        jokers.sort(key=lambda joker: (str(joker), repr(joker)))
    saved = SavedRun(
        _build_between_rounds(tables, jokers, _base_odds(save, game, entries)),
        next_blind=None if in_round else _next_blind(at(game, "round_resets")),
        ante=_ante(save, at(game, "round_resets")),
        stake=min(max(1, _whole(at(game, "stake"), 1)), len(STAKES)),
        slots=_slots(tables, jokers),
        first_deck_size=first_deck_size,
        consumables=tuple(map(_consumable, in_lua_order(at(tables.consumables, "cards")))),
        has_observatory=_has_observatory(game),
        economy=saved_economy(tables, jokers),
        modded_modifiers=save.modded_modifiers,
        are_jokers_face_down=are_face_down,
        unusable=tuple(dict.fromkeys(_unusable(tables, in_round=in_round))),
        version=text_at(tables.version),
    )
    return _in_round(saved, tables, keeps_debuffs=save.keeps_debuffs) if in_round else saved


def _was_in_round(save: Save) -> bool:
    """When the game wrote it, even if that round has been set aside."""
    return save.round is not None or save.has_left_round


def _held_entries(tables: SaveTables) -> list[object]:
    entries = in_lua_order(at(tables.jokers, "cards"))
    if len(entries) > MOST_JOKERS:
        raise InputError(
            f"the save has over {MOST_JOKERS} jokers", Fix("name some with {}", "joker")
        )
    return entries


def _category_entries(game: object) -> list[object]:
    return [at(game, "hands", name) for name in _TITLES]


def _build_between_rounds(tables: SaveTables, jokers: Sequence[Joker], odds: float) -> Build:
    game, categories = tables.game, _category_entries(tables.game)
    return Build(
        jokers=tuple(jokers),
        levels=tuple(map(_level, categories, FIRST_LEVELS)),
        times_played=tuple(_whole(at(category, "played"), 0) for category in categories),
        planets=_planets(tables) if _has_observatory(game) else NONE_OF_EACH,
        most_played=_category(at(game, "current_round", "most_played_poker_hand")),
        hands=_moves(at(game, "round_resets", "hands"), 4),
        discards=_moves(at(game, "round_resets", "discards"), 3),
        money=_number(at(game, "dollars"), 0),
        odds=odds,
        plasma=at(tables.back, "key") == "b_plasma" or at(tables.back, "name") == "Plasma Deck",
    )


def _base_odds(save: Save, game: object, joker_entries: Sequence[object]) -> float:
    """The save's odds are already doubled by each Oops! All 6s that was working."""
    factor = 1
    for entry in joker_entries:
        if _key(entry) == "oops" and not _is_debuffed(entry, by_boss=_was_in_round(save)):
            factor *= 2
    return _amount(at(game, "probabilities", "normal"), factor) / factor


def _ante(save: Save, resets: object) -> int | None:
    ante = at(resets, "ante")
    if not isinstance(ante, float):
        return None
    if save.has_left_round and at(resets, "blind_states", "Boss") == "Current":
        ante += 1
    return int(ante) if abs(ante) < 1_000 else None


def _slots(tables: SaveTables, jokers: Sequence[Joker]) -> int:
    limits = at(tables.jokers, "config")
    stated = at(limits, "card_limit") or at(limits, "card_limits", "total_slots")
    negatives = sum(joker.edition == "negative" for joker in jokers)
    return _whole(stated, USUAL_SLOTS + negatives) - negatives


def _in_round(saved: SavedRun, tables: SaveTables, *, keeps_debuffs: bool) -> SavedRun:
    now, stated = at(tables.game, "current_round"), tables.blind
    blind = _blind(text_at(stated, "config_blind"), text_at(stated, "name"))
    played = tuple(_whole(at(e, "played_this_round"), 0) for e in _category_entries(tables.game))
    is_lifted = blind.key in DEBUFFING and not keeps_debuffs
    build = replace(
        saved.build,
        played_this_round=played,
        # It lingers under later blinds.
        first_played=_category(at(stated, "only_hand")) if blind.key == "mouth" else None,
        blind=blind,
        is_blind_disabled=at(stated, "disabled") is True or is_lifted,
        hands=_moves(at(now, "hands_left"), saved.build.hands),
        discards=_moves(at(now, "discards_left"), saved.build.discards),
        has_discarded=_whole(at(now, "discards_used"), 0) > 0,
    )
    target = at(stated, "chips")
    target = target if isinstance(target, float) and target > 0 else None
    return replace(saved, build=build, target=target, scored=_amount(at(tables.game, "chips"), 0))


def _blind(key: str, name: str = "") -> Blind:
    by_name = {blind.name: blind for blind in BLINDS.values()} | {"": NO_BLIND}
    known = BLINDS.get(key.removeprefix("bl_")) if key else by_name.get(name)
    return known or Blind(name or key, key or name)


def _next_blind(resets: object) -> Blind:
    """After a boss, the save still has the last ante's blinds."""
    place = next_place(resets)
    return BLINDS["small"] if place is None else chosen_blind(resets, place)


def next_place(resets: object) -> str | None:
    """The first of the ante's blinds that is still to be played."""
    waiting = (p for p in PLACES if at(resets, "blind_states", p) in ("Select", "Upcoming"))
    return next(waiting, None)


def chosen_blind(resets: object, place: str) -> Blind:
    return _blind(text_at(resets, "blind_choices", place) or place.lower())


def offered_joker(entry: object, game: object, deck: Sequence[Card], saved: SavedRun) -> Joker:
    size = saved.first_deck_size
    return _joker(entry, game=game, deck=deck, first_deck_size=size, in_round=False, debuffs=False)


def _joker(
    entry: object,
    *,
    game: object,
    deck: Sequence[Card],
    first_deck_size: int,
    in_round: bool,
    debuffs: bool,
) -> Joker:
    key, ability = _key(entry), at(entry, "ability")
    joker = new_joker(key, deck, first_deck_size) if key in KNOWN else Joker(key)
    if key == "fortune_teller":
        joker = replace(joker, value=tarots_used(game))
    # Hit the Road starts each round anew.
    elif key in KNOWN and (field := KNOWN[key].field) and (in_round or key != "hit_the_road"):
        value = _amount(at(ability, *field.split(".")), joker.value)
        joker = replace(joker, value=min(value, HIGHEST_VALUES.get(key, value)))
    joker = replace(
        joker,
        edition=EDITIONS.get(_edition(entry), ""),
        modded_edition="" if _edition(entry) in EDITIONS else _edition(entry),
        debuffed=_is_debuffed(entry, by_boss=debuffs),
        category=_category(at(ability, "to_do_poker_hand")) if key == "todo_list" else None,
        countdown=_whole(at(ability, "yorick_discards"), 23) if key == "yorick" else None,
        has_perished=_has_perished(entry),
        is_eternal=at(ability, "eternal") is True,
        sell_value=_amount(at(entry, "sell_cost"), 0),
    )
    return with_rounds_card(joker, game)


def _has_perished(entry: object) -> bool:
    ability = at(entry, "ability")
    return at(ability, "perishable") is True and at(ability, "perish_tally") == 0


def _is_debuffed(entry: object, *, by_boss: bool) -> bool:
    """`by_boss` is whether a boss's debuff counts."""
    return _has_perished(entry) or (by_boss and at(entry, "debuff") is True)


def tarots_used(game: object) -> float:
    return _amount(at(game, "consumeable_usage_total", "tarot"), 0)


def with_rounds_card(joker: Joker, game: object) -> Joker:
    """Some jokers name a card that is drawn for each round, whether or not they are held."""
    is_named = joker.rank is not None or joker.suit is not None
    if is_named or joker.key not in ("ancient", "castle", "idol", "mail"):
        return joker
    card = at(game, "current_round", f"{joker.key}_card")
    rank, suit = _whole(at(card, "id"), 0), text_at(card, "suit").lower()
    return replace(
        joker,
        rank=rank if joker.key in ("idol", "mail") and 2 <= rank <= 14 else None,
        suit=SUITS.index(suit) if joker.key != "mail" and suit in SUITS else None,
    )


def _level(hand: object, first: Level) -> Level:
    """The save's own figures come first, since version 1.0.0 had other gains."""
    usual = first.at(_whole(at(hand, "level"), 1))
    figures = (_amount(at(hand, key), x) for key, x in zip(_LEVEL_KEYS, usual[1:], strict=True))
    return Level(usual.level, *figures)


def _unusable(tables: SaveTables, *, in_round: bool) -> Iterator[str]:
    """Each figure of a score that is read as another, since it is infinite, NaN or below 0."""

    def is_unusable(value: object, lowest: float = 0) -> bool:
        return isinstance(value, float) and not (isfinite(value) and value >= lowest)

    game = tables.game
    for name in _TITLES:
        if any(is_unusable(at(game, "hands", name, key)) for key in ("level", *_LEVEL_KEYS)):
            yield f"the true level of {name}"
    for entry in in_lua_order(at(tables.jokers, "cards")):
        row = KNOWN.get(_key(entry))
        if row and row.field and is_unusable(at(entry, "ability", *row.field.split("."))):
            yield f"the true value of {row.name}"
    if is_unusable(at(game, "dollars"), -float_info.max):
        yield "the true money"
    if is_unusable(at(game, "probabilities", "normal")):
        yield "the true odds"
    if in_round and (is_unusable(at(game, "chips")) or is_unusable(at(tables.blind, "chips"))):
        yield "the true score still needed"


def _has_observatory(game: object) -> bool:
    return bool(at(game, "used_vouchers", "v_observatory"))


def _planets(tables: SaveTables) -> tuple[int, ...]:
    held = in_lua_order(at(tables.consumables, "cards"))
    kinds = [at(entry, "ability", "consumeable", "hand_type") for entry in held]
    return tuple(map(kinds.count, _TITLES))


def _consumable(entry: object) -> Consumable:
    known = consumable_with_key(center_of(entry).removeprefix("c_") or "unnamed")
    return replace(known, is_negative=_edition(entry) == "negative")


def in_lua_order(table: object) -> list[object]:
    """A Lua list, whose entries are saved in any order."""
    entries = table.items() if isinstance(table, dict) else ()
    return [entry for _, entry in sorted(pair for pair in entries if isinstance(pair[0], float))]


def _key(entry: object) -> str:
    return center_of(entry).removeprefix("j_") or "unnamed"


def _edition(entry: object) -> str:
    return text_at(entry, "edition", "type")


def _category(name: object) -> int | None:
    return _TITLES.index(name) if isinstance(name, str) and name in _TITLES else None


def _number(value: object, default: float) -> float:
    """Finite, since the engine would make NaN of an infinite one."""
    if not isinstance(value, float) or isnan(value):
        return default
    return min(max(-float_info.max, value), float_info.max)


def _amount(value: object, default: float) -> float:
    return max(0, _number(value, default))


def _whole(value: object, default: int) -> int:
    is_usable = isinstance(value, float) and isfinite(value)
    return min(max(0, int(_number(value, 0))), 10**9) if is_usable else default


def _moves(value: object, default: int) -> int:
    return min(_whole(value, default), MOST_MOVES)
