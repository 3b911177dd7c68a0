"""The threshold, its confusion matrix and its point on both curves, moving together."""

import numpy as np

from occamlab.pages.shared import outcomes
from occamlab.pages.threshold import curves, histogram, moment
from occamlab.pages.threshold.goals import Aiming
from occamlab.pages.threshold.moment import Moment
from occamlab.pages.threshold.source import class_names
from occamlab.ui.lab import charts
from occamlab.ui.lab.numbers import latex
from occamlab.ui.lab.scene import Figure, Formula, Readout, Scene, Stack
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.views import View


def pr_chart(m: Moment, t: Texts) -> Figure:
    even = np.array([m.ranking.break_even], dtype=float)
    behind = [
        charts.line([0, 1], [0, 1], "muted", dash="dot", width=1.5),
        charts.points(even, even, "rival", symbol="diamond-open", size=15, name=t("pr.even"), tags=("even",)),
        charts.labels(0.27, 0.23, "P = R", "muted", position="bottom right"),
    ]
    return curves.precision_recall(m, t, behind)


def roc_chart(m: Moment, t: Texts) -> Figure:
    drawn = curves.curves_of(m.source)
    x, y = (drawn.false_positive_rate, drawn.recall) if m.ranking.auc is not None else (np.empty(0),) * 2
    behind = [
        charts.polygon(np.append(x, 1), np.append(y, 0), "muted/0.15", tags=("auc",)),
        charts.line([0, 1], [0, 1], "muted", dash="dot", width=1.5),
        charts.labels(0.52, 0.48, t("roc.chance"), "muted", position="bottom right"),
    ]
    return curves.roc(m, t, behind)


def ranking_readouts(m: Moment, t: Texts) -> dict[str, Readout]:
    r, bells = m.ranking, m.source.bells
    if r.auc is None:
        auc_note = t("undefined.auc")
    else:
        auc_note = t("note.true_auc", auc=bells.auc) if bells and not m.source.rounded else ""
    if r.break_even is None:
        even_note = t("outcome.undefined.recall")
    else:
        even_note = "" if r.break_even_cut else t("note.inside_tie")
    return {
        "auc": Readout(r.auc, note=auc_note, lights=("auc",)),
        "break_even": Readout(r.break_even, note=even_note, role="rival", lights=("even",)),
        "average_precision": Readout(r.average_precision, hidden=True),
    }


def formula(m: Moment, t: Texts) -> Formula:
    r = m.ranking
    pieces = [r"\mathrm{AUC}=\Pr(s^+>s^-)+\frac{1}{2}\Pr(s^+=s^-)"]
    if r.auc is not None:
        in_order = round(r.auc * r.positives * r.negatives - r.tied_pairs / 2)
        pairs = rf"{latex(r.positives)}\times{latex(r.negatives)}"
        pieces += [rf"=\frac{{{latex(in_order)}+{latex(r.tied_pairs)}/2}}{{{pairs}}}", f"={latex(r.auc)}"]
    return Formula(pieces, lights=("auc",))


def verdict(m: Moment, t: Texts) -> str:
    c = m.counts
    key = "nothing" if not c.tp + c.fp else "everything" if not c.fn + c.tn else "tradeoff"
    numbers = {"positives": c.positives, "precision": c.precision, "auc": m.ranking.auc, **vars(c)}
    return moment.one_class(m, t) or t(f"verdict.{key}", **numbers)


def scene(p: Aiming, t: Texts) -> Scene:
    m = moment.moment_of(p)
    matrix = outcomes.matrix(m.counts, class_names(m.source, t), t, title="", editable=False)
    return Scene(
        panels=[
            Stack(panels=[histogram.figure(m, t, y_axis=False), matrix], width=1.25),
            pr_chart(m, t),
            roc_chart(m, t),
        ],
        readouts={
            **{
                name: outcomes.share(name, m.counts, t)
                for name in ("precision", "recall", "false_positive_rate")
            },
            **ranking_readouts(m, t),
            "best_threshold": moment.best_threshold(m, t),
            **moment.count_readouts(m, t),
        },
        formulas=[formula(m, t)],
        verdict=verdict(m, t),
        tone="warning" if m.ranking.auc is None else "neutral",
        notices=moment.notices(m, t),
        buttons=moment.buttons(m, t),
        data=lambda: moment.rows(m),
    )


VIEW = View(id="tradeoff", settings=Aiming, lead="threshold", scene=scene, code=moment.code)
