"""Training and generalisation error against the number of training points, for every degree."""

from dataclasses import dataclass

import numpy as np

from .. import polynomial
from ..arrays import Floats, Ints
from ..chance import stream
from ..polynomial.basis import orthonormal_basis
from .curves import NODES, Population

# Random x needs a basis for each sample, so samples share their x in groups and redraw only the noise.
_GROUPS, _SAMPLES_IN_GROUP = 5, 8
_SIZES = 14
# Splits are for steadying small samples. Together they take about this many rows.
_MOST_SPLITS, _ROWS_IN_ALL_SPLITS = 7, 20_000


@dataclass(frozen=True, kw_only=True, eq=False)
class LearningCurve:
    """Each error has the shape (quartile, degree, size): the lower quartile, median and upper quartile."""

    sizes: Ints
    train: Floats
    unseen: Floats
    runs: int


def simulated(
    population: Population, max_degree: int, *, largest: int, even: bool, seed: int
) -> LearningCurve:
    """Training error and expected risk over fresh samples of each size."""
    sizes, runs = _sizes(largest), _GROUPS * _SAMPLES_IN_GROUP
    random_x = stream(seed, "learning x").uniform(-1, 1, (_GROUPS, largest))
    noise = population.draw_noise((runs, largest), seed, name="learning")
    errors = []
    for n in sizes:
        designs = [np.linspace(-1, 1, n)] if even else random_x[:, :n]
        groups = zip(designs, np.split(noise[:, :n], len(designs)), strict=True)
        errors.append(np.hstack([_errors(population, x, group, max_degree) for x, group in groups]))
    return _summary(sizes, np.array(errors))


def held_out(x: Floats, y: Floats, max_degree: int, *, seed: int) -> LearningCurve:
    """Training error on random subsets of each size, and error on a fifth of the rows that is kept back.

    It needs at least three rows.
    """
    kept_back = max(1, len(x) // 5)
    sizes = _sizes(len(x) - kept_back)
    shuffles = stream(seed, "learning splits")
    orders = [
        shuffles.permutation(len(x)) for _ in range(np.clip(_ROWS_IN_ALL_SPLITS // len(x), 1, _MOST_SPLITS))
    ]
    errors = np.empty((len(sizes), 2, len(orders), max_degree + 1))
    for run, order in enumerate(orders):
        test = order[-kept_back:]
        for at_size, n in zip(errors, sizes, strict=True):
            sweep = polynomial.sweep(x[order[:n]], y[order[:n]], max_degree)
            at_size[:, run] = sweep.train_mse, sweep.mse_on(x[test], y[test])
    return _summary(sizes, errors)


def _sizes(largest: int) -> Ints:
    return np.unique(np.geomspace(2, largest, _SIZES).round().astype(np.int64))


def _errors(population: Population, x: Floats, noise: Floats, max_degree: int) -> Floats:
    """Training error and expected risk of a fit to each row of noise, shape (2, rows, max_degree + 1)."""
    basis, y = orthonormal_basis(x, max_degree), population.truth(x) + noise
    weights = y @ basis.values.T
    in_use = np.tri(max_degree + 1, basis.degree + 1)
    # By Pythagoras, a lower degree adds the squares of the weights that it drops to the least error.
    y -= weights @ basis.values
    least = np.vecdot(y, y)[:, None] * (len(x) > basis.degree + 1)
    train = (least + weights**2 @ (1 - in_use).T) / len(x)
    return np.array([train, population.expected_risk_of_sums(weights[:, None] * in_use, basis.at(NODES))])


def _summary(sizes: Ints, errors: Floats) -> LearningCurve:
    """`errors` has the shape (size, 2, run, degree). Quartiles, because one wild fit would own a mean."""
    quartiles = np.quantile(errors, [0.25, 0.5, 0.75], axis=2, method="nearest")
    train, unseen = quartiles.transpose(2, 0, 3, 1)
    return LearningCurve(sizes=sizes, train=train, unseen=unseen, runs=errors.shape[2])
