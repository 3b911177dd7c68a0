import numpy as np
from pytest import approx
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import NearestCentroid

from occamlab.core.comparison import power


def test_fold_error_rates_are_those_of_scikit_learns_nearest_centroid():
    rng = np.random.default_rng(0)
    labels = np.arange(46) >= 23
    x = rng.normal(size=(3, 46)) + np.outer([1, 0, -1], labels)
    folds = power.stratified_folds(46, 10, 2, rng)
    rates = power.fold_rates(power.centroid_mistakes(x, labels, folds), folds)
    for trial, repeat in np.ndindex(3, 2):
        right = cross_val_score(
            NearestCentroid(), x[trial, :, None], labels, cv=PredefinedSplit(folds[repeat])
        )
        assert rates[trial, repeat] == approx(1 - right)


def test_folds_share_each_class_evenly():
    for half in power.stratified_folds(46, 10, 3, np.random.default_rng(1)).reshape(6, 23):
        assert set(np.bincount(half, minlength=10)) == {2, 3}


def test_only_the_plain_t_test_on_repeated_folds_raises_many_false_alarms():
    repeated, single = (power.simulate(np.zeros(1), n=100, repeats=r, trials=3000, seed=0) for r in (10, 1))
    assert repeated.rate("plain", 0.05) == approx(0.54, abs=0.03)
    assert repeated.rate("corrected", 0.05) == approx(0.04, abs=0.015)
    assert single.rate("plain", 0.05) == approx(0.047, abs=0.015)
    assert single.rate("corrected", 0.05) == approx(0.009, abs=0.007)
    assert max(repeated.rate(test, 0.05) for test in ("dietterich", "zhou", "mcnemar")) < 0.05


def test_power_grows_with_the_gap_and_with_the_data():
    small, large = (
        power.simulate(np.array([0, 0.1, 0.2]), n=n, repeats=2, trials=300, seed=1) for n in (60, 300)
    )
    for test in power.TESTS:
        assert (np.diff(small.rate(test, 0.05)) > 0).all()
        assert (large.rate(test, 0.05) > small.rate(test, 0.05))[1:].all()


def test_the_stated_error_is_the_spread_between_seeds():
    runs = [power.simulate(np.array([0.1]), n=40, repeats=2, trials=100, seed=seed) for seed in range(100)]
    spread = np.std([run.rate("plain", 0.05) for run in runs])
    assert runs[0].standard_error("plain", 0.05) == approx(spread, rel=0.25)
