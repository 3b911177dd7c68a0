import itertools

import numpy as np
import pytest

from occamlab.core.errors import Refusal
from occamlab.core.resampling import OUT_OF_BAG_LIMIT, Method, OutOfBag, plan, positive_share, reshuffled


def labels(n, positives=0):
    return (np.arange(n) < positives).astype(np.int64)


def random_case(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(20, 90))
    return rng, rng.permutation(labels(n, rng.integers(2, n // 2)))


@pytest.mark.parametrize("stratified", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_folds_are_disjoint_cover_the_rows_and_differ_in_size_by_one_at_most(seed, stratified):
    rng, y = random_case(seed)
    k = int(rng.integers(2, 11))
    counts = plan(Method(kind="kfold", k=k, repeats=3, stratified=stratified), y, seed)
    for dealt in (counts, reshuffled(counts, y if stratified else None, rng)):
        tested = (dealt == 0).reshape(3, k, len(y))
        assert (tested.sum(axis=1) == 1).all()
        assert np.ptp(tested.sum(axis=2)) <= 1
        assert not np.array_equal(tested[0], tested[1])


@pytest.mark.parametrize("kind", ["holdout", "kfold"])
@pytest.mark.parametrize("seed", range(12))
def test_a_stratified_test_set_has_its_share_of_positives_to_within_one_row(seed, kind):
    rng, y = random_case(seed)
    method = Method(kind=kind, test_share=rng.uniform(0.15, 0.85), k=5, repeats=4, stratified=True)
    counts = plan(method, y, seed)
    dealt = reshuffled(counts, y, rng)
    assert not np.array_equal(counts, dealt)
    for tested in (counts == 0, dealt == 0):
        assert np.abs(tested @ y - tested.sum(axis=1) * y.mean()).max() < 1


def test_a_plain_holdout_lets_the_class_share_wander():
    y = labels(60, 12)
    assert np.ptp((plan(Method(kind="holdout", repeats=100), y, 0) == 0) @ y) >= 5


@pytest.mark.parametrize(("share", "n", "rows"), [(0.3, 60, 18), (0.2, 10, 2), (0.05, 4, 1), (0.95, 4, 3)])
def test_a_holdout_tests_on_its_share_and_leaves_a_row_on_each_side(share, n, rows):
    counts = plan(Method(kind="holdout", test_share=share, repeats=5), labels(n), 0)
    assert (counts == 0).sum(axis=1).tolist() == [rows] * 5


def test_the_bootstrap_draws_n_rows_and_leaves_the_predicted_share_out():
    counts = plan(Method(kind="bootstrap", repeats=4000), labels(10), 0)
    assert (counts.sum(axis=1) == 10).all()
    assert (counts == 0).mean() == pytest.approx(0.3487, abs=0.005)


@pytest.mark.parametrize(
    ("n", "mean", "deviation", "empty"),
    [
        (1, 0.0, 0.0, 1.0),
        (2, 0.25, 0.25, 0.5),
        (3, 0.2962962962962963, 0.18885257457751056, 0.2222222222222222),
        (10, 0.3486784401, 0.0996391167134209, 0.00036288),
        (100, 0.3660323412732295, 0.031209115504544485, 9.332621544394415e-43),
        (100000, 0.36787760176657225, 0.0009859465773134864, 0.0),
    ],
)
def test_the_out_of_bag_share_matches_exact_arithmetic(n, mean, deviation, empty):
    bag = OutOfBag(n=n)
    assert (bag.mean, bag.deviation, bag.chance_empty) == pytest.approx((mean, deviation, empty), 1e-9, 0)
    assert bag.mean < OUT_OF_BAG_LIMIT


def test_the_out_of_bag_share_matches_a_list_of_every_possible_sample():
    shares = [1 - len(set(draws)) / 4 for draws in itertools.product(range(4), repeat=4)]
    assert (OutOfBag(n=4).mean, OutOfBag(n=4).deviation) == pytest.approx((np.mean(shares), np.std(shares)))


@pytest.mark.parametrize(
    ("method", "y", "code"),
    [
        (Method(kind="loo"), labels(1), "nothing_to_split"),
        (Method(kind="kfold", k=11), labels(10), "more_folds_than_rows"),
        (Method(kind="kfold", k=8, stratified=True), labels(10, 3), "more_folds_than_class_members"),
        (Method(kind="holdout", stratified=True), labels(10, 1), "class_of_one"),
        (
            Method(kind="holdout", test_share=0.1, stratified=True),
            labels(10, 3),
            "side_too_small_to_stratify",
        ),
        (Method(kind="loo"), labels(2001), "too_many_rounds"),
    ],
)
def test_an_impossible_split_is_refused_by_its_cause(method, y, code):
    with pytest.raises(Refusal) as refusal:
        plan(method, y, 0)
    assert refusal.value.code == code


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("positives", [0, 1])
def test_stratified_folds_allow_a_class_of_one_or_none(positives):
    y = labels(20, positives)
    assert ((plan(Method(kind="kfold", k=5, stratified=True), y, 0) == 0) @ y).sum() == positives


def test_a_class_share_counts_repeats_and_is_undefined_for_an_empty_set():
    assert positive_share(np.array([3, 0, 1]), np.array([1, 1, 0])) == 0.75
    assert positive_share(np.zeros(3, dtype=bool), np.array([1, 1, 0])) is None
