"""How far can you trust a test score?"""

from collections.abc import Mapping
from typing import Any

from occamlab.pages.resampling import bootstrap, rounds, share, spread
from occamlab.ui.lab.views import Exercise, Lab, Question


def _effect_of_repeating(readouts: Mapping[str, Any]) -> str:
    kept = readouts["repeated_kfold_width"] / readouts["kfold_width"]
    return "barely" if kept > 0.7 else "third" if kept > 0.2 else "tenth"


LAB = Lab(
    id="resampling",
    views=[rounds.VIEW, spread.VIEW, share.VIEW, bootstrap.VIEW],
    presets={
        "lucky_splits": "method=holdout&repeats=100",
        "missing_class": "task=classification&metric=auc",
        "stratified": "task=classification&metric=auc&stratified=1",
        "one_row": "task=classification&metric=f1&method=loo",
        "majority": "task=classification&learner=majority&n=100&positives=50&method=loo",
        "majority_folds": "task=classification&learner=majority&n=100&positives=50&stratified=1",
        "repeats": "method=bootstrap&n=20",
        "little_data": "view=spread&n=20",
        "much_data": "view=spread&n=300",
        "rare_class": "view=spread&task=classification",
        "noisy": "view=share&test_share=0.05",
        "pessimistic": "view=share&test_share=0.85",
        "not_yet": "view=bootstrap&n=5",
        "empty_bag": "view=bootstrap&n=3&seed=12",
        "limit": "view=bootstrap&n=1000",
    },
    questions=[
        Question(
            id="large_test",
            link="view=share&test_share=0.85",
            panel=1,
            tiles=("median", "true_risk"),
            cover=("median",),
            options=("between", "pessimistic", "optimistic"),
            answer=lambda readouts: readouts["diagnosis"],
        ),
        Question(
            id="repeating",
            link="view=spread",
            panel=1,
            tiles=("kfold_width", "repeated_kfold_width"),
            cover=("repeated_kfold_width", "repeated_holdout_width", "loo_width", "bootstrap_width"),
            options=("tenth", "third", "barely"),
            answer=_effect_of_repeating,
        ),
        Exercise(
            id="missed",
            draw=lambda rng: f"view=bootstrap&n={rng.integers(2, 11)}",
            readout="expected_share",
            panel=1,
        ),
    ],
)
