import numpy as np
import pytest
from pytest import approx
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.semi_supervised import LabelSpreading

from occamlab.core.data import shapes
from occamlab.core.paradigms import clustering, label_spreading, pca


@pytest.fixture(params=shapes.SHAPES)
def points(request):
    return shapes.draw(request.param, 60, 0.1, seed=0)


@pytest.fixture
def queries():
    return np.random.default_rng(0).uniform(-1, 1, (50, 2))


def test_more_points_keep_the_earlier_ones():
    few, many = (shapes.draw("blobs", n, 0.1, seed=1) for n in (10, 30))
    assert many.x[:10] == approx(few.x)


def test_nearest_neighbour_agrees_with_scikit_learn(points, queries):
    scores = label_spreading.nearest_neighbour(shapes.squared_distances(queries, points.x), points.labels[:7])
    expected = KNeighborsClassifier(1).fit(points.x[:7], points.labels[:7]).predict(queries)
    assert (scores > 0).tolist() == expected.tolist()


def test_spreading_is_the_limit_of_scikit_learns_iteration(points, queries):
    width = 0.2
    given = np.where(np.arange(60) < 6, points.labels, -1)
    model = LabelSpreading(gamma=1 / (2 * width**2), alpha=0.99, max_iter=9999, tol=1e-11).fit(
        points.x, given
    )
    scores = label_spreading.spread(label_spreading.influence(points.x, width), points.labels[:6])
    assert scores == approx(model.label_distributions_ @ [-1, 1], abs=1e-6)
    weights = label_spreading.neighbour_weights(shapes.squared_distances(queries, points.x), width)
    assert weights @ scores == approx(model.predict_proba(queries) @ [-1, 1], abs=1e-6)


def test_a_point_that_no_label_reaches_scores_zero():
    x = np.array([[0, 0], [0, 0.1], [50, 50.0]])
    assert label_spreading.spread(label_spreading.influence(x, 0.05), np.array([0, 1]))[2] == 0


def test_k_means_ends_with_each_point_at_its_nearest_centre_and_each_centre_at_its_mean(points):
    found = clustering.k_means(points.x, 3, seed=0)
    distances = ((points.x[:, None] - found.centres) ** 2).sum(axis=2)
    assert found.members.tolist() == distances.argmin(axis=1).tolist()
    assert found.centres == approx(np.array([points.x[found.members == c].mean(axis=0) for c in range(3)]))
    assert found.inertia == approx(distances.min(axis=1).sum())


def test_the_principal_direction_and_its_variance_agree_with_scikit_learn(points):
    model, angle = PCA().fit(points.x), pca.principal_angle(points.x)
    assert abs(pca.direction(angle) @ model.components_[0]) == approx(1)
    assert pca.variance_kept(points.x, angle + np.array([0, 90])) == approx(model.explained_variance_ratio_)


def test_the_best_cut_is_the_best_of_all_thresholds(points):
    values = points.x[:, 1]
    right = [np.mean((values > cut) == points.labels) for cut in values]
    assert pca.best_cut_accuracy(values, points.labels) == approx(max(max(right), 1 - min(right)))


@pytest.mark.parametrize("k", [1, 2, 3, 5, 8])
def test_k_means_comes_near_the_best_of_many_runs_of_scikit_learn(points, k):
    best = KMeans(k, n_init=30, random_state=0).fit(points.x).inertia_
    assert clustering.k_means(points.x, k, seed=0).inertia == approx(best, rel=1e-9 if k == 1 else 0.15)
