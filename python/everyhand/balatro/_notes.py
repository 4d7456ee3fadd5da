"""What every command says of a run: what its save held, and what is assumed or left out."""

from collections.abc import Iterable, Iterator

from everyhand._base.errors import Fix
from everyhand._base.notes import Note, NoteKind
from everyhand._base.wording import counted
from everyhand._cards.card import Card
from everyhand._sources.loaded import Loaded
from everyhand._sources.saves.blinds import BLINDS
from everyhand.balatro._build import Build
from everyhand.balatro._jokers import KNOWN
from everyhand.balatro._saved import SavedRun
from everyhand.balatro._wording import amount


def save_summary(
    loaded: Loaded, saved: SavedRun, *, shows_jokers: bool, shows_levels: bool
) -> Iterator[str]:
    """For checking against the game's screen. `saved` has the options applied."""
    if loaded.save is None or loaded.tables is None:
        return
    build = saved.build
    jokers, levels = ", ".join(map(str, build.jokers)), ", ".join(build.raised_levels())
    yield _unless_shown(f"Jokers: {jokers or 'none'}.", is_shown=shows_jokers)
    yield _unless_shown(f"Levels: {levels or 'all 1'}.", is_shown=shows_levels)
    if loaded.round:
        yield f"{_round_so_far(saved)}, {_holdings(build)}."
    elif loaded.save.has_left_round:
        yield f"For a new round: {_holdings(build)}."
    else:
        yield f"Between rounds: {_holdings(build)}."
    if saved.version.startswith("1.0.0"):
        yield "The save is from version 1.0.0, but jokers are scored as in 1.0.1."


def _unless_shown(fact: str, *, is_shown: bool) -> Note:
    return Note(fact, NoteKind.IN_VIEW if is_shown else NoteKind.REMARK)


def _round_so_far(saved: SavedRun) -> str:
    build = saved.build
    name = build.blind.name or "In a round"
    if build.is_blind_disabled:
        name += " (disabled)"
    target = "scored" if saved.target is None else f"of {amount(saved.target)}"
    moves = f"{counted(build.hands, 'hand')} and {counted(build.discards, 'discard')}"
    return f"{name}: {amount(saved.scored)} {target}, {moves} left"


def _holdings(build: Build) -> str:
    facts = [f"${amount(build.money)}"]
    if build.plasma:
        facts.append("Plasma Deck")
    if any(build.planets):
        facts.append(f"{counted(sum(build.planets), 'Planet')} held for the Observatory")
    return ", ".join(facts)


def assumed_counts(build: Build, *, is_most_played_typed: bool) -> Iterator[Note]:
    """For a typed run that does not say which hands it has played."""
    if any(build.times_played):
        return
    fix = Fix("give {}", "times-played", "flush=7")
    if build.boss == "ox" and not is_most_played_typed:
        yield _assumption("The Ox is taken to name High Card", fix)
    if any(joker.key == "obelisk" and joker.value > 1 for joker in build.jokers):
        yield _assumption("With no hand played before, any play resets Obelisk", fix)


def unknown_choices(build: Build, cards: Iterable[Card], *, is_dealt: bool) -> Iterator[Note]:
    """For a round that is not a save's, what its boss has debuffed must be typed."""
    if build.boss == "pillar" and not any("debuffed" in card.modifiers for card in cards):
        yield _assumption("The Pillar's cards are not known; write them as Kh:debuffed.")
    is_heart_unknown = build.boss == "final_heart" and not any(j.debuffed for j in build.jokers)
    if is_dealt and is_heart_unknown and build.jokers:
        example = f"{build.jokers[0].typed_name}:debuffed"
        yield _assumption(f"Crimson Heart's present joker is not known; write it as {example}.")


def _assumption(fact: str, *fixes: Fix) -> Note:
    return Note(fact, NoteKind.ADVICE, *fixes)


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
