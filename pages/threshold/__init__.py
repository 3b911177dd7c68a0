"""Where should the line be drawn?"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from occamlab.pages.threshold import best, cost, pair, steps, tradeoff
from occamlab.ui.lab.views import Exercise, Lab, Question

RARE = "share=0.01&n=20000&curve=pr"
COSTLY_MISS = "view=best&goal=cost&fn_cost=20"


def _precision_when_rare(r: Mapping[str, Any]) -> str:
    return "high" if r["precision"] > 0.7 else "half" if r["precision"] > 0.3 else "low"


def _where_best(r: Mapping[str, Any]) -> str:
    return "lower" if r["best_threshold"] < -0.2 else "higher" if r["best_threshold"] > 0.2 else "middle"


def _random_costs(rng: np.random.Generator) -> str:
    separation, fn_cost = rng.choice([1, 1.5, 2, 2.5]), rng.integers(2, 21)
    return f"view=best&goal=cost&share=0.5&separation={separation}&fn_cost={fn_cost}"


LAB = Lab(
    id="threshold",
    views=[tradeoff.VIEW, steps.VIEW, best.VIEW, pair.VIEW, cost.VIEW],
    presets={
        "rare": RARE,
        "guessing": "separation=0",
        "ties": "rounded=1&n=100&separation=1.5",
        "cancer": "dataset=cancer",
        "costly_miss": COSTLY_MISS,
        "costly_alarm": "view=best&goal=cost&fn_cost=0.1",
        "screening": "view=best&dataset=cancer&goal=cost",
        "perfect": "view=steps&ranked=1,0.9;1,0.8;1,0.7;0,0.6;0,0.5;0,0.4&step=6",
        "tied_list": "view=steps&ranked=1,0.9;1,0.7;0,0.7;1,0.5;0,0.3;0,0.1&step=2",
        "enclosed": "view=pair&separation_b=1&spread_b=1",
        "two_features": "view=pair&dataset=cancer",
        "dear_miss": "view=cost&fn_cost=10",
    },
    questions=[
        Question(
            id="rare",
            link=RARE,
            panel=1,
            tiles=("precision",),
            options=("high", "half", "low"),
            answer=_precision_when_rare,
        ),
        Question(
            id="costly_miss",
            link=COSTLY_MISS,
            panel=1,
            options=("higher", "middle", "lower"),
            answer=_where_best,
        ),
        Exercise(id="cheapest", draw=_random_costs, readout="true_best_threshold", tolerance=0.01, panel=1),
    ],
)
