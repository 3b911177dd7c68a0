"""Sizes of vectors and matrices, and least squares under a budget on the size of the weights."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..chance import stream

_ROUNDING = 1e-12


def norm(v: ArrayLike, p: float) -> float:
    """(Σ|vᵢ|ᵖ)^(1/p); the count of non-zeros at p = 0 and the largest |vᵢ| at p = ∞. A true norm for p ≥ 1.

    >>> [norm([3, -4], p) for p in (0, 1, 2, np.inf)]
    [2.0, 7.0, 5.0, 4.0]
    """
    sizes = np.abs(np.asarray(v, dtype=float))
    largest = float(sizes.max(initial=0))
    if p == 0:
        return float(np.count_nonzero(sizes))
    if p == np.inf or largest == 0:
        return largest
    return largest * float(np.sum((sizes / largest) ** p) ** (1 / p))


def unit_ball(p: float, points_per_side: int = 41) -> Floats:
    """The closed curve ‖v‖ₚ = 1 in the plane, shape (2, points).

    At p = 0 it is the two axes, which have no end; they are given from −1 to 1.
    """
    if p == 0:
        x, y = np.array([1.0, 0.0, 0.0]), np.array([0.0, 0.0, 1.0])
    elif p == np.inf:
        x, y = np.array([1.0, 1.0, 0.0]), np.array([0.0, 1.0, 1.0])
    else:
        # From the axis to the diagonal in even steps of y, then mirrored: corners and cusps land on points.
        y = np.linspace(0, 1, points_per_side // 2 + 1) ** max(1, 1 / p) * 0.5 ** (1 / p)
        x = (1 - y**p) ** (1 / p)
        x, y = np.append(x, y[-2::-1]), np.append(y, x[-2::-1])
    return np.array([np.concatenate([x, -y, -x, y]), np.concatenate([y, x, -y, -x])])


@dataclass(frozen=True, kw_only=True)
class Axiom:
    """The two sides of one axiom for particular vectors. One failure refutes it; passes prove nothing."""

    left: float
    right: float
    holds: bool


def axioms(u: Floats, v: Floats, c: float, p: float) -> dict[str, Axiom]:
    """‖u‖ ≥ 0 and is 0 only at u = 0; ‖cu‖ = |c|‖u‖; ‖u + v‖ ≤ ‖u‖ + ‖v‖.

    >>> axioms(np.array([1, 0]), np.array([0, 1]), 2, p=0.5)["triangle"]
    Axiom(left=4.0, right=2.0, holds=False)
    """
    size, scaled, direct = norm(u, p), norm(c * u, p), norm(u + v, p)
    stretched, detour = abs(c) * size, size + norm(v, p)
    return {
        "positive": Axiom(left=size, right=0.0, holds=size > 0 if u.any() else size == 0),
        "scaling": Axiom(
            left=scaled, right=stretched, holds=abs(scaled - stretched) <= _ROUNDING * stretched
        ),
        "triangle": Axiom(left=direct, right=detour, holds=direct <= detour * (1 + _ROUNDING)),
    }


@dataclass(frozen=True, kw_only=True)
class Bowl:
    """The squared loss above its minimum, (w − centre)ᵀ G (w − centre), on two standardised features.

    `centre` is the least-squares fit, and G has 1 on its diagonal and the features' `correlation` off it.
    """

    centre: Floats
    correlation: float

    @property
    def gram(self) -> Floats:
        return np.array([[1, self.correlation], [self.correlation, 1]])

    def loss(self, w: Floats) -> float:
        return float((w - self.centre) @ self.gram @ (w - self.centre))

    def fits(self, budget: float, p: float) -> bool:
        """Whether the least-squares fit is itself within the budget."""
        return norm(self.centre, p) <= budget * (1 + _ROUNDING)

    def contour(self, loss: float, points: int = 91) -> Floats:
        """The ellipse of weights with this loss, shape (2, points)."""
        angle = np.linspace(0, 2 * np.pi, points)
        circle = np.sqrt(loss) * np.array([np.cos(angle), np.sin(angle)])
        return self.centre[:, None] + np.linalg.solve(np.linalg.cholesky(self.gram).T, circle)

    def best_in_diamond(self, budget: float) -> Floats:
        """The least loss with |w₁| + |w₂| ≤ budget: the best of the best points of the four edges.

        >>> Bowl(centre=np.array([2.0, 0.5]), correlation=0).best_in_diamond(1).tolist()
        [1.0, 0.0]
        """
        if self.fits(budget, 1):
            return self.centre
        candidates = []
        for signs in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corner, edge = np.array([signs[0] * budget, 0]), np.array([-signs[0], signs[1]])
            along = edge @ self.gram @ (self.centre - corner) / (edge @ self.gram @ edge)
            along = 0 if along < _ROUNDING else budget if along > budget - _ROUNDING else along
            candidates.append(corner + along * edge + 0.0)
        return min(candidates, key=self.loss)

    def best_in_circle(self, budget: float) -> Floats:
        """The least loss with ‖w‖₂ ≤ budget: ridge, (G + λI)⁻¹G·centre, at the λ that spends the budget."""
        if self.fits(budget, 2):
            return self.centre
        if budget < _ROUNDING:
            return np.zeros(2)
        curvature, axes = np.linalg.eigh(self.gram)
        pull, lam = curvature * (self.centre @ axes), 0.0
        # Newton's method on 1/‖w‖, which is nearly straight in λ and is approached from one side.
        while (size := norm(w := pull / (curvature + lam), 2)) > budget * (1 + _ROUNDING):
            lam += (size / budget - 1) * size**2 / np.sum(w**2 / (curvature + lam))
        best = axes @ w
        return np.where(np.abs(best) > _ROUNDING * budget, best, 0)


def sparse_sample(
    weights: Floats, *, n: int, noise: float, correlation: float, seed: int
) -> tuple[Floats, Floats]:
    """Unit-variance Gaussian features, each pair equally correlated, and y = features · weights + noise."""
    own = stream(seed, "features").standard_normal((n, len(weights)))
    shared = stream(seed, "shared").standard_normal((n, 1))
    features = np.sqrt(1 - correlation) * own + np.sqrt(correlation) * shared
    return features, features @ weights + noise * stream(seed, "noise").standard_normal(n)


@dataclass(frozen=True)
class Spectrum:
    """A matrix's singular values, largest first. Its norms are the vector norms of these."""

    values: Floats

    @property
    def rank(self) -> int:
        return int(norm(self.values, 0))

    @property
    def nuclear(self) -> float:
        """Also called the trace norm."""
        return norm(self.values, 1)

    @property
    def frobenius(self) -> float:
        return norm(self.values, 2)

    @property
    def spectral(self) -> float:
        return norm(self.values, np.inf)


def shrink(matrix: ArrayLike, by: float = 0.0) -> tuple[Floats, Spectrum]:
    """Take `by` off every singular value, stopping at 0. This minimises ½‖M − matrix‖²_F + by·‖M‖_nuclear.

    >>> shrink([[3, 0], [0, -1]], by=2)[1]
    Spectrum(values=array([1., 0.]))
    """
    left, values, right = np.linalg.svd(np.asarray(matrix, dtype=float), full_matrices=False)
    values = np.where(values - by > _ROUNDING * values[0], values - by, 0)
    shrunk = left * values @ right
    return np.where(np.abs(shrunk) > _ROUNDING * values[0], shrunk, 0), Spectrum(values)
