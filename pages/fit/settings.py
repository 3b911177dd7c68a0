"""The controls of /fit, which its views share."""

from enum import IntEnum

from occamlab.pages.shared.curve_data import MAX_DEGREE, CurveData, is_generated
from occamlab.ui.lab.controls import Integer, Pin, Toggle


class Step(IntEnum):
    """What `reveal` uncovers, in order."""

    POINTS = 1
    FIT = 2
    TRAINING_ERROR = 3
    FRESH_POINTS = 4
    TRUTH = 5


class Fitting(CurveData):
    degree = Integer(3, 0, MAX_DEGREE)
    reveal = Integer(Step.TRUTH.value, Step.POINTS.value, Step.TRUTH.value, named=True, place="sheet")
    residuals = Toggle()
    fresh = Toggle(when=is_generated)
    pin = Pin(place="sheet")
