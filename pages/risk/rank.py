"""Ranking: fit each degree by least squares, then charge it for its coefficients."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from occamlab.core import polynomial
from occamlab.core.arrays import Floats
from occamlab.core.polynomial import candidates
from occamlab.core.regularization import Ranking, Reign
from occamlab.pages.risk import arithmetic, common
from occamlab.pages.risk.settings import Objective, Pricing, Units
from occamlab.pages.shared.axis_marker import axis_marker, lambda_marker
from occamlab.pages.shared.curve_chart import (
    curve_x,
    edit_buttons,
    leaves_chart,
    log_heights,
    sample_figure,
    sample_notices,
)
from occamlab.pages.shared.curve_data import MAX_DEGREE, Sample, Source, sample_of, source_of
from occamlab.ui.lab import charts
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.charts import along
from occamlab.ui.lab.numbers import number
from occamlab.ui.lab.scene import Axis, Figure, Readout, Scene, Trace
from occamlab.ui.lab.text import Texts


@dataclass(frozen=True, kw_only=True, eq=False)
class Ranked:
    """All that does not depend on λ. Arrays have an entry for each ranked degree."""

    sample: Sample
    ranking: Ranking
    reigns: list[Reign]
    unique_degree: int
    coefficients: list[Floats]
    curve_x: Floats
    curves: Floats
    expected: Floats | None
    left_out_mse: polynomial.Errors | None  # stands in for the expected squared loss where that is unknown


@memo
def ranked(source: Source, objective: Objective, units: Units) -> Ranked:
    sample = sample_of(source)
    low, high = sample.x.min(), sample.x.max()
    origin = (low + high) / 2 if units == "unit" else 0.0

    def measured(x: Floats) -> Floats:
        return (x - origin) / (high - origin or 1) if units == "unit" else x * 10 if units == "tenfold" else x

    sweep = polynomial.sweep(measured(sample.x), sample.y, MAX_DEGREE)
    ranking = candidates.rank(sweep, **objective._asdict())
    count, across, truth = len(ranking.risks), curve_x(sample), sample.population
    return Ranked(
        sample=sample,
        ranking=ranking,
        reigns=list(ranking.reigns()),
        unique_degree=sweep.unique_degree,
        coefficients=[theta[: d + 1] for d, theta in enumerate(candidates.coefficients(sweep)[:count])],
        curve_x=across,
        curves=sweep.predict(measured(across)),
        expected=common.expected_risks(sample, lambda x: sweep.predict(measured(x))[:count], objective.loss),
        left_out_mse=sweep.loo_mse[:count] if not truth and objective.loss == "squared" else None,
    )


def scene(p: Pricing, t: Texts) -> Scene:
    found = ranked(source_of(p), p.objective, p.units)
    reign = next(reign for reign in found.reigns if reign.covers(p.lam))
    srm, erm, count = reign.index, found.reigns[0].index, len(found.coefficients)
    other = p.degree if p.degree != srm and p.degree < count else erm
    notices = sample_notices(found.sample, t)
    if count <= found.unique_degree:
        notices.append(t("notice.overflow", degree=count - 1))
    elif p.degree >= count > 1:
        notices.append(t("notice.not_unique", distinct=count, degree=count - 1))
    kind = _kind(found, srm)
    return Scene(
        panels=[_fits(found, p, t, srm, erm), _by_degree(found, p, t, srm, erm), _reigns(found, p, t, reign)],
        readouts=_readouts(found, p, t, srm, erm),
        formulas=arithmetic.formulas(found.ranking, found.coefficients, p, t, srm, other),
        verdict=_verdict(found, p, t, reign, kind),
        tone="good" if kind == "right" else "neutral" if kind == "unknown" else "warning",
        notices=notices,
        buttons=edit_buttons(p.points, t),
        data=lambda: _columns(found, p.lam),
    )


def _fits(found: Ranked, p: Pricing, t: Texts, srm: int, erm: int) -> Figure:
    x, curves = found.curve_x, found.curves
    inspected = charts.line([], [], "rival", dash="dashdot", width=2)
    if p.degree not in (srm, erm) and p.degree < len(found.coefficients):
        name = t("degree", degree=p.degree)
        inspected = charts.line(x, curves[p.degree], "rival", dash="dashdot", width=2, name=name)
    return sample_figure(
        found.sample,
        t,
        title=t("chart.picks"),
        alt=t("alt.picks", srm=srm, erm=erm),
        beneath=[
            charts.line(x, curves[erm], "muted/0.6", width=1.5, name=t("legend.erm", degree=erm)),
            inspected,
        ],
        curves=[
            charts.line(x, curves[srm], "model", width=4, name=t("legend.srm", degree=srm), tags=("model",))
        ],
    )


def _by_degree(found: Ranked, p: Pricing, t: Texts, srm: int, erm: int) -> Figure:
    axis, ranking = common.risk_axis(p, found.sample, t), found.ranking
    degrees, sums = np.arange(len(ranking.risks)), ranking.structural_risks(p.lam)
    last = MAX_DEGREE if p.dataset != "textbook" else max(degrees[-1], 6)

    def line(risks: Any, role: str, name: str, **style: Any) -> Trace:
        if risks is None:
            return charts.line([], [], role, **style)
        return charts.line(degrees, log_heights(risks, axis), role, name=name, tags=(role,), **style)

    x = Axis(t("axis.degree"), -0.04 * last, 1.04 * last)
    marker, grip = axis_marker("degree", p.degree, x, axis, text=str(p.degree), role="rival")
    srm_y, erm_y = np.clip([sums[srm], ranking.risks[erm]], along(axis, 0.025), along(axis, 0.82))
    step = along(axis, 0.04) / axis.low
    return Figure(
        title=t("chart.degrees"),
        alt=t("alt.degrees", srm=srm, erm=erm),
        x=x,
        y=axis,
        traces=[
            marker,
            line(ranking.risks, "train", t("legend.empirical"), width=2.5),
            line(p.lam * ranking.complexities, "penalty", "λJ", dash="dot", width=2.5),
            line(sums, "model", t("legend.sum"), width=4),
            line(found.expected, "truth", t("legend.expected"), dash="dash", width=2.5),
            line(found.left_out_mse, "validation", t("legend.left_out"), dash="dash", width=2.5),
            charts.points(erm, erm_y, "train", symbol="square", size=12),
            charts.labels(erm, erm_y, "  ERM  ", "train", position=f"middle {_inwards(erm, last)}"),
            charts.points(srm, srm_y, "model", symbol="star", size=20),
            charts.labels(srm, srm_y * step, "SRM", "model", position=f"top {_inwards(srm, last)}"),
        ],
        handles=[grip],
        width=1.15,
    )


def _inwards(degree: int, last: int) -> str:
    return "left" if degree > 0.8 * last else "right"


def _reigns(found: Ranked, p: Pricing, t: Texts, now: Reign) -> Figure:
    axis = common.lambda_axis(p)
    last = MAX_DEGREE if p.dataset != "textbook" else max(len(found.coefficients) - 1, 6)
    degrees = np.array([reign.index for reign in found.reigns])
    edges = np.clip([*(reign.start for reign in found.reigns), np.inf], axis.low, axis.high)
    starts, ends, current = edges[:-1], edges[1:], degrees == now.index
    named = (ends / starts > (axis.high / axis.low) ** 0.06) | current
    y = Axis(t("axis.winner"), -0.04 * last, 1.18 * last)
    marker, grip = lambda_marker(p.lam, axis, y)
    middles = np.sqrt(starts * ends).clip(axis.low * 2, axis.high / 2)
    return Figure(
        title=t("chart.reigns"),
        alt="; ".join(f"{t('degree', degree=reign.index)}: {_span(reign)}" for reign in found.reigns),
        x=axis,
        y=y,
        traces=[
            charts.boxes(starts[current], ends[current], -np.inf, np.inf, "model/0.12"),
            charts.line(edges, np.append(degrees, degrees[-1]), "muted", width=1, steps="hv"),
            marker,
            charts.segments(starts, degrees, ends, degrees, "model", width=5),
            charts.labels(middles[named], degrees[named] + 0.05 * last, [str(d) for d in degrees[named]]),
        ],
        handles=[grip],
        width=0.8,
    )


def _span(reign: Reign) -> str:
    if reign.end is None:
        return f"λ ≥ {number(reign.start)}"
    return f"{number(reign.start)} ≤ λ < {number(reign.end)}"


def _readouts(found: Ranked, p: Pricing, t: Texts, srm: int, erm: int) -> dict[str, Readout]:
    if p.degree < len(found.coefficients):
        inspected = common.risk_readouts(
            p,
            t,
            empirical=found.ranking.risks[p.degree],
            complexity=found.ranking.complexities[p.degree],
            expected=None if found.expected is None else found.expected[p.degree],
            note=t("degree", degree=p.degree),
        )
    else:
        inspected = common.undefined_readouts(t("note.unranked", degree=p.degree))
    return {
        "best_degree": Readout(srm, role="model", note=t("note.srm")),
        "erm_degree": Readout(erm, hidden=True),
        **inspected,
    }


def _kind(found: Ranked, srm: int) -> str:
    if found.expected is None:
        return "unknown"
    best = int(np.argmin(found.expected))
    if common.is_fair(found.expected[srm], found.expected[best]):
        return "right"
    return "cheap" if srm > best else "dear"


def _verdict(found: Ranked, p: Pricing, t: Texts, reign: Reign, kind: str) -> str:
    srm, erm, sums = reign.index, found.reigns[0].index, found.ranking.structural_risks(p.lam)
    clipped = t("verdict.clipped") if leaves_chart(found.sample, found.curve_x, found.curves[srm]) else ""
    shared = {"srm": srm, "span": _span(reign), "clipped": clipped}
    if found.expected is None:
        ours, theirs = number(sums[srm], 5), number(sums[erm], 5)
        return t(
            "verdict.agree" if srm == erm else "verdict.unknown", erm=erm, ours=ours, theirs=theirs, **shared
        )
    best = int(np.argmin(found.expected))
    risks = {"risk": found.expected[srm], "least": found.expected[best], "erm_risk": found.expected[erm]}
    kind = "harmless" if kind == "right" and srm == erm else kind
    return t(f"verdict.{kind}", erm=erm, best=best, **risks, **shared)


def _columns(found: Ranked, lam: float) -> dict[str, Any]:
    degrees, reigns = range(len(found.coefficients)), {reign.index: reign for reign in found.reigns}
    columns = {
        "degree": list(degrees),
        "empirical_risk": found.ranking.risks,
        "complexity": found.ranking.complexities,
        "structural_risk": found.ranking.structural_risks(lam),
        **({} if found.expected is None else {"expected_risk": found.expected}),
        "wins_from_lambda": [reigns[d].start if d in reigns else None for d in degrees],
        "wins_below_lambda": [reigns[d].end if d in reigns else None for d in degrees],
    }
    return found.sample.beside(columns)
