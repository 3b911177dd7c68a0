"""Errors against the degree: one falls for ever, the others turn back up."""

import numpy as np

from occamlab.pages.fit.analysis import DEGREES, Analysis, analyse
from occamlab.pages.fit.common import empty_sheet, fit_scene
from occamlab.pages.fit.error_chart import error_axis, noise_floor
from occamlab.pages.fit.fit_chart import pinned
from occamlab.pages.fit.settings import Fitting, Step
from occamlab.pages.shared.axis_marker import axis_marker
from occamlab.pages.shared.curve_chart import log_heights
from occamlab.pages.shared.curve_data import MAX_DEGREE, source_of
from occamlab.ui.lab import charts
from occamlab.ui.lab.charts import along, shown_if
from occamlab.ui.lab.scene import Axis, Figure, Scene, Trace
from occamlab.ui.lab.text import Texts

# A region narrower than this many degrees has no room for its name.
_ROOM_FOR_A_NAME = 3
_CURVES: list[tuple[str, str, charts.Dash, str, Step]] = [
    ("train_mse", "train", "solid", "circle", Step.TRAINING_ERROR),
    ("cv_mse", "validation", "dot", "square", Step.FRESH_POINTS),
    ("expected_risk", "truth", "dash", "diamond", Step.TRUTH),
]


def scene(p: Fitting, t: Texts) -> Scene:
    if empty := empty_sheet(p, t):
        return empty
    found = analyse(source_of(p))
    return fit_scene(found, p, t, [_error_figure(found, p, t)])


def _error_figure(found: Analysis, p: Fitting, t: Texts) -> Figure:
    x, y = Axis(t("control.degree.label"), -0.6, MAX_DEGREE + 0.6), error_axis(source_of(p), t)
    all_shown = p.reveal == Step.TRUTH
    lines, marks = [], []
    for name, role, dash, symbol, step in _CURVES:
        errors = getattr(found, name)
        shown = errors is not None and p.reveal >= step
        heights = log_heights(errors if shown else np.ones(len(DEGREES)), y)
        line = charts.line(DEGREES, heights, role, dash=dash, name=t(f"legend.{name}"), tags=(role,))
        lines.append(shown_if(shown, line))
        marks.append(
            shown_if(shown, charts.points(p.degree, heights[p.degree], role, symbol=symbol, size=12))
        )
    marker, grip = axis_marker("degree", p.degree, x, y, text=str(p.degree), role="model")
    return Figure(
        title=t("chart.errors"),
        alt=t("alt.errors", best=found.diagnosis.best) if found.diagnosis and all_shown else t("alt.covered"),
        x=x,
        y=y,
        traces=[
            *_regions(found, x, y, t, shown=all_shown),
            *noise_floor(found.sample, x, y, t, shown=all_shown),
            charts.vertical([p.pin.degree] if p.pin and pinned(p) else [], "rival", dash="dashdot"),
            marker,
            *lines,
            *marks,
        ],
        handles=[grip],
        width=1.1,
    )


def _regions(found: Analysis, x: Axis, y: Axis, t: Texts, *, shown: bool) -> list[Trace]:
    """Shade where the model underfits and overfits, and mark the best degree."""
    diagnosis = found.diagnosis
    first, last, best = (diagnosis.good[0], diagnosis.good[-1], diagnosis.best) if diagnosis else (0, 0, 0)
    under = t("kind.under") if first >= _ROOM_FOR_A_NAME else ""
    over = t("kind.over") if MAX_DEGREE - last >= _ROOM_FOR_A_NAME else ""
    names_at, star_at = along(y, 0.05), along(y, 0.16)
    traces = [
        charts.boxes(x.low, first - 0.5 if first else x.low, -np.inf, np.inf, "muted/0.14"),
        charts.boxes(last + 0.5 if last < MAX_DEGREE else x.high, x.high, -np.inf, np.inf, "bad/0.08"),
        charts.labels(x.low + 0.1, names_at, under, "muted", position="middle right"),
        charts.labels(last + 0.7, names_at, over, "bad", position="middle right"),
        charts.points(best, star_at, "good", symbol="star", size=17),
        charts.labels(
            best, star_at, t("best"), "good", position=f"middle {'right' if best < 16 else 'left'}"
        ),
    ]
    return [shown_if(shown and diagnosis is not None, trace) for trace in traces]
