import numpy as np
import pytest
from numpy.polynomial import Legendre
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from occamlab.core.generalisation import bias_variance
from occamlab.core.generalisation.curves import FUNCTIONS, NODES, Population

SINE = Population(function="sine", noise=0.3)


@pytest.mark.parametrize("even", [True, False])
@pytest.mark.parametrize(("n", "degree", "lam"), [(21, 3, 0.1), (30, 12, 1e-5), (8, 15, 1e-3)])
def test_penalised_fits_are_scikit_learns_ridge(even, n, degree, lam):
    samples = bias_variance.draw(SINE, n=n, pairs=3, even=even, seed=0)
    x, y = samples.nth(3)
    model = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler(), Ridge(n * lam))
    expected = model.fit(x[:, None], y).predict(NODES[:, None])
    assert bias_variance.by_degree(samples, lam).predict(degree, NODES)[3] == pytest.approx(
        expected, abs=1e-7
    )
    path = bias_variance.by_penalty(samples, degree, np.array([0, lam]))
    assert path.predict(1, NODES)[3] == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("seed", range(10))
def test_the_three_parts_add_up_to_the_mean_risk_of_numpys_fits(seed):
    random = np.random.default_rng(seed)
    population = Population(function=list(FUNCTIONS)[seed % 5], noise=random.random(), outliers=seed / 50)
    degree = random.integers(0, 12)
    samples = bias_variance.draw(population, n=random.integers(25, 60), pairs=6, even=seed < 5, seed=seed)
    fits = np.array([Legendre.fit(*samples.nth(run), degree)(NODES) for run in range(12)])
    risks = population.expected_risk(fits)
    parts = bias_variance.by_degree(samples, 0).decompose(population)
    assert parts.total[degree] == pytest.approx(risks.mean(), rel=1e-8)
    assert parts.median_risk[degree] == pytest.approx(np.median(risks), rel=1e-8)
    bias2 = population.expected_risk(fits.mean(axis=0)) - population.noise_variance
    assert parts.bias2[degree] == pytest.approx(bias2, rel=1e-7, abs=1e-12)


def test_the_three_parts_add_up_to_the_error_measured_on_fresh_points():
    fits = bias_variance.by_degree(bias_variance.draw(SINE, n=21, pairs=1000, even=True, seed=1), 0)
    assert fits.test_error(SINE, seed=1)[:13] == pytest.approx(fits.decompose(SINE).total[:13], rel=0.03)


def test_a_constant_has_the_variance_of_a_mean_within_the_stated_error():
    samples = bias_variance.draw(SINE, n=20, pairs=500, even=True, seed=2)
    parts = bias_variance.by_degree(samples, 0).decompose(SINE)
    assert parts.bias2[0] == pytest.approx(0.5)
    assert parts.standard_error[0] == pytest.approx(0.09 / 20 * np.sqrt(2 / 500), rel=0.25)
    assert parts.variance[0] == pytest.approx(0.09 / 20, abs=3 * parts.standard_error[0])


def test_a_model_that_contains_the_truth_has_no_bias_however_wild_its_fits():
    cubic = Population(function="cubic", noise=1)
    samples = bias_variance.draw(cubic, n=16, pairs=10, even=True, seed=0)
    parts = bias_variance.by_degree(samples, 0).decompose(cubic)
    assert parts.bias2[3:].max() < 1e-20
    assert parts.variance[15] > 100
