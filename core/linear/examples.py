"""The data of the linear models' lab: the books' own examples, and samples made to show one thing each."""

from math import erfc, sqrt

import numpy as np

from ..arrays import Floats, Ints
from ..chance import stream
from ..data.watermelon import WATERMELON

FLAT_FEATURES = ("area", "metro", "age", "door", "advertised")
FLATS = 40
COPY_ROWS = 30
RARE_CENTRE = np.array([0.8, 0.6])
CLASS_CENTRES = {
    "corners": np.array([[-2.0, 1.5], [2, 1.5], [2, -1.5], [-2, -1.5]]),
    "row": np.array([[-3.0, -0.6], [-1, -0.2], [1, 0.2], [3, 0.6]]),
}
CLASS_SPREADS = {"corners": [0.7, 0.55], "row": [0.4, 0.7]}


def flats(seed: int) -> tuple[Floats, Floats]:
    """`FLAT_FEATURES`, and a rent that depends on the first three. The last is nearly the first again."""
    uniform = stream(seed, "flats").uniform([30, 0.2, 0, 1], [110, 4, 30, 99], (FLATS, 4))
    area, metro, age, door = uniform.T
    slip, noise = stream(seed, "rents").standard_normal((2, FLATS))
    features = np.column_stack(
        [area.round(), metro.round(1), age.round(), door.round(), area.round() + slip / 2]
    )
    rent = 2500 + features[:, :3] @ [40, -450, -35] + 200 * noise
    return features.round(1), rent.round(-1)


def near_copies(correlation: float, samples: int, seed: int) -> tuple[Floats, Floats]:
    """Two standardised features of this correlation, and for each sample a column of x₁ + x₂ + noise."""
    raw = stream(seed, "copies").standard_normal((COPY_ROWS, 2))
    raw -= raw.mean(axis=0)
    first, unrelated = np.linalg.solve(np.linalg.cholesky(raw.T @ raw / COPY_ROWS), raw.T)
    features = np.column_stack([first, correlation * first + sqrt(1 - correlation**2) * unrelated])
    noise = stream(seed, "copy noise").standard_normal((samples, COPY_ROWS)).T
    return features, features.sum(axis=1, keepdims=True) + noise


def growing(rate: float, noise: float, seed: int) -> tuple[Floats, Floats]:
    """Days 0 to 10, and an amount that reaches about 100 by growing e^rate times a day."""
    days = np.linspace(0, 10, 21)
    return days, 100 * np.exp(rate * (days - 10) + noise * stream(seed, "growth").standard_normal(len(days)))


def two_classes(name: str, seed: int) -> tuple[Floats, Floats]:
    """Points in the plane, and their labels ±1."""
    match name:
        case "watermelon":
            return WATERMELON.features, 2.0 * WATERMELON.labels - 1
        case "three":  # Li Hang's example 2.1
            return np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1.0, 1, -1])
        case "xor":
            return np.array([[0.0, 1], [1, 0], [0, 0], [1, 1]]), np.array([1.0, 1, -1, -1])
    y = np.resize([1.0, -1.0], 40)
    along, across = stream(seed, "clouds").standard_normal((2, len(y))).clip(-2, 2)
    # Long slanting clouds side by side, so that the line through their centres is a poor direction.
    width = {"overlap": 0.55, "apart": 0.25}[name]
    points = np.outer(y, [1.0, 0]) + np.outer(1.4 * along, [0.8, 0.6]) + np.outer(width * across, [-0.6, 0.8])
    return points.round(2), y


def rare_class(positives: int, negatives: int, seed: int) -> tuple[Floats, Floats]:
    """Round Gaussian clouds at ±`RARE_CENTRE`, positives first. More of them keeps the earlier ones."""
    y = np.repeat([1.0, -1.0], [positives, negatives])
    offsets = [stream(seed, name).standard_normal((n, 2)) for name, n in (("+", positives), ("-", negatives))]
    return np.outer(y, RARE_CENTRE) + np.vstack(offsets), y


def rare_class_recall(theta: Floats, side: int) -> float:
    """The share of all possible points of class `side` = ±1 that the sign of the score gets right."""
    w, b = theta[:-1], theta[-1]
    return erfc(-(w @ RARE_CENTRE + side * b) / (sqrt(2) * float(np.linalg.norm(w)))) / 2


def four_classes(layout: str, each: int, seed: int, purpose: str) -> tuple[Floats, Ints]:
    labels = np.tile(np.arange(4, dtype=np.int64), each)
    offsets = stream(seed, purpose).standard_normal((len(labels), 2))
    return CLASS_CENTRES[layout][labels] + offsets * CLASS_SPREADS[layout], labels
