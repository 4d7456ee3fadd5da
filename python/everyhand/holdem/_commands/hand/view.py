"""A hand as people read it."""

from everyhand._base.wording import counted, percent
from everyhand._cards.category import title
from everyhand._tables.view import View
from everyhand.holdem._commands.hand.rows import HandRow


def view(row: HandRow) -> View:
    if row.holdings is None:
        return View(
            f"{row.cards} before the flop: {row.name}",
            ["Starting hand", "So far"],
            [[row.starting_hand, title(row.category)]],
            ["Add a board to see the best five cards, the nuts and the grade."],
            left=(0, 1),
        )
    shares = (row.better or 0, row.tied or 0, row.worse or 0)
    ahead, tied, beaten = (round(share * row.holdings) for share in shares)
    lines = _by_category(row, row.holdings, ahead, tied)
    plays_board = not set(row.cards.split()) & set((row.best_five or "").split())
    return View(
        f"{row.cards} on {row.board}: {row.name}",
        ["The board allows", "Holdings", "Share", "Better", "Equal", "Worse"],
        [
            *lines,
            ["All", f"{row.holdings:,}", "100%", f"{ahead:,}", f"{tied:,}", f"{beaten:,}"],
        ],
        [
            f"Best five: {row.best_five}{' (the board plays)' if plays_board else ''}",
            f"Grade:     {row.grade}",
            f"Strength:  beats {percent(beaten, row.holdings)} of other holdings, "
            f"ties {percent(tied, row.holdings)}, loses to {percent(ahead, row.holdings)}",
            f"The nuts:  {row.nuts}, with {row.nuts_holdings} "
            f"({counted(row.nuts_combos or 0, 'holding')})",
        ],
        faint=[index for index, line in enumerate(lines) if line[1] == "0"],
    )


def _by_category(row: HandRow, holdings: int, ahead: int, tied: int) -> list[list[str]]:
    """Strongest first, so the better holdings are used up first, and then the equal ones."""
    lines = []
    for category in (row.possible_categories or "").split():
        count = getattr(row, f"holdings_{category}")
        better = min(ahead, count)
        equal = min(tied, count - better)
        ahead, tied = ahead - better, tied - equal
        split = [f"{part:,}" if part else "" for part in (better, equal, count - better - equal)]
        label = f"{title(category)} (yours)" if category == row.category else title(category)
        lines.append([label, f"{count:,}", percent(count, holdings), *split])
    return lines
