"""The cross-validated paired t-test, plain and corrected for the overlap of training sets."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from occamlab.core import comparison
from occamlab.core.arrays import Floats
from occamlab.core.comparison import TResult, contest
from occamlab.pages.compare import inputs, null_chart, reporting
from occamlab.pages.compare.null_chart import Mark
from occamlab.pages.shared.axis_ends import round_up
from occamlab.pages.shared.columns import column_at, column_choice
from occamlab.ui.lab import charts
from occamlab.ui.lab.markup import script
from occamlab.ui.lab.numbers import latex, percent
from occamlab.ui.lab.scene import Axis, Cell, Figure, Readout, Scene, Table, Trace
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.untyped import Grid, Number, Settings, View

MOST_FOLDS = 20
FOLDS_AN_EFFORT = 10
ERRORS_A = (0.12, 0.15, 0.11, 0.14, 0.13, 0.16, 0.1, 0.15, 0.12, 0.14)
ERRORS_B = (0.1, 0.14, 0.12, 0.11, 0.12, 0.13, 0.1, 0.12, 0.12, 0.12)


@dataclass(frozen=True, eq=False)
class Scores:
    """Two learners' scores on the same folds. `progress` is the share of the folds that are ready."""

    a: Floats
    b: Floats
    progress: float = 1


def own_columns(p: Settings) -> tuple[str, str]:
    table = inputs.own_table(p)
    return column_at(table, p.column_a).name, column_at(table, p.column_b).name


