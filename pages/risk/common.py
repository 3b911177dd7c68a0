"""What ranking and minimising share: the objective, the axes and the readouts."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.generalisation.curves import NODES, ROUNDING
from occamlab.core.regularization import ResidualLoss
from occamlab.pages.risk.settings import Pricing, has_own_units, lambda_stops
from occamlab.pages.shared.curve_data import Sample
from occamlab.ui.lab import charts
from occamlab.ui.lab.numbers import number
from occamlab.ui.lab.scene import Axis, Readout, Role
from occamlab.ui.lab.text import Texts

RISKS = "empirical_risk", "structural_risk", "expected_risk", "complexity"
# A price is called fair when it brings the expected risk within this factor of the least.
_NEAR_BEST = 1.25


def lambda_axis(p: Pricing) -> Axis:
    _, low, *_, high = lambda_stops(p)
    return Axis("λ", low, high, log=True, ticks=charts.power_ticks(low, high, 8 if has_own_units(p) else 2))


def y_unit(sample: Sample) -> float:
    """The size of y as a power of ten, taken from its axis so that it holds still under a drag."""
    return 10.0 ** np.clip(math.floor(math.log10(sample.y_range[1] - sample.y_range[0])), -100, 100)


def risk_axis(p: Pricing, sample: Sample, t: Texts) -> Axis:
    low, high = (1e-3, 20.0) if p.mode == "rank" else (5e-3, 3.0)
    if has_own_units(p):
        unit = y_unit(sample) ** (2 if p.loss == "squared" else 1)
        low, high = 1e-5 * unit, 100 * unit
    elif p.dataset == "textbook":
        low, high = 1e-2, 100.0
    return Axis(t("axis.risk"), low, high, log=True)


def expected_risks(sample: Sample, predict: Callable[[Floats], Floats], loss: ResidualLoss) -> Floats | None:
    """Of the models that `predict` stacks. None where the truth is unknown."""
    if not (truth := sample.population):
        return None
    risks = (truth.expected_risk if loss == "squared" else truth.expected_absolute_risk)(predict(NODES))
    return np.where(risks < rounding(loss), 0, risks)


def rounding(loss: ResidualLoss, mean_square: float = 1) -> float:
    """A risk below this is only the rounding of a y of this mean square."""
    return ROUNDING * mean_square if loss == "squared" else math.sqrt(ROUNDING * mean_square)


def is_fair(risk: float, least: float) -> bool:
    return risk <= _NEAR_BEST * least + 1e-12


def digits(p: Pricing) -> int:
    """The worked example is given to its printed digits."""
    return 5 if p.dataset == "textbook" else 3


def risk_readouts(
    p: Pricing, t: Texts, *, empirical: float, complexity: float, expected: float | None, prefix: str = ""
) -> dict[str, Readout]:
    """One model's numbers, named as in RISKS after the `prefix`."""

    def tile(value: float, role: Role, note: str, *tells: str) -> Readout:
        told = tuple(prefix + name for name in tells)
        return Readout(
            value, shown=number(value, digits(p)), role=role, note=note, lights=(role,), tells=told
        )

    if expected is None:
        unseen = Readout(None, shown=t("stage.unknown"), role="truth", note=t("note.no_truth"))
    elif math.isinf(expected):
        unseen = Readout(None, role="truth", note=t("note.too_large"))
    else:
        unseen = tile(expected, "truth", t("note.unseen"))
    tiles = (
        tile(empirical, "train", t("note.seen")),
        tile(empirical + p.lam * complexity, "model", t("note.sum"), "empirical_risk", "complexity"),
        unseen,
        tile(int(complexity) if p.penalty == "l0" else complexity, "penalty", t(f"note.{p.penalty}")),
    )
    return {
        prefix + name: replace(each, label=t(f"readout.{name}"))
        for name, each in zip(RISKS, tiles, strict=True)
    }
