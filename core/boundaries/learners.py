"""Five of scikit-learn's classifiers, each with the one setting that decides how far its boundary bends."""

import warnings
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from ..arrays import Bools, Floats
from .regions import Rule, Window, region, region_in_full

Kind: TypeAlias = Literal["knn", "tree", "logistic", "svm", "network"]
KINDS: tuple[Kind, ...] = ("knn", "tree", "logistic", "svm", "network")
MOST_FOLDS = 10


@dataclass(frozen=True)
class Learner:
    kind: Kind
    setting: float
    """The number of neighbours, the depth, the degree, the kernel's γ or the number of hidden units."""
    scaled: bool = False
    """Whether it standardises the features first, as it must where their units differ."""

    @property
    def complexity(self) -> float:
        """For putting learners of one kind in order. More neighbours make a simpler boundary."""
        return -self.setting if self.kind == "knn" else self.setting

    def pipeline(self) -> Any:
        from sklearn.linear_model import LogisticRegression
        from sklearn.neighbors import KNeighborsClassifier
        from sklearn.neural_network import MLPClassifier
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import PolynomialFeatures, StandardScaler
        from sklearn.svm import SVC
        from sklearn.tree import DecisionTreeClassifier

        whole = int(self.setting)
        match self.kind:
            case "knn":
                steps = [KNeighborsClassifier(whole)]
            case "tree":
                steps = [DecisionTreeClassifier(max_depth=whole, random_state=0)]
            case "logistic":
                # Without a slight penalty, points that can be separated have no best fit.
                logistic = LogisticRegression(C=1e4, solver="newton-cholesky")
                steps = [PolynomialFeatures(whole, include_bias=False), StandardScaler(), logistic]
            case "svm":
                steps = [SVC(C=10, gamma=self.setting)]
            case "network":
                steps = [
                    MLPClassifier([whole], "tanh", solver="lbfgs", alpha=0.05, max_iter=150, random_state=0)
                ]
        return make_pipeline(*[StandardScaler()] * self.scaled, *steps)

    def fit(self, x: Floats, y: Bools) -> Rule:
        """The classifier that it learns from points of both classes."""
        from sklearn.exceptions import ConvergenceWarning

        # The network stops after a fixed number of steps, on purpose.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            rule: Rule = self.pipeline().fit(x, y).predict
        return rule

    def region(self, rule: Rule, window: Window, detail: int, x: Floats) -> Bools:
        """Where the `rule` that it has learned from `x` says yes.

        A tree gets a finer grid: its edges run along the cells, so their rounding errors do not cancel.
        """
        if self.kind == "tree":
            return region_in_full(rule, window, detail + 2)
        return region(rule, window, detail, x)

    def fold_errors(self, x: Floats, y: Bools, seed: int) -> Floats | None:
        """The error rate on each fold of stratified cross-validation. None if the points are too few.

        There are `MOST_FOLDS`, or one for each point of the rarer class. The folds depend on no learner.
        """
        from sklearn.model_selection import StratifiedKFold

        if (count := fold_count(y)) < 2:
            return None
        folds = list(StratifiedKFold(count, shuffle=True, random_state=seed).split(x, y))
        if self.kind == "knn" and self.setting > min(len(train) for train, _ in folds):
            return None
        return np.array([error_rate(self.fit(x[train], y[train]), x[out], y[out]) for train, out in folds])


def fold_count(y: Bools) -> int:
    return min(MOST_FOLDS, int(y.sum()), int((~y).sum()))


def error_rate(rule: Rule, x: Floats, y: Bools) -> float:
    """The share of the points that it gets wrong (Zhou 2.4)."""
    return float(np.mean(rule(x) != y))
