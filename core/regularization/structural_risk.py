"""Structural risk minimisation: the mean loss plus λJ (Li Hang, sections 1.3 and 1.5).

`ridge` and `lasso` are the book's two cases. `minimise` solves the penalised problem exactly, for any of
the losses and penalties. `Ranking` scores models that were fitted without the penalty.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import Refusal
from .penalised_fit import AbsoluteLoss, SquaredLoss

ResidualLoss = Literal["squared", "absolute"]
ComplexityMeasure = Literal["l0", "l1", "l2"]
Intercept = Literal["free", "penalised"]

_LOSSES = {"absolute": np.abs, "squared": np.square}
_PENALTIES: dict[str, Callable] = {"l0": lambda theta: theta != 0, "l1": np.abs, "l2": np.square}


def empirical_risk(residuals: ArrayLike, loss: ResidualLoss) -> float:
    """The mean loss on the training set.

    >>> empirical_risk([1, -3], "absolute"), empirical_risk([1, -3], "squared")
    (2.0, 5.0)
    """
    return float(_LOSSES[loss](residuals).mean())


def complexity(theta: ArrayLike, penalty: ComplexityMeasure) -> float:
    """J: the count of non-zeros, Σ|θ| or Σθ². The last is the square of the L2 norm.

    >>> [complexity([3, 0, -4], penalty) for penalty in ("l0", "l1", "l2")]
    [2.0, 7.0, 25.0]
    """
    return float(_PENALTIES[penalty](np.asarray(theta, dtype=float)).sum())


def ridge(features: Floats, y: Floats, lam: float) -> Floats:
    """The w with the least mean (y − Xw)² + λΣw² (Zhou 11.6, whose λ is n times ours, as he sums)."""
    n, count = features.shape
    return np.linalg.solve(features.T @ features + n * lam * np.identity(count), features.T @ y)


def lasso(features: Floats, y: Floats, lam: float, steps: int = 1000) -> Floats:
    """Towards the least mean (y − Xw)² + λΣ|w|, by proximal gradient descent (Zhou 11.7 and 11.14)."""
    n, count = features.shape
    lipschitz, w = 2 * np.linalg.norm(features, 2) ** 2 / n, np.zeros(count)
    for _ in range(steps):
        z = w - 2 * features.T @ (features @ w - y) / n / lipschitz
        w = np.sign(z) * np.maximum(np.abs(z) - lam / lipschitz, 0)  # a small weight becomes exactly 0
    return w


@dataclass(frozen=True)
class Reign:
    """Candidate `index` has the least structural risk for start ≤ λ < end. The last reign has no end."""

    index: int
    start: float
    end: float | None

    def covers(self, lam: float) -> bool:
        return self.start <= lam and (self.end is None or lam < self.end)


@dataclass(frozen=True)
class Ranking:
    """Candidate models, each a straight line R + λJ in λ. Of two that tie, the simpler wins."""

    risks: Floats
    complexities: Floats

    def structural_risks(self, lam: float) -> Floats:
        return self.risks + lam * self.complexities

    def best(self, lam: float) -> int:
        """SRM's pick. At λ = 0 it is ERM's."""
        return next(reign.index for reign in self.reigns() if reign.covers(lam))

    def reigns(self) -> Iterator[Reign]:
        """The lower envelope of the lines, from λ = 0 upwards.

        >>> list(Ranking(np.array([4.0, 3.5, 0.0]), np.array([0.0, 1.0, 2.0])).reigns())
        [Reign(index=2, start=0.0, end=2.0), Reign(index=0, start=2.0, end=None)]
        """
        risks, complexities = self.risks, self.complexities
        winner, start = int(np.lexsort((complexities, risks))[0]), 0.0
        while (simpler := np.flatnonzero(complexities < complexities[winner])).size:
            with np.errstate(over="ignore"):
                meets = (risks[simpler] - risks[winner]) / (complexities[winner] - complexities[simpler])
            first = np.lexsort((complexities[simpler], meets))[0]
            yield Reign(winner, start, float(meets[first]))
            winner, start = int(simpler[first]), float(meets[first])
        yield Reign(winner, start, None)


@dataclass(frozen=True, kw_only=True)
class Solution:
    """The model intercept + features · weights that has the least structural risk at `lam`."""

    intercept: float
    weights: Floats
    lam: float
    empirical_risk: float
    complexity: float

    @property
    def structural_risk(self) -> float:
        return self.empirical_risk + self.lam * self.complexity

    def predict(self, features: ArrayLike) -> Floats:
        return self.intercept + np.asarray(features, dtype=float) @ self.weights


def minimise(
    features: ArrayLike,
    y: ArrayLike,
    *,
    loss: ResidualLoss,
    penalty: ComplexityMeasure,
    lam: float,
    intercept: Intercept = "free",
) -> Solution:
    """Minimise mean loss + λJ(weights) exactly. `features` has a row for each y and is used as given.

    Where several models share the minimum, this is one of them. A weight that L0 or L1 removes is exactly 0.

    >>> fit = minimise([[-1, 1], [0, -2], [1, 1]], [-1, 1.1, 3], loss="squared", penalty="l1", lam=0.4)
    >>> fit.weights.round(6).tolist()
    [1.7, 0.0]
    """
    return path(features, y, loss=loss, penalty=penalty, lams=[lam], intercept=intercept)[0]


def path(
    features: ArrayLike,
    y: ArrayLike,
    *,
    loss: ResidualLoss,
    penalty: ComplexityMeasure,
    lams: Iterable[float],
    intercept: Intercept = "free",
) -> list[Solution]:
    """`minimise` at each λ, sharing the work between them."""
    features, y, lams = np.asarray(features, dtype=float), np.asarray(y, dtype=float), list(lams)
    _check(features, y, lams)
    for name, value, known in (
        ("loss", loss, _LOSSES),
        ("penalty", penalty, _PENALTIES),
        ("intercept", intercept, ("free", "penalised")),
    ):
        if value not in known:
            raise Refusal("unknown_option", name=name, value=value)
    free = intercept == "free"
    columns = features if free else np.column_stack([np.ones(len(y)), features])
    problem = (SquaredLoss if loss == "squared" else AbsoluteLoss)(columns, y, free=free)
    # From the largest λ down, so that each solution is a near start for the next.
    falling = sorted(set(lams), reverse=True)
    constants, thetas = problem.solve(penalty, np.array(falling, dtype=float))
    solutions = {
        lam: Solution(
            intercept=float(constant if free else theta[0]),
            weights=theta if free else theta[1:],
            lam=lam,
            empirical_risk=empirical_risk(y - constant - columns @ theta, loss),
            complexity=complexity(theta, penalty),
        )
        for lam, constant, theta in zip(falling, constants, thetas, strict=True)
    }
    return [solutions[lam] for lam in lams]


def _check(features: Floats, y: Floats, lams: list[float]) -> None:
    if features.ndim != 2 or y.shape != features.shape[:1] or not len(y):
        raise Refusal("features_mismatch", features=features.shape, y=y.shape)
    if not (np.isfinite(features).all() and np.isfinite(y).all()):
        raise Refusal("not_finite")
    for lam in lams:
        if not 0 <= lam < np.inf:
            raise Refusal("bad_lambda", lam=lam)
