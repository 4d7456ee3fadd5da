"""Chooses between the exact answer and a simulation, before the work starts."""

import math
from numbers import Real
from typing import NamedTuple

from everyhand import _core
from everyhand._base.errors import Fix, InputError, quoted
from everyhand._base.values import choose, read_seed, switch, whole_number
from everyhand._base.work import HOUR, HOURS_A_YEAR, Run, estimated, hours_on
from everyhand.holdem._commands.equity.spot import EquitySpot
from everyhand.holdem._estimates import BUDGET, Shares, default_trials, derived_seed

_SIMULATE = Fix("use {}", "method", "monte-carlo")
_NAMES = {name: name for name in ("auto", "exact", "monte-carlo")}
_MOST_TRIALS = 10**13
_FINEST, _COARSEST = 1e-6, 0.1
_PILOT_TRIALS = 100_000
# Known hands take at most milliseconds; this only divides up the progress bar.
_KNOWN_HANDS_SECONDS = 0.001


class EquityPlan(NamedTuple):
    # None for the exact answer.
    trials: int | None
    # Nominal, on one core.
    seconds: float


class EquityMethod(NamedTuple):
    name: str
    trials: int | None
    precision: float | None
    seed: int
    force: bool

    @classmethod
    def of(
        cls, name: str, trials: int | None, precision: float | str | None, seed: int, force: bool
    ) -> "EquityMethod":
        name = choose("method", name, _NAMES)
        if trials is not None and precision is not None:
            raise InputError("trials and precision each set the size of a simulation; give one")
        if name == "exact" and (trials is not None or precision is not None):
            unused = "precision" if trials is None else "trials"
            raise InputError(f"the exact method takes no {unused}", _SIMULATE)
        return cls(
            name,
            None if trials is None else whole_number("trials", trials, 1, _MOST_TRIALS),
            None if precision is None else _precision(precision),
            read_seed(seed),
            switch("force", force),
        )

    def plan(self, spot: EquitySpot, run: Run) -> EquityPlan:
        if self.name != "monte-carlo" and all(player.combos == 1 for player in spot.players):
            return EquityPlan(None, _KNOWN_HANDS_SECONDS)
        exact, trial = _core.holdem_costs(spot.for_engine(), run)
        if self.name == "exact" or (self.name == "auto" and exact <= BUDGET):
            fix = _SIMULATE if math.isfinite(trial) else "name fewer players"
            self._check_time("the exact answer", exact, run, fix)
            return EquityPlan(None, exact)
        if not math.isfinite(trial):
            fix = Fix("use {}", "method", "exact") if exact <= HOUR else "name fewer players"
            raise InputError(
                "these ranges share so many cards that they can hardly ever be dealt together, "
                "if at all",
                "widen one",
                fix,
            )
        trials = self.trials or self._enough_trials(spot, default_trials(trial), run)
        self._check_time(
            f"{trials:,} trials", trials * trial, run, "use fewer trials or a lower precision"
        )
        return EquityPlan(trials, trials * trial)

    def _enough_trials(self, spot: EquitySpot, usual: int, run: Run) -> int:
        if self.precision is None:
            return usual
        # A run that stopped once its own interval looked narrow would favour its luckier outcomes.
        trials, seed = min(_PILOT_TRIALS, usual), derived_seed(self.seed, "pilot")
        pilot = map(Shares._make, _core.holdem_simulate(spot.for_engine(), trials, seed, run))
        return max(shares.trials_for(self.precision, trials) for shares in pilot)

    def _check_time(self, work: str, seconds: float, run: Run, fix: str | Fix) -> None:
        hours = hours_on(run.threads, seconds)
        if hours > 1 and not self.force:
            raise InputError(f"{work} would take {_duration(hours)}", fix, Fix("add {}", "force"))


def _duration(hours: float) -> str:
    return "over a million years" if hours >= 1e6 * HOURS_A_YEAR else estimated(hours)


def _precision(value: object) -> float:
    try:
        if isinstance(value, str):
            text = value.strip()
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        else:
            number = float(value) if isinstance(value, Real) else math.nan
    except (ValueError, OverflowError):
        number = math.nan
    if not _FINEST <= round(number, 12) <= _COARSEST:
        raise InputError(
            f"precision must be from {_FINEST:f} to {_COARSEST}, written as 0.001 or 0.1%, "
            f"not {quoted(value)}"
        )
    return number
