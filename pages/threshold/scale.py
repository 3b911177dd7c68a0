"""The thresholds that the slider offers, for scores in any units."""

import math
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from occamlab.ui.lab.array_controls import LARGEST_COORDINATE
from occamlab.ui.tables.table import Column

MOST_STEPS = 125


@dataclass(frozen=True)
class Scale:
    """The thresholds at which the slider rests. They also span the score axis."""

    stops: tuple[float, ...]
    start: float


def _scale(low: float, high: float, start: float | None = None) -> Scale:
    """Round stops that cover low to high, starting in the middle unless told."""
    rough = (high - low) / MOST_STEPS
    power = math.floor(math.log10(rough))
    digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= rough)
    step = digit * 10.0**power
    steps = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    stops = tuple(float(f"{i * digit}e{power}") for i in steps)
    return Scale(stops, stops[len(stops) // 2] if start is None else start)


BELLS, PROBABILITY = _scale(-5, 5), _scale(0, 1)


# Not `memo`: controls are settled before a visitor's own cache is chosen. An entry dies with its table.
@cached(WeakKeyDictionary(), key=lambda column: column)
def column_scale(column: Column) -> Scale:
    """A scale for any scores. A few that are far off stay beyond it, so that they cannot squeeze the rest."""
    values = column.values[np.abs(column.values) <= LARGEST_COORDINATE]
    if not values.size:
        return PROBABILITY
    least, low, high, most = np.quantile(values, [0, 0.02, 0.98, 1], method="nearest").tolist()
    if least >= 0 and most <= 1 and (least < 0.5 <= most or least == most):
        return PROBABILITY
    if high > low:
        least, most = max(least, 2 * low - high), min(most, 2 * high - low)
    # The floors keep neighbouring stops apart in floating point.
    room = max(0.03 * (most - least), 1e-12 * abs(most), 1e-300) if most > least else max(abs(most) / 10, 1)
    return _scale(least - room, most + room)
