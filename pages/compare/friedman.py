"""Friedman's test on several learners and data sets, and Nemenyi's critical difference."""

import math
from string import ascii_uppercase

import numpy as np

from core import comparison, contest
from core.arrays import Floats
from core.comparison import Friedman
from core.errors import Refusal
from pages.compare import inputs, null_chart
from pages.compare.null_chart import Mark
from ui import charts
from ui.array_controls import Grid, Rows
from ui.cache import memo
from ui.lab import View
from ui.markup import script
from ui.numbers import latex, number
from ui.scene import Axis, Cell, Figure, Formula, Readout, Scene, Table
from ui.settings import Settings
from ui.text import Texts

MOST_LEARNERS = 12
MOST_ROWS_SHOWN = 40
MOST_PAIRS_NAMED = 3
TYPED = (
    (0.11, 0.13, 0.12, 0.17),
    (0.22, 0.2, 0.25, 0.24),
    (0.05, 0.06, 0.09, 0.08),
    (0.31, 0.34, 0.33, 0.38),
    (0.14, 0.15, 0.18, 0.21),
    (0.08, 0.07, 0.1, 0.13),
    (0.26, 0.29, 0.28, 0.32),
    (0.17, 0.19, 0.22, 0.23),
)


def scores_of(p: Settings) -> Floats:
    if inputs.real(p):
        return np.array(
            [
                [contest.fold_errors(task, learner, 5, 1, p.seed).mean() for learner in contest.LEARNERS]
                for task in contest.TASKS
            ]
        )
    if inputs.typed(p):
        return np.array(p.table)
    if len(columns := inputs.score_columns(p)) > MOST_LEARNERS:
        raise Refusal("file_limit_columns", limit=MOST_LEARNERS)
    return np.column_stack(inputs.own_scores(p, columns).arrays)


def names_of(p: Settings, t: Texts, scores: Floats) -> tuple[list[str], list[str]]:
    """The names of the data sets and of the learners."""
    if inputs.real(p):
        tasks = [t(f"control.dataset.options.{task}") for task in contest.TASKS]
        return tasks, [inputs.learner_name(learner, t) for learner in contest.LEARNERS]
    learners = inputs.score_columns(p) if inputs.own(p) else ascii_uppercase[: scores.shape[1]]
    return [f"D{i + 1}" for i in range(len(scores))], list(learners)


@memo
def exact_p(ranks: Rows) -> float | None:
    return comparison.friedman_exact_p(np.array(ranks))


def table(p: Settings, t: Texts, scores: Floats, result: Friedman) -> Table:
    tasks, learners = names_of(p, t, scores)

    def cell(i: int, j: int) -> Cell:
        rank = result.ranks[i, j] if i < len(result.ranks) else None
        return Cell(
            f"{scores[i, j]:.3f}" if inputs.real(p) else number(scores[i, j]),
            edit=f"table.{i}.{j}" if inputs.typed(p) else None,
            role=None if rank is None else "model",
            shade=0 if rank is None else 0.4 * (len(learners) - rank) / (len(learners) - 1),
            faded=rank is None,
        )

    rows: list[list[Cell | str]] = [
        [Cell(task, header=True), *(cell(i, j) for j in range(len(learners)))]
        for i, task in enumerate(tasks[:MOST_ROWS_SHOWN])
    ]
    return Table(title=t("friedman.table"), header=["", *learners], rows=rows, width=1.45)


def diagram(t: Texts, result: Friedman, learners: list[str]) -> Figure:
    """Zhou's form: a bar one critical difference long about each mean rank."""
    k, half, ranks = len(learners), result.critical_difference / 2, result.mean_ranks
    rows = np.arange(k)
    best = ranks.min()
    apart = ranks - best > result.critical_difference
    listing = ", ".join(f"{name} {rank:.2f}" for name, rank in zip(learners, ranks, strict=True))
    return Figure(
        title=t("friedman.diagram"),
        alt=t("friedman.alt", ranks=listing, distance=result.critical_difference),
        x=Axis(t("friedman.mean_rank"), 0, k + 1, ticks={rank: str(rank) for rank in range(1, k + 1)}),
        y=Axis("", k - 0.4, -0.7, ticks={i: name[:16] for i, name in enumerate(learners)}),
        traces=[
            charts.vertical(best + half, "muted"),
            *(
                charts.segments(ranks[part] - half, rows[part], ranks[part] + half, rows[part], role, width=5)
                for part, role in ((~apart, "model"), (apart, "bad"))
            ),
            charts.points(ranks, rows, "ink", size=12),
            charts.labels(ranks, rows - 0.08, [f"{rank:.2f}" for rank in ranks], position="top center"),
        ],
        width=1.1,
    )


