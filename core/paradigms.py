"""Learning from the same points with all of their labels, a few, or none."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .chance import stream

SHAPES = ("moons", "rings", "blobs", "bands")
# How much of a point's label comes from its neighbours, as against the label that it was given.
SPREADING = 0.99
RESTARTS = 5
_MOST_STEPS = 300
_FAR = 1e100


@dataclass(frozen=True)
class Points:
    x: Floats
    labels: Ints


def draw(shape: str, n: int, noise: float, seed: int, purpose: str = "train") -> Points:
    """Points of classes 0, 1, 0, 1, …, so that the first few always show both.

    In "bands" the two groups are not the classes: each band changes class half way along.
    """
    labels = np.arange(n) % 2
    side = 2.0 * labels - 1
    along, across = stream(seed, f"{purpose} place").random((n, 2)).T
    match shape:
        case "moons":
            x = side * [np.cos(np.pi * along) + 0.5, 0.2 - np.sin(np.pi * along)]
        case "rings":
            x = (0.75 + 0.4 * side) * [np.cos(2 * np.pi * along), np.sin(2 * np.pi * along)]
        case "blobs":
            disc = 0.55 * np.sqrt(across) * [np.cos(2 * np.pi * along), np.sin(2 * np.pi * along)]
            x = disc + np.outer([0.8, 0.45], side)
        case _:
            x = np.array([0.7 * side * along, np.where(across < 0.5, -0.9, 0.9)])
    return Points(x.T + noise * stream(seed, f"{purpose} noise").normal(size=(n, 2)), labels)


def squared_distances(a: Floats, b: Floats) -> Floats:
    """From each row of `a` to each row of `b`."""
    squares = -2 * a @ b.T
    squares += (a * a).sum(axis=1)[:, None]
    squares += (b * b).sum(axis=1)
    return np.abs(squares, out=squares)  # rounding can take a zero just below


def nearest_neighbour(distances: Floats, labels: Ints) -> Floats:
    """A score in [−1, 1], positive where the nearest labelled point is of class 1.

    `distances` is queries by points, of which the first `len(labels)` are labelled.
    """
    labelled = distances[:, : len(labels)]
    to_0, to_1 = (labelled[:, labels == c].min(axis=1) for c in (0, 1))
    return _contrast(to_0, to_1)


def influence(x: Floats, width: float) -> Floats:
    """(I − αS)⁻¹: how much of each point's label (column) reaches each point (row).

    Label spreading repeats F ← αSF + (1 − α)Y, where S is the normalised Gaussian similarity of the
    points. Its limit is proportional to this matrix times Y, whichever points are labelled.
    """
    similarity = np.exp(-squared_distances(x, x) / (2 * width**2))
    np.fill_diagonal(similarity, 0)
    root_degree = np.sqrt(np.maximum(similarity.sum(axis=1), np.finfo(float).tiny))
    return np.linalg.inv(np.eye(len(x)) - SPREADING * similarity / root_degree / root_degree[:, None])


def spread(influences: Floats, labels: Ints) -> Floats:
    """A score in [−1, 1] for every point, positive for class 1, from the first points' `labels`."""
    reaching = influences[:, : len(labels)]
    return _contrast(reaching @ (labels == 1), reaching @ (labels == 0))


def neighbour_weights(distances: Floats, width: float) -> Floats:
    """Weights that carry the points' scores to queries: Gaussian in the distance, each row summing to 1."""
    weights = distances.min(axis=1, keepdims=True) - distances
    weights /= 2 * width**2
    # Far below the nearest point's weight of 1 nothing counts, and numbers near underflow are slow.
    np.exp(weights.clip(-50, 0, out=weights), out=weights)
    weights /= weights.sum(axis=1, keepdims=True)
    return np.asarray(weights)


def accuracy(scores: Floats, labels: Ints) -> float:
    return float(np.mean((scores > 0) == labels))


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


def direction(degrees: Floats | float) -> Floats:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def project(x: Floats, degrees: float) -> Floats:
    """Each point's signed distance from the mean, along the line at this angle."""
    return (x - x.mean(axis=0)) @ direction(degrees)


def variance_kept(x: Floats, degrees: Floats) -> Floats:
    """wᵀΣw / tr Σ: the share of the variance that survives projection on the line at each angle."""
    w, covariance = direction(degrees), np.cov(x.T)
    return ((w @ covariance) * w).sum(axis=-1) / np.trace(covariance)


def principal_angle(x: Floats) -> float:
    """The angle in [0°, 180°) of the first principal component: the covariance's leading eigenvector."""
    across, up = np.linalg.eigh(np.cov(x.T)).eigenvectors[:, -1]
    return float(np.degrees(np.arctan2(up, across)) % 180)


def best_cut_accuracy(values: Floats, labels: Ints) -> float:
    """The accuracy of the best single threshold on `values`, with either class above it."""
    lead_of_zeros = np.cumsum(np.r_[0, 1 - 2 * labels[np.argsort(values)]])
    right = (labels.sum() + lead_of_zeros) / len(labels)
    return float(max(right.max(), 1 - right.min()))


def _contrast(a: Floats, b: Floats) -> Floats:
    return np.divide(a - b, a + b, out=np.zeros_like(a), where=a + b > 0)
