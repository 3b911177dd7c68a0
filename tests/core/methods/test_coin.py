import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from occamlab.core.methods.coin import Coin

THETAS = np.linspace(0.0005, 0.9995, 1999)


@st.composite
def coins(draw):
    tosses = draw(st.integers(1, 60))
    heads, belief = draw(st.integers(0, tosses)), draw(st.floats(0.01, 0.99))
    return Coin(heads=heads, tosses=tosses, belief=belief, strength=draw(st.floats(0, 50)))


@given(coins())
def test_the_estimates_are_the_peak_and_the_mean_of_likelihood_times_prior(coin):
    thetas = (np.arange(20_000) + 0.5) / 20_000
    likelihood = stats.binom.pmf(coin.heads, coin.tosses, thetas)
    posterior = likelihood * stats.beta.pdf(thetas, *coin.prior)
    assert coin.maximum_likelihood == pytest.approx(thetas[likelihood.argmax()], abs=1e-4)
    assert coin.maximum_posterior == pytest.approx(thetas[posterior.argmax()], abs=1e-4)
    assert coin.posterior_mean == pytest.approx(np.average(thetas, weights=posterior), abs=1e-4)


@given(coins())
def test_maximum_likelihood_is_erm_and_the_posteriors_peak_is_srm(coin):
    empirical = coin.empirical_risk(THETAS)
    assert THETAS[empirical.argmin()] == pytest.approx(coin.maximum_likelihood, abs=6e-4)
    assert THETAS[(empirical + coin.penalty(THETAS)).argmin()] == pytest.approx(
        coin.maximum_posterior, abs=6e-4
    )


def test_a_flat_prior_gives_laplaces_rule_of_succession():
    assert Coin(heads=3, tosses=3).posterior_mean == 4 / 5
