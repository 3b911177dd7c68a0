import itertools

import numpy as np
import pytest
from numpy.polynomial import Legendre

from occamlab.core.errors import Refusal
from occamlab.core.generalisation.curves import Population
from occamlab.core.resampling import workflow
from occamlab.core.resampling.workflow import TEST, TRAINING, VALIDATION, Contest


def case(seed):
    rng = np.random.default_rng(seed)
    x, y = Population(function="sine", noise=0.3).draw(int(rng.integers(30, 100)), seed)
    return x, y, workflow.split(len(x), rng), rng


@pytest.mark.parametrize(("n", "sizes"), [(100, [60, 20, 20]), (7, [5, 1, 1]), (3, [1, 1, 1])])
def test_the_split_is_six_two_two_with_no_empty_part(n, sizes):
    assert np.bincount(workflow.split(n, np.random.default_rng(0))).tolist() == sizes


def test_two_rows_cannot_fill_three_parts():
    with pytest.raises(Refusal, check=lambda refusal: refusal.code == "too_few_for_three_parts"):
        workflow.split(2, np.random.default_rng(0))


@pytest.mark.parametrize("seed", range(25))
def test_changing_the_test_rows_never_changes_the_chosen_model(seed):
    x, y, parts, rng = case(seed)
    wild_x, wild_y = (np.where(parts == TEST, rng.normal(0, 1e12, len(x)), column) for column in (x, y))
    before, after = workflow.run(x, y, parts, 9), workflow.run(wild_x, wild_y, parts, 9)
    assert after.degree == before.degree
    assert np.array_equal(after.refitted.coefficients, before.refitted.coefficients)
    assert after.test_mse != before.test_mse


@pytest.mark.parametrize("seed", range(5))
def test_each_step_agrees_with_numpy_on_the_rows_that_it_may_see(seed):
    x, y, parts, _ = case(seed)

    def error(degree, fitted, scored):
        return np.mean((Legendre.fit(x[fitted], y[fitted], degree)(x[scored]) - y[scored]) ** 2)

    result = workflow.run(x, y, parts, 9)
    validation = [error(degree, parts == TRAINING, parts == VALIDATION) for degree in range(10)]
    assert result.validation_mse == pytest.approx(validation)
    assert result.degree == np.argmin(validation)
    assert result.test_mse == pytest.approx(error(result.degree, parts != TEST, parts == TEST))
    assert result.deployed.predict(x) == pytest.approx(Legendre.fit(x, y, result.degree)(x))


def test_without_noise_the_simplest_exact_fit_wins():
    x, _, parts, _ = case(0)
    assert workflow.run(x, 0.8 * x + 0.2, parts, 9).degree == 1


def test_degrees_that_the_training_rows_do_not_determine_are_not_candidates():
    x = np.arange(5.0)
    assert len(workflow.run(x, x**4, np.array([0, 0, 0, 1, 2]), 9).validation_mse) == 3


def test_the_expected_best_matches_a_list_of_every_outcome():
    outcomes = np.array(list(itertools.product([0, 1], repeat=9))).reshape(-1, 3, 3)
    chance = np.where(outcomes, 0.3, 0.7).prod(axis=(1, 2))
    best = outcomes.mean(axis=2).min(axis=1)
    assert Contest(rows=3, error=0.3).expected_best(np.array(3)) == pytest.approx(chance @ best)


def test_the_exact_mean_and_quantiles_of_the_best_match_a_simulation():
    contest = Contest(rows=20, error=0.5)
    best = contest.scores(10 * 20_000, np.random.default_rng(0)).reshape(-1, 10).min(axis=1)
    assert contest.expected_best(np.array(10)) == pytest.approx(best.mean(), abs=0.002)
    for level in (0.1, 0.9):
        assert contest.quantile_of_best(np.array(10), level) == np.quantile(best, level)


def test_more_candidates_keep_the_earlier_ones_scores():
    few, many = (Contest(rows=500, error=0.5).scores(k, np.random.default_rng(0)) for k in (10, 200))
    assert np.array_equal(few, many[:10])


@pytest.mark.parametrize(("rows", "looks"), [(1, 2), (1, 1000), (12, 2), (12, 50), (400, 5), (20_000, 3)])
def test_the_cost_of_looks_is_what_simulated_test_scores_give(rows, looks):
    scores = np.random.default_rng(0).chisquare(rows, (200_000 // looks, looks)) / rows
    assert workflow.optimism_of_looks(rows, looks) == pytest.approx(1 - scores.min(axis=1).mean(), rel=0.02)
