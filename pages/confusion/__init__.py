"""What does one more mistake cost?"""

from urllib.parse import urlencode

import numpy as np

from occamlab.pages.confusion import classes, counts, means
from occamlab.ui.lab.views import Exercise, Lab, Question

SCREENING = "story=disease&tp=9&fn=1&fp=89&tn=901"
LOPSIDED = "view=means&tp=1&fn=9&fp=0&tn=90&beta=1"


def random_counts(rng: np.random.Generator) -> str:
    tp, fn, fp, tn = rng.integers([20, 2, 2, 20], [60, 30, 30, 90]).tolist()
    return urlencode({"tp": tp, "fn": fn, "fp": fp, "tn": tn, "beta": 1})


def nearest(value: float, **options: float) -> str:
    return min(options, key=lambda option: abs(options[option] - value))


LAB = Lab(
    id="confusion",
    views=[counts.VIEW, means.VIEW, classes.VIEW],
    presets={
        "spam": "story=spam&tp=45&fn=15&fp=2&tn=138&beta=0.5",
        "screening": SCREENING,
        "never_yes": "story=fraud&tp=0&fn=4&fp=0&tn=396",
        "always_yes": "tp=30&fn=0&fp=70&tn=0",
        "lopsided": LOPSIDED,
        "balanced": "view=means&tp=35&fn=15&fp=15&tn=35&beta=1",
        "two_macros": "view=classes&matrix=10,90;0,10",
        "giant_class": "view=classes&copies=50",
        "ignored_class": "view=classes&matrix=60,4,0;5,25,0;4,2,0",
    },
    questions=[
        Question(
            id="screening",
            link=SCREENING,
            before="story=disease&tp=0&fn=10&fp=0&tn=990",
            panel=2,
            tiles=("precision",),
            options=("most", "half", "few"),
            answer=lambda r: nearest(r["precision"], most=0.9, half=0.5, few=0.1),
        ),
        Question(
            id="lopsided",
            link=LOPSIDED,
            cover=("f1", "f_beta", "arithmetic_mean"),
            panel=1,
            options=("arithmetic", "product", "harmonic", "inverted"),
            answer=lambda r: nearest(r["f1"], arithmetic=0.55, product=0.1, harmonic=0.18, inverted=22),
        ),
        Exercise(id="f1", draw=random_counts, readout="f1", panel=1),
    ],
)
