import numpy as np
import pytest
from scipy.optimize import minimize

from occamlab.core.regularization import norms


@pytest.mark.parametrize("p", [0, 0.1, 0.5, 1, 1.5, 2, 7, np.inf])
def test_vector_norms_match_numpy(p):
    for v in [*np.random.default_rng(0).normal(size=(20, 4)), np.array([0.0, 2.0]), np.zeros(2)]:
        assert norms.norm(v, p) == pytest.approx(np.linalg.norm(v, p), rel=1e-12)


def test_a_high_power_does_not_overflow():
    assert norms.norm([1e200, 1e200], 100) == pytest.approx(1e200 * 2**0.01)


@pytest.mark.parametrize("p", [0.1, 0.5, 1, 2, 30, np.inf])
def test_the_unit_ball_is_a_closed_curve_of_vectors_of_size_one(p):
    ball = norms.unit_ball(p)
    assert np.linalg.norm(ball, p, axis=0) == pytest.approx(1)
    assert ball[:, 0] == pytest.approx(ball[:, -1])


@pytest.mark.parametrize(
    ("p", "broken"), [(0, {"scaling"}), (0.5, {"triangle"}), (0.9, {"triangle"}), (1, set()), (np.inf, set())]
)
def test_only_the_known_axioms_ever_fail(p, broken):
    trials = np.random.default_rng(1).integers(-3, 4, size=(300, 5)) / 10
    results = [norms.axioms(t[:2], t[2:4], t[4], p) for t in trials]
    assert {name for result in results for name, axiom in result.items() if not axiom.holds} == broken


@pytest.mark.parametrize("seed", range(25))
def test_the_best_weights_within_a_budget_match_a_general_solver(seed):
    rng = np.random.default_rng(seed)
    bowl = norms.Bowl(centre=rng.uniform(-3, 3, 2), correlation=rng.uniform(-0.95, 0.95))
    budget = rng.uniform(0.1, 3)
    faces = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    for found, slack in [
        (bowl.best_in_diamond(budget), lambda w: budget - faces @ w),
        (bowl.best_in_circle(budget), lambda w: budget**2 - w @ w),
    ]:
        expected = minimize(bowl.loss, [0, 0], constraints={"type": "ineq", "fun": slack}, tol=1e-12).x
        assert found == pytest.approx(expected, abs=1e-5)


def test_a_contour_has_one_loss():
    bowl = norms.Bowl(centre=np.array([1.0, -2.0]), correlation=0.6)
    assert [bowl.loss(w) for w in bowl.contour(0.7).T] == pytest.approx([0.7] * 91)


def test_matrix_norms_match_numpy():
    rng = np.random.default_rng(2)
    for matrix in [*rng.integers(-2, 3, (60, 3, 3)), np.outer([1, 2, 3], [0.1, 0.7, 3]), np.zeros((2, 2))]:
        same, spectrum = norms.shrink(matrix)
        assert same == pytest.approx(matrix, abs=1e-12)
        assert spectrum.rank == np.linalg.matrix_rank(matrix)
        assert [spectrum.frobenius, spectrum.nuclear, spectrum.spectral] == pytest.approx(
            [np.linalg.norm(matrix, order) for order in ("fro", "nuc", 2)]
        )


def test_shrinking_singular_values_minimises_the_nuclear_penalty():
    rng = np.random.default_rng(3)
    matrix = rng.normal(size=(3, 3))
    best = norms.shrink(matrix, 0.8)[0]

    def objective(m):
        return np.sum((m - matrix) ** 2) / 2 + 0.8 * np.linalg.norm(m, "nuc")

    assert all(objective(best) < objective(best + step) for step in rng.normal(0, 0.01, (200, 3, 3)))


def test_more_rows_keep_the_earlier_ones_and_the_correlation_is_as_asked():
    few, many = (norms.sparse_sample(np.ones(3), n=n, noise=1, correlation=0.6, seed=0) for n in (5, 20_000))
    assert few[1] == pytest.approx(many[1][:5])
    assert np.cov(many[0].T) == pytest.approx(0.6 + 0.4 * np.eye(3), abs=0.04)
