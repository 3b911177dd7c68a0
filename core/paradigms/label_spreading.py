"""Classifying from a few labels: by the nearest one, or by spreading them over a graph (Zhou §13.4)."""

import numpy as np

from ..arrays import Floats, Ints
from ..data.shapes import squared_distances

# How much of a point's label comes from its neighbours, as against the label that it was given.
SPREADING = 0.99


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


def _contrast(a: Floats, b: Floats) -> Floats:
    return np.divide(a - b, a + b, out=np.zeros_like(a), where=a + b > 0)
