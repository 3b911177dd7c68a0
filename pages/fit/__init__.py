"""Why is the closest fit not the best one?"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from occamlab.core.generalisation.diagnosis import TOLERANCE
from occamlab.pages.fit import by_degree, class_fits, coefficients, learning
from occamlab.pages.fit.analysis import Analysis, analyse
from occamlab.pages.fit.settings import Fitting
from occamlab.pages.fit.settings import Step as Step
from occamlab.pages.shared.curve_chart import empty_sheet
from occamlab.pages.shared.curve_data import MAX_DEGREE, sample_of, script_values, source_of
from occamlab.pages.shared.curve_data import is_generated as is_generated
from occamlab.ui.lab.markup import script
from occamlab.ui.lab.scene import Readout, Scene
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.views import Exercise, Lab, Question, View


def code(p: Fitting) -> str:
    return script("fit", degree=p.degree, **script_values(p))


def _view(view_id: str, draw: Callable[[Analysis, Fitting, Texts], Scene]) -> View[Fitting]:
    def scene(p: Fitting, t: Texts) -> Scene:
        if len(sample_of(source := source_of(p))):
            return draw(analyse(source), p, t)
        empty = empty_sheet(p, t, ("train_mse", "expected_risk"))
        return replace(empty, readouts={**empty.readouts, "rows": Readout(0)})

    return View(
        id=view_id,
        settings=Fitting,
        scene=scene,
        lead="degree",
        stepper="reveal",
        code=code,
        pooled=class_fits.scene,
    )


def _against_the_best(readouts: Mapping[str, Any]) -> str:
    if readouts["best_degree"] == MAX_DEGREE:
        return "least"
    return "same" if readouts["diagnosis"] == "right" else "worse"


def _against_the_floor(readouts: Mapping[str, Any]) -> str:
    ratio = readouts["expected_risk"] / readouts["noise_floor"]
    return "zero" if ratio < 1 else "floor" if ratio < 1 + TOLERANCE else "above"


LAB = Lab(
    id="fit",
    views=[
        _view("errors", by_degree.scene),
        _view("learning", learning.scene),
        _view("coefficients", coefficients.scene),
    ],
    presets={
        "too_simple": "degree=1&residuals=1",
        "chasing_noise": "degree=17",
        "too_few": "n=10&degree=9",
        "more_data": "n=500&degree=17",
        "textbook": "dataset=textbook&degree=6&pin=dataset%3Dtextbook%26degree%3D1",
        "data_cannot_help": "view=learning&degree=1&n=500",
        "data_helps": "view=learning&degree=12&n=15",
        "exploding": "view=coefficients&degree=17",
    },
    questions=[
        Question(
            id="perfect",
            link="degree=20&reveal=5",
            before="degree=20&reveal=1",
            panel=1,
            tiles=("train_mse", "expected_risk"),
            options=("least", "same", "worse"),
            answer=_against_the_best,
        ),
        Question(
            id="more_data",
            link="view=learning&degree=1&n=2000",
            before="view=learning&degree=1",
            panel=2,
            tiles=("expected_risk", "noise_floor"),
            options=("zero", "floor", "above"),
            answer=_against_the_floor,
        ),
        Exercise(
            id="floor",
            draw=lambda random: f"dataset=line&degree=1&n=2000&noise={random.integers(2, 10) / 10}",
            readout="noise_floor",
            panel=1,
        ),
    ],
)
