"""The cross-validated paired t-test, plain and corrected for the overlap of training sets."""

from dataclasses import dataclass

import numpy as np

from core import comparison, contest
from core.arrays import Floats
from core.comparison import TResult
from pages.compare import inputs, null_chart
from pages.compare.null_chart import Mark
from ui import charts
from ui.array_controls import Grid
from ui.controls import Choice, Number
from ui.lab import View
from ui.markup import script
from ui.numbers import latex
from ui.scene import Axis, Cell, Figure, Readout, Scene, Table, Trace
from ui.settings import Settings
from ui.text import Texts

ERRORS_A = (0.12, 0.15, 0.11, 0.14, 0.13, 0.16, 0.1, 0.15, 0.12, 0.14)
ERRORS_B = (0.1, 0.14, 0.12, 0.11, 0.12, 0.13, 0.1, 0.12, 0.12, 0.12)


@dataclass(frozen=True)
class Scores:
    a: Floats
    b: Floats


def picked_columns(p: Settings) -> list[str]:
    columns = inputs.score_columns(p)
    return [columns[int(choice) - 1] for choice in (p.column_a, p.column_b)] if columns[1:] else [*columns]


def scores_of(p: Settings) -> Scores:
    if inputs.real(p):
        pair = (p.learner_a, p.learner_b)
        return Scores(
            *(contest.fold_errors(p.dataset, name, p.k, p.repeats, p.seed).ravel() for name in pair)
        )
    return Scores(*(inputs.own_scores(p, picked_columns(p)).arrays if inputs.own(p) else np.array(p.folds).T))


def fold_count(p: Settings) -> int:
    return p.k * p.repeats if inputs.real(p) else len((p.results or ()) if inputs.own(p) else p.folds)


def table(p: Settings, t: Texts) -> Table:
    rows = [
        [Cell(str(i + 1), header=True), *(Cell(edit=f"folds.{i}.{j}", faded=i >= p.used) for j in (0, 1))]
        for i in range(len(p.folds))
    ]
    header = [Cell(t("paired.fold")), Cell("A", role="model"), Cell("B", role="rival")]
    return Table(title=t("paired.table"), header=header, rows=rows, width=0.65)


def differences_chart(
    p: Settings, t: Texts, differences: Floats, names: tuple[str, str], plain: TResult, corrected: TResult
) -> Figure:
    count, reach = len(differences), 1.5 * float(np.abs(differences).max()) or 1
    folds = np.arange(1, count + 1)
    size = 11 if count <= 30 else 7

    def interval(result: TResult, x: float, role: str, name: str) -> Trace:
        low, high = result.interval(p.alpha) or (np.nan, np.nan)
        return charts.segments(x, low, x, high, role, width=7, name=name)

    ticks = {fold: f"{fold:g}" for fold in np.linspace(1, count, 4).round().tolist()}
    return Figure(
        title=t("paired.chart", level=1 - p.alpha),
        alt=t("paired.alt", used=p.used, mean=plain.estimate),
        x=Axis(t("paired.fold"), 0.3, 1.26 * count + 0.5, ticks=ticks),
        y=Axis(" − ".join(names), -reach, reach),
        traces=[
            charts.horizontal(0, "muted", dash="solid", width=1),
            charts.dots(folds[p.used :], differences[p.used :], "faint", size=size),
            charts.dots(folds[: p.used], differences[: p.used], "validation", size=size),
            charts.horizontal(plain.estimate, "validation", name="μ"),
            interval(plain, 1.09 * count + 0.5, "ink", t("test.plain")),
            interval(corrected, 1.17 * count + 0.5, "test", t("test.corrected")),
        ],
    )


def verdict(p: Settings, t: Texts, winner: str, plain: TResult, corrected: TResult) -> str:
    if plain.p_value is None or corrected.p_value is None:
        return t("paired.constant", mean=plain.estimate)
    if plain.rejects(p.alpha) and not corrected.rejects(p.alpha):
        return t("paired.overlap", plain=null_chart.p_text(plain.p_value), corrected=corrected.p_value)
    return t("paired.corrected") + null_chart.conclusion(corrected.p_value, p.alpha, winner, t)


def scene(p: Settings, t: Texts) -> Scene:
    scores = scores_of(p)
    a, b = scores.a[: p.used], scores.b[: p.used]
    p = p.but(used=len(a))
    plain, corrected = (comparison.paired_t(a, b, ratio) for ratio in (0, 1 / (p.k - 1)))
    names, notices = inputs.names(p, t), []
    if inputs.own(p):
        first, second = picked_columns(p)
        names, notices = (first, second), inputs.own_scores(p, (first, second)).notices(t)
    winner = names[(plain.estimate > 0) != inputs.higher_is_better(p)]
    marks = [Mark(t("test.plain"), plain.statistic, "ink"), Mark(t("test.corrected"), corrected.statistic)]
    variance = latex(plain.variance)
    return Scene(
        panels=[
            *([table(p, t)] if inputs.typed(p) else []),
            differences_chart(p, t, scores.a - scores.b, names, plain, corrected),
            null_chart.continuous(plain, p.alpha, Axis(t("t_axis", df=len(a) - 1), -6, 6), marks, t),
        ],
        readouts={
            "mean_difference": Readout(plain.estimate, role="validation"),
            "t_plain": null_chart.t_readout(plain, t, "ink"),
            "p_plain": null_chart.p_readout(plain, t, "ink"),
            "t_corrected": null_chart.t_readout(corrected, t, "test"),
            "p_corrected": null_chart.p_readout(corrected, t),
        },
        formulas=[
            null_chart.t_formula(
                r"\frac{\mu}{\sqrt{\sigma^2/J}}", f"{variance}/{len(a)}", plain, t("test.plain")
            ),
            null_chart.t_formula(
                "", rf"(1/{len(a)}+1/{p.k - 1})\cdot{variance}", corrected, t("test.corrected")
            ),
        ],
        verdict=verdict(p, t, winner, plain, corrected),
        tone="good" if corrected.rejects(p.alpha) else "warning" if plain.rejects(p.alpha) else "neutral",
        notices=notices,
        data=lambda: {"fold": np.arange(1, len(a) + 1), "a": a, "b": b, "difference": a - b},
    )


def column_choice(name: str, *, last: bool) -> Choice:
    def options(p: Settings) -> list[str]:
        return [str(i + 1) for i in range(len(inputs.score_columns(p)))]

    return Choice(
        name,
        lambda p: str(len(options(p))) if last else "1",
        options,
        label=lambda p, choice: inputs.score_columns(p)[int(choice) - 1],
        when=lambda p: bool(options(p)),
    )


def code(p: Settings) -> str:
    scores = scores_of(p)
    return script("compare_paired", p=p, a=scores.a.tolist(), b=scores.b.tolist())


VIEW = View(
    id="paired",
    controls=[
        *inputs.file_controls("used", ("column_a", "column_b")),
        column_choice("column_a", last=False),
        column_choice("column_b", last=True),
        *inputs.BOTH_LEARNERS,
        Grid(
            "folds",
            tuple(zip(ERRORS_A, ERRORS_B, strict=True)),
            step=0.01,
            place="sidebar",
            when=inputs.typed,
            rows=(2, 100),
            columns=(2, 2),
        ),
        Number("k", 10, 2, 20, place="sidebar", resets=("used",)),
        Number("repeats", 5, 1, 10, place="sidebar", when=inputs.real, resets=("used",)),
        inputs.rows_in_use("used", fold_count),
        inputs.ALPHA,
        inputs.SEED,
    ],
    lead="used",
    scene=scene,
    code=code,
)
