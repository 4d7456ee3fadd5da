"""The run in a save: its jokers, levels, blind and counters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import isfinite, isnan
from sys import float_info

from everyhand._base.errors import InputError
from everyhand._base.wording import harmless
from everyhand._cards.card import Card
from everyhand._cards.category import title
from everyhand._sources.loaded import Loaded, SaveTables
from everyhand._sources.saves.blinds import BLINDS, NO_BLIND, Blind
from everyhand._sources.saves.lua import at
from everyhand.balatro._blinds import DEBUFFING
from everyhand.balatro._build import MOST_MOVES, Build
from everyhand.balatro._categories import FIRST_LEVELS, NAMES, NONE_OF_EACH, Level
from everyhand.balatro._jokers import (
    EDITIONS,
    KNOWN,
    MOST_JOKERS,
    SUITS,
    USUAL_SLOTS,
    Joker,
    new_joker,
)

_TITLES = [title(name) for name in NAMES]
_USUAL_DECK = 52
_LEVEL_KEYS = ("chips", "mult", "l_chips", "l_mult")
# The highest values that these jokers count from.
_HIGHEST = {"turtle_bean": 100, "loyalty_card": 5}


@dataclass(frozen=True)
class Saved:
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
    shop: tuple[Joker, ...] = ()
    # What could change a score but is not modelled, except jokers that are unknown as a whole.
    unknown_cards: tuple[str, ...] = ()
    unknown_of_jokers: tuple[str, ...] = ()
    # Numbers that a double cannot hold, or that the rules have no place for.
    unusable: tuple[str, ...] = ()
    version: str = ""


def saved_run(loaded: Loaded) -> Saved:
    deck, save, tables = loaded.deck, loaded.save, loaded.tables
    if save is None or tables is None:
        return Saved(Build(), first_deck_size=min(len(deck), _USUAL_DECK))
    game, in_round, keeps_debuffs = tables.game, save.round is not None, save.keeps_debuffs
    was_in_round = in_round or save.has_left_round
    first_size = _whole(at(game, "starting_deck_size"), _USUAL_DECK)
    read = partial(_joker, game=game, deck=deck.cards, first_deck_size=first_size)
    entries = in_lua_order(at(tables.jokers, "cards"))
    if len(entries) > MOST_JOKERS:
        raise InputError(f"the save has over {MOST_JOKERS} jokers; name some with --joker")
    jokers = [read(entry, in_round=in_round, debuffs=keeps_debuffs) for entry in entries]
    unknown = []
    # The save's odds leave out an Oops! that the boss has debuffed.
    working = (read(entry, in_round=in_round, debuffs=was_in_round) for entry in entries)
    doubled = sum(joker.key == "oops" and not joker.debuffed for joker in working)
    if was_in_round and any(at(entry, "facing") == "back" for entry in entries):
        jokers.sort(key=lambda joker: (str(joker), repr(joker)))
        unknown.append("the order of the face-down jokers")
    hands = [at(game, "hands", name) for name in _TITLES]
    now = at(game, "current_round")
    build = Build(
        jokers=tuple(jokers),
        levels=tuple(map(_level, hands, FIRST_LEVELS)),
        times_played=tuple(_whole(at(hand, "played"), 0) for hand in hands),
        planets=_planets(tables) if at(game, "used_vouchers", "v_observatory") else NONE_OF_EACH,
        most_played=_category(at(now, "most_played_poker_hand")),
        hands=_moves(at(game, "round_resets", "hands"), 4),
        discards=_moves(at(game, "round_resets", "discards"), 3),
        money=_number(at(game, "dollars"), 0),
        odds=_amount(at(game, "probabilities", "normal"), 2**doubled) / 2**doubled,
        plasma=at(tables.back, "key") == "b_plasma" or at(tables.back, "name") == "Plasma Deck",
    )
    offered = [e for e in in_lua_order(at(tables.shop, "cards")) if _center(e).startswith("j_")]
    limits = at(tables.jokers, "config")
    stated = at(limits, "card_limit") or at(limits, "card_limits", "total_slots")
    negatives = sum(joker.edition == "negative" for joker in jokers)
    ante = at(game, "round_resets", "ante")
    leaves_boss = at(game, "round_resets", "blind_states", "Boss") == "Current"
    if isinstance(ante, float) and save.has_left_round and leaves_boss:
        ante += 1
    saved = Saved(
        build,
        next_blind=None if in_round else _next_blind(at(game, "round_resets")),
        ante=int(ante) if isinstance(ante, float) and abs(ante) < 1_000 else None,
        stake=min(max(1, _whole(at(game, "stake"), 1)), 8),
        slots=_whole(stated, USUAL_SLOTS + negatives) - negatives,
        first_deck_size=first_size,
        shop=tuple(read(entry, in_round=False, debuffs=False) for entry in offered),
        unknown_cards=tuple(f"the {name}" for name in save.modded_modifiers),
        unknown_of_jokers=tuple(unknown),
        unusable=tuple(dict.fromkeys(_unusable(tables, in_round=in_round))),
        version=_text(tables.version),
    )
    return _in_round(saved, tables, hands, keeps_debuffs=keeps_debuffs) if in_round else saved


def _in_round(
    saved: Saved, tables: SaveTables, hands: list[object], *, keeps_debuffs: bool
) -> Saved:
    now, stated = at(tables.game, "current_round"), tables.blind
    blind = _blind(_text(at(stated, "config_blind")), _text(at(stated, "name")))
    played = tuple(_whole(at(hand, "played_this_round"), 0) for hand in hands)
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
    for place in ("Small", "Big", "Boss"):
        if at(resets, "blind_states", place) in ("Select", "Upcoming"):
            return _blind(_text(at(resets, "blind_choices", place)) or place.lower())
    return BLINDS["small"]


def _joker(
    entry: object,
    *,
    game: object,
    deck: Sequence[Card],
    first_deck_size: int,
    in_round: bool,
    debuffs: bool,
) -> Joker:
    key, ability = _center(entry).removeprefix("j_") or "unnamed", at(entry, "ability")
    joker = new_joker(key, deck, first_deck_size) if key in KNOWN else Joker(key)
    if key == "fortune_teller":
        joker = replace(joker, value=tarots_used(game))
    # Hit the Road starts each round anew.
    elif key in KNOWN and (field := KNOWN[key].field) and (in_round or key != "hit_the_road"):
        value = _amount(at(ability, *field.split(".")), joker.value)
        joker = replace(joker, value=min(value, _HIGHEST.get(key, value)))
    has_perished = at(ability, "perishable") is True and at(ability, "perish_tally") == 0
    joker = replace(
        joker,
        edition=EDITIONS.get(_edition(entry), ""),
        modded_edition="" if _edition(entry) in EDITIONS else _edition(entry),
        debuffed=has_perished or (debuffs and at(entry, "debuff") is True),
        category=_category(at(ability, "to_do_poker_hand")) if key == "todo_list" else None,
        countdown=_whole(at(ability, "yorick_discards"), 23) if key == "yorick" else None,
        has_perished=has_perished,
        is_eternal=at(ability, "eternal") is True,
        sell_value=_amount(at(entry, "sell_cost"), 0),
    )
    return with_rounds_card(joker, game)


def tarots_used(game: object) -> float:
    return _amount(at(game, "consumeable_usage_total", "tarot"), 0)


def with_rounds_card(joker: Joker, game: object) -> Joker:
    """Some jokers name a card that is drawn for each round, whether or not they are held."""
    if joker.key not in ("ancient", "castle", "idol", "mail") or (joker.rank, joker.suit) != (
        None,
        None,
    ):
        return joker
    card = at(game, "current_round", f"{joker.key}_card")
    rank, suit = _whole(at(card, "id"), 0), _text(at(card, "suit")).lower()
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
        row = KNOWN.get(_center(entry).removeprefix("j_"))
        if row and row.field and is_unusable(at(entry, "ability", *row.field.split("."))):
            yield f"the true value of {row.name}"
    if is_unusable(at(game, "dollars"), -float_info.max):
        yield "the true money"
    if is_unusable(at(game, "probabilities", "normal")):
        yield "the true odds"
    if in_round and (is_unusable(at(game, "chips")) or is_unusable(at(tables.blind, "chips"))):
        yield "the true score still needed"


def _planets(tables: SaveTables) -> tuple[int, ...]:
    held = in_lua_order(at(tables.consumables, "cards"))
    kinds = [at(entry, "ability", "consumeable", "hand_type") for entry in held]
    return tuple(map(kinds.count, _TITLES))


def in_lua_order(table: object) -> list[object]:
    """A Lua list, whose entries are saved in any order."""
    entries = table.items() if isinstance(table, dict) else ()
    return [entry for _, entry in sorted(pair for pair in entries if isinstance(pair[0], float))]


def _center(entry: object) -> str:
    return _text(at(entry, "save_fields", "center"))


def _edition(entry: object) -> str:
    return _text(at(entry, "edition", "type"))


def _category(name: object) -> int | None:
    return _TITLES.index(name) if isinstance(name, str) and name in _TITLES else None


def _text(value: object) -> str:
    return harmless(value) if isinstance(value, str) else ""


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
