"""What one prediction costs under each loss: against the residual, and against the margin."""

from collections.abc import Mapping

import numpy as np

from core import losses
from pages.losses.style import OF_MARGIN, OF_RESIDUAL, curve, operand, role
from ui import charts
from ui.controls import Choice, Number
from ui.lab import View
from ui.numbers import latex, number
from ui.scene import Axis, Cell, Drag, Figure, Formula, Handle, Readout, Scene, Table
from ui.settings import Settings
from ui.text import Texts

REACH = 3
TOP = 5
GRID = np.linspace(-REACH, REACH, 121)
TOLERANCE = Number("tolerance", 0.5, 0.05, 2, 0.05)
DEFINITIONS = {
    "thresholded": "1 [ |Y − f| ≥ T ]",
    "absolute": "|Y − f|",
    "squared": "(Y − f)²",
    "zero_one": "1 [ Y·f ≤ 0 ]",
    "hinge": "max(0, 1 − Y·f)",
    "log": "ln(1 + exp(−Y·f))",
    "exponential": "exp(−Y·f)",
}


def price_chart(
    prices: Mapping[str, losses.Loss], at: float, jumps: list[float], drag: Drag, kind: str, t: Texts
) -> Figure:
    """Each loss against its argument, with the prediction in hand at `at`."""
    # A point on each side of a jump makes it upright.
    grid = np.sort(np.concatenate([GRID, np.add.outer(jumps, [-1e-9, 1e-9]).ravel()]))
    costs = [float(loss.value(np.array(at))) for loss in prices.values()]
    # The 0-1 loss charges left of its first jump, and right of a second.
    starts, ends = [-np.inf, *jumps[1:]], [jumps[0], np.inf][: len(jumps)]
    return Figure(
        title=t(f"{kind}.title"),
        alt=t(f"{kind}.alt", at=at),
        x=Axis(t(f"{kind}.axis"), -REACH, REACH),
        y=Axis(t("axis.loss"), -0.45, TOP),
        traces=[
            charts.boxes(starts, ends, -np.inf, np.inf, "bad/0.06"),
            *(curve(name, grid, loss.value(grid), t) for name, loss in prices.items()),
            charts.vertical(at, "muted", dash="solid", width=1.5),
            charts.points(np.full(len(costs), at), costs, [role(name) for name in prices], size=13),
        ],
        handles=[Handle(np.clip(at, -REACH, REACH), -0.2, t(f"{kind}.handle"), role="ink", drag_x=drag)],
        width=1.35,
    )


def price_table(prices: Mapping[str, losses.Loss], at: float, t: Texts) -> Table:
    def row(name: str, loss: losses.Loss) -> list[Cell]:
        pull = abs(float(loss.slope(np.array(at))))
        return [
            Cell(t(f"loss.{name}"), note=DEFINITIONS[name], role=role(name), lights=[name]),
            Cell(number(pull), lights=[name]),
            Cell(t(f"used_by.{name}"), lights=[name]),
        ]

    header = [t("table.loss"), t("table.pull"), t("table.used_by")]
    return Table(title=t("table.title"), header=header, rows=[row(*each) for each in prices.items()])


def price_readouts(
    prices: Mapping[str, losses.Loss], at: float, sums: list[str], t: Texts
) -> dict[str, Readout]:
    def readout(name: str, arithmetic: str) -> Readout:
        cost = float(prices[name].value(np.array(at)))
        shown = str(int(cost)) if name in ("zero_one", "thresholded") else None
        return Readout(
            cost, label=t(f"loss.{name}"), shown=shown, latex=arithmetic, role=role(name), lights=[name]
        )

    return {name: readout(name, arithmetic) for name, arithmetic in zip(prices, sums, strict=True)}


def residual_scene(p: Settings, t: Texts) -> Scene:
    # Rounded, so that 1 - 0.9 is a miss of exactly 0.1, as the reader will reckon it.
    residual = round(p.actual - p.prediction, 10) + 0.0
    miss = abs(residual)
    prices = dict(
        zip(OF_RESIDUAL, [losses.thresholded(p.tolerance), losses.ABSOLUTE, losses.SQUARED], strict=True)
    )
    r = operand(residual)
    sums = [rf"\mathbb{{1}}[{operand(miss)}\ge {operand(p.tolerance)}]", f"|{r.strip('()')}|", f"{r}^2"]
    size = "exact" if miss == 0 else "small" if miss < 1 else "unit" if miss == 1 else "large"
    counted = t("residual.counted" if miss >= p.tolerance else "residual.forgiven", tolerance=p.tolerance)
    drag = Drag("prediction", offset=p.actual, scale=-1)
    difference = f"{operand(p.actual).strip('()')} - {operand(p.prediction)}"
    return Scene(
        panels=[
            price_chart(prices, residual, [-p.tolerance, p.tolerance], drag, "residual", t),
            price_table(prices, residual, t),
        ],
        readouts={"residual": Readout(residual), **price_readouts(prices, residual, sums, t)},
        formulas=[Formula(f"r = Y - f(X) = {difference} = {latex(residual)}")],
        verdict=t(f"residual.verdict.{size}", miss=miss, square=miss**2, counted=counted),
        notices=[t("off_chart")] if miss**2 > TOP else [],
    )


def margin_scene(p: Settings, t: Texts) -> Scene:
    label = 1 if p.label == "positive" else -1
    margin = label * p.score + 0.0
    prices = {name: losses.LOSSES[name] for name in OF_MARGIN}
    m, minus_m = operand(margin), operand(-margin + 0.0).strip("()")
    sums = [
        rf"\mathbb{{1}}[{m.strip('()')}\le 0]",
        rf"\max(0,\,1-{m})",
        rf"\ln(1+e^{{{minus_m}}})",
        f"e^{{{minus_m}}}",
    ]
    readouts = price_readouts(prices, margin, sums, t)
    side = "wrong" if margin < 0 else "undecided" if margin == 0 else "close" if margin < 1 else "safe"
    return Scene(
        panels=[
            price_chart(prices, margin, [0.0], Drag("score", scale=label), "margin", t),
            price_table(prices, margin, t),
        ],
        readouts={"margin": Readout(margin), **readouts},
        formulas=[Formula(rf"m = Y\cdot f(X) = ({label:+d})\times {operand(p.score)} = {latex(margin)}")],
        verdict=t(
            f"margin.verdict.{side}", margin=margin, **{name: each.value for name, each in readouts.items()}
        ),
        notices=[t("off_chart")] if np.exp(-margin) > TOP else [],
    )


RESIDUAL = View(
    id="residual",
    controls=[Number("prediction", -0.8, -REACH, REACH, 0.05), Number("actual", 1, -2, 2, 0.05), TOLERANCE],
    lead="prediction",
    scene=residual_scene,
)
MARGIN = View(
    id="margin",
    controls=[
        Number("score", -1.2, -REACH, REACH, 0.05),
        Choice("label", options=("positive", "negative"), place="stage"),
    ],
    lead="score",
    scene=margin_scene,
)
