"""Tests of whether a difference between learners is more than luck (Zhou, section 2.4)."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, permutations

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import Refusal
from .nulls import Binomial, ChiSquared, FairCoin, FisherF, Null, StudentT

# Scores that agree to this share of their size differ only by rounding: 0.3 − 0.2 is not 0.2 − 0.1.
ROUNDING = 1e-12
LARGEST_SCORE = 1e100
# The exact Friedman test gives up when one data set would need more partial rank sums than this.
EXACT_BUDGET = 30_000


@dataclass(frozen=True, kw_only=True)
class Result:
    """A statistic, its distribution under the null hypothesis, and the chance of one as extreme."""

    statistic: float | None
    p_value: float | None
    null: Null

    def rejects(self, alpha: float) -> bool:
        return self.p_value is not None and self.p_value <= alpha


@dataclass(frozen=True, kw_only=True)
class TResult(Result):
    """t = estimate / standard_error, where the standard error is a multiple of √variance."""

    estimate: float
    variance: float
    standard_error: float

    def interval(self, alpha: float) -> tuple[float, float] | None:
        """The true differences that this test would not reject."""
        if self.statistic is None:
            return None
        low, high = self.null.bounds(alpha)
        return self.estimate + low * self.standard_error, self.estimate + high * self.standard_error


def binomial(errors: int, m: int, eps0: float) -> Result:
    """Test the claim "the error rate is at most eps0" on `errors` mistakes in m test rows.

    >>> binomial(6, 10, 0.3).rejects(0.05)
    True
    """
    _require_counts(errors, m)
    if m == 0:
        raise Refusal("no_test_rows")
    if errors > m:
        raise Refusal("more_errors_than_rows", errors=errors, m=m)
    if not 0 <= eps0 <= 1:
        raise Refusal("rate_out_of_range", rate=eps0)
    null = Binomial(int(m), eps0)
    return Result(statistic=errors, p_value=float(null.p_value(errors)), null=null)


def mcnemar(b: int, c: int, method: str = "exact") -> Result:
    """Compare two learners on one test set: b rows only one gets right, c rows only the other.

    "exact" treats each disagreement as a fair toss, with statistic min(b, c). "plain" is
    (b − c)² / (b + c) against χ²(1), and "corrected" first takes 1 from |b − c|, stopping at 0.

    >>> mcnemar(11, 1, "corrected").statistic
    6.75
    """
    _require_counts(b, c)
    _require_option(method, "exact", "corrected", "plain")
    b, c = int(b), int(c)
    if method == "exact":
        coin = FairCoin(b + c)
        return Result(statistic=min(b, c), p_value=float(coin.p_value(b)), null=coin)
    null = ChiSquared(1)
    if b + c == 0:
        return Result(statistic=None, p_value=1.0, null=null)
    statistic = max(abs(b - c) - (method == "corrected"), 0) ** 2 / (b + c)
    return Result(statistic=statistic, p_value=float(null.p_value(statistic)), null=null)


def paired_t(a: ArrayLike, b: ArrayLike, test_over_train: float = 0) -> TResult:
    """t = μ / √((1/J + test_over_train) σ²) on the J differences a − b, one per fold.

    With `test_over_train` = 0 this is the plain test, which takes the folds as independent. Their training
    sets overlap, and Nadeau and Bengio allow for it with test rows / training rows: 1/9 for ten folds.
    """
    a, b = _finite(a), _finite(b)
    if a.ndim != 1 or a.shape != b.shape:
        raise Refusal("unpaired_scores", a=a.size, b=b.size)
    if len(a) < 2:
        raise Refusal("too_few_folds", found=len(a))
    if not 0 <= test_over_train < math.inf:
        raise Refusal("rate_out_of_range", rate=test_over_train)
    return _t_result(*paired_t_terms(a - b, test_over_train), df=len(a) - 1, size=np.abs([a, b]).max())


def paired_t_terms(differences: Floats, test_over_train: float) -> tuple[Floats, Floats, Floats]:
    """μ, σ² and the standard error of μ, along the last axis."""
    variance = differences.var(axis=-1, ddof=1)
    standard_error = np.sqrt((1 / differences.shape[-1] + test_over_train) * variance)
    return differences.mean(axis=-1), variance, standard_error


def five_by_two(differences: ArrayLike, variant: str = "dietterich") -> TResult:
    """t = μ / √(0.2 Σσᵢ²) on five rounds (rows) of two-fold cross-validation, with 5 degrees of freedom.

    Dietterich's μ is the very first difference. Zhou's is the mean of the first round's two.
    """
    differences = _finite(differences)
    _require_option(variant, "dietterich", "zhou")
    if differences.shape != (5, 2):
        raise Refusal("not_five_by_two", found=differences.size)
    return _t_result(*five_by_two_terms(differences, variant), df=5, size=np.abs(differences).max())


def five_by_two_terms(differences: Floats, variant: str) -> tuple[Floats, Floats, Floats]:
    """μ, 0.2 Σσᵢ² and its root, along the last two axes."""
    first_round = differences[..., 0, :]
    estimate = first_round[..., 0] if variant == "dietterich" else first_round.mean(axis=-1)
    variance = differences.var(axis=-1, ddof=1).mean(axis=-1)
    return estimate, variance, np.sqrt(variance)


@dataclass(frozen=True, kw_only=True)
class Friedman(Result):
    """The F form of Friedman's test, with Nemenyi's follow-up at the level that was asked for."""

    ranks: Floats
    mean_ranks: Floats
    chi2: float
    q: float
    critical_difference: float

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
    errors = _finite(errors)
    if errors.ndim != 2 or min(errors.shape) < 2:
        raise Refusal("table_too_small")
    n, k = errors.shape
    ranks = _ranks(errors)
    # Rank sums are whole or half numbers, so both sums of squares are exact and so is their equality.
    between = 12 * float(((ranks.sum(axis=0) - n * (k + 1) / 2) ** 2).sum())
    most = n * n * k * (k * k - 1)
    statistic = (n - 1) * between / (most - between) if between < most else math.inf
    null = FisherF(k - 1, (k - 1) * (n - 1))
    q = nemenyi_q(k, alpha)
    return Friedman(
        statistic=statistic,
        p_value=float(null.p_value(statistic)),
        null=null,
        ranks=ranks,
        mean_ranks=ranks.mean(axis=0),
        chi2=between / (n * k * (k + 1)),
        q=q,
        critical_difference=q * math.sqrt(k * (k + 1) / (6 * n)),
    )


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


def _t_result(estimate: Floats, variance: Floats, standard_error: Floats, *, df: int, size: float) -> TResult:
    null = StudentT(df)
    varies = math.sqrt(variance) > ROUNDING * size
    t = float(estimate / standard_error) if varies else None
    return TResult(
        statistic=t,
        p_value=None if t is None else float(null.p_value(t)),
        null=null,
        estimate=float(estimate) if abs(estimate) > ROUNDING * size else 0.0,
        variance=float(variance) if varies else 0.0,
        standard_error=float(standard_error) if varies else 0.0,
    )


def _finite(scores: ArrayLike) -> Floats:
    try:
        values = np.asarray(scores, dtype=float)
    except ValueError as error:
        raise Refusal("scores_not_numbers") from error
    if not np.isfinite(values).all():
        raise Refusal("scores_not_numbers")
    if (np.abs(values) > LARGEST_SCORE).any():
        raise Refusal("scores_too_large", limit=LARGEST_SCORE)
    return values


def _require_counts(*counts: float) -> None:
    for count in counts:
        if not (count >= 0 and float(count).is_integer()):
            raise Refusal("not_a_count", value=count)


def _require_option(option: str, *known: str) -> None:
    if option not in known:
        raise Refusal("unknown_option", option=option, known=", ".join(known))
