"""What every view of /fit shows around its own chart: the fit, the readouts, the formula and the verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core import polynomial
from pages.curve_chart import MOST_GRIPS, edit_buttons, leaves_chart, sample_figure, sample_notices, shown_if
from pages.curve_data import sample_of, source_of
from pages.fit.analysis import DEGREES, FRESH_POINTS, Analysis, Step, analyse
from pages.polynomial_text import polynomial_terms
from ui import charts
from ui.numbers import number
from ui.scene import Figure, Formula, Panel, Readout, Scene, Trace
from ui.settings import Settings
from ui.text import Texts

_MOST_DECADES = 250
_TEXTBOOK_NEXT_X = 8.0


def empty_sheet(p: Settings, t: Texts) -> Scene | None:
    """The scene while there is no point to fit."""
    sample = sample_of(source_of(p))
    if len(sample):
        return None
    undefined = Readout(None, note=t("note.no_points"))
    return Scene(
        panels=[sample_figure(sample, t, title=t("chart.empty"), alt=t("verdict.empty"))],
        readouts={"train_mse": undefined, "expected_risk": undefined, "rows": Readout(0)},
        verdict=t("verdict.empty"),
        buttons=edit_buttons(p.points, t),
    )


def fit_scene(found: Analysis, p: Settings, t: Texts, panels: Sequence[Panel]) -> Scene:
    """The fit beside a view's own `panels`."""
    kind = found.kind(p.degree)
    notices = sample_notices(found.sample, t)
    if p.degree > found.unique_degree > 0:
        distinct = found.unique_degree + 1
        notices.append(t("not_unique", count=p.degree + 1, distinct=distinct, drawn=found.unique_degree))
    writable = _can_be_written(found, p.degree)
    if not writable:
        notices.append(t("not_writable"))
    return Scene(
        panels=[_fit_figure(found, p, t), *panels],
        readouts=_readouts(found, p, t),
        formulas=[_formula(found, p)] if writable and p.reveal >= Step.FIT else [],
        verdict=_verdict(found, p, t),
        tone="neutral" if p.reveal < Step.TRUTH else "good" if kind == "right" else "warning",
        notices=notices,
        buttons=edit_buttons(p.points, t),
        data=lambda: _columns(found, p.degree),
    )


def with_columns(scene: Scene, columns: Mapping[str, Any]) -> Scene:
    """The scene with more columns in its CSV."""
    return replace(scene, data=lambda: {**(scene.data() if scene.data else {}), **columns})


def pinned(p: Settings) -> Analysis | None:
    """The pinned settings' analysis. A pin on own data shows only while that data is in use."""
    if p.pin is None or (p.pin.dataset == "own" and p.table is None):
        return None
    source = source_of(p.pin)
    return analyse(source) if len(sample_of(source)) else None


def _fit_figure(found: Analysis, p: Settings, t: Texts) -> Figure:
    sample, fit_shown = found.sample, p.reveal >= Step.FIT
    every = slice(None, None, math.ceil(len(sample.drawn) / (2 * MOST_GRIPS)))
    x, y = sample.x[sample.drawn][every], sample.y[sample.drawn][every]
    residuals = charts.segments(x, y, x, found.fitted[p.degree, every], "train/0.6", tags=("train",))
    fresh = charts.points(*found.fresh, "test", symbol="diamond", size=7, name=t("fresh"), tags=("test",))
    fresh_shown = p.reveal == Step.FRESH_POINTS or (p.fresh and p.reveal == Step.TRUTH)
    name = t("degree", degree=p.degree)
    curve = charts.line(found.curve_x, found.curves[p.degree], "model", width=3.5, name=name, tags=("model",))
    kept = charts.line([], [], "rival", dash="dashdot")
    if earlier := pinned(p):
        name = t("pinned", degree=p.pin.degree)
        kept = charts.line(earlier.curve_x, earlier.curves[p.pin.degree], "rival", dash="dashdot", name=name)
    return sample_figure(
        sample,
        t,
        title=t("chart.fit" if fit_shown else "chart.points"),
        alt=t("alt.fit" if fit_shown else "alt.points", rows=len(sample), degree=p.degree),
        truth=p.reveal == Step.TRUTH,
        beneath=[
            shown_if(p.reveal == Step.TRAINING_ERROR or (p.residuals and fit_shown), residuals),
            shown_if(fresh_shown and sample.population is not None, fresh),
        ],
        curves=[shown_if(fit_shown, kept), shown_if(fit_shown, curve), *_ahead(found, p)],
    )


def _ahead(found: Analysis, p: Settings) -> list[Trace]:
    """The worked example's prediction beyond its points."""
    if p.dataset != "textbook":
        return []
    at, y = _TEXTBOOK_NEXT_X, _next_y(found, p.degree)
    traces = [
        charts.points(at, y, "model", symbol="diamond", size=14),
        charts.labels(at, y, f"{number(y, 2)}   ", "model", position="top left"),
    ]
    return [shown_if(p.reveal >= Step.FRESH_POINTS, trace) for trace in traces]


