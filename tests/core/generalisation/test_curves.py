import numpy as np
import pytest
from scipy.integrate import quad

from occamlab.core.generalisation.curves import FUNCTIONS, NODES, Population


@pytest.mark.parametrize("function", FUNCTIONS)
def test_expected_risk_is_the_integral_of_the_squared_gap_plus_the_noise(function):
    population = Population(function=function, noise=0.3)
    model = np.polynomial.Chebyshev.basis(20)
    gap, _ = quad(lambda x: (model(x) - population.truth(x)) ** 2 / 2, -1, 1, points=[0], limit=200)
    assert population.expected_risk(model(NODES)) == pytest.approx(gap + 0.09, rel=1e-11)


@pytest.mark.parametrize(("noise", "outliers"), [(0, 0), (0.3, 0), (0.3, 0.2)])
def test_a_large_fresh_sample_measures_both_expected_risks(noise, outliers):
    population = Population(function="sine", noise=noise, outliers=outliers)
    x, y = population.draw(400_000, seed=1)
    assert population.expected_risk(NODES) == pytest.approx(np.mean((y - x) ** 2), rel=0.02)
    assert population.expected_absolute_risk(NODES) == pytest.approx(np.mean(np.abs(y - x)), rel=0.01)


def test_the_risk_of_weighted_sums_is_the_risk_of_their_predictions():
    population, powers = Population(function="runge", noise=0.2), NODES ** np.arange(9)[:, None]
    weights = np.random.default_rng(0).normal(size=(3, 4, 9))
    expected = population.expected_risk(weights @ powers)
    np.testing.assert_allclose(population.expected_risk_of_sums(weights, powers), expected, rtol=1e-12)


def test_raising_n_keeps_the_earlier_random_points():
    population = Population(function="cubic", noise=0.3, outliers=0.2)
    np.testing.assert_array_equal(np.array(population.draw(50, 3))[:, :20], population.draw(20, 3))


def test_changing_the_noise_scales_it_and_leaves_x_alone():
    (x, quiet), (same_x, loud) = (Population(function="sine", noise=s).draw(30, 3) for s in (0.1, 0.4))
    np.testing.assert_array_equal(x, same_x)
    np.testing.assert_allclose(loud - np.sin(np.pi * x), 4 * (quiet - np.sin(np.pi * x)))
