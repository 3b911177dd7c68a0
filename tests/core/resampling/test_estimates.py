import numpy as np
import pytest
from sklearn import model_selection
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import f1_score, roc_auc_score

from occamlab.core.generalisation.curves import Population
from occamlab.core.resampling import Method, plan, reshuffled
from occamlab.core.resampling.estimates import Spread, assess, gaps, trial
from occamlab.core.resampling.tasks import Classification, Regression

SINE = Population(function="sine", noise=0.3)
METHODS = [
    Method(kind="holdout", repeats=5),
    Method(kind="kfold", k=7, repeats=2),
    Method(kind="loo"),
    Method(kind="bootstrap", repeats=10),
]


def curve(seed, n=30, degree=3):
    x, y = SINE.draw(n, seed)
    return Regression(x=x, y=y, degree=degree, population=SINE)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("degree", [0, 3, 9])
def test_each_rounds_error_is_that_of_a_polynomial_fitted_to_it_alone(method, degree):
    task = curve(degree, degree=degree)
    counts = plan(method, task.strata, 1)
    fits = [np.polynomial.Legendre.fit(task.x.repeat(used), task.y.repeat(used), degree) for used in counts]
    expected = [np.mean((f(task.x) - task.y)[used == 0] ** 2) for f, used in zip(fits, counts, strict=True)]
    assert assess(task, counts).scores == pytest.approx(expected, rel=1e-6)


def test_leave_one_out_on_the_textbook_points_gives_the_exact_values():
    x, y = np.arange(1.0, 8.0), np.array([1.2, 2, 3, 6, 5.8, 5, 8])
    counts = plan(Method(kind="loo"), np.zeros(7, dtype=int), 0)
    line, quintic, sextic = (assess(Regression(x=x, y=y, degree=d), counts).estimate for d in (1, 5, 6))
    assert (round(line, 2), round(quintic), sextic) == (1.31, 128, None)


def test_a_mistyped_year_is_predicted_from_the_other_rows_alone():
    x = np.r_[np.arange(1990.0, 2014.0), 20140.0]
    y = np.sin(x)
    task = Regression(x=x, y=y, degree=5)
    expected = (np.polynomial.Legendre.fit(x[:-1], y[:-1], 5)(x[-1]) - y[-1]) ** 2
    assert assess(task, plan(Method(kind="loo"), task.strata, 0)).scores[-1] == pytest.approx(expected)


def test_a_round_whose_distinct_x_are_too_few_has_no_score():
    task = Regression(x=np.array([0.0, 0, 0, 1]), y=np.array([1.0, 2, 3, 4]), degree=1)
    scores = assess(task, plan(Method(kind="loo"), task.strata, 0)).scores
    assert scores == [pytest.approx(2.25), pytest.approx(0), pytest.approx(2.25), None]


def test_an_empty_out_of_bag_set_has_no_score_and_is_left_out_of_the_mean():
    task = Regression(x=np.array([0.0, 1]), y=np.array([1.0, 4]), degree=0)
    result = assess(task, np.array([[1, 1], [2, 0]]))
    assert result.scores == [None, pytest.approx(9)]
    assert result.estimate == pytest.approx(9)


@pytest.mark.parametrize(("metric", "scoring"), [("error", "accuracy"), ("f1", "f1"), ("auc", "roc_auc")])
@pytest.mark.parametrize("seed", range(3))
def test_stratified_cross_validation_agrees_with_scikit_learn(seed, metric, scoring):
    task = Classification.draw(53, 14, 1.5, seed)
    folds = model_selection.RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=seed)
    expected = model_selection.cross_val_score(RidgeClassifier(), task.x, task.y, cv=folds, scoring=scoring)
    counts = plan(Method(kind="kfold", k=5, repeats=2, stratified=True), task.y, seed)
    assert assess(task, counts, metric).scores == pytest.approx(
        1 - expected if metric == "error" else expected
    )


