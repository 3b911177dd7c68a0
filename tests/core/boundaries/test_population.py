import numpy as np
import pytest
from scipy import integrate, stats

from occamlab.core.boundaries.population import FIELD, SHAPES, Population
from occamlab.core.boundaries.regions import region

NO_LANDMARKS = np.empty((0, 2))


@pytest.mark.parametrize("noise", [0, 0.1, 0.4])
def test_the_bayes_error_of_xor_is_the_chance_of_crossing_one_axis(noise):
    crossing = stats.norm.cdf(-0.65 / 0.3)
    overlap = 2 * crossing * (1 - crossing)
    assert Population("xor", noise).bayes_error == pytest.approx(noise + (1 - 2 * noise) * overlap, abs=2e-5)


def test_the_bayes_error_of_circles_is_the_overlap_of_two_rice_distributions():
    inner, outer = (stats.rice(radius / 0.18, scale=0.18) for radius in (0.45, 1.15))
    overlap, _ = integrate.quad(lambda r: min(inner.pdf(r), outer.pdf(r)) / 2, 0, 2, points=[0.8])
    assert Population("circles", 0).bayes_error == pytest.approx(overlap, abs=2e-5)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_bayes_rule_errs_on_drawn_points_as_often_as_is_computed(shape):
    population = Population(shape, 0.02)
    x, y, flipped = population.draw(40_000, seed=1)
    assert np.mean(population.bayes_rule(x) != y) == pytest.approx(population.bayes_error, abs=0.004)
    assert flipped.mean() == pytest.approx(0.02, abs=0.003)
    assert population.share(np.ones(FIELD.shape(2), dtype=bool)) == pytest.approx(1, abs=2e-4)


def test_a_shifted_cross_on_xor_has_the_error_that_the_normal_distribution_gives():
    says = region(lambda x: (x[:, 0] > 0.3) == (x[:, 1] > 0), FIELD, 2, NO_LANDMARKS)
    across = stats.norm.cdf([-0.35 / 0.3, -0.95 / 0.3]).mean()
    up = stats.norm.cdf(-0.65 / 0.3)
    assert Population("xor", 0).error(says) == pytest.approx(across * (1 - up) + up * (1 - across), abs=2e-4)


@pytest.mark.parametrize("shape", SHAPES)
def test_one_answer_everywhere_is_wrong_half_the_time(shape):
    assert Population(shape, 0.1).error(np.ones(FIELD.shape(2), dtype=bool)) == pytest.approx(0.5, abs=2e-4)


def test_more_points_and_more_noise_keep_what_was_there():
    x, _, flipped = Population("moons", 0.1).draw(50, seed=3)
    more_x, _, more_flipped = Population("moons", 0.3).draw(80, seed=3)
    assert (more_x[:50] == x).all() and more_flipped[:50][flipped].all()
    assert more_flipped[:50].sum() > flipped.sum() > 0
