"""What every command says of a run: what its save held, and what the figures leave out."""

from collections.abc import Iterator

from everyhand._base.wording import counted
from everyhand._sources.loaded import Loaded
from everyhand._sources.saves.blinds import BLINDS
from everyhand.balatro._build import Build
from everyhand.balatro._jokers import KNOWN
from everyhand.balatro._saved import SavedRun
from everyhand.balatro._wording import amount


def save_summary(loaded: Loaded, saved: SavedRun, *, are_jokers_typed: bool) -> Iterator[str]:
    """For checking against the game's screen."""
    if loaded.save is None or loaded.tables is None:
        return
    build = saved.build
    if not are_jokers_typed:
        yield f"Jokers: {', '.join(map(str, build.jokers)) or 'none'}."
    yield f"Levels: {', '.join(build.raised_levels()) or 'all 1'}."
    if loaded.round:
        yield f"{_round_so_far(saved)}, {_holdings(build)}."
    elif loaded.save.has_left_round:
        yield f"For a new round: {_holdings(build)}."
    else:
        yield f"Between rounds: {_holdings(build)}."
    if saved.version.startswith("1.0.0"):
        yield "The save is from version 1.0.0, but jokers are scored as in 1.0.1."


def _round_so_far(saved: SavedRun) -> str:
    build = saved.build
    name = build.blind.name or "In a round"
    if build.is_blind_disabled:
        name += " (disabled)"
    target = "an unknown target" if saved.target is None else amount(saved.target)
    moves = f"{counted(build.hands, 'hand')} and {counted(build.discards, 'discard')}"
    return f"{name}: {amount(saved.scored)} of {target}, {moves} left"


def _holdings(build: Build) -> str:
    facts = [f"${amount(build.money)}"]
    if build.plasma:
        facts.append("Plasma Deck")
    if any(build.planets):
        facts.append(f"{counted(sum(build.planets), 'Planet')} held for the Observatory")
    return ", ".join(facts)


def unmodelled_parts(build: Build, saved: SavedRun, *, are_jokers_typed: bool) -> tuple[str, ...]:
    """What could change a score but is unknown to the engine, as in "the joker cry_m"."""
    working = [joker for joker in build.jokers if not joker.debuffed]
    modded_keys = dict.fromkeys(joker.key for joker in working if joker.key not in KNOWN)
    modded_editions = {joker.modded_edition for joker in working if joker.modded_edition}
    names = [f"the joker {key}" for key in modded_keys]
    names += [f"the edition {name}" for name in sorted(modded_editions)]
    if saved.are_jokers_face_down and not are_jokers_typed:
        names.append("the order of the face-down jokers")
    if build.boss and build.boss not in BLINDS:
        names.append(f"the boss {build.blind.name}")
    names += [f"the {name}" for name in saved.modded_modifiers]
    return (*names, *saved.unusable)
