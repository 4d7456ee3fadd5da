"""Makes the deck and the round in progress out of a save's table, and notes what was read."""

from pathlib import Path

from everyhand._base.errors import InputError
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import counted
from everyhand._cards.card import MAX_CARDS, STONE, Card, check_size, in_order
from everyhand._cards.deck import USUAL_HAND, Deck
from everyhand._cards.rules import switched_on
from everyhand._sources.debuffs import joker_name, with_debuff_note
from everyhand._sources.loaded import Loaded
from everyhand._sources.saved import Round, Save, SaveTables
from everyhand._sources.saves import cards
from everyhand._sources.saves.lua import EACH, Table, Wanted, at

_AREAS = ("deck", "hand", "discard", "play")
_CARDS: Wanted = {"cards": {EACH: cards.WANTED_OF_CARD}}
_LIMITS: Wanted = {"card_limit": {}, "card_limits": {EACH: {}}}
_JOKERS: Wanted = {"cards": {EACH: cards.WANTED_OF_JOKER}, "config": _LIMITS}
_FLAT: Wanted = {EACH: {}}
# Never `pseudorandom`, which fixes the coming rolls.
_GAME: Wanted = {
    **{key: {} for key in ("chips", "dollars", "stake", "starting_deck_size")},
    **{key: {} for key in ("interest_amount", "interest_cap", "bankrupt_at")},
    **dict.fromkeys(
        ("modifiers", "probabilities", "used_vouchers", "consumeable_usage_total"), _FLAT
    ),
    **{key: {EACH: _FLAT} for key in ("hands", "current_round", "round_resets")},
}
_FOR_SCORES = ("jokers", "consumeables")
_ON_OFFER = ("shop_jokers", "shop_vouchers", "shop_booster", "pack_cards")
WANTED: Wanted = {
    "STATE": {},
    "VERSION": {},
    "BACK": {"name": {}, "key": {}},
    "BLIND": _FLAT,
    "GAME": _GAME,
    "cardAreas": {
        "deck": _CARDS,
        "hand": {"cards": {EACH: cards.WANTED_IN_HAND}, "config": _LIMITS},
        "discard": _CARDS,
        "play": _CARDS,
        **dict.fromkeys(_FOR_SCORES, _JOKERS),
        **{area: {"cards": {EACH: cards.WANTED_ON_OFFER}} for area in _ON_OFFER},
    },
}

# In the shop, choosing a blind, and cashing out.
_SHOPPING = 5
_BETWEEN_ROUNDS = (_SHOPPING, 7, 8)


def save_of(table: Table, path: Path) -> Loaded:
    if "cardAreas" not in table:
        raise InputError(
            "this holds no run (profile.jkr, meta.jkr and settings.jkr never do)",
            "name the save.jkr of a profile, or use last-save",
        )
    entries = [entry for area in _AREAS for entry in _entries(table, area)]
    if not entries:
        raise InputError("the run has no playing cards", "let the game save again, or use a backup")
    check_size(len(entries))
    cards.check_ranks_and_suits(entries)
    round_ = _round(table)
    in_round = round_ is not None
    all_cards = in_order(cards.card_of(entry, in_round=in_round) for entry in entries)
    switches = cards.joker_switches(_entries(table, "jokers"), in_round=in_round)
    lasting = cards.joker_switches(_entries(table, "jokers"), in_round=False)
    stated_size = _hand_size(at(table, "cardAreas", "hand", "config"))
    hand_size = stated_size or USUAL_HAND
    modded = cards.modded_modifiers(entries)
    deck = Deck(
        all_cards,
        name=_name(table, path),
        rules=switched_on(switch for switch, on in switches.items() if on),
        hand_size=hand_size,
        notes=(
            Note(_taken(path, all_cards, switches, hand_size), NoteKind.READING),
            *_caveats(
                perished=[switch for switch, works in lasting.items() if not works],
                modded=modded,
                is_size_assumed=not stated_size,
            ),
        ),
    )
    save = Save(
        round_,
        _for_scores(table),
        discards=_amount(at(table, "GAME", "round_resets", "discards")),
        debuffed_jokers=tuple(s for s, works in lasting.items() if works and not switches[s]),
        modded_modifiers=tuple(
            _label(f"{kind} {name}") for kind, names in modded.items() for name in sorted(names)
        ),
        is_in_shop=table.get("STATE") == _SHOPPING,
        pack_hand=_pack_hand(table),
    )
    return with_debuff_note(Loaded(deck, save))


