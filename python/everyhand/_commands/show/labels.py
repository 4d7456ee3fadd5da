"""Names counts after what sets them apart."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields

from everyhand._cards.rules import brief_rules, chosen_rules
from everyhand._commands.show.varied import text_of, values_of

TRAITS = ("deck", "deck_seed", "held", "rules")
_DEFAULTS = {"held": ("",), "rules": ("balatro",)}


@dataclass(frozen=True)
class Origin:
    """The columns that say which count a row is from."""

    job: str
    deck: str
    deck_seed: int | None
    varied: str | None
    held: str
    rules: str
    draw: int


def trait_of(row: object, trait: str) -> object:
    """A column as labels show it: the rules without their definitions and categories."""
    value = getattr(row, trait)
    return brief_rules(value) if trait == "rules" else value


def names(origins: Sequence[Origin], varying: Collection[str] = ()) -> list[str]:
    """Names that leave out the draw size, and that differ for different jobs of one size.

    `varying` holds traits to name even if these counts agree on them.
    """
    traits = [t for t in TRAITS if t in varying or len({trait_of(o, t) for o in origins}) > 1]
    plain = [_by_traits(origin, traits) for origin in origins]
    if _tell_apart(plain, origins):
        return plain
    # Decks can share a label: two lists of cards, or two long edits.
    swept = [_joined(name, _by_sweep(o)) for name, o in zip(plain, origins, strict=True)]
    if _tell_apart(swept, origins):
        return swept
    return [_joined(name, f"job {o.job[:6]}") for name, o in zip(plain, origins, strict=True)]


def _tell_apart(labels: Sequence[str], origins: Sequence[Origin]) -> bool:
    jobs: dict[tuple[str, int], str] = {}
    pairs = zip(labels, origins, strict=True)
    return all(jobs.setdefault((label, o.draw), o.job) == o.job for label, o in pairs)


def _by_traits(origin: Origin, traits: Sequence[str]) -> str:
    words = {
        "deck": origin.deck,
        "deck_seed": "" if origin.deck_seed is None else f"seed {origin.deck_seed}",
        "held": f"holding {origin.held or 'nothing'}",
        "rules": chosen_rules(origin.rules) or brief_rules(origin.rules),
    }
    # A default goes without saying, unless nothing else would be said.
    unusual = (words[t] for t in traits if trait_of(origin, t) not in _DEFAULTS.get(t, ()))
    return _joined(*unusual) or _joined(*(words[trait] for trait in traits))


def _by_sweep(origin: Origin) -> str:
    texts = {key: text_of(value) for key, value in values_of(origin.varied).items()}
    texts.pop("draw", None)
    return _joined(*(text if "=" in text else f"{key}={text}" for key, text in texts.items()))


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def origin_of(row: object) -> Origin:
    return Origin(*(getattr(row, field.name) for field in fields(Origin)))
