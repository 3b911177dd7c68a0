"""Test the tests: run each on many data sets where the true gap between two learners is known.

Two balanced classes have two independent unit-normal features. Learner A is a nearest-centroid classifier
on the first and learner B on the second, so with equally telling features they are exactly equally good.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..chance import stream
from .nulls import StudentT, fair_coin_p
from .significance import ROUNDING, five_by_two_terms, paired_t_terms

TESTS = ("plain", "corrected", "dietterich", "zhou", "mcnemar")
ERROR_OF_A = 0.3
FOLDS = 10


@dataclass(frozen=True)
class Trials:
    """Each test's p-value by gap and trial. A test with no answer raises no alarm, so it counts as p = 1."""

    p_values: dict[str, Floats]

    def rate(self, test: str, alpha: float) -> Floats:
        """By gap, the share of trials that were called significant."""
        return (self.p_values[test] <= alpha).mean(axis=-1)

    def standard_error(self, test: str, alpha: float) -> Floats:
        rate = self.rate(test, alpha)
        return np.sqrt(rate * (1 - rate) / self.p_values[test].shape[-1])


def simulate(gaps: Floats, *, n: int, repeats: int, trials: int, seed: int) -> Trials:
    """Run every test on `trials` data sets of n rows, for each gap.

    The best error rate on A's feature is `ERROR_OF_A`, and on B's it is lower by the gap. The t-tests use
    `repeats` × 10-fold cross-validation, and McNemar holds out a third of the rows.
    """
    from scipy.special import ndtri

    labels = np.arange(n) >= n // 2
    # Rows of one class are exchangeable, so every trial can use the same splits.
    ten_fold = stratified_folds(n, FOLDS, repeats, stream(seed, "ten-fold"))
    two_fold = stratified_folds(n, 2, 5, stream(seed, "two-fold"))
    thirds = stratified_folds(n, 3, 1, stream(seed, "hold-out"))
    schemes = (ten_fold, two_fold, thirds)

    def mistakes(noise: Floats, best_error: float) -> list[Bools]:
        x = noise - ndtri(best_error) * np.where(labels, 1, -1)
        return [centroid_mistakes(x, labels, folds) for folds in schemes]

    ten_a, two_a, thirds_a = mistakes(stream(seed, "feature a").normal(size=(trials, n)), ERROR_OF_A)
    ten_rates_a, two_rates_a = fold_rates(ten_a, ten_fold), fold_rates(two_a, two_fold)
    noise_b = stream(seed, "feature b").normal(size=(trials, n))
    p_values = np.empty((len(TESTS), len(gaps), trials))
    for i, gap in enumerate(gaps):
        ten_b, two_b, thirds_b = mistakes(noise_b, ERROR_OF_A - gap)
        ten = (ten_rates_a - fold_rates(ten_b, ten_fold)).reshape(trials, -1)
        two = two_rates_a - fold_rates(two_b, two_fold)
        a, b = thirds_a[:, thirds == 0], thirds_b[:, thirds == 0]
        p_values[:, i] = (
            _t_p_values(*paired_t_terms(ten, 0), df=FOLDS * repeats - 1),
            _t_p_values(*paired_t_terms(ten, 1 / (FOLDS - 1)), df=FOLDS * repeats - 1),
            _t_p_values(*five_by_two_terms(two, "dietterich"), df=5),
            _t_p_values(*five_by_two_terms(two, "zhou"), df=5),
            fair_coin_p((~a & b).sum(axis=1), (a & ~b).sum(axis=1)),
        )
    return Trials(dict(zip(TESTS, p_values, strict=True)))


def stratified_folds(n: int, k: int, repeats: int, rng: np.random.Generator) -> Ints:
    """A fold for each repeat and row, where each half of the rows is one class."""
    classes = np.split(np.arange(n) % k, [n // 2])
    return np.array([np.concatenate([rng.permutation(dealt) for dealt in classes]) for _ in range(repeats)])


def centroid_mistakes(x: Floats, labels: Bools, folds: Ints) -> Bools:
    """By trial, repeat and row: is the nearer class mean, from the other folds, the wrong one?"""
    repeats, k = len(folds), folds.max() + 1
    trains = ~_membership(folds).reshape(repeats * k, -1)
    low, high = (
        x @ (rows / rows.sum(axis=1, keepdims=True)).T for rows in (trains & ~labels, trains & labels)
    )
    split = folds + k * np.arange(repeats)[:, None]
    above = x[:, None, :] > ((low + high) / 2).take(split, axis=1)
    return above ^ (high < low).take(split, axis=1) ^ labels


def fold_rates(mistakes: Bools, folds: Ints) -> Floats:
    """The error rate by trial, repeat and fold."""
    member = _membership(folds)
    counts = mistakes.swapaxes(0, 1).astype(np.float32) @ member.swapaxes(1, 2).astype(np.float32)
    return counts.swapaxes(0, 1) / member.sum(axis=2)


def _membership(folds: Ints) -> Bools:
    return folds[:, None, :] == np.arange(folds.max() + 1)[:, None]


def _t_p_values(estimate: Floats, variance: Floats, standard_error: Floats, *, df: int) -> Floats:
    t = np.divide(estimate, standard_error, out=np.zeros_like(estimate), where=variance > ROUNDING**2)
    return StudentT(df).p_value(t)
