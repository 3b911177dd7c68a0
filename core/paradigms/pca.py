"""Projecting points in the plane on a line, and the line that keeps most variance (Zhou §10.3)."""

import numpy as np

from ..arrays import Floats, Ints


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