def _for_scores(table: Table) -> SaveTables:
    return SaveTables(
        version=table.get("VERSION"),
        back=table.get("BACK"),
        blind=table.get("BLIND"),
        game=table.get("GAME"),
        jokers=at(table, "cardAreas", "jokers"),
        consumables=at(table, "cardAreas", "consumeables"),
        shop=at(table, "cardAreas", "shop_jokers"),
        vouchers=at(table, "cardAreas", "shop_vouchers"),
        boosters=at(table, "cardAreas", "shop_booster"),
        pack=at(table, "cardAreas", "pack_cards"),
    )


def _pack_hand(table: Table) -> tuple[Card, ...]:
    dealt = _entries(table, "hand") if _entries(table, "pack_cards") else []
    return in_order(cards.card_of(entry, in_round=False) for entry in dealt)


def _entries(table: Table, area: str) -> list[object]:
    listed = at(table, "cardAreas", area, "cards")
    return list(listed.values()) if isinstance(listed, dict) else []


def _round(table: Table) -> Round | None:
    is_between = table.get("STATE") in _BETWEEN_ROUNDS or _entries(table, "pack_cards")
    if is_between or not _entries(table, "hand"):
        return None
    hand, pile, face_down, spent = (
        in_order(cards.card_of(entry, in_round=True) for entry in entries)
        for entries in (
            _entries(table, "hand"),
            _entries(table, "deck"),
            filter(cards.is_face_down, _entries(table, "hand")),
            _entries(table, "discard") + _entries(table, "play"),
        )
    )
    discards_left = _amount(at(table, "GAME", "current_round", "discards_left"))
    blind = "" if at(table, "BLIND", "disabled") is True else _label(at(table, "BLIND", "name"))
    visible = (entry for entry in _entries(table, "hand") if not cards.is_face_down(entry))
    chosen = (entry for entry in visible if at(entry, "ability", "forced_selection") is True)
    forced = next((cards.card_of(entry, in_round=True) for entry in chosen), None)
    return Round(hand, pile, discards_left, blind, face_down, spent, forced)


def _hand_size(config: object) -> int | None:
    # Steamodded moves the limit into `card_limits`, where its versions spell it in two ways.
    limits = at(config, "card_limits")
    for limit in (at(config, "card_limit"), at(limits, "card_limit")):
        if limit is not None:
            return _amount(limit)
    slots, used = at(limits, "total_slots"), at(limits, "extra_slots_used") or 0.0
    return _amount(slots - used) if isinstance(slots, float) and isinstance(used, float) else None


def _amount(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer() and 0 <= value <= MAX_CARDS:
        return int(value)
    return None


def _name(table: Table, path: Path) -> str:
    """The file's name, unless that is the `save` that every run shares."""
    if path.stem.lower() != "save" and (stem := _label(path.stem)):
        return stem
    back = _label(at(table, "BACK", "name")) or "Balatro run"
    ante = _amount(at(table, "GAME", "round_resets", "ante"))
    return back if ante is None else f"{back}, ante {ante}"


def _label(value: object) -> str:
    """Text from a file, without control codes."""
    return "".join(filter(str.isprintable, value)).strip() if isinstance(value, str) else ""


def _taken(path: Path, deck: tuple[Card, ...], switches: dict[str, bool], hand_size: int) -> str:
    special = {"wild": sum(card.wild for card in deck), "stone": deck.count(STONE)}
    kinds = ", ".join(f"{number} {kind}" for kind, number in special.items() if number)
    size = counted(len(deck), "card") + (f" ({kinds})" if kinds else "")
    jokers = ", ".join(joker_name(switch) for switch, works in switches.items() if works)
    return f"Read {path}: {size}, {jokers or 'no joker that changes hands'}, hand size {hand_size}."


def _caveats(
    *,
    perished: list[str],
    modded: dict[str, set[str]],
    is_size_assumed: bool,
) -> list[str]:
    """One sentence, or none where everything was taken as it stands."""
    parts = [f"{joker_name(switch)} has perished" for switch in perished]
    for kind, names in modded.items():
        parts.append(f"modded {kind}s are ignored ({cards.some_of(names)})")
    if is_size_assumed:
        parts.append("the hand size is assumed, as the save has no usable one")
    sentence = "; ".join(parts)
    return [f"{sentence[0].upper()}{sentence[1:]}."] if parts else []
