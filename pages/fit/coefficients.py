"""The sizes of the coefficients: a curve that chases noise needs huge ones that cancel."""

from dataclasses import replace

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.pages.fit.analysis import analyse
from occamlab.pages.fit.common import empty_sheet, fit_scene
from occamlab.pages.fit.settings import Fitting, Step
from occamlab.pages.shared.curve_data import MAX_DEGREE, Source, source_of
from occamlab.ui.lab import charts
from occamlab.ui.lab.numbers import number, superscript
from occamlab.ui.lab.scene import Axis, Figure, Readout, Scene, Table
from occamlab.ui.lab.text import Texts

_UNIT_SIZES = 1e-2, 1e9


def scene(p: Fitting, t: Texts) -> Scene:
    if empty := empty_sheet(p, t):
        return empty
    source = source_of(p)
    found, shown = analyse(source), p.reveal >= Step.FIT
    theta = found.coefficients[p.degree, : p.degree + 1]
    largest = float(np.abs(theta).max())
    listed = theta if shown else theta[:0]
    rows = [
        ["x" + superscript(power), number(value, 6) if np.isfinite(value) else t("note.too_large")]
        for power, value in enumerate(listed.tolist())
    ]
    table = Table(title=t("chart.values"), header=[t("term"), "θ"], rows=rows, width=0.45)
    whole = fit_scene(found, p, t, [_figure(listed, _size_range(source), t), table])
    readouts = {
        **whole.readouts,
        "best_degree": replace(whole.readouts["best_degree"], hidden=True),
        "largest_coefficient": Readout(
            largest if np.isfinite(largest) else None,
            note="" if np.isfinite(largest) else t("note.too_large"),
            role="penalty",
            covered=not shown,
        ),
    }
    return replace(whole, readouts=readouts)


def _size_range(source: Source) -> tuple[float, float]:
    """One axis for every degree, and for the sample before its hand edits."""
    if source.dataset not in ("textbook", "own"):
        return _UNIT_SIZES
    sizes = np.abs(analyse(replace(source, edits=())).coefficients)
    sizes = sizes[sizes > 0].clip(1e-150, 1e150)
    return (float(sizes.min()) / 10, float(sizes.max()) * 10) if len(sizes) else _UNIT_SIZES


def _figure(theta: Floats, size_range: tuple[float, float], t: Texts) -> Figure:
    low, high = size_range
    powers, tops = np.arange(len(theta)), np.abs(theta).clip(low, high)
    traces = [
        charts.boxes(
            powers[kept] - 0.4, powers[kept] + 0.4, low, tops[kept], role, outline="penalty", name=name
        )
        for kept, role, name in [(theta > 0, "penalty", "θ > 0"), (theta < 0, "penalty/0.15", "θ < 0")]
    ]
    return Figure(
        title=t("chart.sizes"),
        alt=t("alt.sizes", largest=float(np.abs(theta).max(initial=0))),
        x=Axis(t("axis.power"), -0.7, MAX_DEGREE + 0.7),
        y=Axis(t("axis.size"), low, high, log=True),
        traces=traces,
        width=0.85,
    )
