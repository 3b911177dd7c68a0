"""A curve lab's sample as the labs that fit a straight line need it: near the origin, and about 1 across."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from occamlab.core.arrays import Floats
from occamlab.core.errors import Refusal
from occamlab.core.polynomial import LARGEST_VALUE
from occamlab.pages.shared.curve_data import (
    DATASETS,
    UNIT_X,
    UNIT_Y,
    CurveData,
    Sample,
    Source,
    sample_of,
)
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.numbers import number


class LineData(CurveData):
    """The curve labs' data, starting from a straight line. It leaves the stage to the lab's own controls."""

    dataset = CurveData.dataset.but(options=("line", *(name for name in DATASETS if name != "line")))
    n = CurveData.n.but(place="sheet")
    noise = CurveData.noise.but(place="sheet")
    seed = CurveData.seed.but(place="sheet")


def tidy(scaled: ArrayLike) -> Floats:
    """Values in scaled units, with 0 in place of those that only rounding keeps from it."""
    return np.where(np.abs(scaled) < 1e-13, 0.0, scaled)


@dataclass(frozen=True)
class Units:
    """A value in the data's own units is origin + size · (the scaled value)."""

    origin: float = 0.0
    size: float = 1.0

    def own(self, scaled: Floats | float) -> Floats:
        return self.origin + self.size * np.asarray(scaled)

    def scaled(self, own: Floats | tuple[float, float]) -> Floats:
        return (np.asarray(own) - self.origin) / self.size


@dataclass(frozen=True, kw_only=True, eq=False)
class Scaled:
    """Generated and hand-placed points are kept as they are. Any others are standardised."""

    sample: Sample
    x: Floats
    y: Floats
    x_units: Units
    y_units: Units

    @property
    def is_standardised(self) -> bool:
        return (self.x_units, self.y_units) != (Units(), Units())

    def own_line(self, theta: Floats) -> tuple[Floats, Floats]:
        """The ends of the scaled line θ = (w, b), across the chart and in its units."""
        ends = self.sample.x_range
        return np.array(ends), self.y_units.own(theta[0] * self.x_units.scaled(ends) + theta[1])

    def own_parameters(self, theta: Floats) -> tuple[float, float]:
        theta = tidy(theta)
        slope = float(theta[0]) * self.y_units.size / self.x_units.size
        height, drop = float(self.y_units.own(theta[1])), slope * self.x_units.origin
        return slope, 0.0 if math.isclose(height, drop) else height - drop

    def equation(self, theta: Floats, digits: int = 3) -> str:
        slope, intercept = self.own_parameters(theta)
        return (
            f"y = {number(slope, digits)}x {'−' if intercept < 0 else '+'} {number(abs(intercept), digits)}"
        )


def _standard_units(values: Floats) -> Units:
    if np.abs(values).max() > LARGEST_VALUE:
        raise Refusal("value_out_of_range", limit=LARGEST_VALUE)
    if (span := np.ptp(values)) == 0:
        return Units(float(values[0]), 0.1 * abs(float(values[0])) or 1.0)
    if span < 1 / LARGEST_VALUE:
        raise Refusal("values_too_close", limit=1 / LARGEST_VALUE)
    return Units(float(values.mean()), float(values.std()))


@memo
def scaled_sample(source: Source) -> Scaled:
    sample = sample_of(source)
    as_given = not len(sample) or (sample.x_range, sample.y_range) == (UNIT_X, UNIT_Y)
    across, up = (Units() if as_given else _standard_units(values) for values in (sample.x, sample.y))
    return Scaled(sample=sample, x=across.scaled(sample.x), y=up.scaled(sample.y), x_units=across, y_units=up)
