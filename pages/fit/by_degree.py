"""Errors against the degree: one falls for ever, the others turn back up."""

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.polynomial import Errors
from occamlab.pages.fit.analysis import DEGREES, JUDGEMENTS, Analysis
from occamlab.pages.fit.common import fit_scene
from occamlab.pages.fit.error_chart import error_axis, noise_floor
from occamlab.pages.fit.fit_chart import fit_figure, pinned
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


def scene(found: Analysis, p: Fitting, t: Texts) -> Scene:
    return fit_scene(found, p, t, [fit_figure(found, p, t), _error_figure(found, p, t)])


def _error_figure(found: Analysis, p: Fitting, t: Texts) -> Figure:
    x, y = Axis(t("control.degree.label"), -0.6, MAX_DEGREE + 0.6), error_axis(source_of(p), t)
    all_shown = p.reveal == Step.TRUTH
    known = found.expected_risk is not None

    def curve(
        errors: Floats | Errors | None, role: str, dash: charts.Dash, symbol: str, step: Step, *tells: str
    ) -> list[Trace]:
        heights, name = log_heights(np.ones(len(DEGREES)) if errors is None else errors, y), tells[0]
        line = charts.line(
            DEGREES, heights, role, dash=dash, name=t(f"legend.{name}"), tags=(role,), tells=tells
        )
        now = charts.within(heights[p.degree], y)
        mark = charts.points(p.degree, now, role, symbol=symbol, size=12, tags=(role, "now"), tells=tells)
        return [shown_if(errors is not None and p.reveal >= step, trace) for trace in (line, mark)]

    train = curve(found.train_mse, "train", "solid", "circle", Step.TRAINING_ERROR, "train_mse", "train_rmse")
    estimate_tells = () if known else JUDGEMENTS
    left_out = curve(
        found.cv_mse, "validation", "dot", "square", Step.FRESH_POINTS, "cv_mse", *estimate_tells
    )
    risk = curve(found.expected_risk, "truth", "dash", "diamond", Step.TRUTH, "expected_risk", *JUDGEMENTS)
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
            *train,
            *risk,
            *left_out,
        ],
        handles=[grip],
        width=1.1,
    )


def _regions(found: Analysis, x: Axis, y: Axis, t: Texts, *, shown: bool) -> list[Trace]:
    """Shade where the model underfits and overfits, and mark the best degree."""
    diagnosis = found.diagnosis
    right, best = (diagnosis.about_right, diagnosis.best) if diagnosis else (range(1), 0)
    first, last = right[0], right[-1]
    # Degrees too high to cross-validate get no verdict, unless overfitting has begun before them.
    if found.kind(MAX_DEGREE) != "over":
        last = MAX_DEGREE
    under = t("kind.under") if first >= _ROOM_FOR_A_NAME else ""
    over = t("kind.over") if MAX_DEGREE - last >= _ROOM_FOR_A_NAME else ""
    # The star floats in the valley of the errors, where it hides none of them.
    names_at, rise = along(y, 0.05), along(y, 0.13) / y.low
    star_at = float(np.clip((found.risk(best) or 0) * rise, along(y, 0.2), along(y, 0.8)))
    traces = [
        charts.boxes(x.low, first - 0.5 if first else x.low, -np.inf, np.inf, "muted/0.14", tags=("under",)),
        charts.boxes(
            last + 0.5 if last < MAX_DEGREE else x.high, x.high, -np.inf, np.inf, "bad/0.08", tags=("over",)
        ),
        charts.labels(x.low + 0.1, names_at, under, "muted", position="middle right"),
        charts.labels(last + 0.7, names_at, over, "bad", position="middle right"),
        charts.points(best, star_at, "good", symbol="star", size=17),
        charts.labels(
            best, star_at, t("best"), "good", position=f"middle {'right' if best < 16 else 'left'}"
        ),
    ]
    return [shown_if(shown and diagnosis is not None, trace | {"tells": JUDGEMENTS}) for trace in traces]
