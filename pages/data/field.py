"""The melon field as a chart, shared by the views that learn from melons."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from core import melons
from core.arrays import Floats
from ui import charts
from ui.scene import Axis, Role, Trace
from ui.text import Texts

GOOD_OR_NOT = (0, 0, 1)  # the class of each grade
CLASS_STYLE = (("negative", "square"), ("positive", "circle"))

_DENSITIES = np.linspace(melons.LOW[0], melons.HIGH[0], 40)


def axes(t: Texts) -> dict[str, Axis]:
    return {
        "x": Axis(t("density_axis"), melons.LOW[0], melons.HIGH[0], format=".2f"),
        "y": Axis(t("sugar_axis"), melons.LOW[1], melons.HIGH[1]),
    }


def is_good(taste: Floats) -> Floats:
    return (melons.grade(taste) == melons.GOOD) * 1.0


def leaves(
    h: melons.Hypothesis, chosen: Sequence[bool], role: Role, **common: Unpack[charts.Common]
) -> Trace:
    """Some of a tree's leaves, shaded."""
    low, high = h.low[chosen], h.high[chosen]
    return charts.boxes(low[:, 0], high[:, 0], low[:, 1], high[:, 1], role, outline="model/0.5", **common)


def regions(h: melons.Hypothesis, roles: Sequence[Role], **common: Unpack[charts.Common]) -> list[Trace]:
    """The leaves, each in the colour of the class that it predicts."""
    return [leaves(h, (h.says == k).tolist(), f"{role}/0.16", **common) for k, role in enumerate(roles)]


def true_boundary(cuts: Sequence[float], **common: Unpack[charts.Common]) -> Trace:
    """Where the true function crosses these tastes."""
    sugar = [np.append(melons.true_boundary(_DENSITIES, cut), np.nan) for cut in cuts]
    return charts.line(
        np.tile(np.append(_DENSITIES, np.nan), len(cuts)), np.ravel(sugar), "truth", dash="dash", **common
    )


def by_class(
    x: Floats, y: Floats, styles: Sequence[tuple[Role, str]], names: Sequence[str], size: float
) -> list[Trace]:
    return [
        charts.points(x[y == k, 0], x[y == k, 1], role, symbol=symbol, size=size, name=name)
        for k, ((role, symbol), name) in enumerate(zip(styles, names, strict=True))
    ]
