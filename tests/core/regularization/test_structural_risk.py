import warnings
from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linprog, lsq_linear
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LassoLars, Ridge

from occamlab.core.errors import Refusal
from occamlab.core.regularization import Ranking, minimise, path

PAIRS = list(product(["squared", "absolute"], ["l0", "l1", "l2"]))
LAMS = [1e-8, 1e-4, 0.01, 0.3, 10]


def powers(x, degree):
    columns = np.asarray(x, dtype=float)[:, None] ** np.arange(1, degree + 1)
    return (columns - columns.mean(axis=0)) / columns.std(axis=0)


def tables(degree):
    """Ill-conditioned, tied, exactly fitted, wide, duplicated and badly scaled problems."""
    rng = np.random.default_rng(degree)
    even, skewed, repeated = np.linspace(-1, 1, 21), rng.random(40), rng.integers(-2, 3, 30)
    binary = rng.integers(0, 2, (25, degree)).astype(float)
    binary[:, -1], binary[:, 1] = binary[:, 0], 1
    return {
        "sine": (powers(even, degree), np.sin(np.pi * even) + rng.normal(0, 0.3, 21)),
        "skewed": (powers(skewed, degree), np.sin(6 * skewed) + rng.standard_cauchy(40)),
        "step": (powers(even, degree), np.sign(even)),
        "line": (powers(even, degree), 2 * even + 1),
        "repeated": (powers(repeated, degree), rng.integers(0, 3, 30).astype(float)),
        "textbook": (powers(range(1, 8), degree), np.array([1.2, 2, 3, 6, 5.8, 5, 8])),
        "wide": (rng.normal(size=(3, degree)), rng.normal(size=3)),
        "duplicated": (binary, rng.integers(0, 3, 25).astype(float)),
        "scaled": (
            rng.normal(3, 1, (30, degree)) * 10.0 ** rng.integers(-2, 3, degree),
            rng.normal(50, 9, 30),
        ),
    }


each_table = pytest.mark.parametrize("name", tables(4))
each_degree = pytest.mark.parametrize("degree", [4, 9, 20])


def solutions(x, y, loss, penalty):
    """Each λ twice: alone, and on a path, where it starts from its neighbour."""
    alone = [minimise(x, y, loss=loss, penalty=penalty, lam=lam) for lam in LAMS]
    return alone + path(x, y, loss=loss, penalty=penalty, lams=LAMS)


def absolute_l1_by_linear_programme(x, y, lam, constant_price=0):
    n, p = x.shape
    columns = np.column_stack([np.ones(n), x, np.eye(n)])
    cost = np.concatenate([[constant_price], np.full(p, lam), np.full(n, 1 / n)])
    both = linprog(np.tile(cost, 2), A_eq=np.hstack([columns, -columns]), b_eq=y).x.reshape(2, -1)
    theta = (both[0] - both[1])[: p + 1]
    return np.abs(y - columns[:, : p + 1] @ theta).mean() + cost[: p + 1] @ np.abs(theta)


@each_table
@each_degree
def test_ridge_matches_scikit_learn(name, degree):
    x, y = tables(degree)[name]
    for fit in solutions(x, y, "squared", "l2"):
        expected = Ridge(alpha=len(y) * fit.lam, solver="svd").fit(x, y)
        assert fit.predict(x) == pytest.approx(expected.predict(x), abs=1e-7)
        assert fit.complexity == pytest.approx(np.sum(expected.coef_**2), rel=1e-6)


@each_table
@each_degree
def test_a_fine_lasso_path_is_as_low_as_least_angle_regression(name, degree):
    x, y = tables(degree)[name]
    for fit in path(x, y, loss="squared", penalty="l1", lams=np.geomspace(1e-5, 10, 40))[::4]:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            other = LassoLars(alpha=fit.lam / 2).fit(x, y)
        theirs = np.mean((y - other.predict(x)) ** 2) + fit.lam * np.abs(other.coef_).sum()
        assert fit.structural_risk <= theirs * (1 + 1e-10)


@each_table
@each_degree
def test_the_lasso_meets_its_optimality_conditions(name, degree):
    x, y = tables(degree)[name]
    for fit in solutions(x, y, "squared", "l1"):
        residuals = y - fit.predict(x)
        pull, kept = 2 * residuals @ (x - x.mean(axis=0)) / len(y), fit.weights != 0
        rounding = 1e-11 + 1e-15 * np.abs(fit.weights).sum()
        assert residuals.mean() == pytest.approx(0, abs=1e-9)
        assert pull[kept] == pytest.approx(fit.lam * np.sign(fit.weights[kept]), abs=rounding)
        assert np.all(np.abs(pull[~kept]) <= fit.lam + rounding)


@each_table
@each_degree
def test_absolute_loss_with_l1_is_as_low_as_a_linear_programme(name, degree):
    x, y = tables(degree)[name]
    for fit in solutions(x, y, "absolute", "l1"):
        reached = np.abs(y - fit.predict(x)).mean() + fit.lam * np.abs(fit.weights).sum()
        assert fit.structural_risk == pytest.approx(reached, abs=1e-9)
        assert reached <= absolute_l1_by_linear_programme(x, y, fit.lam) + 1e-9


@each_table
@each_degree
def test_absolute_loss_with_l2_has_zero_as_a_subgradient(name, degree):
    x, y = tables(degree)[name]
    design = np.column_stack([np.ones(len(y)), x]) / len(y)
    for fit in solutions(x, y, "absolute", "l2"):
        residuals = y - fit.predict(x)
        met = np.abs(residuals) < 1e-9
        owed = 2 * fit.lam * np.append(0, fit.weights) - np.sign(residuals[~met]) @ design[~met]
        if met.any():
            owed = lsq_linear(design[met].T, owed, bounds=(-1, 1), method="bvls", tol=1e-15).fun
        assert np.abs(owed).max() < 1e-8


