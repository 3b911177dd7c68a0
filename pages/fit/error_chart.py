"""What the charts of errors share: the axis and the noise floor."""

import math
from dataclasses import replace

from occamlab.pages.fit.analysis import analyse
from occamlab.pages.shared.curve_data import Sample, Source
from occamlab.ui.lab import charts
from occamlab.ui.lab.charts import shown_if
from occamlab.ui.lab.scene import Axis, Trace
from occamlab.ui.lab.text import Texts

_UNIT_ERRORS = 1e-3, 20.0


def error_axis(source: Source, t: Texts) -> Axis:
    """It ignores hand edits, so it holds still under a drag."""
    low, high = _UNIT_ERRORS
    if source.dataset in ("textbook", "own"):
        unedited = analyse(replace(source, edits=()))
        spread = float(unedited.train_mse[0]) or 1.0
        least = min(error for error in [spread, *unedited.cv_mse] if error is not None)
        low, high = 10.0 ** math.floor(math.log10(max(least / 20, spread * 1e-12, 1e-300))), 50 * spread
    return Axis(t("axis.mse"), low, high, log=True)


def noise_floor(sample: Sample, x: Axis, y: Axis, t: Texts, *, shown: bool) -> list[Trace]:
    floor = sample.population.noise_variance if sample.population else 0
    traces = [
        charts.horizontal(floor, "muted", dash="solid", width=1.5),
        charts.labels(x.high, floor / 1.15, t("floor"), "muted", position="bottom left"),
    ]
    return [shown_if(shown and floor > y.low, trace) for trace in traces]
