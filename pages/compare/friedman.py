"""Friedman's test on several learners and data sets, and Nemenyi's critical difference."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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
from ui.files.table import Table as OwnTable
from ui.lab import View
from ui.markup import script
from ui.numbers import latex, number
from ui.scene import Axis, Cell, Figure, Formula, Readout, Scene, Table
from ui.settings import Settings
from ui.text import Texts, texts

MOST_LEARNERS = 12
MOST_ROWS_SHOWN = 40
MOST_LOSERS_NAMED = 2
LONGEST_NAME = 16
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


@dataclass(frozen=True, eq=False)
class Results:
    """A row of `scores` for each of `tasks`, and a column for each of `learners`."""

    scores: Floats
    tasks: list[str]
    learners: list[str]
    notices: Sequence[str] = ()


def results_of(p: Settings, t: Texts) -> Results:
    if inputs.own(p):
        return own_results(inputs.own_table(p), t)
    if inputs.typed(p):
        scores = np.array(p.table)
        return Results(scores, numbered(range(len(scores))), list(ascii_uppercase[: scores.shape[1]]))
    errors = [
        [contest.fold_errors(task, learner, 5, 1, p.seed).mean() for learner in contest.LEARNERS]
        for task in contest.TASKS
    ]
    tasks = [t(f"control.dataset.options.{task}") for task in contest.TASKS]
    return Results(np.array(errors), tasks, [inputs.learner_name(learner, t) for learner in contest.LEARNERS])


def own_results(table: OwnTable, t: Texts) -> Results:
    """The first column of text, if there is one, names the data sets."""
    if len(learners := inputs.score_columns(table)) > MOST_LEARNERS:
        raise Refusal("file_limit_columns", limit=MOST_LEARNERS)
    picked = table.numbers(*learners)
    kept = np.searchsorted(table.rows, picked.rows).tolist()
    words = [column for column in table.columns if column.kind == "text"]
    tasks = [words[0].cells[i] for i in kept] if words else numbered(kept)
    ignored = [t("friedman.ignored", column=column.name) for column in words[1:MOST_LEARNERS]]
    return Results(np.column_stack(picked.arrays), tasks, learners, [*picked.notices(t), *ignored])


def numbered(rows: Iterable[int]) -> list[str]:
    return [f"D{i + 1}" for i in rows]


@memo
def exact_p(ranks: Rows) -> float | None:
    return comparison.friedman_exact_p(np.array(ranks))


def table(p: Settings, t: Texts, given: Results, ranks: Floats) -> Table:
    k = len(given.learners)

    def cell(i: int, j: int) -> Cell:
        score, counted = given.scores[i, j], i < len(ranks)
        return Cell(
            f"{score:.3f}" if inputs.real(p) else number(score),
            label=f"{given.tasks[i]}, {given.learners[j]}",
            note=t("friedman.rank", rank=ranks[i, j]) if counted else "—",
            edit=f"table.{i}.{j}" if inputs.typed(p) else None,
            role="model" if counted else None,
            shade=0.4 * (k - ranks[i, j]) / (k - 1) if counted else 0,
            faded=not counted,
        )

    rows = [
        [Cell(task[:LONGEST_NAME], header=True), *(cell(i, j) for j in range(k))]
        for i, task in enumerate(given.tasks[:MOST_ROWS_SHOWN])
    ]
    header = ["", *(name[:LONGEST_NAME] for name in given.learners)]
    return Table(title=t("friedman.table"), header=header, rows=rows, width=min(0.35 * (k + 1), 2.5))


def diagram(t: Texts, result: Friedman, learners: list[str]) -> Figure:
    """Zhou's form: a bar one critical difference long about each mean rank."""
    k, half, ranks = len(learners), result.critical_difference / 2, result.mean_ranks
    rows = np.arange(k)
    best = ranks.min()
    apart = ranks - best > result.critical_difference
    listing = ", ".join(f"{name} {rank:.4g}" for name, rank in zip(learners, ranks, strict=True))
    return Figure(
        title=t("friedman.diagram"),
        alt=t("friedman.alt", ranks=listing, distance=result.critical_difference),
        x=Axis(t("friedman.mean_rank"), 0, k + 1, ticks={rank: str(rank) for rank in range(1, k + 1)}),
        y=Axis("", k - 0.4, -0.7, ticks={i: name[:LONGEST_NAME] for i, name in enumerate(learners)}),
        traces=[
            charts.vertical(best + half, "model/0.5", dash="dot"),
            *(
                charts.segments(ranks[part] - half, rows[part], ranks[part] + half, rows[part], role, width=5)
                for part, role in ((~apart, "model"), (apart, "muted"))
            ),
            charts.points(ranks, rows, "ink", size=12),
            charts.labels(ranks, rows - 0.08, [f"{rank:.4g}" for rank in ranks], position="top center"),
        ],
        width=1.4,
    )


