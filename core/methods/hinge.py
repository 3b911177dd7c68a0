"""The linear support vector machine as the least hinge loss (Li Hang, section 7.2.4; Zhou, section 6.4)."""

import numpy as np

from ..arrays import Floats
from ..regularization import active_set

_FAR = 1e12


def soft_margin(X: Floats, y: Floats, w: Floats, b: float, lam: float) -> float:
    """The book's objective, with a mean for its sum: mean max(0, 1 - y(w·x + b)) + λ‖w‖².

    >>> soft_margin(np.array([[2.0], [0.5]]), np.array([1.0, -1]), np.array([1.0]), 0, 0.25)
    1.0
    """
    return float(np.maximum(0, 1 - y * (X @ w + b)).mean() + lam * w @ w)


def descend(X: Floats, y: Floats, lam: float, steps: int) -> Floats:
    """(w…, b) by walking down `soft_margin`. Only the points with a margin below 1 pull."""
    w, b = np.zeros(X.shape[1]), 0.0
    for step in range(1, steps + 1):
        pull, rate = y * (y * (X @ w + b) < 1) / len(y), step**-0.5
        w, b = w + rate * (pull @ X - 2 * lam * w), b + rate * pull.sum()
    return np.append(w, b)


def minimise(rows: Floats, l1: Floats, l2: Floats) -> Floats:
    """Exactly where `descend` is heading. The margins are `rows @ θ`, and `l1` and `l2` price each of θ.

    max(0, u) = (|u| + u) / 2, and Σu is the absolute value of something that stays far from zero. So this
    is a least-absolute-loss problem.
    """
    n, size = rows.shape
    creases = np.vstack([rows, rows.sum(axis=0), np.diag(2 * n * l1)[l1 > 0]])
    targets = np.zeros(len(creases))
    targets[:n], targets[n] = 1, _FAR
    squares = np.diag(np.sqrt(2 * n * l2))
    start = active_set.Position(np.zeros(size))
    return active_set.descend(creases, targets, squares, np.zeros(size), start).theta
