"""Null distributions: how a test's statistic would vary by luck alone.

Each has a `p_value` for observed statistics and the `bounds` between which a statistic is not rejected.
"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints


@dataclass(frozen=True)
class StudentT:
    """Student's t, rejecting in both tails."""

    df: int

    def density(self, t: Floats) -> Floats:
        from scipy.special import beta

        return (1 + t**2 / self.df) ** (-(self.df + 1) / 2) / (np.sqrt(self.df) * beta(0.5, self.df / 2))

    def p_value(self, t: ArrayLike) -> Floats:
        from scipy.special import stdtr

        return 2 * stdtr(self.df, -np.abs(t))

    def bounds(self, alpha: float) -> tuple[float, float]:
        from scipy.special import stdtrit

        critical = float(stdtrit(self.df, 1 - alpha / 2))
        return -critical, critical


@dataclass(frozen=True)
class ChiSquared:
    """χ², rejecting in the upper tail."""

    df: int

    def density(self, x: Floats) -> Floats:
        from scipy.special import gamma

        return (x / 2) ** (self.df / 2 - 1) * np.exp(-x / 2) / (2 * gamma(self.df / 2))

    def p_value(self, x: ArrayLike) -> Floats:
        from scipy.special import chdtrc

        return chdtrc(self.df, x)

    def bounds(self, alpha: float) -> tuple[float, float]:
        from scipy.special import chdtri

        return 0.0, float(chdtri(self.df, alpha))


@dataclass(frozen=True)
class FisherF:
    """F, rejecting in the upper tail."""

    df1: int
    df2: int

    def density(self, x: Floats) -> Floats:
        from scipy.special import betaln

        a, b = self.df1 / 2, self.df2 / 2
        return np.exp(a * np.log(a * x / b) - (a + b) * np.log1p(a * x / b) - betaln(a, b)) / x

    def p_value(self, x: ArrayLike) -> Floats:
        from scipy.special import fdtrc

        return fdtrc(self.df1, self.df2, x)

    def bounds(self, alpha: float) -> tuple[float, float]:
        from scipy.special import fdtri

        return 0.0, float(fdtri(self.df1, self.df2, 1 - alpha))


@dataclass(frozen=True)
class Binomial:
    """The number of errors in n independent trials, rejecting when there are too many."""

    n: int
    chance: float

    def mass(self, count: Ints) -> Floats:
        return at_least(count, self.n, self.chance) - at_least(count + 1, self.n, self.chance)

    def p_value(self, count: ArrayLike) -> Floats:
        return at_least(count, self.n, self.chance)

    def bounds(self, alpha: float) -> tuple[float, float]:
        """0, and the largest count that is not rejected.

        >>> Binomial(10, 0.3).bounds(0.05)
        (0, 5)
        """
        counts = range(self.n + 1)
        return 0, bisect_left(counts, True, key=lambda k: float(self.p_value(k)) <= alpha) - 1


@dataclass(frozen=True)
class FairCoin:
    """The number of heads in n fair tosses, rejecting in both tails."""

    n: int

    def mass(self, heads: Ints) -> Floats:
        return Binomial(self.n, 0.5).mass(heads)

    def p_value(self, heads: ArrayLike) -> Floats:
        return fair_coin_p(heads, self.n - np.asarray(heads))

    def bounds(self, alpha: float) -> tuple[float, float]:
        _, most = Binomial(self.n, 0.5).bounds(alpha / 2)
        return self.n - most, most


Null = StudentT | ChiSquared | FisherF | Binomial | FairCoin


def at_least(count: ArrayLike, n: ArrayLike, chance: ArrayLike) -> Floats:
    """P(X ≥ count) for X ~ Binomial(n, chance)."""
    from scipy.special import betainc

    count, n = np.asarray(count), np.asarray(n)
    tail = betainc(np.maximum(count, 1), np.maximum(n - count + 1, 1), chance)
    return np.where(count <= 0, 1.0, np.where(count > n, 0.0, tail))


def fair_coin_p(heads: ArrayLike, tails: ArrayLike) -> Floats:
    """The chance that a fair coin splits at least this unevenly, either way."""
    p = 2 * at_least(np.maximum(heads, tails), np.add(heads, tails), 0.5)
    return np.where(np.abs(np.subtract(heads, tails)) <= 1, 1.0, p)
