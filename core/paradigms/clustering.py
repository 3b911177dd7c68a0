"""k-means (Zhou §9.4.1), and how well its clusters match the classes."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..chance import stream
from ..data.shapes import squared_distances

RESTARTS = 5
_MOST_STEPS = 300
_FAR = 1e100


@dataclass(frozen=True)
class Clustering:
    """`inertia` is the sum of squared distances from each point to its centre."""

    centres: Floats
    members: Ints
    inertia: float


def k_means(x: Floats, k: int, seed: int) -> Clustering:
    """The best of several runs of Lloyd's algorithm, side by side. Clusters are numbered from the left."""
    centres = _scattered_centres(x, k, stream(seed, "centres"))
    for _ in range(_MOST_STEPS):
        # ‖x − μ‖² less ‖x‖², which is the same for every centre.
        distances = (centres**2).sum(axis=2, keepdims=True) - 2 * centres @ x.T
        members = distances.argmin(axis=1)
        belongs = (members[:, None] == np.arange(k)[:, None]).astype(float)
        sizes = belongs.sum(axis=2, keepdims=True)
        means = np.divide(belongs @ x, sizes, out=centres.copy(), where=sizes > 0)
        if np.array_equal(means, centres):
            break
        centres = means
    inertias = (distances.min(axis=1) + (x**2).sum(axis=1)).sum(axis=1)
    best = inertias.argmin()
    order = np.argsort(centres[best, :, 0])
    return Clustering(centres[best, order], np.argsort(order)[members[best]], float(inertias[best]))


def _scattered_centres(x: Floats, k: int, rng: np.random.Generator) -> Floats:
    """k-means++ for each run: draw each centre in proportion to its squared distance from those before."""
    centres, nearest = [], np.full((RESTARTS, len(x)), _FAR)
    for draws in rng.random((k, RESTARTS, 1)):
        chances = nearest.cumsum(axis=1)
        centres.append(x[(chances < draws * chances[:, -1:]).sum(axis=1)])
        nearest = np.minimum(nearest, squared_distances(centres[-1], x))
    return np.stack(centres, axis=1)


def purity(members: Ints, labels: Ints) -> float:
    """The share of points in their cluster's majority class. It needs the labels that clustering never saw.

    >>> purity(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1]))
    0.75
    """
    return float(sum(np.bincount(labels[members == c]).max() for c in np.unique(members)) / len(labels))
