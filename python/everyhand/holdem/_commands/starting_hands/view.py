"""The starting hands as people read them: a grid, the positions and the groups."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping

from everyhand._base.wording import counted
from everyhand._cards.scheme import RANKS
from everyhand._tables.view import View
from everyhand.holdem._cards import HOLDINGS, STARTING_HANDS
from everyhand.holdem._commands.equity.view import margin_in_points
from everyhand.holdem._commands.starting_hands.rows import StartingHandRow
from everyhand.holdem._preflop import THRESHOLDS
from everyhand.holdem._ranges.terms import Shape

Job = dict[str, StartingHandRow]

_SIDE = RANKS[::-1]
GRID = [STARTING_HANDS[start : start + 13] for start in range(0, len(STARTING_HANDS), 13)]
_LIST_WIDTH = 60


def views(rows: Iterable[StartingHandRow]) -> Iterator[View]:
    found = jobs(rows)
    yield from map(_grid, found)
    # Neither depends on the number of opponents.
    if found:
        yield _positions(found[0])
        yield _groups(found[0])


def jobs(rows: Iterable[StartingHandRow]) -> list[Job]:
    """A folder may hold several tables."""
    found: list[Job] = []
    for row in rows:
        if not found or row.hand in found[-1]:
            found.append({})
        found[-1][row.hand] = row
    return found


def heading(job: Job) -> str:
    first = next(iter(job.values()))
    kind = "Exact" if first.exact else "Estimated"
    return f"{kind} equity in % against {counted(first.opponents, 'random hand')}"


def remarks(job: Job) -> list[str]:
    first = next(iter(job.values()))
    layout = (
        "Suited hands are above the diagonal of pairs. "
        f"An even share is {100 / (first.opponents + 1):.3g}%."
    )
    if first.exact:
        return [layout]
    trials = counted(first.deals, "trial")
    return [layout, f"From {trials} for each hand: within {margin_in_points(job.values())} at 95%."]


def _grid(job: Job) -> View:
    cells = [[f"{100 * job[h].equity:.1f}" if h in job else "" for h in line] for line in GRID]
    return View(
        title=heading(job),
        headers=["", *_SIDE],
        rows=[[rank, *line] for rank, line in zip(_SIDE, cells, strict=True)],
        remarks=remarks(job),
    )


def _positions(job: Job) -> View:
    hands = {name: [h for h in job if job[h].position == name] for name in THRESHOLDS}
    return _lists(
        "Where to play, by equity against one random hand",
        "Position",
        hands,
        "Middle means middle or late. Any other hand: never.",
    )


def _groups(job: Job) -> View:
    groups = sorted({row.sklansky_group for row in job.values() if row.sklansky_group})
    hands = {str(n): [h for h in job if job[h].sklansky_group == n] for n in groups}
    return _lists("Sklansky's groups", "Group", hands, "Any other hand is in no group.")


def _lists(title: str, header: str, hands: Mapping[str, list[str]], remark: str) -> View:
    rows = []
    for name, members in hands.items():
        dealt = sum(len(Shape.named(hand).holdings()) for hand in members) / len(HOLDINGS)
        # Pairs, then suited hands, then the rest.
        ordered = sorted(members, key=lambda hand: ("", "s", "o").index(hand[2:]))
        for index, line in enumerate(textwrap.wrap(" ".join(ordered), _LIST_WIDTH)):
            rows.append(["", "", line] if index else [name, f"{dealt:.1%}", line])
    return View(title, [header, "Dealt", "Hands"], rows, [remark], left={0, 2})
