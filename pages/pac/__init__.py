"""How much data is enough?"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from occamlab.ui.lab.views import Exercise, Lab, Question

from . import bounds, runs, search


def _demand(rng: np.random.Generator) -> str:
    size, epsilon, delta = (
        rng.choice(values) for values in ([13, 49, 65, 973], [0.05, 0.1, 0.2], [0.01, 0.05, 0.1])
    )
    return f"view=bounds&hypotheses={size}&epsilon={epsilon}&delta={delta}"


def _failure(readouts: Mapping[str, Any]) -> str:
    chance = readouts["failure_probability"]
    return "never" if chance == 0 else "below" if chance < 0.025 else "delta"


LAB = Lab(
    id="pac",
    views=[runs.VIEW, bounds.VIEW, search.VIEW],
    presets={
        "too_few": "m=10",
        "at_bound": "m=72",
        "loose": "problem=thresholds&hypotheses=1000000&m=40",
        "tight": "hypotheses=1000000&m=140",
        "functions": "view=bounds&hypotheses=262144",
        "explosion": "view=search&n=32",
    },
    questions=[
        Question(
            id="thousandfold",
            link="view=bounds&hypotheses=65000",
            options=("72", "141", "2277", "72000"),
            answer=lambda readouts: str(readouts["bound"]),
            panel=1,
            tiles=("bound",),
        ),
        Question(
            id="at_bound",
            link="m=72",
            options=("never", "below", "delta"),
            answer=_failure,
            tiles=("failure_probability",),
            panel=2,
            cover=("failure_probability",),
        ),
        Exercise(id="bound", draw=_demand, readout="bound", panel=1),
    ],
)
