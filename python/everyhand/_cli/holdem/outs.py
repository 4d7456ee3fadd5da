"""`everyhand holdem outs`."""

from typing import Annotated

from everyhand._cli.holdem.equity import report
from everyhand._cli.holdem.hand import BoardOption, CardsArgument, OutOption, holding
from everyhand._cli.options import WORK, option
from everyhand._cli.output import FormatOption, PlotOption, checked_target

_POT_ODDS = "Pot odds"


def outs(
    cards: CardsArgument,
    *,
    board: BoardOption = None,
    against: Annotated[
        list[str] | None,
        option(None, "An opponent's hand or range; repeat it for each.", metavar="RANGE"),
    ] = None,
    target: Annotated[
        list[str] | None,
        option(
            None, "Only outs to this: flush, straight-or-better; repeatable.", metavar="CATEGORY"
        ),
    ] = None,
    dead: Annotated[
        list[str] | None, option(None, "Cards known to be out of the deck.", metavar="CARDS")
    ] = None,
    pot: Annotated[
        float | None,
        option(
            _POT_ODDS,
            "The pot with the opponent's bet in it: a bet of 200 into 100 is --pot 300 --call 200.",
            metavar="CHIPS",
        ),
    ] = None,
    call: Annotated[
        float | None, option(_POT_ODDS, "What it costs you to call.", metavar="CHIPS")
    ] = None,
    output: FormatOption,
    out: OutOption = None,
    seed: Annotated[int, option(WORK, "Repeats a simulated equity (default 0).", metavar="N")] = 0,
) -> None:
    """List a hand's outs and their odds, and say whether a call pays."""
    from everyhand.holdem._outs import api
    from everyhand.holdem._ranges.range import Range

    file = None if out is None else checked_target("--out", out, ".parquet")
    ranges = [Range(text) for text in against or ()]
    table = api.outs(
        holding(cards),
        board,
        against=ranges,
        target=target,
        pot=pot,
        call=call,
        dead=dead,
        seed=seed,
    )
    notes = dict.fromkeys(note for source in ranges for note in source.notes)
    report(table, notes, output, file, PlotOption())
