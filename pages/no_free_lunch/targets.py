"""Every learner on every target, averaged from the simplest target on."""

import numpy as np

from occamlab.core.arrays import Floats, Ints
from occamlab.core.hypotheses import no_free_lunch as nfl
from occamlab.ui.lab import charts
from occamlab.ui.lab.controls import Integer
from occamlab.ui.lab.numbers import latex
from occamlab.ui.lab.scene import Axis, Drag, Figure, Formula, Handle, Readout, Scene, Stack
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.views import View

from .contest import NAMES, PERVERSE, SPACES, TIE, Contest, lengths, results, target_count
from .display import error_bars, error_readouts, extremes, input_chips, learner_axis, learner_name


class Averaging(Contest):
    targets = Integer(target_count, 1, target_count, stops=(*range(1, 65), *range(68, 257, 4)))


def error_grid(p: Averaging, t: Texts, errors: Floats) -> Figure:
    """A row for each learner and a column for each target. Those not yet counted are veiled."""
    total = target_count(p)
    return Figure(
        title=t("grid.title"),
        alt=t("grid.alt", learners=len(NAMES), total=total),
        x=Axis(t("grid.axis"), 0.5, total + 0.5),
        y=learner_axis(t),
        traces=[
            charts.heatmap(
                np.arange(1, total + 1),
                np.arange(len(NAMES)),
                errors,
                ["faint", "bad"],
                low=0,
                high=1,
            ),
            charts.horizontal(np.arange(len(NAMES) + 1) - 0.5, "paper", dash="solid", width=6),
            charts.boxes(p.targets + 0.5, np.inf, -np.inf, np.inf, "paper/0.8"),
        ],
        handles=[
            Handle(
                p.targets + 0.5,
                0,
                t("control.targets.label"),
                shape="rule",
                role="ink",
                drag_x=Drag("targets", 0.5),
            )
        ],
    )


def truth_table_texts(p: Averaging, targets: Ints) -> list[str]:
    return [
        " ".join(map(str, row))
        for row in nfl.truth_tables(targets.tolist(), SPACES[p.space].size).astype(int)
    ]


def scene(p: Averaging, t: Texts) -> Scene:
    scored, total, chosen = results(p.space, p.train), target_count(p), NAMES.index(p.learner)
    order = np.argsort(lengths(p.space, "rules"), kind="stable")
    counted, errors = scored.mistakes[:, order[: p.targets]], scored.errors[:, order]
    means = counted.sum(axis=1) / (p.targets * scored.unseen)
    ahead = np.sign(counted[PERVERSE] - counted[chosen])
    case = "all" if p.targets == total else "level" if np.ptp(means) < TIE else "some"
    fraction = rf"\frac{{{counted[chosen].sum()}}}{{{p.targets} \times {scored.unseen}}}"
    return Scene(
        panels=[
            Stack(
                panels=[error_grid(p, t, errors), input_chips(p, t, int(order[p.targets - 1]), p.targets)],
                width=1.5,
            ),
            error_bars(p, t, means, t("bars.mean", count=p.targets)),
        ],
        readouts=error_readouts(p, t, means)
        | {
            "wins": Readout(int((ahead > 0).sum()), role="good"),
            "losses": Readout(int((ahead < 0).sum()), role="bad"),
        },
        formulas=[
            Formula(
                [
                    r"\frac{1}{|F|}\sum_{f \in F} E_{ote}(\mathfrak{L} \mid X, f)",
                    f"= {fraction}",
                    f"= {latex(means[chosen])}",
                ],
                learner_name(t, chosen),
            )
        ],
        verdict=t(f"verdict.{case}", count=p.targets, total=total, **extremes(t, means)),
        data=lambda: (
            {t("data.target"): truth_table_texts(p, order)}
            | {learner_name(t, i): row for i, row in enumerate(errors)}
        ),
    )


VIEW = View(id="targets", settings=Averaging, lead="targets", scene=scene)
