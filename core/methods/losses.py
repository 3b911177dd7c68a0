"""Loss functions L(Y, f(X)), each beside its derivative (Li Hang, section 1.3.2).

A regression loss depends on the residual r = Y - f(X). A classification loss depends on the margin
m = Y·f(X), with Y = ±1: it is positive when the prediction has the right sign.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True, kw_only=True)
class Loss:
    """`value` and `slope` take the margin or the residual. At a corner `slope` is a subgradient."""

    of_margin: bool
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]

    def argument(self, y: Floats, f: Floats) -> Floats:
        return y * f if self.of_margin else y - f

    def __call__(self, y: Floats, f: Floats) -> Floats:
        """L(Y, f), element by element.

        >>> HINGE(np.array([1, 1, -1]), np.array([2.0, 0.5, 2.0])).tolist()
        [0.0, 0.5, 3.0]
        """
        return self.value(self.argument(y, f))

    def derivative(self, y: Floats, f: Floats) -> Floats:
        """∂L/∂f, element by element."""
        return self.slope(self.argument(y, f)) * (y if self.of_margin else -1)

    def risk(self, y: Floats, f: Floats) -> Floats:
        """The empirical risk: the mean loss along the last axis."""
        return self(y, f).mean(axis=-1)


def sigmoid(score: Floats) -> Floats:
    """1 / (1 + exp(-score)): the logistic model's P(Y = +1 | X), without overflow."""
    return np.exp(-np.logaddexp(0, -score))


def negative_log_likelihood(probability: Floats, positives: float, negatives: float) -> Floats:
    """-ln ∏ P(yᵢ) = Σ -ln P(yᵢ), for a model that gives every example this `probability` of being positive.

    >>> round(float(negative_log_likelihood(np.array(0.5), 2, 1)), 4)  # -ln(1/8)
    2.0794
    """
    return -positives * np.log(probability) - negatives * np.log1p(-probability)


def thresholded(tolerance: float) -> Loss:
    """The 0-1 loss for a numeric target: 1 where |Y - f| ≥ T.

    >>> thresholded(0.5).value(np.array([-0.5, 0.25, 2.0])).tolist()
    [1.0, 0.0, 1.0]
    """
    return Loss(of_margin=False, value=lambda r: (np.abs(r) >= tolerance).astype(float), slope=np.zeros_like)


ABSOLUTE = Loss(of_margin=False, value=np.abs, slope=np.sign)
SQUARED = Loss(of_margin=False, value=np.square, slope=lambda r: 2 * r)

# A score of 0 picks no class and counts as a mistake; otherwise f = 0 would be a perfect classifier.
ZERO_ONE = Loss(of_margin=True, value=lambda m: np.where(m <= 0, 1.0, 0.0), slope=np.zeros_like)
# -ln P(Y | X), where the logistic model gives the true class the probability sigmoid(m).
LOG = Loss(of_margin=True, value=lambda m: np.logaddexp(0, -m), slope=lambda m: -sigmoid(-m))
EXPONENTIAL = Loss(of_margin=True, value=lambda m: np.exp(-m), slope=lambda m: -np.exp(-m))
HINGE = Loss(of_margin=True, value=lambda m: np.maximum(0, 1 - m), slope=lambda m: np.where(m < 1, -1.0, 0.0))

LOSSES = {
    "squared": SQUARED,
    "absolute": ABSOLUTE,
    "zero_one": ZERO_ONE,
    "log": LOG,
    "exponential": EXPONENTIAL,
    "hinge": HINGE,
}
