import numpy as np
import pytest

from occamlab.core.generalisation import learning_curve
from occamlab.core.generalisation.curves import Population

LINE = Population(function="line", noise=0.5)


@pytest.mark.parametrize("even", [True, False])
def test_both_errors_meet_at_the_noise_or_above_it_by_the_bias(even):
    curve = learning_curve.simulated(LINE, 5, largest=2000, even=even, seed=0)
    limits = [0.25 + 0.8**2 / 3, *[0.25] * 5]
    assert curve.train[1, :, -1] == pytest.approx(limits, rel=0.03)
    assert curve.unseen[1, :, -1] == pytest.approx(limits, rel=0.01)


def test_training_error_is_zero_until_there_are_more_points_than_coefficients():
    curve = learning_curve.simulated(LINE, 7, largest=100, even=True, seed=0)
    assert ((curve.train[1, 7] == 0) == (curve.sizes <= 8)).all()
    assert (curve.unseen >= 0.25).all()


def test_held_out_rows_show_overfitting_that_more_rows_cure():
    curve = learning_curve.held_out(*LINE.draw(5000, seed=1), 9, seed=0)
    assert curve.sizes[-1] == 4000
    assert curve.unseen[1, 9, np.searchsorted(curve.sizes, 10)] > 1
    assert curve.unseen[1, 9, -1] == pytest.approx(0.25, rel=0.1)
