"""The prior tilts towards simple targets, and the learners part."""

from functools import partial

import numpy as np

from occamlab.core.arrays import Floats, Ints
from occamlab.core.hypotheses import no_free_lunch as nfl
from occamlab.core.hypotheses.concepts import TruthTable
from occamlab.pages.shared.truth_tile import tile
from occamlab.ui.lab import charts
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.controls import Choice, Number
from occamlab.ui.lab.numbers import latex, percent
from occamlab.ui.lab.scene import Axis, Chips, Figure, Formula, Handle, Readout, Scene, Stack
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.views import View

from .contest import NAMES, PERVERSE, SPACES, TIE, Contest, lengths, results
from .display import error_bars, error_readouts, extremes, input_chips, input_text, learner_name

TILTS = np.linspace(0, 1, 51)


class Tilting(Contest):
    language = Choice(options=tuple(nfl.LANGUAGES), place="stage")
    tilt = Number(0.6, 0, 1, 0.02)


@memo
def tilted_errors(space: str, train: int, language: str) -> Floats:
    """A row for each learner and a column for each of `TILTS`."""
    priors = np.array([nfl.prior(lengths(space, language), tilt) for tilt in TILTS])
    return results(space, train).errors @ priors.T


def fan_chart(p: Tilting, t: Texts, curves: Floats, errors: Floats) -> Figure:
    chosen, gaps = NAMES.index(p.learner), np.full((len(NAMES), 1), np.nan)
    return Figure(
        title=t("fan.title"),
        alt=t("fan.alt", **extremes(t, curves[:, -1])),
        x=Axis(t("control.tilt.label"), 0, 1),
        y=Axis(t("axis.error"), -0.03, 1.03, ticks={0: "0", 0.5: "½", 1: "1"}),
        traces=[
            charts.line(
                np.tile(np.append(TILTS, np.nan), len(NAMES)),
                np.hstack([curves, gaps]).ravel(),
                "muted/0.5",
                width=1.5,
            ),
            charts.line(TILTS, curves[PERVERSE], "rival", dash="dash", name=learner_name(t, PERVERSE)),
            charts.line(TILTS, curves[chosen], "model", name=learner_name(t, chosen)),
            charts.points([p.tilt] * 2, errors[[PERVERSE, chosen]], ["rival", "model"], size=13),
        ],
        handles=[Handle(p.tilt, 0.5, t("control.tilt.label"), shape="rule", role="ink", drag_x="tilt")],
    )


def target_tiles(p: Tilting, t: Texts, targets: Ints) -> Chips:
    tiles = [
        tile(TruthTable(SPACES[p.space], mask), partial(input_text, p, t), t) for mask in targets.tolist()
    ]
    return Chips(title=t("simplest", count=len(tiles)), cells=tiles, columns=min(len(tiles), 7))


def scene(p: Tilting, t: Texts) -> Scene:
    length, chosen = lengths(p.space, p.language), NAMES.index(p.learner)
    weights = nfl.prior(length, p.tilt)
    errors, curves = results(p.space, p.train).errors @ weights, tilted_errors(p.space, p.train, p.language)
    simplest = np.flatnonzero(length == 0)
    case = (
        "flat" if np.ptp(errors) < TIE else "reversed" if errors[PERVERSE] < errors.min() + TIE else "tilted"
    )
    return Scene(
        panels=[
            Stack(panels=[fan_chart(p, t, curves, errors), input_chips(p, t)], width=1.5),
            Stack(panels=[error_bars(p, t, errors, t("bars.expected")), target_tiles(p, t, simplest)]),
        ],
        readouts=error_readouts(p, t, errors)
        | {"simplest_weight": Readout(weights[simplest].sum(), shown=percent(weights[simplest].sum()))},
        formulas=[
            Formula(rf"P(f) \propto (1 - {p.tilt:.3g})^{{\ell(f)}}", t("formula.prior")),
            Formula(
                rf"\sum_f P(f)\,E_{{ote}}(\mathfrak{{L}} \mid X, f) = {latex(errors[chosen])}",
                learner_name(t, chosen),
            ),
        ],
        verdict=t(f"verdict.{case}", **extremes(t, errors)),
        data=lambda: (
            {t("control.tilt.label"): TILTS} | {learner_name(t, i): row for i, row in enumerate(curves)}
        ),
    )


VIEW = View(id="prior", settings=Tilting, lead="tilt", scene=scene)
