"""A made-up field of melons whose law is known, and the decision trees that try to learn it.

An instance is (density in g/cm³, sugar in %). Its taste is f(x) plus noise, and its grade follows from its taste.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np

from .arrays import Floats, Ints
from .chance import stream

LOW, HIGH = np.array([0.88, 6.0]), np.array([1.0, 14.0])  # the corners of the input space
NOISE = 0.5
GRADE_CUTS = (4.0, 5.5)  # poor, fair, good
GOOD = 2
LEVELS = 3  # of each feature, where the feature space is finite

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(24)


def true_taste(x: Floats) -> Floats:
    """The true function f."""
    u, v = np.moveaxis(_unit(x), -1, 0)
    return _taste_without_sugar(u) + 6 * v


def true_boundary(density: Floats, taste: float) -> Floats:
    """The sugar at which f equals `taste`."""
    u = (density - LOW[0]) / (HIGH[0] - LOW[0])
    return LOW[1] + (HIGH[1] - LOW[1]) * (taste - _taste_without_sugar(u)) / 6


def probability_density(x: Floats) -> Floats:
    """The distribution D: each feature is Beta(2, 2) over its range."""
    u = _unit(x)
    return np.prod(6 * u * (1 - u), axis=-1) / np.prod(HIGH - LOW)


def draw(n: int, seed: int, batch: int = 0) -> tuple[Floats, Floats]:
    """Independent melons and their tastes. Raising n keeps the earlier ones."""
    u = np.median(
        stream(seed, f"melons {batch}").random((n, 2, 3)), axis=-1
    )  # the middle of three is Beta(2, 2)
    x = LOW + (HIGH - LOW) * u
    return x, true_taste(x) + NOISE * stream(seed, f"taste {batch}").standard_normal(n)


def grade(taste: Floats) -> Ints:
    """0, 1 or 2, for poor, fair or good."""
    return np.digitize(taste, GRADE_CUTS)


def levels(x: Floats) -> Floats:
    """Each feature as 0, 1 or 2, for the low, middle or high third of its range."""
    return np.minimum(np.floor(_unit(x) * LEVELS), LEVELS - 1)


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """A tree as the boxes that its leaves cut the input space into, with one prediction for each."""

    low: Floats  # (leaves, 2)
    high: Floats
    says: Floats

    def predict(self, x: Floats) -> Floats:
        point = np.asarray(x)[:, None]
        inside = (self.low <= point) & ((point < self.high) | (self.high >= HIGH))
        return self.says[inside.all(axis=-1).argmax(axis=1)]

    def error(self, x: Floats, y: Floats) -> float:
        """The share of these examples that it gets wrong."""
        return float(np.mean(self.predict(x) != y))

    def true_error(self, class_of_grade: Sequence[int]) -> float:
        """P(h(x) ≠ y) under D, where y is the class that each grade belongs to."""
        from scipy.special import ndtr

        x, weights = self._quadrature()
        below = ndtr((np.array([-np.inf, *GRADE_CUTS, np.inf]) - true_taste(x)[..., None]) / NOISE)
        is_wrong = self.says[:, None] != np.array(class_of_grade)
        return float(np.einsum("lp,lpg,lg->", weights, np.diff(below), is_wrong))

    def true_squared_error(self) -> float:
        """E(h(x) − y)² under D, where y is the taste."""
        x, weights = self._quadrature()
        return float(np.sum(weights * (self.says[:, None] - true_taste(x)) ** 2) + NOISE**2)

    def _quadrature(self) -> tuple[Floats, Floats]:
        """Gauss-Legendre points in every leaf, and the probability that each stands for."""
        nodes = np.stack(np.meshgrid(_NODES, _NODES), axis=-1).reshape(-1, 2)
        half = (self.high - self.low) / 2
        x = (self.low + half)[:, None] + half[:, None] * nodes
        return x, probability_density(x) * half.prod(axis=1)[:, None] * np.outer(_WEIGHTS, _WEIGHTS).ravel()


def learn(x: Floats, y: Floats, leaves: int, *, regression: bool = False, finite: bool = False) -> Hypothesis:
    """The learner: a tree of at most `leaves` leaves, on the features as given or on their `levels`."""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    kind = DecisionTreeRegressor if regression else DecisionTreeClassifier
    model = kind(
        max_leaf_nodes=max(leaves, 2), min_samples_split=2 if leaves > 1 else len(y) + 2, random_state=0
    )
    tree = model.fit(levels(x) if finite else _unit(x), y).tree_
    cuts = (np.floor(tree.threshold) + 1) / LEVELS if finite else tree.threshold
    low, high = np.zeros((tree.node_count, 2)), np.ones((tree.node_count, 2))
    is_leaf = tree.children_left < 0
    for node in np.flatnonzero(~is_leaf):  # a parent comes before its children
        children = [tree.children_left[node], tree.children_right[node]]
        low[children], high[children] = low[node], high[node]
        high[children[0], tree.feature[node]] = low[children[1], tree.feature[node]] = cuts[node]
    values = tree.value[is_leaf, 0]
    says = values[:, 0] if regression else model.classes_[values.argmax(axis=1)]
    return Hypothesis(*(LOW * (1 - u[is_leaf]) + HIGH * u[is_leaf] for u in (low, high)), says)


def learn_good_melons(n: int, seed: int, batch: int = 0) -> Hypothesis:
    """What n examples teach about which melons are good. More examples afford a larger tree."""
    x, taste = draw(n, seed, batch)
    return learn(x, (grade(taste) == GOOD) * 1.0, isqrt(n) + 1)


def least_error() -> float:
    """The error of the true boundary itself, which noise keeps above 0: the Bayes error."""
    from scipy.special import ndtr

    steps = (np.arange(300) + 0.5) / 300
    x = LOW + (HIGH - LOW) * np.stack(np.meshgrid(steps, steps), axis=-1)
    return float(
        np.average(ndtr(-abs(true_taste(x) - GRADE_CUTS[-1]) / NOISE), weights=probability_density(x))
    )


def _unit(x: Floats) -> Floats:
    return (x - LOW) / (HIGH - LOW)


def _taste_without_sugar(u: Floats) -> Floats:
    return 5.5 * u - 2.5 * u**2
