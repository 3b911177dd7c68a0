import numpy as np
import pytest
from pytest import approx
from scipy import stats

from occamlab.core.comparison.nulls import Binomial, ChiSquared, FairCoin, FisherF, StudentT


@pytest.mark.parametrize(
    ("ours", "theirs", "tails"),
    [
        (StudentT(1), stats.t(1), 2),
        (StudentT(99), stats.t(99), 2),
        (ChiSquared(1), stats.chi2(1), 1),
        (FisherF(1, 1), stats.f(1, 1), 1),
        (FisherF(9, 441), stats.f(9, 441), 1),
    ],
)
def test_continuous_nulls_agree_with_scipy(ours, theirs, tails):
    x = np.linspace(0.1, 8, 9)
    assert ours.density(x) == approx(theirs.pdf(x))
    assert ours.p_value(x) == approx(tails * theirs.sf(x))
    assert ours.bounds(0.05)[1] == approx(theirs.isf(0.05 / tails))


def test_binomial_mass_agrees_with_scipy():
    counts = np.arange(41)
    assert Binomial(40, 0.3).mass(counts) == approx(stats.binom.pmf(counts, 40, 0.3))


@pytest.mark.parametrize("n", [0, 1, 5, 6, 25, 100])
@pytest.mark.parametrize("alpha", [0.01, 0.05, 0.2])
def test_a_count_is_outside_the_bounds_exactly_when_its_p_value_rejects(n, alpha):
    counts = np.arange(n + 1)
    for null in (FairCoin(n), Binomial(n, 0.2)):
        low, high = null.bounds(alpha)
        assert ((counts < low) | (counts > high)).tolist() == (null.p_value(counts) <= alpha).tolist()
