"""What ranking and minimising share: the objective, the axes and the readouts."""

import math
from collections.abc import Callable

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.generalisation.curves import NODES, ROUNDING
from occamlab.core.regularization import ResidualLoss
from occamlab.pages.risk.settings import Pricing, lambda_stops
from occamlab.pages.shared.curve_chart import edit_buttons, sample_figure
from occamlab.pages.shared.curve_data import Sample, sample_of, source_of
from occamlab.ui.lab.numbers import latex, number, superscript
from occamlab.ui.lab.scene import Axis, Readout, Scene
from occamlab.ui.lab.text import Texts

# A price is called fair when it brings the expected risk within this factor of the least.
_NEAR_BEST = 1.25


def lambda_axis(p: Pricing) -> Axis:
    _, low, *_, high = lambda_stops(p)
    first, last = round(math.log10(low)), round(math.log10(high))
    step = 8 if p.dataset == "own" else 2
    powers = [power for power in range(first, last + 1) if power % step == 0]
    return Axis(
        "λ", low, high, log=True, ticks={10.0**k: "10" + superscript(k) if k else "1" for k in powers}
    )


def y_unit(sample: Sample) -> float:
    """The size of y as a power of ten, taken from its axis so that it holds still under a drag."""
    return 10.0 ** np.clip(math.floor(math.log10(sample.y_range[1] - sample.y_range[0])), -100, 100)


def risk_axis(p: Pricing, sample: Sample, t: Texts) -> Axis:
    low, high = (1e-3, 20.0) if p.mode == "rank" else (5e-3, 3.0)
    if p.dataset == "textbook":
        low, high = 1e-2, 2e3 if p.mode == "rank" else 100.0
    elif p.dataset == "own":
        unit = y_unit(sample) ** (2 if p.loss == "squared" else 1)
        low, high = 1e-5 * unit, 100 * unit
    return Axis(t("axis.risk"), low, high, log=True)


def expected_risks(sample: Sample, predict: Callable[[Floats], Floats], loss: ResidualLoss) -> Floats | None:
    """Of the models that `predict` stacks. None where the truth is unknown."""
    if not (truth := sample.population):
        return None
    risks = (truth.expected_risk if loss == "squared" else truth.expected_absolute_risk)(predict(NODES))
    return np.where(risks < (ROUNDING if loss == "squared" else math.sqrt(ROUNDING)), 0, risks)


def is_fair(risk: float, least: float) -> bool:
    return risk <= _NEAR_BEST * least + 1e-12


def exact(lam: float) -> str:
    """LaTeX for a number that was chosen, not measured: all its digits and no padding."""
    return latex(lam, len(f"{lam:.5e}".partition("e")[0].replace(".", "").rstrip("0")) or 1)


def risk_readouts(
    p: Pricing, t: Texts, *, empirical: float, complexity: float, expected: float | None, note: str = ""
) -> dict[str, Readout]:
    structural = empirical + p.lam * complexity
    size = int(complexity) if p.penalty == "l0" else complexity
    digits = 5 if p.dataset == "textbook" else 3
    finite = expected is not None and math.isfinite(expected)
    return {
        "empirical_risk": Readout(
            empirical, shown=number(empirical, digits), role="train", note=note, lights=("train",)
        ),
        "complexity": Readout(
            size, shown=number(size, digits), role="penalty", note=note, lights=("penalty",)
        ),
        "structural_risk": Readout(
            structural, shown=number(structural, digits), role="model", note=note, lights=("model",)
        ),
        "expected_risk": Readout(
            expected if finite else None,
            role="truth",
            note=note if finite else t("note.no_truth" if expected is None else "note.too_large"),
            lights=("truth",),
        ),
    }


def undefined_readouts(reason: str) -> dict[str, Readout]:
    names = "empirical_risk", "complexity", "structural_risk", "expected_risk"
    return dict.fromkeys(names, Readout(None, note=reason))


def empty_sheet(p: Pricing, t: Texts) -> Scene:
    return Scene(
        panels=[sample_figure(sample_of(source_of(p)), t, title=t("chart.empty"), alt=t("verdict.empty"))],
        readouts=undefined_readouts(t("note.no_points"))
        | {"best_degree": Readout(None, note=t("note.no_points"))},
        verdict=t("verdict.empty"),
        buttons=edit_buttons(p.points, t),
    )
