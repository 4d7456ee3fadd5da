"""The steps of a play in words, to compare with the screen."""

from collections.abc import Sequence
from math import floor, isinf
from typing import TypedDict

from everyhand import _core
from everyhand._cards.card import Card, modifier_kind
from everyhand._cards.category import title
from everyhand.balatro._build import Build, specs
from everyhand.balatro._categories import NAMES
from everyhand.balatro._wording import amount


class Step(TypedDict):
    """`chips` and `mult` are the counters after the step, if every roll goes badly."""

    source: str
    effect: str
    chips: float
    mult: float


def steps_of(
    build: Build, category: int, played: Sequence[Card], held: Sequence[Card], pile: int
) -> list[Step]:
    cards = [*played, *held]
    found = _core.balatro_explain(build, specs(cards), len(played), pile)
    name = title(NAMES[category])
    if not found:
        return [Step(source=build.blind.name, effect=f"refuses this {name}", chips=0, mult=0)]
    start = [step for step in found if step.source == "level"][-1]
    level = f"{name}, level {build.levels[category].level}"
    effect = f"after {build.blind.name}" if build.boss in ("flint", "arm") else ""
    steps = [Step(source=level, effect=effect, chips=start.chips, mult=start.mult)]
    steps += [
        Step(source=_source(s, build, cards), effect=_effect(s, build), chips=s.chips, mult=s.mult)
        for s in found
        if s.source != "level"
    ]
    if build.plasma:
        half = (found[-1].chips + found[-1].mult) / 2
        half = half if isinf(half) else floor(half)
        steps.append(Step(source="Plasma Deck", effect="balances", chips=half, mult=half))
    return steps


def _source(step: _core.BalatroStep, build: Build, cards: Sequence[Card]) -> str:
    joker = None if step.joker is None else build.jokers[step.joker]
    if step.card is None:
        edition = f", {joker.edition}" if joker and step.source == "joker_edition" else ""
        return joker.name + edition if joker else "Observatory"
    card = cards[step.card]
    own = (word for word in card.modifiers if modifier_kind(word) == step.source)
    cause = joker.name if joker else next(own, "Hiker" if step.source == "upgrade" else "")
    turn = str(card)
    if step.phase == "held":
        turn += " held"
    if step.repeat:
        turn += " again"
    return f"{turn}, {cause}" if cause else turn


def _effect(step: _core.BalatroStep, build: Build) -> str:
    number = amount(step.amount, 4)
    odds = amount(build.odds * 2 ** sum(j.key == "oops" and not j.debuffed for j in build.jokers))
    return {
        "chips": f"+{number} chips",
        "mult": f"+{number} mult",
        "times": f"x{number} mult",
        "money": f"+${number}",
        "maybe_times": f"{odds} in 2: x{number} mult",
        "maybe_money": f"{odds} in 2: +${number}",
        "lucky": f"{odds} in 5: +20 mult",
        "random_mult": f"+0 to {number} mult",
    }[step.gain]
