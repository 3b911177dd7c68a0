"""The learning curve: errors against the number of training points, at the degree in view."""

from dataclasses import replace

import numpy as np

from core import learning_curve
from core.learning_curve import LearningCurve
from pages.curve_data import MOST_GENERATED, Source, sample_of, source_of
from pages.fit.analysis import MAX_DEGREE, Analysis, Step, analyse, error_range
from pages.fit.common import empty_sheet, fit_scene, shown_if, with_columns
from ui import charts
from ui.cache import memo
from ui.scene import Axis, Figure, Handle, Scene, Trace
from ui.settings import Settings
from ui.text import Texts

# Two sizes to train on, and a row to hold out.
_FEWEST_ROWS = 4


def scene(p: Settings, t: Texts) -> Scene:
    if empty := empty_sheet(p, t):
        return empty
    source = source_of(p)
    found = analyse(source)
    if not source.population and len(found.sample) < _FEWEST_ROWS:
        alone = fit_scene(found, p, t, [])
        return replace(alone, notices=[*alone.notices, t("learning.too_few", fewest=_FEWEST_ROWS)])
    # Fresh samples of every size depend on neither the present size nor its hand edits.
    curve = _curve(replace(source, n=0, edits=()) if source.population else source)
    columns = {
        "n": curve.sizes,
        "median_train_mse": curve.train[1, p.degree],
        "median_unseen_mse": curve.unseen[1, p.degree],
    }
    return with_columns(fit_scene(found, p, t, [_figure(curve, found, p, t)]), columns)


@memo
def _curve(source: Source) -> LearningCurve:
    if population := source.population:
        return learning_curve.simulated(
            population, MAX_DEGREE, largest=MOST_GENERATED, even=source.even, seed=source.seed
        )
    sample = sample_of(source)
    return learning_curve.held_out(sample.x, sample.y, MAX_DEGREE, seed=0)


def _figure(curve: LearningCurve, found: Analysis, p: Settings, t: Texts) -> Figure:
    low, high = error_range(source_of(p))
    population = found.sample.population

    def band(errors: np.ndarray, role: str, dash: charts.Dash, name: str, step: Step) -> list[Trace]:
        lower, median, upper = errors[:, p.degree].clip(low / 1e3, high * 1e6)
        area = charts.area(curve.sizes, lower, upper, f"{role}/0.18")
        line = charts.line(curve.sizes, median, role, dash=dash, name=t(f"legend.{name}"), tags=(role,))
        return [shown_if(p.reveal >= step, trace) for trace in (area, line)]

    unseen = (
        band(curve.unseen, "truth", "dash", "expected_risk", Step.TRUTH)
        if population
        else band(curve.unseen, "validation", "dot", "held_out", Step.FRESH_POINTS)
    )
    floor = population.noise_variance if population else 0
    floor_shown, largest = p.reveal == Step.TRUTH and floor > low, int(curve.sizes[-1])
    kind = "fresh" if population else "split" if curve.runs > 1 else "one_split"
    return Figure(
        title=t(f"learning.{kind}", runs=curve.runs),
        alt=t("alt.learning", degree=p.degree, largest=largest),
        x=Axis(t("control.n.label"), 2, largest, log=True),
        y=Axis(t("axis.mse"), low, high, log=True),
        traces=[
            shown_if(floor_shown, charts.horizontal(floor, "muted", dash="solid", width=1.5)),
            shown_if(floor_shown, charts.labels(largest, floor, t("floor"), "muted", position="bottom left")),
            *band(curve.train, "train", "solid", "train_mse", Step.TRAINING_ERROR),
            *unseen,
        ],
        handles=[Handle(p.n, low, t("control.n.label"), shape="rule", role="ink", drag_x="n")]
        if population
        else [],
    )
