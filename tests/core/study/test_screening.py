from itertools import combinations

import numpy as np
import pytest

from occamlab.core.study import screening

RNG = np.random.default_rng(0)
CLASSES = RNG.integers(3, size=200).astype(float)
NUMBER, NOISE = RNG.normal(size=(2, 200))


@pytest.mark.parametrize(
    ("values", "categorical", "expected"),
    [
        (np.array([7.0, 2, 5])[CLASSES.astype(int)], True, True),
        (np.array([7.0, 2, 5])[CLASSES.astype(int)] + 0.01 * NOISE, False, True),
        (np.where(CLASSES == 0, np.nan, CLASSES + 0.01 * NOISE), False, True),
        (CLASSES + 0.4 * NOISE, False, False),
        (NOISE, False, False),
        (np.arange(200.0), True, False),
    ],
    ids=["recoded", "blurred", "gaps", "strong", "noise", "all different"],
)
def test_a_column_gives_a_class_away_only_if_it_is_all_but_perfect(values, categorical, expected):
    assert screening.gives_away(values, CLASSES, "classification", categorical=categorical) is expected


def test_a_column_that_is_filled_in_for_one_class_gives_it_away():
    y = (CLASSES == 0).astype(float)
    assert screening.gives_away(np.where(y, NOISE, np.nan), y, "classification", categorical=False)


@pytest.mark.parametrize(
    ("values", "expected"),
    [(32 - 1.8 * NUMBER, True), (np.exp(NUMBER), True), (NUMBER + 0.1 * NOISE, False), (0 * NOISE, False)],
    ids=["other unit", "monotone", "strong", "constant"],
)
def test_a_column_gives_a_number_away_only_if_it_is_all_but_perfect(values, expected):
    assert screening.gives_away(values, NUMBER, "regression", categorical=False) is expected


@pytest.mark.parametrize("seed", range(10))
def test_the_best_two_thresholds_are_those_that_a_search_finds(seed):
    rng = np.random.default_rng(seed)
    labels = np.repeat([2, 0, 1], 8)
    codes = screening.codes_of(np.repeat([0, 3, 6], 8) + rng.normal(0, 1.5, 24))
    searched = min(
        np.count_nonzero(np.array([2, 0, 1])[np.digitize(codes, cuts)] != labels)
        for cuts in combinations(range(25), 2)
    )
    assert screening._mistakes_by_interval(codes, labels) == searched


def test_repeats_are_copies_unless_the_columns_have_few_values():
    twice = [np.tile(NUMBER, 2), np.tile(NOISE, 2)]
    assert screening.copies(twice).tolist() == [*range(200)] * 2
    assert screening.are_copied(twice)
    assert not screening.are_copied([NUMBER, NOISE])
    assert not screening.are_copied(list(RNG.integers(3, size=(4, 500)).astype(float)))
