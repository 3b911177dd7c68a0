"""A fit's coefficients in powers of x. They are for display and for penalties; nothing predicts with them."""

from decimal import Decimal, localcontext

import numpy as np

from .arrays import Floats
from .polynomial_basis import Basis

_SPARE_DIGITS = 70
# A term this far below the size of y is the arithmetic's own rounding: the coefficient is exactly 0.
_NEGLIGIBLE = Decimal("1e-35")


def converted(basis: Basis, weights: Floats) -> Floats:
    """Row d holds the coefficients of Σₖ₌₀…d weightsₖ qₖ, by multiplying out Newton's products."""
    size = basis.degree + 1
    products = np.zeros((size, size), dtype=object)
    products[0, 0] = Decimal(1)
    # Decimals, because tiny x gives coefficients past the range of a float.
    for k, (node, scale) in enumerate(zip(_decimals(basis.nodes), _decimals(basis.scales), strict=True)):
        products[k + 1] = (np.roll(products[k], 1) - node * products[k]) / scale
    newton_weights = np.cumsum(weights[:, None] * basis.mixing, axis=0)
    rows = [_decimals(row[: d + 1]) @ products[: d + 1] for d, row in enumerate(newton_weights)]
    return np.array(rows, dtype=float)


def exact(basis: Basis, x: Floats, y: Floats) -> Floats:
    """Row d holds the least-squares coefficients of degree d, each right to its last digit.

    It solves the normal equations XᵀX θ = Xᵀy with as many digits as they are about to lose, and more.
    """
    size = basis.degree + 1
    reach = np.abs(x).max()
    lost = 2 * sum(np.log10(2 * reach) - np.log10(np.abs(basis.scales))) if basis.degree else 0
    with localcontext(prec=int(lost) + _SPARE_DIGITS):
        xs, ys = _decimals(x), _decimals(y)
        powers = np.multiply.accumulate([np.full(len(x), Decimal(1)), *[xs] * (2 * basis.degree)])
        moments = powers.sum(axis=1)
        system = np.column_stack([moments[np.add.outer(range(size), range(size))], powers[:size] @ ys])
        # Elimination leaves the leading blocks solved too. Row k of `monic` is the kth orthogonal polynomial.
        monic = np.identity(size, dtype=object)
        for k in range(size):
            for row in range(k + 1, size):
                factor = system[k, row] / system[k, k]
                system[row, row:] -= factor * system[k, row:]
                monic[row, : k + 1] -= factor * monic[k, : k + 1]
        table = np.cumsum((system[:, -1] / system.diagonal())[:, None] * monic, axis=0)
        terms = np.abs(table * powers[:size, np.abs(x).argmax()])
        return np.where(terms > _NEGLIGIBLE * np.abs(ys).max(), table, 0).astype(float)


def _decimals(values: Floats) -> np.ndarray:
    return np.array([Decimal(value) for value in values.tolist()], dtype=object)
