import math
from itertools import permutations, product

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar as statsmodels_mcnemar

from occamlab.core import comparison
from occamlab.core.comparison.ranks import friedman_by_the_book
from occamlab.core.errors import Refusal

A = [0.12, 0.15, 0.11, 0.14, 0.13, 0.16, 0.1, 0.15, 0.12, 0.14]
B = [0.1, 0.14, 0.12, 0.11, 0.12, 0.13, 0.1, 0.12, 0.12, 0.12]
FIVE_BY_TWO = [[0.04, 0.01], [0.02, 0.03], [0.03, 0.01], [0.01, 0.02], [0.04, 0.02]]
ZHOU_TABLE = [[1, 2, 3], [1, 2.5, 2.5], [1, 2, 3], [1, 2, 3]]
NO_TIES = [[1, 2, 3], [2, 1, 3], [1, 3, 2], [1, 2, 3], [1, 2, 3]]


@pytest.mark.parametrize(
    ("b", "c", "exact", "plain", "corrected"),
    [
        (11, 1, 0.00634765625, (25 / 3, 0.0038924171227786293), (6.75, 0.009374768459434886)),
        (25, 15, 0.1538599441628321, (2.5, 0.11384629800665805), (2.025, 0.1547289234853785)),
        (5, 0, 0.0625, (5, 0.025347318677468263), (3.2, 0.07363827012030265)),
        (1, 0, 1, (1, 0.3173105078629141), (0, 1)),
        (5, 5, 1, (0, 1), (0, 1)),
        (0, 0, 1, (None, 1), (None, 1)),
        (5100, 4900, 0.04658552770494739, (4, 0.04550026389635842), (3.9601, 0.04659093550042365)),
    ],
)
def test_mcnemar_matches_high_precision_values(b, c, exact, plain, corrected):
    assert comparison.mcnemar(b, c).p_value == approx(exact, rel=1e-11)
    for method, expected in (("plain", plain), ("corrected", corrected)):
        result = comparison.mcnemar(b, c, method)
        assert (result.statistic, result.p_value) == approx(expected, abs=1e-12)


def test_mcnemar_agrees_with_statsmodels_where_the_counts_differ():
    for b, c in permutations(np.random.default_rng(0).choice(80, 8, replace=False), 2):
        for method in ("exact", "corrected", "plain"):
            ours = comparison.mcnemar(b, c, method)
            theirs = statsmodels_mcnemar([[0, b], [c, 0]], method == "exact", method == "corrected")
            assert (ours.statistic, ours.p_value) == approx((theirs.statistic, theirs.pvalue), rel=1e-9)


@pytest.mark.parametrize(
    ("m", "eps0", "errors", "p", "most"),
    [
        (10, 0.3, 5, 0.1502683326, 5),
        (10, 0.3, 6, 0.0473489874, 5),
        (100, 0.3, 38, 0.05304558578692493, 38),
        (100, 0.3, 39, 0.03397899826893132, 38),
        (200, 0.1, 30, 0.016326565931766433, 27),
        (20, 0.1, 0, 1, 4),
        (20, 0, 1, 0, 0),
        (20, 1, 20, 1, 20),
    ],
)
def test_binomial_matches_high_precision_values(m, eps0, errors, p, most):
    result = comparison.binomial(errors, m, eps0)
    assert result.p_value == approx(p, rel=1e-11)
    assert result.null.bounds(0.05) == (0, most)
    assert result.rejects(0.05) == (errors > most)


@pytest.mark.parametrize(
    ("ratio", "expected"),
    [(0, (3.0962810792528397, 0.012799041082730122)), (1 / 9, (2.1310067881989756, 0.061920067446204145))],
)
def test_paired_t_matches_high_precision_values(ratio, expected):
    result = comparison.paired_t(A, B, test_over_train=ratio)
    assert (result.statistic, result.p_value) == approx(expected, abs=1e-12)


def test_paired_t_and_its_interval_agree_with_scipy():
    rng = np.random.default_rng(1)
    for folds in (2, 3, 10, 100):
        a, b = rng.random((2, folds))
        ours, theirs = comparison.paired_t(a, b), stats.ttest_rel(a, b)
        assert (ours.statistic, ours.p_value) == approx(tuple(theirs))
        assert ours.interval(0.1) == approx(tuple(theirs.confidence_interval(0.9)))


@pytest.mark.parametrize("b", [[0.3, 0.2, 0.4], [0.2, 0.1, 0.3]])
def test_differences_that_vary_only_by_rounding_have_no_t(b):
    result = comparison.paired_t([0.3, 0.2, 0.4], b)
    assert (result.statistic, result.p_value, result.interval(0.05)) == (None, None, None)
    assert not result.rejects(0.05)


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("dietterich", (2.901905000440047, 0.03371582768868716)),
        ("zhou", (1.8136906252750291, 0.12945602080571667)),
    ],
)
def test_five_by_two_matches_high_precision_values(variant, expected):
    result = comparison.five_by_two(FIVE_BY_TWO, variant)
    assert (result.statistic, result.p_value) == approx(expected, abs=1e-12)


