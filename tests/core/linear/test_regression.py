import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from occamlab.core.errors import Refusal
from occamlab.core.linear import examples, regression


def drawn(seed, rows=25, features=3):
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, features))
    return x, np.exp(x @ random.normal(0, 0.3, features) + random.normal(0, 0.2, rows))


@pytest.mark.parametrize("logarithm", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_fit_agrees_with_the_book_and_with_scikit_learn(seed, logarithm):
    x, y = drawn(seed)
    fit, target = regression.fit(x, y, logarithm=logarithm), np.log(y) if logarithm else y
    book = (regression.log_linear if logarithm else regression.least_squares)(x, y)
    theirs = LinearRegression().fit(x, target)
    assert_allclose([*fit.weights, fit.intercept], book)
    assert_allclose(book, [*theirs.coef_, theirs.intercept_])
    back = np.exp if logarithm else np.asarray
    left_out = back(cross_val_predict(LinearRegression(), x, target, cv=LeaveOneOut()))
    assert_allclose(fit.predictions, back(theirs.predict(x)))
    assert fit.cv_rmse == pytest.approx(np.sqrt(np.mean((y - left_out) ** 2)))


def test_the_standard_error_is_scipys_and_inflation_follows_the_correlation():
    x, y = drawn(0, features=1)
    assert regression.fit(x, y).standard_errors[0] == pytest.approx(stats.linregress(x[:, 0], y).stderr)
    x, y = examples.near_copies(0.99, 1, seed=0)
    assert np.corrcoef(x.T)[0, 1] == pytest.approx(0.99)
    assert_allclose(regression.fit(x, y[:, 0]).inflation, 1 / (1 - 0.99**2))


def test_units_and_offsets_change_only_their_own_weight():
    x, y = drawn(1)
    units = np.array([1e-90, 1, 1e20])
    moved = regression.fit(x * units + [0, 1e8, 0], y)
    assert_allclose(moved.weights * units, regression.fit(x, y).weights, rtol=1e-6)


def test_exact_copies_share_a_weight_and_a_constant_gets_none():
    x = np.array([[0.0, 0, 0.1, 1], [1, 1, 0.1, 0], [2, 2, 0.1, 0], [3, 3, 0.1, 2], [5, 5, 0.1, 1]])
    fit = regression.fit(x, 4 * x[:, 0] + 1)
    assert_allclose(fit.weights, [2, 2, 0, 0])
    assert fit.determined.tolist() == [False, False, False, True]
    assert (fit.train_rmse, fit.cv_rmse) == (0, 0)


def test_with_no_row_to_spare_nothing_can_be_said_of_new_rows():
    fit = regression.fit(*drawn(0, rows=4))
    assert (fit.train_rmse, fit.cv_rmse, fit.standard_errors) == (0, None, None)


def test_a_logarithm_needs_positive_values():
    with pytest.raises(Refusal, match="not_positive"):
        regression.fit(np.eye(2), np.array([1.0, 0]), logarithm=True)
