"""Underfit, about right or overfit, and from which numbers. Before the last step, a question instead."""

import math

from occamlab.pages.fit.analysis import Analysis
from occamlab.pages.fit.settings import Fitting, Step
from occamlab.pages.shared.curve_chart import leaves_chart
from occamlab.ui.lab.numbers import digits_apart, number
from occamlab.ui.lab.text import Texts


def verdict(found: Analysis, p: Fitting, t: Texts) -> str:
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
    digits = digits_apart([found.risk(checked), found.risk(best)])
    clipped = leaves_chart(found.sample, found.curve_x, found.curves[p.degree])
    return t(
        "verdict.best" if p.degree == best else "verdict.beyond" if risk is None else f"verdict.{kind}",
        degree=p.degree,
        train=train,
        measure=t("measure.risk" if known else "measure.cv"),
        checked=checked,
        risk=_said(found.risk(checked), t, digits),
        best=best,
        least=_said(found.risk(best), t, digits),
        clipped=t("verdict.clipped") if clipped else "",
    )


def _said(error: float | None, t: Texts, digits: int = 3) -> str:
    return t("note.too_large") if error is None or error == math.inf else number(error, digits)
