"""Checks that the definitions and pays which a user gave do what the user meant."""

from collections.abc import Collection
from typing import NamedTuple

from everyhand._base.errors import Field, Fix, InputError
from everyhand._base.wording import either
from everyhand._cards.pays import Pays
from everyhand._commands.game.view import amount
from everyhand._commands.solve.answering import Answers
from everyhand._commands.solve.asking import Game


class Changes(NamedTuple):
    defined: Collection[str]
    # Those of them that replace nothing, and so can be meant only for the script to read.
    added: Collection[str]
    pays: Pays

    def answers(self, game: Game) -> Answers:
        try:
            answers = Answers(game)
        except InputError as error:
            self._blame_own_definition(error)
            raise
        solver = answers.solver
        answers.notes += game.unused_notes(solver, self.defined)
        for name in self.added:
            if name in solver.unused_definitions:
                raise _unread(name, game, answers)
        if self.pays and not solver.uses_pays:
            raise InputError("the script never calls pays()", Fix("leave out {}", "pay"))
        if solver.subtracts_from_pays:
            answers.notes += [
                f"{name} pays {amount(float(pay))} with the stake included, "
                f"which is {amount(float(pay - 1))} to 1."
                for name, pay in self.pays
                if pay >= 1
            ]
        return answers

    def _blame_own_definition(self, error: InputError) -> None:
        """The script's line is not at fault, and the user has replaced the definition already."""
        field = error.field
        if field and field.option == "define" and field.name in self.defined:
            error.places = ()
            error.fixes = tuple(
                fix for fix in error.fixes if not (isinstance(fix, Fix) and fix.option == "define")
            )


def _unread(name: str, game: Game, answers: Answers) -> InputError:
    solver = answers.solver
    read = [own for own, _ in game.job.rules.define if own not in solver.unused_definitions]
    fix: str | Fix = f"it reads {either(read, 'and')}" if read else "leave it out"
    if name.lower() in map(str.lower, solver.choices):
        fix = Fix("to make that choice by a rule, use {}", "strategy")
    elif name.lower() in solver.compiled.checker.reader.assigned_names:
        fix = "that is a variable, so change its line in a copy of the script"
    return InputError(
        f"nothing in the script reads the definition {name}", fix, field=Field("define")
    )
