"""Prices a game."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Unpack

from everyhand._base.errors import Fix, InputError
from everyhand._base.values import choose, switch
from everyhand._base.wording import counted, either
from everyhand._base.work import DEFAULT_MEMORY, Progress, Run
from everyhand._cards.deck import DeckSource
from everyhand._cards.job import Job
from everyhand._cards.notation import Cards, read_cards
from everyhand._cards.rules import Rules
from everyhand._commands.game import paytables
from everyhand._commands.game.catalogue import located_game
from everyhand._commands.game.effects import WHOLE_DECK, Removal
from everyhand._commands.game.outcomes import Outcomes, payback_of, with_categories
from everyhand._commands.game.paytables import Number, PayChanges
from everyhand._commands.game.rows import GameRow, game_rows, hold_rows
from everyhand._commands.game.table import GameTable, HoldTable
from everyhand._commands.game.titles import title_for, with_other_pays
from everyhand._sources.keywords import DeckKeywords, load_source
from everyhand._sources.loaded import Loaded


def game(
    source: DeckSource,
    hand: Cards | None = None,
    *,
    pay: PayChanges | None = None,
    solve: str | None = None,
    payback: Number | None = None,
    draw: int | None = None,
    redraw: bool | None = None,
    rules: Rules | str | None = None,
    effects: bool = False,
    force: bool = False,
    threads: int | None = None,
    max_memory: int | str = DEFAULT_MEMORY,
    progress: Progress | None = None,
    **options: Unpack[DeckKeywords],
) -> GameTable | HoldTable:
    """The odds and the payback of a pay table; or with `hand`, a `HoldTable` of its holds.

    Args:
        source: A bundled game such as `"jacks-or-better"`, a game file, or any other deck.
        hand: The cards dealt, in a game with a redraw.
        pay: Pays in place of the game's own, as `{"flush": 5}`. With several for a category, as
            `{"flush": range(5, 9)}`, every combination is priced.
        solve: The category whose pay is to be found.
        payback: What that pay must give: `0.99` or `"99%"`. By default 100%.
        draw: The cards dealt. By default the game's own, or 5.
        redraw: Whether any cards may be replaced once. By default the game's own rule.
        rules: `Rules`, or the name of a rule set. What is unset takes the game's default.
        effects: For one pay table, also work out each card's effect of removal, for its report.
        force: Allow categories and effects that would be refused as too costly.
        threads: By default, all usable cores.
        max_memory: The most that the job may use, in bytes or as `"500MB"`.
        progress: Called every 50 ms with the share done. An exception from it stops the job.
        options: The deck and rule options, such as `add=` or `categories=`.
    """
    loaded = load_source(located_game(source), {"rules": rules, **options}, game)
    run, changes = Run.of(threads, max_memory, progress), paytables.read_changes(pay)
    if solve is None and payback is not None:
        raise InputError("payback is the goal of solve; name the category to solve for")
    wanted = paytables.read_payback(1 if payback is None else payback)
    job = paid_job(loaded, list(changes) if solve is None else [*changes, solve])
    size, *more = job.sizes(draw)
    if more:
        raise InputError(f"a game deals one number of cards; choose one, such as draw = {size}")
    redraw = loaded.redraw if redraw is None else switch("redraw", redraw)
    outcomes = Outcomes(job, size, redraw=redraw, force=switch("force", force))
    solved = None if solve is None else paytables.place_of(solve, outcomes.names)
    tables, varied = paytables.pay_tables(outcomes.names, loaded.pays, changes, solved)
    title = title_for(loaded.deck.name, loaded.pays, outcomes.names, tables)
    if solved is not None:
        title = with_other_pays(title)
    if hand is not None:
        if varied or solved is not None:
            raise InputError("a hand's holds are for one pay table; give each category one pay")
        return _holds(outcomes, title, tables[0], hand, run)
    rows: list[GameRow] = []
    notes = list(loaded.deck.notes)
    has_effects = switch("effects", effects) and not varied
    whole, run = run, run.part(0, WHOLE_DECK if has_effects else 1)
    for number, pays in enumerate(tables):
        part = run.equal_part(number, len(tables))
        count = partial(outcomes.counts, run=part)
        if solved is None:
            counts: Sequence[int] = count(pays)
        else:
            name = outcomes.names[solved]
            pays, counts = paytables.solve(pays, solved, name, wanted, count)
            if not varied:
                notes.append(paytables.whole_pays_note(pays, solved, name, count))
        rows += game_rows(outcomes, title, pays, counts, varied)
    notes += outcomes.notes(counts, run.part(1, 1))
    removal = Removal()
    if has_effects:
        edge = 1 - payback_of(pays, counts)
        removal, left_out = _removal(outcomes, pays, edge, whole.part(WHOLE_DECK, 1), force=force)
        notes += left_out
    table = GameTable(rows, method="exact", notes=notes)
    table._removal = removal
    return table


def _removal(
    outcomes: Outcomes, pays: Sequence[Fraction], edge: Fraction, run: Run, *, force: bool
) -> tuple[Removal, list[str]]:
    from everyhand._commands.game.removal import BEST_PLAY, Wager, removal_of

    def edge_of(job: Job, steps: int | None, run: Run) -> Fraction:
        [size] = job.sizes(outcomes.size)
        smaller = Outcomes(job, size, redraw=outcomes.redraw, force=force, steps=steps)
        return 1 - payback_of(pays, smaller.counts(pays, run))

    play = (BEST_PLAY,) if outcomes.redraw else ()
    wager = Wager(outcomes.job, outcomes.symmetry(), edge, edge_of, play)
    return removal_of(wager, run, force=force)


def paid_job(loaded: Loaded, paid: Iterable[str]) -> Job:
    """A deck without categories of its own is paid on those of the thirteen that have a pay."""
    job = Job.of(loaded.deck, None)
    if job.rules.categories:
        return job
    usual = {str(category): str(category) for category in job.rules.order}
    names = [choose("category", name, usual) for name in (*dict(loaded.pays), *paid)]
    if not names:
        raise InputError(
            f"{loaded.deck.name} has no pays; give it [[category]] tables in a .toml file",
            Fix("pay the usual hands, as in {}", "pay", "flush=6"),
        )
    return with_categories(job, names)


def _holds(
    outcomes: Outcomes, title: str, pays: Sequence[Fraction], hand: Cards, run: Run
) -> HoldTable:
    deck = outcomes.job.deck
    if not outcomes.redraw:
        raise InputError(
            f"{deck.name} has no redraw, so there is nothing to hold; leave out the hand",
            Fix("add {}", "redraw"),
        )
    cards = read_cards(hand, deck.cards)
    if len(cards) != outcomes.size:
        raise InputError(
            f"the game deals {counted(outcomes.size, 'card')}, but the hand has {len(cards)}; "
            "list the cards as they were dealt"
        )
    rows = hold_rows(outcomes, title, pays, outcomes.holds(cards, run))
    notes = list(deck.notes)
    if stand_ins := [card for card in cards if outcomes.is_played_by_joker(card)]:
        notes.append(f"In this game a joker stands for {either(stand_ins, 'and for')}.")
    return HoldTable(rows, method="exact", notes=notes)
