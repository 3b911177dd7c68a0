"""A matrix's norms are the vector norms of its singular values."""

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.regularization import norms
from occamlab.ui.lab import charts
from occamlab.ui.lab.array_controls import Grid
from occamlab.ui.lab.controls import Number
from occamlab.ui.lab.numbers import latex, number
from occamlab.ui.lab.scene import Axis, Cell, Figure, Formula, Readout, Scene, Table
from occamlab.ui.lab.settings import Settings
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.views import View

_SUBSCRIPTS = "₁₂₃₄₅"
_USUAL_HEIGHT = 10.0


class Shrinking(Settings):
    shrink = Number(0.0, 0, 1e4, stops=tuple(k / 10 for k in range(101)))
    matrix = Grid(
        ((4.0, 3.0, 1.0), (3.0, 4.0, 0.0), (1.0, -1.0, 3.0)),
        -1000,
        1000,
        0.1,
        place="sheet",
        rows=(1, len(_SUBSCRIPTS)),
        columns=(1, len(_SUBSCRIPTS)),
    )


def scene(p: Shrinking, t: Texts) -> Scene:
    _, given = norms.shrink(p.matrix)
    shrunk, spectrum = norms.shrink(p.matrix, p.shrink)
    # What is left of a cancelled entry is rounding.
    shrunk = np.where(np.abs(shrunk) > 1e-12 * given.spectral, shrunk, 0)
    editable = [[Cell(edit=f"matrix.{i}.{j}") for j in range(len(row))] for i, row in enumerate(p.matrix)]
    result = [
        [Cell(number(value), role="model", shade=0.1, faded=value == 0) for value in row] for row in shrunk
    ]
    kind = "zero" if not spectrum.rank else "dropped" if spectrum.rank < given.rank else "ordered"
    kind = "rank_one" if kind == "ordered" and spectrum.rank == 1 else kind
    sizes = {"nuclear": spectrum.nuclear, "frobenius": spectrum.frobenius, "spectral": spectrum.spectral}
    terms = [latex(value) for value in spectrum.values]
    return Scene(
        panels=[
            Table(title=t("matrix.given"), rows=editable, large=True, width=1.1),
            _bars(given.values, spectrum.values, p.shrink, t),
            Table(title=t("matrix.result"), rows=result, large=True, width=0.7),
        ],
        readouts={
            "rank": Readout(spectrum.rank, note=t("note.rank")),
            **{name: Readout(size, role="model", note=t(f"note.{name}")) for name, size in sizes.items()},
        },
        formulas=[
            Formula(rf"\|B\|_* = {' + '.join(terms)} = {latex(spectrum.nuclear)}"),
            Formula(
                rf"\|B\|_F = \sqrt{{{' + '.join(f'{{{s}}}^2' for s in terms)}}} = {latex(spectrum.frobenius)}"
            ),
        ],
        verdict=t(f"matrix.{kind}", rank=spectrum.rank, before=given.rank, shrink=f"{p.shrink:g}", **sizes),
        data=lambda: {"singular_value": given.values, "shrunk": spectrum.values},
    )


def _bars(given: Floats, shrunk: Floats, shrink: float, t: Texts) -> Figure:
    # The axis doubles when it must, so it holds still through most of a drag.
    top = _USUAL_HEIGHT * 2 ** np.ceil(np.log2(max(1.1 * given[0] / _USUAL_HEIGHT, 1)))
    places = np.arange(len(given))
    return Figure(
        title=t("matrix.values"),
        alt=t("matrix.alt", values=", ".join(number(value) for value in shrunk)),
        x=Axis("", -0.6, len(given) - 0.4, ticks={int(i): "σ" + _SUBSCRIPTS[i] for i in places}),
        y=Axis("σ", 0, top),
        traces=[
            charts.bars(places, given - shrunk, "penalty/0.3", base=shrunk, name=t("matrix.removed")),
            charts.bars(places, shrunk, "model", name=t("matrix.left")),
            charts.labels(places, shrunk + 0.04 * top, [number(value) for value in shrunk]),
        ],
    )


VIEW = View(id="matrix", settings=Shrinking, lead="shrink", scene=scene)