def scores_of(p: Settings) -> Scores:
    if inputs.real(p):
        repeats = min(p.repeats, (p.effort + 1) * max(FOLDS_AN_EFFORT // p.k, 1))
        pair = (p.learner_a, p.learner_b)
        a, b = (contest.fold_errors(p.dataset, name, p.k, repeats, p.seed).ravel() for name in pair)
        return Scores(a, b, repeats / p.repeats)
    a, b = inputs.own_table(p).numbers(*own_columns(p)).arrays if inputs.own(p) else np.array(p.folds).T
    return Scores(a, b)


def fold_count(p: Settings) -> int:
    if inputs.real(p):
        return int(p.k * p.repeats)
    return inputs.complete_rows(p, own_columns) if inputs.own(p) else len(p.folds)


def usual_k(p: Settings) -> int:
    """A short table is taken as one run, and a long one as repeats of ten folds."""
    rows = len((p.results or ()) if inputs.own(p) else p.folds)
    return rows if not inputs.real(p) and 2 <= rows <= MOST_FOLDS else 10


def table(p: Settings, t: Texts) -> Table:
    def row(i: int) -> list[Cell]:
        scores = [
            Cell(label=f"{t('paired.fold')} {i + 1}, {name}", edit=f"folds.{i}.{j}", faded=i >= p.used)
            for j, name in enumerate("AB")
        ]
        return [Cell(str(i + 1), header=True), *scores]

    header = [Cell(t("paired.fold")), Cell("A", role="model"), Cell("B", role="rival")]
    return Table(title=t("paired.table"), header=header, rows=list(map(row, range(len(p.folds)))), width=0.55)


def differences_chart(
    p: Settings, t: Texts, differences: Floats, names: tuple[str, str], plain: TResult, corrected: TResult
) -> Figure:
    count, reach = fold_count(p), 1.05 * round_up(1.2 * float(np.abs(differences).max()) or 1)
    folds = np.arange(1, len(differences) + 1)
    size = 11 if count <= 30 else 7

    def interval(result: TResult, x: float, role: str, test: str) -> Trace:
        low, high = result.interval(p.alpha) or (np.nan, np.nan)
        name = t(f"paired.{test}_interval", level=percent(1 - p.alpha))
        return charts.segments(x, low, x, high, role, width=7, name=name)

    stride = math.ceil(round_up(count / 5))
    ticks = {float(fold): str(fold) for fold in range(stride, count + 1, stride)}
    return Figure(
        title=t("paired.chart"),
        alt=t("paired.alt", used=p.used, mean=plain.estimate),
        x=Axis(t("paired.fold"), 0.3, 1.26 * count + 0.5, ticks=ticks),
        y=Axis(" − ".join(names), -reach, reach),
        traces=[
            charts.horizontal(0, "muted", dash="solid", width=1),
            charts.dots(folds[p.used :], differences[p.used :], "faint", size=size),
            charts.dots(folds[: p.used], differences[: p.used], "validation", size=size),
            charts.horizontal(plain.estimate, "validation"),
            charts.labels(1.26 * count + 0.5, plain.estimate, "μ", "validation", position="top left"),
            interval(plain, 1.09 * count + 0.5, "ink", "plain"),
            interval(corrected, 1.17 * count + 0.5, "test", "corrected"),
        ],
    )


def verdict(p: Settings, t: Texts, winner: str, plain: TResult, corrected: TResult) -> str:
    if plain.p_value is None or corrected.p_value is None:
        return t("paired.constant", mean=plain.estimate)
    if plain.rejects(p.alpha) and not corrected.rejects(p.alpha):
        return t("paired.overlap")
    return t("paired.corrected") + reporting.conclusion(corrected.p_value, p.alpha, winner, t)


def scene(p: Settings, t: Texts) -> Scene:
    scores = scores_of(p)
    a, b = scores.a[: p.used], scores.b[: p.used]
    p = p.but(used=len(a))  # fewer while real learners are still being fitted
    plain, corrected = (comparison.paired_t(a, b, ratio) for ratio in (0, 1 / (p.k - 1)))
    names, notices = inputs.names(p, t), []
    if inputs.own(p):
        names = own_columns(p)
        notices = inputs.own_table(p).numbers(*names).notices(t)
    winner = names[(plain.estimate > 0) != inputs.higher_is_better(p)]
    marks = [Mark(t("test.plain"), plain.statistic, "ink"), Mark(t("test.corrected"), corrected.statistic)]
    variance = latex(plain.variance)
    return Scene(
        panels=[
            *([table(p, t)] if inputs.typed(p) else []),
            differences_chart(p, t, scores.a - scores.b, names, plain, corrected),
            null_chart.student(plain, p.alpha, len(a) - 1, marks, t),
        ],
        readouts={
            "mean_difference": Readout(plain.estimate, role="validation"),
            **reporting.t_readouts({"plain": (plain, "ink"), "corrected": (corrected, "test")}, p.alpha, t),
        },
        formulas=[
            reporting.t_formula(
                r"\frac{\mu}{\sqrt{\sigma^2/J}}", f"{variance}/{len(a)}", plain, t("test.plain")
            ),
            reporting.t_formula(
                r"\frac{\mu}{\sqrt{(1/J+1/(k-1))\,\sigma^2}}",
                rf"(1/{len(a)}+1/{p.k - 1})\cdot{variance}",
                corrected,
                t("test.corrected"),
            ),
        ],
        verdict=verdict(p, t, winner, plain, corrected),
        tone="good" if corrected.rejects(p.alpha) else "warning" if plain.rejects(p.alpha) else "neutral",
        notices=notices,
        data=lambda: {"fold": np.arange(1, len(a) + 1), "a": a, "b": b, "difference": a - b},
        progress=scores.progress,
    )


def score_choice(name: str, place: int) -> Any:
    return column_choice(
        name, "results", among=inputs.score_columns, default=lambda table: inputs.score_columns(table)[place]
    )


def code(p: Settings) -> str:
    if inputs.real(p):
        return script("compare_paired", p=p)
    scores = scores_of(p)
    return script("compare_paired", p=p, a=scores.a.tolist(), b=scores.b.tolist())


VIEW = View(
    id="paired",
    controls=[
        *inputs.file_controls("used", ("column_a", "column_b")),
        score_choice("column_a", 0),
        score_choice("column_b", -1),
        *inputs.BOTH_LEARNERS,
        Grid(
            "folds",
            tuple(zip(ERRORS_A, ERRORS_B, strict=True)),
            step=0.01,
            place="sheet",
            when=inputs.typed,
            rows=(2, 100),
            columns=(2, 2),
        ),
        Number("k", usual_k, 2, MOST_FOLDS, place="sheet", resets=("used",)),
        Number("repeats", 5, 1, 10, place="sheet", when=inputs.real, resets=("used",)),
        inputs.rows_in_use("used", fold_count),
        inputs.ALPHA,
        inputs.SEED,
    ],
    lead="used",
    scene=scene,
    code=code,
)
