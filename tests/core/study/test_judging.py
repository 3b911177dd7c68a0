import numpy as np
import pytest
from scipy import stats

from occamlab.core.study import judging


@pytest.mark.parametrize("errors", [0, 7, 40])
def test_an_error_rates_interval_is_scipys_wilson_interval(errors):
    losses = (np.arange(40) < errors).astype(float)
    expected = stats.binomtest(errors, 40).proportion_ci(0.9, method="wilson")
    assert judging.error_interval("classification", losses, np.arange(40), 0.1) == pytest.approx(expected)


def test_a_squared_errors_interval_is_students():
    losses = np.random.default_rng(0).normal(size=50) ** 2
    expected = stats.ttest_1samp(losses, 0).confidence_interval(0.95)
    assert judging.error_interval("regression", losses, np.arange(50), 0.05) == pytest.approx(expected)


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_copies_of_the_test_rows_do_not_narrow_the_interval(task):
    losses, rows = (np.arange(30) % 3 == 0).astype(float), np.arange(30)
    copied = judging.error_interval(task, np.tile(losses, 5), np.tile(rows, 5), 0.05)
    assert copied == pytest.approx(judging.error_interval(task, losses, rows, 0.05))
