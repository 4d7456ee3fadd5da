"""Turns a script's statements into a graph of steps."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, NoReturn

from everyhand._base.errors import Field, InputError
from everyhand._base.values import near_miss
from everyhand._questions.operators import OPERATORS
from everyhand._questions.values import Measured
from everyhand._scripts.expressions import Expression, ExpressionCompiler, OptionText
from everyhand._scripts.outline import Node, Outline, is_elif, name_called
from everyhand._scripts.steps import (
    DECK,
    Assign,
    Branch,
    Choose,
    Deal,
    Fail,
    Move,
    Pick,
    Redeal,
    Return,
    Step,
)
from everyhand._scripts.variables import whole_divisor

MAX_OPTIONS = 100
# A short loop is written out, so that its last deal can be known to be the last.
_MOST_UNROLLED = 12
_MOST_STEPS_UNROLLED = 400
_MOST_LISTED_VALUES = 400
_USAGE = {
    "deal": "deal(hand=7), or deal(hand=7, until=QUESTION)",
    "move": "move(TEST, to=PART), with n= for some of the cards",
    "pick": "pick(TEST, to=PART, n=1), or with up_to= in place of n=",
}

# A step, and which of its `next` is still to be set.
End = tuple[Step, int]


class Loop(NamedTuple):
    breaks: list[End]
    continues: list[End]


def rule_field(name: str) -> Field:
    return Field("strategy", name, f"strategy {name}")


class Graph:
    """Steps are added in the order of the text. Each joins the loose ends of those before it."""

    def __init__(
        self,
        outline: Outline,
        expressions: ExpressionCompiler,
        rules: Mapping[str, str],
        chart: tuple[str, Sequence[OptionText]] | None,
    ) -> None:
        self._outline, self._read, self._rules, self._chart = outline, expressions, rules, chart
        self._program, self._variables = expressions.program, expressions.reader.variables
        self.steps: list[Step] = []
        self._ends: list[End] = []
        self._loops: list[Loop] = []
        body = outline.tree.body
        self._add(Assign([], node=body[0]))
        self._block(body)
        problem = "a game can end after this without a result; end the script with a return"
        self._add(Fail(outline.placed(InputError(problem), body[-1]), node=body[-1]), exits=0)

    def _add(self, step: Step, *uses: Expression, exits: int = 1) -> None:
        for guard in (guard for read in uses for guard in read.guards):
            reads = [parts for read in uses for parts in read.reads]
            otherwise = self._branch(Branch(guard.test, node=step.node, reads=reads))
            self._add(Fail(guard.error, node=step.node), exits=0)
            self._ends = otherwise
        step.reads += [parts for read in uses for parts in read.reads]
        self._jump(len(self.steps))
        self.steps.append(step)
        step.next = [0] * exits
        self._ends = [(step, index) for index in range(exits)]

    def _jump(self, target: int) -> None:
        for step, index in self._taken_ends():
            step.next[index] = target

    def _taken_ends(self) -> list[End]:
        ends, self._ends = self._ends, []
        return ends

    def _branch(self, step: Branch, *uses: Expression) -> list[End]:
        """Goes on where the test holds, and gives the ends where it does not."""
        match self._program.exprs[step.test]:
            case ("constant", holds) if not any(read.guards for read in uses):
                return [] if holds else self._taken_ends()
        self._add(step, *uses, exits=2)
        return [self._ends.pop()]

    def _test(self, node: ast.expr) -> list[End]:
        test = self._read.test(node)
        return self._branch(Branch(test.value.id, node=node), test)

    def _block(self, statements: Iterable[ast.stmt]) -> None:
        for statement in statements:
            with self._outline.at(statement):
                self._statement(statement)

    def _statement(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Expr(value=ast.Call() as call):
                self._call(call)
            case ast.Assign(targets=[target], value=ast.Call() as call) if (
                name_called(call) == "choose"
            ):
                self._choose(statement, self._target(target), call)
            case ast.Assign(targets=[target], value=value):
                self._assign(statement, self._target(target), self._read.value(value))
            case ast.Assign():
                raise InputError("a line sets one variable; give each its own line")
            case ast.AugAssign():
                self._change(statement)
            case ast.If():
                self._if(statement)
            case ast.While():
                self._while(statement)
            case ast.For():
                self._for(statement)
            case ast.Break() | ast.Continue() if not self._loops:
                raise InputError("this belongs in a for or a while; to end the game, use return")
            case ast.Break():
                self._loops[-1].breaks.extend(self._taken_ends())
            case ast.Continue():
                self._loops[-1].continues.extend(self._taken_ends())
            case ast.Return(value=ast.expr() as value):
                result = self._read.result(value)
                divisor = whole_divisor(self._program, result.value)
                self._add(Return(result.value.id, divisor, node=statement), result, exits=0)
            case ast.Return():
                raise InputError("return needs the game's result, as in return 0")
            case ast.Pass() | ast.Expr(value=ast.Constant(value=str())):
                pass
            case ast.Expr():
                raise InputError("this value is not used; return it, or set a variable with =")
            case _:
                raise InputError(
                    "scripts have no such statement; they have deal, move, pick, choose, =, if, "
                    "for, while and return"
                )

    def _target(self, node: ast.expr) -> str:
        if not isinstance(node, ast.Name):
            self._outline.fail(node, "a variable has a plain name; set one on each line")
        if self._outline.part_named(node.id) is not None:
            self._outline.fail(node, f"{node.id} is a part; give the variable another name")
        return node.id

    def _assign(self, node: ast.stmt | ast.expr, name: str, read: Expression) -> None:
        values = self._variables.assigned(name, read.value)
        is_fraction = self._variables.all[name.lower()].is_fraction
        self._add(Assign(values, is_fraction, node=node), read)

    def _constant(self, number: int) -> Expression:
        return Expression(Measured(self._program.constant(number), "number"), [], [])

    def _kept(self, node: ast.expr, read: Expression) -> Expression:
        """The value as it is now, whatever changes later."""
        if self._program.value_of(read.value.id) is not None and not read.guards:
            return self._constant(self._program.value_of(read.value.id) or 0)
        name = f"{node.lineno}:{node.col_offset}"
        self._assign(node, name, read)
        return Expression(self._variables.value(name), [], [])

    def _change(self, statement: ast.AugAssign) -> None:
        name = self._target(statement.target)
        if name.lower() not in self._variables.visible:
            self._outline.fail(statement.target, f"{name} has no value yet; set it first with =")
        if type(statement.op) not in OPERATORS:
            raise InputError("scripts lack this operator; use += -= *= /= //= or %=")
        operator = OPERATORS[type(statement.op)]
        self._assign(statement, name, self._read.changed(statement, name.lower(), operator))

    def _choose(self, statement: ast.Assign, name: str, call: ast.Call) -> None:
        if call.keywords or not 1 <= len(call.args) <= MAX_OPTIONS:
            problem = f'choose takes up to {MAX_OPTIONS} options, as in choose("fold", "call")'
            self._outline.fail(call, problem)
        for span in filter(_is_range, call.args):
            self._outline.fail(span, "choose takes no range; list them all, as in choose(1, 2, 3)")
        options = [self._read.value(option) for option in call.args]
        values, uses = [option.value for option in options], list(options)
        if any(value.type == "strength" for value in values):
            self._outline.fail(call, "an option is a number, true or false, or text")
        if len({value.type == "text" for value in values}) > 1:
            self._outline.fail(call, "these options mix text and numbers; use one kind for all")
        rule = labels = None
        if name.lower() in self._rules:
            text = OptionText(self._rules[name.lower()], rule_field(name))
            uses.append(self._read.rule(text, statement, values))
            rule = uses[-1].value.id
        if self._chart and self._chart[0] == name.lower():
            asked = [self._read.label(text, statement) for text in self._chart[1]]
            labels = [label.value for label in asked]
            uses += asked
        answers = list(map(self._read.reader.arithmetic.as_answer, values))
        self._add(Choose(name, answers, rule, labels, node=statement), *uses, exits=len(options))
        ends = []
        for end, option in zip(self._taken_ends(), options, strict=True):
            self._ends = [end]
            self._assign(statement, name, option._replace(guards=[]))
            ends += self._ends
        self._ends = ends

    def _if(self, statement: ast.If) -> None:
        """In a loop, since a long chain of `elif` would recurse too deep."""
        ends: list[End] = []
        rest: Sequence[ast.stmt] = [statement]
        while is_elif(rest) and isinstance(branch := rest[0], ast.If):
            otherwise = self._test(branch.test)
            self._block(branch.body)
            ends += self._ends
            self._ends, rest = otherwise, branch.orelse
        self._block(rest)
        self._ends += ends

    def _repeat(self, statement: ast.For | ast.While, loop: Loop) -> None:
        self._loops.append(loop)
        self._block(statement.body)
        self._loops.pop()
        self._ends += loop.continues
        loop.continues.clear()

    def _loop(self, statement: ast.For | ast.While, head: Callable[[], list[End]]) -> None:
        """`head` starts each round, and gives the ends at which there is none."""
        loop, start = Loop([], []), len(self.steps)
        self._add(Assign([], node=statement))
        finished = head()
        self._repeat(statement, loop)
        self._jump(start)
        self._ends = finished
        self._block(statement.orelse)
        self._ends += loop.breaks

    def _while(self, statement: ast.While) -> None:
        self._loop(statement, lambda: self._test(statement.test))

    def _for(self, statement: ast.For) -> None:
        name, call = self._target(statement.target), statement.iter
        is_range = isinstance(call, ast.Call) and name_called(call) == "range"
        if (
            not isinstance(call, ast.Call)
            or not is_range
            or call.keywords
            or not 1 <= len(call.args) <= 3
        ):
            self._outline.fail(call, "a for goes over a range, as in range(4) or range(1, 5)")
        ends = [self._kept(end, self._read.whole_number(end)) for end in call.args]
        if len(ends) == 1:
            ends.insert(0, self._constant(0))
        first, last, stride = [*ends, self._constant(1)][:3]
        start, stop, step = (self._program.value_of(end.value.id) for end in (first, last, stride))
        if not step:
            self._outline.fail(call, "the step of a range is a plain number other than 0")
        numbers = None if start is None or stop is None else range(start, stop, step)
        if numbers and not numbers[_MOST_UNROLLED:] and len(self.steps) < _MOST_STEPS_UNROLLED:
            self._unrolled(statement, name, numbers)
            return
        counter = f"{statement.lineno}:for"
        self._assign(statement, counter, first)

        def head() -> list[End]:
            value, program = self._variables.value(counter), self._program
            pair = (value.id, last.value.id) if step > 0 else (last.value.id, value.id)
            finished = self._branch(Branch(program.apply("<", *pair), node=call))
            self._assign(statement, name, Expression(value, [], []))
            following = Measured(program.apply("+", value.id, stride.value.id), "number")
            self._assign(statement, counter, Expression(following, [], []))
            if numbers and not numbers[_MOST_LISTED_VALUES:]:
                self._variables.limit(counter, numbers)
            return finished

        self._loop(statement, head)

    def _unrolled(self, statement: ast.For, name: str, numbers: range) -> None:
        loop = Loop([], [])
        for number in numbers:
            self._assign(statement, name, self._constant(number))
            self._repeat(statement, loop)
        self._block(statement.orelse)
        self._ends += loop.breaks

    def _call(self, call: ast.Call) -> None:
        name = name_called(call) or ""
        options = {(keyword.arg or "**").lower(): keyword for keyword in call.keywords}
        if name == "choose":
            self._outline.fail(call, "a choice needs a name, as in act = choose(1, 2)")
        if name not in _USAGE:
            guess = "deal" if name == "draw" else near_miss(name, _USAGE)
            fix = f"did you mean {guess}?" if guess else "to use a value, return it or name it"
            self._outline.fail(call.func, f"only deal, move and pick stand alone on a line; {fix}")
        if len(options) < len(call.keywords) or "**" in options:
            self._misused(call, name)
        if name == "deal":
            self._deal(call, options)
        else:
            self._move(call, name, options)

    def _misused(self, node: Node, name: str) -> NoReturn:
        self._outline.fail(node, f"this {name} is not understood; write {_USAGE[name]}")

    def _deal(self, call: ast.Call, options: dict[str, ast.keyword]) -> None:
        until = options.pop("until", None)
        if call.args or not options:
            self._misused(call, "deal")
        counts: dict[int, Expression] = {}
        for name, keyword in options.items():
            part = self._outline.part_named(name)
            if part == DECK or part is None:
                self._outline.fail(keyword, "cards are dealt from the deck; name another part")
            count = self._read.whole_number(keyword.value)
            # No deal may change the size of a later one, nor may a redeal.
            is_alone = len(options) == 1 and not until
            is_constant = self._program.value_of(count.value.id) is not None
            counts[part] = (
                count if is_alone and not is_constant else self._kept(keyword.value, count)
            )
        for place, (part, count) in enumerate(counts.items()):
            may_shuffle = bool(until) and place == 0
            self._add(Deal(part, count.value.id, may_shuffle, node=call), count)
        if until:
            test = self._read.test(until.value)
            parts_read = frozenset().union(*test.reads)
            parts = [part for part in counts if part in parts_read or DECK in parts_read]
            # Its guards ask only about variables.
            guards = test._replace(reads=[])
            self._add(Redeal(parts, test.value.id, node=call, reads=list(test.reads)), guards)

    def _move(self, call: ast.Call, name: str, options: dict[str, ast.keyword]) -> None:
        target, size = options.pop("to", None), options.pop("n", None)
        may_take_fewer = name == "pick" and size is None
        if may_take_fewer:
            size = options.pop("up_to", None)
        if len(call.args) != 1 or target is None or (name == "pick" and size is None) or options:
            self._misused(next(iter(options.values()), call), name)
        to = (
            self._outline.part_named(target.value.id)
            if isinstance(target.value, ast.Name)
            else None
        )
        if to is None:
            self._outline.fail(target.value, "name one part here, without quotes")
        cards = self._read.cards(call.args[0])
        uses = [cards] if size is None else [cards, self._read.whole_number(size.value)]
        count = uses[1].value.id if size else None
        if name == "pick" and count is not None:
            self._add(Pick(cards.value.id, to, count, may_take_fewer, node=call), *uses)
        else:
            sources = frozenset().union(*cards.reads)
            self._add(Move(cards.value.id, to, count, sources, node=call), *uses)

    def finish(self, given: Expression | None, labels: Sequence[Expression]) -> None:
        """Has each return ask the condition and the labels."""
        uses = [*labels, *([given] if given else [])]
        for index, step in enumerate(list(self.steps)):
            if isinstance(step, Return):
                step.given = given.value.id if given else self._program.constant(1)
                step.labels = [label.value.id for label in labels]
                self.steps[index] = passage = Assign([], node=step.node, next=[0])
                self._ends = [(passage, 0)]
                self._add(step, *uses, exits=0)


def _is_range(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(ast.Constant(int(low)), ast.Sub(), ast.Constant(int(high))):
            return low < high
    return name_called(node) == "range"
