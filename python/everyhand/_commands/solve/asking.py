"""Reads what is asked of a script, and hands it to the solver."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from everyhand._base.errors import Field, Fix, InputError, in_field, quoted
from everyhand._base.values import choose, near_miss
from everyhand._base.wording import as_json
from everyhand._cards.card import Card
from everyhand._cards.deck import take
from everyhand._cards.job import Job
from everyhand._cards.naming import items_of, named_texts, read_deal
from everyhand._cards.notation import read_cards
from everyhand._cards.script import Script
from everyhand._sources.loaded import Loaded
from everyhand._sources.options import numbers_as_text

if TYPE_CHECKING:
    from everyhand._scripts.solving import Solver

Pairs = tuple[tuple[str, str], ...]
Known = list[tuple[str, list[Card]]]

_MOST_BY = 8


@dataclass(frozen=True)
class Game:
    """A script with its deck and what is asked of it, in a form that any machine can solve."""

    job: Job
    script: Script
    pays: tuple[tuple[str, Fraction], ...]
    by: Pairs = ()
    strategy: Pairs = ()
    chart: str | None = None

    @classmethod
    def of(
        cls, loaded: Loaded, by: Pairs = (), strategy: Pairs = (), chart: str | None = None
    ) -> "Game":
        assert loaded.script
        job = Job.of(loaded.deck, None)
        if loaded.pays and not job.rules.categories:
            from everyhand._commands.game.api import paid_job

            job = paid_job(loaded, ())
        job.rules.refuse("a script", "order rarity", "deal")
        names = {name: name for name, _ in job.rules.categories}
        with in_field(Field("pay")):
            pays = {choose("category", name, names): pay for name, pay in loaded.pays}
        return cls(
            replace(job, is_asked=True), loaded.script, (*pays.items(),), by, strategy, chart
        )

    def solver(self) -> "Solver":
        """Compiles it, and raises for any mistake."""
        from everyhand._scripts.compiling import Compiled
        from everyhand._scripts.solving import Solver

        compiled = Compiled(
            self.job,
            self.script,
            pays=self.pays,
            by=self.by,
            strategy=self.strategy,
            chart=self.chart,
        )
        return Solver(compiled)

    def fingerprint(self, *more: str) -> str:
        pays = sorted((name, str(pay)) for name, pay in self.pays)
        asked = [self.script.text, self.script.sees, pays, self.by, self.strategy, self.chart]
        return self.job.fingerprint(0, json.dumps(asked), *more)

    def columns(self, solver: "Solver", *more: str) -> dict[str, Any]:
        """The cells that every kind of row has. `more` is whatever else was asked."""
        job, sees = self.job, self.script.sees
        pays = {name: _written(pay) for name, pay in self.pays}
        return {
            "strategy": as_json(dict(self.strategy)),
            "job": self.fingerprint(*more),
            "deck": job.deck.name,
            "cards": job.printed_cards,
            "deck_seed": job.deck.seed,
            "deck_size": len(job.pile),
            "rules": job.rules.text,
            "pays": as_json(pays) if solver.uses_pays else None,
            "sees": None if sees is None else as_json(sees),
            "script": self.script.text,
        }

    def unused_notes(self, solver: "Solver", given: Iterable[str]) -> list[str]:
        """For each of these definitions that nothing reads. A misspelt name is an error."""
        unread = set(map(str.lower, solver.unused_definitions))
        read = [name for name, _ in self.job.rules.define if name.lower() not in unread]
        unused = [name for name in given if name.lower() in unread]
        for name in unused:
            if guess := near_miss(name, read):
                raise InputError(
                    f"nothing in the script reads the definition {name}; did you mean {guess}?",
                    field=Field("define"),
                )
        return [f"Nothing in the script reads the definition {name}." for name in unused]


def _written(pay: Fraction) -> float | str:
    """As a number where that is exact, and otherwise as `4/3`."""
    if pay.denominator == 1:
        return int(pay)
    return float(pay) if Fraction(str(float(pay))) == pay else str(pay)


def read_by(items: object, taken: Iterable[str]) -> Pairs:
    """Each question under the name of its column. A lone word, such as a variable, names itself."""
    listed = named_texts(() if items is None else items, "question")
    if len(listed) > _MOST_BY:
        raise InputError(f"results are split by at most {_MOST_BY} questions; ask fewer")
    columns, used = [], set(taken)
    for place, (given, text) in enumerate(listed, start=1):
        unnamed = "value" if place == 1 else f"value_{place}"
        name = given or (text if text.isidentifier() else unnamed)
        if name.lower() in used or name.startswith("_"):
            raise InputError(
                f"another column is called {name}",
                Fix("name this one differently, as in {}", "by", quoted(f"my_{name}={text}")),
            )
        used.add(name.lower())
        columns.append((name, text))
    return tuple(columns)


def read_strategy(items: object) -> Pairs:
    rules = []
    for name, text in named_texts(() if items is None else numbers_as_text(items), "rule"):
        if name is None:
            raise InputError(
                f"the rule {quoted(text)} names no choice; write NAME=EXPRESSION, "
                "where the script has NAME = choose(...)"
            )
        rules.append((name, text))
    return tuple(rules)


def read_known(items: object, job: Job) -> Known:
    """Each part with its cards in the order dealt. A part that is named again gets more."""
    known: dict[str, list[Card]] = {}
    for item in items_of(() if items is None else items):
        if isinstance(item, str) and "=" not in item:
            raise InputError(
                f"the known cards {quoted(item)} name no part",
                Fix("write {}", "known", quoted(f"hand={item}")),
            )
        for part, text in read_deal([item]):
            with in_field(Field("known", part, f"known {part}")):
                if isinstance(text, int):
                    raise InputError(f"{text} is a number; list the cards, such as Ts 6s")
                # One at a time, since a card that was shuffled back may be dealt again.
                cards = read_cards(text, job.deck.cards)
                own = [take(job.pile, [card], "deal")[0][0] for card in cards]
            known.setdefault(part, []).extend(own)
    return list(known.items())


def read_made(items: object) -> Sequence[Any]:
    if isinstance(items, Mapping):
        raise InputError('made lists the earlier choices in order, such as ["hit", "hit"]')
    return items_of(() if items is None else items)
