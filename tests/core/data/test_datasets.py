import pytest

from occamlab.core.data import datasets


@pytest.mark.parametrize(
    ("name", "shape", "classes"),
    [
        ("breast_cancer", (569, 30), 2),
        ("wine", (178, 13), 3),
        ("iris", (150, 4), 3),
        ("digits", (1797, 64), 10),
    ],
)
def test_each_set_has_its_published_size_and_cannot_be_changed(name, shape, classes):
    data = datasets.load(name)
    assert (data.features.shape, len(data.feature_names), len(data.class_names)) == (shape, shape[1], classes)
    with pytest.raises(ValueError, match="read-only"):
        data.features[0, 0] = 0


def test_the_positive_tumours_are_the_larger_ones():
    data = datasets.load("breast_cancer")
    radius = data.features[:, data.feature_names.index("mean radius")]
    assert radius[data.labels == 1].mean() > radius[data.labels == 0].mean()
