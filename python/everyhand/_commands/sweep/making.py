"""Makes the task for each combination of a plan, and checks the plan by making some."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from math import prod
from typing import Any

from everyhand._base.errors import InputError, MissingCardError, located
from everyhand._base.notes import Note, NoteKind, kind_of
from everyhand._base.values import choose, switch
from everyhand._base.work import METHODS, Method
from everyhand._cards.deck import Deck
from everyhand._cards.job import Job
from everyhand._cards.rules import SWITCH_DEFAULTS, SettledRules, option_name
from everyhand._commands.sweep.asking import compiled
from everyhand._commands.sweep.axes import Axis, Combination, crossed
from everyhand._commands.sweep.layout import Layout
from everyhand._commands.sweep.plan import SweepPlan
from everyhand._commands.sweep.tasks import Task
from everyhand._commands.sweep.wording import as_key
from everyhand._questions.planning import check_enumeration
from everyhand._questions.usual import UsualWork
from everyhand._sources.loaded import Loaded
from everyhand._sources.loading import load
from everyhand._sources.options import KEYS, SHAPE_FIELDS, load_with_options

SOURCE_KEYS = ("deck", *SHAPE_FIELDS, "debuffs")
_EDIT_KEYS = [key for key in KEYS if key not in (*SOURCE_KEYS, "script")]
# Whether these are valid does not depend on the other keys.
_INDEPENDENT = ("deck-seed", "name", *map(option_name, SWITCH_DEFAULTS))
_SEEDS_TRIED = 1_000


class TaskMaker:
    _source_keys: tuple[str, ...] = SOURCE_KEYS
    _combinations_checked = 10_000

    def __init__(self, plan: SweepPlan, threads: int) -> None:
        self._plan = plan
        self._threads = threads
        self._source = lru_cache(maxsize=64)(self._load)
        # That of the first task, which all others must share.
        self._layout: Layout | None = None

    @property
    def layout(self) -> Layout:
        return self._layout or Layout()

    def _load(self, varied: str) -> Loaded:
        plan = self._plan
        fixed = {key: plan.fixed[key] for key in SOURCE_KEYS if key in plan.fixed}
        loader = partial(load, folder=plan.folder)
        return load_with_options(fixed | json.loads(varied), loader, place=plan.place)

    def task(self, combination: Combination, number: int = 0) -> Task:
        options, place = self._options(combination), self._plan.place
        loaded = self._loaded(combination, options)
        deck, questions = loaded.deck, loaded.questions
        try:
            job = Job.of(deck, None, options.get("hold"))
        except InputError as error:
            raise error.found_in(place(_key_at_fault(deck))) from None
        with located(place("draw")):
            sizes = job.sizes(options.get("draw") if job.rules.deal else None)
        method = self._method(options)
        asked = compiled(job, sizes, questions, self._plan)
        self._check_layout(asked.layout)
        if not (job.is_asked or questions):
            # How long the usual count may take is settled now, and a question's only as it runs.
            self._check_cost(job, sizes, method)
            method = method._replace(force=True)
        tables = dict(zip(sizes, asked.fingerprints, strict=True))
        varied = self._plan.varied(combination)
        return Task(number, varied, job, tables, method, questions, (*deck.notes, *asked.notes))

    def _checked_task(self, combination: Combination) -> Task:
        """Raises for every mistake that shows before the work."""
        return self.task(combination)

    def _options(self, combination: Combination) -> dict[str, Any]:
        options = {**self._plan.fixed, **combination}
        if "define" in options:
            options["define"] = self._plan.definitions(combination)
        return options

    def _loaded(self, combination: Combination, options: Mapping[str, Any]) -> Loaded:
        varied = {key: combination[key] for key in self._source_keys if key in combination}
        source = self._source(json.dumps(varied))
        edits = {key: options[key] for key in _EDIT_KEYS if key in options}
        if not edits:
            return source
        plan, keys = self._plan, {"deck": source.as_deck(), **edits}
        return load_with_options(keys, load, place=plan.place, folder=plan.folder)

    def _method(self, options: Mapping[str, Any]) -> Method:
        place = self._plan.place
        with located(place("method")):
            name = choose("method", options.get("method", "auto"), METHODS)
        with located(place("verify")):
            verify = switch("verify", options.get("verify", False))
        with located(place("force")):
            force = switch("force", options.get("force", False))
        return Method(name, verify, force)

    def _check_cost(self, job: Job, sizes: Sequence[int], method: Method) -> None:
        if (method.verify or method.name == "enumerate") and not method.force:
            with located(self._plan.place("verify" if method.verify else "method")):
                check_enumeration(UsualWork(job, sizes), self._threads)

    def _check_layout(self, layout: Layout) -> None:
        self._layout = self._layout or layout
        if layout != self._layout:
            raise InputError(
                f"{self._plan.place('question')}: one job gives {self._layout} and another "
                f"{layout}, but a sweep has one set of columns; give varied questions the same "
                "names and types, or run a sweep for each"
            )

    def check(self) -> list[str]:
        """Raises for a value or a combination that cannot be counted. Returns the decks' notes."""
        first, *others = (self._with_any_seed(each).notes for each in self._samples())
        notes: list[str] = []
        for note in first:
            is_alike = kind_of(note) is not NoteKind.MATCH or all(note in each for each in others)
            notes.append(note if is_alike else Note(f"{note} (in the first job)", NoteKind.MATCH))
        notes += (note for each in others for note in each if kind_of(note) is not NoteKind.MATCH)
        return list(dict.fromkeys(notes))

    def _samples(self) -> Iterator[Combination]:
        """Every value once, and unless they are very many, all combinations that can clash."""
        axes = self._plan.axes
        first = next(crossed(axes))
        entangled = {key: axis for key, axis in axes.items() if key not in _INDEPENDENT}
        if prod(axis.size for axis in entangled.values()) > self._combinations_checked:
            entangled = {}
        yield from (first | combination for combination in crossed(entangled))
        for key, axis in axes.items():
            if key == "deck-seed":
                with located(self._plan.place(key)):
                    Deck.load("erratic", seed=axis.spans[-1][-1])
            elif key not in entangled:
                yield from (first | {key: value} for value in axis)

    def _with_any_seed(self, combination: Combination) -> Task:
        """An erratic deck may lack a card to remove or hold. That fails its job, not the file."""
        seeds = islice(self._plan.axes.get("deck-seed", Axis()), 1, _SEEDS_TRIED)
        errors = []
        for attempt in chain([combination], (combination | {"deck-seed": s} for s in seeds)):
            try:
                return self._checked_task(attempt)
            except InputError as error:
                errors.append(error)
                if not isinstance(error, MissingCardError):
                    break
        first = errors[0].reworded(as_key)
        if combination:
            which = f"in the job {self._plan.varied(combination)[:200]}"
            # With a span, the lines under the message are taken by the question and its marks.
            ending = f" ({which})" if first.span else f"\n{which}"
            first.problem, first.fixes = first.worded() + ending, ()
        raise first


def _key_at_fault(deck: Deck) -> str:
    """Which key kept a job from being made of this deck."""
    key = "order"
    try:
        SettledRules.of(deck.rules)
        key = "rules"
        Job.of(deck, None)
    except InputError:
        return key
    return "hold"
