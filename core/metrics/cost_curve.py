"""The cost curve: a ranking's cost under every mix of class shares and costs (Zhou, section 2.3.4)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .confusion import ratio
from .ranking import Ranking


def probability_cost(share: float, *, fn_cost: float, fp_cost: float) -> float | None:
    """P(+)cost: the positives' part of all that could be lost (Zhou 2.24). None if nothing could.

    >>> probability_cost(0.2, fn_cost=4, fp_cost=1)
    0.5
    """
    return ratio(share * fn_cost, share * fn_cost + (1 - share) * fp_cost)


def normalised_cost(fpr: Floats | float, fnr: Floats | float, x: Floats | float) -> Floats:
    """The cost of one ROC point at P(+)cost x: the line from (0, FPR) to (1, FNR) (Zhou 2.25)."""
    return np.asarray(fnr * x + fpr * (1 - x))


@dataclass(frozen=True, kw_only=True, eq=False)
class CostCurve:
    """The lower envelope of every cut's line. From `x[i]` to `x[i + 1]`, the cheapest is `cuts[i]`."""

    x: Floats
    y: Floats
    cuts: Ints

    @property
    def area(self) -> float:
        """The expected total cost, if every P(+)cost is as likely."""
        return float(np.diff(self.x) @ (self.y[1:] + self.y[:-1]) / 2)

    def at(self, x: float) -> float:
        return float(np.interp(x, self.x, self.y))


def cost_curve(ranking: Ranking) -> CostCurve | None:
    """None without both classes."""
    if ranking.roc is None:
        return None
    cuts = _convex_hull(ranking)
    fpr, tpr = (rate[cuts] for rate in ranking.roc)
    crossings = np.diff(fpr) / (np.diff(fpr) + np.diff(tpr))
    heights = normalised_cost(fpr[1:], 1 - tpr[1:], crossings)
    return CostCurve(x=np.r_[0, crossings, 1], y=np.r_[0, heights, 0], cuts=cuts)


def _convex_hull(ranking: Ranking) -> Ints:
    """The cuts at the corners of the ROC curve's convex hull. No other is ever cheaper."""
    cuts = np.arange(len(ranking.tp))
    while True:
        across, up = np.diff(ranking.fp[cuts]), np.diff(ranking.tp[cuts])
        turns_right = up[:-1] * across[1:] > up[1:] * across[:-1]
        if turns_right.all():
            return cuts
        cuts = cuts[np.r_[True, turns_right, True]]
