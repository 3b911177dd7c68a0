"""Real learners scored on the same splits of a real data set: the input of the comparison tests."""

from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..data import datasets

LEARNERS = ("bayes", "knn", "logistic", "tree", "stump")
GENERATED = ("moons", "circles", "blobs", "noisy")
TASKS = (*datasets.NAMES, *GENERATED)


def learner(name: str) -> Any:
    """An unfitted scikit-learn classifier, one of `LEARNERS`."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.tree import DecisionTreeClassifier

    return {
        "bayes": GaussianNB(),
        "knn": make_pipeline(StandardScaler(), KNeighborsClassifier()),
        "logistic": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
        "tree": DecisionTreeClassifier(random_state=0),
        "stump": DecisionTreeClassifier(max_depth=1, random_state=0),
    }[name]


def task(name: str) -> tuple[Floats, Ints]:
    """The features and labels of one of `TASKS`. The generated ones never change; digits keeps 500 rows."""
    from sklearn import datasets as generate

    match name:
        case "moons":
            return generate.make_moons(300, noise=0.3, random_state=0)
        case "circles":
            return generate.make_circles(300, noise=0.2, factor=0.5, random_state=0)
        case "blobs":
            return generate.make_blobs(300, n_features=4, centers=3, cluster_std=4, random_state=0)
        case "noisy":
            return generate.make_classification(300, n_informative=5, random_state=0)
    data = datasets.load(name)
    rows = slice(500 if name == "digits" else None)
    return data.features[rows], data.labels[rows]


# Seeds go straight to scikit-learn's splitters here, so that a short script can repeat every split.
@lru_cache(maxsize=64)
def hold_out_mistakes(task_name: str, learner_name: str, seed: int) -> Bools:
    """Train on a stratified two thirds; which rows of the other third are wrong?"""
    from sklearn.model_selection import train_test_split

    x, y = task(task_name)
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=1 / 3, stratify=y, random_state=seed)
    return learner(learner_name).fit(x_train, y_train).predict(x_test) != y_test


def fold_errors(task_name: str, learner_name: str, k: int, repeats: int, seed: int) -> Floats:
    """The error rate by repeat and fold of stratified k-fold cross-validation."""
    return np.array([_run_errors(task_name, learner_name, k, run, seed) for run in range(repeats)])


@lru_cache(maxsize=2048)
def _run_errors(task_name: str, learner_name: str, k: int, run: int, seed: int) -> Floats:
    """One repeat alone. More repeats keep the earlier ones' folds, so none is fitted twice."""
    from sklearn.model_selection import RepeatedStratifiedKFold

    x, y = task(task_name)
    splits = RepeatedStratifiedKFold(n_splits=k, n_repeats=run + 1, random_state=seed).split(x, y)
    model = learner(learner_name)
    return np.array(
        [
            np.mean(model.fit(x[train], y[train]).predict(x[test]) != y[test])
            for train, test in islice(splits, run * k, None)
        ]
    )


def agreement(mistakes_a: Bools, mistakes_b: Bools) -> Ints:
    """McNemar's table: rows are A right and wrong, columns B right and wrong.

    >>> agreement(np.array([False, False, True]), np.array([False, True, True])).tolist()
    [[1, 1], [0, 1]]
    """
    return np.bincount(2 * mistakes_a + mistakes_b, minlength=4).reshape(2, 2)
