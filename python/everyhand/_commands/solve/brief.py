"""What a report says of a script's results and of a strategy chart."""

import json
from collections.abc import Sequence
from math import fsum

from everyhand._base.wording import counted, marked, marked_percent
from everyhand._commands.count.brief import condition
from everyhand._commands.game.brief import edge_figure, removal_view
from everyhand._commands.game.effects import Removal
from everyhand._commands.solve.charts import Grid
from everyhand._commands.solve.rows import ChartRow, ResultRow
from everyhand._commands.solve.view import chance, is_payback, is_wager, main_figure
from everyhand._tables.view import Brief


def fair_result(rows: Sequence[ResultRow]) -> int | None:
    """The mean result at which nobody has an edge. None unless the game is a wager."""
    if is_wager(rows):
        return 0
    return 1 if is_payback(rows) else None


def results_brief(rows: Sequence[ResultRow], removal: Removal) -> Brief:
    first, fair = rows[0], fair_result(rows)
    name, value = main_figure(rows)
    answer = f"The {name}{' result' if fair is None and name == 'mean' else ''} is {value}"
    ruled = ", with the rules of play below" if json.loads(first.strategy) else ""
    terms = f"{ruled}{condition(first.rules)}"
    deviation = "Standard deviation", marked(f"{first.deviation:,.4f}", exact=first.exact)
    if fair is None:
        return Brief(f"{answer}{terms}.", [(name.capitalize(), value), deviation])

    def shown(share: float) -> str:
        return chance(share) if first.exact else marked_percent(share, exact=False)

    side, edge = edge_figure(fair - first.mean)
    payback = first.mean + 1 - fair
    figures = [
        ("Payback", f"{payback:.4%}" if first.exact else f"~{payback:.2%}"),
        (side, edge if first.exact else f"~{abs(fair - first.mean):.2%}"),
        ("Hit frequency", shown(fsum(row.probability for row in rows if row.result > 0))),
        deviation,
    ]
    if not first.exact:
        removal = Removal((), ("These need exact results, and this game is estimated.",))
    spread = f"The standard deviation is {deviation[1]} stakes."
    return Brief(
        f"{answer} of the first stake{terms}. {spread}",
        figures,
        "Par sheet",
        [removal_view(removal)],
    )


def chart_brief(rows: Sequence[ChartRow]) -> Brief:
    best = list(Grid.of(rows).best.values())
    counts = {row.option: sum(each.option == row.option for each in best) for row in best}
    commonest = max(counts, key=counts.__getitem__)
    return Brief(
        f"The chart covers {counted(len(best), 'situation')} in which the player chooses "
        f"{rows[0].choice_name}. In {counts[commonest]:,} of them, the best is usually {commonest}."
    )
