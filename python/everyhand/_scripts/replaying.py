"""Replays the cards that a player has seen and the choices made, and ranks the next options."""

from collections.abc import Sequence
from typing import NamedTuple

from everyhand._base.errors import Field, Fix, InputError, quoted
from everyhand._base.values import near_miss
from everyhand._base.wording import either, some
from everyhand._base.work import Run
from everyhand._cards.card import Card, printed
from everyhand._cards.deck import take
from everyhand._cards.notation import read_cards
from everyhand._scripts.compiling import Compiled
from everyhand._scripts.faults import KNOWN, worded_faults
from everyhand._scripts.hiding import hidden_parts
from everyhand._scripts.solving import Solver, step_limit
from everyhand._scripts.steps import DECK, Choose, Pick, option_text

# Each part's known cards as positions in the pile, and the index of each earlier choice.
Replay = tuple[list[tuple[int, list[int]]], list[int]]

_MADE = Field("made")


class Options(NamedTuple):
    # The choice's variable. None for a pick.
    name: str | None
    line: str
    # Each option with its mean result, best first.
    rows: list[tuple[str, float]]


def ranked_options(
    solver: Solver,
    known: Sequence[tuple[str, Sequence[Card]]],
    made: Sequence[object],
    run: Run,
    *,
    force: bool,
) -> Options:
    compiled = solver.compiled
    replay: Replay = _known_cards(compiled, known), []
    step, texts = _next_choice(compiled, replay, run)
    for choice in made:
        replay[1].append(_index_of(compiled, choice, step, texts))
        step, texts = _next_choice(compiled, replay, run)
    with solver.worded(run, force=force):
        means, best = compiled.engine.option_means(replay, step_limit(force), run)
    order = sorted(range(len(means)), key=lambda at: (at != best, -round(means[at], 12), at))
    rows = list({texts[at]: means[at] for at in order}.items())
    name = step.name if isinstance(step, Choose) else None
    return Options(name, compiled.outline.text_of(step.node), rows)


def _known_cards(
    compiled: Compiled, known: Sequence[tuple[str, Sequence[Card]]]
) -> list[tuple[int, list[int]]]:
    outline, pile = compiled.outline, compiled.job.pile
    if not any(isinstance(step, Choose | Pick) for step in compiled.steps):
        raise InputError(
            "the script has no choice to advise on",
            Fix("to count only the games with some cards, use {}", "given"),
            field=KNOWN,
        )
    hidden = hidden_parts(compiled.steps, outline)
    seen = [outline.parts[part] for part in sorted(outline.seen)]
    found, left = [], pile
    positions = {card.full_text: position for position, card in enumerate(pile)}
    for name, cards in known:
        part = outline.part_named(name)
        if part is None or part == DECK or part in hidden:
            guess = near_miss(name, seen) if part is None else None
            fix = f"the player sees {either(seen, 'and') if seen else 'nothing'}"
            fix = f"did you mean {guess}?" if guess else fix
            problem = "is no part of the script" if part is None else "is face down"
            raise InputError(f"{quoted(name)} {problem}; {fix}", field=KNOWN)
        own = []
        for card in cards:
            # A card may come again once it has been shuffled back.
            [copy], left = take(left if card in left else pile, [card], "deal")
            own.append(positions[copy.full_text])
        found.append((part, own))
    return found


def _next_choice(compiled: Compiled, replay: Replay, run: Run) -> tuple[Choose | Pick, list[str]]:
    with worded_faults(compiled, run, is_replay=True):
        index, values, picks = compiled.engine.next_choice(replay, run)
    step = compiled.steps[index]
    if isinstance(step, Choose):
        pairs = zip(step.options, values, strict=True)
        return step, [option_text(compiled.checker.arithmetic.decoded(*pair)) for pair in pairs]
    assert isinstance(step, Pick)
    pile, parts = compiled.job.pile, compiled.outline.parts
    for in_full in (False, True):
        texts = [printed((pile[at] for _, at in cards), in_full=in_full) for cards in picks]
        if len(set(texts)) == len(texts):
            return step, texts
    # Alike cards lie in several parts.
    return step, [
        ", ".join(f"{pile[at].full_text} from {parts[part]}" for part, at in cards)
        for cards in picks
    ]


def _index_of(compiled: Compiled, choice: object, step: Choose | Pick, texts: list[str]) -> int:
    spellings = [option_text(choice).strip()]
    pile = compiled.job.pile
    if isinstance(step, Pick) and spellings[0] not in texts:
        is_none = isinstance(choice, str) and choice.strip().lower() in ("", "none")
        cards = take(pile, [] if is_none else read_cards(choice, pile), "pick")[0]  # type: ignore[arg-type]
        spellings = [printed(cards, in_full=True), printed(cards)]
    for fold in (str, str.lower):
        folded = list(map(fold, texts))
        for spelling in map(fold, spellings):
            if spelling in folded:
                return folded.index(spelling)
    options = some(text or "none" for text in texts)
    error = InputError(f"{quoted(choice)} is not on offer here; there are {options}", field=_MADE)
    raise compiled.outline.placed(error, step.node)