@each_table
@pytest.mark.parametrize(("loss", "degree"), [("squared", 8), ("absolute", 4)])
def test_l0_matches_trying_every_subset(name, loss, degree):
    x, y = tables(degree)[name]

    def risk(columns):
        if loss == "absolute":
            return absolute_l1_by_linear_programme(columns, y, 0)
        design = np.column_stack([np.ones(len(y)), columns])
        return np.mean((y - design @ np.linalg.lstsq(design, y)[0]) ** 2)

    least = np.array([min(risk(x[:, s]) for s in combinations(range(degree), k)) for k in range(degree + 1)])
    for fit in path(x, y, loss=loss, penalty="l0", lams=[0, *LAMS]):
        assert fit.structural_risk == pytest.approx(min(least + fit.lam * np.arange(degree + 1)), abs=1e-9)


@pytest.mark.parametrize(("loss", "penalty"), PAIRS)
def test_many_equal_y_are_fitted_by_the_constant_alone(loss, penalty):
    x = powers(np.random.default_rng(0).normal(size=300), 12)
    for fit in path(x, np.full(300, 7.0), loss=loss, penalty=penalty, lams=[0, 1e-12, 1]):
        assert (fit.intercept, fit.structural_risk, fit.weights.any()) == (7, 0, False)


def test_thousands_of_rows_reach_the_linear_programme_too():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 2500)
    y = np.round(np.sin(np.pi * x) + rng.normal(0, 0.3, len(x)), 1)
    fit = minimise(powers(x, 5), y, loss="absolute", penalty="l1", lam=1e-3)
    assert fit.structural_risk == pytest.approx(
        absolute_l1_by_linear_programme(powers(x, 5), y, 1e-3), rel=1e-9
    )


def test_a_penalised_intercept_is_priced_like_a_weight():
    x, y = tables(4)["textbook"]
    fit = minimise(x, y, loss="absolute", penalty="l1", lam=0.5, intercept="penalised")
    assert fit.structural_risk == pytest.approx(
        absolute_l1_by_linear_programme(x, y, 0.5, constant_price=0.5)
    )
    ridge = minimise(x, y, loss="squared", penalty="l2", lam=0.5, intercept="penalised")
    assert ridge.intercept == pytest.approx(y.mean() / 1.5)


@pytest.mark.parametrize(("loss", "penalty"), [pair for pair in PAIRS if pair[1] != "l2"])
def test_points_on_a_line_keep_exactly_one_weight(loss, penalty):
    fit = minimise(*tables(7)["line"], loss=loss, penalty=penalty, lam=1e-3)
    assert np.flatnonzero(fit.weights).tolist() == [0]


@pytest.mark.parametrize(("loss", "penalty"), PAIRS)
def test_the_ends_of_lambda_give_the_plain_fit_and_a_constant(loss, penalty):
    x, y = tables(6)["textbook"]
    *plain, flat = path(x, y, loss=loss, penalty=penalty, lams=[0, 1e-300, 1e300])
    assert max(fit.empirical_risk for fit in plain) < 1e-9
    assert flat.predict(x) == pytest.approx(31 / 7 if loss == "squared" else 5)


@pytest.mark.parametrize(("loss", "penalty"), PAIRS)
@pytest.mark.parametrize(
    ("x", "y"), [([[2.0]], [3.0]), (np.ones((4, 2)), [3.0] * 4), (np.empty((2, 0)), [3, 3])]
)
def test_one_point_equal_points_and_no_features_give_the_constant(loss, penalty, x, y):
    fit = minimise(x, y, loss=loss, penalty=penalty, lam=0.1)
    assert (fit.intercept, fit.structural_risk) == pytest.approx((3, 0))


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"lam": -1}, "bad_lambda"),
        ({"lam": np.nan}, "bad_lambda"),
        ({"y": [1, np.inf]}, "not_finite"),
        ({"y": [1, 2, 3]}, "features_mismatch"),
        ({"loss": "hinge"}, "unknown_option"),
        ({"features": np.eye(2, 40), "penalty": "l0"}, "too_many_subsets"),
    ],
)
def test_input_with_no_answer_is_refused_by_name(change, code):
    with pytest.raises(Refusal) as refusal:
        minimise(
            **{"features": [[0], [1]], "y": [1, 2], "loss": "squared", "penalty": "l1", "lam": 1} | change
        )
    assert refusal.value.code == code


def test_the_textbook_winner_changes_at_the_exact_lambdas():
    risks = np.array([496 / 245, 164 / 245, 24 / 35, 11 / 15, 4 / 11, 1664 / 8085, 0])
    ranking = Ranking(risks, np.array([0, 73 / 70, 53 / 35, 211 / 70, 772 / 35, 29.8, 232.6]))
    assert [reign.index for reign in ranking.reigns()] == [6, 5, 1, 0]
    assert [reign.start for reign in ranking.reigns()] == pytest.approx(
        [0, 64 / 63063, 7496 / 465003, 664 / 511]
    )


def test_the_pick_has_the_least_structural_risk_and_ties_go_to_the_simpler():
    rng = np.random.default_rng(0)
    for risks, complexities in rng.integers(0, 6, (200, 2, 8)).astype(float):
        for lam in (0, 0.25, 1, 2, 7):
            scores = list(zip(risks + lam * complexities, complexities, strict=True))
            assert Ranking(risks, complexities).best(lam) == scores.index(min(scores))
