"""Points coloured by the set that each is in, for the labs that divide a sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from occamlab.core.arrays import Bools, Floats
from occamlab.pages.shared.curve_chart import MOST_GRIPS
from occamlab.pages.shared.curve_data import CurveData, Range, sample_size
from occamlab.ui.lab import charts
from occamlab.ui.lab.scene import Role, Trace

SYMBOLS = {"train": "circle", "validation": "square", "test": "diamond"}


class SplitData(CurveData):
    """The curve labs' data, with rows enough to divide. The seed also deals them, so any data has one."""

    n = sample_size(60)
    noise = CurveData.noise.but(place="sheet")
    seed = CurveData.seed.but(when=True)


@dataclass(frozen=True)
class Group:
    """Some of the rows, drawn alike."""

    rows: Bools
    role: Role
    symbol: str
    name: str = ""


def group_traces(
    x: Floats, y: Floats, y_range: Range, groups: Sequence[Group], sizes: Floats | None = None
) -> list[Trace]:
    """Markers, or dots for a large sample. A point above or below the chart is a triangle on that edge."""
    low, high = y_range
    inset, few = 0.02 * (high - low), len(x) <= MOST_GRIPS
    sizes = np.full(len(x), 10.0) if sizes is None else sizes
    traces = []
    for group in groups:
        inside = group.rows & (y >= low) & (y <= high)
        if few:
            size = sizes[inside].tolist()
            traces.append(
                charts.points(
                    x[inside], y[inside], group.role, symbol=group.symbol, size=size or 10, name=group.name
                )
            )
        else:
            traces.append(charts.dots(x[inside], y[inside], group.role, name=group.name))
    for outside, edge, symbol in ((y > high, high - inset, "up"), (y < low, low + inset, "down")):
        across = [x[group.rows & outside] for group in groups]
        roles = [group.role for group, part in zip(groups, across, strict=True) for _ in part]
        traces.append(
            charts.points(
                np.concatenate(across), np.full(len(roles), edge), roles or "ink", symbol=f"triangle-{symbol}"
            )
        )
    return traces