def verdict(p: Settings, t: Texts, result: Friedman, p_value: float, learners: list[str]) -> str:
    facts = {"p": null_chart.p_claim(p_value)}
    if p_value > p.alpha:
        return t("friedman.unproven", sets=len(result.ranks), **facts)
    ahead_of: dict[int, list[str]] = {}
    for pair in result.different_pairs:
        winner, loser = sorted(pair, key=lambda i: result.mean_ranks[i])
        ahead_of.setdefault(loser, []).append(learners[winner])
    if not ahead_of:
        return t("friedman.no_pair", **facts)
    if len(ahead_of) > MOST_LOSERS_NAMED:
        return t("friedman.many_pairs", count=len(result.different_pairs), **facts)
    losses = (t("friedman.trails", a=learners[i], b=t("comma").join(ahead)) for i, ahead in ahead_of.items())
    return t("friedman.pairs", pairs=t("semicolon").join(losses), **facts)


def formulas(result: Friedman) -> list[Formula]:
    n, k = result.ranks.shape
    chi2 = latex(result.chi2, 4)
    f_value = [] if result.statistic in (None, math.inf) else [f"={latex(result.statistic or 0, 4)}"]
    return [
        Formula([rf"\chi^2=\frac{{12N}}{{k(k+1)}}\sum(r_i-{(k + 1) / 2:g})^2", f"={chi2}"]),
        Formula([rf"F=\frac{{{n - 1}\cdot{chi2}}}{{{n}\cdot{k - 1}-{chi2}}}", *f_value]),
        Formula(
            [
                rf"CD={latex(result.q, 4)}\sqrt{{\frac{{{k}\cdot{k + 1}}}{{6\cdot{n}}}}}",
                f"={latex(result.critical_difference, 4)}",
            ]
        ),
    ]


def scene(p: Settings, t: Texts) -> Scene:
    given = results_of(p, t)
    scores = given.scores[: p.sets]
    result = comparison.friedman(-scores if inputs.higher_is_better(p) else scores, p.alpha)
    n, k = scores.shape
    exact = exact_p(tuple(map(tuple, result.ranks.tolist())))
    unanimous = result.statistic == math.inf
    statistic, p_value = (None, exact) if unanimous else (result.statistic, result.p_value)
    assert p_value is not None
    misleading = exact is not None and (exact <= p.alpha) != (p_value <= p.alpha)
    notices = list(given.notices)
    if unanimous:
        notices.append(t("friedman.unanimous"))
    if len(given.scores) > MOST_ROWS_SHOWN:
        notices.append(t("friedman.cut", shown=MOST_ROWS_SHOWN, rows=len(given.scores)))
    f_axis = Axis(f"F({k - 1}, {(k - 1) * (n - 1)})", 0, 16)
    return Scene(
        panels=[
            table(p, t, given, result.ranks),
            null_chart.continuous(result, p.alpha, f_axis, [Mark("F", statistic)], t),
            diagram(t, result, given.learners),
        ],
        readouts={
            "chi2": Readout(result.chi2, hidden=True),
            "statistic": Readout(statistic, note=t("friedman.zero") if unanimous else "", role="test"),
            "critical": null_chart.critical_readout(result, p.alpha, "F", t),
            "p_value": null_chart.p_readout(p_value),
            "p_exact": replace(null_chart.p_readout(exact, role=None), hidden=exact is None),
            "critical_difference": Readout(result.critical_difference, role="model"),
        },
        formulas=formulas(result),
        verdict=(
            t("friedman.approximate", p=p_value, exact=exact)
            if misleading
            else verdict(p, t, result, p_value, given.learners)
        ),
        tone="warning" if misleading else "good" if p_value <= p.alpha else "neutral",
        notices=notices,
        data=lambda: (
            {"dataset": given.tasks[:n]}
            | {f"score {name}": scores[:, j] for j, name in enumerate(given.learners)}
            | {f"rank {name}": result.ranks[:, j] for j, name in enumerate(given.learners)}
        ),
    )


def set_count(p: Settings) -> int:
    if inputs.own(p):
        return inputs.complete_rows(p, lambda p: inputs.score_columns(p.results))
    return len(contest.TASKS if inputs.real(p) else p.table)


def code(p: Settings) -> str:
    scores = None if inputs.real(p) else results_of(p, texts("en", "compare")).scores.tolist()
    return script("compare_friedman", p=p, scores=scores, higher=inputs.higher_is_better(p))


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
