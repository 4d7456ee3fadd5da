"""The columns of `game`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

from everyhand._base.wording import as_json
from everyhand._cards.card import Card, in_order
from everyhand._commands.game.outcomes import Outcomes, payback_of
from everyhand._tables.columns import Exact, Int32


@dataclass(frozen=True, slots=True)
class GameRow:
    """One category of a pay table. The columns from `payback` on are the whole game's."""

    category: str
    place: Int32
    pays: float
    count: Exact
    total: Exact
    probability: float
    contribution: float
    payback: float
    house_edge: float
    hit_rate: float
    deviation: float
    payback_fraction: str
    game: str
    varied: str | None
    redraw: bool
    draw: Int32
    deck_size: Int32
    cards: str
    rules: str


@dataclass(frozen=True, slots=True)
class HoldRow:
    """One hold. `outcomes` is JSON: how many of its `total` draws end as each category."""

    choice: Int32
    hold: str
    discard: str
    payback: float
    hit_rate: float
    total: Exact
    outcomes: str
    payback_fraction: str
    game: str
    hand: str
    pays: str
    cards: str
    rules: str


def game_rows(
    outcomes: Outcomes,
    title: str,
    pays: Sequence[Fraction],
    counts: Sequence[int],
    varied: Sequence[int],
) -> Iterator[GameRow]:
    job, total, payback = outcomes.job, sum(counts), payback_of(pays, counts)
    deviation = sqrt(payback_of([pay**2 for pay in pays], counts) - payback**2)
    changed = _json((outcomes.names[place], pays[place]) for place in varied) if varied else None
    for place, (name, pay, count) in enumerate(zip(outcomes.names, pays, counts, strict=True)):
        yield GameRow(
            category=name,
            place=place + 1,
            pays=float(pay),
            count=count,
            total=total,
            probability=count / total,
            contribution=float(pay * count / total),
            payback=float(payback),
            house_edge=float(1 - payback),
            hit_rate=_hit_rate(pays, counts),
            deviation=deviation,
            payback_fraction=str(payback),
            game=title,
            varied=changed,
            redraw=outcomes.redraw,
            draw=outcomes.size,
            deck_size=len(job.pile),
            cards=job.printed_cards,
            rules=job.rules.text,
        )


def hold_rows(
    outcomes: Outcomes,
    title: str,
    pays: Sequence[Fraction],
    holds: Iterable[tuple[list[Card], list[int]]],
) -> Iterator[HoldRow]:
    """Best first. Equal holds go by their chance of each category in turn, then by size."""

    def merit(pair: tuple[list[Card], list[int]]) -> tuple[object, ...]:
        cards, counts = pair
        return payback_of(pays, counts), [Fraction(n, sum(counts)) for n in counts], len(cards)

    ranked = sorted(holds, key=merit, reverse=True)
    hand, job = max((_texts(cards) for cards, _ in ranked), key=len), outcomes.job
    for choice, (cards, counts) in enumerate(ranked, start=1):
        thrown, payback = list(hand), payback_of(pays, counts)
        for text in _texts(cards):
            thrown.remove(text)
        yield HoldRow(
            choice=choice,
            hold=" ".join(_texts(cards)),
            discard=" ".join(thrown),
            payback=float(payback),
            hit_rate=_hit_rate(pays, counts),
            total=sum(counts),
            outcomes=_json(pair for pair in zip(outcomes.names, counts, strict=True) if pair[1]),
            payback_fraction=str(payback),
            game=title,
            hand=" ".join(hand),
            pays=_json(zip(outcomes.names, pays, strict=True)),
            cards=job.printed_cards,
            rules=job.rules.text,
        )


def by_pay_table(rows: Iterable[GameRow]) -> list[list[GameRow]]:
    tables: list[list[GameRow]] = []
    for row in rows:
        if row.place == 1 or not tables:
            tables.append([])
        tables[-1].append(row)
    return tables


def _texts(cards: Iterable[Card]) -> list[str]:
    return [card.full_text if card.modifiers else card.short_text for card in in_order(cards)]


def _hit_rate(pays: Sequence[Fraction], counts: Sequence[int]) -> float:
    return float(payback_of([Fraction(pay > 0) for pay in pays], counts))


def _json(pairs: Iterable[tuple[str, Fraction | int]]) -> str:
    return as_json({name: float(n) if n % 1 else int(n) for name, n in pairs})