def verdict(p: Settings, t: Texts, result: Friedman, p_value: float, learners: list[str]) -> str:
    facts = {"p": null_chart.p_text(p_value), "alpha": p.alpha, "distance": result.critical_difference}
    if p_value > p.alpha:
        return t("friedman.unproven", sets=len(result.ranks), **facts)
    pairs = [sorted(pair, key=lambda i: result.mean_ranks[i]) for pair in result.different_pairs]
    if not pairs:
        return t("friedman.no_pair", **facts)
    if len(pairs) > MOST_PAIRS_NAMED:
        return t("friedman.many_pairs", count=len(pairs), **facts)
    wins = (t("friedman.beats", a=learners[i], b=learners[j]) for i, j in pairs)
    return t("friedman.pairs", pairs=t("comma").join(wins), **facts)


def scene(p: Settings, t: Texts) -> Scene:
    scores = scores_of(p)
    result = comparison.friedman(scores[: p.sets] * (-1 if inputs.higher_is_better(p) else 1), p.alpha)
    tasks, learners = names_of(p, t, scores)
    n, k = result.ranks.shape
    exact = exact_p(tuple(map(tuple, result.ranks.tolist())))
    unanimous = result.statistic == math.inf
    p_value = exact if unanimous else result.p_value
    assert p_value is not None and result.statistic is not None
    notices = inputs.own_scores(p, learners).notices(t) if inputs.own(p) else []
    if unanimous:
        notices.append(t("friedman.unanimous"))
    elif exact is not None and (exact <= p.alpha) != result.rejects(p.alpha):
        notices.append(t("friedman.approximate", exact=exact))
    if len(scores) > MOST_ROWS_SHOWN:
        notices.append(t("friedman.cut", shown=MOST_ROWS_SHOWN, rows=len(scores)))
    chi2, f_axis = latex(result.chi2), Axis(f"F({k - 1}, {(k - 1) * (n - 1)})", 0, 12)
    return Scene(
        panels=[
            table(p, t, scores, result),
            null_chart.continuous(result, p.alpha, f_axis, [Mark("F", result.statistic)], t),
            diagram(t, result, learners),
        ],
        readouts={
            "chi2": Readout(result.chi2),
            "statistic": Readout(None, note=t("friedman.zero")) if unanimous else Readout(result.statistic),
            "p_value": Readout(p_value, shown=null_chart.p_text(p_value), role="test"),
            "p_exact": Readout(exact, note=t("friedman.too_many") if exact is None else ""),
            "critical_difference": Readout(result.critical_difference, role="model"),
        },
        formulas=[
            Formula(
                [
                    r"F=\frac{(N-1)\chi^2}{N(k-1)-\chi^2}",
                    rf"=\frac{{{n - 1}\cdot{chi2}}}{{{n * (k - 1)}-{chi2}}}",
                ]
            ),
            Formula(
                [
                    r"CD=q_\alpha\sqrt{\frac{k(k+1)}{6N}}",
                    rf"={latex(result.q, 4)}\sqrt{{\frac{{{k * (k + 1)}}}{{{6 * n}}}}}",
                ]
            ),
        ],
        verdict=verdict(p, t, result, p_value, learners),
        tone="good" if p_value <= p.alpha else "neutral",
        notices=notices,
        data=lambda: (
            {"dataset": tasks[:n]}
            | {f"score {name}": scores[:n, j] for j, name in enumerate(learners)}
            | {f"rank {name}": result.ranks[:, j] for j, name in enumerate(learners)}
        ),
    )


def set_count(p: Settings) -> int:
    return len(contest.TASKS if inputs.real(p) else (p.results or ()) if inputs.own(p) else p.table)


def code(p: Settings) -> str:
    return script("compare_friedman", p=p, scores=scores_of(p).tolist(), higher=inputs.higher_is_better(p))


VIEW = View(
    id="friedman",
    controls=[
        *inputs.file_controls("sets"),
        Grid(
            "table",
            TYPED,
            step=0.01,
            place="sidebar",
            when=inputs.typed,
            rows=(2, MOST_ROWS_SHOWN),
            columns=(2, MOST_LEARNERS),
        ),
        inputs.rows_in_use("sets", set_count),
        inputs.ALPHA,
        inputs.SEED,
    ],
    lead="sets",
    scene=scene,
    code=code,
)
