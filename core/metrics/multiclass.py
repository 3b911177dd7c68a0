"""Scoring a classifier of K classes: each against the rest, then averaged (Zhou, section 2.3.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from ..errors import Refusal
from . import Confusion, harmonic_mean


@dataclass(frozen=True, kw_only=True)
class Summary:
    """The scores of a K×K confusion matrix.

    A macro average passes over a class that neither occurs nor is predicted, and is None when any other
    class's score is undefined. scikit-learn would count that score as 0.
    """

    classes: tuple[Confusion, ...]

    @property
    def pooled(self) -> Confusion:
        """The counts of all the classes added up. Its scores are the micro averages."""
        return Confusion(
            tp=sum(c.tp for c in self.classes),
            fp=sum(c.fp for c in self.classes),
            fn=sum(c.fn for c in self.classes),
            tn=sum(c.tn for c in self.classes),
        )

    @property
    def in_use(self) -> tuple[Confusion, ...]:
        return tuple(c for c in self.classes if c.tp + c.fp + c.fn)

    @property
    def macro_precision(self) -> float | None:
        return _mean([c.precision for c in self.in_use])

    @property
    def macro_recall(self) -> float | None:
        return _mean([c.recall for c in self.in_use])

    @property
    def f1_of_means(self) -> float | None:
        """Zhou's macro-F1: the harmonic mean of macro-P and macro-R."""
        return harmonic_mean(self.macro_precision, self.macro_recall)

    @property
    def mean_of_f1s(self) -> float | None:
        """scikit-learn's macro-F1."""
        return _mean([c.f1 for c in self.in_use])


def _mean(scores: Sequence[float | None]) -> float | None:
    defined = [score for score in scores if score is not None]
    return fmean(defined) if 0 < len(defined) == len(scores) else None


def summarise(matrix: ArrayLike) -> Summary:
    """Score a confusion matrix whose rows are the truth and whose columns are the prediction.

    >>> summary = summarise([[10, 90], [0, 10]])
    >>> round(summary.f1_of_means, 3), round(summary.mean_of_f1s, 3)
    (0.55, 0.182)
    """
    counts = np.asarray(matrix)
    if counts.ndim != 2 or counts.shape[0] != counts.shape[1]:
        raise Refusal("matrix_not_square", shape="×".join(map(str, counts.shape)))
    if (counts < 0).any():
        raise Refusal("negative_count", count=counts.min().item())
    tp = counts.diagonal()
    fp, fn = counts.sum(axis=0) - tp, counts.sum(axis=1) - tp
    rows = np.column_stack([tp, fp, fn, counts.sum() - tp - fp - fn]).tolist()
    return Summary(classes=tuple(Confusion(tp=a, fp=b, fn=c, tn=d) for a, b, c, d in rows))
