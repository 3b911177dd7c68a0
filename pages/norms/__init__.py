"""Why does L1 give zeros?"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from occamlab.pages.norms import axioms, ball, budget, matrix, paths
from occamlab.ui.lab.views import Exercise, Lab, Question


def _who_has_zeros(readouts: Mapping[str, Any]) -> str:
    return {(True, True): "both", (True, False): "l1", (False, True): "l2", (False, False): "neither"}[
        readouts["l1_zeros"] > 0, readouts["l2_zeros"] > 0
    ]


def _what_breaks(readouts: Mapping[str, Any]) -> str:
    return next((name for name in ("scaling", "triangle") if readouts[f"{name}_holds"] == 0), "none")


def _draw_vector(random: np.random.Generator) -> str:
    first, second = random.integers(1, 26, 2) / 10
    return f"view=ball&p={random.integers(1, 3)}&x1={first}&x2={-second}"


LAB = Lab(
    id="norms",
    views=[budget.VIEW, paths.VIEW, ball.VIEW, axioms.VIEW, matrix.VIEW],
    presets={
        "corner": "budget=0.6",
        "no_zero": "fit1=1.8&fit2=1.6",
        "twins": "fit1=1.6&fit2=1&correlation=0.9&budget=0.5",
        "slack": "budget=3.5",
        "noise_kept": "view=paths&lam=0.01",
        "all_dropped": "view=paths&lam=10",
        "few_rows": "view=paths&n=10",
        "star": "view=ball&p=0.5",
        "circle": "view=ball&p=2",
        "square": "view=ball&p=50",
        "on_axis": "view=ball&x1=2&x2=0",
        "counting": "view=axioms&p=0",
        "just_equal": "view=axioms&p=1",
        "shortcut": "view=axioms&p=2",
        "melon": "view=matrix&source=melon&shrink=1",
        "rank_one": "view=matrix&matrix=1,2,3;2,4,6;-1,-2,-3",
        "rotation": "view=matrix&matrix=0,-2;2,0",
        "low_rank": "view=matrix&shrink=2.5",
    },
    questions=[
        Question(
            id="zeros",
            link="budget=0.6",
            tiles=("l1_zeros", "l2_zeros"),
            options=("both", "l1", "l2", "neither"),
            answer=_who_has_zeros,
        ),
        Question(
            id="l0",
            link="view=axioms&p=0",
            panel=2,
            options=("none", "scaling", "triangle"),
            answer=_what_breaks,
        ),
        Exercise(id="size", draw=_draw_vector, readout="lp", panel=1, tolerance=0.01),
    ],
)
