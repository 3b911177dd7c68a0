"""What every view of /fit shows around its own chart: the fit, the readouts, the formula and the verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from occamlab.core import polynomial
from occamlab.pages.fit.analysis import DEGREES, FRESH_POINTS, Analysis
from occamlab.pages.fit.fit_chart import fit_figure, next_y
from occamlab.pages.fit.settings import Fitting, Step
from occamlab.pages.fit.verdict import verdict
from occamlab.pages.shared.curve_chart import edit_buttons, sample_figure, sample_notices
from occamlab.pages.shared.curve_data import sample_of, source_of
from occamlab.pages.shared.polynomial_text import polynomial_terms
from occamlab.ui.lab.scene import Formula, Panel, Readout, Scene
from occamlab.ui.lab.text import Texts

_MOST_DECADES = 250


def empty_sheet(p: Fitting, t: Texts) -> Scene | None:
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


def fit_scene(found: Analysis, p: Fitting, t: Texts, panels: Sequence[Panel]) -> Scene:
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
        panels=[fit_figure(found, p, t), *panels],
        readouts=_readouts(found, p, t),
        formulas=[_formula(found, p)] if writable and p.reveal >= Step.FIT else [],
        verdict=verdict(found, p, t),
        tone="neutral" if p.reveal < Step.TRUTH else "good" if kind == "right" else "warning",
        notices=notices,
        buttons=edit_buttons(p.points, t),
        data=lambda: _columns(found, p.degree),
    )


def with_columns(scene: Scene, columns: Mapping[str, Any]) -> Scene:
    """The scene with more columns in its CSV."""
    return replace(scene, data=lambda: {**(scene.data() if scene.data else {}), **columns})


def _readouts(found: Analysis, p: Fitting, t: Texts) -> dict[str, Readout]:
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
            next_y(found, p.degree), role="model", covered=p.reveal < Step.FRESH_POINTS
        )
    return readouts


def _can_be_written(found: Analysis, degree: int) -> bool:
    """Whether floats can hold the coefficients. Tiny x makes them overflow, and huge x makes them vanish."""
    reach = math.log10(max(map(abs, found.sample.x_range))) * min(degree, found.unique_degree)
    return reach < _MOST_DECADES and bool(np.isfinite(found.coefficients[degree]).all())


def _formula(found: Analysis, p: Fitting) -> Formula:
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
