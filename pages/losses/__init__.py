"""How should a mistake be priced? Seven losses, what each does to a fit, and how losses become risks."""

import numpy as np

from occamlab.pages.losses import averaging, cancelling, likelihood, mislabelled, outlier, prices
from occamlab.pages.losses.style import OF_RESIDUAL
from occamlab.ui.lab.views import Exercise, Lab, Question


def _hinge_problem(chance: np.random.Generator) -> str:
    return f"view=margin&label=negative&score={chance.integers(-15, 26) / 10:g}"


LAB = Lab(
    id="losses",
    views=[
        prices.RESIDUAL,
        prices.MARGIN,
        outlier.VIEW,
        averaging.VIEW,
        cancelling.VIEW,
        likelihood.VIEW,
        mislabelled.VIEW,
    ],
    presets={
        "small_miss": "prediction=0.7",
        "break_even": "prediction=0",
        "large_miss": "prediction=-1.2",
        "wrong_way": "view=cancel&slope=-1.5",
        "good_line": "view=cancel&slope=0.8",
        "confidently_wrong": "view=margin&score=-1.5",
        "barely_right": "view=margin&score=0.3",
        "safely_right": "view=margin&label=negative&score=-2",
        "most_likely": "view=likelihood&probability=0.7",
        "overconfident": "view=likelihood&probability=0.99",
        "underflow": "view=likelihood&examples=2000",
        "no_outlier": "view=outlier&outlier_y=1",
        "central": "view=outlier&outlier_x=0",
        "few_points": "view=outlier&n=8&outlier_y=-2.5",
        "at_home": "view=mislabelled&stray_x=1.5&stray_y=0.5",
        "far_astray": "view=mislabelled&stray_x=-6&stray_y=3",
        "one_loss": "view=risk&size=1",
        "large_sample": "view=risk&size=2000",
        "optimism": "view=risk&line=fitted&size=2",
    },
    questions=[
        Question(
            id="outlier",
            link="view=outlier&outlier_y=-5",
            panel=1,
            tiles=[f"shift_{name}" for name in OF_RESIDUAL],
            options=(*OF_RESIDUAL, "same"),
            answer=lambda r: max(OF_RESIDUAL, key=lambda name: abs(r[f"shift_{name}"])),
        ),
        Question(
            id="barely_right",
            link="view=margin&score=0.3",
            panel=2,
            tiles=("hinge", "log", "exponential"),
            options=("none", "smooth", "all_but_zero_one"),
            answer=lambda r: "all_but_zero_one" if r["hinge"] else "smooth" if r["log"] else "none",
        ),
        Exercise(id="hinge", draw=_hinge_problem, readout="hinge", panel=2),
    ],
)
