"""What makes a learning method? Model + strategy + algorithm, each chosen separately."""

import numpy as np

from occamlab.pages.method import classification, coin, regression
from occamlab.ui.lab.views import Exercise, Lab, Question


def _ridge_problem(chance: np.random.Generator) -> str:
    """Two points at x = ±1, so that the variance of x is 1 and the sums can be done in the head."""
    low, high = chance.integers(-4, 0) / 2, chance.integers(1, 5) / 2
    lam = chance.choice([0.25, 0.5, 1, 2, 3])
    return f"dataset=hand&points=0,-1,{low:g};1,1,{high:g}&penalty=l2&lam={lam:g}&algorithm=closed"


LAB = Lab(
    id="method",
    views=[regression.VIEW, classification.VIEW, coin.VIEW],
    presets={
        "diverges": "rate=1.05&start_w=-2&start_b=0.6&step=16",
        "crawls": "rate=0.01&step=100",
        "ridge": "penalty=l2&lam=0.3&algorithm=closed",
        "lasso": "penalty=l1&lam=1&algorithm=closed",
        "corner": "loss=absolute&rate=1&step=60",
        "svm": "view=classification&model=linear&loss=hinge&penalty=l2&decay=1&rate=1&step=100",
        "stuck": "view=classification&model=linear&loss=zero_one&step=100",
        "grid": "view=classification&model=linear&loss=zero_one&algorithm=grid&step=30",
        "separable": "view=classification&gap=6&rate=1&step=100",
        "three_heads": "view=coin&tosses=3&heads=3&strength=0",
        "doubt": "view=coin&tosses=3&heads=3",
        "many_tosses": "view=coin&tosses=500",
    },
    questions=[
        Question(
            id="large_rate",
            before="start_b=0.6&step=16",
            link="rate=1.1&start_b=0.6&step=16",
            cover=("rate_limit", "hand_risk"),
            panel=2,
            tiles=("algorithm_risk",),
            options=("sooner", "nearby", "diverges"),
            answer=lambda r: {"diverges": "diverges", "arrived": "sooner"}.get(r["outcome"], "nearby"),
        ),
        Question(
            id="zero_one",
            link="view=classification&model=linear&loss=zero_one&step=100",
            panel=2,
            tiles=("algorithm_risk", "least_risk"),
            options=("fewest", "local", "still"),
            answer=lambda r: {"stuck": "still", "arrived": "fewest"}.get(r["outcome"], "local"),
        ),
        Exercise(id="ridge", draw=_ridge_problem, readout="fitted_w", panel=1),
    ],
)
