"""Linear discriminant analysis for two classes (Zhou, section 3.4)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import Refusal


@dataclass(frozen=True, kw_only=True, eq=False)
class Scatter:
    """The means μ₀ and μ₁ of the negative and the positive class, and the within-class scatter S_w."""

    means: Floats
    within: Floats

    @property
    def gap(self) -> Floats:
        """μ₀ − μ₁."""
        return self.means[0] - self.means[1]

    @property
    def fisher(self) -> Floats:
        """w = S_w⁻¹(μ₀ − μ₁), the direction with the greatest J (Zhou 3.39)."""
        return np.linalg.solve(self.within, self.gap).astype(float)

    def criterion(self, w: Floats) -> Floats:
        """J = wᵀS_b w / wᵀS_w w (Zhou 3.35), of one direction or of each row of many."""
        return (w @ self.gap) ** 2 / self.spread(w)

    def spread(self, w: Floats) -> Floats:
        """wᵀS_w w: the sum of the squared distances from each projected point to its class's centre."""
        return ((w @ self.within) * w).sum(axis=-1)

    def classifier(self, w: Floats) -> Floats:
        """The θ that gives a point the class whose centre is nearer, after projection on w."""
        towards_positive = -np.sign(w @ self.gap) * w
        return np.append(towards_positive, -towards_positive @ self.means.mean(axis=0))


def scatter(features: Floats, y: Floats) -> Scatter:
    """Zhou 3.33. Raises `Refusal` if in some direction the classes have no spread, so that J has no bound.

    >>> scatter(np.array([[0.0], [2], [5], [7]]), np.array([-1.0, -1, 1, 1])).fisher.tolist()
    [-1.25]
    """
    means = np.array([features[y < 0].mean(axis=0), features[y > 0].mean(axis=0)])
    offsets = features - means[(y > 0).astype(int)]
    within = offsets.T @ offsets
    if np.linalg.eigvalsh(within)[0] <= 1e-12 * max(np.sum(features**2), 1e-100):
        raise Refusal("no_spread")
    return Scatter(means=means, within=within)
