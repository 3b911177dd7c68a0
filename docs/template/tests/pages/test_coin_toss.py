import numpy as np
import pytest
from scipy import stats

from occamlab.pages.coin_toss import LAB
from occamlab.ui.engine.compute import evaluate, readout_values


def readouts(query):
    return readout_values(evaluate(LAB, query))


def test_the_standard_error_is_that_of_the_binomial_distribution():
    assert readouts("n=40&chance=0.3")["standard_error"] == pytest.approx(stats.binom(40, 0.3).std() / 40)


def test_the_shares_of_many_seeds_scatter_by_the_standard_error():
    shares = [readouts(f"n=100&seed={seed}")["share"] for seed in range(200)]
    assert (np.mean(shares), np.std(shares)) == pytest.approx((0.5, 0.05), abs=0.01)
