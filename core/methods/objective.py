"""Method = model + strategy + algorithm (Li Hang, section 1.3), for models with two parameters θ = (w, b).

An `Objective` is a model and a strategy on some data. The algorithms that minimise it are in `algorithms`.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..arrays import Floats, row_blocks
from . import linear_fit
from .linear_fit import Penalty
from .losses import ABSOLUTE, LOSSES, SQUARED, Loss, sigmoid, thresholded

Model = Literal["linear", "logistic"]

# exp(-m) is cut off here, far above any risk worth reading, so that no line overflows it.
_LARGEST_SCORE = 200.0


@dataclass(frozen=True, kw_only=True, eq=False)
class Objective:
    """R(w, b) = mean loss + λJ(w).

    The linear model predicts the score wx + b, and the logistic model P(Y = +1 | x) = sigmoid(wx + b).
    Class labels are ±1. A loss of the margin reads the score of either model; a loss of the residual
    compares the logistic model's probability with the label written as 1 or 0.
    """

    x: Floats
    y: Floats
    model: Model = "linear"
    loss: str = "squared"
    tolerance: float = 0.5  # T of the thresholded loss
    penalty: Penalty = "none"
    lam: float = 0.0

    @cached_property
    def price(self) -> Loss:
        return thresholded(self.tolerance) if self.loss == "thresholded" else LOSSES[self.loss]

    @property
    def prices_probability(self) -> bool:
        return self.model == "logistic" and not self.price.of_margin

    @property
    def is_penalised(self) -> bool:
        return self.penalty != "none" and self.lam > 0

    @property
    def is_flat(self) -> bool:
        """The loss only counts, so its gradient is 0 wherever it has one."""
        return self.loss in ("zero_one", "thresholded")

    @property
    def has_corners(self) -> bool:
        return self.loss in ("absolute", "hinge") or (self.is_penalised and self.penalty == "l1")

    @property
    def is_least_squares(self) -> bool:
        return self.model == "linear" and self.price is SQUARED

    @property
    def runs_away(self) -> bool:
        """A cut separates the classes, and nothing stops a steeper w from lowering the risk for ever."""
        if self.is_penalised or not (self.prices_probability or self.loss in ("log", "exponential")):
            return False
        plus, minus = self.x[self.y > 0], self.x[self.y < 0]
        return bool(plus.min() > minus.max() or plus.max() < minus.min())

    def _outputs(self, theta: Floats, rows: slice = slice(None)) -> tuple[Floats, Floats]:
        """What the loss compares: Y and f(x), with a last axis over the data."""
        y, scores = self.y[rows], theta[..., :1] * self.x[rows] + theta[..., 1:]
        if self.prices_probability:
            return (y + 1) / 2, sigmoid(scores)
        if self.loss == "exponential":
            scores = np.clip(scores, -_LARGEST_SCORE, _LARGEST_SCORE)
        return y, scores

    def empirical_risk(self, theta: Floats) -> Floats:
        """The mean loss of each θ along the last axis."""
        totals = [self.price(*self._outputs(theta, rows)).sum(axis=-1) for rows in row_blocks(len(self.y))]
        return np.sum(totals, axis=0) / len(self.y)

    def penalty_term(self, theta: Floats) -> Floats:
        w = theta[..., 0]
        return self.lam * self.is_penalised * (np.abs(w) if self.penalty == "l1" else w**2)

    def risk(self, theta: Floats) -> Floats:
        """The structural risk.

        >>> ridge = Objective(x=np.array([0.0, 1]), y=np.array([0.0, 0]), penalty="l2", lam=0.5)
        >>> float(ridge.risk(np.array([2.0, 1])))
        7.0
        """
        return self.empirical_risk(theta) + self.penalty_term(theta)

    def gradient(self, theta: Floats) -> Floats:
        """(∂R/∂w, ∂R/∂b) at one θ; at a corner, a subgradient."""
        y, f = self._outputs(theta)
        by_score = self.price.derivative(y, f) * (f * (1 - f) if self.prices_probability else 1)
        shrink = self.lam * self.is_penalised * (np.sign(theta[0]) if self.penalty == "l1" else 2 * theta[0])
        return np.array([by_score @ self.x / len(y) + shrink, by_score.sum() / len(y)])

    @cached_property
    def steepest_curvature(self) -> float | None:
        """The largest eigenvalue of the Hessian, where that is the same everywhere: for least squares.

        Each step of gradient descent multiplies the error along that axis by 1 - rate · curvature.
        """
        if not self.is_least_squares:
            return None
        ridge, mean = self.lam * (self.penalty == "l2"), self.x.mean()
        return float(2 * np.linalg.eigvalsh([[np.mean(self.x**2) + ridge, mean], [mean, 1]])[-1])

    @cached_property
    def minimum(self) -> Floats | None:
        """A θ of least risk, found exactly. None where there is none, or no exact way to it is known."""
        if self.runs_away or self.prices_probability or (self.is_flat and self.is_penalised):
            return None
        if self.loss == "thresholded":
            exact = len(self.x) <= linear_fit.MOST_EXACT_POINTS
            return linear_fit.most_within(self.x, self.y, self.tolerance) if exact else None
        if self.loss == "zero_one":
            return linear_fit.fewest_mistakes(self.x[:, None], self.y, np.array([[1.0], [-1.0]]))
        if self.price.of_margin:
            return linear_fit.classifier(self.x[:, None], self.y, self.price, self.penalty, self.lam)
        loss: Literal["absolute", "squared"] = "absolute" if self.price is ABSOLUTE else "squared"
        return linear_fit.regression(self.x, self.y, loss, self.penalty, self.lam)
