"""Is any learner the best?"""

from collections.abc import Mapping
from typing import Any

from occamlab.ui.lab.views import Exercise, Lab, Question

from . import prior, targets, worlds
from .contest import TIE


def _who_leads(readouts: Mapping[str, Any]) -> str:
    gap = readouts["perverse_error"] - readouts["error"]
    return "equal" if abs(gap) < TIE else "tree" if gap > 0 else "perverse"


LAB = Lab(
    id="no-free-lunch",
    views=[targets.VIEW, worlds.VIEW, prior.VIEW],
    presets={
        "simple_only": "targets=16",
        "larger": "space=bits",
        "wiggly": "view=worlds&world=1",
        "halfway": "view=worlds&world=0.5",
        "razor": "view=prior&tilt=0.8",
        "chequered": "view=prior&language=chequered&tilt=0.8",
        "conjunctive": "view=prior&language=conjunctions&tilt=1&learner=specific",
    },
    questions=[
        Question(
            id="average",
            link="view=targets",
            panel=1,
            tiles=("error", "perverse_error"),
            options=("tree", "perverse", "equal"),
            answer=_who_leads,
        ),
        Question(
            id="language",
            link="view=prior&language=chequered&tilt=0.8",
            panel=3,
            tiles=("error", "perverse_error"),
            options=("tree", "perverse", "equal"),
            answer=_who_leads,
        ),
        Exercise(
            id="weight",
            draw=lambda rng: f"view=prior&language=conjunctions&tilt={rng.choice([0, 0.5, 0.8, 0.9])}",
            readout="simplest_weight",
            panel=3,
        ),
    ],
)
