import numpy as np
import pytest

from occamlab.core.chance import stream
from occamlab.core.errors import Refusal
from occamlab.core.hypotheses import pac

RUNS = 2000
GAPS = pac.closest_gaps(RUNS, stream(0, "x"))


def learners(hypotheses):
    return pac.Thresholds(hypotheses, GAPS), pac.Rivals(hypotheses, RUNS, stream(0, "rivals"))


@pytest.mark.parametrize(
    ("hypotheses", "at_10_5", "at_5_1"),
    [
        (13, [56, 279, 313, 1251], [144, 1435, 1573, 6291]),
        (49, [69, 345, 380, 1517], [170, 1700, 1839, 7353]),
        (64, [72, 358, 393, 1570], [176, 1753, 1892, 7566]),
        (65, [72, 359, 394, 1573], [176, 1756, 1895, 7579]),
        (973, [99, 494, 529, 2114], [230, 2298, 2436, 9743]),
        (59049, [140, 700, 734, 2936], [312, 3119, 3257, 13028]),
        (262144, [155, 774, 809, 3234], [342, 3417, 3555, 14220]),
    ],
)
def test_bounds_match_the_reference(hypotheses, at_10_5, at_5_1):
    bounds = pac.realisable, pac.one_sided_gap, pac.two_sided_gap, pac.agnostic
    assert [bound(hypotheses, 0.1, 0.05) for bound in bounds] == at_10_5
    assert [bound(hypotheses, 0.05, 0.01) for bound in bounds] == at_5_1


@pytest.mark.parametrize("arguments", [(0, 0.1, 0.1), (5, 0, 0.1), (5, 0.1, 0), (5, 0.1, 1)])
def test_impossible_demands_are_refused(arguments):
    with pytest.raises(Refusal):
        pac.realisable(*arguments)


@pytest.mark.parametrize("hypotheses", [2, 11, 65, 1000, 10**6])
@pytest.mark.parametrize("epsilon", [0.01, 0.1, 0.15, 0.4])
def test_runs_fail_as_often_as_the_exact_probability_and_less_than_the_bound(hypotheses, epsilon):
    sizes = np.array([1, 3, 10, 30, 100, 300, 1000, 2500])
    for learner in learners(hypotheses):
        observed = np.array([(learner.errors(m) > epsilon).mean() for m in sizes])
        exact = learner.failure_probability(epsilon, sizes)
        assert np.all(np.abs(observed - exact) <= 4 * np.sqrt(exact * (1 - exact) / RUNS) + 1 / RUNS)
        assert np.all(exact <= pac.failure_bound(hypotheses, epsilon, sizes))
        enough = pac.examples_enough(learner, epsilon, 0.05)
        before, at = learner.failure_probability(epsilon, np.array([max(1, enough - 1), enough]))
        assert before > 0.05 >= at
        assert enough <= pac.realisable(hypotheses, epsilon, 0.05)


def test_the_threshold_learner_keeps_the_highest_consistent_threshold():
    x = stream(0, "x").random((20, RUNS), dtype=np.float32)[:, :50].T
    thresholds = np.linspace(0.5, 1, 11)
    picks = [max(t for t in thresholds if np.array_equal(run >= t, run >= 0.5)) for run in x]
    assert pac.Thresholds(11, GAPS).errors(20)[:50] == pytest.approx(np.array(picks) - 0.5)


def test_rivals_match_testing_every_rival_on_every_example():
    errors = np.arange(1, 11) / 20
    consistent = (stream(1, "direct").random((RUNS, 12, 10)) >= errors).all(axis=1)
    worst = (consistent * errors).max(axis=1)
    assert learners(11)[1].errors(12).mean() == pytest.approx(worst.mean(), abs=0.01)
