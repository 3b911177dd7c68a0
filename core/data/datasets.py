"""The small real classification data sets that ship inside scikit-learn. Nothing is downloaded."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Floats, Ints

NAMES = ("breast_cancer", "wine", "iris", "digits")


@dataclass(frozen=True, kw_only=True)
class Dataset:
    """A row of `features` for each example, and its label: an index into `class_names`."""

    features: Floats
    labels: Ints
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]


@cache
def load(name: str) -> Dataset:
    """One of `NAMES`. Its arrays are read-only, because every caller shares them.

    For breast cancer, 1 is malignant: the class that a test looks for. scikit-learn has it the other way.

    >>> cancer = load("breast_cancer")
    >>> cancer.features.shape, cancer.class_names, int(cancer.labels.sum())
    ((569, 30), ('benign', 'malignant'), 212)
    """
    from sklearn import datasets

    bundle = getattr(datasets, f"load_{name}")()
    features, labels, classes = bundle.data, bundle.target.astype(np.int64), bundle.target_names
    if name == "breast_cancer":
        labels, classes = 1 - labels, classes[::-1]
    features.flags.writeable = labels.flags.writeable = False
    return Dataset(
        features=features,
        labels=labels,
        feature_names=tuple(map(str, bundle.feature_names)),
        class_names=tuple(map(str, classes)),
    )
