"""One added point drags the line of each regression loss by a different amount."""

from dataclasses import replace

import numpy as np

from core import linear_fit
from core.arrays import Floats
from pages.curve_chart import MOST_GRIPS, edit_buttons, sample_figure, sample_notices
from pages.curve_data import Source, source_of
from pages.line_data import Scaled, Units, empty_scene, line_controls, scaled_sample
from pages.losses.prices import TOLERANCE
from pages.losses.style import OF_RESIDUAL, curve, role
from ui import charts
from ui.cache import memo
from ui.controls import Number
from ui.lab import View
from ui.numbers import latex
from ui.scene import Axis, Drag, Figure, Formula, Handle, Readout, Scene
from ui.settings import Settings
from ui.text import Texts

FURTHEST = 5


@memo
def lines(source: Source, tolerance: float, outlier: tuple[float, float] | None) -> Floats:
    """A row (w, b) for each loss of `OF_RESIDUAL`, in scaled units."""
    data = scaled_sample(source)
    x, y = (
        (data.x, data.y)
        if outlier is None
        else (np.append(data.x, outlier[0]), np.append(data.y, outlier[1]))
    )
    return np.array(
        [
            linear_fit.most_within(x, y, tolerance),
            linear_fit.regression(x, y, "absolute"),
            linear_fit.regression(x, y, "squared"),
        ]
    )


def shifts(source: Source, tolerance: float, x: float, y: float) -> Floats:
    """How far the outlier moves each line, at its own x and in scaled units."""
    moved = (lines(source, tolerance, (x, y)) - lines(source, tolerance, None)) @ [x, 1]
    return moved.round(10) + 0.0


@memo
def influence(source: Source, tolerance: float, x: float) -> tuple[Floats, Floats]:
    """Heights of the outlier, fewer for a long table, and the shifts at each."""
    heights = np.linspace(-FURTHEST, FURTHEST, 21 if len(scaled_sample(source).x) <= MOST_GRIPS else 5)
    return heights, np.array([shifts(source, tolerance, x, height) for height in heights.tolist()])


def chart_units(data: Scaled) -> Units:
    """`outlier_x` runs from −1 at the left of the chart to 1 at the right."""
    low, high = data.sample.x_range
    return Units((low + high) / 2, (high - low) / 2.1)


def fit_chart(p: Settings, data: Scaled, fits: Floats, t: Texts) -> Figure:
    across, up = chart_units(data), data.y_units
    x, y = float(across.own(p.outlier_x)), float(up.own(p.outlier_y))
    low, high = up.own(np.array([-1.08, 1.08]) * FURTHEST)
    heights = min(low, data.sample.y_range[0]), max(high, data.sample.y_range[1])
    drags = Drag("outlier_x", across.origin, across.size), Drag("outlier_y", up.origin, up.size)
    return sample_figure(
        replace(data.sample, y_range=heights),
        t,
        title=t("outlier.title"),
        alt=t("outlier.alt", x=x, y=y),
        truth=False,
        curves=[curve(name, *data.own_line(theta), t) for name, theta in zip(OF_RESIDUAL, fits, strict=True)],
        handles=[Handle(x, y, t("outlier.handle"), role="bad", drag_x=drags[0], drag_y=drags[1])],
        width=1.25,
    )


def influence_chart(
    p: Settings, data: Scaled, heights: Floats, moved: Floats, here: Floats, t: Texts
) -> Figure:
    """The present height is spliced in, so that each marker lies on its curve."""
    up, at = data.y_units, np.searchsorted(heights, p.outlier_y)
    heights, moved = up.own(np.insert(heights, at, p.outlier_y)), np.insert(moved, at, here, axis=0) * up.size
    return Figure(
        title=t("outlier.influence_title"),
        alt=t("outlier.influence_alt"),
        x=Axis(t("outlier.height_axis"), *up.own(np.array([-1.04, 1.04]) * FURTHEST)),
        y=Axis(t("outlier.shift_axis"), -1.2 * up.size, 1.2 * up.size),
        traces=[
            *(curve(name, heights, moved[:, i], t, named=False) for i, name in enumerate(OF_RESIDUAL)),
            charts.vertical(heights[at], "bad", dash="solid", width=1.5),
            charts.points([heights[at]] * 3, moved[at], [role(name) for name in OF_RESIDUAL], size=13),
        ],
    )


def scene(p: Settings, t: Texts) -> Scene:
    source = source_of(p)
    data = scaled_sample(source)
    if not len(data.x):
        return empty_scene(data.sample, p, t)
    x, size = float(data.x_units.scaled(chart_units(data).own(p.outlier_x))), data.y_units.size
    fits, here = lines(source, p.tolerance, (x, p.outlier_y)), shifts(source, p.tolerance, x, p.outlier_y)
    moved = dict(zip(OF_RESIDUAL, (here * size).tolist(), strict=True))
    miss = float(p.outlier_y - fits[-1] @ [x, 1]) * size
    sizes = {name: abs(shift) for name, shift in moved.items()}
    dragged = abs(miss) > size and sizes["squared"] > max(sizes["absolute"], sizes["thresholded"])
    notices = [*sample_notices(data.sample, t), *[t("outlier.standardised")] * data.is_standardised]
    if len(data.x) >= linear_fit.MOST_EXACT_POINTS:
        notices.append(t("outlier.searched", limit=linear_fit.MOST_EXACT_POINTS))
    return Scene(
        panels=[
            fit_chart(p, data, fits, t),
            influence_chart(p, data, *influence(source, p.tolerance, x), here, t),
        ],
        readouts={
            f"shift_{name}": Readout(
                moved[name],
                label=t("outlier.shift", loss=t(f"loss.{name}")),
                note=data.equation(theta),
                role=role(name),
                lights=[name],
            )
            for name, theta in zip(OF_RESIDUAL, fits, strict=True)
        },
        formulas=[
            Formula(
                rf"|L'(r)| = 2|r| = 2\times {latex(abs(miss))} = {latex(2 * abs(miss))}", t("loss.squared")
            ),
            Formula(r"|L'(r)| \le 1", t("loss.absolute")),
            Formula("L'(r) = 0", t("loss.thresholded")),
        ],
        verdict=t("outlier.verdict.dragged" if dragged else "outlier.verdict.mixed", **sizes),
        notices=notices,
        buttons=edit_buttons(p.points, t),
    )


VIEW = View(
    id="outlier",
    controls=[
        Number("outlier_y", -4.5, -FURTHEST, FURTHEST, 0.1),
        Number("outlier_x", 0.95, -1, 1, 0.05),
        TOLERANCE,
        *line_controls(),
    ],
    lead="outlier_y",
    scene=scene,
)
