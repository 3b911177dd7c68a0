"""Points of two classes in the plane, in shapes that suit some learners and defeat others."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..chance import stream

SHAPES = ("moons", "rings", "blobs", "bands")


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
