import numpy as np
import pytest
from sklearn import metrics as sk

from occamlab.core.errors import Refusal
from occamlab.core.metrics.multiclass import summarise


@pytest.mark.parametrize(
    ("matrix", "expected"),
    [
        (
            [[50, 3, 2], [10, 20, 5], [4, 1, 5]],
            (0.6770833333333334, 0.6601731601731602, 0.6685213286123757, 0.6576158968980504, 0.75),
        ),
        ([[10, 90], [0, 10]], (0.55, 0.55, 0.55, 2 / 11, 2 / 11)),
        ([[10, 90, 0], [0, 10, 0], [0, 0, 0]], (0.55, 0.55, 0.55, 2 / 11, 2 / 11)),
        ([[8, 0], [2, 0]], (None, 0.5, None, 4 / 9, 0.8)),
        ([[0, 3], [3, 0]], (0, 0, 0, 0, 0)),
        ([[0, 0], [0, 0]], (None,) * 5),
    ],
)
def test_averages_match_exact_arithmetic(matrix, expected):
    s = summarise(matrix)
    assert (s.macro_precision, s.macro_recall, s.f1_of_means, s.mean_of_f1s, s.pooled.f1) == pytest.approx(
        expected
    )


@pytest.mark.parametrize("k", range(2, 8))
def test_averages_agree_with_scikit_learn_and_zhou_is_never_lower(k):
    truth, predicted = np.random.default_rng(k).integers(k, size=(2, 200))
    s = summarise(sk.confusion_matrix(truth, predicted))
    macro = sk.precision_recall_fscore_support(truth, predicted, average="macro")[:3]
    assert (s.macro_precision, s.macro_recall, s.mean_of_f1s) == pytest.approx(macro)
    assert s.pooled.f1 == pytest.approx(sk.accuracy_score(truth, predicted))
    assert s.f1_of_means >= s.mean_of_f1s


@pytest.mark.parametrize(("matrix", "code"), [([[1, 2]], "matrix_not_square"), ([[-1]], "negative_count")])
def test_what_is_no_confusion_matrix_is_refused(matrix, code):
    with pytest.raises(Refusal) as refusal:
        summarise(matrix)
    assert refusal.value.code == code
