"""Three ways to minimise an `Objective`: a formula, gradient descent and grid search."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import Refusal
from .objective import Objective

GRID_SIDE = 10
_ZOOM = 0.5
# Gradient descent is stopped once the risk passes this, long before anything overflows.
RUNAWAY_RISK = 1e12


@dataclass(frozen=True, kw_only=True, eq=False)
class Run:
    """Row t of `path` is the algorithm's answer (w, b) after t steps. A run may end early."""

    path: Floats
    risks: Floats
    tried: Floats | None = None  # grid search: the points scored in each step

    def last(self, step: int) -> int:
        """The latest step, up to `step`, that was taken."""
        return min(step, len(self.path) - 1)


def closed_form(objective: Objective, start: Floats) -> Run:
    """Set the gradient to zero and solve: w = cov(x, y) / (var(x) + λ) and b = ȳ - w·x̄, in one step.

    With a single weight L1 has a formula too: it takes λ/2 off the size of the covariance.

    >>> line = Objective(x=np.array([0.0, 1, 2]), y=np.array([1.0, 3, 5]))
    >>> closed_form(line, np.zeros(2)).path[-1].tolist()
    [2.0, 1.0]
    """
    if not objective.is_least_squares:
        raise Refusal("no_closed_form")
    x, y, lam = objective.x, objective.y, objective.lam
    covariance, variance = np.mean((x - x.mean()) * (y - y.mean())), x.var()
    if objective.penalty == "l1":
        covariance = np.sign(covariance) * max(abs(covariance) - lam / 2, 0)
    if objective.penalty == "l2":
        variance += lam
    w = covariance / variance if variance else 0.0
    path = np.array([start, [w, y.mean() - w * x.mean()]])
    return Run(path=path, risks=objective.risk(path))


def gradient_descent(
    objective: Objective, start: Floats, *, rate: float, steps: int, decay: bool = False
) -> Run:
    """θ ← θ - η∇R(θ). With `decay`, step t uses η/√t, which lets the walk settle into a corner."""
    path, risks = [start], [objective.risk(start)]
    for step in range(1, steps + 1):
        path.append(path[-1] - rate / (step**0.5 if decay else 1) * objective.gradient(path[-1]))
        risks.append(objective.risk(path[-1]))
        if risks[-1] > RUNAWAY_RISK:
            break
    return Run(path=np.array(path), risks=np.array(risks))


def grid_search(objective: Objective, start: Floats, *, reach: float, steps: int) -> Run:
    """Score a square grid over ±`reach`, a column in each step, and keep the best so far.

    After each full grid, the next is half as wide and centred on the best point.
    """
    path, risks, tried = [start], [objective.risk(start)], []
    ticks = np.linspace(-1, 1, GRID_SIDE)
    square = np.stack(np.meshgrid(ticks, ticks, indexing="ij"), axis=-1)
    for step in range(steps):
        level, column = divmod(step, GRID_SIDE)
        if column == 0:
            grid = square * reach * _ZOOM**level + (path[-1] if level else 0)
        scores = objective.risk(grid[column])
        best = np.argmin(scores)
        path.append(grid[column, best] if scores[best] < risks[-1] else path[-1])
        risks.append(min(scores[best], risks[-1]))
        tried.append(grid[column])
    return Run(path=np.array(path), risks=np.array(risks), tried=np.array(tried))
