import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

from occamlab.core.data import iid


def study(copies=5, spread=0.05, by_person=False, learner="neighbour", run=0, people=40):
    return iid.study(people, copies, spread, by_person=by_person, learner=learner, seed=0, run=run)


def test_the_risk_of_predicting_zero_has_its_closed_form():
    shifts = np.array([0, 1.5, 3])
    # E sin²x = (1 − E cos 2x) / 2, and E cos 2x = cos 2μ · exp(−2σ²).
    expected = (1 - np.cos(2 * shifts) * np.exp(-0.5)) / 2 + 0.3**2
    assert iid.shifted_risk(np.zeros_like, shifts, 0.3) == approx(expected)


@pytest.mark.parametrize("learner", ["line", "neighbours"])
def test_the_risk_is_the_mean_loss_on_many_points_drawn_at_that_shift(learner):
    predict = iid.fit_regressor(learner, *iid.draw_shifted(40, 0, 0.15, 0, "train"))
    shifts = np.array([0.0, 2.0])
    x, y = iid.draw_shifted(100_000, shifts[:, None], 0.15, 0, "test")
    assert iid.shifted_risk(predict, shifts, 0.15) == approx(((predict(x) - y) ** 2).mean(axis=1), rel=0.02)


@pytest.mark.parametrize(
    ("learner", "model"), [("neighbour", KNeighborsClassifier(1)), ("centroid", NearestCentroid())]
)
def test_the_mistakes_are_those_of_scikit_learn(learner, model):
    s = study(spread=0.5, learner=learner)
    said = model.fit(s.x[~s.is_test], s.y[~s.is_test]).predict(s.x[s.is_test])
    assert s.is_wrong.tolist() == (said != s.y[s.is_test]).tolist()


@pytest.mark.parametrize("by_person", [False, True])
def test_either_split_tests_on_three_tenths_of_each_class(by_person):
    s = study(by_person=by_person)
    assert np.bincount(s.y[s.is_test]).tolist() == [30, 30]
    assert s.leaked == 0 if by_person else s.leaked > 0.9


@pytest.mark.parametrize("spread", [0.01, 0.6, 1])
def test_the_spread_leaves_each_rows_distribution_alone(spread):
    s = study(copies=2, spread=spread, people=8000)
    assert s.x[s.y].mean(axis=0) == approx([0.5, 0.5], abs=0.05)
    assert s.x[s.y].std(axis=0) == approx([1, 1], abs=0.05)


def test_with_many_people_the_nearest_centroid_reaches_the_bayes_error():
    errors = [study(copies=1, learner="centroid", run=run, people=1000).real_error for run in range(40)]
    assert np.mean(errors) == approx(norm.cdf(-np.sqrt(0.5)), abs=0.01)