def _next_y(found: Analysis, degree: int) -> float:
    return float(polynomial.fit(found.sample.x, found.sample.y, degree).predict(_TEXTBOOK_NEXT_X))


def _readouts(found: Analysis, p: Settings, t: Texts) -> dict[str, Readout]:
    def error(errors: Any, role: str, step: Step, reason: str = "note.no_truth", note: str = "") -> Readout:
        value = None if errors is None else errors[p.degree]
        if value is None:
            return Readout(None, note=t(reason), role=role, covered=p.reveal < step)
        if math.isinf(value):
            return Readout(None, note=t("note.too_large"), role=role, covered=p.reveal < step)
        note = "" if p.reveal < step else note or t("note.rmse", value=math.sqrt(value))
        return Readout(float(value), note=note, role=role, covered=p.reveal < step, lights=(role, "model"))

    population, diagnosis = found.sample.population, found.diagnosis
    judge = t("note.by_risk" if population else "note.by_cv")
    test = error(found.test_mse, "test", Step.FRESH_POINTS, note=t("note.fresh", count=FRESH_POINTS))
    readouts = {
        "train_mse": error(found.train_mse, "train", Step.TRAINING_ERROR),
        "test_mse": replace(test, hidden=population is None or (p.reveal == Step.TRUTH and not p.fresh)),
        "cv_mse": error(found.cv_mse, "validation", Step.FRESH_POINTS, "note.too_few"),
        "expected_risk": error(found.expected_risk, "truth", Step.TRUTH),
        "best_degree": Readout(
            diagnosis.best if diagnosis else None,
            note=judge if diagnosis else t("note.too_few"),
            covered=p.reveal < Step.TRUTH,
        ),
        "rows": Readout(len(found.sample), hidden=p.dataset != "own" and not p.points),
        "train_rmse": Readout(math.sqrt(found.train_mse[p.degree]), hidden=True),
        "least_risk": Readout(found.risk(diagnosis.best) if diagnosis else None, hidden=True),
        "noise_floor": Readout(population.noise_variance if population else None, hidden=True),
        "diagnosis": Readout(found.kind(p.degree), hidden=True),
    }
    if p.dataset == "textbook":
        readouts["prediction_at_8"] = Readout(
            _next_y(found, p.degree), role="model", covered=p.reveal < Step.FRESH_POINTS
        )
    return readouts


def _verdict(found: Analysis, p: Settings, t: Texts) -> str:
    known = found.sample.population is not None
    train, risk = found.train_mse[p.degree], found.risk(p.degree)
    if p.reveal < Step.FRESH_POINTS:
        return t(f"prompt.{p.reveal}", degree=p.degree, train=train)
    kind = found.kind(p.degree)
    if found.diagnosis is None or kind is None or (risk is None and p.reveal < Step.TRUTH):
        return t("verdict.unchecked", degree=p.degree, train=train)
    if p.reveal == Step.FRESH_POINTS:
        unseen = risk if found.test_mse is None else found.test_mse[p.degree]
        return t("prompt.fresh" if known else "prompt.held_out", train=train, unseen=_said(unseen, t))
    best, checked = found.diagnosis.best, found.last_checked(p.degree)
    clipped = leaves_chart(found.sample, found.curve_x, found.curves[p.degree])
    return t(
        "verdict.best" if p.degree == best else "verdict.beyond" if risk is None else f"verdict.{kind}",
        degree=p.degree,
        train=train,
        measure=t("measure.risk" if known else "measure.cv"),
        checked=checked,
        risk=_said(found.risk(checked), t),
        best=best,
        least=found.risk(best),
        clipped=t("verdict.clipped") if clipped else "",
    )


def _said(error: float | None, t: Texts) -> float | str | None:
    return t("note.too_large") if error == math.inf else error


def _can_be_written(found: Analysis, degree: int) -> bool:
    """Whether floats can hold the coefficients. Tiny x makes them overflow, and huge x makes them vanish."""
    reach = math.log10(max(map(abs, found.sample.x_range))) * min(degree, found.unique_degree)
    return reach < _MOST_DECADES and bool(np.isfinite(found.coefficients[degree]).all())


def _formula(found: Analysis, p: Settings) -> Formula:
    theta = found.coefficients[p.degree, : min(p.degree, found.unique_degree) + 1]
    terms = polynomial_terms(theta, digits=3 if found.sample.population else 5)
    return Formula([r"f(x) \approx " + terms[0], *terms[1:]], lights=("model",))


def _columns(found: Analysis, degree: int) -> dict[str, Any]:
    x, y = found.sample.x, found.sample.y
    fit = polynomial.fit(x, y, degree)
    residuals = fit.sweep.residuals[degree]
    columns = {
        "fitted": y - residuals,
        "residual": residuals,
        "degree": DEGREES,
        "train_mse": found.train_mse,
        "cv_mse": found.cv_mse,
        **({} if found.expected_risk is None else {"expected_risk": found.expected_risk}),
        "power": DEGREES[: degree + 1],
        "coefficient": fit.coefficients,
    }
    return found.sample.beside(columns)
