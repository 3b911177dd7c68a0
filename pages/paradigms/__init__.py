"""What can be learned with fewer answers?"""

import numpy as np

from occamlab.pages.paradigms import clusters, generative, labels, projection, reward
from occamlab.ui.lab.views import Exercise, Lab, Question

GREEDY = "view=reward&epsilon=0"
EFFECTS = {"helps": "better", "level": "same", "hurts": "worse"}


def random_discount(rng: np.random.Generator) -> str:
    return f"view=reward&world=maze&solved=1&gamma={rng.integers(70, 100) / 100}"


LAB = Lab(
    id="paradigms",
    views=[labels.VIEW, clusters.VIEW, projection.VIEW, reward.VIEW, generative.VIEW],
    presets={
        "all_labels": "percent=100",
        "one_each": "shape=rings&percent=1",
        "misleading": "shape=bands&percent=10",
        "no_labels": "percent=0",
        "round_groups": "view=clusters&shape=blobs&reveal=1",
        "rings_cut": "view=clusters&shape=rings&reveal=1",
        "wide_and_useful": "view=projection&shape=blobs&angle=30&reveal=1",
        "wide_but_useless": "view=projection&shape=bands&angle=90&reveal=1",
        "never_explores": GREEDY,
        "only_explores": "view=reward&epsilon=1",
        "impatient": "view=reward&gamma=0.5",
        "first_steps": "view=reward&world=maze&epsilon=0.2&episode=5",
        "plenty": "view=generative&n=2000",
        "independent": "view=generative&n=2000&correlation=0",
    },
    questions=[
        Question(
            id="misleading",
            link="shape=bands&percent=10&spreading=1",
            before="shape=bands&percent=10&spreading=0",
            panel=1,
            cover=("accuracy_spreading",),
            tiles=("accuracy_alone", "accuracy_spreading"),
            options=("better", "same", "worse"),
            answer=lambda r: EFFECTS[labels.effect(r["accuracy_alone"], r["accuracy_spreading"])],
        ),
        Question(
            id="greedy",
            link=GREEDY,
            panel=1,
            options=("best", "coin", "nothing"),
            answer=lambda r: (
                "nothing"
                if r["greedy_return"] <= 0
                else "best"
                if np.isclose(r["greedy_return"], r["optimal_return"])
                else "coin"
            ),
        ),
        Exercise(id="discount", draw=random_discount, readout="optimal_return", panel=1),
    ],
)
