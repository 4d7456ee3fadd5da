"""Checks the questions of `odds`, and makes rows of their answers."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from everyhand._base.errors import Error, Field, InputError
from everyhand._base.work import Method, Run
from everyhand._cards.job import Job
from everyhand._cards.naming import named_texts
from everyhand._commands.count.api import count_job
from everyhand._commands.odds.rows import Answer, OddsRow
from everyhand._commands.odds.table import OddsTable
from everyhand._questions.solving import Distribution, Inquiry
from everyhand._tables.columns import INT64_LIMIT, declared_types, stored_types

_MOST_QUESTIONS = 32
# What a row takes until it has been printed or stored, and each of its answers.
_ROW_BYTES, _ANSWER_BYTES = 1_000, 200
NULLS_NOTE = (
    "Where the total reaches 2^63, count and total are null in Parquet; "
    "use count_exact and total_exact."
)


class Questions:
    """The questions of one job, compiled."""

    def __init__(self, job: Job, sizes: Sequence[int], questions: object) -> None:
        job.rules.refuse("odds", "order rarity")
        self.texts = _named(questions, [name for name, _ in job.rules.deal])
        self.job = replace(job, is_asked=True)
        self.inquiry = Inquiry(self.job, sizes)
        self.inquiry.checker.name_categories()
        is_alone = len(self.texts) == 1
        self._values = [
            self.inquiry.checker.question(text, Field("question", name, "" if is_alone else name))
            for name, text in self.texts.items()
        ]
        self._decoders = [cache(partial(self.inquiry.answer, value)) for value in self._values]
        self.ids = [value.id for value in self._values]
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
        examples: dict[int, list[str]] | None = None,
    ) -> OddsTable:
        """`examples` has, by size, a cell for each outcome in the engine's order."""
        found, used = self._solve(sizes, method, run)
        outcomes = sum(len(distribution) for [distribution] in found)
        if outcomes * (_ROW_BYTES + _ANSWER_BYTES * len(self.ids)) > run.max_memory:
            raise Error(
                f"a table of {outcomes:,} outcomes needs {run.more_memory}, or ask for fewer: "
                "compare a number, or round it with //"
            )
        rows = [
            row
            for size, [distribution] in zip(sizes, found, strict=True)
            for row in self._rows(size, distribution, (examples or {}).get(size))
        ]
        notes = [*self.job.deck.notes, *self.inquiry.notes(self.ids)]
        if method.verify:
            notes.append("Both methods agree.")
        if any(row.total >= INT64_LIMIT for row in rows):
            notes.append(NULLS_NOTE)
        return OddsTable(rows, method=used, notes=notes)

    def _solve(
        self, sizes: Sequence[int], method: Method, run: Run
    ) -> tuple[list[list[Distribution]], str]:
        """`best` alone is what the kernels of `count` are tuned for."""
        rules, is_best = self.job.rules, [value.measure for value in self._values] == ["best"]
        if not is_best or rules.has_questions or method.name != "auto" or method.verify:
            return self.inquiry.solve([self.ids], sizes, method, run)
        rows = count_job(self.job, sizes, method, run)
        codes = {str(category): -1 - place for place, category in enumerate(rules.order)}
        found = (
            [([codes[row.category]], row.count) for row in rows if row.draw == size and row.count]
            for size in sizes
        )
        # In the engine's order, which the examples have.
        return [[sorted(distribution)] for distribution in found], rows.method

    def _rows(self, size: int, found: Distribution, examples: list[str] | None) -> list[OddsRow]:
        job, total, fingerprint = self.job, sum(count for _, count in found), self.fingerprint(size)
        if len(found) == 1 and [value.type for value in self._values] == ["bool"]:
            [([code], _)] = found
            found = [*found, ([1 - code], 0)]
            examples = examples and [*examples, "[]"]
        return [
            OddsRow(
                draw=size,
                count=found[at][1],
                total=total,
                probability=found[at][1] / total,
                examples=examples[at] if examples else None,
                questions=self.text,
                job=fingerprint,
                deck=job.deck.name,
                cards=job.printed_cards,
                deck_seed=job.deck.seed,
                varied=None,
                deck_size=len(job.pile),
                held=job.printed_held,
                rules=job.rules.text,
                _answers=tuple(self.answers(found[at][0]).items()),
            )
            for at in self._order(found)
        ]

    def _order(self, found: Distribution) -> list[int]:
        """Numbers go up, categories go from the strongest, and other text from the commonest."""
        keys: list[list[object]] = [[] for _ in found]
        for column, value in enumerate(self._values):
            draws: dict[int, int] = {}
            for codes, count in found:
                draws[codes[column]] = draws.get(codes[column], 0) + count
            for key, (codes, _) in zip(keys, found, strict=True):
                code = codes[column]
                commonness = 0 if value.measure == "best" else draws[code]
                key.append((-commonness, -code) if value.type == "text" else code)
        return sorted(range(len(found)), key=keys.__getitem__)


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
    taken = {*stored_types(declared_types(OddsRow)), *map(str.lower, parts)}
    clash = next((name for name in named if name.lower() in taken or name[0] == "_"), None)
    if clash or len({name.lower() for name in named}) < len(listed):
        name = clash or "value"
        raise InputError(
            f"another column is called {name}; name the question differently, as my_{name}"
        )
    return named
