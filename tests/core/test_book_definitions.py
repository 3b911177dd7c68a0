"""The fast code agrees with the book's own few lines, on inputs easy enough for those."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from occamlab.core import polynomial, regularization
from occamlab.core.generalisation import bias_variance
from occamlab.core.generalisation.curves import NODES, WEIGHTS, Population


@pytest.mark.parametrize("degree", range(6))
def test_least_squares(degree):
    x, y = Population(function="sine", noise=0.3).draw(30, seed=degree)
    theta = polynomial.least_squares(np.vander(x, degree + 1, increasing=True), y)
    assert_allclose(polynomial.fit(x, y, degree).coefficients, theta, atol=1e-9)
    assert_allclose(polynomial.sweep(x, y, degree).coefficients[degree], theta, atol=1e-9)


@pytest.mark.parametrize("lam", [0.001, 0.1, 1, 10])
@pytest.mark.parametrize(("penalty", "book"), [("l2", regularization.ridge), ("l1", regularization.lasso)])
def test_ridge_and_lasso(penalty, book, lam):
    random = np.random.default_rng(0)
    features = random.normal(size=(40, 4))
    y = 1 + features @ [2, 0, -1, 0] + random.normal(0, 0.3, 40)
    fast = regularization.minimise(
        features, y, loss="squared", penalty=penalty, lam=lam, intercept="penalised"
    )
    theta = book(np.column_stack([np.ones(40), features]), y, lam)
    assert_allclose([fast.intercept, *fast.weights], theta, atol=1e-9)
    assert ((fast.weights == 0) == (theta[1:] == 0)).all()


@pytest.mark.parametrize("degree", [0, 1, 4])
@pytest.mark.parametrize("even", [True, False])
def test_bias_and_variance(degree, even):
    population = Population(function="sine", noise=0.3)
    samples = bias_variance.draw(population, n=25, pairs=10, even=even, seed=0)
    predictions = np.array([np.polyval(np.polyfit(*samples.nth(run), degree), NODES) for run in range(20)])
    bias2, variance = bias_variance.bias2_and_variance(predictions, population.truth(NODES))
    fast = bias_variance.by_degree(samples, 0).decompose(population)
    assert_allclose([fast.bias2[degree], fast.variance[degree]], [bias2 @ WEIGHTS, variance @ WEIGHTS])
