"""Two equally likely Gaussian classes, whose true error under any linear boundary is known."""

from dataclasses import dataclass
from math import erfc, sqrt

import numpy as np

from ..arrays import Floats
from ..chance import stream


@dataclass(frozen=True, kw_only=True)
class TwoClasses:
    """Class Y = ±1 is centred at Y·`centre`, with standard deviation `spread` along every axis."""

    centre: tuple[float, ...]
    spread: float

    def draw(self, n: int, seed: int) -> tuple[Floats, Floats]:
        """Features and labels. The classes take turns, and raising n keeps the earlier points."""
        y = np.resize([1.0, -1.0], n)
        scatter = stream(seed, "classes").standard_normal((n, len(self.centre)))
        return np.outer(y, self.centre) + self.spread * scatter, y

    def error(self, theta: Floats) -> float:
        """The expected 0-1 loss of sign(w·x + b), where θ = (w…, b).

        >>> round(TwoClasses(centre=(1.0,), spread=1.0).error(np.array([5.0, 0.0])), 4)
        0.1587
        """
        w, b = theta[:-1], theta[-1]
        width = self.spread * float(np.linalg.norm(w)) * sqrt(2)
        if width == 0:
            return 0.5 if b else 1.0
        return sum(erfc((w @ self.centre + y * b) / width) for y in (1, -1)) / 4
