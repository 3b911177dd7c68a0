"""How each pair of a loss and a penalty is minimised exactly.

|          | L0                            | L1         | L2                    |
| squared  | every subset, by rotations    | active set | least squares (ridge) |
| absolute | subsets, by branch and bound  | active set | active set            |

The columns and y are centred and scaled inside, and the penalty is scaled to match, so the answer is
that of the problem as given.
"""

from abc import ABC, abstractmethod
from functools import cache, cached_property

import numpy as np

from ..arrays import Floats
from ..chance import stream
from ..errors import Refusal
from . import subsets
from .active_set import Position, descend

_DEPENDENT = 1e-14
_JITTER = 1e-12
_DUST = 1e-10
_MOST_GUESSES = 6
# A price this far above the unit-sized loss already removes a weight; a higher one would only overflow.
_HIGHEST_PRICE = 1e30
# A lower price is lost in the rounding of the loss, and would let dependent columns take huge weights.
_LOWEST_PRICE = {"l1": 1e-14, "l2": 1e-22}


class _Problem(ABC):
    """One table, to be solved at any λ. A solution `theta` here is in scaled units, its constant first."""

    power: int
    most_l0_columns: int

    def __init__(self, columns: Floats, y: Floats, *, free: bool) -> None:
        self.n, self.p = columns.shape
        self.free = free
        # The first row is taken off before the mean so that a constant column becomes exactly zero.
        self.centres = columns[0] + (columns - columns[0]).mean(axis=0) if free else np.zeros(self.p)
        self.level = float(np.median(y)) if free else 0.0
        self.scales = _unit(np.abs(columns - self.centres).max(axis=0))
        self.y_scale = float(_unit(np.abs(y - self.level).max()))
        self.x, self.y = (columns - self.centres) / self.scales, (y - self.level) / self.y_scale

    def solve(self, penalty: str, lams: Floats) -> tuple[Floats, Floats]:
        """At each of the falling `lams`: the constant, 0 unless free, and weights in the caller's units."""
        theta, priced = np.empty((len(lams), self.p + 1)), (lams > 0) & (self.p > 0)
        if not self.y.any():  # nothing is left to fit, and nothing to shake ties apart by
            return np.full(len(lams), self.level), np.zeros((len(lams), self.p))
        if priced.any():
            theta[priced] = self._penalised(penalty, lams[priced, None])
        if not priced.all():
            theta[~priced] = self.plain(tuple(range(self.p)))[1]
        weights = theta[:, 1:] * self.y_scale / self.scales
        return self.level + theta[:, 0] * self.y_scale - weights @ self.centres, weights

    def _penalised(self, penalty: str, lams: Floats) -> Floats:
        if penalty == "l0":
            risks, thetas = map(np.array, zip(*self._best_of_each_size, strict=True))
            scores = risks * self.y_scale**self.power + lams * np.count_nonzero(thetas[:, 1:], axis=1)
            return np.asarray(thetas[scores.argmin(axis=1)])
        power = 1 if penalty == "l1" else 2
        logs = np.log(lams) + (power - self.power) * np.log(self.y_scale) - power * np.log(self.scales)
        prices = np.exp(np.clip(logs, np.log(_LOWEST_PRICE[penalty]), np.log(_HIGHEST_PRICE)))
        return self.with_l1(prices) if penalty == "l1" else self.with_l2(prices)

    @cached_property
    def _best_of_each_size(self) -> list[tuple[float, Floats]]:
        if self.p > self.most_l0_columns:
            raise Refusal("too_many_subsets", columns=self.p, limit=self.most_l0_columns)
        return [self.plain(subset) for subset in self.best_subsets()]

    @abstractmethod
    def plain(self, subset: subsets.Subset) -> tuple[float, Floats]:
        """The least mean loss on these columns with no penalty, and where it is reached."""

    @abstractmethod
    def best_subsets(self) -> list[subsets.Subset]: ...

    @abstractmethod
    def with_l1(self, prices: Floats) -> Floats:
        """Minimise the mean loss + Σ priceⱼ |wⱼ|, for each row of prices."""

    @abstractmethod
    def with_l2(self, prices: Floats) -> Floats:
        """Minimise the mean loss + Σ priceⱼ wⱼ², for each row of prices."""


