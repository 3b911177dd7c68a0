"""Methods tried on many samples, in batches, so that a first result comes at once and the rest follow."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Ints
from core.chance import stream
from core.errors import Refusal
from core.estimates import Spread, Trial, gaps, trial
from core.resampling import Method, plan
from core.resampling_tasks import RIDGE
from pages.axis_ends import round_up
from pages.curve_data import script_values
from pages.resampling.problem import ClassProblem, Problem, is_regression, problem_notices, task_of
from ui.cache import memo
from ui.markup import script
from ui.numbers import number
from ui.settings import Settings
from ui.text import Texts

# Work is counted in cells (rounds × rows), and each sample costs at least `_OVERHEAD` of them.
_OVERHEAD = 20_000
_BATCH = 450_000
_MOST_WORK = 150_000_000
_BATCHES_AN_EFFORT = 8
# Its cost grows with the square of the rows, and here it is paid for every sample.
MOST_ROWS_FOR_LOO = 300


@dataclass(frozen=True)
class Experiment:
    """`methods` holds each method after its id, which names it in the CSV and the script."""

    problem: Problem
    methods: tuple[tuple[str, Method], ...]
    seed: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Setup:
    plans: dict[Method, Ints]
    refused: dict[Method, Refusal]
    batch_size: int
    most_samples: int


@memo
def _plan(problem: Problem, method: Method, seed: int) -> Ints:
    strata = task_of(problem).strata
    if method.kind == "loo" and len(strata) > MOST_ROWS_FOR_LOO:
        raise Refusal("loo_too_costly", limit=MOST_ROWS_FOR_LOO)
    return plan(method, strata, seed).astype(np.int8)


@memo
def setup_of(experiment: Experiment) -> Setup:
    """A method that cannot run is left out. If none can, the first one's refusal is raised."""
    plans, refused = {}, {}
    for _, method in experiment.methods:
        try:
            plans[method] = _plan(experiment.problem, method, experiment.seed)
        except Refusal as refusal:
            refused[method] = refusal
    if not plans:
        raise next(iter(refused.values()))
    work = _OVERHEAD + sum(counts.size for counts in plans.values())
    return Setup(
        plans=plans, refused=refused, batch_size=max(_BATCH // work, 1), most_samples=_MOST_WORK // work
    )


@memo
def _batch(experiment: Experiment, index: int) -> list[Trial]:
    setup = setup_of(experiment)
    plans, stratified = list(setup.plans.values()), [method.stratified for method in setup.plans]
    return [
        trial(
            experiment.problem.fresh(f"sample {i}"), plans, stratified, stream(experiment.seed, f"deal {i}")
        )
        for i in range(index * setup.batch_size, (index + 1) * setup.batch_size)
    ]


@dataclass(frozen=True, kw_only=True, eq=False)
class Outcome:
    """The samples so far. A method is missing where it gave no estimate, and `gaps` without the truth."""

    samples: int
    estimates: dict[Method, Spread]
    gaps: dict[Method, Spread]
    truth: Spread | None
    trials: list[Trial]

    @property
    def true_risk(self) -> float | None:
        return self.truth.mean if self.truth else None


@memo
def _outcome(experiment: Experiment, samples: int) -> Outcome:
    setup = setup_of(experiment)
    batches = (_batch(experiment, index) for index in range(math.ceil(samples / setup.batch_size)))
    trials = [each for batch in batches for each in batch][:samples]
    columns = list(enumerate(setup.plans))
    return Outcome(
        samples=samples,
        estimates={m: s for i, m in columns if (s := Spread.of(each.estimates[i] for each in trials))},
        gaps={method: spread for i, method in columns if (spread := gaps(trials, i))},
        truth=Spread.of(each.truth for each in trials),
        trials=trials,
    )


def simulate(experiment: Experiment, samples: int, effort: int) -> tuple[Outcome, float]:
    """The outcome that this effort reaches, and its share of the samples asked for."""
    setup = setup_of(experiment)
    wanted = min(samples, setup.most_samples)
    done = min(wanted, setup.batch_size * (1 + _BATCHES_AN_EFFORT * effort))
    outcome = _outcome(experiment, done)
    if not outcome.estimates and done == wanted:
        raise Refusal("no_round_scored")
    return outcome, done / wanted


def axis_end(experiment: Experiment, reach: float) -> float:
    """`reach` times a typical error. It comes from the first batch, so later ones leave the axis still."""
    first = _outcome(experiment, setup_of(experiment).batch_size)
    typical = [spread.mean for spread in first.estimates.values()] or [0.0]
    end = round_up(reach * max(float(np.median(typical)), first.truth.quantile(0.5) if first.truth else 0))
    return min(max(end, 0.2), 1) if isinstance(experiment.problem, ClassProblem) else end


def with_error(spread: Spread, *, signed: bool = False) -> str:
    """The mean and its Monte Carlo error, to the error's precision.

    >>> with_error(Spread(np.array([0.1, 0.16])), signed=True)
    '+0.13 ± 0.03'
    """
    error, sign = spread.standard_error, "+" * (signed and spread.mean > 0)
    if not error or error < 1e-9 * abs(spread.mean):
        return sign + number(spread.mean)
    if not 1e-6 < error < 1e4:
        return f"{sign}{number(spread.mean, 2)} ± {number(error, 1)}"
    decimals = max(-math.floor(math.log10(error)), 0)
    return f"{sign}{spread.mean:.{decimals}f} ± {error:.{decimals}f}".replace("-", "−")


def simulation_notices(experiment: Experiment, outcome: Outcome, samples: int, t: Texts) -> list[str]:
    setup = setup_of(experiment)
    kind = "fresh" if experiment.problem.has_fresh_samples else "redealt"
    return [
        t(f"notice.{kind}", samples=outcome.samples),
        *problem_notices(experiment.problem, t),
        *dict.fromkeys(t.refusal(refusal) for refusal in setup.refused.values()),
        *[t("notice.fewer_samples", samples=setup.most_samples)] * (setup.most_samples < samples),
    ]


def _runnable(experiment: Experiment) -> dict[str, Method]:
    return {name: method for name, method in experiment.methods if method in setup_of(experiment).plans}


def trial_columns(experiment: Experiment, outcome: Outcome) -> dict[str, list[float | None]]:
    """A row for each sample, for the CSV."""
    estimates = {
        name: [each.estimates[i] for each in outcome.trials] for i, name in enumerate(_runnable(experiment))
    }
    return {"true_risk": [each.truth for each in outcome.trials], **estimates}


def simulation_script(experiment: Experiment, samples: int, p: Settings, chosen: str | None = None) -> str:
    """It prints every method's spread, or more about the `chosen` one."""
    return script(
        "resampling_samples",
        p=p,
        methods=_runnable(experiment),
        chosen=chosen,
        n=len(task_of(experiment.problem).y),
        samples=min(samples, setup_of(experiment).most_samples),
        ridge=RIDGE,
        **(script_values(p) if is_regression(p) else {"source": None}),
    )
