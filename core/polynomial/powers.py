"""A fit's coefficients in powers of x. They are for display and for penalties; nothing predicts with them."""

from decimal import Decimal, localcontext

import numpy as np

from ..arrays import Floats
from .basis import Basis

_SPARE_DIGITS = 70
# A term this far below the size of y is the arithmetic's own rounding: the coefficient is exactly 0.
_NEGLIGIBLE = Decimal("1e-35")


def converted(basis: Basis, weights: Floats) -> Floats:
    """Row d holds the coefficients of Σₖ₌₀…d weightsₖ qₖ, by multiplying out Newton's products."""
    parts = np.cumsum(weights[:, None] * basis.mixing, axis=0), basis.nodes, basis.scales
    try:
        with np.errstate(all="raise"):
            return _multiplied_out(*parts)
    except FloatingPointError:
        # Tiny or huge x take the products past the range of a float.
        return _multiplied_out(*map(_decimals, parts)).astype(float)


def exact(x: Floats, y: Floats, scales: Floats) -> Floats:
    """The least-squares coefficients, each right to its last digit. There is one of `Basis.scales` a degree.

    It solves the normal equations XᵀX θ = Xᵀy with as many digits as they are about to lose, and more.
    """
    size = len(scales) + 1
    lost = 2 * sum(np.log10(2 * np.abs(x).max()) - np.log10(np.abs(scales))) if len(scales) else 0
    with localcontext(prec=int(lost) + _SPARE_DIGITS):
        xs, ys = _decimals(x), _decimals(y)
        powers = np.multiply.accumulate([np.full(len(x), Decimal(1)), *[xs] * (2 * size - 2)])
        moments = powers.sum(axis=1)
        system = np.column_stack([moments[np.add.outer(range(size), range(size))], powers[:size] @ ys])
        for k in range(size):
            for row in range(k + 1, size):  # XᵀX is symmetric, so its upper half is enough
                system[row, row:] -= system[k, row] / system[k, k] * system[k, row:]
        theta = np.zeros(size, dtype=object)
        for k in reversed(range(size)):
            theta[k] = (system[k, -1] - system[k, :-1] @ theta) / system[k, k]
        terms = np.abs(theta * powers[:size, np.abs(x).argmax()])
        return np.where(terms > _NEGLIGIBLE * np.abs(ys).max(), theta, 0).astype(float)


def _multiplied_out(newton_weights: np.ndarray, nodes: np.ndarray, scales: np.ndarray) -> np.ndarray:
    products = np.zeros_like(newton_weights)
    products[0, 0] = 1
    for before, product, node, scale in zip(products[:-1], products[1:], nodes, scales, strict=True):
        product[1:] = before[:-1]
        product[:] = (product - node * before) / scale
    return newton_weights @ products


def _decimals(values: Floats) -> np.ndarray:
    return np.asarray(np.frompyfunc(Decimal, 1, 1)(values))
