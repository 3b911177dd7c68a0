"""Least squares on several features, and the log-linear model (Zhou, section 3.2)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..errors import Refusal
from .scores import with_ones

_ROUNDING = 1e-10
# The square of e to a higher power than this would overflow.
_LARGEST_EXPONENT = 300


def least_squares(features: Floats, y: Floats) -> Floats:
    """θ = (XᵀX)⁻¹Xᵀy, where X ends in a column of ones (Zhou 3.11).

    >>> least_squares(np.array([[0.0], [1], [2]]), np.array([1.0, 3, 5])).round(9).tolist()
    [2.0, 1.0]
    """
    rows = with_ones(features)
    return np.linalg.solve(rows.T @ rows, rows.T @ y).astype(float)


def log_linear(features: Floats, y: Floats) -> Floats:
    """ln y = w·x + b (Zhou 3.14): each step in x multiplies y, where a line would add to it."""
    return least_squares(features, np.log(y))


def root_mean_square(errors: Floats) -> float:
    return float(np.sqrt(np.mean(errors**2)))


@dataclass(frozen=True, kw_only=True, eq=False)
class Fit:
    """Predictions and errors are in the units of y, also when ln y was fitted."""

    weights: Floats
    intercept: float
    predictions: Floats
    train_rmse: float
    cv_rmse: float | None
    """By leave-one-out. None if the other rows do not determine some row's prediction."""
    determined: Bools
    """False for a weight that others could stand in for. Of the fits that tie, this has the least weights."""
    standard_errors: Floats | None
    """None where no row is spare to measure the noise."""
    inflation: Floats
    """How many times a weight's variance is what it would be if its feature were unlike all the others."""


def fit(features: Floats, y: Floats, *, logarithm: bool = False) -> Fit:
    """The same θ by the SVD of the standardised features, which keeps its digits and allows exact copies."""
    if logarithm and y.min() <= 0:
        raise Refusal("not_positive", least=float(y.min()))
    target = np.log(y) if logarithm else y
    centred, size = _unit_columns(features)
    basis, lengths, turn = np.linalg.svd(centred, full_matrices=False)
    kept = lengths > _ROUNDING
    basis, inverse = basis[:, kept], turn[kept].T / lengths[kept]

    varying = target - target.mean() if np.ptp(target) else np.zeros_like(target)
    along = basis.T @ varying
    noise_floor = 1e-13 * np.linalg.norm(varying)
    scaled, residuals = (
        np.where(abs(v) > noise_floor, v, 0) for v in (inverse @ along, varying - basis @ along)
    )
    weights = scaled / size
    terms = np.append(target.mean(), -features.mean(axis=0) * weights)

    def predicted(misses: Floats) -> Floats:
        return y * np.exp(-misses) if logarithm else y - misses

    # Left out, a row is missed by its residual / (1 − its leverage).
    slack = 1 - 1 / len(y) - (basis**2).sum(axis=1)
    left_out = residuals / slack if slack.min() > _ROUNDING else None
    if left_out is not None and logarithm and (target - left_out).max() > _LARGEST_EXPONENT:
        left_out = None
    spare, inflation = len(y) - 1 - int(kept.sum()), (inverse**2).sum(axis=1)
    return Fit(
        weights=weights,
        intercept=float(terms.sum()) if abs(terms.sum()) > 1e-13 * abs(terms).max() else 0.0,
        predictions=predicted(residuals),
        train_rmse=root_mean_square(y - predicted(residuals)),
        cv_rmse=None if left_out is None else root_mean_square(y - predicted(left_out)),
        determined=(turn[kept] ** 2).sum(axis=0) > 1 - 1e-8,
        standard_errors=np.sqrt(inflation * (residuals @ residuals) / spare) / size if spare > 0 else None,
        inflation=inflation,
    )


def _unit_columns(features: Floats) -> tuple[Floats, Floats]:
    """Centred columns of length 1, and what each was divided by. A constant one becomes 0."""
    shifted = features - features[0]
    centred = shifted - shifted.mean(axis=0)
    size = np.hypot.reduce(centred, axis=0, initial=0)
    size[size == 0] = 1
    return centred / size, size
