"""Logistic regression by Newton's method and by gradient descent (Zhou, sections 3.3 and 3.6)."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..methods.losses import LOG, sigmoid
from .scores import signed_rows, with_ones

MOST_NEWTON_STEPS = 50
# Newton's method squares its error, so after a step that promised less than this only rounding is left.
_LAST_GAIN = 1e-16


def probability(features: Floats, theta: Floats) -> Floats:
    """P(Y = +1 | x), whose log odds ln(P / (1 − P)) are w·x + b (Zhou 3.18 and 3.19)."""
    return sigmoid(with_ones(features) @ theta)


def rescaled(theta: Floats, *, positives: int, negatives: int) -> Floats:
    """The model whose odds are m⁻/m⁺ times as high (Zhou 3.48). Only b changes, so the boundary shifts."""
    return np.append(theta[:-1], theta[-1] + np.log(negatives / positives))


@dataclass(frozen=True, eq=False)
class Likelihood:
    """The mean negative log-likelihood (Zhou 3.27, over the number of rows) + λ‖w‖², and its derivatives."""

    features: Floats
    y: Floats
    lam: float = 0.0

    @cached_property
    def _rows(self) -> Floats:
        return signed_rows(self.features, self.y)

    @cached_property
    def _penalty(self) -> Floats:
        return np.append(np.full(self.features.shape[1], self.lam), 0.0)

    def log_loss(self, theta: Floats) -> Floats:
        """Of one θ, or of each row of many."""
        return LOG.value(theta @ self._rows.T).mean(axis=-1)

    def risk(self, theta: Floats) -> Floats:
        return self.log_loss(theta) + theta**2 @ self._penalty

    def gradient(self, theta: Floats) -> Floats:
        """Zhou 3.30."""
        return LOG.slope(self._rows @ theta) @ self._rows / len(self.y) + 2 * self._penalty * theta

    def hessian(self, theta: Floats) -> Floats:
        """Zhou 3.31."""
        odds = np.exp(-np.abs(self._rows @ theta))
        curvature = odds / (1 + odds) ** 2  # P(1 − P)
        return (self._rows.T * curvature) @ self._rows / len(self.y) + np.diag(2 * self._penalty)


def newton(likelihood: Likelihood) -> Floats:
    """θ ← θ − H⁻¹∇ from zero (Zhou 3.29), a row for each step. A step that would climb is halved.

    With no penalty, and classes that a line parts, there is no optimum: θ is still growing in the last row.

    >>> two_in_three = Likelihood(np.empty((3, 0)), np.array([1.0, 1, -1]))
    >>> round(float(np.exp(newton(two_in_three)[-1, 0])), 9)
    2.0
    """
    # The steps are the same wherever the origin is, and keep more digits if it is at the mean.
    centre = likelihood.features.mean(axis=0)
    likelihood = replace(likelihood, features=likelihood.features - centre)
    path = [np.zeros(len(centre) + 1)]
    level = likelihood.risk(path[0])
    for _ in range(MOST_NEWTON_STEPS):
        theta = path[-1]
        gradient, hessian = likelihood.gradient(theta), likelihood.hessian(theta)
        # Without a penalty, points along one line make the Hessian singular.
        step = np.linalg.solve(hessian, gradient) if likelihood.lam else np.linalg.lstsq(hessian, gradient)[0]
        gain, highest = gradient @ step, level * (1 + 1e-12)
        while (level := likelihood.risk(theta - step)) > highest:
            step /= 2
        path.append(theta - step)
        if gain < _LAST_GAIN:
            break
    thetas = np.array(path)
    thetas[:, -1] -= thetas[:, :-1] @ centre
    return thetas


def gradient_descent(likelihood: Likelihood, *, rate: float, steps: int) -> Floats:
    """θ ← θ − η∇ from zero, a row for each step. It ends early if the steps swing out of all bounds."""
    path = [np.zeros(likelihood.features.shape[1] + 1)]
    while len(path) <= steps and path[-1] @ path[-1] < 1e18:
        path.append(path[-1] - rate * likelihood.gradient(path[-1]))
    return np.array(path)
