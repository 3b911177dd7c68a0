"""What every test shows: its null distribution, the rejection region, and where the statistic fell."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.comparison import Result, TResult
from core.nulls import Binomial, ChiSquared, FairCoin, FisherF, StudentT
from ui import charts
from ui.numbers import latex, number
from ui.scene import Axis, Figure, Formula, Readout, Role, Trace
from ui.text import Texts

MOST_BARS = 160
SMALLEST_P = 1e-300


@dataclass(frozen=True)
class Mark:
    """An observed statistic. One beyond the axis is drawn at its end, with an arrow."""

    name: str
    value: float | None
    role: Role = "test"


def continuous(result: Result, alpha: float, x: Axis, marks: Sequence[Mark], t: Texts) -> Figure:
    null = result.null
    assert isinstance(null, StudentT | ChiSquared | FisherF)
    top = 0.56 if isinstance(null, StudentT) else 1.15
    low, high = np.clip(null.bounds(alpha), x.low, x.high)
    # χ² and F with one degree of freedom have no density at 0.
    start = x.low or 1e-3

    def under(left: float, right: float, points: int, role: Role, name: str = "") -> Trace:
        grid = np.linspace(left, right, points)
        return charts.area(grid, 0, null.density(grid), role, name=name)

    shapes = [
        under(max(low, start), high, 120, "muted/0.35", t("null.luck")),
        under(high, x.high, 40, "bad"),
        under(start, max(low, start), 40, "bad"),
    ]
    return _figure(result, alpha, x, Axis(t("null.density"), 0, top), shapes, null.bounds(alpha), marks, t)


def discrete(result: Result, alpha: float, x: Axis, top: float, mark: Mark, t: Texts) -> Figure:
    null = result.null
    assert isinstance(null, Binomial | FairCoin)
    stride = int(x.high - x.low) // MOST_BARS + 1
    counts = np.arange(max(0, int(x.low)), min(null.n, int(x.high)) + 1, stride)
    low, high = null.bounds(alpha)
    kept, mass = (low <= counts) & (counts <= high), null.mass(counts)
    shapes = [
        charts.bars(counts[kept], mass[kept], "muted/0.35", width=0.85 * stride, name=t("null.luck")),
        charts.bars(counts[~kept], mass[~kept], "bad", width=0.85 * stride),
    ]
    bounds = (low - 0.5 if low else -np.inf, high + 0.5 if high < null.n else np.inf)
    return _figure(result, alpha, x, Axis(t("null.chance"), 0, top), shapes, bounds, [mark], t)


def _figure(
    result: Result,
    alpha: float,
    x: Axis,
    y: Axis,
    shapes: list[Trace],
    bounds: tuple[float, float],
    marks: Sequence[Mark],
    t: Texts,
) -> Figure:
    low, high = np.clip(bounds, x.low, x.high)
    region = charts.boxes([x.low, high], [low, x.high], 0, y.high, "bad/0.12", name=t("null.reject"))
    heights = y.high * (0.9 - 0.12 * np.arange(len(marks)))
    shown = "; ".join(f"{mark.name} = {number(mark.value)}" for mark in marks if mark.value is not None)
    return Figure(
        title=t("null.title.claim" if isinstance(result.null, Binomial) else "null.title.equal"),
        alt=t("null.alt", marks=shown or t("no_statistic"), alpha=alpha),
        x=x,
        y=y,
        traces=[
            region,
            *shapes,
            *(trace for mark, height in zip(marks, heights, strict=True) for trace in _pin(mark, x, height)),
        ],
        width=1.25,
    )


def _pin(mark: Mark, x: Axis, height: float) -> list[Trace]:
    margin = (x.high - x.low) / 100
    values = [] if mark.value is None else [mark.value]
    at = np.clip(values, x.low + margin, x.high - margin)
    words = [f"{'← ' * (v < x.low)} {mark.name} = {number(v)} {' →' * (v > x.high)}" for v in values]
    side = "middle left" if (at > (x.low + x.high) / 2).any() else "middle right"
    return [
        charts.segments(at, 0, at, height, mark.role, width=3),
        charts.points(at, np.full_like(at, height), mark.role),
        charts.labels(at, np.full_like(at, height), [f" {w} " for w in words], mark.role, position=side),
    ]


def p_text(p_value: float) -> str:
    """A p-value too small for a float is not 0."""
    return number(p_value) if p_value > SMALLEST_P else f"< {number(SMALLEST_P, 1)}"


def p_readout(result: Result, t: Texts, role: Role | None = "test") -> Readout:
    if result.p_value is None:
        return Readout(None, note=t("no_variance"), role=role)
    return Readout(result.p_value, shown=p_text(result.p_value), role=role)


def conclusion(p_value: float, alpha: float, winner: str, t: Texts) -> str:
    key = "verdict.real" if p_value <= alpha else "verdict.unproven"
    return t(key, p=p_text(p_value), alpha=alpha, winner=winner)


def equals_p(result: Result) -> str:
    """The end of a formula for the p-value."""
    p_value = result.p_value or 0
    return f"={latex(p_value)}" if p_value > SMALLEST_P else rf"\lt {latex(SMALLEST_P, 1)}"


def t_formula(symbols: str, denominator: str, result: TResult, label: str) -> Formula:
    value = [] if result.statistic is None else [f"={latex(result.statistic)}"]
    numbers = rf"=\frac{{{latex(result.estimate)}}}{{\sqrt{{{denominator}}}}}"
    return Formula([f"t={symbols}" if symbols else "t", numbers, *value], label=label)


def t_readout(result: TResult, t: Texts, role: Role) -> Readout:
    return Readout(result.statistic, note=t("no_variance") if result.statistic is None else "", role=role)
