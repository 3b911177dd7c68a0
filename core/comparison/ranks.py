"""Friedman and Nemenyi: several learners compared by their ranks on several data sets (Zhou, 2.4.4)."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import Refusal
from .nulls import ChiSquared, FisherF
from .significance import ROUNDING, Result, finite_scores

# The exact Friedman test gives up when one data set would need more partial rank sums than this.
EXACT_BUDGET = 30_000


def friedman_by_the_book(r: Floats, N: int) -> tuple[float, float]:
    """τ_χ² and τ_F of k learners whose mean ranks on N data sets are r (Zhou 2.34 and 2.35).

    >>> [round(tau, 3) for tau in friedman_by_the_book(np.array([1, 2.125, 2.875]), 4)]
    [7.125, 24.429]
    """
    k = len(r)
    chi2 = 12 * N / (k * (k + 1)) * (float(r @ r) - k * (k + 1) ** 2 / 4)
    return chi2, (N - 1) * chi2 / (N * (k - 1) - chi2)


def critical_difference(k: int, N: int, alpha: float) -> float:
    """Nemenyi's CD: two mean ranks further apart than this differ (Zhou 2.36)."""
    return nemenyi_q(k, alpha) * math.sqrt(k * (k + 1) / (6 * N))


@dataclass(frozen=True, kw_only=True)
class Friedman(Result):
    """The F form of Friedman's test, with Nemenyi's follow-up at the level that was asked for."""

    ranks: Floats
    mean_ranks: Floats
    chi2: float
    corrected: Result
    """χ² with ties allowed for. Without ties it is `chi2`, and with nothing but ties undefined."""
    q: float
    critical_difference: float

    @property
    def has_ties(self) -> bool:
        return bool((np.diff(np.sort(self.ranks)) == 0).any())

    @property
    def different_pairs(self) -> list[tuple[int, int]]:
        """The learners whose mean ranks are further apart than the critical difference."""
        gaps = np.abs(self.mean_ranks[:, None] - self.mean_ranks)
        return [pair for pair in combinations(range(len(gaps)), 2) if gaps[pair] > self.critical_difference]


def friedman(errors: ArrayLike, alpha: float = 0.05) -> Friedman:
    """Compare k learners (columns) by their ranks on N data sets (rows); the lowest error ranks 1.

    As in Zhou, ties share their mean rank and the statistic has no tie correction. When every data set
    gives the same strict order F is infinite and its p-value 0: use `friedman_exact_p` there.

    >>> round(friedman([[1, 2, 3], [1, 2, 2], [1, 2, 3], [1, 2, 3]]).statistic, 3)
    24.429
    """
    errors = finite_scores(errors)
    if errors.ndim != 2 or min(errors.shape) < 2:
        raise Refusal("table_too_small")
    n, k = errors.shape
    ranks = _ranks(errors)
    # The book's formulas in rank sums, which are whole or half numbers: a zero denominator is then exact.
    between = 12 * float(((ranks.sum(axis=0) - n * (k + 1) / 2) ** 2).sum())
    most = n * n * k * (k * k - 1)
    statistic = (n - 1) * between / (most - between) if between < most else math.inf
    null = FisherF(k - 1, (k - 1) * (n - 1))
    return Friedman(
        statistic=statistic,
        p_value=float(null.p_value(statistic)),
        null=null,
        ranks=ranks,
        mean_ranks=ranks.mean(axis=0),
        chi2=between / (n * k * (k + 1)),
        corrected=_corrected_for_ties(ranks),
        q=nemenyi_q(k, alpha),
        critical_difference=critical_difference(k, n, alpha),
    )


def _corrected_for_ties(ranks: Floats) -> Result:
    """Ties bring a row's ranks closer together. The book assumes their full spread, and this measures it."""
    k = ranks.shape[1]
    centred, null = ranks - (k + 1) / 2, ChiSquared(k - 1)
    if not centred.any():
        return Result(statistic=None, p_value=None, null=null)
    chi2 = (k - 1) * float((centred.sum(axis=0) ** 2).sum() / (centred**2).sum())
    return Result(statistic=chi2, p_value=float(null.p_value(chi2)), null=null)


def friedman_exact_p(ranks: Floats) -> float | None:
    """The share of all shuffles within rows that part the learners as far; None if there are too many."""
    n, k = ranks.shape
    if (ranks == ranks[0]).all() and len(set(ranks[0])) == k:
        return math.exp(-(n - 1) * math.lgamma(k + 1))
    sums = np.sort(ranks[:1])
    chances: np.ndarray = np.ones(1)
    for row in ranks[1:]:
        if len(sums) * math.factorial(k) > EXACT_BUDGET:
            return None
        shuffles = np.array(list(permutations(row)))
        # The statistic ignores which learner has which sum, so sorted sums stand for all their orders.
        extended = np.sort((sums[:, None] + shuffles).reshape(-1, k))
        keys = (2 * extended).astype(np.int64) @ (2 * n * k + 1) ** np.arange(k)
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        sums, chances = extended[first], np.bincount(group, np.repeat(chances / len(shuffles), len(shuffles)))
    return min(1.0, float(chances[(sums**2).sum(axis=1) >= (ranks.sum(axis=0) ** 2).sum()].sum()))


@lru_cache(maxsize=256)
def nemenyi_q(k: int, alpha: float) -> float:
    """The upper α point of the studentised range of k means, over √2."""
    from scipy.stats import studentized_range

    if not 0 < alpha < 1:
        raise Refusal("rate_out_of_range", rate=alpha)
    return float(studentized_range.ppf(1 - alpha, k, np.inf)) / math.sqrt(2)


def _ranks(errors: Floats) -> Floats:
    own, other = errors[:, :, None], errors[:, None, :]
    tied = np.abs(own - other) <= ROUNDING * np.maximum(np.abs(own), np.abs(other))
    return ((other < own) & ~tied).sum(axis=2) + (tied.sum(axis=2) + 1) / 2
