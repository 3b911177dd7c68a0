"""The chart that every view of /fit starts with: the points, the fit and what it is compared with."""

import math

import numpy as np

from occamlab.core import polynomial
from occamlab.core.arrays import Floats
from occamlab.pages.fit.analysis import Analysis, analyse
from occamlab.pages.fit.settings import Fitting, Step
from occamlab.pages.shared.curve_chart import MOST_GRIPS, sample_figure, y_axis
from occamlab.pages.shared.curve_data import sample_of, source_of
from occamlab.ui.lab import charts
from occamlab.ui.lab.charts import shown_if
from occamlab.ui.lab.numbers import number
from occamlab.ui.lab.scene import Figure, Trace
from occamlab.ui.lab.text import Texts

_TEXTBOOK_NEXT_X = 8.0
# While that prediction is covered, the curves stop just past the last point.
_TEXTBOOK_LAST_DRAWN = 7.05


def pinned(p: Fitting) -> Analysis | None:
    """The pinned settings' analysis. A pin on own data shows only while that data is in use."""
    if p.pin is None or (p.pin.dataset == "own" and p.table is None):
        return None
    source = source_of(p.pin)
    return analyse(source) if len(sample_of(source)) else None


def shows_fresh(p: Fitting) -> bool:
    return p.reveal == Step.FRESH_POINTS or (p.fresh and p.reveal == Step.TRUTH)


def fit_figure(found: Analysis, p: Fitting, t: Texts) -> Figure:
    sample, fit_shown = found.sample, p.reveal >= Step.FIT
    every = slice(None, None, math.ceil(len(sample.drawn) / (2 * MOST_GRIPS)))
    x, y = sample.x[sample.drawn][every], sample.y[sample.drawn][every]
    residuals = charts.segments(x, y, x, found.fitted[p.degree, every], "train/0.6", tags=("train",))
    fresh = charts.points(*found.fresh, "test", symbol="diamond", size=7, name=t("fresh"), tags=("test",))

    def drawn(fitted: Analysis, degree: int) -> tuple[Floats, Floats]:
        across, curve = fitted.curve_x, fitted.curves[degree]
        if p.dataset == "textbook" and p.covers("prediction_at_8"):
            across = across.clip(max=_TEXTBOOK_LAST_DRAWN)
            curve = np.interp(across, fitted.curve_x, curve)
        return charts.thinned(across, curve, y_axis(sample))

    name = t("degree", degree=p.degree)
    curve = charts.line(*drawn(found, p.degree), "model", width=3.5, name=name, tags=("model",))
    kept = charts.line([], [], "rival", dash="dashdot")
    if p.pin and (earlier := pinned(p)):
        name = t("pinned", degree=p.pin.degree)
        kept = charts.line(*drawn(earlier, p.pin.degree), "rival", dash="dashdot", name=name)
    return sample_figure(
        sample,
        t,
        title=t("chart.fit" if fit_shown else "chart.points"),
        alt=t("alt.fit" if fit_shown else "alt.points", rows=len(sample), degree=p.degree),
        truth=p.reveal == Step.TRUTH,
        beneath=[
            shown_if(p.reveal == Step.TRAINING_ERROR or (p.residuals and fit_shown), residuals),
            shown_if(shows_fresh(p) and sample.population is not None, fresh),
        ],
        curves=[shown_if(fit_shown, kept), shown_if(fit_shown, curve), *_ahead(found, p)],
    )


def _ahead(found: Analysis, p: Fitting) -> list[Trace]:
    """The worked example's prediction beyond its points."""
    if p.dataset != "textbook":
        return []
    at, y = _TEXTBOOK_NEXT_X, next_y(found, p.degree)
    traces = [
        charts.points(at, y, "model", symbol="diamond", size=14),
        charts.labels(at, y, f"{number(y, 2)}   ", "model", position="top left"),
    ]
    return [
        shown_if(p.reveal >= Step.FRESH_POINTS, trace | {"tells": ("prediction_at_8",)}) for trace in traces
    ]


def next_y(found: Analysis, degree: int) -> float:
    return float(polynomial.fit(found.sample.x, found.sample.y, degree).predict(_TEXTBOOK_NEXT_X))
