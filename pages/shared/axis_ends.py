"""Round ends for an axis that follows the data, so that it moves in a few steps and not with every drag."""

import math

_STEPS = (1, 1.5, 2, 2.5, 3, 4, 6, 10, 15)


def round_up(value: float) -> float:
    """The least round number that is positive and at least `value`.

    >>> round_up(0.23), round_up(0)
    (0.25, 1e-06)
    """
    value = max(value, 1e-280) if value else 1e-6
    unit = 10.0 ** math.floor(math.log10(value))
    return float(f"{next(step for step in _STEPS if step * unit >= value) * unit:.2g}")
