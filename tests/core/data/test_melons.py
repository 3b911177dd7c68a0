import numpy as np
import pytest
from pytest import approx
from scipy import integrate, stats

from occamlab.core.data import melons

BOX = np.array([[0.9013, 7.7]]), np.array([[0.977, 12.31]])


@pytest.mark.parametrize("feature", [0, 1])
def test_each_feature_is_drawn_from_the_density_that_is_shown(feature):
    laws = [stats.beta(2, 2, loc=0.88, scale=0.12), stats.beta(2, 2, loc=6, scale=8)]
    x, _ = melons.draw(5000, seed=0)
    assert stats.kstest(x[:, feature], laws[feature].cdf).pvalue > 0.01
    assert melons.probability_density(x) == approx(laws[0].pdf(x[:, 0]) * laws[1].pdf(x[:, 1]))


def test_more_melons_keep_the_earlier_ones():
    for few, many in zip(melons.draw(5, seed=3), melons.draw(50, seed=3), strict=True):
        assert many[:5].tolist() == few.tolist()


def test_the_true_boundary_is_a_level_line_of_the_true_function():
    density = np.linspace(0.88, 1, 7)
    assert melons.true_taste(np.column_stack([density, melons.true_boundary(density, 5.5)])) == approx(5.5)


def test_the_levels_are_thirds_and_include_both_ends():
    x = np.array([[0.88, 14], [0.919, 8.7], [0.921, 8.6], [1, 6]])
    assert melons.levels(x).tolist() == [[0, 2], [0, 1], [1, 0], [2, 0]]


def test_integrals_over_a_box_agree_with_adaptive_quadrature():
    def integral(of):
        def weighted(x):
            return melons.probability_density(x) * of(melons.true_taste(x))

        return integrate.cubature(weighted, BOX[0][0], BOX[1][0]).estimate

    good = integral(lambda f: stats.norm.sf(5.5, f, 0.5))
    assert melons.grade_shares(*BOX)[0, 2] == approx(good, abs=1e-4)
    assert melons.taste_moments(*BOX)[0] == approx(
        [integral(lambda f, k=k: f**k) for k in range(3)], rel=2e-4
    )


def test_the_least_error_is_that_of_the_true_function():
    x, taste = melons.draw(200_000, seed=1)
    assert melons.least_error() == approx(np.mean((melons.true_taste(x) > 5.5) != (taste > 5.5)), abs=0.002)
