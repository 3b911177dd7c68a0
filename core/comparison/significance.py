"""Tests of whether a difference between learners is more than luck (Zhou, section 2.4)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import Refusal
from .nulls import Binomial, ChiSquared, FairCoin, Null, StudentT

# Scores that agree to this share of their size differ only by rounding: 0.3 − 0.2 is not 0.2 − 0.1.
ROUNDING = 1e-12
LARGEST_SCORE = 1e100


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
    a, b = finite_scores(a), finite_scores(b)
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
    differences = finite_scores(differences)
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


def finite_scores(scores: ArrayLike) -> Floats:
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
