"""What the page shows of a run, and what it offers for building one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from everyhand import InputError
from everyhand._cards.card import MODIFIERS
from everyhand._cards.category import title
from everyhand._sources.saves.blinds import BLINDS
from everyhand._web.balatro.run import DECKS, MAX_HAND, MAX_JOKERS, Run
from everyhand.balatro._blinds import STAKES
from everyhand.balatro._categories import NAMES
from everyhand.balatro._jokers import AIMS, KNOWN, Joker
from everyhand.balatro._position import typed_jokers
from everyhand.balatro._wording import amount


def offer() -> dict[str, object]:
    jokers = sorted(map(Joker, KNOWN), key=lambda joker: joker.name)
    return {
        "jokers": [
            {"name": _parts(joker)[0], "title": joker.name, "takes": _takes(joker)}
            for joker in jokers
        ],
        "blinds": [[key, blind.name] for key, blind in BLINDS.items()],
        "stakes": STAKES,
        "decks": DECKS,
        "modifiers": {kind: MODIFIERS[kind] for kind in ("enhancement", "edition", "seal")},
        "most": {"cards": MAX_HAND, "jokers": MAX_JOKERS},
    }


def described(run: Run) -> object:
    position, build, saved = run.position, run.position.build, run.position.saved
    needed = None
    with suppress(InputError):
        needed = run.needed
    scored = 0 if "chips" in run.target else saved.scored
    return {
        "name": run.deck.name,
        "hand": [card.full_text for card in run.hand],
        "face_down": run.face_down,
        "forced": position.forced(run.hand),
        "unseen": [card.full_text for card in run.unseen],
        "jokers": jokers_of(run),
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
        },
        "needed": needed and amount(needed),
        "scored": amount(scored) if scored else None,
        "share_scored": scored / (scored + needed) if needed and 0 < scored < 1e308 else 0,
        "ante": run.target.get("ante", saved.ante),
        "stake": run.target.get("stake", saved.stake),
        "hands": build.hands,
        "discards": build.discards,
        "hand_size": run.hand_size,
        "money": amount(build.money),
        "plasma": build.plasma,
        "left_out": position.left_out,
    }


def jokers_of(run: Run) -> list[dict[str, object]]:
    """Each `value` is as `--joker` takes it. It is not `given` if it follows from the deck or the
    other jokers, so that it goes on following them."""
    position, jokers = run.position, run.position.build.jokers
    bare = [":".join([j.key, *[j.edition] * bool(j.edition)]) for j in jokers if j.key in KNOWN]
    usual = iter(typed_jokers(bare, position.loaded, position.saved))
    listed: list[dict[str, object]] = []
    for joker in jokers:
        name, value = _parts(joker)
        is_usual = joker.key not in KNOWN or value == _parts(next(usual))[1]
        if joker.key == "swashbuckler":
            is_usual = _follows_sell_values(joker, jokers)
        listed.append(
            {
                "name": name,
                "modded": joker.key not in KNOWN,
                "title": joker.name,
                "value": value,
                "given": "" if is_usual else value,
                "label": _label(joker, value),
                "takes": _takes(joker),
                "edition": joker.edition,
                "debuffed": joker.debuffed,
            }
        )
    return listed


def _follows_sell_values(joker: Joker, jokers: Sequence[Joker]) -> bool:
    values = [other.sell_value for other in jokers if other is not joker]
    return all(values) and joker.value == (sum(values) or KNOWN[joker.key].first_value)


def _parts(joker: Joker) -> tuple[str, str]:
    name, _, value = str(replace(joker, edition="", debuffed=False)).partition("=")
    return name, value


def _label(joker: Joker, value: str) -> str:
    """The value as its card would show it."""
    if not joker.has_value:
        return title(value) if joker.category is not None else value
    sign = "\N{MULTIPLICATION SIGN}" * KNOWN[joker.key].multiplies
    return sign + re.sub("^[^:]*", amount(joker.value, 2), value).replace(":", " ")


def _takes(joker: Joker) -> str | None:
    """What its value is, if it has one."""
    figure = "The figure on its card" if joker.has_value else None
    if joker.key not in AIMS:
        return figure
    kind, example = AIMS[joker.key]
    if figure:
        return f"{figure} and its {kind}, as in 2:{example}"
    return f"The round's {kind}, such as {example}"
