import numpy as np
import pytest

from occamlab.core import polynomial
from occamlab.core.polynomial.candidates import rank, standard_powers

EVEN = np.linspace(-1, 1, 21)


def ranking(x, y, penalty):
    return rank(polynomial.sweep(x, y, 20), loss="squared", penalty=penalty, intercept="penalised")


@pytest.mark.parametrize("penalty", ["l0", "l1", "l2"])
def test_without_noise_rounding_does_not_make_a_higher_degree_win(penalty):
    assert ranking(EVEN, 3 * EVEN**3 - 2 * EVEN, penalty).best(0) == 3


def test_l0_does_not_count_terms_that_are_only_rounding():
    assert ranking(EVEN, 3 * EVEN**3 - 2 * EVEN, "l0").complexities.tolist() == [0, 1, 1] + [2] * 18


def test_only_degrees_below_the_number_of_distinct_x_are_ranked():
    assert len(ranking([1, 1, 2, 2, 3], [1, 2, 3, 5, 4], "l1").risks) == 3


def test_ranking_stops_before_the_penalty_overflows():
    sizes = ranking(EVEN * 1e-30, np.random.default_rng(0).normal(size=21), "l2").complexities
    assert len(sizes) == 5  # the square of θ₅ is about 10³⁰⁰
    assert np.isfinite(sizes).all()


def test_powers_are_those_of_x_itself_standardised():
    x = np.arange(1.0, 8.0)
    raw = x[:, None] ** np.arange(1, 7)
    assert standard_powers(x, 20).at(x) == pytest.approx((raw - raw.mean(axis=0)) / raw.std(axis=0))


def test_years_keep_every_power_and_a_mistyped_year_keeps_few():
    years = np.arange(1990.0, 2020.0)
    assert standard_powers(years, 20).degree == 20
    assert 2 <= standard_powers(np.append(years, 20_190), 20).degree <= 6
