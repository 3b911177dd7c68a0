import math

import numpy as np
import pytest
from sklearn import metrics as sk

from occamlab.core.errors import Refusal
from occamlab.core.metrics import Confusion, auc, harmonic_mean, iso_f, rank

BETAS = (0, 0.5, 1, 2, math.inf)
LABELS = [1, 1, 0, 1, 0, 0, 1, 0]
DISTINCT = [0.9, 0.8, 0.7, 0.6, 0.55, 0.4, 0.3, 0.1]
TIED = [0.9, 0.7, 0.7, 0.5, 0.5, 0.5, 0.2, 0.1]


def random_case(seed):
    rng = np.random.default_rng(seed)
    labels = np.r_[0, 1, rng.random(rng.integers(1, 60)) < rng.random()]
    return labels, np.round(labels + rng.normal(size=len(labels)), seed % 3)


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((40, 10, 20, 30), (4 / 5, 10 / 13, 8 / 11, 20 / 29, 2 / 3)),
        ((0, 0, 5, 5), (None, 0, 0, 0, 0)),
        ((0, 5, 0, 5), (0, 0, 0, 0, None)),
        ((0, 0, 0, 10), (None,) * 5),
        ((0, 3, 4, 3), (0,) * 5),
        ((5, 0, 0, 5), (1,) * 5),
        ((1, 0, 9, 90), (1, 5 / 14, 2 / 11, 5 / 41, 0.1)),
    ],
)
def test_f_beta_runs_from_precision_to_recall_as_in_exact_arithmetic(counts, expected):
    c = Confusion(**dict(zip(("tp", "fp", "fn", "tn"), counts, strict=True)))
    assert [c.f_beta(beta) for beta in BETAS] == pytest.approx(expected)
    assert (c.precision, c.f1, c.recall) == pytest.approx(expected[::2])


def test_an_empty_matrix_has_no_scores():
    c = Confusion(tp=0, fp=0, fn=0, tn=0)
    assert {c.accuracy, c.error, c.precision, c.recall, c.f1, c.false_positive_rate} == {None}


def test_an_extreme_beta_neither_overflows_nor_becomes_undefined():
    assert Confusion(tp=40, fp=10, fn=20, tn=30).f_beta(1e200) == 2 / 3
    assert Confusion(tp=0, fp=5, fn=0, tn=5).f_beta(1e200) == 0
    assert Confusion(tp=0, fp=0, fn=5, tn=5).f_beta(1e-200) == 0


@pytest.mark.parametrize("beta", [0, 0.1, 1, 3, 1000])
@pytest.mark.parametrize("level", [0.01, 0.6, 0.999])
def test_an_iso_f_curve_keeps_its_level_from_edge_to_edge(level, beta):
    r, p = iso_f(level, beta)
    np.testing.assert_allclose((1 + beta**2) * p * r / (beta**2 * p + r), level)
    assert (r[0], max(p[-1], beta == 0)) == pytest.approx((1, 1))


def test_the_harmonic_mean_of_two_zeros_is_zero():
    assert (harmonic_mean(0, 0), harmonic_mean(None, 1), harmonic_mean(1, 0.25)) == (0, None, 0.4)


@pytest.mark.parametrize("seed", range(12))
def test_counts_and_scores_agree_with_scikit_learn_for_either_positive_class(seed):
    labels, scores = random_case(seed)
    predicted = (scores >= np.median(scores)).astype(int)
    counts = Confusion.of(2 * labels - 1, predicted)
    for positive, c in ((1, counts), (0, counts.swapped())):
        expected = sk.precision_recall_fscore_support(
            labels, predicted, beta=1.7, pos_label=positive, average="binary", zero_division=0
        )
        assert (c.precision or 0, c.recall, c.f_beta(1.7)) == pytest.approx(expected[:3])
        assert (c.accuracy, c.error) == pytest.approx(
            (np.mean(labels == predicted), np.mean(labels != predicted))
        )


