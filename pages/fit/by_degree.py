"""Errors against the degree: one falls for ever, the others turn back up."""

import numpy as np

from pages.curve_data import source_of
from pages.fit.analysis import DEGREES, MAX_DEGREE, Analysis, Step, analyse, error_range
from pages.fit.common import empty_sheet, fit_scene, pinned, shown_if
from ui import charts
from ui.scene import Axis, Figure, Handle, Scene, Trace
from ui.settings import Settings
from ui.text import Texts

_EDGES = -0.5, MAX_DEGREE + 0.5
# A region narrower than this many degrees has no room for its name.
_ROOM_FOR_A_NAME = 3


def scene(p: Settings, t: Texts) -> Scene:
    if empty := empty_sheet(p, t):
        return empty
    found = analyse(source_of(p))
    return fit_scene(found, p, t, [_error_figure(found, p, t)])


def _error_figure(found: Analysis, p: Settings, t: Texts) -> Figure:
    low, high = error_range(source_of(p))
    population, all_shown = found.sample.population, p.reveal == Step.TRUTH
    lines: list[Trace] = []
    marks: list[Trace] = []
    styles: list[tuple[str, object, str, charts.Dash, str, Step]] = [
        ("train_mse", found.train_mse, "train", "solid", "circle", Step.TRAINING_ERROR),
        ("cv_mse", found.cv_mse, "validation", "dot", "square", Step.FRESH_POINTS),
        ("expected_risk", found.expected_risk, "truth", "dash", "diamond", Step.TRUTH),
    ]
    for name, errors, role, dash, symbol, step in styles:
        shown = errors is not None and p.reveal >= step
        heights = np.broadcast_to(np.array(errors, dtype=float), DEGREES.shape).clip(low / 1e3, high * 1e6)
        line = charts.line(DEGREES, heights, role, dash=dash, name=t(f"legend.{name}"), tags=(role,))
        mark = charts.points(p.degree, heights[p.degree].clip(low, high), role, symbol=symbol, size=13)
        lines.append(shown_if(shown, line))
        marks.append(shown_if(shown, mark))
    floor = population.noise_variance if population else 0
    floor_shown = all_shown and floor > low
    earlier = pinned(p)
    return Figure(
        title=t("chart.errors"),
        alt=t("alt.errors", best=found.diagnosis.best) if found.diagnosis and all_shown else t("alt.covered"),
        x=Axis(t("control.degree.label"), *_EDGES),
        y=Axis(t("axis.mse"), low, high, log=True),
        traces=[
            *_regions(found, t, (low, high), shown=all_shown),
            shown_if(floor_shown, charts.horizontal(floor, "muted", dash="solid", width=1.5)),
            shown_if(
                floor_shown, charts.labels(_EDGES[1], floor, t("floor"), "muted", position="bottom left")
            ),
            charts.vertical([p.pin.degree] if earlier else [], "rival", dash="dashdot"),
            *lines,
            *marks,
        ],
        handles=[Handle(p.degree, low, t("control.degree.label"), shape="rule", drag_x="degree")],
    )


def _regions(found: Analysis, t: Texts, heights: tuple[float, float], *, shown: bool) -> list[Trace]:
    """Shade where the model underfits and overfits, and mark the best degree."""
    diagnosis = found.diagnosis
    first, last, best = (diagnosis.good[0], diagnosis.good[-1], diagnosis.best) if diagnosis else (0, 0, 0)
    (low, high), (left, right) = heights, _EDGES
    top, bottom = high / (high / low) ** 0.05, low * (high / low) ** 0.06
    under = t("under") if first >= _ROOM_FOR_A_NAME else ""
    over = t("over") if MAX_DEGREE - last >= _ROOM_FOR_A_NAME else ""
    traces = [
        charts.boxes(left, first - 0.5, -np.inf, np.inf, "muted/0.14"),
        charts.boxes(last + 0.5, right, -np.inf, np.inf, "bad/0.08"),
        charts.labels((left + first - 0.5) / 2, top, under, "muted"),
        charts.labels(last + 0.7, top, over, "bad", position="middle right"),
        charts.points(best, bottom, "good", symbol="star", size=15),
        charts.labels(best, bottom, t("best"), "good", position=f"middle {'right' if best < 16 else 'left'}"),
    ]
    return [shown_if(shown and diagnosis is not None, trace) for trace in traces]
