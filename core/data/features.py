"""From one input, a salary, to features; and the fewest mistakes that a linear boundary makes on each."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..chance import stream

LOWEST, HIGHEST = 1.0, 50.0  # thousands a month
BUYERS = (5.0, 15.0)  # only middle earners buy
EXAMPLES = (2.0, 8.0, 30.0)
ENCODINGS = ("raw", "ordered", "one_hot", "distance")


def draw(n: int, seed: int, noise: float = 0) -> tuple[Floats, Bools]:
    """Salaries, beginning with `EXAMPLES`, and who buys. A share `noise` of the others does the opposite."""
    salary = LOWEST * (HIGHEST / LOWEST) ** stream(seed, "salaries").uniform(0.03, 0.97, n)
    contrary = stream(seed, "whims").random(n) < noise
    salary[: len(EXAMPLES)], contrary[: len(EXAMPLES)] = EXAMPLES, False
    return salary, should_buy(salary) ^ contrary


def should_buy(salary: Floats) -> Bools:
    """The true function."""
    return np.asarray(bins(salary, *BUYERS) == 1)


def bins(salary: Floats, low: float, high: float) -> Ints:
    """0, 1 or 2, for low, middle or high.

    >>> bins(np.array([2.0, 8.0, 30.0]), 5, 15).tolist()
    [0, 1, 2]
    """
    return np.digitize(salary, [low, high])


def encode(salary: Floats, encoding: str, low: float, high: float) -> Floats:
    """The feature vectors, one a row. One-hot omits "is low", which the other two imply."""
    match encoding:
        case "raw":
            return salary[:, None]
        case "ordered":
            return bins(salary, low, high)[:, None].astype(float)
        case "one_hot":
            return np.eye(3)[bins(salary, low, high), 1:]
        case _:
            return abs(np.log(salary / np.sqrt(low * high)))[:, None]


@dataclass(frozen=True, eq=False)
class Boundary:
    """Says yes where w·z + b > 0."""

    w: Floats
    b: float

    def predict(self, z: Floats) -> Bools:
        return z @ self.w + self.b > 0

    def mistakes(self, z: Floats, y: Bools) -> int:
        return int(np.count_nonzero(self.predict(z) != y))


def best_boundary(z: Floats, y: Bools) -> Boundary:
    """A linear boundary with the fewest mistakes, exactly, on one feature or on one-hot features."""
    return _best_threshold(z[:, 0], y) if z.shape[1] == 1 else _majority_in_each_bin(z, y)


def _best_threshold(z: Floats, y: Bools) -> Boundary:
    values = np.unique(z)
    cuts = (values[1:] + values[:-1]) / 2
    wrong = np.count_nonzero((z > cuts[:, None]) != y, axis=1)
    # Constant answers come last, so that a tie shows a boundary.
    best = int(np.argmin([*wrong, *(len(y) - wrong), y.sum(), len(y) - y.sum()]))
    if best >= 2 * len(cuts):
        return Boundary(np.zeros(1), 1.0 if best > 2 * len(cuts) else -1.0)
    sign = 1.0 if best < len(cuts) else -1.0
    return Boundary(np.array([sign]), -sign * float(cuts[best % len(cuts)]))


def _majority_in_each_bin(z: Floats, y: Bools) -> Boundary:
    """Each bin has a weight of its own, so each can have its own answer."""
    members = np.column_stack([1 - z.sum(axis=1), z])
    votes = np.where(members.T @ (2.0 * y - 1) > 0, 1.0, -1.0)
    return Boundary(votes[1:] - votes[0], float(votes[0]))