@pytest.mark.parametrize(
    ("labels", "scores", "area", "tied_pairs", "break_even", "reached", "average_precision"),
    [
        (LABELS, DISTINCT, 0.75, 0, 0.75, True, 0.8303571428571428),
        (LABELS, TIED, 0.65625, 3, 7 / 12, False, 0.6845238095238095),
        ([1, 0, 1, 0, 0], [0.5] * 5, 0.5, 6, 0.4, False, 0.4),
    ],
)
def test_ranking_scores_match_exact_arithmetic(
    labels, scores, area, tied_pairs, break_even, reached, average_precision
):
    r = rank(labels, scores)
    assert (auc(labels, scores), r.tied_pairs, r.break_even_cut is not None) == (area, tied_pairs, reached)
    assert (r.break_even, r.average_precision) == pytest.approx((break_even, average_precision))


def test_tied_scores_cross_the_threshold_together():
    r = rank(LABELS, TIED)
    assert np.transpose(r.roc).tolist() == [[0, 0], [0, 0.25], [0.25, 0.5], [0.75, 0.75], [0.75, 1], [1, 1]]
    assert np.transpose(r.recall_precision).tolist() == [
        [0.25, 1],
        [0.5, 2 / 3],
        [0.75, 0.5],
        [1, 4 / 7],
        [1, 0.5],
    ]


@pytest.mark.parametrize("seed", range(12))
def test_curves_agree_with_scikit_learn(seed):
    labels, scores = random_case(seed)
    r = rank(labels, scores)
    np.testing.assert_allclose([*r.roc, r.thresholds], sk.roc_curve(labels, scores, drop_intermediate=False))
    assert r.auc == pytest.approx(sk.roc_auc_score(labels, scores))
    assert r.average_precision == pytest.approx(sk.average_precision_score(labels, scores))


@pytest.mark.parametrize("seed", range(12))
def test_every_cut_is_what_its_threshold_gives_by_direct_counting(seed):
    labels, scores = random_case(seed)
    r = rank(labels, scores)
    for cut, score in enumerate(r.thresholds):
        counted = Confusion.of(labels, scores >= r.threshold_of(cut))
        assert r.cut_at(score) == r.cut_at(r.threshold_of(cut)) == cut
        assert r.confusion(cut) == counted
        assert r.f_betas(2)[cut] == pytest.approx(counted.f_beta(2))
        assert r.costs(fp_cost=1, fn_cost=5)[cut] == pytest.approx(
            (counted.fp + 5 * counted.fn) / len(labels)
        )


@pytest.mark.parametrize(
    "scores", [[1, 1 + 2**-52], [0, 0], [1e-300, 2e-300], [-1e300, 1e300], [1e17, 1e17 + 16]]
)
def test_a_threshold_exists_for_every_cut_of_awkward_scores(scores):
    r = rank([0, 1], scores)
    assert all(r.cut_at(r.threshold_of(cut)) == cut for cut in range(len(r.thresholds)))


def test_one_class_alone_has_no_auc():
    assert auc([1, 1], [0.2, 0.3]) is auc([0, 0], [0.2, 0.3]) is auc([], []) is None
    none_positive = rank([0, 0], [0.2, 0.3])
    assert none_positive.roc is none_positive.break_even is none_positive.f_betas(1) is None


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: auc([0, 1], [0.1, math.nan]), "score_not_finite"),
        (lambda: auc([0, 1], [0.1]), "unpaired_scores"),
        (lambda: auc([0, 1, 2], [1, 2, 3]), "labels_not_binary"),
        (lambda: auc([1, 2], [1, 2]), "labels_not_binary"),
        (lambda: rank([], []), "no_scores"),
        (lambda: Confusion(tp=-1, fp=0, fn=0, tn=0), "bad_count"),
        (lambda: Confusion(tp=1, fp=0, fn=0, tn=0).f_beta(-1), "negative_beta"),
    ],
)
def test_input_without_an_answer_is_refused_by_name(call, code):
    with pytest.raises(Refusal) as refusal:
        call()
    assert refusal.value.code == code
