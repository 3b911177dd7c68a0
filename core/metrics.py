"""Scoring a binary classifier: by its four counts, and by how it ranks (Zhou, section 2.3)."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints
from .errors import Refusal


def ratio(part: float, whole: float) -> float | None:
    """part / whole, or None for a share of nothing."""
    return part / whole if whole else None


def harmonic_mean(a: float | None, b: float | None) -> float | None:
    """2ab / (a + b), with its limit 0 at a = b = 0."""
    if a is None or b is None:
        return None
    return 2 * a * b / (a + b) if a + b else 0.0


def _f_weights(beta: float) -> tuple[float, float]:
    """The weights 1/(1 + β²) of a false positive and β²/(1 + β²) of a false negative."""
    if not beta >= 0:
        raise Refusal("negative_beta", beta=beta)
    if beta > 1:
        return _f_weights(1 / beta)[::-1]
    return 1 / (1 + beta**2), beta**2 / (1 + beta**2)


def iso_f(level: float | None, beta: float) -> tuple[Floats, Floats]:
    """The (R, P) in the unit square at which F-beta equals `level`. Empty unless 0 < level < 1."""
    if level is None or not 0 < level < 1:
        return np.empty(0), np.empty(0)
    p_weight, r_weight = _f_weights(beta)
    least_p, least_r = p_weight / (1 / level - r_weight), r_weight / (1 / level - p_weight)
    # 1/F = p_weight/P + r_weight/R, solved along rays from the origin, which also works at β = 0.
    angle = np.linspace(max(math.atan2(least_p, 1), 1e-12), math.atan2(1, least_r), 60)
    radius = level * (p_weight / np.sin(angle) + r_weight / np.cos(angle))
    return radius * np.cos(angle), radius * np.sin(angle)


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """The four counts of a binary classifier's outcomes. A share of nothing is None."""

    tp: int
    fp: int
    fn: int
    tn: int

    def __post_init__(self) -> None:
        for cell, count in vars(self).items():
            if not 0 <= count < math.inf:
                raise Refusal("bad_count", cell=cell, count=count)

    @classmethod
    def of(cls, truth: ArrayLike, predicted: ArrayLike) -> "Confusion":
        """Count the outcomes. A label is positive when it is above 0, so 0/1, ±1 and booleans all work.

        >>> Confusion.of([1, 1, 0, 0, 0], [1, 0, 1, 0, 0])
        Confusion(tp=1, fp=1, fn=1, tn=2)
        """
        outcome = 2 * (np.asarray(truth) > 0) + (np.asarray(predicted) > 0)
        tn, fp, fn, tp = np.bincount(outcome.ravel(), minlength=4).tolist()
        return cls(tp=tp, fp=fp, fn=fn, tn=tn)

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.fp + self.tn

    @property
    def total(self) -> int:
        return self.positives + self.negatives

    @property
    def accuracy(self) -> float | None:
        return ratio(self.tp + self.tn, self.total)

    @property
    def error(self) -> float | None:
        return ratio(self.fp + self.fn, self.total)

    @property
    def majority_accuracy(self) -> float | None:
        """The accuracy of always naming the larger class."""
        return ratio(max(self.positives, self.negatives), self.total)

    @property
    def precision(self) -> float | None:
        """TP / (TP + FP), or None when nothing was predicted positive.

        >>> Confusion(tp=40, fp=10, fn=20, tn=30).precision
        0.8
        """
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float | None:
        """TP / (TP + FN), also called the true positive rate."""
        return ratio(self.tp, self.positives)

    @property
    def false_positive_rate(self) -> float | None:
        return ratio(self.fp, self.negatives)

    @property
    def f1(self) -> float | None:
        """2TP / (2TP + FP + FN): the harmonic mean of P and R, and 0 where TP = 0 leaves one undefined."""
        return self.f_beta(1)

    def f_beta(self, beta: float) -> float | None:
        """(1 + β²)TP / ((1 + β²)TP + β²FN + FP): precision at β = 0 and recall at β = ∞.

        >>> round(Confusion(tp=40, fp=10, fn=20, tn=30).f_beta(2), 4)
        0.6897
        """
        fp_weight, fn_weight = _f_weights(beta)
        if self.tp == 0 and 0 < beta < math.inf:  # Decided on the counts, since a weight can underflow.
            return ratio(0, self.fp + self.fn)
        return ratio(self.tp, self.tp + fp_weight * self.fp + fn_weight * self.fn)

    def cost(self, *, fp_cost: float, fn_cost: float) -> float | None:
        """The cost-sensitive error rate: the mean cost per example."""
        return ratio(fp_cost * self.fp + fn_cost * self.fn, self.total)

    def f_beta_drop(self, beta: float, *, fp: int = 0, fn: int = 0) -> float | None:
        """How far F-beta falls when this many false positives and false negatives are added."""
        before, after = self.f_beta(beta), replace(self, fp=self.fp + fp, fn=self.fn + fn).f_beta(beta)
        return None if before is None or after is None else before - after

    def swapped(self) -> "Confusion":
        """The same predictions with the other class called positive."""
        return Confusion(tp=self.tn, fp=self.fn, fn=self.fp, tn=self.tp)


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """Every classifier that "positive when score ≥ threshold" can make of one set of scores.

    Cut 0 has threshold ∞ and accepts nothing. Each later cut accepts the next distinct score, so tied
    examples cross the line together.
    """

    thresholds: Floats
    tp: Ints
    fp: Ints

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    def cut_at(self, threshold: float) -> int:
        """The cut that this threshold makes."""
        return int(self.cuts_at([threshold])[0])

    def cuts_at(self, thresholds: ArrayLike) -> Ints:
        return len(self._ascending) - np.searchsorted(self._ascending, np.asarray(thresholds))

    @cached_property
    def _ascending(self) -> Floats:
        return self.thresholds[:0:-1].copy()

    def hits_among_top(self, accepted: ArrayLike) -> Floats:
        """TP when this many examples are accepted. Inside a tie, the mean over the ways of breaking it."""
        return np.interp(np.asarray(accepted), self.tp + self.fp, self.tp)

    def confusion(self, cut: int) -> Confusion:
        tp, fp = int(self.tp[cut]), int(self.fp[cut])
        return Confusion(tp=tp, fp=fp, fn=self.positives - tp, tn=self.negatives - fp)

    @cached_property
    def roc(self) -> tuple[Floats, Floats] | None:
        """(FPR, TPR) at every cut, or None without both classes."""
        if not (self.positives and self.negatives):
            return None
        return self.fp / self.negatives, self.tp / self.positives

    @cached_property
    def recall_precision(self) -> tuple[Floats, Floats] | None:
        """(R, P) from cut 1 on, because cut 0 has no precision. None without positives."""
        if not self.positives:
            return None
        return self.tp[1:] / self.positives, self.tp[1:] / (self.tp + self.fp)[1:]

    @cached_property
    def auc(self) -> float | None:
        """The area under the ROC curve by trapezoids, summed in whole numbers."""
        twice_area = int(np.diff(self.fp) @ (self.tp[1:] + self.tp[:-1]))
        return ratio(twice_area, 2 * self.positives * self.negatives)

    @cached_property
    def tied_pairs(self) -> int:
        """How many (positive, negative) pairs share a score. Each counts a half in the AUC."""
        return int(np.diff(self.tp) @ np.diff(self.fp))

    @cached_property
    def average_precision(self) -> float | None:
        """Σ (Rₖ − Rₖ₋₁) Pₖ: the area under the P–R curve drawn as steps."""
        if self.recall_precision is None:
            return None
        recall, precision = self.recall_precision
        return float(np.diff(recall, prepend=0) @ precision)

    @cached_property
    def break_even(self) -> float | None:
        """P = R, as it is when as many are accepted as there are positives."""
        return ratio(float(self.hits_among_top(self.positives)), self.positives)

    @cached_property
    def break_even_cut(self) -> int | None:
        """The cut that reaches the break-even point, or None if a tie jumps over it."""
        cut = int(np.searchsorted(self.tp + self.fp, self.positives))
        return cut if 0 < self.positives == self.tp[cut] + self.fp[cut] else None

    def f_betas(self, beta: float) -> Floats | None:
        """F-beta at every cut, or None without positives. At β = 0, cut 0 takes its limit 0."""
        if not self.positives:
            return None
        fp_weight, fn_weight = _f_weights(beta)
        whole = self.tp + fp_weight * self.fp + fn_weight * (self.positives - self.tp)
        return np.divide(self.tp, whole, out=np.zeros(len(whole)), where=self.tp > 0)

    def costs(self, *, fp_cost: float, fn_cost: float) -> Floats:
        """The mean cost per example at every cut."""
        return (fp_cost * self.fp + fn_cost * (self.positives - self.tp)) / (self.positives + self.negatives)

    def threshold_of(self, cut: int) -> float:
        """A threshold that makes this cut, with as few digits as the gap between its two scores allows.

        >>> rank([1, 1, 0], [0.9312, 0.6177, 0.5821]).threshold_of(2)
        0.6
        """
        scores = self.thresholds[1:]
        margin = float(scores[0] - scores[-1]) / 50 or abs(float(scores[0])) / 50 or 0.02
        high = float(scores[cut - 1] if cut else scores[0] + margin)
        low = float(scores[cut] if cut < len(scores) else scores[-1] - margin)
        candidates = (float(f"{low / 2 + high / 2:.{digits}e}") for digits in range(17))
        exact = high if cut else math.nextafter(low, math.inf)
        return next((t for t in candidates if low < t <= high), exact)


