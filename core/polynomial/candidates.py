"""Polynomials as candidates for structural risk minimisation: ranked as fitted, or as standardised powers."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..regularization import ComplexityMeasure, Intercept, Ranking, ResidualLoss, complexity, empirical_risk
from . import fitting
from .fitting import Sweep

_ROUNDING = 1e-13
_DUST = 1e-9
# Room is left for λ to multiply J.
_LARGEST_COMPLEXITY = 1e290
# Past this condition number, rounding the powers changes which model is best.
_WORST_CONDITION = 1e12


def coefficients(sweep: Sweep) -> Floats:
    """`sweep.coefficients` without the terms that are only rounding error, which L0 would count."""
    with np.errstate(all="ignore"):
        reach = np.abs(sweep.coefficients) * np.abs(sweep.x).max() ** np.arange(sweep.max_degree + 1)
    return np.where(reach < _DUST * np.ptp(sweep.y), 0, sweep.coefficients)[_same_fit(sweep)]


def _same_fit(sweep: Sweep) -> Ints:
    """The lowest degree with the same polynomial as each. A degree that adds nothing must tie exactly."""
    gains = np.zeros(sweep.max_degree + 1, dtype=bool)
    gains[: len(sweep.weights)] = np.abs(sweep.weights) > _ROUNDING * np.abs(sweep.weights).max()
    return np.maximum.accumulate(np.arange(len(gains)) * gains)


def rank(sweep: Sweep, *, loss: ResidualLoss, penalty: ComplexityMeasure, intercept: Intercept) -> Ranking:
    """Score the least-squares fits on their raw coefficients, by degree.

    The ranking stops where the fit is no longer unique, or where J no longer fits in a float.
    """
    if penalty == "l0":
        # The count is the same in any units, so take ones in which no coefficient underflows to 0.
        _, exponent = np.frexp(np.abs(sweep.x).max())
        sweep = fitting.sweep(np.ldexp(sweep.x, -exponent), sweep.y, sweep.max_degree)
    risks: list[float] = []
    sizes: list[float] = []
    for theta, fitted in zip(coefficients(sweep), _same_fit(sweep)[: sweep.unique_degree + 1], strict=False):
        with np.errstate(over="ignore"):
            size = complexity(theta[1:] if intercept == "free" else theta, penalty)
        if not size < _LARGEST_COMPLEXITY:
            break
        is_exact = sweep.train_mse[fitted] < sweep.rounding
        risks.append(0.0 if is_exact else empirical_risk(sweep.residuals[fitted], loss))
        sizes.append(size)
    return Ranking(np.array(risks), np.array(sizes))


@dataclass(frozen=True, kw_only=True, eq=False)
class StandardPowers:
    """The features zⱼ = (uʲ − mean) / standard deviation for j = 1…degree, where u = (x − origin) / unit.

    On raw powers a penalty would favour whichever happen to be large, because their weights are small.
    """

    origin: float
    unit: float
    means: Floats
    deviations: Floats

    @property
    def degree(self) -> int:
        return len(self.means)

    def at(self, x: Floats) -> Floats:
        return (_powers((x - self.origin) / self.unit, self.degree) - self.means) / self.deviations


def standard_powers(x: Floats, degree: int) -> StandardPowers:
    """Standardise the powers of x up to `degree`, or as many of them as these x can tell apart.

    The powers of x that lie far from 0, such as years, are all alike. Those x are measured from their middle.

    >>> years = standard_powers(np.array([2000.0, 2004.0, 2010.0]), 9)
    >>> years.degree, years.origin
    (2, 2005.0)
    """
    low, high = x.min(), x.max()
    origin = float((low + high) / 2) if max(low, -high) > high - low else 0.0
    unit = float(np.abs(x - origin).max()) or 1.0
    degree = min(degree, len(np.unique(x)) - 1)
    columns = _powers((x - origin) / unit, degree)
    means, deviations = columns.mean(axis=0), columns.std(axis=0)
    triangle = np.asarray(np.linalg.qr((columns - means) / np.where(deviations > 0, deviations, 1), mode="r"))
    while degree and np.linalg.cond(triangle[:degree, :degree]) > _WORST_CONDITION:
        degree -= 1
    return StandardPowers(origin=origin, unit=unit, means=means[:degree], deviations=deviations[:degree])


def _powers(u: Floats, degree: int) -> Floats:
    return np.vander(u, degree + 1, increasing=True)[:, 1:]
