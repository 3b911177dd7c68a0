"""The P–R and ROC charts, with the threshold's point on each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.metrics import Confusion
from occamlab.pages.shared.outcomes import unit_axis
from occamlab.pages.threshold.moment import Moment
from occamlab.pages.threshold.source import Source, scored_of
from occamlab.ui.lab import charts
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.scene import Figure, Trace
from occamlab.ui.lab.text import Texts

MOST_CORNERS = 400
MOST_MARKED = 40


@dataclass(frozen=True, kw_only=True, eq=False)
class Curves:
    """NaN where a class is missing."""

    precision: Floats
    recall: Floats
    false_positive_rate: Floats


@memo
def curves_of(source: Source) -> Curves:
    """Both curves by the number accepted, so that P–R bends across a tie: a straight line would be wrong."""
    ranking = scored_of(source).ranking
    reachable = (ranking.tp + ranking.fp)[1:]
    n = reachable[-1]
    evenly = np.linspace(1, n, MOST_CORNERS // 2).round()
    # Precision changes fastest among the first few accepted.
    corners = reachable if len(reachable) <= MOST_CORNERS else np.geomspace(1, n, MOST_CORNERS // 2).round()
    accepted = np.unique([1e-9, *evenly, *corners])
    hits = ranking.hits_among_top(accepted)
    return Curves(
        precision=hits / accepted,
        recall=hits / (ranking.positives or np.nan),
        false_positive_rate=(accepted - hits) / (ranking.negatives or np.nan),
    )


def _reachable(curve: tuple[Floats, Floats] | None) -> Trace:
    """The points of a curve that a threshold can reach, if they are few."""
    x, y = curve if curve and len(curve[0]) <= MOST_MARKED else (np.empty(0), np.empty(0))
    return charts.points(x, y, "muted", size=8)


def _points(m: Moment, x: str, y: str, t: Texts) -> list[Trace]:
    """The best threshold and the present one, at two scores of `Confusion`."""

    def place(counts: Confusion | None) -> Floats:
        return np.array([getattr(counts, x, None), getattr(counts, y, None)], dtype=float)

    best = place(m.ranking.confusion(m.best.cut) if m.best else None)
    now, name = place(m.counts), t("best.cost" if m.goal.by_cost else "best.f_beta")
    return [
        charts.points(best[0], best[1], "good", symbol="star", size=17, name=name),
        charts.points(now[0], now[1], "ink", size=16),
    ]


def precision_recall(m: Moment, t: Texts, behind: Sequence[Trace]) -> Figure:
    curves = curves_of(m.source)
    return Figure(
        title=t("pr.title"),
        alt=t("pr.alt", tp=m.counts.tp, called=m.counts.tp + m.counts.fp, positives=m.counts.positives),
        x=unit_axis(t("outcome.recall")),
        y=unit_axis(t("outcome.precision")),
        traces=[
            *behind,
            charts.line(curves.recall, curves.precision, "muted", width=2.5),
            _reachable(m.ranking.recall_precision),
            *_points(m, "recall", "precision", t),
        ],
        square=True,
    )


def roc(m: Moment, t: Texts, behind: Sequence[Trace]) -> Figure:
    curves = curves_of(m.source)
    return Figure(
        title=t("roc.title"),
        alt=t("roc.alt", positives=m.counts.positives, negatives=m.counts.negatives, **vars(m.counts)),
        x=unit_axis(t("outcome.false_positive_rate")),
        y=unit_axis(t("roc.y")),
        traces=[
            *behind,
            charts.line(curves.false_positive_rate, curves.recall, "muted", width=2.5),
            _reachable(m.ranking.roc),
            *_points(m, "false_positive_rate", "recall", t),
        ],
        square=True,
    )
