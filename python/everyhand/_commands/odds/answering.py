"""Checks the questions of `odds`, and makes rows of their answers."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from everyhand._base.errors import Field, InputError
from everyhand._base.work import Method, Run
from everyhand._cards.job import Job
from everyhand._cards.naming import named_texts
from everyhand._commands.odds.rows import Answer, OddsRow
from everyhand._commands.odds.table import OddsTable
from everyhand._questions.exact import Distribution
from everyhand._questions.solving import Inquiry
from everyhand._questions.values import Measured
from everyhand._tables.columns import INT64_LIMIT, NULLS_NOTE

if TYPE_CHECKING:
    from everyhand._commands.odds.estimates import EstimateTable
    from everyhand._commands.odds.examples import Examples

_MOST_QUESTIONS = 32
# What a row takes until it has been printed or stored, and each of its answers.
_ROW_BYTES, _ANSWER_BYTES = 1_000, 200
_EXACT_COLUMNS = (*OddsRow.__slots__, "count_exact", "total_exact")


class Questions:
    """The questions of one job, compiled."""

    def __init__(self, job: Job, sizes: Sequence[int], questions: object) -> None:
        job.rules.refuse("odds", "order rarity")
        self.texts = _named(questions, [name for name, _ in job.rules.deal])
        self.job = replace(job, is_asked=True)
        self.inquiry = Inquiry(self.job, sizes)
        self.inquiry.checker.name_categories()
        is_alone = len(self.texts) == 1
        self.values = [
            self.inquiry.checker.question(text, Field("question", name, "" if is_alone else name))
            for name, text in self.texts.items()
        ]
        self._decoders = [
            cache(partial(self.inquiry.checker.arithmetic.decoded, value)) for value in self.values
        ]
        self.ids = [value.id for value in self.values]
        self.text = json.dumps(self.texts, ensure_ascii=False)

    def fingerprint(self, size: int) -> str:
        return self.job.fingerprint(size, self.text)

    def answers(self, codes: Sequence[int]) -> dict[str, Answer]:
        return {
            name: decode(code)
            for name, decode, code in zip(self.texts, self._decoders, codes, strict=True)
        }

    def table(
        self,
        sizes: Sequence[int],
        method: Method,
        run: Run,
        examples: Callable[[int], "Examples"] | None = None,
    ) -> OddsTable:
        """`examples` gives those of a draw size."""
        found, used = self.inquiry.solve([self.ids], sizes, method, run)
        self._check_memory(sum(len(distribution) for [distribution] in found), run)
        rows: list[OddsRow] = []
        for size, [distribution] in zip(sizes, found, strict=True):
            total, shared = sum(count for _, count in distribution), self._shared(size)
            cells = examples(size) if examples else None
            rows += (
                OddsRow(
                    count=count,
                    total=total,
                    probability=count / total,
                    examples=None if cells is None else cells.get(tuple(codes), "[]"),
                    varied=None,
                    _answers=tuple(self.answers(codes).items()),
                    **shared,
                )
                for codes, count in self._in_order(distribution)
            )
        notes = self._notes()
        if method.verify:
            notes.append("Both methods agree.")
        if any(row.total >= INT64_LIMIT for row in rows):
            notes.append(NULLS_NOTE)
        return OddsTable(rows, method=used, notes=notes)

    def estimate(self, sizes: Sequence[int], seed: int, examples: int, run: Run) -> "EstimateTable":
        # Imported here, so that exact odds start no slower for it.
        from everyhand._base.intervals import wilson_interval
        from everyhand._commands.odds.estimates import EstimateRow, EstimateTable
        from everyhand._commands.odds.examples import cell

        _check_names(list(self.texts), EstimateRow.__slots__)
        rows: list[EstimateRow] = []
        for number, size in enumerate(sizes):
            part = run.equal_part(number, len(sizes))
            sampled = self.inquiry.estimate(self.ids, size, seed, examples, part)
            self._check_memory(len(rows) + len(sampled), run)
            trials, shared = sum(each.hits for each in sampled), self._shared(size)
            draws = {tuple(each.answers): each.examples for each in sampled}
            for codes, hits in self._in_order([(each.answers, each.hits) for each in sampled]):
                low, high = wilson_interval(hits / trials, trials)
                row = EstimateRow(
                    probability=hits / trials,
                    exact=False,
                    low=low,
                    high=high,
                    hits=hits,
                    trials=trials,
                    seed=seed,
                    examples=cell(self.job, size, draws.get(tuple(codes), ()))
                    if examples
                    else None,
                    _answers=tuple(self.answers(codes).items()),
                    **shared,
                )
                rows.append(row)
        return EstimateTable(rows, method="estimated", notes=self._notes())

    def _notes(self) -> list[str]:
        return [*self.job.deck.notes, *self.inquiry.notes(self.ids)]

    def _check_memory(self, outcomes: int, run: Run) -> None:
        if outcomes * (_ROW_BYTES + _ANSWER_BYTES * len(self.ids)) > run.max_memory:
            fewer = "ask for fewer: compare a number, or round it with //"
            raise run.memory_error(f"a table of {outcomes:,} outcomes", fewer)

    def _shared(self, size: int) -> dict[str, Any]:
        """The columns that say what was asked."""
        job = self.job
        return {
            "draw": size,
            "questions": self.text,
            "job": self.fingerprint(size),
            "deck": job.deck.name,
            "cards": job.printed_cards,
            "deck_seed": job.deck.seed,
            "deck_size": len(job.pile),
            "held": job.printed_held,
            "rules": job.rules.text,
        }

    def _in_order(self, found: Distribution) -> Distribution:
        """Numbers go up, categories go from the strongest, and other text from the commonest."""
        if [value.type for value in self.values] == ["bool"]:
            draws = {code: count for [code], count in found}
            return [([code], draws.get(code, 0)) for code in (0, 1)]
        # The engine's order is ascending, so only text needs sorting. The last column goes first.
        if all(value.type != "text" for value in self.values):
            return found
        for column, value in reversed(list(enumerate(self.values))):
            found = sorted(found, key=self._order_of(column, value, found))
        return found

    @staticmethod
    def _order_of(
        column: int, value: Measured, found: Distribution
    ) -> Callable[[tuple[list[int], int]], Any]:
        if value.type != "text":
            return lambda row: row[0][column]
        draws: Counter[int] = Counter()
        if value.measure != "best":
            for codes, count in found:
                draws[codes[column]] += count
        return lambda row: (-draws[row[0][column]], -row[0][column])


def _named(questions: object, parts: Sequence[str]) -> dict[str, str]:
    """Each question under the name of its column."""
    listed = named_texts(questions, "question")
    if not 0 < len(listed) <= _MOST_QUESTIONS:
        raise InputError(f'ask 1 to {_MOST_QUESTIONS} questions, such as "count(hearts) >= 3"')
    named = {
        name or ("value" if place == 1 else f"value_{place}"): text
        for place, (name, text) in enumerate(listed, start=1)
    }
    for name, text in listed:
        if name and text.isdecimal():
            raise InputError(
                f"{name}={text} only gives the number {text} a name; to compare, write "
                f'"count({name}) == {text}"'
            )
    if len({name.lower() for name in named}) < len(listed):
        _check_names(["value"], ["value"])
    _check_names(list(named), [*_EXACT_COLUMNS, *map(str.lower, parts)])
    return named


def _check_names(names: Sequence[str], taken: Collection[str]) -> None:
    for name in names:
        if name.lower() in taken or name[0] == "_":
            raise InputError(
                f"another column is called {name}; name the question differently, as my_{name}"
            )
