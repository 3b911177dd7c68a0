import numpy as np
import pytest

from occamlab.core.metrics import auc, rank
from occamlab.core.metrics.scores import TwoBells, cancer_scores


def test_a_large_sample_has_the_auc_and_cheapest_threshold_of_its_population():
    bells = TwoBells(separation=2, share=0.2)
    r = rank(*bells.draw(200_000, seed=1))
    assert bells.auc == pytest.approx(0.92135, abs=1e-5)
    assert (r.positives, r.auc) == (40_000, pytest.approx(bells.auc, abs=0.003))
    cheapest = r.thresholds[r.costs(fp_cost=1, fn_cost=10).argmin()]
    assert cheapest == pytest.approx(bells.cheapest_threshold(fp_cost=1, fn_cost=10), abs=0.08)


def test_raising_n_keeps_the_earlier_scores():
    bells = TwoBells(separation=1, share=0.3)
    assert np.isin(bells.draw(50, seed=3)[1], bells.draw(80, seed=3)[1]).all()


def test_scores_that_carry_no_information_have_no_cheapest_threshold():
    assert TwoBells(separation=0, share=0.5).cheapest_threshold(fp_cost=1, fn_cost=1) is None


def test_better_features_rank_tumours_better():
    texture, radius, everything = (auc(*cancer_scores(name, seed=0)) for name in ("texture", "radius", "all"))
    assert 0.7 < texture < 0.8 < 0.9 < radius < 0.96 < everything < 1