def test_five_by_two_has_no_t_when_each_round_agrees_with_itself():
    assert comparison.five_by_two([[0.3 - 0.2, 0.1]] * 4 + [[0.5, 0.5]]).statistic is None


@pytest.mark.parametrize(
    ("table", "chi2", "f", "p", "distance", "exact"),
    [
        (ZHOU_TABLE, 7.125, 24.428571428571427, 0.001308441162109375, 1.657246577699061, 1 / 108),
        ([[1, 2, 3]] * 4, 8, math.inf, 0, 1.657246577699061, 1 / 216),
        (NO_TIES, 6.4, 7.111111111111111, 0.01679616, 1.4822864012855947, 0.03935185185185185),
    ],
)
def test_friedman_and_nemenyi_match_high_precision_values(table, chi2, f, p, distance, exact):
    result = comparison.friedman(np.array(table) / 10)
    assert result.ranks.tolist() == table
    assert (result.chi2, result.statistic, result.p_value) == approx((chi2, f, p), rel=1e-11)
    assert result.critical_difference == approx(distance, rel=1e-9)
    assert result.different_pairs == [(0, 2)]
    assert comparison.friedman_exact_p(result.ranks) == approx(exact)


def test_friedman_chi_squared_agrees_with_scipy_without_ties():
    rng = np.random.default_rng(2)
    for shape in ((2, 3), (7, 4), (30, 10)):
        errors = rng.random(shape)
        assert comparison.friedman(errors).chi2 == approx(stats.friedmanchisquare(*errors.T).statistic)


def test_friedman_is_the_books_formula_and_with_ties_allowed_for_is_scipys():
    rng = np.random.default_rng(5)
    for shape in ((4, 3), (7, 4), (30, 10)):
        errors = rng.integers(3, size=shape)
        result = comparison.friedman(errors)
        by_the_book = friedman_by_the_book(stats.rankdata(errors, axis=1).mean(axis=0), len(errors))
        assert (result.chi2, result.statistic) == approx(by_the_book)
        assert (result.corrected.statistic, result.corrected.p_value) == approx(
            tuple(stats.friedmanchisquare(*errors.T))
        )
        assert result.has_ties


def test_a_table_of_nothing_but_ties_has_no_corrected_statistic():
    assert comparison.friedman([[1, 1], [2, 2]]).corrected.statistic is None


def test_errors_that_differ_only_by_rounding_are_tied():
    assert comparison.friedman([[0.1 + 0.2, 0.3], [1, 2]]).ranks.tolist() == [[1.5, 1.5], [1, 2]]


def test_exact_friedman_p_counts_every_shuffle():
    ranks = stats.rankdata(np.random.default_rng(3).integers(4, size=(3, 4)), axis=1)
    spreads = (np.array(list(product(*map(permutations, ranks)))).sum(axis=1) ** 2).sum(axis=1)
    assert comparison.friedman_exact_p(ranks) == approx(np.mean(spreads >= (ranks.sum(axis=0) ** 2).sum()))


def test_exact_friedman_p_gives_up_on_a_large_table():
    assert (
        comparison.friedman_exact_p(stats.rankdata(np.random.default_rng(4).random((9, 9)), axis=1)) is None
    )


def test_nemenyi_q_matches_high_precision_values():
    found = [comparison.nemenyi_q(k, alpha) for k, alpha in ((2, 0.05), (10, 0.05), (5, 0.1))]
    assert found == approx([1.9599639845400534, 3.163683577053373, 2.4595157642714183], rel=1e-9)


@pytest.mark.parametrize(
    ("test", "arguments", "code"),
    [
        (comparison.mcnemar, (-1, 2), "not_a_count"),
        (comparison.mcnemar, (1.5, 2), "not_a_count"),
        (comparison.mcnemar, (1, 2, "yates"), "unknown_option"),
        (comparison.binomial, (11, 10, 0.3), "more_errors_than_rows"),
        (comparison.binomial, (0, 0, 0.3), "no_test_rows"),
        (comparison.binomial, (1, 10, 30), "rate_out_of_range"),
        (comparison.paired_t, ([1, 2], [1]), "unpaired_scores"),
        (comparison.paired_t, ([1], [2]), "too_few_folds"),
        (comparison.paired_t, ([1, math.nan], [1, 2]), "scores_not_numbers"),
        (comparison.five_by_two, (A,), "not_five_by_two"),
        (comparison.friedman, ([[1, 2, 3]],), "table_too_small"),
        (comparison.friedman, ([[1, 2, 3], [1]],), "scores_not_numbers"),
    ],
)
def test_input_with_no_answer_is_refused_by_cause(test, arguments, code):
    with pytest.raises(Refusal) as refusal:
        test(*arguments)
    assert refusal.value.code == code
