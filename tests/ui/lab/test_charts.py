import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from occamlab.ui.lab import charts
from occamlab.ui.lab.scene import Axis


def test_many_lines_share_a_trace_and_do_not_join():
    trace = charts.lines([0, 1], [[2, 3], [4, 5]], "model")
    assert_array_equal(trace["x"], [0, 1, np.nan, 0, 1, np.nan])
    assert_array_equal(trace["y"], [2, 3, np.nan, 4, 5, np.nan])
    assert charts.lines([0, 1], np.empty((0, 2)), "model")["x"].size == 0


def test_points_off_the_chart_wait_on_their_own_edge_in_their_own_colour():
    above, below = charts.off_chart([1, 2, 3], [500, 50, -7], Axis("", 0, 100), ["train", "good", "test"])
    assert_allclose([above["x"], above["y"], below["x"], below["y"]], [[1], [98], [3], [2]])
    assert (above["marker"]["color"], below["marker"]["color"]) == (["@train"], ["@test"])


def test_a_trace_that_is_not_shown_leaves_the_legend():
    trace = charts.shown_if(False, charts.line([0, 1], [0, 1], "model", name="Fit"))
    assert "name" not in trace and trace["x"].size == trace["y"].size == 0


@given(st.lists(st.floats(-30, 30), min_size=1, max_size=16))
def test_a_thinned_curve_is_within_a_pixel_wherever_it_can_be_seen(theta):
    x = np.linspace(-1, 1, 241)
    y = np.polynomial.chebyshev.chebval(x, theta).clip(-80, 80)
    drawn = np.interp(x, *charts.thinned(x, y, Axis("", -2, 2), pixels=400))
    assert_allclose(drawn.clip(-2, 2), y.clip(-2, 2), atol=0.01001)


def test_thinned_curves_are_parted():
    x, y = charts.thinned(np.arange(3.0), np.array([[0.0, 1, 2], [0, 2, 0]]), Axis("", 0, 2))
    assert_array_equal([x, y], [[0, 2, np.nan, 0, 1, 2], [0, 2, np.nan, 0, 2, 0]])
