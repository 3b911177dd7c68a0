"""Points coloured by the set that each is in, for the labs that divide a sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from occamlab.core.arrays import Bools, Floats
from occamlab.pages.shared.curve_chart import MOST_GRIPS
from occamlab.pages.shared.curve_data import CurveData, sample_size
from occamlab.ui.lab import charts
from occamlab.ui.lab.scene import Axis, Role, Trace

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
    x: Floats, y: Floats, axis: Axis, groups: Sequence[Group], sizes: Floats | None = None
) -> list[Trace]:
    """Markers, or dots for a large sample. A point above or below the chart is a triangle on that edge."""
    few = len(x) <= MOST_GRIPS
    sizes = np.full(len(x), 10.0) if sizes is None else sizes
    traces = []
    for group in groups:
        inside = group.rows & (y >= axis.low) & (y <= axis.high)
        if few:
            size = sizes[inside].tolist()
            traces.append(
                charts.points(
                    x[inside], y[inside], group.role, symbol=group.symbol, size=size or 10, name=group.name
                )
            )
        else:
            traces.append(charts.dots(x[inside], y[inside], group.role, name=group.name))
    rows = np.concatenate([np.flatnonzero(group.rows) for group in groups])
    roles = [group.role for group in groups for _ in range(np.count_nonzero(group.rows))]
    return [*traces, *charts.off_chart(x[rows], y[rows], axis, roles)]
