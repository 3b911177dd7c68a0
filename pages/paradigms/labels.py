"""The same points with all of their labels, a few, or none."""

from dataclasses import dataclass

import numpy as np

from core import paradigms
from core.arrays import Floats
from core.paradigms import Points
from pages.paradigms import plane
from pages.paradigms.plane import COUNT
from ui import charts
from ui.cache import memo
from ui.controls import Number
from ui.lab import View
from ui.numbers import latex, percent
from ui.scene import Axis, Figure, Formula, Readout, Scene, Trace
from ui.settings import Settings
from ui.text import Texts

PERCENTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100)
TEST_POINTS = 500
CLEAR_LEAD = 0.03
GRID_X, GRID_Y = (np.linspace(-r, r, n) for r, n in zip(plane.REACH, (54, 44), strict=True))
NO_LINE = charts.line([], [], "model")
NO_CENTRES = plane.centres(np.empty((0, 2)))


@dataclass(frozen=True)
class Queries:
    """Places to be classified, and how each relates to the training points."""

    distances: Floats
    weights: Floats


@dataclass(frozen=True)
class Study:
    """All that does not depend on how many labels are given."""

    points: Points
    test: Points
    influences: Floats
    at_test: Queries
    at_grid: Queries

    def scores(self, queries: Queries, labelled: int) -> tuple[Floats, Floats]:
        """Those of the classifier on the labelled points alone, and of label spreading."""
        given = self.points.labels[:labelled]
        spread = queries.weights @ paradigms.spread(self.influences, given)
        return paradigms.nearest_neighbour(queries.distances, given), spread

    def accuracies(self, labelled: int) -> list[float]:
        return [paradigms.accuracy(each, self.test.labels) for each in self.scores(self.at_test, labelled)]


