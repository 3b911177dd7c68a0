"""Step 2: a learner's validation curve, and the hyperparameter that it keeps."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from occamlab.core.errors import Refusal
from occamlab.core.study.learners import CANDIDATES
from occamlab.core.study.tuning import Tuning, mean_so_far
from occamlab.pages.study import common, saving
from occamlab.pages.study.common import error_readout, error_text, setting_text
from occamlab.pages.study.design import dealt_of
from occamlab.pages.study.findings import outcome
from occamlab.pages.study.settings import OneAtATime, design_of
from occamlab.pages.study.work import Study
from occamlab.ui.lab import charts
from occamlab.ui.lab.controls import Integer
from occamlab.ui.lab.numbers import exact
from occamlab.ui.lab.scene import Axis, Button, Figure, Formula, Handle, Readout, Scene
from occamlab.ui.lab.text import Texts, texts
from occamlab.ui.lab.views import View


def _count(p: OneAtATime) -> int:
    return len(CANDIDATES[p.learners[p.shown]])


def _stiffest(p: OneAtATime) -> int:
    """A small table lacks the rows for the first candidates, which are the most neighbours."""
    with suppress(Refusal):  # the scene says why
        return 1 + _count(p) - len(dealt_of(design_of(p)).candidates(p.learners[p.shown]))
    return 1


def _setting_label(p: OneAtATime, place: int) -> str:
    learner = p.learners[p.shown]
    return setting_text(learner, CANDIDATES[learner][place - 1], texts(p.lang, "study"))


class Tuned(OneAtATime):
    flexibility = Integer(_count, _stiffest, _count, named=True, label=_setting_label, keeps_effort=True)


def diagnosis(tuning: Tuning, place: int) -> str:
    """Against the candidate that is kept. Within a standard error of its mean, the folds cannot tell."""
    best, errors = tuning.validation[tuning.best], tuning.validation[place]
    if place == tuning.best:
        return "kept"
    if errors.mean() - best.mean() <= best.std(ddof=1) / np.sqrt(len(best)) + 1e-9 * best.mean():
        return "close"
    fits_better = tuning.training[place].mean() <= tuning.training[tuning.best].mean()
    if fits_better == (place > tuning.best):
        return "overfit" if fits_better else "underfit"
    return "worse"


def scene(p: Tuned, t: Texts) -> Scene:
    study = Study(p)
    learner, tuning = p.learners[p.shown], study.tunings[p.shown]
    first = _stiffest(p)
    across, place = first + np.arange(len(tuning.candidates)), p.flexibility - first
    training, validation = mean_so_far(tuning.training), mean_so_far(tuning.validation)
    y = common.error_axis(study, np.nanmax([training, validation]), t)
    ticks = {float(at): exact(value) for at, value in zip(across, tuning.candidates, strict=True)}
    kept, tells = setting_text(learner, study.kept(p.shown), t), ("validation_error", "kept", f"cv_{p.shown}")
    chart = Figure(
        title=t("tune.title", name=common.learner_name(learner, t)),
        alt=t("tune.alt", kept=kept),
        x=Axis(t(f"tune.axis.{learner}"), first - 0.4, _count(p) + 0.4, ticks=ticks),
        y=y,
        traces=[
            common.baseline_rule(study, t),
            charts.line(
                across, training, "train", symbol="circle", name=t("split.train"), tells=("train_error",)
            ),
            charts.line(
                across, validation, "validation", symbol="square", name=t("split.validation"), tells=tells
            ),
            charts.points(
                across[tuning.best],
                validation[tuning.best],
                "validation",
                symbol="star",
                size=20,
                tells=tells,
                tags=("kept",),
            ),
        ],
        handles=[
            Handle(
                across[place],
                0.75 * y.high,
                t("control.flexibility.label"),
                shape="rule",
                role="ink",
                drag_x="flexibility",
            )
        ],
    )
    found = (diagnosis(tuning, place) if outcome(study) != "chance" else "chance") if study.finished else None
    said = {
        "train": training[place],
        "validation": validation[place],
        "least": validation[tuning.best],
        "nested": tuning.error,
    }
    shown = Scene(
        panels=[chart],
        readouts={
            "train_error": error_readout(training[place], study, t, role="train"),
            "validation_error": error_readout(validation[place], study, t, role="validation"),
            "kept": Readout(study.kept(p.shown), shown=kept, role="validation", note=t("note.kept")),
            "nested_error": replace(
                error_readout(tuning.error, study, t, role=common.ROLES[p.shown]), note=t("note.nested")
            ),
            "diagnosis": Readout(found, hidden=True),
        },
        formulas=[Formula(r"h^*=\text{argmin}_h\,\frac1k\sum_{i=1}^k E(f_{h,-i};D_i)", t("tune.formula"))],
        verdict=t(
            f"tune.{found}",
            kept=kept,
            setting=setting_text(learner, tuning.candidates[place], t),
            **{k: error_text(v, study) for k, v in said.items()},
        )
        if found
        else "",
        tone="good" if found in ("kept", "close") else "warning",
        buttons=[Button(t("tune.why"), go="fit?degree=15")],
        data=lambda: {"hyperparameter": tuning.candidates, "training": training, "validation": validation},
    )
    return common.completed(shown, study, p, t)


VIEW = View(id="tune", settings=Tuned, lead="flexibility", scene=scene, code=saving.code, keeps_effort=True)
