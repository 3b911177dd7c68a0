"""Two curves that no training point can tell apart, after Zhou's figures 1.3 and 1.4."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats

TRAIN_X = np.arange(0.5, 6)
TEST_X = np.arange(1.0, 6)


def smooth(x: ArrayLike) -> Floats:
    """Curve A, the parabola −x² + 6x + 1."""
    return np.polyval([-1.0, 6.0, 1.0], np.asarray(x))


@dataclass(frozen=True)
class TwoCurves:
    """Curve B meets A at every training point, and is `wiggle` away from it at every test point."""

    wiggle: float

    def wiggly(self, x: Floats) -> Floats:
        return smooth(x) - self.wiggle * np.cos(np.pi * x)

    def truth(self, x: Floats, world: float) -> Floats:
        """A in world 0 and B in world 1. World w and its twin, 1 − w, give the same training points."""
        return (1 - world) * smooth(x) + world * self.wiggly(x)

    def errors(self, world: float) -> tuple[float, float]:
        """The mean absolute errors of A and of B on the test points.

        >>> TwoCurves(2).errors(0.25), TwoCurves(2).errors(0.75)
        ((0.5, 1.5), (1.5, 0.5))
        """
        y = self.truth(TEST_X, world)
        return float(np.abs(smooth(TEST_X) - y).mean()), float(np.abs(self.wiggly(TEST_X) - y).mean())
