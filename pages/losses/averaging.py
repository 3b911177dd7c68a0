"""From one loss to the empirical risk to the expected risk, as the sample grows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core import linear_fit
from core.arrays import Floats
from core.curves import NODES, Population
from core.losses import LOSSES
from pages.curve_chart import MOST_GRIPS
from pages.curve_data import UNIT_X, UNIT_Y
from ui import charts
from ui.cache import memo
from ui.controls import Choice, Number, Seed, log_stops
from ui.lab import View
from ui.numbers import latex
from ui.scene import Axis, Figure, Formula, Readout, Scene
from ui.settings import Settings
from ui.text import Texts

MOST = 2000
SIZES = np.array(log_stops(1, MOST))
POPULATION = Population(function="line", noise=0.4)
FIXED_LINE = np.array([0.3, 0.0])
TOP = 1.0


@dataclass(frozen=True, kw_only=True)
class Risks:
    """One line on the first n points."""

    theta: Floats
    losses: Floats
    expected: float

    @property
    def empirical(self) -> float:
        return round(float(self.losses.mean()), 14)


@memo
def draw(seed: int) -> tuple[Floats, Floats]:
    return POPULATION.draw(MOST, seed, name="averaging")


@memo
def risks(n: int, loss: Literal["squared", "absolute"], line: str, seed: int) -> Risks:
    x, y = (column[:n] for column in draw(seed))
    theta = linear_fit.regression(x, y, loss) if line == "fitted" else FIXED_LINE
    expectation = POPULATION.expected_risk if loss == "squared" else POPULATION.expected_absolute_risk
    expected = float(expectation(np.polyval(theta, NODES)))
    return Risks(theta=theta, losses=LOSSES[loss](y, np.polyval(theta, x)), expected=expected)


def sample_chart(p: Settings, theta: Floats, t: Texts) -> Figure:
    x, y = (column[: p.size] for column in draw(p.seed))
    few = p.size if p.size <= MOST_GRIPS else 0
    ends = np.array(UNIT_X)
    return Figure(
        title=t("risk.sample_title"),
        alt=t("risk.sample_alt", n=p.size),
        x=Axis("x", *UNIT_X),
        y=Axis("y", *UNIT_Y),
        traces=[
            charts.segments(x[:few], y[:few], x[:few], np.polyval(theta, x[:few]), "train/0.6"),
            charts.dots(x[few:], y[few:], "train", size=4, opacity=0.5),
            charts.points(x[:few], y[:few], "train", size=9),
            charts.line(ends, POPULATION.truth(ends), "truth", dash="dash", width=2.5, name=t("curve.truth")),
            charts.line(ends, np.polyval(theta, ends), "model", name=t("risk.model")),
        ],
    )


def risk_chart(p: Settings, now: Risks, t: Texts) -> Figure:
    sizes = np.union1d(SIZES, [p.size])
    history = [risks(n, p.loss, p.line, p.seed) for n in sizes.tolist()]
    so_far = np.searchsorted(sizes, p.size) + 1
    empirical, expected = [each.empirical for each in history], [each.expected for each in history]
    return Figure(
        title=t("risk.title"),
        alt=t("risk.alt", n=p.size, empirical=now.empirical, expected=now.expected),
        x=Axis(t("control.size.label"), 0.9, MOST * 1.1, log=True),
        y=Axis(t("axis.loss"), -0.04, TOP),
        traces=[
            charts.dots(
                np.arange(1, p.size + 1), now.losses, "muted", size=4, opacity=0.45, name=t("risk.single")
            ),
            charts.line(sizes, expected, "truth", dash="dash", name=t("readout.expected_risk")),
            charts.line(sizes[:so_far], empirical[:so_far], "train", name=t("readout.empirical_risk")),
            charts.points([p.size] * 2, [now.expected, now.empirical], ["truth", "train"], size=13),
        ],
        width=1.3,
    )


def scene(p: Settings, t: Texts) -> Scene:
    now = risks(p.size, p.loss, p.line, p.seed)
    gap = now.empirical - now.expected
    is_sample_mean = p.line == "fixed" and p.size > 1
    error = float(now.losses.std(ddof=1) / np.sqrt(p.size)) if is_sample_mean else None
    terms = [latex(round(loss, 14)) for loss in now.losses[:3].tolist()] + [r"\cdots"] * (p.size > 3)
    verdict = "fitted" if p.line == "fitted" else "fixed" if p.size > 1 else "single"
    return Scene(
        panels=[sample_chart(p, now.theta, t), risk_chart(p, now, t)],
        readouts={
            "last_loss": Readout(round(float(now.losses[-1]), 14), role="muted"),
            "empirical_risk": Readout(now.empirical, role="train"),
            "expected_risk": Readout(now.expected, role="truth", note=t("risk.known")),
            "risk_gap": Readout(gap, note="" if error is None else t("risk.standard_error", error=error)),
        },
        formulas=[
            Formula(
                [rf"R_{{\mathrm{{emp}}}}=\tfrac1{{{p.size}}}({'+'.join(terms)})", f"={latex(now.empirical)}"]
            ),
            Formula(rf"R_{{\mathrm{{exp}}}}=E\big[L(Y,f(X))\big]={latex(now.expected)}"),
        ],
        verdict=t(
            f"risk.verdict.{verdict}", n=p.size, empirical=now.empirical, expected=now.expected, gap=abs(gap)
        ),
        notices=[t("risk.clipped")] if max(now.expected, now.losses.max()) > TOP else [],
    )


VIEW = View(
    id="risk",
    controls=[
        Number("size", 20, 1, MOST, stops=SIZES.tolist()),
        Choice("loss", options=("squared", "absolute"), place="stage"),
        Choice("line", options=("fixed", "fitted"), place="stage"),
        Seed(),
    ],
    lead="size",
    scene=scene,
)
