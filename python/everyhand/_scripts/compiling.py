"""Compiles a script with all that is asked of it."""

from collections.abc import Sequence

from everyhand import _core
from everyhand._base.errors import Field, InputError, quoted
from everyhand._base.values import near_miss
from everyhand._base.wording import either
from everyhand._cards.job import Job
from everyhand._cards.pays import Pays
from everyhand._cards.script import Script
from everyhand._questions.checking import GIVEN
from everyhand._questions.values import Measured
from everyhand._scripts import slips
from everyhand._scripts.expressions import ExpressionCompiler, OptionText
from everyhand._scripts.hiding import with_reveals
from everyhand._scripts.outline import outline_of
from everyhand._scripts.statements import Graph, rule_field
from everyhand._scripts.steps import Choose, reachable

Pairs = Sequence[tuple[str, str]]

# Each pass but the last widens a variable, or finds more of its values.
_MOST_PASSES = 200


class Compiled:
    """`labels` are asked when a game ends, or with a `chart` at that choice."""

    def __init__(
        self,
        job: Job,
        script: Script,
        *,
        pays: Pays = (),
        by: Pairs = (),
        strategy: Pairs = (),
        chart: str | None = None,
    ) -> None:
        self.job, self.outline = job, outline_of(script)
        mentions = [text for _, text in (*job.rules.define, *job.rules.categories, *by, *strategy)]
        mentions.append(job.rules.given)
        expressions = ExpressionCompiler(job, self.outline, dict(pays), mentions)
        self.checker = expressions.checker
        graph, self.labels = self._graph(expressions, by, strategy, chart)
        choices = [step for step in graph.steps if isinstance(step, Choose)]
        self.choices = list({step.name.lower(): step.name for step in choices}.values())
        for name, _ in strategy:
            self._check_choice(name, "strategy")
        if chart is not None:
            self._check_choice(chart, "chart")
            self.labels = next(step.labels for step in choices if step.labels is not None)
        for name, text in strategy:
            slips.refuse_other_order(self.outline, self.checker.parsed(text, rule_field(name))[0])
        asked = expressions.reader.categories_asked
        self.notes = list(slips.short_hand_notes(self.outline, job.rules, asked))
        self.unused_definitions = self.checker.unused_definitions()
        self.steps = reachable(with_reveals(reachable(graph.steps), self.outline))
        slips.refuse_misspelt_parts(self.outline, self.steps)
        slips.refuse_misspelt_variables(self.outline, mentions)
        slips.refuse_dead_lines(self.outline)
        question, slots = self.checker.program.compiled([]), expressions.reader.variables.slots
        self.engine = _core.Script(question, len(self.outline.parts), slots, self.steps)

    def _graph(
        self, expressions: ExpressionCompiler, by: Pairs, strategy: Pairs, chart: str | None
    ) -> tuple[Graph, list[Measured]]:
        """With the labels of a game's end. The script is read until its variables settle."""
        questions = [OptionText(text, Field("by", name, f"by {name}")) for name, text in by]
        rules = {name.lower(): text for name, text in strategy}
        charted = None if chart is None else (chart.lower(), questions)
        condition = self.job.rules.given
        for _ in range(_MOST_PASSES):
            expressions.start_again()
            graph = Graph(self.outline, expressions, rules, charted)
            labels = [] if charted else list(map(expressions.label, questions))
            given = expressions.test(OptionText(condition, GIVEN)) if condition else None
            if expressions.reader.variables.are_settled:
                graph.finish(given, labels)
                return graph, [label.value for label in labels]
        raise InputError("the script's variables depend on each other too much; simplify it")

    def _check_choice(self, name: str, option: str) -> None:
        if name.lower() in map(str.lower, self.choices):
            return
        guess = near_miss(name, self.choices)
        fix = f"choose {either(self.choices)}" if self.choices else "it has no choose at all"
        fix = f"did you mean {guess}?" if guess else fix
        raise InputError(f"the script has no choice {quoted(name)}; {fix}", field=Field(option))
