"""How far does a straight line go? Zhou's chapter 3, and Li Hang's perceptron."""

import numpy as np

from occamlab.pages.linear import classes, copies, growth, imbalance, lda, logistic, perceptron, regression
from occamlab.pages.linear.plane import first_id
from occamlab.ui.lab.views import Exercise, Lab, Question


def _three_points(chance: np.random.Generator) -> str:
    """No coordinate is negative, so after the first update only the negative point is wrong."""
    places = [*(chance.integers([2 + i, 2], [3 + 3 * i, 5]) for i in (0, 1)), chance.integers([1, 0], [2, 2])]
    points = ";".join(f"{first_id('three') + row},{x1},{x2}" for row, (x1, x2) in enumerate(places))
    return f"view=perceptron&points={points}&update=2"


LAB = Lab(
    id="linear",
    views=[
        regression.VIEW,
        logistic.VIEW,
        lda.VIEW,
        perceptron.VIEW,
        classes.VIEW,
        copies.VIEW,
        growth.VIEW,
        imbalance.VIEW,
    ],
    presets={
        "useless": "count=4",
        "near_copy": "count=5",
        "left_out": "count=2&order=3,2&plot=residuals",
        "race": "view=logistic&step=5",
        "separable": "view=logistic&dataset=apart",
        "penalised": "view=logistic&dataset=apart&penalty=l2",
        "melons": "view=lda&dataset=watermelon",
        "xor": "view=perceptron&dataset=xor",
        "other_order": "view=perceptron&order_of_mistakes=last",
        "masked": "view=classes&layout=row&scheme=ovr",
        "mended": "view=classes&scheme=code&broken=1",
        "ridge": "view=copies&correlation=0.999&lam=0.1",
    },
    questions=[
        Question(
            id="copies",
            before="view=copies&correlation=0",
            link="view=copies&correlation=0.999",
            cover=("weight_spread", "sum_spread"),
            panel=1,
            options=("both", "sum", "neither"),
            answer=lambda r: ("both", "sum", "neither")[(r["weight_spread"] > 1) + (r["sum_spread"] > 1)],
        ),
        Question(
            id="separable",
            before="view=logistic&dataset=apart&step=0",
            link="view=logistic&dataset=apart&step=1000",
            panel=1,
            tiles=("w1", "w2"),
            options=("settle", "grow", "zero"),
            answer=lambda r: {"unbounded": "grow", "flat": "zero"}.get(r["outcome"], "settle"),
        ),
        Exercise(id="updates", draw=_three_points, readout="w2", panel=1),
    ],
)
