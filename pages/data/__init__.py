"""What does a learner actually see?"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from occamlab.ui.lab.views import Exercise, Lab, Question

from . import dependence, experience, salaries, shift, tasks, terms


def _against_real(test: float, real: float) -> str:
    return "lower" if test < real / 2 else "higher" if test > real * 2 else "close"


def _ordered_bins(readouts: Mapping[str, Any]) -> str:
    wrong, raw = readouts["mistakes_ordered"], readouts["mistakes_raw"]
    return "none" if wrong == 0 else "fewer" if wrong < raw else "no_fewer"


def _new_cuts(rng: np.random.Generator) -> str:
    return f"view=features&encoding=distance&low={rng.integers(2, 8)}&high={rng.integers(10, 30)}"


LAB = Lab(
    id="data",
    views=[terms.VIEW, experience.VIEW, tasks.VIEW, salaries.VIEW, shift.VIEW, dependence.VIEW],
    presets={
        "hidden_law": "term=generalisation&n=20",
        "finite_space": "term=feature_space&space=finite",
        "novice": "view=experience&examples=1",
        "veteran": "view=experience&examples=400",
        "middle_class": "view=tasks&task=binary&positive=fair&leaves=10",
        "numbers": "view=tasks&task=regression&leaves=10",
        "inseparable": "view=features&encoding=ordered",
        "bad_cuts": "view=features&low=3&high=25",
        "folded": "view=features&encoding=distance",
        "far_away": "view=shift&shift=3",
        "retested": "view=shift&shift=3&tested_on=new",
        "independent": "view=dependence&copies=1",
        "by_person": "view=dependence&split=people",
    },
    questions=[
        Question(
            id="ordered",
            link="view=features&encoding=ordered",
            options=("none", "fewer", "no_fewer"),
            answer=_ordered_bins,
            panel=2,
            cover=("mistakes_ordered",),
            tiles=("mistakes_raw", "mistakes_ordered"),
        ),
        Question(
            id="copies",
            link="view=dependence&copies=5",
            options=("close", "lower", "higher"),
            answer=lambda r: _against_real(r["test_estimate"], r["real_error"]),
            panel=1,
            tiles=("test_estimate", "real_error"),
        ),
        Exercise(id="distance", draw=_new_cuts, readout="feature_of_8", panel=1),
    ],
)
