"""The 5×2cv t-test, with Dietterich's numerator and with Zhou's."""

import numpy as np

from occamlab.core import comparison
from occamlab.core.arrays import Floats
from occamlab.core.comparison import TResult, contest
from occamlab.pages.compare import inputs, null_chart, reporting
from occamlab.pages.compare.null_chart import Mark
from occamlab.pages.shared.axis_ends import round_up
from occamlab.ui.lab import charts
from occamlab.ui.lab.markup import script
from occamlab.ui.lab.numbers import latex, number
from occamlab.ui.lab.scene import Axis, Cell, Figure, Handle, Readout, Scene, Stack, Table
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.untyped import Grid, Number, Settings, View

TYPED = ((0.04, 0.01), (0.02, 0.03), (0.03, 0.01), (0.01, 0.02), (0.04, 0.02))


def differences_of(p: Settings) -> Floats:
    if inputs.real(p):
        a, b = (contest.fold_errors(p.dataset, name, 2, 5, p.seed) for name in (p.learner_a, p.learner_b))
        return a - b
    return np.array(p.differences)


def reordered(differences: Floats, first: int) -> Floats:
    """The same rounds and folds, had the difference numbered `first` (from 1) been computed first."""
    row, column = divmod(first - 1, 2)
    return np.roll(differences, (-row, -column), axis=(0, 1))


def table(p: Settings, t: Texts, differences: Floats) -> Table:
    first = divmod(p.first - 1, 2)

    def cell(i: int, j: int) -> Cell:
        return Cell(
            number(differences[i, j]),
            label=t("five_by_two.cell", round=i + 1, fold=j + 1),
            edit=f"differences.{i}.{j}" if inputs.typed(p) else None,
            role="test" if (i, j) == first else "ink" if i == first[0] else None,
            selected=(i, j) == first,
        )

    variances = differences.var(axis=1, ddof=1).round(15)
    ordinary = 1e-4 <= variances.max() < 1
    shown = [f"{variance:.6f}" if ordinary else number(variance) for variance in variances]
    a, b = inputs.names(p, t)
    return Table(
        title=t("five_by_two.table", a=a, b=b),
        header=[t("five_by_two.round"), t("five_by_two.fold", i=1), t("five_by_two.fold", i=2), "σᵢ²"],
        rows=[[Cell(str(i + 1), header=True), cell(i, 0), cell(i, 1), shown[i]] for i in range(5)],
    )


def differences_chart(p: Settings, t: Texts, differences: Floats) -> Figure:
    """A stroke for each round. The denominator grows with their lengths."""
    rounds, reach = np.arange(1, 6), 1.1 * round_up(float(np.abs(differences).max()) or 1)
    across = rounds[:, None] + np.array([-0.15, 0.15])
    label = t("control.first.label")
    return Figure(
        title=t("five_by_two.chart"),
        alt=t("five_by_two.alt", low=float(differences.min()), high=float(differences.max())),
        x=Axis(t("five_by_two.round"), 0.5, 5.5, ticks={i: str(i) for i in rounds.tolist()}),
        y=Axis(" − ".join(inputs.names(p, t)), -reach, reach),
        traces=[
            charts.horizontal(0, "muted", dash="solid", width=1),
            charts.segments(across[:, 0], differences[:, 0], across[:, 1], differences[:, 1], "validation"),
        ],
        handles=[
            Handle(
                x,
                y,
                f"{label}: {place}",
                shape="chip",
                role="test" if place == p.first else "validation",
                selected=place == p.first,
                set={"first": place},
            )
            for place, (x, y) in enumerate(zip(across.flat, differences.flat, strict=True), 1)
        ],
    )


def verdict(p: Settings, t: Texts, dietterich: TResult, zhou: TResult) -> str:
    if dietterich.p_value is None or zhou.p_value is None:
        return t("five_by_two.constant")
    if dietterich.rejects(p.alpha) != zhou.rejects(p.alpha):
        return t(
            "five_by_two.split", rejecting=t("test.zhou" if zhou.rejects(p.alpha) else "test.dietterich")
        )
    if not zhou.rejects(p.alpha):
        return t("five_by_two.unproven")
    # Both cannot reject in opposite directions: folds that far apart keep one |t| below 0.8.
    return t("five_by_two.real", winner=inputs.names(p, t)[zhou.estimate > 0])


def scene(p: Settings, t: Texts) -> Scene:
    differences = differences_of(p)
    dietterich, zhou = (
        comparison.five_by_two(reordered(differences, p.first), variant) for variant in ("dietterich", "zhou")
    )
    marks = [Mark(t("test.dietterich"), dietterich.statistic), Mark(t("test.zhou"), zhou.statistic, "ink")]
    rejections = [result.rejects(p.alpha) for result in (dietterich, zhou)]
    spread = rf"0.2\cdot{latex(5 * zhou.variance)}"
    root = r"{\sqrt{0.2\sum\sigma_i^2}}"
    return Scene(
        panels=[
            Stack(panels=[table(p, t, differences), differences_chart(p, t, differences)]),
            null_chart.student(zhou, p.alpha, 5, marks, t),
        ],
        readouts={
            "mean_difference": Readout(round(float(differences.mean()), 15), label=t("five_by_two.mean")),
            **reporting.t_readouts({"dietterich": (dietterich, "test"), "zhou": (zhou, "ink")}, p.alpha, t),
        },
        formulas=[
            reporting.t_formula(r"\frac{\Delta_1^1}" + root, spread, dietterich, t("test.dietterich")),
            reporting.t_formula(r"\frac{(\Delta_1^1+\Delta_1^2)/2}" + root, spread, zhou, t("test.zhou")),
        ],
        verdict=verdict(p, t, dietterich, zhou),
        tone="good" if all(rejections) else "warning" if any(rejections) else "neutral",
        data=lambda: {"round": np.arange(1, 6), "fold_1": differences[:, 0], "fold_2": differences[:, 1]},
    )


VIEW = View(
    id="five_by_two",
    controls=[
        inputs.SOURCE,
        *inputs.BOTH_LEARNERS,
        Grid("differences", TYPED, step=0.01, place="sheet", when=inputs.typed, rows=(5, 5), columns=(2, 2)),
        Number("first", 1, 1, 10),
        inputs.ALPHA,
        inputs.SEED,
    ],
    lead="first",
    scene=scene,
    code=lambda p: script("compare_five_by_two", p=p),
)
