"""A generative beside a discriminative classifier (Li Hang, section 1.7), on two Gaussian classes.

Both end in a linear rule sign(w·x + b), written θ = (w…, b), so they differ only in how they learn it.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..chance import stream
from ..data.two_classes import TwoClasses
from ..linear import logistic

# Just enough to keep the optimum finite where a boundary separates the classes.
PENALTY = 0.01


@dataclass(frozen=True)
class Classes:
    """Y = ±1, equally likely. Every feature has variance 1, and only the first two are correlated."""

    features: int
    correlation: float

    @property
    def centre(self) -> Floats:
        """The mean of class +1, and minus that of class −1."""
        return np.array([0.9, 0.0, *[0.2] * (self.features - 2)])

    @property
    def covariance(self) -> Floats:
        covariance = np.eye(self.features)
        covariance[0, 1] = covariance[1, 0] = self.correlation
        return covariance

    def draw(self, n: int, seed: int, run: int) -> tuple[Floats, Floats]:
        """The classes take turns, and raising n keeps the earlier examples."""
        y = np.resize([1.0, -1.0], n)
        scatter = stream(seed, f"classes {run}").standard_normal((n, self.features))
        return np.outer(y, self.centre) + scatter @ np.linalg.cholesky(self.covariance).T, y

    def error(self, theta: Floats) -> float:
        """The true error of a linear rule."""
        # In coordinates that undo the correlation, the classes are round.
        root = np.linalg.cholesky(self.covariance)
        round_classes = TwoClasses(centre=tuple(np.linalg.solve(root, self.centre)), spread=1)
        return round_classes.error(np.append(theta[:-1] @ root, theta[-1]))

    @property
    def bayes_error(self) -> float:
        """The least error of any rule, which is that of w = Σ⁻¹μ."""
        return self.error(np.append(np.linalg.solve(self.covariance, self.centre), 0))

    @property
    def naive_limit(self) -> float:
        """The error of naive Bayes with endless data: blind to the correlation, it ends at w = μ."""
        return self.error(np.append(self.centre, 0))


@dataclass(frozen=True, eq=False)
class NaiveBayes:
    """A model of each class: independent Gaussian features, with variances that the classes share."""

    positive: Floats
    negative: Floats
    variance: Floats
    log_prior_odds: float

    @property
    def theta(self) -> Floats:
        """By Bayes' rule, ln P(+1|x) − ln P(−1|x) is w·x + b."""
        w = (self.positive - self.negative) / self.variance
        return np.append(w, self.log_prior_odds - w @ (self.positive + self.negative) / 2)


def naive_bayes(x: Floats, y: Floats) -> NaiveBayes:
    """Learn P(X, Y): each class's share and mean, and the scatter around the means."""
    positive, negative = x[y > 0].mean(axis=0), x[y < 0].mean(axis=0)
    scatter = x - np.where(y[:, None] > 0, positive, negative)
    return NaiveBayes(positive, negative, np.mean(scatter**2, axis=0), np.log(np.sum(y > 0) / np.sum(y < 0)))


def logistic_regression(x: Floats, y: Floats) -> Floats:
    """Learn P(Y|X) alone: minimise Σ ln(1 + exp(−y(w·x + b))) + PENALTY·‖w‖²/2 by Newton's method."""
    return logistic.newton(logistic.Likelihood(x, y, PENALTY / (2 * len(y))))[-1]
