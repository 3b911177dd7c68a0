"""How wiggly should a boundary be?"""

from collections.abc import Mapping
from typing import Any

from occamlab.core.boundaries.learners import Learner, fold_count
from occamlab.core.boundaries.population import SCATTER
from occamlab.pages.boundaries import errors, pair
from occamlab.pages.boundaries.analysis import fold_errors
from occamlab.pages.boundaries.points import sample_of, source_of
from occamlab.pages.boundaries.settings import KNOBS, Learning, TwoLearners
from occamlab.ui.lab.markup import script
from occamlab.ui.lab.views import Exercise, Lab, Question, View


def _script(p: Learning, learners: Mapping[str, Learner]) -> str:
    """`learners` are named by the endings of their readouts."""
    source = source_of(p)
    sample = sample_of(source)
    return script(
        "boundaries",
        source=source,
        sample=sample,
        scatter=SCATTER.get(p.dataset),
        learners=learners,
        folds=fold_count(sample.y),
        validated=[ending for ending, each in learners.items() if fold_errors(source, each) is not None],
    )


def _against_the_best(readouts: Mapping[str, Any]) -> str:
    if readouts["true_error"] < 0.02:
        return "perfect"
    return "best" if readouts["diagnosis"] == "right" else "worse"


def _where_apart(readouts: Mapping[str, Any]) -> str:
    if readouts["disagreement"] == 0:
        return "nowhere"
    return "empty" if readouts["disagreement_points"] < readouts["disagreement"] else "points"


_LEADS = tuple(KNOBS.values())

LAB = Lab(
    id="boundaries",
    views=[
        View(
            id="errors",
            settings=Learning,
            scene=errors.scene,
            lead="k",
            other_leads=_LEADS[1:],
            code=lambda p: _script(p, {"": p.chosen}),
        ),
        View(
            id="pair",
            settings=TwoLearners,
            scene=pair.scene,
            lead="k",
            other_leads=_LEADS[1:],
            code=lambda p: _script(p, {"": p.chosen, "_b": p.rival}),
        ),
    ],
    presets={
        "spiral": "dataset=spiral&learner=svm&gamma=3&n=270&noise=0.05",
        "melons": "dataset=watermelon",
        "paint": "dataset=hand",
        "both_perfect": "view=pair&dataset=watermelon&depth_b=20",
        "line_fails": "view=pair&dataset=xor&learner=logistic&degree=1&learner_b=network&units_b=4",
    },
    questions=[
        Question(
            id="memory",
            link="k=1",
            panel=1,
            tiles=("train_error", "true_error"),
            cover=("true_error",),
            options=("perfect", "best", "worse"),
            answer=_against_the_best,
        ),
        Question(
            id="both_perfect",
            link="view=pair&dataset=watermelon&depth_b=20",
            panel=1,
            tiles=("disagreement", "disagreement_points"),
            options=("nowhere", "points", "empty"),
            answer=_where_apart,
        ),
        Exercise(
            id="floor",
            # At 0.25 the answer would lie half way between two roundings.
            draw=lambda random: f"dataset=xor&k=21&noise={random.choice([0.05, 0.1, 0.15, 0.2, 0.3, 0.35])}",
            readout="bayes_error",
            panel=1,
        ),
    ],
)
