"""The best subset of columns of each size: the search behind the L0 penalty, which is not convex."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats

Subset = tuple[int, ...]

_DEPENDENT = 1e-13


def best_by_squares(triangle: Floats) -> list[Subset]:
    """For each size, the columns that leave the least sum of squares. All 2^p subsets are scored.

    `triangle` is the square R of the QR factorisation of [columns | y]. Each column in turn doubles a
    batch of such triangles: taking it drops the first row and column, and leaving it out drops the column
    and rotates the rest back into shape. Sizes at which every subset is dependent are left out.
    """
    p = len(triangle) - 1
    lengths = np.linalg.norm(triangle, axis=0)
    batch = triangle[:, :, None].copy()
    size, usable = np.zeros(1, dtype=np.int8), np.ones(1, dtype=bool)
    for column in range(p):
        usable = np.concatenate([usable, usable & (np.abs(batch[0, 0]) > _DEPENDENT * lengths[column])])
        size = np.concatenate([size, size + 1])
        taken = batch[1:, 1:].copy()
        rest = batch[:, 1:]
        for i in range(p - column):
            upper, lower = rest[i, i:], rest[i + 1, i:]
            length = np.sqrt(upper[0] ** 2 + lower[0] ** 2)
            empty = length == 0
            cos, sin = (upper[0] + empty) / (length + empty), lower[0] / (length + empty)
            upper[:], lower[:] = cos * upper + sin * lower, cos * lower - sin * upper
        batch = np.concatenate([rest[:-1], taken], axis=2)
    left_over = np.where(usable, np.abs(batch[0, 0]), np.inf)
    by_size = (np.flatnonzero(size == k) for k in range(size[usable].max() + 1))
    winners = (int(masks[np.argmin(left_over[masks])]) for masks in by_size)
    return [tuple(j for j in range(p) if mask >> j & 1) for mask in winners]


def best_by_bounds(risk: Callable[[Subset], float], p: int) -> list[Subset]:
    """For each size, the subset of least `risk`, by branch and bound: dropping a column never helps."""
    everything = tuple(range(p))
    best: dict[int, tuple[float, Subset]] = {0: (risk(()), ()), p: (risk(everything), everything)}

    def search(kept: Subset, optional: Subset, bound: float) -> None:
        sizes = range(len(kept), len(kept) + len(optional))
        if all(k in best and best[k][0] <= bound for k in sizes):
            return
        without = {j: tuple(sorted({*kept, *optional} - {j})) for j in optional}
        risks = {j: risk(subset) for j, subset in without.items()}
        # With the most needed column first, the largest branch is the one with the worst bound.
        order = tuple(sorted(optional, key=lambda j: -risks[j]))
        champion = (risks[order[-1]], without[order[-1]])
        best[sizes[-1]] = min(champion, best.get(sizes[-1], champion))
        for i in reversed(range(len(order))):
            search(kept + order[:i], order[i + 1 :], risks[order[i]])

    search((), everything, best[p][0])
    return [best[k][1] for k in range(p + 1)]