@memo
def study_of(shape: str, noise: float, seed: int, width: float) -> tuple[Study, Floats]:
    """The study, and both accuracies at each share of labels above 0."""
    points, test = plane.drawn(shape, noise, seed), paradigms.draw(shape, TEST_POINTS, noise, seed, "test")

    def queries(x: Floats) -> Queries:
        distances = paradigms.squared_distances(x, points.x)
        return Queries(distances, paradigms.neighbour_weights(distances, width))

    grid = np.stack(np.meshgrid(GRID_X, GRID_Y), axis=-1).reshape(-1, 2)
    study = Study(points, test, paradigms.influence(points.x, width), queries(test.x), queries(grid))
    return study, np.array([study.accuracies(share * COUNT // 100) for share in PERCENTS[1:]])


def regions(scores: Floats, sharpness: float) -> Trace:
    """Each class's territory. The scores are squashed, so that a coarse grid still gives a clean border."""
    z = np.tanh(sharpness * scores).reshape(len(GRID_Y), -1).round(2)
    roles = ["negative/0.25", "paper/0.25", "positive/0.25"]
    return charts.heatmap(GRID_X, GRID_Y, z, roles, low=-1, high=1, smooth=True)


def learning_curves(t: Texts, curves: Floats, share: int, now: list[float]) -> Figure:
    return Figure(
        title=t("labels.curves"),
        alt=t("labels.curves_alt", alone=percent(curves[0, 0]), spreading=percent(curves[0, 1])),
        x=Axis(t("labels.axis"), 0.85, 118, log=True, ticks={s: f"{s}%" for s in (1, 10, 100)}),
        y=Axis("", 0.38, 1.03, format=".0%"),
        traces=[
            charts.vertical([share] if share else [], "muted"),
            charts.line(PERCENTS[1:], curves[:, 0], "rival", dash="dash", name=t("labels.alone")),
            charts.line(PERCENTS[1:], curves[:, 1], "model", name=t("labels.spreading")),
            charts.points([share] * len(now), now, ["rival", "model"], size=13),
        ],
        width=0.95,
    )


def panel(title: str, alt: str, field: Trace, marks: list[Trace], *found: Trace) -> Figure:
    """Labels or none, a panel has the same kinds of traces: a field, strokes, a line, points and centres."""
    strokes, line, centres = found or (NO_LINE, NO_LINE, NO_CENTRES)
    return plane.plane(title, alt, [field, strokes, line, *marks, centres])


def without_labels(p: Settings, t: Texts, points: Points, curves: Floats) -> Scene:
    clusters, angle = plane.clustered(p.shape, p.noise, p.seed, 2), paradigms.principal_angle(points.x)
    kept = float(paradigms.variance_kept(points.x, np.array(angle)))
    purity = paradigms.purity(clusters.members, points.labels)
    blank = regions(np.zeros(len(GRID_X) * len(GRID_Y)), 1)
    marks = plane.marks(points, 0, t)
    grouped = (plane.spokes(points, clusters), NO_LINE, plane.centres(clusters.centres))
    projected = (plane.drops(points, angle), plane.axis_line(points, angle), NO_CENTRES)
    return Scene(
        panels=[
            panel(t("labels.k_means"), t("clusters.alt", k=2), blank, marks, *grouped),
            panel(t("labels.pca"), t("projection.alt", angle=round(angle)), blank, marks, *projected),
            learning_curves(t, curves, 0, []),
        ],
        readouts={
            "labelled": Readout(0, note=t("labels.unsupervised")),
            "purity": Readout(purity, shown=percent(purity), role="truth"),
            "variance_kept": Readout(kept, shown=percent(kept), role="model"),
        },
        formulas=[Formula(rf"E=\sum_i\|x_i-\mu_{{c(i)}}\|^2={latex(clusters.inertia)}")],
        verdict=t("labels.none", purity=percent(purity), kept=percent(kept)),
        data=lambda: plane.columns(points, cluster=clusters.members),
    )


def scene(p: Settings, t: Texts) -> Scene:
    study, curves = study_of(p.shape, p.noise, p.seed, p.width)
    labelled = p.percent * COUNT // 100
    if not labelled:
        return without_labels(p, t, study.points, curves)
    alone, spreading = now = study.accuracies(labelled)
    facts = {"labelled": labelled, "rest": COUNT - labelled, "alone": alone, "spreading": spreading}
    lead = spreading - alone
    outcome = (
        "all"
        if labelled == COUNT
        else "level"
        if abs(lead) < CLEAR_LEAD
        else "helps"
        if lead > 0
        else "hurts"
    )
    marks = plane.marks(study.points, labelled, t)
    alone_scores, spread_scores = study.scores(study.at_grid, labelled)
    return Scene(
        panels=[
            panel(t("labels.left"), t("labels.alt", accuracy=alone), regions(alone_scores, 8), marks),
            panel(t("labels.right"), t("labels.alt", accuracy=spreading), regions(spread_scores, 8), marks),
            learning_curves(t, curves, p.percent, now),
        ],
        readouts={
            "labelled": Readout(labelled, note=t("labels.supervised" if outcome == "all" else "labels.semi")),
            "accuracy_alone": Readout(alone, shown=percent(alone), role="rival", note=t("labels.tested")),
            "accuracy_spreading": Readout(
                spreading, shown=percent(spreading), role="model", note=t("labels.tested")
            ),
        },
        formulas=[
            Formula(
                [
                    rf"F\leftarrow{paradigms.SPREADING}\,SF+{1 - paradigms.SPREADING:.2f}\,Y,",
                    rf"\quad W_{{ij}}=\exp(-\|x_i-x_j\|^2/(2\cdot{p.width:g}^2))",
                ],
                label=t("labels.spreading"),
            )
        ],
        verdict=t(f"labels.{outcome}", **facts),
        tone="good" if outcome == "helps" else "warning" if outcome == "hurts" else "neutral",
        data=lambda: plane.columns(study.points, labelled=(np.arange(COUNT) < labelled).astype(int)),
    )


VIEW = View(
    id="labels",
    controls=[
        plane.SHAPE,
        Number("percent", 2, 0, 100, stops=PERCENTS),
        Number("width", 0.1, 0.04, 0.6, 0.01),
        *plane.CHANCE,
    ],
    lead="percent",
    scene=scene,
)
