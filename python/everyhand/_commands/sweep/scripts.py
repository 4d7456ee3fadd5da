"""Makes the tasks of a sweep that names a script."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from everyhand._base.errors import InputError, located
from everyhand._cards.pays import changed_pays, read_pays
from everyhand._commands.solve.asking import Game, read_strategy
from everyhand._commands.solve.loading import load_script, on_deck, redefined, refuse_copies_of_shoe
from everyhand._commands.sweep.axes import Combination
from everyhand._commands.sweep.layout import Layout
from everyhand._commands.sweep.making import SOURCE_KEYS, TaskMaker
from everyhand._commands.sweep.plan import MERGED_KEYS
from everyhand._commands.sweep.tasks import Task
from everyhand._sources.loaded import Loaded
from everyhand._sources.loading import load
from everyhand._sources.named import Shape
from everyhand._sources.options import load_with_options
from everyhand._sources.toml import with_script_placed

# Every script has this word, and no name of a file has it before a space or a bracket.
_STEPS = re.compile(r"\breturn[\s(]|\n")


class ScriptMaker(TaskMaker):
    _source_keys = (*SOURCE_KEYS, "script")
    # Compiling takes about as long as solving a small script, so each value is tried only once.
    _combinations_checked = 0

    @property
    def layout(self) -> Layout:
        return Layout(is_script=True)

    def _load(self, varied: str) -> Loaded:
        plan = self._plan
        keys = {key: plan.fixed[key] for key in self._source_keys if key in plan.fixed}
        keys |= json.loads(varied)
        script, folder = keys.pop("script"), plan.folder
        if "deck" not in keys:
            return load_with_options(
                keys,
                lambda _, shape: self._script(script, shape, folder),
                place=lambda key: plan.place("script" if key == "deck" else key),
            )
        with located(plan.place("script")):
            game = self._script(script, Shape(), folder)
        return load_with_options(
            keys, lambda deck, shape: on_deck(game, load(deck, shape, folder)), place=plan.place
        )

    def _script(self, value: Any, shape: Shape, folder: Path) -> Loaded:
        """The value is a bundled name, a file, or the steps themselves."""
        if not (isinstance(value, str) and _STEPS.search(value)):
            return load_script(value, shape, folder)
        plan, loaded = self._plan, load_script({"script": value, "name": "script"}, shape)
        if plan.path and "script" in plan.fixed:
            return with_script_placed(loaded, value, plan.text, plan.path)
        return loaded

    def task(self, combination: Combination, number: int = 0) -> Task:
        options = {**self._plan.fixed, **combination}
        game = self._game(combination, options)
        varied, method = self._plan.varied(combination), self._method(options)
        tables = {0: game.fingerprint()}
        return Task(number, varied, game.job, tables, method, (), game.job.deck.notes, game)

    def _checked_task(self, combination: Combination) -> Task:
        task, plan = self.task(combination), self._plan
        assert task.game
        given = [name for name, _ in plan.definitions(combination)]
        try:
            solver = task.game.solver()
            unused = task.game.unused_notes(solver, given)
        except InputError as error:
            key = error.field.option if error.field else None
            raise (error.found_in(plan.place(key)) if key in MERGED_KEYS else error) from None
        if ("pay" in plan.fixed or "pay" in combination) and not solver.uses_pays:
            raise InputError(f"{plan.place('pay')}: the script never calls pays(); take out pay")
        return task._replace(notes=(*task.notes, *solver.notes, *unused))

    def _game(self, combination: Combination, options: Mapping[str, Any]) -> Game:
        """What is varied goes on top of what is fixed, and that on top of the script's own."""
        plan = self._plan
        edits = {key: value for key, value in options.items() if key not in MERGED_KEYS}
        if "copies" in options and "deck" not in options:
            with located(plan.place("copies")):
                refuse_copies_of_shoe(options["script"])
        loaded, strategy = self._loaded(combination, edits), dict[str, str]()
        definitions = plan.definitions(combination)
        with located(plan.place("define")):
            loaded = redefined(loaded, definitions)
        for each in (plan.fixed, combination):
            with located(plan.place("strategy")):
                strategy.update(read_strategy(each.get("strategy")))
            with located(plan.place("pay")):
                pays = changed_pays(loaded.pays, read_pays(each.get("pay", ())))
            loaded = replace(loaded, pays=pays)
        with located(plan.place("pay" if "pay" in options else "script")):
            return Game.of(loaded, strategy=tuple(strategy.items()))
