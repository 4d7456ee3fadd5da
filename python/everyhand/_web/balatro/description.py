"""What the page shows of a run, and what it offers for building one."""

from collections.abc import Iterator

from everyhand._cards.card import MODIFIERS
from everyhand._cards.category import title
from everyhand._sources.saves.blinds import BLINDS
from everyhand._sources.saves.lua import at
from everyhand._web.balatro.run import DECKS, MAX_HAND, MAX_JOKERS, PageRun
from everyhand.balatro._blinds import STAKES
from everyhand.balatro._categories import NAMES
from everyhand.balatro._joker_notation import PARAMETERS
from everyhand.balatro._jokers import KNOWN, Joker, swashbuckler_value
from everyhand.balatro._round import CHANCE_PER_DOLLAR
from everyhand.balatro._typed_jokers import WORKED_OUT, lacks_suit, typed_jokers
from everyhand.balatro._wording import amount

_HIDING_BOSSES = ("house", "wheel", "mark", "fish")


def offer() -> dict[str, object]:
    jokers = sorted(map(Joker, KNOWN), key=lambda joker: joker.name)
    return {
        "jokers": [
            {"name": joker.typed_name, "title": joker.name, "takes": _takes(joker)}
            for joker in jokers
        ],
        "blinds": [[key, blind.name] for key, blind in BLINDS.items()],
        "stakes": STAKES,
        "decks": DECKS,
        "chance_per_dollar": f"{CHANCE_PER_DOLLAR:.2%}",
        "modifiers": {kind: MODIFIERS[kind] for kind in ("enhancement", "edition", "seal")},
        "most": {"cards": MAX_HAND, "jokers": MAX_JOKERS},
    }


def described(run: PageRun) -> object:
    position, build, saved = run.position, run.position.build, run.position.saved
    needed, scored = run.still_needed, run.scored
    return {
        "name": run.deck.name,
        "hand": [card.full_text for card in run.hand],
        "face_down": run.face_down,
        "forced": position.forced(run.hand),
        "unseen": [card.full_text for card in run.unseen],
        "jokers": jokers_of(run),
        "lacking_suit": _lacking_suit(run),
        "levels": [
            {
                "name": name,
                "title": title(name),
                "level": level.level,
                "chips": amount(level.chips),
                "mult": amount(level.mult),
            }
            for name, level in zip(NAMES, build.levels, strict=True)
        ],
        "blind": {
            "key": build.blind.key,
            "title": build.blind.name or "No blind",
            "is_disabled": bool(build.blind.key) and not build.boss,
            "hides_cards": build.boss in _HIDING_BOSSES,
        },
        "next_blind": _next_blind(run),
        "to_draw": min(run.to_draw, len(run.unseen) - run.face_down),
        "ending": run.ending,
        "needed": needed and amount(needed),
        "scored": amount(scored) if scored else None,
        "share_scored": scored / (scored + needed) if needed and 0 < scored < 1e308 else 0,
        "ante": run.target.get("ante", saved.ante),
        "stake": run.target.get("stake", saved.stake),
        "hands": build.hands,
        "discards": build.discards,
        "hands_used": run.so_far.hands_used,
        "discards_used": run.so_far.discards_used,
        "hand_size": run.hand_size,
        "money": amount(build.money),
        "consumables": ", ".join(each.name for each in run.consumables),
        "plasma": build.plasma,
        "left_out": position.left_out,
    }


def _next_blind(run: PageRun) -> str | None:
    """None for a boss that only the player knows."""
    key = run.position.build.blind.key
    if key != "big":
        return "big" if key == "small" else "small"
    resets = at(run.loaded.tables and run.loaded.tables.game, "round_resets")
    boss = str(at(resets, "blind_choices", "Boss")).removeprefix("bl_")
    return boss if boss in BLINDS and at(resets, "ante") == run.ante else None


def jokers_of(run: PageRun) -> list[dict[str, object]]:
    """Each `value` is as `--joker` takes it. It is not `given` if it follows from the deck or the
    other jokers, so that it goes on following them."""
    jokers = run.position.build.jokers
    return [
        {
            "name": joker.typed_name,
            "modded": joker.key not in KNOWN,
            "title": joker.name,
            "value": joker.typed_value,
            "given": joker.typed_value if is_given else "",
            "label": _label(joker),
            "takes": _takes(joker),
            "edition": joker.edition,
            "debuffed": joker.debuffed,
            "has_sell_value": bool(joker.sell_value),
        }
        for joker, is_given in zip(jokers, _are_values_given(run), strict=True)
    ]


def _lacking_suit(run: PageRun) -> list[str]:
    """The jokers that cannot join this run by their name alone."""
    by_name_alone = typed_jokers(list(PARAMETERS), run.position.loaded, run.position.saved)
    return [joker.typed_name for joker in by_name_alone if lacks_suit(joker)]


def _are_values_given(run: PageRun) -> Iterator[bool]:
    """For each joker, whether its value differs from the one that its name alone could get."""
    position, jokers = run.position, run.position.build.jokers
    names = [f"{j.key}:{j.edition}" if j.edition else j.key for j in jokers if j.key in KNOWN]
    by_name_alone = iter(typed_jokers(names, position.loaded, position.saved))
    for joker in jokers:
        usual = next(by_name_alone) if joker.key in KNOWN else joker
        if joker.key == "swashbuckler":
            others = [other for other in jokers if other is not joker]
            yield joker.value != swashbuckler_value(others)
        elif joker.key in WORKED_OUT:
            yield joker.typed_value != usual.typed_value
        else:
            namesakes = [own for own in position.saved.build.jokers if own.key == joker.key]
            yield any(joker.typed_value != other.typed_value for other in (usual, *namesakes))


def _label(joker: Joker) -> str:
    """The value as its card would show it."""
    if not joker.has_value:
        return joker.typed_value if joker.category is None else title(joker.typed_value)
    sign = "\N{MULTIPLICATION SIGN}" if KNOWN[joker.key].multiplies else ""
    _, *parameters = joker.typed_value.split(":")
    return " ".join([sign + amount(joker.value, 2), *parameters])


def _takes(joker: Joker) -> str | None:
    """What its value is, if it has one."""
    figure = "The figure on its card" if joker.has_value else None
    if joker.key not in PARAMETERS:
        return figure
    kind, example = PARAMETERS[joker.key]
    if figure:
        return f"{figure} and its {kind}, as in 2:{example}"
    return f"The round's {kind}, such as {example}"
