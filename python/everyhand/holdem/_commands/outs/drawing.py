"""After the flop: each card that can come next, and the odds of the draw."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations
from math import fsum

from everyhand.holdem._cards import DECK, STREETS
from everyhand.holdem._commands.outs.improving import Draw
from everyhand.holdem._commands.outs.opponents import Field
from everyhand.holdem._commands.outs.spot import Spot
from everyhand.holdem._commands.outs.table import OutsRow


def draw_rows(spot: Spot, field: Field) -> list[OutsRow]:
    if not spot.to_come:
        return [OutsRow("hit", "river", 0.0)]
    draw = Draw(spot.cards, spot.board, spot.targets)
    cards = dict(_cards(spot, field, draw))
    outs = {card for card, row in cards.items() if row.out}
    rows = list(cards.values())
    for count in range(1, spot.to_come + 1):
        runouts = _runouts(spot, field, count)
        street = STREETS[len(spot.board) + count]
        hit = OutsRow("hit", street, _chance(runouts, lambda new: not outs.isdisjoint(new)))
        rows += [
            _with_rules(hit, len(outs), count),
            OutsRow("make", street, _chance(runouts, draw.succeeds)),
        ]
    return rows


def _cards(spot: Spot, field: Field, draw: Draw) -> Iterator[tuple[int, OutsRow]]:
    runouts = _runouts(spot, field, 1)
    total, street = fsum(runouts.values()), STREETS[len(spot.board) + 1]
    leads_now = field.lead(b"").standing == "ahead"
    for new, weight in runouts.items():
        row = OutsRow(
            "card",
            street,
            weight / total,
            card=str(DECK[new[0]]),
            makes=str(draw.makes(new)),
            improves=draw.improves(new),
            out=draw.succeeds(new),
        )
        if spot.opponents:
            lead = field.lead(new)
            takes_lead = lead.standing == "ahead" and not leads_now
            out = takes_lead and (row.out or not spot.targets)
            row = replace(row, out=out, result=lead.standing, ahead=lead.ahead, tied=lead.tied)
        yield new[0], row


def _runouts(spot: Spot, field: Field, count: int) -> dict[bytes, float]:
    """Every set of so many more board cards that can come, with its weight."""
    runouts = list(map(bytes, combinations(spot.unseen, count)))
    weighted = zip(runouts, field.weights(runouts), strict=True)
    return {new: weight for new, weight in weighted if weight}


def _chance(runouts: dict[bytes, float], happens: Callable[[bytes], bool]) -> float:
    return fsum(weight for new, weight in runouts.items() if happens(new)) / fsum(runouts.values())


def _with_rules(row: OutsRow, outs: int, cards: int) -> OutsRow:
    """The rule of 2 for one card to come, and of 4 for two."""
    plain, refined = (2 * outs, 2 * outs + 1) if cards == 1 else (4 * outs, 4 * outs - 1)
    return replace(
        row,
        rule_of_thumb=min(plain, 100) / 100,
        refined_rule=min(refined, 100) / 100 if outs else 0.0,
    )
