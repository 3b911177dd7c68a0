import math

import numpy as np
import pytest
from sklearn import metrics

from occamlab.core.methods import losses

DEFINITIONS = {
    "squared": lambda y, f: (y - f) ** 2,
    "absolute": lambda y, f: abs(y - f),
    "zero_one": lambda y, f: float(np.sign(f) != y),
    "log": lambda y, f: -math.log(1 / (1 + math.exp(-y * f))),
    "exponential": lambda y, f: math.exp(-y * f),
    "hinge": lambda y, f: max(0, 1 - y * f),
}
Y = np.resize([1.0, -1.0], 200)
F = np.random.default_rng(0).uniform(-4, 4, 200)


@pytest.mark.parametrize("name", losses.LOSSES)
def test_each_loss_is_its_definition(name):
    assert losses.LOSSES[name](Y, F) == pytest.approx(list(map(DEFINITIONS[name], Y, F)))


@pytest.mark.parametrize("loss", [*losses.LOSSES.values(), losses.thresholded(0.7)])
def test_each_derivative_is_the_finite_difference(loss):
    assert loss.derivative(Y, F) == pytest.approx((loss(Y, F + 1e-6) - loss(Y, F - 1e-6)) / 2e-6, abs=1e-6)


def test_empirical_risks_are_scikit_learns_means():
    assert losses.HINGE.risk(Y, F) == pytest.approx(metrics.hinge_loss(Y, F))
    assert losses.LOG.risk(Y, F) == pytest.approx(metrics.log_loss(Y, losses.sigmoid(F)))
    assert losses.ZERO_ONE.risk(Y, F) == pytest.approx(metrics.zero_one_loss(Y, np.sign(F)))


def test_a_miss_of_exactly_the_tolerance_is_a_mistake():
    assert losses.thresholded(0.5).value(np.array([0.5, -0.5, 0.499])).tolist() == [1, 1, 0]


def test_a_score_of_zero_is_a_mistake_for_either_class():
    assert losses.ZERO_ONE(np.array([1, -1]), np.zeros(2)).tolist() == [1, 1]


def test_log_loss_and_sigmoid_survive_huge_margins():
    margins = np.array([-1e4, 1e4])
    assert losses.LOG.value(margins).tolist() == [1e4, 0]
    assert losses.sigmoid(margins).tolist() == [0, 1]
