"""scikit-learn's learners, each with the hyperparameter that is tuned, and the steps that precede them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from ..arrays import Floats, Ints
from .examples import Examples

Learner: TypeAlias = Literal["linear", "knn", "tree", "forest"]

# From the stiffest to the most flexible: the penalty λ, the neighbours k, and the depth of a tree.
CANDIDATES: Mapping[Learner, tuple[float, ...]] = {
    "linear": (10_000, 1000, 100, 10, 1, 0.1, 0.01),
    "knn": (101, 51, 25, 11, 5, 3, 1),
    "tree": (1, 2, 3, 4, 6, 10, 16),
    "forest": (1, 2, 4, 8, 16),
}
TREES = 30
MOST_ROWS_A_TREE = 2000


def candidates(learner: Learner, training_rows: int) -> tuple[float, ...]:
    """
    >>> candidates("knn", 8)
    (5, 3, 1)
    """
    return tuple(value for value in CANDIDATES[learner] if learner != "knn" or value <= training_rows)


def forest_share(rows: int) -> float | None:
    """The share of its training rows that each tree of a forest draws. None is as many as there are."""
    return MOST_ROWS_A_TREE / rows if rows > MOST_ROWS_A_TREE else None


def estimator(learner: Learner, value: float, examples: Examples) -> Any:
    from sklearn import ensemble, linear_model, neighbors, tree

    regression = examples.task == "regression"
    match learner:
        case "linear" if regression:
            return linear_model.Ridge(alpha=value)
        case "linear":
            return linear_model.LogisticRegression(C=1 / value, max_iter=1000)
        case "knn":
            return (neighbors.KNeighborsRegressor if regression else neighbors.KNeighborsClassifier)(value)
        case "tree":
            grown = tree.DecisionTreeRegressor if regression else tree.DecisionTreeClassifier
            return grown(max_depth=value, random_state=0)
    forest = ensemble.RandomForestRegressor if regression else ensemble.RandomForestClassifier
    features, rows = 1 / 3 if regression else "sqrt", forest_share(len(examples.y))
    return forest(TREES, max_depth=value, max_features=features, max_samples=rows, random_state=0)


def preparation(examples: Examples) -> Any:
    """Gaps take the median and numbers are standardised. Categories become one-hot columns."""
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler())
    categories = OneHotEncoder(
        handle_unknown="infrequent_if_exist", max_categories=examples.most_categories, sparse_output=False
    )
    return make_column_transformer((numbers, examples.numeric), (categories, list(examples.categorical)))


@dataclass(frozen=True, kw_only=True, eq=False)
class Prepared:
    """Every row, as it leaves a preparation that has seen only the `training` rows. Candidates share it."""

    examples: Examples
    training: Ints
    x: Floats

    def fit(self, learner: Learner, value: float) -> Any:
        value = min(value, len(self.training)) if learner == "knn" else value
        model = estimator(learner, value, self.examples)
        return model.fit(self.x[self.training], self.examples.y[self.training])

    def chances(self, model: Any, rows: Ints) -> Floats:
        """A column for each class, also for one that the training rows lack."""
        chances = np.zeros((len(rows), int(self.examples.y.max()) + 1))
        chances[:, model.classes_.astype(int)] = model.predict_proba(self.x[rows])
        return chances


def prepare(examples: Examples, training: Ints, x: Floats | None = None) -> Prepared:
    """`x` is the rows to transform, if they are more than the examples, which come first."""
    steps = preparation(examples).fit(examples.x[training])
    return Prepared(examples=examples, training=training, x=steps.transform(examples.x if x is None else x))


def seconds(learner: Learner, value: float, *, rows: int, width: int, outputs: int) -> float:
    """Roughly what one fit costs. It comes from the sizes alone, so that work is divided alike anywhere."""
    cells = rows * width
    match learner:
        case "linear":
            return 0.003 + 1e-7 * cells * outputs
        case "knn":
            return 0.003 + 1.5e-11 * rows**2 * (width + 20)
        case "tree":
            return 0.002 + 1.3e-7 * cells * value
    return TREES * (0.0012 + 3e-8 * min(rows, MOST_ROWS_A_TREE) * width * value)
