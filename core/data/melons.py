"""A made-up field of melons whose law is known.

An instance is (density in g/cm³, sugar in %). Its taste is f(x) plus noise, and sets its grade.
"""

from functools import cache

import numpy as np

from ..arrays import Floats, Ints
from ..chance import stream

LOW, HIGH = np.array([0.88, 6.0]), np.array([1.0, 14.0])  # the corners of the input space
NOISE = 0.5
GRADE_CUTS = (4.0, 5.5)  # poor, fair, good
GOOD_OR_NOT = (0, 0, 1)  # the class of each grade
LEVELS = 3  # of each feature, where the feature space is finite

_SUGAR_WEIGHT = 6
_STRIPS = 120  # along each feature, for integrating by the midpoint rule


def to_unit(x: Floats) -> Floats:
    return (x - LOW) / (HIGH - LOW)


def from_unit(u: Floats) -> Floats:
    return LOW * (1 - u) + HIGH * u


def true_taste(x: Floats) -> Floats:
    """The true function f."""
    u, v = np.moveaxis(to_unit(x), -1, 0)
    return np.asarray(5.5 * u - 2.5 * u**2 + _SUGAR_WEIGHT * v)


def true_boundary(density: Floats, taste: float) -> Floats:
    """The sugar at which f equals `taste`."""
    with_least_sugar = true_taste(np.stack(np.broadcast_arrays(density, LOW[1]), axis=-1))
    return np.asarray(LOW[1] + (HIGH[1] - LOW[1]) * (taste - with_least_sugar) / _SUGAR_WEIGHT)


def probability_density(x: Floats) -> Floats:
    """The distribution D: each feature is Beta(2, 2) over its range."""
    u = to_unit(x)
    return np.asarray(np.prod(6 * u * (1 - u), axis=-1) / np.prod(HIGH - LOW))


def draw(n: int, seed: int, run: int = 0) -> tuple[Floats, Floats]:
    """Independent melons and their tastes. Raising n keeps the earlier ones."""
    # The middle one of three uniform numbers is Beta(2, 2).
    x = from_unit(np.sort(stream(seed, f"melons {run}").random((n, 2, 3)))[..., 1])
    return x, true_taste(x) + NOISE * stream(seed, f"taste {run}").standard_normal(n)


def grade(taste: Floats) -> Ints:
    """0, 1 or 2, for poor, fair or good."""
    return np.digitize(taste, GRADE_CUTS)


def label(taste: Floats, class_of_grade: tuple[int, ...] = GOOD_OR_NOT) -> Floats:
    return np.array(class_of_grade, dtype=float)[grade(taste)]


def levels(x: Floats) -> Floats:
    """Each feature as 0, 1 or 2, for the low, middle or high third of its range."""
    return np.minimum(np.floor(to_unit(x) * LEVELS), LEVELS - 1)


def grade_shares(low: Floats, high: Floats) -> Floats:
    """For each box and each grade, the probability that a melon lies in that box and has that grade."""
    return _within(low, high, _grade_table())


def taste_moments(low: Floats, high: Floats) -> Floats:
    """For each box, the integrals of 1, f and f² over it under D."""
    weight, f = _midpoints()
    return _within(low, high, weight * f ** np.arange(3))


@cache
def least_error() -> float:
    """The error of the true boundary of "good" itself, which noise keeps above 0: the Bayes error."""
    table = _grade_table()
    return float(np.minimum(table[..., :-1].sum(axis=-1), table[..., -1]).sum())


@cache
def _midpoints() -> tuple[Floats, Floats]:
    """The probability and f of each small cell, by density and by sugar."""
    steps = (np.arange(_STRIPS) + 0.5) / _STRIPS
    x = from_unit(np.stack(np.meshgrid(steps, steps, indexing="ij"), axis=-1))[:, :, None]
    density = probability_density(x)
    return density / density.sum(), true_taste(x)


@cache
def _grade_table() -> Floats:
    from scipy.special import ndtr

    weight, f = _midpoints()
    return weight * np.diff(ndtr((np.array([-np.inf, *GRADE_CUTS, np.inf]) - f) / NOISE))


def _within(low: Floats, high: Floats, table: Floats) -> Floats:
    """Sum the table over each box, counting a cell by how much of it the box covers."""
    below, above = ((_STRIPS * to_unit(x).T[..., None] - np.arange(_STRIPS)).clip(0, 1) for x in (low, high))
    across, up = above - below
    return np.asarray(np.vecmat(up, np.tensordot(across, table, axes=1)))