class SquaredLoss(_Problem):
    """One QR factorisation shrinks any number of rows to a triangle: the mean loss is ‖t − Rw‖²."""

    power, most_l0_columns = 2, 22

    def __init__(self, columns: Floats, y: Floats, *, free: bool) -> None:
        super().__init__(columns, y, free=free)
        self.constant = self.y.mean() if free else 0.0
        triangle = np.linalg.qr(np.column_stack([self.x, self.y - self.constant]), mode="r") / np.sqrt(self.n)
        self.triangle = np.pad(triangle, [(0, self.p + 1 - len(triangle)), (0, 0)])
        self.r, self.t = self.triangle[:, :-1], self.triangle[:, -1]

    def plain(self, subset: subsets.Subset) -> tuple[float, Floats]:
        weights = np.zeros(self.p)
        weights[list(subset)] = np.linalg.lstsq(self.r[:, subset], self.t, rcond=_DEPENDENT)[0]
        return float(np.sum((self.t - self.r @ weights) ** 2)), np.append(self.constant, weights)

    def best_subsets(self) -> list[subsets.Subset]:
        return subsets.best_by_squares(self.triangle)

    def with_l1(self, prices: Floats) -> Floats:
        """Given its weights' signs, the lasso is a linear system. So guess them before descending."""
        found, signs, misses = np.zeros((1, self.p)), np.zeros(self.p), 0
        while len(left := prices[len(found) - 1 :]):
            if misses < _MOST_GUESSES:
                solved, signs = self._with_signs(signs, left)
            else:
                solved = self._descended(found[-1], left[0])[None]
                signs = np.sign(solved[0])
            found, misses = np.vstack([found, solved]), 0 if len(solved) else misses + 1
        return np.insert(found[1:], 0, self.constant, axis=1)

    def _descended(self, start: Floats, prices: Floats) -> Floats:
        zeros = tuple(np.flatnonzero(start == 0).tolist())
        end = descend(np.diag(prices), np.zeros(self.p), self.r, self.t, Position(start, zeros))
        end.theta[list(end.active)] = 0
        return end.theta

    def _with_signs(self, signs: Floats, prices: Floats) -> tuple[Floats, Floats]:
        """The solutions for the first rows of prices, while these signs are optimal, and the next guess."""
        used, weights = signs != 0, np.zeros_like(prices)
        q, r = np.linalg.qr(self.r[:, used])
        if np.abs(r.diagonal()).min(initial=1) < _DEPENDENT:
            return weights[:0], signs
        fitted = (self.t @ q)[:, None] - np.linalg.solve(r.T, (prices * signs)[:, used].T / 2)
        weights[:, used] = np.linalg.solve(r, fitted).T
        pull = 2 * (self.t - (q @ fitted).T) @ self.r / prices
        flipped, excess = used & (weights * signs <= 0), np.where(used, 0, np.abs(pull) - 1).clip(0)
        wrong = (flipped | (excess > 0)).any(axis=1)
        if not wrong.any():
            return weights, signs
        row, guess = wrong.argmax(), signs.copy()
        changed = flipped[row].argmax() if flipped[row].any() else excess[row].argmax()
        guess[changed] = 0 if used[changed] else np.sign(pull[row, changed])
        return weights[:row], guess

    def with_l2(self, prices: Floats) -> Floats:
        # Ridge is least squares with one more row for each weight. Dear rows must come first to stay exact.
        charges = np.sqrt(prices)[:, :, None] * np.eye(self.p, self.p + 1)
        data = np.broadcast_to(self.triangle, (len(prices), *self.triangle.shape))
        solved = np.asarray(np.linalg.qr(np.concatenate([charges, data], axis=1), mode="r"))[:, :-1]
        weights = np.linalg.solve(solved[:, :, :-1], solved[:, :, -1:])[:, :, 0]
        return np.insert(weights, 0, self.constant, axis=1)


