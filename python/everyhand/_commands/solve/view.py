"""Results and options as people read them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from math import fsum

from everyhand._base.wording import counted, marked, marked_percent, one_in, percent
from everyhand._cards.rules import Rules, rules_in_title
from everyhand._commands.odds.rows import answer_types
from everyhand._commands.odds.view import answer_cells, answer_text, labels, shown_rows
from everyhand._commands.solve.rows import AnyRow, OptionRow, ResultRow
from everyhand._sources.rule_text import rules_text
from everyhand._tables.view import View

# Means are right to about this, so a smaller one may be zero.
_NOISE = 1e-11
_MOST_OPTIONS = 40


def figure(number: float) -> str:
    return "0" if abs(number) < _NOISE else f"{number:,.6g}"


def chance(share: float) -> str:
    """A sum of rounded chances may miss 1 by a little."""
    return percent(1 if share > 1 - 1e-14 else share)


def subject(row: AnyRow) -> str:
    """The condition is left to a remark, so that it cannot push the main figure off the line."""
    rules = rules_in_title(rules_text(replace(Rules(row.rules), given=None)))
    seed = "" if row.deck_seed is None else f", seed {row.deck_seed}"
    return f"{row.deck}{seed}, {counted(row.deck_size, 'card')}{rules}"


def strategy_lines(row: AnyRow) -> list[str]:
    return [f"Rule for {name}: {text}" for name, text in json.loads(row.strategy).items()]


def _sight_lines(row: ResultRow) -> list[str]:
    """A part that was left out of `sees` by mistake makes another game, and no error."""
    if row.sees is None:
        return []
    if parts := json.loads(row.sees):
        return [f"The player chooses on seeing only: {', '.join(parts)}."]
    return ["The player chooses without seeing a card."]


def condition_lines(row: ResultRow) -> list[str]:
    if not (given := Rules(row.rules).given):
        return []
    share = (
        "" if row.given_probability is None else f", as in {chance(row.given_probability)} of games"
    )
    return [f"Given {given}{share}."]


def is_yes_or_no(rows: Sequence[ResultRow]) -> bool:
    return all(row.result in (0, 1) for row in rows)


def is_wager(rows: Sequence[ResultRow]) -> bool:
    """Whether the results look like net wins on a stake of 1: some lose, and the mean is small."""
    return any(row.result < 0 for row in rows) and abs(rows[0].mean) < 1


def is_payback(rows: Sequence[ResultRow]) -> bool:
    """Whether the results look like pays for a stake of 1, with the stake included."""
    return rows[0].pays is not None and all(row.result >= 0 for row in rows) and rows[0].mean < 2


def lead(rows: Sequence[ResultRow]) -> str:
    return " ".join(main_figure(rows))


def main_figure(rows: Sequence[ResultRow]) -> tuple[str, str]:
    """The one figure that most users want, after its name."""
    first = rows[0]

    def share(part: float) -> str:
        return marked_percent(part if part > _NOISE else 0, exact=first.exact)

    if is_wager(rows):
        side = "player's" if first.mean > _NOISE else "house"
        return f"{side} edge", share(abs(first.mean))
    if is_payback(rows):
        return "payback", percent(first.mean) if first.exact else f"~{first.mean:.2%}"
    if is_yes_or_no(rows):
        return "chance", chance(first.mean) if first.exact else share(first.mean)
    return "mean", marked(figure(first.mean), exact=first.exact)


def result_views(rows: Sequence[ResultRow]) -> Iterator[View]:
    """Results that are split come with a line for each answer, if that says something new."""
    first, title = rows[0], f"{subject(rows[0])}: {lead(rows)}"
    groups = [list(group) for _, group in groupby(rows, lambda row: row._answers)]
    remarks = [*labels(first)[1], *_remarks(rows)]
    if not first._answers or len(groups) == len(rows):
        yield _results(rows, title, remarks)
        return
    if not first.exact or not is_yes_or_no(rows):
        yield _by_answer(groups, title, [], is_chance=is_yes_or_no(rows))
        yield _results(rows, "Each result", remarks)
    else:
        yield _by_answer(groups, title, remarks, is_chance=True)


def _by_answer(
    groups: Sequence[Sequence[ResultRow]], title: str, remarks: list[str], *, is_chance: bool
) -> View:
    first, lines = groups[0][0], []
    shown, cut = shown_rows([rows[0] for rows in groups])
    for rows in (groups[at] for at in shown):
        share = fsum(row.probability for row in rows)
        mean = fsum(row.result * row.probability for row in rows) / share
        if first.exact:
            figures = [chance(share), chance(mean) if is_chance else figure(mean)]
        else:
            figures = [marked_percent(share, exact=False), f"~{mean:,.3g}"]
        lines.append([*answer_cells(rows[0]), *figures])
    names = labels(first)[0]
    headers = [*names, "Percent", "Chance in these" if is_chance else "Mean in these"]
    return View(title, headers, lines, [*remarks, *cut], left=_words(first), labels=len(names))


def _results(rows: Sequence[ResultRow], title: str, remarks: list[str]) -> View:
    first, names = rows[0], labels(rows[0])[0]
    shown, cut = shown_rows(rows)
    headers = ["Percent", "1 in"] if first.exact else ["Estimate", "95% interval"]
    lines = [[*answer_cells(row), answer_text(row.result), *_odds(row)] for row in rows]
    if first.exact and not names and len(rows) > 2:
        chances = [row.probability for row in rows]
        at_least = reversed(list(accumulate(reversed(chances))))
        headers += ["At least", "At most"]
        for line, *tails in zip(lines, at_least, accumulate(chances), strict=True):
            line += map(chance, tails)
    return View(
        title,
        [*names, "Result", *headers],
        [lines[at] for at in shown],
        [*remarks, *cut],
        left=_words(first),
        labels=len(names) + 1,
    )


def _odds(row: ResultRow) -> list[str]:
    if row.low is None or row.high is None:
        return [chance(row.probability), one_in(row.probability)]
    from everyhand._base.intervals import estimate_cells

    return estimate_cells(row.probability, row.low, row.high)


def _words(row: ResultRow) -> set[int]:
    return {at for at, kind in enumerate(answer_types(row)) if kind in (bool, str)}


def _remarks(rows: Sequence[ResultRow]) -> list[str]:
    first = rows[0]
    remarks = [*condition_lines(first), *_sight_lines(first), *strategy_lines(first)]
    if first.best_mean is not None:
        remarks.append(_beside_best(first.mean, first.best_mean, is_chance=is_yes_or_no(rows)))
    if first.mean_low is not None and first.mean_high is not None:
        return [
            *remarks,
            f"Mean ~{figure(first.mean)}, with a 95% interval of {figure(first.mean_low)} to "
            f"{figure(first.mean_high)}; standard deviation ~{first.deviation:,.3g}.",
            f"These are estimates from {counted(first.games or 0, 'random game')}. "
            "A result that never came up may still be possible.",
        ]
    if not is_yes_or_no(rows):
        remarks.append(f"Mean {figure(first.mean)}, standard deviation {figure(first.deviation)}.")
    elif not first._answers:
        remarks.append("1 is yes, and 0 is no.")
    if is_wager(rows):
        remarks.append("The edge takes the result for the net win on a first stake of 1.")
    return remarks


def _beside_best(mean: float, best: float, *, is_chance: bool) -> str:
    cost = best - mean
    if abs(cost) < _NOISE:
        return "The rule does as well as best play."
    gives = chance(best) if is_chance else f"a mean of {figure(best)}"
    if cost < 0:
        return f"Best play, which aims at all games, gives {gives} in those that are counted."
    amount = f"{percent(cost).removesuffix('%')} points" if is_chance else figure(cost)
    return f"Best play gives {gives}, so the rule costs {amount}."


def option_text(row: OptionRow) -> str:
    return row.option or "(none)"


def position(row: OptionRow) -> str:
    """The cards seen and the choices made."""
    known = [f"{part} {cards}" for part, cards in json.loads(row.known).items()]
    made = ", ".join(choice or "(none)" for choice in json.loads(row.made))
    return "; ".join([*known, f"after {made}"] if made else known) or "the start"


def as_move(row: OptionRow) -> str:
    return f"{row.choice_name} = {row.option}" if row.choice_name else f"to pick {option_text(row)}"


def options_view(rows: Sequence[OptionRow]) -> View:
    first = rows[0]
    remarks = [f"Position: {position(first)}", f"Choice: {first.statement.strip()}"]
    remarks += strategy_lines(first)
    if len(rows) > _MOST_OPTIONS:
        remarks.append(
            f"These are the best {_MOST_OPTIONS} of {len(rows):,} options. "
            "A saved table, and every other format, has them all."
        )
    return View(
        f"{subject(first)}: best is {as_move(first)}",
        ["Option" if first.choice_name else "Pick", "Mean", "Loss"],
        [
            [option_text(row), figure(row.mean), "" if row is first else figure(row.loss)]
            for row in rows[:_MOST_OPTIONS]
        ],
        remarks,
    )