def rank(labels: ArrayLike, scores: ArrayLike) -> Ranking:
    """Sort the examples by score, highest first. A label is positive when it is above 0."""
    y, score = np.asarray(labels, dtype=float), np.asarray(scores, dtype=float)
    if y.ndim != 1 or y.shape != score.shape:
        raise Refusal("unpaired_scores", labels=y.size, scores=score.size)
    if not y.size:
        raise Refusal("no_scores")
    if not (usable := np.isfinite(y) & np.isfinite(score)).all():
        raise Refusal("score_not_finite", row=int(usable.argmin()) + 1)
    if (classes := len(np.unique(y))) > 2 or (classes == 2 and not y.min() <= 0 < y.max()):
        raise Refusal("labels_not_binary", classes=classes)
    distinct, group = np.unique(score, return_inverse=True)

    def accepted(members: Ints) -> Ints:
        return np.r_[0, np.bincount(members, minlength=len(distinct))[::-1].cumsum()]

    return Ranking(
        thresholds=np.r_[np.inf, distinct[::-1]], tp=accepted(group[y > 0]), fp=accepted(group[y <= 0])
    )


def auc(labels: ArrayLike, scores: ArrayLike) -> float | None:
    """The chance that a random positive outscores a random negative, a tie counting half.

    None without both classes.

    >>> auc([1, 0, 1, 0], [0.9, 0.7, 0.7, 0.1])
    0.875
    """
    return rank(labels, scores).auc if np.size(labels) or np.size(scores) else None
