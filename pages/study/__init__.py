"""Which model should I use on my table?"""

from collections.abc import Mapping
from typing import Any

from occamlab.pages.study import difference, final, learning, mistakes, overview, tune
from occamlab.ui.lab.views import Exercise, Lab, Question


def _nearest_rate(readouts: Mapping[str, Any]) -> str:
    rates = {"zero": 0, "third": 0.3, "half": 0.5}
    return min(rates, key=lambda option: abs(rates[option] - min(readouts["cv_a"], readouts["cv_b"])))


LAB = Lab(
    id="study",
    views=[overview.VIEW, tune.VIEW, learning.VIEW, mistakes.VIEW, difference.VIEW, final.VIEW],
    presets={"leak": "switched=7", "noise": "dataset=noise", "diabetes": "dataset=diabetes&learner_b=knn"},
    questions=[
        Question(
            id="coins",
            link="dataset=noise",
            panel=1,
            tiles=("cv_a", "cv_b"),
            cover=("cv_a", "cv_b"),
            options=("zero", "third", "half"),
            answer=_nearest_rate,
        ),
        Question(
            id="deepest",
            link="view=tune",
            tiles=("train_error", "validation_error"),
            cover=("validation_error", "kept", "nested_error", "cv_b"),
            options=("least", "above"),
            answer=lambda r: "above" if r["diagnosis"] == "overfit" else "least",
        ),
        Exercise(
            id="recall",
            draw=lambda rng: f"view=mistakes&threshold={rng.integers(2, 9) / 10}",
            readout="recall",
            panel=1,
            cover=("recall",),
        ),
    ],
)
