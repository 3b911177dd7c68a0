"""The main functions of `core` at their usual size and ten times that, and the sweep beside scikit-learn."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from statistics import median
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, validation_curve
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures

from benchmarks.report import Findings, Table, Target, figure, slowest_first
from occamlab.core import comparison, hypotheses, metrics, polynomial, regularization, resampling
from occamlab.core.arrays import Floats, Ints
from occamlab.core.comparison import power
from occamlab.core.generalisation import bias_variance, learning_curve
from occamlab.core.generalisation.curves import Population
from occamlab.core.hypotheses import pac
from occamlab.core.paradigms import gridworld
from occamlab.core.resampling import estimates
from occamlab.core.resampling.tasks import Classification

SINE = Population(function="sine", noise=0.3)
MAX_DEGREE, FOLDS = 15, 10
SWEEP_TARGETS = {50: 600, 2000: 300, 40_000: 80}
AGREEMENT = 1e-6
"""scikit-learn solves in powers of x, so its own last digits are rounding. The tests hold ours to more."""
BATCH_SECONDS = 0.05


@dataclass(frozen=True)
class Case:
    name: str
    unit: str
    usual: int
    prepare: Callable[[int], Callable[[], object]]
    """Makes the input of a size, and returns the call to time. That must read whatever is computed lazily."""


def seconds(call: Callable[[], object]) -> float:
    """The mean over as many calls as fill a short batch."""
    calls, began = 0, time.perf_counter()
    while not calls or time.perf_counter() - began < BATCH_SECONDS:
        call()
        calls += 1
    return (time.perf_counter() - began) / calls


def run(options: Namespace) -> Findings:
    yield from _sweeps(options.rounds)
    rows = []
    for case in cases() if options.thorough else ():
        calls = [case.prepare(case.usual), case.prepare(10 * case.usual)]
        calls[0]()  # loads what it imports
        usual, tenfold = (1000 * median(seconds(call) for _ in range(options.rounds)) for call in calls)
        rows.append((f"`{case.name}`", f"{case.usual:,} {case.unit}", usual, tenfold))
    if rows:
        yield Table(
            "Core functions", ("Function", "Usual size", "ms", "ms at ten times"), slowest_first(rows, 2)
        )


def our_sweep(x: Floats, y: Floats, folds: Ints) -> Floats:
    """Also reads the training errors, as `validation_curve` computes some too."""
    found = attrgetter("train_mse", "cv_mse")(polynomial.sweep(x, y, MAX_DEGREE, folds))
    return np.array(found[1])


def their_sweep(x: Floats, y: Floats, folds: Ints) -> Floats:
    """The stock app's model, with no singular value cut off, so that both solve the same problem.

    With folds of one size, the mean of their errors is the error over all rows.
    """
    _, scores = validation_curve(
        Pipeline([("poly", PolynomialFeatures()), ("ols", LinearRegression(tol=0))]),
        x[:, None],
        y,
        param_name="poly__degree",
        param_range=range(MAX_DEGREE + 1),
        cv=PredefinedSplit(folds),
        scoring="neg_mean_squared_error",
    )
    return np.asarray(-scores.mean(axis=1))


def _sweeps(rounds: int) -> Findings:
    rows = []
    for n, wanted in sorted(SWEEP_TARGETS.items(), reverse=True):
        data = (*_sample(n), np.arange(n) % FOLDS)
        difference = float(np.abs(our_sweep(*data) / their_sweep(*data) - 1).max())
        pairs = [
            [seconds(partial(sweep, *data)) for sweep in (our_sweep, their_sweep)] for _ in range(rounds)
        ]
        ours, theirs = 1000 * np.median(pairs, axis=0)
        ratio = float(theirs / ours)
        rows.append((n, float(ours), float(theirs), ratio, f"{difference:.0e}"))
        yield (
            Target(
                f"`polynomial.sweep`, {n:,} rows",
                f"{wanted}× `validation_curve`, with the same errors",
                f"{figure(ratio)}×, differing by {difference:.0e}",
                ratio >= wanted and difference < AGREEMENT,
            )
        )
    columns = ("Rows", "`sweep` ms", "`validation_curve` ms", "Times faster", "Largest relative difference")
    yield Table(f"Degrees 0–{MAX_DEGREE} with {FOLDS} folds", columns, rows)


def cases() -> Iterator[Case]:
    yield Case(
        "polynomial.fit", "rows", 30, partial(_on_sample, lambda x, y: polynomial.fit(x, y, 9).coefficients)
    )
    yield Case("polynomial.sweep", "rows", 30, partial(_on_sample, _every_error))
    for loss in ("squared", "absolute"):
        for penalty in ("l0", "l1", "l2"):
            solve = partial(_minimise, loss=loss, penalty=penalty)
            yield Case(f"regularization.minimise {loss} {penalty}", "rows", 30, partial(_on_sample, solve))
    yield Case("metrics.Confusion", "cases a cell", 100, lambda n: partial(_every_metric, n))
    yield Case("metrics.auc", "rows", 1000, partial(_on_sample, lambda x, y: metrics.auc(y > 0, x)))
    yield Case("hypotheses.Conjunctions.version_space", "examples", 17, _version_space)
    yield Case(
        "comparison.mcnemar", "disagreements", 40, lambda n: _p(comparison.mcnemar, n // 4, n - n // 4)
    )
    yield Case("comparison.paired_t", "folds", 10, lambda n: _p(comparison.paired_t, *_errors(2, n)))
    yield Case("comparison.five_by_two", "test", 1, _five_by_two)
    yield Case("comparison.friedman", "data sets", 10, lambda n: _p(comparison.friedman, _errors(n, 4)))
    yield Case("bias_variance.by_degree", "samples", 1000, lambda n: partial(_decompose, n))
    yield Case("learning_curve.simulated", "rows at most", 200, _learning_curve)
    yield Case("estimates.trial", "rows, 10 folds", 100, _trial)
    yield Case("power.simulate", "trials", 100, _power)
    yield Case("pac.closest_gaps", "runs", 1000, lambda n: partial(pac.closest_gaps, n, _random()))
    yield Case("gridworld.q_learning", "episodes", 200, _q_learning)


def _random() -> np.random.Generator:
    return np.random.default_rng(0)


def _sample(n: int) -> tuple[Floats, Floats]:
    return SINE.draw(n, 0, even=False)


def _errors(*shape: int) -> Floats:
    return _random().uniform(0.1, 0.3, shape)


def _on_sample(function: Callable[[Floats, Floats], object], n: int) -> Callable[[], object]:
    return partial(function, *_sample(n))


def _p(test: Callable[..., Any], *arguments: object) -> Callable[[], object]:
    return lambda: test(*arguments).p_value


def _every_error(x: Floats, y: Floats) -> object:
    return attrgetter("train_mse", "loo_mse", "cv_mse")(polynomial.sweep(x, y, 20, np.arange(len(x)) % FOLDS))


def _minimise(x: Floats, y: Floats, **objective: Any) -> object:
    return regularization.minimise(x[:, None] ** np.arange(1, 7), y, lam=0.01, **objective).weights


def _every_metric(n: int) -> object:
    counts = metrics.Confusion(tp=n, fp=n, fn=n, tn=n)
    return counts.accuracy, counts.error, counts.precision, counts.recall, counts.f_beta(2)


def _version_space(n: int) -> Callable[[], object]:
    """Six attributes, as in the watermelon table."""
    rows = [tuple(row) for row in _random().integers(3, size=(n, 6)).tolist()]
    labels = [row[0] == 0 for row in rows]
    return lambda: len(hypotheses.Conjunctions([range(3)] * 6).version_space(rows, labels))


def _five_by_two(n: int) -> Callable[[], object]:
    """The test has one size, so the larger case is ten of them."""
    differences = _errors(n, 5, 2)
    return lambda: [comparison.five_by_two(each).p_value for each in differences]


def _decompose(n: int) -> object:
    samples = bias_variance.draw(SINE, n=20, pairs=n // 2, even=False, seed=0)
    return bias_variance.by_degree(samples, 0).decompose(SINE)


def _learning_curve(n: int) -> Callable[[], object]:
    return partial(learning_curve.simulated, SINE, 20, largest=n, even=False, seed=0)


def _trial(n: int) -> Callable[[], object]:
    task = Classification.draw(n, n // 2, 2.0, 0)
    plan = resampling.plan(resampling.Method(kind="kfold"), task.strata, 0)
    return partial(estimates.trial, task, [plan], [False], _random())


def _power(n: int) -> Callable[[], object]:
    return partial(power.simulate, np.linspace(0, 0.1, 5), n=100, repeats=1, trials=n, seed=0)


def _q_learning(n: int) -> Callable[[], object]:
    world = gridworld.World(("..#..T", "......", "S...x.", "...c.."))
    return partial(gridworld.q_learning, world, episodes=n, epsilon=0.3, rate=0.5, gamma=0.9, seed=0)
