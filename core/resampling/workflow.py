"""Train, validate, test once and deploy; and what choosing by test score does to that score."""

from dataclasses import dataclass

import numpy as np

from .. import polynomial
from ..arrays import Floats, Ints
from ..errors import Refusal

TRAINING, VALIDATION, TEST = range(3)


def split(n: int, rng: np.random.Generator, held_share: float = 0.2) -> Ints:
    """Each row's part, at random. Validation and test each take `held_share`, and no part is empty.

    >>> np.bincount(split(60, np.random.default_rng(0))).tolist()
    [36, 12, 12]
    """
    if n < 3:
        raise Refusal("too_few_for_three_parts", rows=n)
    held = min(max(round(held_share * n), 1), (n - 1) // 2)
    return rng.permutation(np.repeat([TRAINING, VALIDATION, TEST], [n - 2 * held, held, held]))


@dataclass(frozen=True, kw_only=True, eq=False)
class Workflow:
    """What steps 2 to 5 produce. The degree is the hyperparameter; the coefficients are the parameters."""

    candidates: polynomial.Sweep  # step 2, on the training rows
    validation_mse: Floats  # for each degree that the training rows determine
    degree: int
    refitted: polynomial.Fit  # step 3, on training and validation rows
    test_mse: float  # step 4
    deployed: polynomial.Fit  # step 5, on all rows
    rounding: float  # a squared error this small is an exact fit

    def cleared(self, errors: Floats) -> Floats:
        return _cleared(errors, self.rounding)


def _cleared(errors: Floats, rounding: float) -> Floats:
    return np.where(errors <= rounding, 0.0, errors)


def run(x: Floats, y: Floats, parts: Ints, max_degree: int) -> Workflow:
    training, validation, test = (parts == part for part in (TRAINING, VALIDATION, TEST))
    candidates = polynomial.sweep(x[training], y[training], max_degree)
    predictions = candidates.predict(x[validation])[: candidates.unique_degree + 1]
    validation_mse = _mse(predictions, y[validation])
    # Errors that differ by rounding alone are a tie, and the simpler model wins it.
    rounding = (1e-12 * np.abs(y[~test]).max()) ** 2
    degree = int(np.argmax(validation_mse <= validation_mse.min() * (1 + 1e-12) + rounding))
    refitted = polynomial.fit(x[~test], y[~test], degree)
    return Workflow(
        candidates=candidates,
        validation_mse=_cleared(validation_mse, rounding),
        degree=degree,
        refitted=refitted,
        test_mse=float(_cleared(_mse(refitted.predict(x[test]), y[test]), rounding)),
        deployed=polynomial.fit(x, y, degree),
        rounding=rounding,
    )


def _mse(predictions: Floats, y: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return np.mean((predictions - y) ** 2, axis=-1)


def optimism_of_looks(rows: int, looks: int) -> float:
    """How far below the true MSE the best of several test scores lies on average, as a share of it.

    The models are equally good, with independent Gaussian errors, so each score is the truth × χ²/rows.
    The mean of the lowest is ∫ P(score > s)ᴷ ds.

    >>> round(optimism_of_looks(rows=2, looks=4), 4)  # the least of four exponentials averages a quarter
    0.75
    """
    from scipy.special import chdtrc

    if looks == 1:
        return 0.0
    # Even steps in √s put more of them near 0, where the curve of a few rows falls steeply.
    scores = np.linspace(0, np.sqrt(1 + 12 * np.sqrt(2 / rows)), 4000) ** 2
    return float(1 - np.trapezoid(chdtrc(rows, rows * scores) ** looks, scores))


@dataclass(frozen=True, kw_only=True)
class Contest:
    """Equally good candidates: each is wrong on each of `rows` rows with chance `error`, independently."""

    rows: int
    error: float

    def scores(self, candidates: int, rng: np.random.Generator) -> Floats:
        """Each candidate's error rate on one set of rows. More candidates keep the earlier ones' scores."""
        return rng.binomial(self.rows, self.error, candidates) / self.rows

    def expected_best(self, candidates: Ints) -> Floats:
        """The mean of the lowest of K error rates, exactly: Σⱼ P(mistakes > j)ᴷ / rows, for each K.

        >>> Contest(rows=20, error=0.5).expected_best(np.array([1, 10, 200])).round(2).tolist()
        [0.5, 0.33, 0.2]
        """
        return self._all_worse(candidates).sum(axis=-1) / self.rows

    def quantile_of_best(self, candidates: Ints, level: float) -> Floats:
        """The least error rate that the best of K reaches or beats with at least this chance."""
        return np.count_nonzero(1 - self._all_worse(candidates) < level, axis=-1) / self.rows

    def _all_worse(self, candidates: Ints) -> Floats:
        """The chance that every one of K makes more than j mistakes, for j = 0…rows - 1."""
        from scipy.special import bdtrc

        return bdtrc(np.arange(self.rows), self.rows, self.error) ** candidates[..., None]