class AbsoluteLoss(_Problem):
    """Each row is a crease. Ties in y would make many meet at a point, where the walk could circle, so it
    is made with y shaken in the twelfth digit, and its end is then moved back onto the true y."""

    power, most_l0_columns = 1, 14

    def __init__(self, columns: Floats, y: Floats, *, free: bool) -> None:
        super().__init__(columns, y, free=free)
        self.design = np.column_stack([np.ones(self.n), self.x])
        self.first = 0 if free else 1
        self.typical = np.median(np.abs(self.y[self.y != 0])) if self.y.any() else 0.0
        shake = _JITTER * (self.typical + np.abs(self.y)) * stream(0, "ties").uniform(-1, 1, self.n)
        self.shaken = self.y + shake
        self.last: Position | None = None

    def plain(self, subset: subsets.Subset) -> tuple[float, Floats]:
        used = [*range(self.first, 1), *(j + 1 for j in subset)]
        basis, singular, axes = np.linalg.svd(self.design[:, used], full_matrices=False)
        kept = singular > _DEPENDENT * singular.max(initial=0)
        basis, theta = basis[:, kept], np.zeros(self.p + 1)
        end = descend(basis, self.shaken, basis[:0], self.y[:0], Position(self.y @ basis))
        theta[used] = self._unshaken(basis, self.y, end) / singular[kept] @ axes[kept]
        return float(np.abs(self.y - self.design @ theta).mean()), theta

    def best_subsets(self) -> list[subsets.Subset]:
        return subsets.best_by_bounds(cache(lambda subset: self.plain(subset)[0]), self.p)

    def with_l1(self, prices: Floats) -> Floats:
        return np.array([self._next_with_l1(row) for row in prices])

    def with_l2(self, prices: Floats) -> Floats:
        return np.array([self._next_with_l2(row) for row in prices])

    def _next_with_l1(self, prices: Floats) -> Floats:
        a = np.vstack([self.design[:, self.first :], self._diagonal(self.n * prices)])
        start = self.last or Position(np.zeros(a.shape[1]), tuple(range(self.n, len(a))))
        self.last = descend(a, np.append(self.shaken, np.zeros(self.p)), a[:0], self.y[:0], start)
        removed = [row - len(a) for row in self.last.active if row >= self.n]
        self.last.theta[removed] = 0
        theta = self._unshaken(a, np.append(self.y, np.zeros(self.p)), self.last)
        theta[removed] = 0
        # Where the data lie exactly on a sparse model, the shake leaves dust on the weights that it lacks.
        clean = np.where(np.abs(theta) > _DUST * self.typical, theta, 0)
        return np.append(np.zeros(self.first), clean)

    def _next_with_l2(self, prices: Floats) -> Floats:
        a, b = self.design[:, self.first :], self._diagonal(np.sqrt(self.n * prices))
        # Dear weights are measured in smaller units, so that their curvature does not drown the others'.
        stretch = np.append(np.ones(1 - self.first), 1 / np.sqrt(np.maximum(self.n * prices, 1)))
        start = self.last or Position(np.zeros(a.shape[1]))
        start = Position(start.theta / stretch, start.active)
        end = descend(a * stretch, self.shaken, b * stretch, np.zeros(self.p), start)
        self.last = Position(end.theta * stretch, end.active)
        return np.append(np.zeros(self.first), self._unshaken(a * stretch, self.y, end) * stretch)

    def _diagonal(self, values: Floats) -> Floats:
        return np.diag(np.append(0, values))[1:, self.first :]

    @staticmethod
    def _unshaken(a: Floats, y: Floats, end: Position) -> Floats:
        rows = list(end.active)
        lengths = _unit(np.linalg.norm(a[rows], axis=1))
        miss = y[rows] - a[rows] @ end.theta
        return end.theta + np.linalg.lstsq(a[rows] / lengths[:, None], miss / lengths, rcond=1e-4)[0]


def _unit(sizes: Floats) -> Floats:
    return np.where(sizes > 0, sizes, 1.0)
