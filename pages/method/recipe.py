"""The three choices in words and formulas: what they add up to, and how the run went."""

from typing import Literal

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.methods.algorithms import GRID_SIDE, RUNAWAY_RISK, Run
from occamlab.core.methods.objective import Objective
from occamlab.pages.method.settings import Recipe
from occamlab.pages.shared.line_data import tidy
from occamlab.ui.lab.numbers import exact, exact_latex, latex
from occamlab.ui.lab.scene import Formula
from occamlab.ui.lab.text import Texts

Tone = Literal["neutral", "good", "warning"]

# A risk this close to the least counts as having arrived.
CLOSE = 0.001
_TONES: dict[str, Tone] = {
    "solved": "good",
    "arrived": "good",
    "start": "neutral",
    "searching": "neutral",
    "descending": "neutral",
    "settling": "neutral",
    "no_guarantee": "neutral",
}
_LOSS_TERMS = {
    "squared": "(y_i-f_i)^2",
    "absolute": "|y_i-f_i|",
    "thresholded": r"\mathbb{1}[|y_i-f_i|\ge T]",
    "zero_one": r"\mathbb{1}[y_i f_i\le 0]",
    "log": r"\ln(1+e^{-y_i f_i})",
    "exponential": "e^{-y_i f_i}",
    "hinge": r"\max(0,1-y_i f_i)",
}
_PENALISED_NAMES = {
    ("least_squares", "l2"): "ridge",
    ("least_squares", "l1"): "lasso",
    ("hinge", "l2"): "svm",
    ("hinge", "l1"): "l1_svm",
}


def name(objective: Objective, *, classes: bool) -> str:
    """The id of the method. The model and the strategy decide it, whichever algorithm does the work."""
    renamed = {"log": "logistic_regression", "squared": "squared_classifier" if classes else "least_squares"}
    plain = "brier" if objective.prices_probability else renamed.get(objective.loss, objective.loss)
    return _PENALISED_NAMES.get((plain, objective.penalty), plain) if objective.is_penalised else plain


def risk(objective: Objective, theta: Floats) -> float:
    return float(tidy(objective.risk(theta)))


def formulas(p: Recipe, objective: Objective, run: Run | None, t: Texts) -> list[Formula]:
    term = r"(\mathbb{1}[y_i>0]-P_i)^2" if objective.prices_probability else _LOSS_TERMS[objective.loss]
    cost = {"l1": r"+\lambda|w|", "l2": r"+\lambda w^2"}[p.penalty] if objective.is_penalised else ""
    strategy = [rf"R=\tfrac1n\textstyle\sum {term}{cost}"]
    score = "wx+b"
    if run is not None:
        theta = tidy(run.path[run.last(p.step)])
        score = f"{latex(theta[0])}x{'-' if theta[1] < 0 else '+'}{latex(abs(theta[1]))}"
        parts = [objective.empirical_risk(theta), *([objective.penalty_term(theta)] if cost else [])]
        strategy.append("=" + "+".join(latex(float(tidy(part))) for part in parts))
    model = rf"P=\sigma({score})" if objective.model == "logistic" else f"f={score}"
    shown = [Formula(model, t("part.model")), Formula(strategy, t("part.strategy"))]
    if p.algorithm == "descent":
        rate = rf"\tfrac{{{exact_latex(p.rate)}}}{{\sqrt t}}" if p.decay else exact_latex(p.rate)
        return [*shown, Formula(rf"\theta\leftarrow\theta-{rate}\,\nabla R", t("part.algorithm"))]
    level = r"0\in\partial R" if objective.has_corners and run is not None else r"\nabla R=0"
    update = level if p.algorithm == "closed" else rf"\min_{{{GRID_SIDE}\times{GRID_SIDE}}} R"
    return [*shown, Formula(update, t("part.algorithm"))]


def outcome(p: Recipe, objective: Objective, run: Run | None, least: float | None) -> str:
    """What became of the run, as the id of a verdict."""
    if run is None:
        shape = "flat" if objective.is_flat else "corner" if p.loss in ("absolute", "hinge") else "smooth"
        return f"no_formula_{shape}"
    if p.algorithm == "descent":
        if objective.is_flat:
            return "stuck_penalised" if objective.is_penalised else "stuck"
        limit = rate_limit(objective)
        if limit and p.rate > limit * (1 + 1e-9) and (not p.decay or run.risks[-1] > RUNAWAY_RISK):
            return "diverges"
        if run.risks[-1] > RUNAWAY_RISK:
            return "explodes"
    if objective.runs_away:
        return "no_minimum"
    if p.step == 0:
        return "start"
    if least is None:
        return "shrinks" if objective.loss == "zero_one" else "no_guarantee"
    if run.risks[run.last(p.step)] - least < CLOSE:
        return "solved" if p.algorithm == "closed" else "arrived"
    if p.algorithm == "grid":
        return "searching"
    rose = (np.diff(run.risks[p.step // 2 : p.step + 1]) >= 0).any()
    if rose and objective.has_corners:
        return "settling" if p.decay else "jitters"
    moves = np.diff(run.path[: p.step + 1], axis=0)
    turned_back = p.step > 1 and moves[-1] @ moves[-2] < 0
    return "overshoots" if rose or turned_back else "descending"


def rate_limit(objective: Objective) -> float | None:
    """The learning rate above which gradient descent diverges, where one number says so."""
    return objective.steepest_curvature and 2 / objective.steepest_curvature


def verdict(
    p: Recipe, objective: Objective, run: Run | None, least: float | None, t: Texts
) -> tuple[str, Tone]:
    result = outcome(p, objective, run, least)
    if run is None:
        return t(f"verdict.{result}"), "warning"
    step = run.last(p.step)
    reached = risk(objective, run.path[step])
    text = t(
        f"verdict.{result}",
        step=step,
        risk=reached,
        first=float(run.risks[0]),
        steps=len(run.risks) - 1,
        tried=step * GRID_SIDE,
        gap=None if least is None else reached - least,
        close=exact(CLOSE),
        rate=exact(p.rate),
        limit=rate_limit(objective),
    )
    return text, _TONES.get(result, "warning")
