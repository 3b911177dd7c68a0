import pytest

from occamlab.core.data.watermelon import WATERMELON


def test_eight_good_melons_come_before_nine_bad_ones():
    assert WATERMELON.labels.tolist() == [1] * 8 + [0] * 9
    assert WATERMELON.class_names[1] == "good"


def test_the_class_means_are_those_of_the_books_naive_bayes_example():
    good, bad = (WATERMELON.features[WATERMELON.labels == label] for label in (1, 0))
    assert good.mean(axis=0) == pytest.approx([0.574, 0.279], abs=5e-4)
    assert bad.mean(axis=0) == pytest.approx([0.496, 0.154], abs=5e-4)
