"""The perceptron, one mistake at a time (Li Hang, chapter 2)."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats, Ints
from .scores import signed_rows, with_ones

Order = Literal["first", "sweep", "last"]

# Decimals such as 0.1 leave a point that is on the line a hair to one side of it.
_DECIMALS = 12


@dataclass(frozen=True, kw_only=True, eq=False)
class Run:
    """Row k of `path` is θ after k updates, and `picked[k]` is the point that causes the next."""

    path: Floats
    picked: Ints
    mistakes: Ints
    """How many points each row of `path` gets wrong. One on the line counts as wrong."""

    @property
    def settled(self) -> bool:
        return not self.mistakes[-1]

    def blame(self, updates: int, points: int) -> Ints:
        """How often each point has been picked. Times η these are the dual form's α (algorithm 2.2)."""
        return np.bincount(self.picked[:updates].astype(np.intp), minlength=points)


def learn(features: Floats, y: Floats, *, order: Order = "first", rate: float = 1, most: int = 1000) -> Run:
    """While some y(w·x + b) ≤ 0: w ← w + ηyx and b ← b + ηy (algorithm 2.1), at `most` so many times.

    It takes the first or the last mistake in the list, or in a `sweep` the next after the previous one.
    From zero, η only scales θ, so it is applied at the end.

    >>> run = learn(np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1]))
    >>> run.path[-1].tolist(), len(run.picked)
    ([1.0, 1.0, -3.0], 7)
    """
    rows = signed_rows(features, y)
    path, picked, mistakes = [np.zeros(rows.shape[1])], [-1], []
    while True:
        wrong = np.flatnonzero(rows @ path[-1] <= 10.0**-_DECIMALS)
        mistakes.append(len(wrong))
        if not len(wrong) or len(path) > most:
            break
        place = wrong.searchsorted(picked[-1] + 1) % len(wrong) if order == "sweep" else -(order == "last")
        picked.append(wrong[place])
        path.append(path[-1] + rows[picked[-1]])
    return Run(
        path=rate * np.round(path, _DECIMALS) + 0.0,
        picked=np.array(picked[1:], np.int64),
        mistakes=np.array(mistakes, np.int64),
    )


def novikoff_bound(features: Floats, margin: float) -> float:
    """(R/γ)²: no run on separable points makes more updates (theorem 2.1). R is the longest ‖x̂‖."""
    return float((with_ones(features) ** 2).sum(axis=1).max() / margin**2)