@pytest.mark.parametrize("method", [Method(kind="loo"), Method(kind="kfold", k=40)])
def test_one_row_rounds_are_pooled_for_f1_and_auc(method):
    task = Classification.draw(40, 10, 2.0, 0)
    outputs = model_selection.cross_val_predict(
        RidgeClassifier(), task.x, task.y, cv=model_selection.LeaveOneOut(), method="decision_function"
    )
    f1, auc = (assess(task, plan(method, task.y, 0), metric) for metric in ("f1", "auc"))
    assert f1.estimate == pytest.approx(f1_score(task.y, outputs > 0))
    assert f1.mean < f1.estimate
    assert auc.estimate == pytest.approx(roc_auc_score(task.y, outputs))
    assert auc.mean is None


def test_a_bootstrap_round_weighs_a_row_by_its_repeats():
    task = Classification.draw(30, 8, 2.0, 0)
    counts = plan(Method(kind="bootstrap"), task.y, 0)
    model = RidgeClassifier().fit(task.x.repeat(counts[0], axis=0), task.y.repeat(counts[0]))
    assert task.outputs(counts)[0][0] == pytest.approx(model.decision_function(task.x))


def test_with_one_class_the_error_is_zero_and_f1_and_auc_are_undefined():
    task = Classification.draw(20, 0, 2.0, 0)
    counts = plan(Method(kind="kfold", k=5), task.y, 0)
    assert [assess(task, counts, metric).estimate for metric in ("error", "f1", "auc")] == [0, None, None]
    assert task.true_scores == {"error": 0, "f1": None, "auc": None}


def test_a_model_that_never_saw_a_positive_ties_every_score():
    task = Classification.draw(20, 1, 2.0, 0)
    assert assess(task, (np.arange(20) >= 5).astype(int)[None], "auc").scores == [0.5]


def test_the_true_scores_are_those_on_a_huge_fresh_sample():
    task, fresh = Classification.draw(40, 10, 2.0, 0), Classification.draw(200_000, 50_000, 2.0, 1)
    outputs = RidgeClassifier().fit(task.x, task.y).decision_function(fresh.x)
    measured = {
        "error": np.mean((outputs > 0) != fresh.y),
        "f1": f1_score(fresh.y, outputs > 0),
        "auc": roc_auc_score(fresh.y, outputs),
    }
    assert task.true_scores == pytest.approx(measured, abs=0.005)


@pytest.mark.parametrize("task", [curve(0), Classification.draw(30, 8, 2.0, 0)])
def test_a_trial_reports_what_each_plan_would_report_alone(task):
    plans = [plan(method, task.strata, 0) for method in METHODS]
    together = trial(task, plans, [False] * 4, np.random.default_rng(5)).estimates
    rng = np.random.default_rng(5)
    assert together == pytest.approx([assess(task, reshuffled(p, None, rng)).estimate for p in plans])


def test_a_holdout_of_the_mean_has_the_bias_that_theory_gives():
    # Predicting by the mean of m rows costs Var(Y)(1 + 1/m), so training on 4 of 20 adds Var(Y)(1/4 - 1/20).
    tasks = [curve(seed, n=20, degree=0) for seed in range(1500)]
    counts = plan(Method(kind="holdout", test_share=0.8), tasks[0].strata, 0)
    rng = np.random.default_rng(0)
    bias = gaps([trial(task, [counts], [False], rng) for task in tasks], 0)
    assert bias.standard_error < 0.01
    assert bias.mean == pytest.approx(0.59 * 0.2, abs=3 * bias.standard_error)


def test_a_spread_agrees_with_numpy_and_skips_what_is_undefined():
    values = np.random.default_rng(0).exponential(size=50)
    spread = Spread.of([None, *values])
    assert spread.width == pytest.approx(np.ptp(np.quantile(values, [0.1, 0.9])))
    assert spread.standard_error == pytest.approx(values.std(ddof=1) / np.sqrt(50))
    assert not spread.is_dominated
    assert Spread.of([*values, 1000.0]).is_dominated
    assert Spread.of([None]) is None
    assert Spread.of([1.0]).standard_error is None
